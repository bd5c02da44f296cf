"""Terry's sheet on screen."""

from rules._core.text import Catalogue
from ui._fonts import Face
from ui._games.terry.gauges import header_gauges
from ui._games.terry.play_tab import play_tab
from ui._sheet.layout import Quick, Screen, Tab, later

_ = Catalogue("terry")


SCREEN = Screen(
    Face.CINZEL,
    header_gauges,
    [
        Quick("damage", beside=["type", "reaction", "attack_roll"]),
        Quick("heal"),
        Quick("restore_pm", _("+PM")),
    ],
    [
        Tab(_("Play"), play_tab),
        Tab(_("Combat"), later("terry", "other_tabs", "combat_tab")),
        Tab(_("Progression"), later("terry", "other_tabs", "progression_tab")),
        Tab(_("Story and inventory"), later("terry", "other_tabs", "story_tab")),
    ],
    {
        "test": later("terry", "check_form", "StatForm"),
        "attack": later("terry", "check_form", "AttackForm"),
        "damage": later("terry", "check_form", "DamageForm"),
    },
)
