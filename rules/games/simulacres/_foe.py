"""An opponent from seven scores: the components, and the means that a fight and its aftermath use."""

from rules._model.fields import Params
from rules.games.simulacres._character import Adventurer, score
from rules.games.simulacres._enums import Coin, Component, Means


class Foe(Params):
    corps: int = score(Component.CORPS.label)
    instincts: int = score(Component.INSTINCTS.label)
    coeur: int = score(Component.COEUR.label)
    esprit: int = score(Component.ESPRIT.label)
    action: int = score(Means.ACTION.label)
    desir: int = score(Means.DESIR.label)
    resistance: int = score(Means.RESISTANCE.label)


def make_foe(foe: Foe) -> Adventurer:
    return Adventurer.validated(
        {
            "creating": False,
            "regne": "",
            "components": {component.value: getattr(foe, component) for component in Component},
            "means": {"action": foe.action, "desir": foe.desir, "resistance": foe.resistance},
            "adventure_points": 0,
            "talents_to_buy": 0,
            "coins": {coin.value: 0 for coin in Coin},
        }
    )
