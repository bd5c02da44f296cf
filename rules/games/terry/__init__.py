"""Le QG de Terry, a community d100 game of armour, reactions and conditions."""

from rules._core.game import GameInfo
from rules._model.text import Catalogue

_ = Catalogue("terry")

INFO = GameInfo(
    title="Le QG de Terry",
    short_title="Terry",
    blurb=_("Tactical d100 fights: armour, parries, 27 conditions and an Awakening of your own design."),
    accent="#3f3a9e",
)
