"""The header: PV, PM, both DEF and the chance of survival."""

from PySide6.QtWidgets import QLayout

from rules._core.text import Catalogue
from ui._blocks.derived import Figure
from ui._blocks.gauges import GaugeSpec, gauges
from ui._model.subject import Subject
from ui._widgets.labels import hint
from ui._widgets.layouts import column, row

_ = Catalogue("terry")


def header_gauges(subject: Subject) -> QLayout:
    pools = gauges(
        subject,
        GaugeSpec(subject.label("pv"), "pv.max", left="pv.current", colour="#b3323f"),
        GaugeSpec(subject.label("pm"), "pm.max", left="pm.current"),
    )
    figures = [
        row(hint(label or subject.derived[path].label, wrap=False), Figure(subject, path), gap=5)
        for path, label in (
            ("defence.physical", ""),
            ("defence.magical", ""),
            ("survival_chance", _("Survival %")),
        )
    ]
    return column(pools, row(figures[0], None, figures[1], None, figures[2]), gap=5)
