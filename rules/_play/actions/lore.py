"""What a notebook does at the table: showing an entry, moving a clock, and bringing a person into a fight."""

from rules._core.actions import NoParams, Report, ReportEntry, announce
from rules._core.context import ActionContext
from rules._model import paths
from rules._model.errors import Refused
from rules._model.fields import REQUIRED, Params, flag, line, number
from rules._model.lore import LoreKind
from rules._model.rows import row_named
from rules._model.text import _
from rules._party import fight, foes
from rules._party.loaded_party import LoadedParty
from rules._party.lore import entries_of, lore_path
from rules._party.party import LAST_TIME
from rules._play.action import Effect, PartyAction, Request, Subjects


class WhichEntry(Params):
    entry: str = line(_("Entry"), REQUIRED, internal=True)


class Reveal(WhichEntry):
    known: bool = flag(_("Known to the players"), True, internal=True)


class Tick(WhichEntry):
    amount: int = number(_("Segments"), 1, signed=True)


def reveal(loaded: LoadedParty, subjects: Subjects, params: Reveal, context: ActionContext) -> Effect:
    """It takes the stage, unless it is a clock, which has a place of its own there."""
    party = loaded.party
    entry = row_named(party.lore, params.entry)
    party = paths.put(party, f"lore.{entry.id}.revealed", params.known)
    if not params.known:
        stage = "" if party.stage == entry.id else party.stage
        told = _("Kept from the players: {name}.", name=entry.caption)
        return loaded._replace(party=party.replace(stage=stage)), [announce(told)]
    if entry.kind is not LoreKind.CLOCK:
        party = party.replace(stage=entry.id)
    told = _("Shown to the players: {name}.", name=entry.caption)
    return loaded._replace(party=party), [announce(told)._replace(lore=entry.id)]


def clear_stage(loaded: LoadedParty, subjects: Subjects, params: NoParams, context: ActionContext) -> Effect:
    return loaded.with_party(stage=""), []


def recall(loaded: LoadedParty, subjects: Subjects, params: NoParams, context: ActionContext) -> Effect:
    return loaded.with_party(stage=LAST_TIME), []


def tick(loaded: LoadedParty, subjects: Subjects, params: Tick, context: ActionContext) -> Effect:
    """With a row, the clock is in that character's own notebook."""
    character = loaded.stored(subjects.ids[0]).character if subjects.ids else None
    owner = character or loaded.party
    clock = row_named([each for each in entries_of(owner) if each.kind is LoreKind.CLOCK], params.entry)
    filled = max(0, min(clock.size, clock.progress + params.amount))
    path = f"{lore_path(owner)}.{clock.id}.filled"
    if character:
        loaded = loaded.put(subjects.ids[0], paths.put(character, path, filled))
    else:
        loaded = loaded._replace(party=paths.put(loaded.party, path, filled))
    figures = {"name": clock.caption, "filled": filled, "size": clock.size}
    told = _("{name}: {filled}/{size}.", **figures)
    if filled == clock.size:
        told = _("{name}: {filled}/{size}. The clock is full.", **figures)
    return loaded, [ReportEntry("", Report([told], {"filled": filled, "size": clock.size}), (), subjects.ids)]


def _take_its_stat_block(loaded: LoadedParty, request: Request) -> Request:
    if request.taken:
        return request
    person = row_named(loaded.party.lore, str(request.params.get("entry", "")))
    if (model := next((each for each in loaded.party.bestiary if each.id == person.foe), None)) is None:
        raise Refused(_("{name} has no stat block.", name=person.caption))
    foe = paths.put(foes.restore_health(model), "character.name", person.name or model.name)
    return request._replace(taken=(foe.replace(person=person.id, notes=""),))


def join_fight(loaded: LoadedParty, subjects: Subjects, params: WhichEntry, context: ActionContext) -> Effect:
    (model,) = subjects.taken
    if any(each.person == model.person for each in loaded.party.foes):
        raise Refused(_("{name} is already at the table.", name=model.caption))
    (foe,) = foes.number_copies([], [model], context.new_id)
    arrival = announce(_("At the table: {names}.", names=foe.caption))
    return fight.reinforce(loaded, [foe]), [arrival._replace(participants=(foe.id,), lore=foe.person)]


REVEAL = PartyAction(
    "reveal", _("Show to the players"), Reveal, reveal, "none", yields_to_games=True, allows_dead=True
)
CLEAR_STAGE = PartyAction(
    "clear_stage", _("Take it off their screen"), NoParams, clear_stage, "none", listed=False
)
RECALL = PartyAction("recall_last_time", _("Show “Last time”"), NoParams, recall, "none", listed=False)
TICK = PartyAction(
    "tick", _("Move a clock"), Tick, tick, "any", allows_dead=True, needs_party=False, yields_to_games=True
)
JOIN_FIGHT = PartyAction(
    "add_person",
    _("Put on the table"),
    WhichEntry,
    join_fight,
    "none",
    complete=_take_its_stat_block,
    reads_everyone=True,
)
