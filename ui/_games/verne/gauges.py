"""The header's health gauge, Défense, initiative and attack."""

from PySide6.QtWidgets import QLayout

from rules._core.text import Catalogue
from ui._blocks.derived import DerivedBadge
from ui._blocks.gauges import GaugeSpec, gauges
from ui._fonts import Face
from ui._model.view_model import CharacterViewModel
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import column, row

_ = Catalogue("verne")


def header_gauges(view_model: CharacterViewModel) -> QLayout:
    health = gauges(view_model, GaugeSpec(view_model.label("health"), "health.max", left="health.current"))
    figures = row(
        Label(_("Defence"), face=Face.STRONG),
        DerivedBadge(view_model, "defence", 22),
        None,
        hint(_("Initiative"), wrap=False),
        DerivedBadge(view_model, "initiative"),
        None,
        hint(_("Attack"), wrap=False),
        DerivedBadge(view_model, "attack"),
    )
    return column(None, health, figures, None, gap=8)
