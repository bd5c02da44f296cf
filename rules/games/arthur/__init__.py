"""Quêtes Arthuriennes, by Antoine Drouart with Thomas Laborey."""

from rules._core.game import GameInfo
from rules._model.text import Catalogue

_ = Catalogue("arthur")

INFO = GameInfo(
    title="Quêtes Arthuriennes",
    short_title="Quêtes",
    blurb=_("Knights, druids and outlaws try their Gifts and their Virtues in Arthur's kingdom."),
    accent="#1f4e9e",
)
