"""The sheet of Quêtes Arthuriennes on screen."""

from rules._model.text import Catalogue
from ui._fonts import Face
from ui._games import lazy_import
from ui._games.arthur.gauges import shields
from ui._games.arthur.play_tab import play
from ui._sheet.layout import QuickAction, Screen, Tab

_ = Catalogue("arthur")


SCREEN = Screen(
    Face.CINZEL,
    shields,
    [
        QuickAction("damage", beside=["gift"]),
        QuickAction("heal", beside=["gift"]),
        QuickAction("recover", beside=["gift"]),
        QuickAction("end_scene"),
    ],
    [
        Tab(_("Play"), play),
        Tab(_("Assets and Powers"), lazy_import("arthur", "other_tabs", "belongings")),
        Tab(_("Advancement"), lazy_import("arthur", "other_tabs", "advancement")),
        Tab(_("Story"), lazy_import("arthur", "other_tabs", "story")),
    ],
    dict.fromkeys(
        ("test", "persevere", "unhurried", "cast", "craft", "oppose", "resist"),
        lazy_import("arthur", "check_form", "PoolForm"),
    ),
)
