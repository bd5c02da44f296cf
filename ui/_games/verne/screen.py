"""Verne's sheet on screen."""

from rules._model.text import Catalogue
from ui._fonts import Face
from ui._games import lazy_import
from ui._games.verne.gauges import header_gauges
from ui._games.verne.play_tab import play_tab
from ui._sheet.layout import QuickAction, Screen, Tab

_ = Catalogue("verne")


SCREEN = Screen(
    Face.GARAMOND,
    header_gauges,
    [
        QuickAction("damage", _("Damage")),
        QuickAction("heal", _("Healing")),
        QuickAction("end_scene", _("End of scene")),
    ],
    [
        Tab(_("Play"), play_tab),
        Tab(_("Equipment"), lazy_import("verne", "other_tabs", "equipment_tab")),
        Tab(_("Journal"), lazy_import("verne", "other_tabs", "journal_tab")),
        Tab(_("Talents and identity"), lazy_import("verne", "other_tabs", "naturalist_tab")),
    ],
    {"test": lazy_import("verne", "check_form", "CheckForm")},
)
