"""Verne's sheet on screen."""

from rules._core.text import Catalogue
from ui._fonts import Face
from ui._games.verne.gauges import header_gauges
from ui._games.verne.play_tab import play_tab
from ui._sheet.layout import Quick, Screen, Tab, later

_ = Catalogue("verne")


SCREEN = Screen(
    Face.GARAMOND,
    header_gauges,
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
        Tab(_("Equipment"), later("verne", "other_tabs", "equipment_tab")),
        Tab(_("Journal"), later("verne", "other_tabs", "journal_tab")),
        Tab(_("Naturalist"), later("verne", "other_tabs", "naturalist_tab")),
    ],
    {"test": later("verne", "check_form", "CheckForm")},
)
