"""Simulacres' sheet on screen."""

from rules._core.text import Catalogue
from ui._fonts import Face
from ui._games.simulacres.gauges import gauges
from ui._games.simulacres.play_tab import play_tab
from ui._sheet.layout import Quick, Screen, Tab, later

_ = Catalogue("simulacres")


SCREEN = Screen(
    Face.STRONG,
    gauges,
    [Quick("damage", beside=["track"]), Quick("heal", beside=["track"]), Quick("end_turn")],
    [
        Tab(_("Mat"), play_tab),
        Tab(_("Cards"), later("simulacres", "other_tabs", "cards")),
        Tab(_("Health"), later("simulacres", "other_tabs", "health")),
        Tab(_("Story"), later("simulacres", "other_tabs", "story")),
    ],
    {"test": later("simulacres", "check_form", "CheckForm")},
)
