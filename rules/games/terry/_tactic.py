"""A forecast uses the weapon that deals the most on average, and the reaction that stops the most."""

from collections.abc import Iterator

from rules._core.game import Defender, Move
from rules.games.terry._armour import defence
from rules.games.terry._character import Terry, Weapon
from rules.games.terry._combat import attack_target, is_empty, mean_damage
from rules.games.terry._enums import AttackKind, Reaction
from rules.games.terry._reactions import highest_success, open_reactions

_ABSORBED = 10  # what Encaisser takes off, after halving


def tactic(attacker: Terry, defender: Defender[Terry]) -> Iterator[Move]:
    target = defender.character

    def dealt(weapon: Weapon) -> float:
        return max(0.1, mean_damage(attacker, weapon) - defence(target, weapon.type).value)

    def hits(weapon: Weapon) -> int:
        return min(100, attack_target(attacker, weapon.kind).value)

    weapons = [each for each in attacker.weapons if not is_empty(each)] or [Weapon(kind=AttackKind.UNARMED)]
    for weapon in sorted(weapons, key=lambda each: -hits(each) * dealt(each)) if weapons[1:] else weapons:
        params = {"weapon": weapon.id} if weapon.id else {"kind": weapon.kind.value}
        # The text gives reactions to players, so an ordinary foe has none, as on the board.
        if not defender.is_ordinary and (reaction := _best_reaction(target, hits(weapon), dealt(weapon))):
            yield Move(weapon.title, "", "attack", {**params, "reaction": reaction.value}, aimed=True)
        yield Move(weapon.title, "", "attack", params, aimed=True)
    yield Move("", "", "attack", {"kind": AttackKind.UNARMED.value}, aimed=True)


def _best_reaction(target: Terry, hits: int, dealt: float) -> Reaction | None:
    saved = {
        Reaction.DODGE: dealt,
        Reaction.PARRY: dealt / 2,
        Reaction.ABSORB: min(dealt, dealt / 2 + _ABSORBED),
    }
    usual_roll = (hits + 1) // 2
    return max(
        open_reactions(target),
        key=lambda each: highest_success(target, each, usual_roll) * saved[each],
        default=None,
    )
