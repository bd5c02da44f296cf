"""What the GM needs to play a hero without its sheet."""

from rules._core.game import Move, StatBlock
from rules._model.text import joined, plain
from rules.games.arthur._character import Hero
from rules.games.arthur._derived import left
from rules.games.arthur._enums import Gift, Virtue, _
from rules.games.arthur._lookup import asset_level

_MOST_ASSETS = 3


def stat_block(hero: Hero) -> StatBlock:
    combat = plain(left(hero, Gift.COMBAT))
    usable = [each for each in hero.assets if each.active and not each.use][:_MOST_ASSETS]
    armed = [
        Move(
            each.title,
            joined([combat, plain(asset_level(hero, each))], " + "),
            "opposition",
            {"gift": "combat", "assets": [each.id]},
            aimed=True,
        )
        for each in usable
    ]
    return StatBlock(
        [(each.label, plain(getattr(hero.virtues, each))) for each in Virtue],
        [Move(each.label, plain(left(hero, each)), "test", {"gift": each.value}) for each in Gift],
        armed or [Move(Gift.COMBAT.label, combat, "opposition", {"gift": "combat"}, aimed=True)],
        [Move(_("Resist a hazard"), "", "resist", {"gift": "prouesse"})],
        [*hero.specialities, *(each.name for each in hero.powers)],
    )
