"""The party's own actions in a fight: its start, initiative, turns and its end."""

from rules._core import engine, items
from rules._core.actions import ActionKind, NoParams, announce
from rules._core.context import ActionContext
from rules._core.items import Loot
from rules._core.powers import counted_name
from rules._model import paths
from rules._model.character import Counter
from rules._model.errors import Refused
from rules._model.field_types import FieldType, field_types_of
from rules._model.fields import REQUIRED, FieldMeta, Params, count, flag, line, number
from rules._model.parsing import search_key
from rules._model.text import _, joined
from rules._party import fight
from rules._party.acting import act, announce_left_out
from rules._party.loaded_party import LoadedParty, Participant
from rules._party.party import Party
from rules._play.action import Effect, FieldTypes, OpenParams, PartyAction, Request, Subjects
from rules._play.actions.purse import currency_of

_TICK = FieldType(FieldMeta("flag", ""), bool, default=False)


class RollInitiative(OpenParams):
    only_new: bool = flag(_("Only those who have none"), internal=True)


class SetInitiative(Params):
    value: int | None = number(_("Initiative"), REQUIRED)


class NewPlace(Params):
    place: int = count(_("Place in the order"), REQUIRED)


class NextTurn(OpenParams):
    skipped: bool = flag(_("Skips the test that is due"), internal=True)
    then: str = line(_("Who is next"), internal=True)  # a row, by its id or its name


def start_fight(loaded: LoadedParty, subjects: Subjects, params: NoParams, context: ActionContext) -> Effect:
    return fight.start(loaded)


def survivors(loaded: LoadedParty) -> list[Participant]:
    return [each for each in loaded.participants() if each.hostile and not fight.is_out(loaded, each.id)]


def _boxes_to_keep_foes(loaded: LoadedParty, _request: Request) -> FieldTypes:
    boxes = {
        f"{each.id}.keep": _TICK.with_meta(label=_("Keep {name} at the table", name=each.character.title))
        for each in survivors(loaded)
    }
    if loot := loot_at_stake(loaded.party):
        label = _("Take the loot: {things}", things=joined(map(counted_name, loot)))
        boxes["loot"] = _TICK._replace(default=not boxes).with_meta(label=label)
    return boxes


def loot_at_stake(party: Party) -> list[Loot]:
    begun = (each for each in party.encounters if each.id in party.fight.encounters)
    return [row for each in begun for row in each.loot if row.name.strip() and row.quantity]


def _take_loot(loaded: LoadedParty, loot: list[Loot], context: ActionContext) -> Effect:
    """What bears the name of a common counter, or the very name of a currency, goes to the purse."""
    party = loaded.party
    for row in loot:
        counter = next(
            (each for each in party.counters if search_key(each.name) == search_key(row.name)), None
        )
        new = Counter(id=context.new_id(), name=row.name.strip(), value=row.quantity)
        if counter:
            party = paths.add(party, f"counters.{counter.id}.value", row.quantity)
        elif currency_of(loaded, new):
            party = paths.append(party, "counters", new)
        else:
            party = party.replace(loot=items.stack(party.loot, row.replace(id=new.id)))
    told = _("Loot, now in common: {things}.", things=joined(map(counted_name, loot)))
    return loaded._replace(party=party), [announce(told)]


def end_fight(loaded: LoadedParty, subjects: Subjects, params: OpenParams, context: ActionContext) -> Effect:
    """The foes that are named, or ticked, stay at the table. The loot is taken if none is left standing."""
    if not loaded.party.fight.round:
        raise Refused(_("No fight is under way."))
    ticked = (name.partition(".")[0] for name, kept in params.more.items() if kept)
    fighters = [each.id for each in loaded.party.fight.order]
    loot = loot_at_stake(loaded.party) if params.more.get("loot", not survivors(loaded)) else []
    loaded, entries = fight.end(loaded, {*subjects.ids, *ticked})
    if loot:
        loaded, taken = _take_loot(loaded, loot, context)
        entries = [*entries, *taken]
    for row_id in (each for each in fighters if not fight.is_out(loaded, each)):
        action = engine.action_for(loaded.stored(row_id).game, ActionKind.AFTER_FIGHT)
        assert action
        loaded, entry = act(loaded, row_id, action, {}, context)
        if entry.report.facts["ended"]:
            entries.append(entry)
    return loaded, entries


def _who_rolls(loaded: LoadedParty, named: tuple[str, ...], *, only_new: bool) -> list[str]:
    """List those named; or else those who have no initiative; or else, unless `only_new`, everyone again."""
    loaded = fight.start_if_needed(loaded)
    return (
        list(named)
        or fight.without_initiative(loaded)
        or ([] if only_new else fight.rolling_initiative(loaded))
    )


def _initiative_rollers(loaded: LoadedParty, request: Request) -> list[str]:
    return _who_rolls(loaded, request.on, only_new=bool(request.params.get("only_new")))


def _initiative_params(loaded: LoadedParty, request: Request) -> FieldTypes:
    """Each game's own can be given for everyone, or for one row. The form shows a row's tick boxes."""
    field_types, rolling = {}, set(_initiative_rollers(loaded, request) if loaded.ids() else ())
    for participant in loaded.participants():
        action = engine.action_for(participant.game, ActionKind.INITIATIVE)
        for name, field_type in field_types_of(action.params).items() if action else ():
            field_types[name] = field_type.with_meta(internal=True)
            label = joined([field_type.meta.label, participant.character.title], " · ")
            hidden = field_type.kind != "flag" or participant.id not in rolling
            field_types[f"{participant.id}.{name}"] = field_type.with_meta(label=label, internal=hidden)
    return field_types


def initiative(
    loaded: LoadedParty, subjects: Subjects, params: RollInitiative, context: ActionContext
) -> Effect:
    ids = _who_rolls(loaded, subjects.ids if subjects.named else (), only_new=params.only_new)
    if not ids and fight.rolling_initiative(loaded):
        raise Refused(_("Everyone has an initiative."))
    return fight.roll_initiative(loaded, ids, {each: params.more_for(each) for each in ids}, context)


def set_initiative(
    loaded: LoadedParty, subjects: Subjects, params: SetInitiative, context: ActionContext
) -> Effect:
    line = _("{where}: {cause}", where=_("Initiative"), cause="—" if params.value is None else params.value)
    return fight.set_initiative(loaded, dict.fromkeys(subjects.ids, params.value)), [announce(line)]


def move(loaded: LoadedParty, subjects: Subjects, params: NewPlace, context: ActionContext) -> Effect:
    for row_id in reversed(subjects.ids):
        loaded = fight.move(loaded, row_id, params.place - 1)
    return loaded, []


def _end_of_turn_params(loaded: LoadedParty, _request: Request) -> FieldTypes:
    turn = loaded.party.fight.turn
    action = engine.action_for(loaded.stored(turn).game, ActionKind.END_TURN) if loaded.has(turn) else None
    return field_types_of(action.params) if action else {}


def next_turn(loaded: LoadedParty, subjects: Subjects, params: NextTurn, context: ActionContext) -> Effect:
    party, skipped = loaded.party, []
    if params.skipped and (owed := party.test_due_now()):
        skipped = [announce(_("Skipped: {step}", step=owed.label))._replace(about=party.row_name(owed.on))]
        loaded = loaded.with_party(pending=[each for each in party.pending if each is not owed])
    after, entries = fight.next_turn(loaded, params.more, context)
    if params.then:
        after = fight.give_turn(after, params.then)
    passed = (
        each for each in fight.passed_over(party.fight, after.party.fight) if each in loaded.unreadable()
    )
    return after, [*skipped, *entries, *(announce_left_out(loaded, each) for each in passed)]


START_FIGHT = PartyAction(
    "start_fight", _("Start a fight"), NoParams, start_fight, "none", reads_everyone=True
)
INITIATIVE = PartyAction(
    "initiative",
    _("Initiative"),
    RollInitiative,
    initiative,
    "everyone",
    hint=_("Everyone rolls, from the top down. To type a result instead, click its cell or press F2."),
    more_params=_initiative_params,
    params_by_row=True,
    rollers=_initiative_rollers,
    reads_everyone=True,
)
SET_INITIATIVE = PartyAction(
    "set_initiative",
    _("Initiative"),
    SetInitiative,
    set_initiative,
    "several",
    allows_dead=True,
    reads_everyone=True,
    listed=False,
)
MOVE = PartyAction(
    "move",
    _("Order of turns"),
    NewPlace,
    move,
    "several",
    allows_dead=True,
    needs_sheets=False,
    reads_everyone=True,
    listed=False,
)
NEXT_TURN = PartyAction(
    "next_turn",
    _("Next turn"),
    NextTurn,
    next_turn,
    "none",
    public="changes",
    more_params=_end_of_turn_params,
    reads_everyone=True,
    ends_turn=True,
)
END_FIGHT = PartyAction(
    "end_fight",
    _("End the fight"),
    OpenParams,
    end_fight,
    "everyone",
    allows_dead=True,
    more_params=_boxes_to_keep_foes,
    params_by_row=True,
    reads_everyone=True,
    offers_undo=True,
)
