"""The party's own actions in a fight: its start, initiative, turns and its end."""

from rules._core import engine
from rules._core.actions import ActionKind, announce
from rules._core.context import ActionContext
from rules._model.errors import Refused
from rules._model.field_types import FieldType, field_types_of
from rules._model.fields import REQUIRED, FieldMeta, Params, count, flag, number
from rules._model.text import _, joined
from rules._party import fight
from rules._party.acting import act
from rules._party.loaded_party import LoadedParty, Participant
from rules._runner.request import Effect, Playable, Request, params_for

_TICK = FieldType(FieldMeta("flag", ""), bool, default=False)


class RollInitiative(Params):
    only_new: bool = flag(_("Only those who have none"), internal=True)


class SetInitiative(Params):
    value: int | None = number(_("Initiative"), REQUIRED)


class Move(Params):
    place: int = count(_("Place in the order"), REQUIRED)


class NextTurn(Params):
    skipped: bool = flag(_("Skips the test that is due"), internal=True)


def start_fight(_loaded: LoadedParty, _request: Request) -> Playable:
    return Playable(_("Start a fight"), {}, lambda loaded, *_rest: fight.start(loaded), reads_everyone=True)


def end_fight(loaded: LoadedParty, _request: Request) -> Playable:
    """The foes named, or ticked, stay at the table."""

    def play(loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
        ticked = (name.partition(".")[0] for name, kept in request.params.items() if kept)
        fighters = [each.id for each in _fighting(loaded).party.fight.order]
        loaded, entries = fight.end(loaded, {*request.on, *ticked})
        for row_id in (each for each in fighters if not fight.is_out(loaded, each)):
            before = loaded.stored(row_id)
            action = engine.action_for(before.game, ActionKind.AFTER_FIGHT)
            assert action
            loaded, entry = act(loaded, row_id, action, {}, context)
            entries += [entry] * bool(entry.report.facts["ended"])
        return loaded, entries

    ticks = {
        f"{each.id}.keep": _TICK.with_meta(label=_("Keep {name} at the table", name=each.character.title))
        for each in survivors(loaded)
    }
    return Playable(_("End the fight"), ticks, play, reads_everyone=True, for_everyone=True)


def survivors(loaded: LoadedParty) -> list[Participant]:
    return [each for each in loaded.participants() if each.hostile and not fight.is_out(loaded, each.id)]


def rolling(loaded: LoadedParty, request: Request) -> list[str]:
    """Those named; or else those who have none; or else, unless `only_new`, everyone again."""
    loaded = fight.begun(loaded)
    again = [] if request.params.get("only_new") else fight.rolling_initiative(loaded)
    return list(request.on) or fight.without_initiative(loaded) or again


def initiative(loaded: LoadedParty, request: Request) -> Playable:
    def play(loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
        if not (ids := rolling(loaded, request)) and fight.rolling_initiative(loaded):
            raise Refused(_("Everyone has an initiative."))
        return fight.roll_initiative(loaded, ids, {each: params_for(request, each) for each in ids}, context)

    field_types = dict(field_types_of(RollInitiative))
    for participant in loaded.participants():
        action = engine.action_for(participant.game, ActionKind.INITIATIVE)
        for name, field_type in field_types_of(action.params).items() if action else ():
            field_types[name] = field_type.with_meta(internal=True)
            label = joined([field_type.meta.label, participant.character.title], " · ")
            hidden = field_type.kind != "flag" or participant.id not in rolling(loaded, request)
            field_types[f"{participant.id}.{name}"] = field_type.with_meta(label=label, internal=hidden)
    hint = _("Everyone rolls, from the top down. To type a result instead, click its cell or press F2.")
    return Playable(_("Initiative"), field_types, play, hint, reads_everyone=True, for_everyone=True)


def set_initiative(_loaded: LoadedParty, _request: Request) -> Playable:
    def play(loaded: LoadedParty, request: Request, _context: ActionContext) -> Effect:
        value = engine.read_params(SetInitiative, request.params).value
        line = _("{where}: {cause}", where=_("Initiative"), cause="—" if value is None else value)
        return fight.set_initiative(loaded, dict.fromkeys(named(request), value)), [announce(line)]

    return Playable(_("Initiative"), field_types_of(SetInitiative), play, reads_everyone=True, listed=False)


def move(_loaded: LoadedParty, _request: Request) -> Playable:
    def play(loaded: LoadedParty, request: Request, _context: ActionContext) -> Effect:
        place = engine.read_params(Move, request.params).place
        for row_id in reversed(named(request)):
            loaded = fight.move(loaded, row_id, place - 1)
        return loaded, []

    return Playable(_("Order of turns"), field_types_of(Move), play, reads_everyone=True, listed=False)


def next_turn(loaded: LoadedParty, _request: Request) -> Playable:
    def play(loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
        raw, owed = dict(request.params), fight.due(loaded)
        skipped = (
            [announce(_("Skipped: {step}", step=owed.label))] if raw.pop("skipped", False) and owed else []
        )
        skipped = [each._replace(about=loaded.party.row_name(loaded.party.fight.turn)) for each in skipped]
        after, entries = fight.next_turn(loaded, raw, context)
        passed = (
            announce(_("{name} is left out: the file cannot be read.", name=loaded.name_of(each)))
            for each in fight.passed_over(loaded.party.fight, after.party.fight)
            if each in loaded.unreadable()
        )
        return after, [*skipped, *entries, *passed]

    field_types: dict[str, FieldType] = dict(field_types_of(NextTurn))
    if (turn := loaded.party.fight.turn) in loaded.ids():
        action = engine.action_for(loaded.participant(turn).game, ActionKind.END_TURN)
        field_types |= field_types_of(action.params) if action else {}
    return Playable(_("Next turn"), field_types, play, reads_everyone=True)


def named(request: Request) -> tuple[str, ...]:
    if not request.on:
        raise Refused(_("Select at least one character."))
    return request.on


def _fighting(loaded: LoadedParty) -> LoadedParty:
    if not loaded.party.fight.round:
        raise Refused(_("No fight is under way."))
    return loaded
