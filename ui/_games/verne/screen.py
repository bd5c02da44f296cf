"""Verne's sheet on screen."""

from PySide6.QtWidgets import QLayout

from rules._core.text import Catalogue
from ui._blocks.derived import Figure
from ui._blocks.gauges import GaugeSpec, gauges
from ui._fonts import Face
from ui._games.verne.play import play_tab
from ui._model.subject import Subject
from ui._sheet.layout import Quick, Screen, Tab, later
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import column, row

_ = Catalogue("verne")


def _vitals(subject: Subject) -> QLayout:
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


SCREEN = Screen(
    Face.GARAMOND,
    _vitals,
    [
        Quick("damage", _("Damage")),
        Quick("heal", _("Healing")),
        Quick("pass_time", _("Minutes")),
        Quick("end_turn", _("End of turn")),
        Quick("end_scene", _("End of scene")),
        Quick("end_day", _("End of day")),
        Quick("new_night"),
    ],
    [
        Tab(_("Play"), play_tab),
        Tab(_("Equipment"), later("verne", "other_tabs", "pack_tab")),
        Tab(_("Journal"), later("verne", "other_tabs", "journal_tab")),
        Tab(_("Naturalist"), later("verne", "other_tabs", "naturalist_tab")),
    ],
    {"test": later("verne", "trial_form", "TrialForm")},
)
