"""Basic attacks, and guns."""

from collections.abc import Sequence

from rules._core.actions import Report
from rules._core.context import ActionContext
from rules._core.items import fire
from rules._dice.dice import Check, Dice, Outcome, add_face
from rules._model.caching import cached_by_identity, cached_per_character
from rules._model.errors import Refused
from rules._model.fields import REQUIRED, Params, choice, flag, line, number
from rules._model.rows import row_named
from rules._model.text import Text, joined, signed
from rules._model.values import Sum, Term, derived_sum, modifier_terms, our_ruling
from rules.games.terry._character import MAX_RANK, Terry, Weapon
from rules.games.terry._condition_rules import CONFUSION_PENALTY, RULES, TAUNT_BONUS
from rules.games.terry._conditions import obstacles, remove_conditions, require
from rules.games.terry._dice import against_target, d100, equal_to_score, modified, stat_term, target_notes
from rules.games.terry._enums import AttackKind, Capability, Condition, Talent, _
from rules.games.terry._lookup import row_options
from rules.games.terry._rulings import rounding, ruling_if
from rules.games.terry._targets import AGAINST_HEAVY, WHEN_HURT

BULLET_DAMAGE = 2
CRITICAL_A_RANK = 5
ATTACK = _("Attack")
RAGE = _("Rage adds 5 × rank to every hit")
CONFUSED = _("Confusion takes 10 points off until the turn ends")
# These need a map or a judgement, so they are only recalled.
REMINDERS = (Condition.CHARME, Condition.FLOTTER, Condition.INCITATION, Condition.RENVERSEMENT)


class AttackOutcome(Outcome):
    MISS = "miss", _("Miss"), "bad"
    HIT = "hit", _("Hit"), "good"
    CRITICAL = "critical", _("Critical"), "great"


def attack_target(character: Terry, kind: AttackKind) -> Sum:
    terms = [stat_term(character, kind.stat)]
    if character.has(Condition.CONFUSION):
        why_not = "" if character.turn.skill_used else _("no skill used this turn")
        terms.append(Term(Condition.CONFUSION.label, -CONFUSION_PENALTY, our_ruling(CONFUSED), why_not))
    return derived_sum(character, f"attack.{kind}.target", _("To hit: {kind}", kind=kind), terms, unit="%")


@cached_per_character
def attack_dice(character: Terry, kind: AttackKind) -> Sum:
    label = _("D{faces} of damage: {kind}", faces=kind.faces, kind=kind)
    terms = [Term(_("Rank of existence"), character.rank)]
    return derived_sum(character, f"attack.{kind}.dice", label, terms, least=0, most=MAX_RANK)


def _by_rank(character: Terry, label: Text) -> Term:
    return Term(label, CRITICAL_A_RANK * character.rank, _("5 × rank {rank}", rank=character.rank))


def critical_bonus(character: Terry) -> Sum:
    terms = [_by_rank(character, AttackOutcome.CRITICAL.label)]
    return derived_sum(character, "critical_bonus", _("Critical bonus"), terms, signed=True)


@cached_by_identity
def damage_bonus(character: Terry) -> Sum:
    rage = _by_rank(character, _("Rage"))._replace(source=our_ruling(RAGE))
    terms = [rage] if Talent.BARBARE in character.talents else []
    if character.has(Condition.INCITATION):
        terms.append(Term(Condition.INCITATION.label, TAUNT_BONUS))
    is_hurt = 2 * character.pv.current < character.pv.max
    for term in modifier_terms(character, WHEN_HURT):
        terms.append(term if is_hurt else term._replace(why_not=_("only under half of the PV")))
    return derived_sum(character, "damage_bonus", _("Damage bonus"), terms, signed=True)


class Attack(Params):
    kind: AttackKind | None = choice(ATTACK, None, empty=_("That of the weapon"))
    weapon: str | None = line(
        _("Weapon"),
        None,
        hint=_("With no attack and no weapon chosen: the first weapon that can be used, or bare hands."),
        among=lambda character: row_options(character.weapons),
        empty=_("By default"),
        of_the_moment=True,
    )
    modifier: int = number(_("Modifier"), signed=True, hint=_("Added to the target."), advanced=True)
    bonus: int = number(_("Extra damage"), signed=True, hint=_("From a skill or a passive."), advanced=True)
    heavy_target: bool = flag(_("The target wears heavy armour"), advanced=True, of_the_moment=True)


def _is_armed(kind: AttackKind) -> bool:
    return kind in (AttackKind.MELEE, AttackKind.RANGED)


def _is_gun(weapon: Weapon) -> bool:
    return weapon.kind is AttackKind.RANGED and weapon.max_cartridges > 0


def _fires_bursts(weapon: Weapon) -> bool:
    return _is_gun(weapon) and weapon.max_cartridges > 1


def is_empty(weapon: Weapon) -> bool:
    return _is_gun(weapon) and not weapon.cartridges


def chosen_weapon(character: Terry, params: Attack) -> Weapon:
    """An attack needs no weapon on the sheet: a plain one of its kind then stands in."""
    if params.weapon:
        weapon = row_named(character.weapons, params.weapon)
        return (
            weapon
            if params.kind in (None, weapon.kind)
            else weapon.replace(kind=params.kind, max_cartridges=0, ammunition="")
        )
    if params.kind:
        return Weapon(kind=params.kind)
    disarmed = bool(obstacles(character, Capability.USE_WEAPONS))
    usable = (one for one in character.weapons if not (is_empty(one) or (disarmed and _is_armed(one.kind))))
    return next(usable, Weapon(kind=AttackKind.UNARMED))


def _with_cartridges(character: Terry, weapon: Weapon, left: int) -> tuple[Terry, Text]:
    weapons = [row.replace(cartridges=left) if row is weapon else row for row in character.weapons]
    change = _(
        "{name}: cartridges {before} → {after}.", name=weapon.title, before=weapon.cartridges, after=left
    )
    return character.replace(weapons=weapons), change


def _damage_dice(character: Terry, weapon: Weapon) -> Dice:
    """Tagged with the damage that each point deals."""
    if _fires_bursts(weapon):
        return Dice(_("Bullets fired"), 1, weapon.cartridges, BULLET_DAMAGE)
    return Dice(_("Damage"), attack_dice(character, weapon.kind).value, weapon.kind.faces, 1)


def _bonuses(character: Terry, weapon: Weapon, params: Attack) -> list[Term]:
    terms = [Term(weapon.title, weapon.bonus), *damage_bonus(character).terms]
    if params.heavy_target:
        terms += modifier_terms(character, AGAINST_HEAVY)
    return [term for term in (*terms, Term(_("Extra damage"), params.bonus)) if term.amount and term.applied]


def _formula(dice: Dice, shown: Text, bonuses: Sequence[Term]) -> Text:
    first = joined([shown, dice.tag], " × ") if dice.tag > 1 else shown
    added = (_("{note} ({why})", note=signed(term.amount), why=term.label) for term in bonuses)
    return joined([first, *added], " ")


def mean_damage(character: Terry, weapon: Weapon) -> float:
    dice = _damage_dice(character, weapon)
    bonus = sum(term.amount for term in _bonuses(character, weapon, Attack()))
    return float(dice.number * (dice.faces + 1) / 2 * dice.tag + bonus)


def damage_formula(character: Terry, weapon: Weapon, *, is_lasting: bool = False) -> Text:
    """In short, such as "2D20 +4". An empty gun has none. A lasting one holds whatever bullets are left."""
    if is_empty(weapon) and not is_lasting:
        return "—"
    dice = _damage_dice(character, weapon)
    bonus = sum(term.amount for term in _bonuses(character, weapon, Attack()))
    written = _("1D(bullets)") if is_lasting and _fires_bursts(weapon) else str(dice)
    return joined([_formula(dice, written, []), signed(bonus) if bonus else ""], " ")


def _check(character: Terry, weapon: Weapon, params: Attack, more: Sequence[Text]) -> tuple[Check[int], int]:
    target = modified(attack_target(character, weapon.kind), params.modifier)
    most, critical = target.value, character.options.critical_max
    label = _("Attack ({weapon})", weapon=weapon.title)
    if character.has(Condition.AVEUGLEMENT):
        blind = [_("Blindness: this attack misses.")]
        return Check(
            label, [], 0, add_face, lambda roll: AttackOutcome.MISS, AttackOutcome, notes=blind
        ), most

    def outcome(roll: int) -> AttackOutcome:
        return (
            AttackOutcome.MISS
            if roll > most
            else AttackOutcome.CRITICAL
            if roll <= critical
            else AttackOutcome.HIT
        )

    dice = _damage_dice(character, weapon)
    notes = [
        *target_notes(target),
        _("Damage: {formula}.", formula=_formula(dice, str(dice), _bonuses(character, weapon, params))),
        _(
            "A critical, on {roll} or less (house rule), deals {bonus} damage.",
            roll=critical,
            bonus=critical_bonus(character).shown,
        ),
        *(
            _("{name}: {effect}", name=condition, effect=RULES[condition].effect)
            for condition in (Condition.FAIBLESSE, *REMINDERS)
            if character.has(condition)
        ),
        *more,
    ]
    return Check(label, [d100(ATTACK)], 0, add_face, outcome, AttackOutcome, notes=notes), most


def _dealt(character: Terry, dice: Dice, shown: int, bonuses: Sequence[Term]) -> tuple[int, list[Text]]:
    total = max(0, shown * dice.tag + sum(term.amount for term in bonuses))
    lines: list[Text] = [_("Damage: {formula}.", formula=total)]
    if bonuses or dice.tag > 1:
        lines = [_("Damage: {formula} = {total}.", formula=_formula(dice, str(shown), bonuses), total=total)]
    if character.has(Condition.FAIBLESSE):
        lines += [_("Weakness halves it: {left} damage.", left=total // 2), *rounding(total)]
        lines += ruling_if(bonuses, _("Bonuses add up before Weakness halves"))
        total //= 2
    return total, lines


def _miss_rulings(character: Terry, weapon: Weapon, roll: int, target: int) -> list[Text]:
    confused = character.has(Condition.CONFUSION) and character.turn.skill_used
    return [
        *ruling_if(0 < roll <= character.options.critical_max, _("A critical must also hit")),
        *ruling_if(confused and 0 < roll <= target + CONFUSION_PENALTY, CONFUSED),
        *ruling_if(_fires_bursts(weapon), _("A miss fires no bullet")),
        *ruling_if(_is_gun(weapon) and not _fires_bursts(weapon), _("A miss spends the only cartridge")),
    ]


def _hit_rulings(character: Terry, weapon: Weapon, outcome: Outcome) -> list[Text]:
    return [
        *ruling_if(weapon.bonus, _("The weapon's bonus adds to the damage")),
        *ruling_if(Talent.BARBARE in character.talents and outcome is AttackOutcome.HIT, RAGE),
    ]


def attack(
    character: Terry, params: Attack, context: ActionContext, notes: Sequence[Text] = ()
) -> tuple[Terry, Report]:
    weapon = chosen_weapon(character, params)
    if is_empty(weapon):
        raise Refused(_("{name} has no cartridge left: reload it.", name=weapon.title))
    require(character, Capability.ATTACK, ATTACK, context)
    if _is_armed(weapon.kind) and not obstacles(character, Capability.ACT):
        # The text's ranged attacks include gifts, which need no weapon.
        perhaps_a_gift = weapon.kind is AttackKind.RANGED and not weapon.id
        require(character, Capability.USE_WEAPONS, _("An attack with a weapon"), context, ours=perhaps_a_gift)

    loaded_as_fired = not _is_gun(weapon)  # A gun takes its ammunition when it is reloaded.
    character, _shots, drawn = fire(character, weapon, 1, context) if loaded_as_fired else (character, 0, [])
    check, target = _check(character, weapon, params, notes)
    roll = context.test(check)
    outcome = check.outcome(roll)
    lines = [against_target(check.label, roll, target)] if roll else [*check.notes]
    dealt, fired = 0, int(_is_gun(weapon) and weapon.max_cartridges == 1)
    if outcome is AttackOutcome.MISS:
        lines += _miss_rulings(character, weapon, roll, target)
    else:
        dice, bonuses = _damage_dice(character, weapon), _bonuses(character, weapon, params)
        if outcome is AttackOutcome.CRITICAL:
            bonuses += [term for term in critical_bonus(character).terms if term.applied]
        shown = sum(context.roll(dice)) if dice.faces > 1 else 1  # the last cartridge needs no die
        dealt, explained = _dealt(character, dice, shown, bonuses)
        lines += [*equal_to_score(roll, target), *explained, *_hit_rulings(character, weapon, outcome)]
        if _fires_bursts(weapon):
            fired = shown
            lines += ruling_if(bonuses and fired > 1, _("Bonuses count only once for all the bullets"))
    if fired:
        character, spent = _with_cartridges(character, weapon, weapon.cartridges - fired)
        lines.append(spent)
    character, ended = remove_conditions(
        character, Condition.AVEUGLEMENT, Condition.INVISIBILITE, Condition.CHARME
    )
    facts = {
        "roll": roll or None,
        "target": target,
        "damage": dealt,
        "type": weapon.type.value,
        "fired": fired,
    }
    hit_by = None if outcome is AttackOutcome.MISS else 0
    return character, Report([*lines, *drawn, *ended], facts, outcome, hit_by=hit_by)


def _guns(character: Terry) -> list[tuple[str, Text]]:
    return row_options([weapon for weapon in character.weapons if weapon.max_cartridges])


class Reload(Params):
    weapon: str = line(_("Weapon"), REQUIRED, among=_guns)


def reload(character: Terry, params: Reload, context: ActionContext) -> tuple[Terry, Report]:
    weapon = row_named(character.weapons, params.weapon)
    if weapon.cartridges >= weapon.max_cartridges:
        raise Refused(_("{name} has no room for a cartridge.", name=weapon.title))
    stirs = not obstacles(character, Capability.STIR)
    require(character, Capability.USE_WEAPONS if stirs else Capability.STIR, _("Reload"), context)
    character, put_in, drawn = fire(character, weapon, weapon.max_cartridges - weapon.cartridges, context)
    character, filled = _with_cartridges(character, weapon, weapon.cartridges + put_in)
    return character, Report(
        [filled, *drawn, *ruling_if(_fires_bursts(weapon), _("Reloading fills the gun"))],
        {"cartridges": weapon.cartridges + put_in},
    )
