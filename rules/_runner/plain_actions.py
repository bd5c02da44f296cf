"""What no game's rule decides: a value typed over another, a modifier, and a free roll."""

from contextlib import suppress

from rules._core import engine
from rules._core.actions import ActionKind, Report, ReportEntry
from rules._core.change_text import describe
from rules._core.context import ActionContext
from rules._core.game import Gauge, game_of
from rules._dice.help import DICE_HELP
from rules._dice.notation import parse_dice
from rules._model import paths
from rules._model.changes import diff
from rules._model.character import Character, Modifier
from rules._model.errors import Invalid, Misuse
from rules._model.field_types import field_types_of
from rules._model.fields import REQUIRED, Params, line, number
from rules._model.parsing import not_among, read_value
from rules._model.text import Text, _, joined
from rules._party.columns import cell_paths
from rules._party.health import stored_for
from rules._party.loaded_party import LoadedParty, Participant
from rules._runner.request import Effect, Playable, Request


class Adjustment(Params):
    note: str = line(_("Note"))


class NewModifier(Params):
    target: str = line(_("Applies to"), REQUIRED, internal=True)
    amount: int = number(_("Value"), REQUIRED, signed=True)
    name: str = line(_("Reason"))


class FreeRoll(Params):
    dice: str = line(_("Dice"), REQUIRED, hint=DICE_HELP)


def adjust(loaded: LoadedParty, request: Request) -> Playable:
    """Its parameters are stored paths, and it replays as their assignment."""

    def play(loaded: LoadedParty, request: Request, _context: ActionContext) -> Effect:
        before = after = only_one(loaded, request).character
        for path, raw in request.params.items():
            if path != "note":
                after = paths.put(after, path, read_value(field_types[path], raw, path))
        changes = (joined([each, "."], "") for each in describe(diff(before, after), after, before))
        lines: list[Text] = [*changes, str(request.params.get("note", ""))]
        report = Report(list(filter(None, lines)) or [_("No change.")])
        return loaded.with_character(request.on[0], after), [ReportEntry(after.title, report, (), request.on)]

    character, field_types = only_one(loaded, request).character, {}
    for path in request.params.keys() - {"note"}:
        if path.rpartition(".")[2] == "id":
            raise Invalid(_("“{path}” cannot be set.", path=path))
        field_types[path] = paths.field_type_at(character, path).with_meta(
            label=paths.label_at(character, path)
        )
    in_order = {path: field_types[path] for path in request.params if path != "note"}
    return Playable(_("Adjustment"), in_order | field_types_of(Adjustment), play)


def moves_a_gauge(character: Character, path: str) -> bool:
    """Whether that stored number is what is left, or lost, of one of the gauges that the board shows."""
    if paths.field_type_at(character, path).kind != "number" or paths.get(character, path) is None:
        return False
    summary = game_of(character).summary
    now = [(gauge.left, gauge.max) for gauge in summary(character).gauges]
    for step in (1, -1):
        with suppress(Invalid):
            moved = [(gauge.left, gauge.max) for gauge in summary(paths.add(character, path, step)).gauges]
            if moved != now and [most for _left, most in moved] == [most for _left, most in now]:
                return True
    return False


def gauge_request(participant: Participant, place: int, left: int) -> Request:
    """What makes that much be left of one of its gauges."""
    character, on = participant.character, (participant.id,)
    gauge: Gauge = participant.game.summary(character).gauges[place]
    if not gauge.path:
        kind = ActionKind.DAMAGE if left < gauge.left else ActionKind.HEAL
        return Request("kind", kind, on, {**dict(gauge.params), "amount": abs(left - gauge.left)})
    return Request("party", "adjust", on, {gauge.path: stored_for(character, gauge, left)})


def adjustable(participant: Participant) -> dict[str, object]:
    """Its gauges' numbers, by path."""
    character = participant.character
    return {
        path: paths.get(character, path) for path in cell_paths(character) if moves_a_gauge(character, path)
    }


def add_modifier(_loaded: LoadedParty, _request: Request) -> Playable:
    def play(loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
        params, participant = engine.read_params(NewModifier, request.params), only_one(loaded, request)
        derived = participant.game.derive(participant.character)
        if params.target not in derived:
            raise Misuse(not_among(params.target, list(derived)))
        modifier = Modifier(id=context.new_id(), **params.model_dump())
        character = paths.append(participant.character, "modifiers", modifier)
        before, after = derived[params.target], participant.game.derive(character)[params.target]
        change = _("{where} {before} → {after}", where=after.label, before=before.shown, after=after.shown)
        entry = ReportEntry(character.title, Report([change]), (), request.on)
        return loaded.with_character(participant.id, character), [entry]

    return Playable(_("Add a modifier"), field_types_of(NewModifier), play)


def roll(_loaded: LoadedParty, _request: Request) -> Playable:
    def play(loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
        expression = parse_dice(engine.read_params(FreeRoll, request.params).dice)
        total = context.total("", expression)
        report = Report([_("{dice} = {total}", dice=str(expression), total=total)], {"total": total})
        return loaded, [ReportEntry("", report, context.rolled)]

    return Playable(_("Free roll"), field_types_of(FreeRoll), play)


def only_one(loaded: LoadedParty, request: Request) -> Participant:
    if len(request.on) != 1:
        raise Misuse(_("Choose one character."))
    return loaded.participant(request.on[0])
