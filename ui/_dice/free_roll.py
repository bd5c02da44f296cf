"""The free roller: any expression, such as 2d6+3."""

from collections.abc import Mapping

from rules._core import engine
from rules._core.actions import Report, ReportEntry
from rules._core.context import ActionContext
from rules._core.expressions import parse_dice
from rules._core.fields import REQUIRED, Params, line
from rules._core.text import _
from ui._model.prepared_action import ActionEffect, PreparedAction


class FreeRoll(Params):
    dice: str = line(_("Dice"), REQUIRED, hint=_("Such as 2d6+3 or 1D20"))


def _play(raw: Mapping[str, object], context: ActionContext) -> ActionEffect:
    expression = parse_dice(dict(engine.read_params(FreeRoll, raw))["dice"])
    total = context.total("", expression)
    report = Report([_("{dice} = {total}", dice=str(expression), total=total)])
    return ActionEffect({}, [ReportEntry("", report, context.rolled)])


def free_roll(expression: str = "") -> PreparedAction:
    initial = {"dice": expression} if expression else {}
    return PreparedAction(_("Free roll"), _play, params=FreeRoll, initial=initial)
