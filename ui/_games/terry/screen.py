"""Terry's sheet on screen."""

from rules._model.text import Catalogue
from ui._fonts import Face
from ui._games import lazy_import
from ui._games.terry.gauges import header_gauges
from ui._games.terry.play_tab import play_tab
from ui._sheet.layout import QuickAction, Screen, Tab

_ = Catalogue("terry")


SCREEN = Screen(
    Face.CINZEL,
    header_gauges,
    [
        QuickAction("damage", beside=["type", "reaction", "attack_roll"]),
        QuickAction("heal"),
        QuickAction("restore_pm", _("+PM")),
    ],
    [
        Tab(_("Play"), play_tab),
        Tab(_("Weapons and armour"), lazy_import("terry", "other_tabs", "combat_tab")),
        Tab(_("Skills and level"), lazy_import("terry", "other_tabs", "skills_tab")),
        Tab(_("Bag and story"), lazy_import("terry", "other_tabs", "story_tab")),
    ],
    {
        "test": lazy_import("terry", "check_form", "StatForm"),
        "attack": lazy_import("terry", "check_form", "AttackForm"),
        "damage": lazy_import("terry", "check_form", "DamageForm"),
    },
)
