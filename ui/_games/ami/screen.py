"""AMI's sheet on screen. What the first tab does not need is imported when it is opened."""

from rules._core.text import Catalogue
from ui._fonts import Face
from ui._games.ami.gauges import header_gauges
from ui._games.ami.play_tab import play_tab
from ui._sheet.layout import Quick, Screen, Tab, later

_ = Catalogue("ami")


SCREEN = Screen(
    Face.GARAMOND,
    header_gauges,
    [
        Quick("damage", _("Damage")),
        Quick("recover", _("Heal"), beside=["gauge"]),
        Quick("rest", _("Rest (min)")),
        Quick("lose_morale", _("Morale −")),
        Quick("regain_morale", _("Morale +")),
    ],
    [
        Tab(_("Play"), play_tab),
        Tab(_("Advancement"), later("ami", "advancement_tab", "advancement_tab")),
        Tab(_("Gear and perils"), later("ami", "other_tabs", "gear_tab")),
        Tab(_("Story"), later("ami", "other_tabs", "story_tab")),
    ],
    {"test": later("ami", "check_form", "TalentForm")},
)
