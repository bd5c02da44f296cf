"""The header: PV, PM, both DEF and the chance of survival."""

from PySide6.QtWidgets import QLayout

from rules._model.text import Catalogue
from rules.games.terry._status import PV_COLOUR
from ui._blocks.derived import DerivedBadge
from ui._blocks.gauges import GaugeSpec, gauges
from ui._model.view_model import CharacterViewModel
from ui._widgets.labels import hint
from ui._widgets.layouts import column, row

_ = Catalogue("terry")


def header_gauges(view_model: CharacterViewModel) -> QLayout:
    pools = gauges(
        view_model,
        GaugeSpec(view_model.label("pv"), "pv.max", left="pv.current", colour=PV_COLOUR),
        GaugeSpec(view_model.label("pm"), "pm.max", left="pm.current"),
    )
    figures = [
        row(hint(label or view_model.derived[path].label, wrap=False), DerivedBadge(view_model, path), gap=5)
        for path, label in (
            ("defence.physical", ""),
            ("defence.magical", ""),
            ("survival_chance", _("Survival %")),
        )
    ]
    return column(pools, row(figures[0], None, figures[1], None, figures[2]), gap=5)
