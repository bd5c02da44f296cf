"""Aventures dans le Monde Intérieur, by Mikaël Cheyrias."""

from rules._core.game import GameInfo
from rules._model.text import Catalogue

_ = Catalogue("ami")

INFO = GameInfo(
    "Aventures dans le Monde Intérieur",
    "AMI",
    _("Victorian explorers of the Club Arcadia go down into a hollow Earth."),
    "#7a1f2b",
)
