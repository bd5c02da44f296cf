"""The actions that every game gets: the user's own temporary states, and the turns that wear them off."""

from collections.abc import Sequence
from itertools import islice

from rules._core.actions import (
    Action,
    ActionKind,
    Amount,
    C,
    FollowUp,
    NoParams,
    Phrase,
    Report,
    Topic,
    Verb,
    lasting,
    seen_by_players,
)
from rules._core.context import ActionContext
from rules._core.game import Game, game_of
from rules._core.modifier_text import modifiers_text, targets
from rules._model.character import Character, TemporaryState
from rules._model.errors import Refused
from rules._model.field_types import field_types_of
from rules._model.fields import REQUIRED, Params, count, line, many
from rules._model.modifiers import MOST_ON_A_ROW, RowModifier
from rules._model.parsing import search_key
from rules._model.text import Text, _, capitalised, joined


def _own_states(character: Character) -> list[tuple[str, Text]]:
    return [(state.name, state.name) for state in character.temporary_states]


def condition_choices(game: Game[Character]) -> list[FollowUp]:
    """List the conditions of the game's own closed list. Each has one parameter, whose value is its id."""
    for action in (each for each in game.actions if each.kind is ActionKind.CONDITION):
        for name, field_type in field_types_of(action.params).items():
            if field_type.kind == "choice":
                return [FollowUp(each.label, action.id, {name: each.value}) for each in field_type.type]
    return []


def condition_named(character: Character, wanted: str) -> FollowUp:
    """Find one of the game's by its id. Any other name is a state of the user's own."""
    choices = condition_choices(game_of(character))
    own = FollowUp(wanted, "add_state", {"name": wanted})
    return next((each for each in choices if search_key(wanted) in each.params.values()), own)


def _conditions(character: Character) -> list[tuple[object, Text]]:
    choices = condition_choices(game_of(character))
    return [(value, each.label) for each in choices for value in each.params.values()]


class AddState(Params):
    name: str = line(_("Name"), REQUIRED, role="title")
    turns: int | None = count(_("Turns"), None, low=1)
    modifiers: tuple[RowModifier, ...] = many(_("Effects"), MOST_ON_A_ROW)


class RemoveState(Params):
    name: str = line(_("Name"), REQUIRED, among=_own_states)


class HelpRoll(Params):
    name: str = line(_("Reason"), REQUIRED, role="title", of_the_moment=True)
    modifiers: tuple[RowModifier, ...] = many(_("Effects"), MOST_ON_A_ROW)


class PrepareHit(Params):
    name: str = line(_("Reason"), REQUIRED, role="title", of_the_moment=True)
    inflicts: str = line(_("Condition"), REQUIRED, suggest=_conditions)


def _without(character: Character, name: str) -> list[TemporaryState]:
    return [state for state in character.temporary_states if search_key(state.name) != search_key(name)]


def _begin_state(character: C, name: str, context: ActionContext, **values: object) -> tuple[C, Report]:
    """A state that is given again under its name keeps the effects that it had."""
    if not (name := name.strip()):
        raise Refused(_("Give the state a name."))
    namesakes = (each for each in character.temporary_states if search_key(each.name) == search_key(name))
    state = next(namesakes, None) or TemporaryState(id=context.new_id())
    given = {key: value for key, value in values.items() if value != ()}
    state = state.replace(name=name, **given)
    changed = character.replace(temporary_states=(*_without(character, name), state))
    lines = [_("{state} begins.", state=name)]
    if effects := state_effects(state, character):
        lines.append(joined([capitalised(effects), "."], ""))
    return changed, Report(lines, thing=name)


def state_effects(state: TemporaryState, character: Character) -> Text:
    modifiers: Text = modifiers_text(state.modifiers, character) if state.modifiers else ""
    if modifiers and state.next_roll:
        modifiers = _("{modifiers} for one roll", modifiers=modifiers)
    if not state.inflicts:
        return modifiers
    condition = condition_named(character, state.inflicts).label
    return joined([modifiers, _("the next hit inflicts {condition}", condition=condition)])


def add_state(character: C, params: AddState, context: ActionContext) -> tuple[C, Report]:
    return _begin_state(character, params.name, context, turns=params.turns, modifiers=params.modifiers)


def _phrase_of_state(character: Character, params: AddState, turns: Amount) -> Phrase:
    what: Text = modifiers_text(params.modifiers, character) if params.modifiers else ""
    if params.name and what:
        what = _("{label} ({name})", label=params.name, name=what)
    what = what or params.name or _("a state of its name")
    return Phrase(_verb_for(params.modifiers), lasting(what, turns))


def _verb_for(modifiers: Sequence[RowModifier]) -> Verb:
    return Verb.GRANT if sum(each.amount for each in modifiers) > 0 else Verb.INFLICT


def help_roll(character: C, params: HelpRoll, context: ActionContext) -> tuple[C, Report]:
    modifiers = params.modifiers or _usual_help(character)
    if not modifiers:
        raise Refused(_("Choose a bonus or a malus."))
    return _begin_state(character, params.name, context, modifiers=modifiers, next_roll=True)


def _usual_help(character: Character) -> tuple[RowModifier, ...]:
    """With no effect chosen, it is one point on the first of the targets: every test, where there is one."""
    return tuple(RowModifier(target=each, amount=1) for each in islice(targets(character), 1))


def _phrase_of_help(character: Character, params: HelpRoll, _amount: Amount) -> Phrase:
    modifiers = params.modifiers or _usual_help(character)
    what = _("{modifiers} for one roll", modifiers=modifiers_text(modifiers, character))
    return Phrase(_verb_for(modifiers), what)


def prepare_hit(character: C, params: PrepareHit, context: ActionContext) -> tuple[C, Report]:
    if not params.inflicts.strip():
        raise Refused(_("Give the state a name."))
    return _begin_state(character, params.name, context, inflicts=params.inflicts.strip())


def _phrase_of_hit(character: Character, params: PrepareHit, _amount: Amount) -> Phrase:
    condition = condition_named(character, params.inflicts).label
    return Phrase(Verb.GRANT, _("a next hit that inflicts {condition}", condition=condition))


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
    phrase=_phrase_of_state,
)
# A game's own action takes the place of the one here with the same id, and comes first for its kind.
COMMON_ACTIONS: tuple[Action[Character], ...] = seen_by_players(
    Action("end_turn", _("End the turn"), NoParams, end_turn, kind=ActionKind.END_TURN),
    Action("after_fight", ActionKind.AFTER_FIGHT.label, NoParams, after_fight, kind=ActionKind.AFTER_FIGHT),
    ADD_STATE,
    Action(
        "remove_state",
        _("Remove a state"),
        RemoveState,
        remove_state,
        kind=ActionKind.CURE,
        allows_dead=True,
        phrase=lambda _character, params, _amount: Phrase(Verb.LIFT, params.name),
    ),
    Action(
        "help_roll", _("Help the next roll"), HelpRoll, help_roll, phrase=_phrase_of_help, topic=Topic.STATES
    ),
    Action(
        "prepare_hit",
        _("Make the next hit inflict"),
        PrepareHit,
        prepare_hit,
        phrase=_phrase_of_hit,
        listed=False,
    ),
)
