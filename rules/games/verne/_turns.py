"""Initiative, and what ends or comes back with a turn, a scene, a day's march and a game night."""

from rules._core.actions import Action, ActionKind, NoParams, Report
from rules._core.context import ActionContext
from rules._core.modifier_text import modifier_lines
from rules._dice.expressions import Expression
from rules._model.fields import Params, flag
from rules._model.paths import put
from rules._model.text import Catalogue, Text, plain
from rules._model.values import ruling_line
from rules.games.verne import _bonuses, _derived
from rules.games.verne._character import Naturalist
from rules.games.verne._conditions import rounds_left

_ = Catalogue("verne")


def initiative(naturalist: Naturalist, params: NoParams, context: ActionContext) -> tuple[Naturalist, Report]:
    bonus = _bonuses.initiative(naturalist)
    total = context.total(_("Initiative"), Expression(((2, 6),), bonus.value))
    lines = [_("Initiative: {total}.", total=plain(total)), *modifier_lines(bonus.terms[1:])]
    return naturalist, Report(lines, {"total": total})


def turn_order(naturalist: Naturalist, rolled: int) -> tuple[int, int]:
    """The guide wins ties."""
    return rolled, int(naturalist.guide)


def end_turn(naturalist: Naturalist, params: NoParams, context: ActionContext) -> tuple[Naturalist, Report]:
    if not naturalist.blind_rounds:
        return naturalist, Report([_("The turn ends.")])
    left = naturalist.blind_rounds - 1
    line = rounds_left(left) if left else ruling_line(_("Blindness ends with its victim's turn"))
    return naturalist.replace(blind_rounds=left), Report([_("The turn ends."), line])


def _regained(before: Naturalist, after: Naturalist) -> list[Text]:
    lines: list[Text] = []
    if _derived.scene_uses(after).value > _derived.scene_uses(before).value:
        lines.append(_("The Notebook can serve again."))
    if before.compass.owned and before.compass.used and not after.compass.used:
        lines.append(_("The Compass is ready again."))
    return lines


class EndScene(Params):
    explored: bool = flag(_("New ground was explored"), hint=_("This recharges the Compass."))


def end_scene(naturalist: Naturalist, params: EndScene, context: ActionContext) -> tuple[Naturalist, Report]:
    changed = put(naturalist, "notebook.used_this_scene", 0).replace(improvised_light=False, blind_rounds=0)
    if params.explored:
        changed = put(changed, "compass.used", False)
    lines = [_("The scene ends."), *_regained(naturalist, changed)]
    if naturalist.improvised_light:
        lines.append(_("The improvised light fades."))
    if naturalist.blind_rounds:
        lines.append(ruling_line(_("Blindness ends with the scene")))
    return changed, Report(lines)


def after_fight(
    naturalist: Naturalist, params: NoParams, context: ActionContext
) -> tuple[Naturalist, Report]:
    line = (
        ruling_line(_("Blindness ends with the fight"))
        if naturalist.blind_rounds
        else _("Nothing wears off.")
    )
    return naturalist.replace(blind_rounds=0), Report([line])


def end_day(naturalist: Naturalist, params: EndScene, context: ActionContext) -> tuple[Naturalist, Report]:
    changed, scene = end_scene(naturalist, params, context)
    lines = [_("The day's march ends."), *scene.lines[1:]]
    if naturalist.searched_for_water:
        lines.append(_("Water may be looked for again."))
    return changed.replace(searched_for_water=False), Report(lines)


def new_night(naturalist: Naturalist, params: NoParams, context: ActionContext) -> tuple[Naturalist, Report]:
    changed = naturalist.replace(
        notebook=naturalist.notebook.replace(used_this_scene=0, used_tonight=0),
        compass=naturalist.compass.replace(used=False),
    )
    return changed, Report([_("A new game night begins."), *_regained(naturalist, changed)])


INITIATIVE = Action(
    "initiative", _("Initiative"), NoParams, initiative, _("2D6 + Mental."), ActionKind.INITIATIVE
)
ACTIONS: tuple[Action[Naturalist], ...] = (
    Action("end_turn", _("End the turn"), NoParams, end_turn, kind=ActionKind.END_TURN),
    Action("end_scene", _("End the scene"), EndScene, end_scene, kind=ActionKind.END_SCENE),
    Action("end_day", _("End the day"), EndScene, end_day, kind=ActionKind.END_DAY),
    Action(
        "new_night",
        _("New game night"),
        NoParams,
        new_night,
        _("Restores the Notebook and the Compass."),
        ActionKind.START_EVENING,
    ),
    Action("after_fight", ActionKind.AFTER_FIGHT.label, NoParams, after_fight, kind=ActionKind.AFTER_FIGHT),
)
