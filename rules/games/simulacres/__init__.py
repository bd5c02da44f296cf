"""Simulacres Aventures, the SimulacreS board game, by Marc Lafon and the SimulacreS wiki."""

from rules._core.game import GameInfo
from rules._model.text import Catalogue

_ = Catalogue("simulacres")

INFO = GameInfo(
    "Simulacres Aventures",
    "Simulacres",
    _("The SimulacreS board game: cards, coloured markers, a luck die and a misfortune die."),
    "#0b5f66",
)
