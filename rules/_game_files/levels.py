"""Gauges and tracks, on a sheet or in a row: their bounds, what is left, and their names in formulas."""

from collections.abc import Callable
from typing import Any

from rules._core.game import Gauge
from rules._game_files.evaluation import Circular, Formula, Situation
from rules._game_files.fields import MOST_BOXES, Declared, value_at
from rules._game_files.source import colour_in
from rules._model import limits
from rules._model.text import _

BOUNDS = ("max", "default", "min")


class Meter:
    def __init__(
        self, declared: Declared, holder: Callable[[Situation], Any], bound: Callable[[Situation, str], int]
    ) -> None:
        """`holder` gives the sheet or the row that stores it, and `bound` works out a name such as hp.max."""
        self.declared, self._holder, self._bound = declared, holder, bound
        self.is_track = declared.type == "track"
        self.key = declared.id if self.is_track else f"{declared.id}.lost"
        self._stored, table = value_at(self.key), declared.table
        self._label = table.text("gauge", declared.label)
        self._look = colour_in(table, "colour", ""), table.get("vital", bool, False)
        self.is_in_header = table.get("header", bool, "gauge" in table or not self.is_track)
        self._rises = self.is_track and "gauge" not in table

    def gauge(self, situation: Situation) -> Gauge:
        least, start, most = self._bounds(situation)
        left = max(least, min(most, start - self._stored(self._holder(situation))))
        return Gauge(
            self._label,
            left,
            most,
            self.is_track,
            *self._look,
            self.key,
            start=start,
            least=least,
            rises=self._rises,
        )

    def value(self, situation: Situation) -> int:
        """A gauge is worth what is left, and a track its ticked boxes."""
        return self._lost(situation) if self.is_track else self.gauge(situation).left

    def stored_for(self, value: int, situation: Situation) -> int:
        least, start, most = self._bounds(situation)
        value = max(least, min(value, most))
        return value if self.is_track else start - value

    def names(self, dot: str = "") -> dict[str, Formula]:
        """Within a row, `dot` marks what they read as the row's own."""
        name, label = self.declared.id, self.declared.label
        bounds = frozenset(f"{dot}{name}.{each}" for each in BOUNDS)
        most = Formula(
            lambda situation: self._bound(situation, f"{name}.max"),
            _("{label} (maximum)", label=label),
            bounds,
        )
        # A maximum may depend on what is lost, so that is no circle.
        own = frozenset([dot + name])
        found = {
            name: Formula(self.value, label, own if self.is_track else own | bounds),
            f"{name}.max": most,
        }
        return (
            found if self.is_track else found | {f"{name}.lost": Formula(self._lost, _("Points lost"), own)}
        )

    def _lost(self, situation: Situation) -> int:
        try:
            gauge = self.gauge(situation)
        except Circular:
            return int(self._stored(self._holder(situation)))
        return gauge.max - gauge.left

    def _bounds(self, situation: Situation) -> tuple[int, int, int]:
        name, table = self.declared.id, self.declared.table
        most = max(
            0, min(self._bound(situation, f"{name}.max"), MOST_BOXES if self.is_track else limits.NUMBER)
        )
        least = min(most, self._bound(situation, f"{name}.min")) if "min" in table else 0
        start = self._bound(situation, f"{name}.default") if "default" in table else most
        return least, max(least, min(start, most)), most
