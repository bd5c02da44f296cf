"""What the GM needs to play a character without its sheet."""

from rules._core.game import Move, StatBlock
from rules._model.text import joined, plain
from rules.games.terry._armour import defence
from rules.games.terry._character import Terry, Weapon
from rules.games.terry._checks import stat_target
from rules.games.terry._combat import attack_target, damage_formula, is_empty
from rules.games.terry._enums import AttackKind, Nature, Reaction, Stat, _
from rules.games.terry._reactions import ban, reactions_left
from rules.games.terry._skills import all_skills


def _attack(character: Terry, weapon: Weapon) -> Move:
    if is_empty(weapon):
        return Move(weapon.title, _("Reload"), "reload", {"weapon": weapon.id})
    target, damage = attack_target(character, weapon.kind).shown, damage_formula(character, weapon)
    params = {"weapon": weapon.id} if weapon.id else {"kind": weapon.kind.value}
    figures = joined([target, damage, weapon.condition or ""], " · ")
    return Move(weapon.title, figures, "attack", params, aimed=True)


def stat_block(character: Terry) -> StatBlock:
    skills = all_skills(character)
    return StatBlock(
        [
            (_("DEF P/M"), joined([defence(character, nature).shown for nature in Nature], "/")),
            *(
                (each.label, reactions_left(character, each).shown)
                for each in Reaction
                if not ban(character, each)
            ),
        ],
        [Move(stat.label, stat_target(character, stat).shown, "test", {"stat": stat.value}) for stat in Stat],
        [_attack(character, each) for each in character.weapons or [Weapon(kind=AttackKind.UNARMED)]],
        [
            Move(each.title, joined([plain(each.cost), _("PM")], " "), "use_skill", {"skill": each.id})
            for each in skills
            if not (each.passive or each.use)
        ],
        [
            *(getattr(each, "label", each) for each in character.talents),
            *(each.title for each in skills if each.passive),
        ],
    )
