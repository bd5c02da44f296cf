"""The header's health gauge, Défense, initiative and attack."""

from PySide6.QtWidgets import QLayout

from rules._core.text import Catalogue
from ui._blocks.derived import Figure
from ui._blocks.gauges import GaugeSpec, gauges
from ui._fonts import Face
from ui._model.subject import Subject
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import column, row

_ = Catalogue("verne")


def header_gauges(subject: Subject) -> QLayout:
    health = gauges(subject, GaugeSpec(subject.label("health"), "health.max", left="health.current"))
    figures = row(
        Label(_("Defence"), face=Face.STRONG),
        Figure(subject, "defence", 22),
        None,
        hint(_("Initiative"), wrap=False),
        Figure(subject, "initiative"),
        None,
        hint(_("Attack"), wrap=False),
        Figure(subject, "attack"),
    )
    return column(None, health, figures, None, gap=8)
