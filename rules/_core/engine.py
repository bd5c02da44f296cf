"""Runs any game: what the window, the board and the command line all call."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Never, TypeVar, cast

from rules._core.actions import Action, ActionKind, C, FollowUp, GroupAction, Participants, Report
from rules._core.common_actions import COMMON_ACTIONS, count_down, state_effects, wear_off
from rules._core.context import ActionContext, DryRun, FirstRoll
from rules._core.game import Game, Gauge, Move, Notice, State, game_of
from rules._core.modifier_text import unknown_targets
from rules._model import paths
from rules._model.character import Character, TemporaryState
from rules._model.errors import FeuilletError, Invalid, Misuse
from rules._model.field_types import FieldType, field_types_of
from rules._model.fields import FieldMeta, Params
from rules._model.parsing import not_among, read
from rules._model.paths import unknown_in_sheet
from rules._model.text import Text, _, capitalised, joined

T = TypeVar("T")
P = TypeVar("P", bound=Params)
AMOUNT = FieldType(FieldMeta("number", _("Amount"), low=0), int, optional=True)
# The reported facts that a line of the log leads with, where no gauge has moved.
LEADING_FACTS = ("total", "damage", "successes", "margin", "roll", "amount")


@cache
def actions_of(game: Game[Character]) -> dict[str, Action[Character]]:
    own = {action.id: action for action in game.actions}
    return own | {action.id: action for action in COMMON_ACTIONS if action.id not in own}


def action_named(game: Game[Character], action_id: str) -> Action[Character]:
    actions = actions_of(game)
    if action_id not in actions:
        raise Misuse(not_among(action_id, list(actions)))
    return actions[action_id]


def listed_actions(character: Character) -> list[Action[Character]]:
    """List those that a menu offers to this character."""
    return [
        each for each in actions_of(game_of(character)).values() if each.listed and each.is_for(character)
    ]


def is_possible(action: Action[Character], character: Character) -> bool:
    """It is not if it has nothing to be done on, or if it asks for nothing and would be refused."""
    asked = field_types_of(action.params).values()
    if any(
        each.required and each.meta.among and not each.meta.of_shared and not each.meta.among(character)
        for each in asked
    ):
        return False
    try:
        dry_run(lambda context: perform(action, character, {}, context))
    except FeuilletError:
        return any(not each.meta.internal for each in asked)
    return True


def action_for(game: Game[Character], kind: ActionKind) -> Action[Character] | None:
    return next((action for action in actions_of(game).values() if action.kind is kind), None)


def without_target(game: Game[Character], move: Move) -> FollowUp | None:
    """Return what plays a line of a stat block when its target is not at the table, if anything does."""
    if not move.aimed:
        return FollowUp(move.label, move.action, move.params, of_party=move.of_party)
    if (alone := next(each for each in game.group_actions if each.id == move.action).alone) is None:
        return None
    known = field_types_of(action_named(game, alone.action).params)
    params = {name: value for name, value in move.params.items() if name in known}
    return FollowUp(move.label, alone.action, {**alone.params, **params})


def needs_amount(action: Action[Character]) -> bool:
    return bool(action.amount) and field_types_of(action.params)[action.amount].required


def award_column(action: Action[Character]) -> str:
    """The parameter of an award whose choices are the grid's columns."""
    return next(name for name, each in field_types_of(action.params).items() if each.kind == "choice")


def check_names(field_types: Mapping[str, FieldType], raw: Mapping[str, object]) -> None:
    for name in raw:
        if name not in field_types:
            known = ", ".join(field_types) or "—"
            raise Misuse(_("There is no parameter “{name}”; there are: {known}.", name=name, known=known))


def read_params(model: type[P], raw: Mapping[str, object]) -> P:
    check_names(field_types_of(model), raw)
    try:
        return read(model, raw)
    except Invalid as error:
        raise Misuse(error.message) from None


def perform(
    action: Action[C], character: C, raw: Mapping[str, object], context: ActionContext
) -> tuple[C, Report]:
    changed, report = action.run(character, cast(Never, read_params(action.params, raw)), context)
    if action.kind is ActionKind.END_TURN:
        changed, ended = count_down(changed)
        report = report._replace(lines=(*report.lines, *ended))
    if action.kind in (ActionKind.AFTER_FIGHT, ActionKind.NIGHT):
        changed, report = wear_off(character, changed, report)
    return changed, report


def perform_group(
    action: GroupAction[C], participants: Participants[C], raw: Mapping[str, object], context: ActionContext
) -> tuple[Participants[C], Report]:
    return action.run(participants, cast(Never, read_params(action.params, raw)), context)


def dry_run(run: Callable[[ActionContext], T], *, today: str = "", anyway: bool = False) -> T | FirstRoll:
    """What `run` would give, or the first roll that it needs. It raises what `run` raises before that."""
    try:
        return run(DryRun(today=today, anyway=anyway))
    except FirstRoll as roll:
        return roll


def states_of(game: Game[C], character: C) -> list[State]:
    """The game's states, then the user's own."""
    declared = list(game.states(character))
    ids = {each.id for each in declared}
    return [
        *declared,
        *(_own_state(row, character) for row in character.temporary_states if row.state not in ids),
    ]


def _own_state(row: TemporaryState, character: Character) -> State:
    end = FollowUp(row.name, "remove_state", {"name": row.name})
    hint = capitalised(effects) if (effects := state_effects(row, character)) else ""
    boon = sum(each.amount for each in row.modifiers) > 0 or bool(row.inflicts)
    path = f"temporary_states.{row.id}.turns"
    label: Text = row.name or _("unnamed")
    if row.next_roll:
        label = _("{modifiers} for one roll", modifiers=label)
    return State(row.name, label, hint, row.turns, remedy=end, boon=boon, turns_path=path, cure=end)


def all_warnings(game: Game[C], character: C) -> list[Notice]:
    """Including those that the GM has allowed."""
    warnings = [*game.warnings(character), *unknown_targets(character)]
    if unknown := unknown_in_sheet(character):
        warnings.append(Notice("unknown_fields", unknown_fields_text(unknown), "name"))
    return warnings


def unknown_fields_text(names: list[str]) -> Text:
    return _("Feuillet does not know these fields, and keeps them: {names}.", names=joined(names[:12]))


def warnings_of(game: Game[C], character: C) -> list[Notice]:
    return [notice for notice in all_warnings(game, character) if notice.id not in character.allowed_warnings]


def todo_of(game: Game[C], character: C) -> list[Notice]:
    if not character.creating:
        return []
    name = [] if character.name.strip() else [Notice("name", _("Choose a name"), "name")]
    return [*name, *game.todo(character)]


def stored_for(character: Character, gauge: Gauge, left: int) -> int:
    """Return what its field must hold for that much to be left. Some fields count what is lost."""
    stored: int = paths.get(character, gauge.path) or 0
    meta = paths.field_type_at(character, gauge.path).meta
    if meta.role != "lost":
        return left
    return max(min(0, meta.low), stored + gauge.left - left if gauge.start is None else gauge.start - left)
