"""What the GM needs to play a character without its sheet."""

from collections.abc import Iterator

from rules._core.game import Defender, Move, StatBlock
from rules._model.text import Catalogue, joined, plain
from rules.games.ami._character import Explorer
from rules.games.ami._combat import damage_formula, damage_potentials, total_armour
from rules.games.ami._derived import talent_modifier, wound_malus
from rules.games.ami._enums import Reach
from rules.games.ami._lookup import all_weapons, weapon_title
from rules.games.ami._potential import Potential
from rules.games.ami._rows import Weapon
from rules.games.ami._specialities import is_speciality, usable_potential
from rules.games.ami._talents import Talent

_ = Catalogue("ami")

_BEST_TALENTS = 3


def _as_rolled(explorer: Explorer, talent: Talent, potential: Potential) -> str:
    """Wounds and effects count, so that the figure is the one that is rolled."""
    return str(potential.replace(bonus=potential.bonus + talent_modifier(explorer, talent).value))


def _attack(explorer: Explorer, weapon: Weapon) -> Move:
    skill = usable_potential(explorer, Talent.SE_BATTRE, is_speciality(explorer, weapon))
    damage = damage_formula(damage_potentials(explorer, weapon), 0, [])
    figures = joined(
        [_as_rolled(explorer, Talent.SE_BATTRE, skill), str(damage), _("Venom") if weapon.venom else ""],
        " · ",
    )
    return Move(weapon_title(weapon), figures, "strike", {"weapon": weapon.id}, aimed=True)


def stat_block(explorer: Explorer) -> StatBlock:
    usual = (Talent.VIGILANCE, Talent.PROGRESSER)
    others = (
        each
        for each in Talent
        if each not in (*usual, Talent.SE_BATTRE) and explorer.potential(each).rank > 0
    )
    best = sorted(others, key=lambda each: -explorer.potential(each).rank)[:_BEST_TALENTS]
    return StatBlock(
        [
            (_("Threshold"), plain(explorer.threshold)),
            (_("Protection"), total_armour(explorer)),
            (_("Malus"), wound_malus(explorer).shown),
        ],
        [
            Move(
                each.label,
                _as_rolled(explorer, each, explorer.potential(each)),
                "test",
                {"talent": each.value},
            )
            for each in (*usual, *best)
        ],
        [_attack(explorer, weapon) for weapon in explorer.weapons or all_weapons(explorer)],
        [Move(_("Fall"), "", "fall")],
    )


def tactic(explorer: Explorer, defender: Defender[Explorer]) -> Iterator[Move]:
    """Skill and damage weigh alike. A parry costs the target its one Move, and leaves it its own blow."""

    def worth(weapon: Weapon) -> int:
        skill = usable_potential(explorer, Talent.SE_BATTRE, is_speciality(explorer, weapon))
        return skill.rank + sum(each.rank for each in damage_potentials(explorer, weapon))

    for weapon in sorted(all_weapons(explorer), key=lambda each: -worth(each)):
        if weapon.reach is Reach.MELEE and not defender.blows_met:
            yield Move(weapon.name, "", "strike", {"weapon": weapon.id, "reaction": "parer"}, aimed=True)
        yield Move(weapon.name, "", "strike", {"weapon": weapon.id}, aimed=True)
