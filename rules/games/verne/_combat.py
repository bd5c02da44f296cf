"""Attacks."""

from rules._core.actions import Action, FollowUp, GroupAction, Participants, Report
from rules._core.context import ActionContext
from rules._core.items import fire
from rules._core.modifier_text import modifier_lines
from rules._dice.notation import parse_dice
from rules._model.fields import REQUIRED, Params, flag, line, number
from rules._model.rows import row_named
from rules._model.text import Catalogue, Text, joined
from rules._model.values import Term
from rules.games.verne import _bonuses, _derived
from rules.games.verne._character import DamageRoll, Naturalist, Weapon
from rules.games.verne._conditions import blind
from rules.games.verne._damage import hurt
from rules.games.verne._dice import CheckModifiers, CheckSpec, roll_check, succeeded
from rules.games.verne._enums import Tier, Trait
from rules.games.verne._reports import with_lines, with_name

_ = Catalogue("verne")

CRITICAL_DAMAGE = 2


def _weapons(naturalist: Naturalist) -> list[tuple[str, Text]]:
    return [(weapon.id, weapon.title) for weapon in naturalist.weapons]


class WeaponChoice(Params):
    weapon: str | None = line(_("Weapon"), None, among=_weapons, empty=_("The first on the sheet"))


class AttackOptions(CheckModifiers, WeaponChoice):
    unarmed: bool = flag(_("Without a weapon"), advanced=True)
    damage: DamageRoll | None = line(_("Damage"), None, hint=_("In place of the weapon's."), advanced=True)


class Target(Params):
    defence: int = number(_("Target's Defence"), REQUIRED)


class Attack(AttackOptions, Target):
    pass


def _weapon(attacker: Naturalist, params: AttackOptions) -> Weapon | None:
    if params.unarmed:
        return None
    return row_named(attacker.weapons, params.weapon) if params.weapon else next(iter(attacker.weapons), None)


def _roll_attack(
    attacker: Naturalist, label: Text, defence: int, params: AttackOptions, context: ActionContext
) -> Report:
    """Its `damage` is 0 on a miss, and None on a hit that has no dice to roll."""
    weapon = _weapon(attacker, params)
    terms = list(_bonuses.attack(attacker).terms)
    if weapon:
        terms.append(Term(weapon.title, weapon.bonus, _("Attack bonus")))
    spec = CheckSpec(label, Trait.PHYSIQUE, defence, needs_sight=True, no_notebook=True, terms=terms)
    report = roll_check(attacker, spec, params, context)
    if not succeeded(report):
        return with_lines(report, _("The attack misses."), hit=False, damage=0)
    extra = CRITICAL_DAMAGE if report.outcome is Tier.CRITICAL_SUCCESS else 0
    roll = params.damage or (weapon.damage if weapon else "")
    bonus = _bonuses.damage(attacker)
    modifiers = modifier_lines(bonus.terms)
    if not roll:
        ask = (
            _("A critical success: the GM sets the damage, +2.")
            if extra
            else _("A hit: the GM sets the damage.")
        )
        return with_lines(report, ask, *modifiers, hit=True, damage=None)
    expression = parse_dice(roll)
    if bonus.value:
        expression = expression._replace(bonus=expression.bonus + bonus.value)
        roll = str(expression)
    damage = max(0, context.total(_("Damage"), expression)) + extra
    if extra:
        dealt = _("A critical success: damage {damage} ({roll}, then +2).", damage=damage, roll=roll)
    else:
        dealt = _("A hit: damage {damage} ({roll}).", damage=damage, roll=roll)
    return with_lines(report, dealt, *modifiers, *expression.notes, hit=True, damage=damage)


def attack(naturalist: Naturalist, params: Attack, context: ActionContext) -> tuple[Naturalist, Report]:
    naturalist, fired = _fire(naturalist, params, context)
    report = _roll_attack(naturalist, _("Attack"), params.defence, params, context)
    return naturalist, with_lines(report, *fired)._replace(hit_by=0 if report.facts["hit"] else None)


def _fire(
    attacker: Naturalist, params: AttackOptions, context: ActionContext
) -> tuple[Naturalist, list[Text]]:
    if (weapon := _weapon(attacker, params)) is None:
        return attacker, []
    attacker, _shots, lines = fire(attacker, weapon, 1, context)
    return attacker, lines


def attack_another(
    participants: Participants[Naturalist], params: AttackOptions, context: ActionContext
) -> tuple[Participants[Naturalist], Report]:
    attacker, target = participants.characters
    attacker, fired = _fire(attacker, params, context)
    label = _("{attacker} attacks {target}", attacker=attacker.title, target=target.title)
    # The target's light shows it to its attacker too.
    seeing = attacker.replace(other_light=True) if _derived.carries_light(target) else attacker
    report = _roll_attack(seeing, label, _derived.defence(target).value, params, context)
    report = with_lines(report, *fired)._replace(hit_by=0 if report.facts["hit"] else None)
    if target.lamp.owned and not _derived.lamp_shining(target).value:
        report = with_lines(report, with_name(target, _derived.LAMP_RULING))
    if report.facts["hit"] and (weapon := _weapon(attacker, params)) and weapon.blinds:
        target, blinded = blind(target, None, context)
        report = with_lines(report, with_name(target, joined(blinded.lines, " ")))
    if report.facts["damage"] is None:
        report = report._replace(follow_ups=[FollowUp(_("Deal the damage"), "damage", subject=1)])
    elif report.facts["hit"]:
        target, wound = hurt(target, report.facts["damage"])
        report = with_lines(report, with_name(target, wound))
    return Participants((attacker, target), participants.shared), with_lines(
        report, health=target.health.current
    )


_ATTACK_HINT = _("2D6 + Physical + the weapon's bonus, against Defence.")
ACTIONS: tuple[Action[Naturalist], ...] = (Action("attack", _("Attack"), Attack, attack, _ATTACK_HINT),)
GROUP_ACTIONS: tuple[GroupAction[Naturalist], ...] = (
    GroupAction(
        "attack",
        _("Attack"),
        AttackOptions,
        attack_another,
        "pair",
        _ATTACK_HINT,
        alone=FollowUp("", "attack"),
    ),
)
