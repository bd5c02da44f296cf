"""The sheet of Quêtes Arthuriennes on screen."""

from rules._core.text import Catalogue
from ui._fonts import Face
from ui._games.arthur.gauges import shields
from ui._games.arthur.play_tab import play
from ui._sheet.layout import Quick, Screen, Tab, later

_ = Catalogue("arthur")


SCREEN = Screen(
    Face.CINZEL,
    shields,
    [
        Quick("damage", beside=["gift"]),
        Quick("heal", beside=["gift"]),
        Quick("recover", beside=["gift"]),
        Quick("end_scene"),
    ],
    [
        Tab(_("Play"), play),
        Tab(_("Assets and Powers"), later("arthur", "other_tabs", "belongings")),
        Tab(_("Advancement"), later("arthur", "other_tabs", "advancement")),
        Tab(_("Story"), later("arthur", "other_tabs", "story")),
    ],
    dict.fromkeys(
        ("test", "persevere", "unhurried", "cast", "craft", "oppose", "resist"),
        later("arthur", "check_form", "PoolForm"),
    ),
)
