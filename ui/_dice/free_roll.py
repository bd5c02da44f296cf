"""The free roller: any expression, such as 2d6+3."""

from collections.abc import Mapping

from rules._core import engine
from rules._core.actions import Report, Told
from rules._core.expressions import parse_dice
from rules._core.fields import REQUIRED, Params, line
from rules._core.table import Table
from rules._core.text import _
from ui._model.task import Play, Task


class FreeRoll(Params):
    dice: str = line(_("Dice"), REQUIRED, hint=_("Such as 2d6+3 or 1D20"))


def _play(raw: Mapping[str, object], table: Table) -> Play:
    expression = parse_dice(dict(engine.read_params(FreeRoll, raw))["dice"])
    total = table.total("", expression)
    report = Report([_("{dice} = {total}", dice=str(expression), total=total)])
    return Play({}, [Told("", report, table.rolled)])


def free_roll(expression: str = "") -> Task:
    initial = {"dice": expression} if expression else {}
    return Task(_("Free roll"), _play, params=FreeRoll, initial=initial)
