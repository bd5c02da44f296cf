"""The header's health gauge, Défense, initiative and attack."""

from PySide6.QtWidgets import QLayout

from rules._model.text import Catalogue
from rules.games.verne._budget import suggested_health, with_max_health
from ui._blocks.binding import shown_when
from ui._blocks.derived import DerivedBadge
from ui._blocks.gauges import GaugeSpec, gauges
from ui._fonts import Face
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import column, row

_ = Catalogue("verne")


def header_gauges(view_model: CharacterViewModel) -> QLayout:
    def suggest() -> None:
        view_model.change(spec.label, lambda each: with_max_health(each, suggested_health(each)))

    def unset() -> bool:
        return view_model.model.creating and not view_model.model.health.max

    spec = GaugeSpec(view_model.label("health"), "health.max", "health.current", put_max=with_max_health)
    health = gauges(view_model, spec)
    suggestion = Button(_("10 + Physical (our suggestion)"), suggest, look="chip")
    health.addWidget(shown_when(view_model, unset, suggestion), 0, 1)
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
