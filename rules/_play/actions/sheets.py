"""What no game's rule decides: a value typed over another, a modifier, and a free roll."""

from contextlib import suppress

from rules._core.actions import ActionKind, Report, ReportEntry
from rules._core.change_text import describe
from rules._core.context import ActionContext
from rules._core.engine import stored_for
from rules._core.game import Gauge, game_of
from rules._core.modifier_text import modifier_text, targets
from rules._dice.help import DICE_HELP
from rules._dice.notation import parse_dice
from rules._model import paths
from rules._model.changes import diff
from rules._model.character import Character, Modifier
from rules._model.errors import Invalid, Misuse
from rules._model.field_types import FieldType, field_types_of
from rules._model.fields import REQUIRED, FieldMeta, Params, line, number
from rules._model.parsing import not_among, read_value
from rules._model.text import Text, _, joined
from rules._party.columns import cell_paths
from rules._party.loaded_party import LoadedParty, Participant
from rules._play.action import Effect, FieldTypes, OpenParams, PartyAction, Request, Subjects


class Adjustment(OpenParams):
    note: str = line(_("Note"))


class NewModifier(Params):
    target: str = line(_("Applies to"), REQUIRED, internal=True)
    amount: int = number(_("Value"), REQUIRED, signed=True)
    name: str = line(_("Reason"))


class FreeRoll(OpenParams):
    dice: str = line(_("Dice"), REQUIRED, hint=DICE_HELP)


def _paths_to_adjust(loaded: LoadedParty, request: Request) -> FieldTypes:
    """Its parameters are stored paths, and it replays as their assignment."""
    field_types = {}
    for path in (each for each in request.params if each not in field_types_of(Adjustment) and request.on):
        if path.rpartition(".")[2] == "id":
            raise Invalid(_("“{path}” cannot be set.", path=path))
        character = loaded.participant(request.on[0]).character
        field_types[path] = paths.field_type_at(character, path).with_meta(
            label=paths.label_at(character, path)
        )
    return field_types | field_types_of(Adjustment)


def adjust(loaded: LoadedParty, subjects: Subjects, params: Adjustment, context: ActionContext) -> Effect:
    before = after = loaded.participant(subjects.ids[0]).character
    for path, raw in params.more.items():
        after = paths.put(after, path, read_value(paths.field_type_at(before, path), raw, path))
    changes = (joined([each, "."], "") for each in describe(diff(before, after), after, before))
    lines: list[Text] = [*changes, params.note]
    report = Report(list(filter(None, lines)) or [_("No change.")])
    return loaded.with_character(subjects.ids[0], after), [ReportEntry(after.title, report, (), subjects.ids)]


def moves_a_gauge(character: Character, path: str) -> bool:
    """Tell whether that stored number is what is left, or lost, of one of the gauges that the board shows."""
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
    """Return the request that leaves that much of one of its gauges."""
    character, on = participant.character, (participant.id,)
    gauge: Gauge = participant.game.summary(character).gauges[place]
    if not gauge.path:
        kind = ActionKind.DAMAGE if left < gauge.left else ActionKind.HEAL
        return Request("kind", kind, on, {**dict(gauge.params), "amount": abs(left - gauge.left)})
    return Request("party", "adjust", on, {gauge.path: stored_for(character, gauge, left)})


def adjustable(participant: Participant) -> dict[str, object]:
    """Return the numbers of its gauges, by path."""
    character = participant.character
    return {
        path: paths.get(character, path) for path in cell_paths(character) if moves_a_gauge(character, path)
    }


def add_modifier(
    loaded: LoadedParty, subjects: Subjects, params: NewModifier, context: ActionContext
) -> Effect:
    participant = loaded.participant(subjects.ids[0])
    derived = participant.game.derive(participant.character)
    known = dict.fromkeys([*derived, *targets(participant.character)])
    if params.target not in known:
        raise Misuse(not_among(params.target, list(known)))
    modifier = Modifier(id=context.new_id(), **params.model_dump())
    character = paths.append(participant.character, "modifiers", modifier)
    change = label = modifier_text(modifier, character)
    if params.target in derived:  # A family has no number of its own.
        before, after = derived[params.target], participant.game.derive(character)[params.target]
        label = after.label
        change = _("{where} {before} → {after}", where=label, before=before.shown, after=after.shown)
    entry = ReportEntry(character.title, Report([change], thing=params.name or label), (), subjects.ids)
    return loaded.with_character(participant.id, character), [entry]


def _box_to_show_a_roll(loaded: LoadedParty, request: Request) -> FieldTypes:
    """A member's roll is seen anyway, and a lone character's has nobody to be shown to."""
    is_moot = not loaded.party.members or any(map(loaded.is_a_players, request.on))
    return {
        "shown": FieldType(FieldMeta("flag", _("Show the players"), internal=is_moot), bool, default=False)
    }


def _without_a_hidden_roller(loaded: LoadedParty, request: Request) -> Request:
    """Nothing that a hidden foe does is shown, so a roll that the GM shows becomes the GM's own."""
    is_hidden = any(foe.hidden and foe.id in request.on for foe in loaded.party.foes)
    return request._replace(on=()) if is_hidden and request.params.get("shown") is True else request


def roll(loaded: LoadedParty, subjects: Subjects, params: FreeRoll, context: ActionContext) -> Effect:
    expression = parse_dice(params.dice)
    total = context.total("", expression)
    told = _("{dice} = {total}", dice=str(expression), total=total)
    report = Report([told], {"total": total}, thing=str(expression))
    return loaded, [
        ReportEntry("", report, context.rolled, subjects.ids, shown=params.more.get("shown", False))
    ]


ADJUST = PartyAction(
    "adjust",
    _("Adjustment"),
    Adjustment,
    adjust,
    "one",
    public="changes",
    allows_dead=True,
    needs_party=False,
    more_params=_paths_to_adjust,
)
ADD_MODIFIER = PartyAction(
    "add_modifier",
    _("Add a modifier"),
    NewModifier,
    add_modifier,
    "one",
    public="changes",
    allows_dead=True,
    needs_party=False,
)
ROLL = PartyAction(
    "roll",
    _("Free roll"),
    FreeRoll,
    roll,
    "any",
    public="rolls",
    allows_dead=True,
    needs_party=False,
    more_params=_box_to_show_a_roll,
    complete=_without_a_hidden_roller,
)
