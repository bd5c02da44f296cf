"""What the GM needs to play a character without its sheet."""

from collections.abc import Iterator

from rules._core.game import Defender, Move, StatBlock
from rules._dice.notation import parse_dice
from rules._model.text import Catalogue, joined, signed
from rules.games.verne import _bonuses, _derived
from rules.games.verne._character import Naturalist, Weapon
from rules.games.verne._enums import Trait

_ = Catalogue("verne")

DEMANDING = 9


def stat_block(naturalist: Naturalist) -> StatBlock:
    def attack(weapon: Weapon) -> Move:
        bonus = signed(_bonuses.attack(naturalist).value + weapon.bonus)
        figures = joined([bonus, weapon.damage, _("Blinds") if weapon.blinds else ""], " · ")
        return Move(weapon.title, figures, "attack", {"weapon": weapon.id}, aimed=True)

    tests = _bonuses.checks(naturalist)
    unarmed = Move(_("Attack"), _bonuses.attack(naturalist).shown, "attack", aimed=True)
    return StatBlock(
        [
            (_("Defence"), _derived.defence(naturalist).shown),
            (_("Initiative"), _bonuses.initiative(naturalist).shown),
        ],
        [
            Move(
                each.label,
                tests[f"tests.{each}"].shown,
                "test",
                {"trait": each.value, "difficulty": DEMANDING},
            )
            for each in Trait
        ],
        [attack(each) for each in naturalist.weapons] or [unarmed],
        traits=[
            joined([each.title, signed(each.bonus) if each.bonus else ""], " ") for each in naturalist.talents
        ],
    )


def tactic(naturalist: Naturalist, _defender: Defender[Naturalist]) -> Iterator[Move]:
    """A point of bonus is about a sixth more hits, on two dice."""

    def worth(weapon: Weapon) -> float:
        return sum(parse_dice(weapon.damage).bounds) / 2 * max(0.1, 1 + weapon.bonus / 6)

    for weapon in sorted((each for each in naturalist.weapons if each.damage), key=lambda each: -worth(each)):
        yield Move(weapon.title, "", "attack", {"weapon": weapon.id}, aimed=True)
