"""Voyage au centre de la Terre: naturalists underground in 1864, on 2D6."""

from rules._core.game import GameInfo
from rules._model.text import Catalogue

_ = Catalogue("verne")

INFO = GameInfo(
    "Voyage au centre de la Terre",
    "Verne",
    _("Naturalists underground in 1864, with a lamp, a notebook and two dice."),
    "#7a5200",
)
