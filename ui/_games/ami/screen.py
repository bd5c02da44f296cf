"""AMI's sheet on screen. What the first tab does not need is imported when it is opened."""

from rules._model.text import Catalogue
from ui._fonts import Face
from ui._games import lazy_import
from ui._games.ami.gauges import header_gauges
from ui._games.ami.play_tab import play_tab
from ui._sheet.layout import QuickAction, Screen, Tab

_ = Catalogue("ami")


SCREEN = Screen(
    Face.GARAMOND,
    header_gauges,
    [
        QuickAction("damage", _("Damage")),
        QuickAction("recover", _("Heal"), beside=["gauge"]),
        QuickAction("rest", _("Rest (min)")),
        QuickAction("lose_morale", _("Morale −")),
        QuickAction("regain_morale", _("Morale +")),
    ],
    [
        Tab(_("Play"), play_tab),
        Tab(_("Advancement"), lazy_import("ami", "advancement_tab", "advancement_tab")),
        Tab(_("Gear and perils"), lazy_import("ami", "other_tabs", "gear_tab")),
        Tab(_("Languages and story"), lazy_import("ami", "other_tabs", "story_tab")),
    ],
    {"test": lazy_import("ami", "check_form", "TalentForm")},
)
