"""The actions that every game gets: the user's own temporary states, and the turns that wear them off."""

from rules._core.actions import Action, ActionKind, C, NoParams, Report, seen_by_players
from rules._core.context import ActionContext
from rules._core.game import game_of
from rules._model.character import Character, TemporaryState
from rules._model.errors import Refused
from rules._model.fields import REQUIRED, Params, count, line, many
from rules._model.modifiers import MOST_ON_A_ROW, RowModifier
from rules._model.parsing import search_key
from rules._model.text import Text, _


def _own_states(character: Character) -> list[tuple[str, Text]]:
    return [(state.name, state.name) for state in character.temporary_states]


class AddState(Params):
    name: str = line(_("Name"), REQUIRED)
    turns: int | None = count(_("Turns"), None, low=1)
    modifiers: tuple[RowModifier, ...] = many(_("Effects"), MOST_ON_A_ROW)


class RemoveState(Params):
    name: str = line(_("Name"), REQUIRED, among=_own_states)


def _without(character: Character, name: str) -> list[TemporaryState]:
    return [state for state in character.temporary_states if search_key(state.name) != search_key(name)]


def add_state(character: C, params: AddState, context: ActionContext) -> tuple[C, Report]:
    if not params.name.strip():
        raise Refused(_("Give the state a name."))
    state = TemporaryState(
        id=context.new_id(), name=params.name.strip(), turns=params.turns, modifiers=params.modifiers
    )
    changed = character.replace(temporary_states=(*_without(character, params.name), state))
    return changed, Report([_("{state} begins.", state=state.name)], thing=state.name)


def remove_state(character: C, params: RemoveState, context: ActionContext) -> tuple[C, Report]:
    kept = _without(character, params.name)
    if len(kept) == len(character.temporary_states):
        raise Refused(_("There is no temporary state “{state}”.", state=params.name))
    return character.replace(temporary_states=kept), Report([_("{state} ends.", state=params.name)])


def end_turn(character: C, params: NoParams, context: ActionContext) -> tuple[C, Report]:
    return character, Report([_("The turn ends.")])


def count_down(character: C) -> tuple[C, list[Text]]:
    """One turn off each of the user's timed states, and a line for each that ends."""
    kept, lines = [], list[Text]()
    for state in character.temporary_states:
        if state.turns is not None and state.turns <= 1:
            lines.append(_("{state} ends.", state=state.name))
        else:
            kept.append(state if state.turns is None else state.replace(turns=state.turns - 1))
    return character.replace(temporary_states=kept), lines


def after_fight(character: C, params: NoParams, context: ActionContext) -> tuple[C, Report]:
    return character, Report([_("Nothing wears off.")])


def wear_off(before: C, after: C, report: Report) -> tuple[C, Report]:
    """Nothing counts turns outside a fight, so the user's timed states end with the game's own."""
    timed = [state for state in after.temporary_states if state.turns is not None]
    lines = [
        *(report.lines if after != before or not timed else ()),
        *(_("{state} ends.", state=each.name) for each in timed),
    ]
    after = after.replace(temporary_states=[each for each in after.temporary_states if each not in timed])
    ended = list(game_of(before).states(before)) != list(game_of(after).states(after)) or bool(timed)
    return after, report._replace(lines=lines, facts={**report.facts, "ended": ended})


ADD_STATE: Action[Character] = Action(
    "add_state",
    _("Add a state"),
    AddState,
    add_state,
    kind=ActionKind.CONDITION,
    amount="turns",
    allows_dead=True,
)
# A game's own action takes the place of the one here with the same id, and comes first for its kind.
COMMON_ACTIONS: tuple[Action[Character], ...] = seen_by_players(
    Action("end_turn", _("End the turn"), NoParams, end_turn, kind=ActionKind.END_TURN),
    Action("after_fight", ActionKind.AFTER_FIGHT.label, NoParams, after_fight, kind=ActionKind.AFTER_FIGHT),
    ADD_STATE,
    Action(
        "remove_state", _("Remove a state"), RemoveState, remove_state, kind=ActionKind.CURE, allows_dead=True
    ),
)
