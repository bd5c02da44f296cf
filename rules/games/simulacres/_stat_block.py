"""What the GM needs to play a character without its sheet."""

from rules._core.game import Move, StatBlock
from rules.games.simulacres._character import Adventurer
from rules.games.simulacres._derived import attack, check_bonus, effective
from rules.games.simulacres._enums import Component, Means, _

_USUAL = (
    (Component.INSTINCTS, Means.PERCEPTION),
    (Component.CORPS, Means.RESISTANCE),
    (Component.ESPRIT, Means.DESIR),
)


def stat_block(character: Adventurer) -> StatBlock:
    def test(component: Component, means: Means) -> Move:
        bonus = check_bonus(character, component, means)
        return Move(bonus.label, bonus.shown, "test", {"component": component.value, "means": means.value})

    return StatBlock(
        [(each.label, effective(character, each).shown) for each in Component],
        [test(*pair) for pair in _USUAL],
        [Move(_("Attack"), attack(character).shown, "attack", aimed=True)],
        traits=[character.faculty, *(each.name for each in character.talents)],
    )
