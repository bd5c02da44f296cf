"""Thirst, blindness and darkness: how they begin and end."""

from rules._core.actions import Action, ActionKind, FollowUp, Phrase, Report, Verb, lasting
from rules._core.context import ActionContext
from rules._dice.expressions import Expression
from rules._model.errors import Refused
from rules._model.fields import Params, choice, count
from rules._model.text import Catalogue, Text
from rules._model.values import ruling_line
from rules.games.verne._character import Naturalist
from rules.games.verne._derived import has_light
from rules.games.verne._enums import Condition

_ = Catalogue("verne")

BLINDNESS = Expression(((1, 4),))


def has_condition(naturalist: Naturalist, condition: Condition) -> bool:
    if condition is Condition.BLINDED:
        return naturalist.blind_rounds > 0
    return naturalist.thirsty if condition is Condition.THIRSTY else naturalist.in_darkness


def rounds_left(rounds: int) -> Text:
    return _.plural("Blindness: {count} round left.", "Blindness: {count} rounds left.", rounds)


def blind(naturalist: Naturalist, rounds: int | None, context: ActionContext) -> tuple[Naturalist, Report]:
    rounds = max(naturalist.blind_rounds, rounds or context.total(_("Rounds of blindness"), BLINDNESS))
    lines = [rounds_left(rounds)]
    if naturalist.blind_rounds:
        lines.append(ruling_line(_("A second blindness does not add to the first: the longer one stays")))
    if naturalist.roped:
        lines.append(_("The guide's Pied de Glace cancels the penalty for blindness."))
        lines.append(ruling_line(_("Its rounds still run for those on the rope")))
    return naturalist.replace(blind_rounds=rounds), Report(lines, {"rounds": rounds})


def _current_conditions(naturalist: Naturalist) -> list[tuple[Condition, Text]]:
    return [(condition, condition.label) for condition in Condition if has_condition(naturalist, condition)]


class AddCondition(Params):
    condition: Condition = choice(_("Condition"))
    rounds: int | None = count(_("Rounds"), None, low=1, hint=_("For blindness. Leave it empty to roll 1D4."))


class RemoveCondition(Params):
    condition: Condition = choice(_("Condition"), among=_current_conditions)


def add_condition(
    naturalist: Naturalist, params: AddCondition, context: ActionContext
) -> tuple[Naturalist, Report]:
    if params.condition is Condition.BLINDED:
        return blind(naturalist, params.rounds, context)
    if params.condition is Condition.THIRSTY:
        return naturalist.replace(thirsty=True), Report([_("Thirst: Disadvantage on Physical tests.")])
    if has_light(naturalist):
        line = _("Darkness falls, but a light holds it off.")
    else:
        line = _("Darkness: Disadvantage on attack, parry and perception.")
    return naturalist.replace(in_darkness=True), Report([line])


def remove_condition(
    naturalist: Naturalist, params: RemoveCondition, context: ActionContext
) -> tuple[Naturalist, Report]:
    if not has_condition(naturalist, params.condition):
        raise Refused(_("This sheet has no condition “{condition}”.", condition=params.condition))
    if params.condition is Condition.BLINDED:
        return naturalist.replace(blind_rounds=0), Report([_("Blindness ends.")])
    if params.condition is Condition.THIRSTY:
        return naturalist.replace(thirsty=False), Report([_("Thirst ends.")])
    return naturalist.replace(in_darkness=False), Report([_("The darkness lifts.")])


def due(naturalist: Naturalist) -> FollowUp | None:
    """A roped companion has no penalty to end."""
    if naturalist.blind_rounds and not naturalist.roped:
        return FollowUp(_("Find your bearings"), "find_bearings")
    return None


ACTIONS: tuple[Action[Naturalist], ...] = (
    Action(
        "add_condition",
        _("Blindness, thirst or darkness"),
        AddCondition,
        add_condition,
        kind=ActionKind.CONDITION,
        amount="rounds",
        phrase=lambda _naturalist, params, rounds: Phrase(
            Verb.INFLICT, lasting(params.condition.label, rounds)
        ),
    ),
    Action(
        "remove_condition",
        _("Lift a condition"),
        RemoveCondition,
        remove_condition,
        kind=ActionKind.CURE,
        phrase=lambda _naturalist, params, _amount: Phrase(Verb.LIFT, params.condition.label),
    ),
)
