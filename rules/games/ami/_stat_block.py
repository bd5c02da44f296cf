"""What the GM needs to play a character without its sheet."""

from rules._core.game import Move, StatBlock
from rules._model.text import Catalogue, joined, plain
from rules.games.ami._character import Explorer
from rules.games.ami._combat import damage_formula, damage_potentials, total_armour
from rules.games.ami._derived import wound_malus
from rules.games.ami._lookup import all_weapons, weapon_title
from rules.games.ami._rows import Weapon
from rules.games.ami._specialities import is_speciality, usable_potential
from rules.games.ami._talents import Talent

_ = Catalogue("ami")

_BEST_TALENTS = 3


def _attack(explorer: Explorer, weapon: Weapon) -> Move:
    skill = usable_potential(explorer, Talent.SE_BATTRE, is_speciality(explorer, weapon))
    damage = damage_formula(damage_potentials(explorer, weapon), 0, [])
    figures = joined([str(skill), str(damage), _("Venom") if weapon.venom else ""], " · ")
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
            Move(each.label, str(explorer.potential(each)), "test", {"talent": each.value})
            for each in (*usual, *best)
        ],
        [_attack(explorer, weapon) for weapon in explorer.weapons or all_weapons(explorer)],
        [Move(_("Fall"), "", "fall")],
    )
