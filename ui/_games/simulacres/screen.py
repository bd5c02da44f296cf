"""Simulacres' sheet on screen."""

from rules._model.text import Catalogue
from ui._fonts import Face
from ui._games import lazy_import
from ui._games.simulacres.gauges import gauges
from ui._games.simulacres.play_tab import play_tab
from ui._sheet.layout import QuickAction, Screen, Tab

_ = Catalogue("simulacres")


SCREEN = Screen(
    Face.STRONG,
    gauges,
    [QuickAction("damage", beside=["track"]), QuickAction("heal", beside=["track"]), QuickAction("end_turn")],
    [
        Tab(_("Mat"), play_tab),
        Tab(_("Cards"), lazy_import("simulacres", "other_tabs", "cards")),
        Tab(_("Health"), lazy_import("simulacres", "other_tabs", "health")),
        Tab(_("Story"), lazy_import("simulacres", "other_tabs", "story")),
    ],
    {"test": lazy_import("simulacres", "check_form", "CheckForm")},
)
