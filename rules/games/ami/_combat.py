"""Attacks, defences and damage rolls, as one character makes them."""

from rules._core.actions import Action, Amount, FollowUp, Phrase, Report, Topic, Verb
from rules._core.context import ActionContext
from rules._core.items import fire
from rules._core.modifier_text import modifier_lines
from rules._dice.expressions import Expression
from rules._model.fields import REQUIRED, Params, choice, count, flag, line, part
from rules._model.text import Catalogue, Text
from rules._model.values import Term
from rules.games.ami import _rulings as rulings
from rules.games.ami._attempts import attempt, difficulty_field, must_be_able, reserve_field, spend
from rules.games.ami._character import Explorer
from rules.games.ami._damage import hurt, losses
from rules.games.ami._derived import damage_bonus, talent_modifier
from rules.games.ami._dice import SIXES_FOR_AN_EXPLOIT, Attempt, roll_total
from rules.games.ami._enums import Cover, Reach, Reaction, Reserve
from rules.games.ami._lookup import all_weapons, find_weapon, offered_weapons, weapon_title
from rules.games.ami._potential import Potential, written
from rules.games.ami._rolling import roll_score, roll_with_margin
from rules.games.ami._rows import BARE_HANDS, Weapon
from rules.games.ami._specialities import is_speciality, means_bare_hands, usable_potential
from rules.games.ami._talents import Talent

_ = Catalogue("ami")


COVER_MALUS = {Cover.SE_PROTEGER: -2, Cover.AU_SOL: -4}
REACTION_COST = {
    Reaction.PARER: _("Parrying costs the Move."),
    Reaction.ESQUIVER: _("Dodging costs the Action."),
}


def _weapon_field() -> str | None:
    field: str | None = line(_("Weapon"), None, among=offered_weapons, empty=_("The first on the sheet"))
    return field


def total_armour(explorer: Explorer) -> str:
    worn = explorer.armour
    return written(sum(each.dice for each in worn), sum(each.bonus for each in worn))


def damage_potentials(explorer: Explorer, weapon: Weapon) -> list[Potential]:
    might = [explorer.talents.forcer] if weapon.reach is Reach.MELEE else []
    return [weapon.potential, *might, Potential(bonus=damage_bonus(explorer).value)]


def damage_formula(potentials: list[Potential], margin: int, protections: list[Potential]) -> Expression:
    dice = 3 + sum(each.dice for each in potentials), -sum(each.dice for each in protections)
    bonus = sum(each.bonus for each in potentials) + margin - sum(each.bonus for each in protections)
    return Expression(tuple((number, 6) for number in dice if number), bonus)


def roll_damage(
    potentials: list[Potential],
    margin: int,
    protections: list[Potential],
    context: ActionContext,
    attacker: Explorer | None = None,
) -> tuple[int, list[Text]]:
    formula = damage_formula(potentials, margin, protections)
    total, tally = roll_total(_("Damage roll"), formula, context)
    amount = max(0, total)
    return amount, [
        _("Damage roll {formula}: {amount}.", formula=str(formula), amount=amount),
        *modifier_lines(damage_bonus(attacker).terms if attacker else ()),
        *rulings.when(total < 0, rulings.DAMAGE_FLOOR),
        *rulings.when(
            tally.sixes >= SIXES_FOR_AN_EXPLOIT or tally.ones > formula.dice[0][0] / 2,
            rulings.DAMAGE_OUTCOMES,
        ),
        *rulings.when(
            amount and attacker and talent_modifier(attacker, Talent.FORCER).value < 0, rulings.DAMAGE_MALUS
        ),
        *rulings.when(len(protections) > 1, rulings.PROTECTIONS_ADD_UP),
    ]


class Attack(Params):
    weapon: str | None = _weapon_field()
    ajuster: bool = flag(_("Aim (+2)"))
    cover: Cover | None = choice(_("Target's cover"), None, hint=_("Against shots only."))
    difficulty: int = difficulty_field()
    reserve: Reserve | None = reserve_field()
    speciality: bool = flag(_("Counts as a speciality"), advanced=True)


def attack_attempt(explorer: Explorer, weapon: Weapon, params: Attack, label: Text) -> Attempt:
    extras = [Term(_("Aim"), 2)] if params.ajuster else []
    if params.cover:
        why_not = "" if weapon.reach is Reach.RANGED else _("Against shots only.")
        extras.append(Term(params.cover.label, COVER_MALUS[params.cover], why_not=why_not))
    by_martial_art = (
        weapon.id == BARE_HANDS
        and is_speciality(explorer, weapon)
        and not (params.speciality or any(map(means_bare_hands, explorer.specialities)))
    )
    return attempt(
        explorer,
        Talent.SE_BATTRE,
        params.difficulty,
        params.reserve,
        specialised=params.speciality or is_speciality(explorer, weapon),
        extras=extras,
        label=label,
        decided=rulings.when(by_martial_art and explorer.talents.se_battre.rank > 0, rulings.MARTIAL_ART),
    )


def attack(explorer: Explorer, params: Attack, context: ActionContext) -> tuple[Explorer, Report]:
    weapon = find_weapon(explorer, params.weapon)
    must_be_able(explorer, context)
    after, spent = spend(explorer, params.reserve, context)
    after, _shots, fired = fire(after, weapon, 1, context)
    label = _("Attack ({weapon})", weapon=weapon_title(weapon))
    result = roll_with_margin(attack_attempt(explorer, weapon, params, label), context)
    follow_up = FollowUp(_("Roll damage"), "damage_roll", {"weapon": weapon.id, "margin": result.margin})
    follow_ups = [follow_up] if result.outcome.succeeds else []
    lines, hit_by = [*result.margin_lines, *spent, *fired], 0 if result.outcome.succeeds else None
    return after, Report(lines, result.facts, result.outcome, follow_ups, hit_by=hit_by)


class Defend(Params):
    against: int = count(_("Attacker's total"), REQUIRED)
    reaction: Reaction = choice(_("Reaction"), Reaction.PARER)
    difficulty: int = difficulty_field(advanced=True)
    reserve: Reserve | None = reserve_field()
    speciality: bool = flag(_("Counts as a speciality"), advanced=True)


def defence_attempt(
    explorer: Explorer, reaction: Reaction, difficulty: int, reserve: Reserve | None, speciality: bool = False
) -> Attempt:
    specialised = speciality or any(
        row.reach is Reach.MELEE and is_speciality(explorer, row) for row in all_weapons(explorer)
    )
    dodging = reaction is Reaction.ESQUIVER
    talents = (Talent.SE_BATTRE, Talent.PROGRESSER) if dodging else (Talent.SE_BATTRE,)
    potentials = {each: usable_potential(explorer, each, specialised) for each in talents}
    talent = max(talents, key=lambda each: potentials[each].rank)
    helped = potentials[talent] != usable_potential(explorer, talent, speciality)
    decided = [
        *rulings.when(helped, rulings.DEFENCE_SPECIALITY),
        *rulings.when(len(set(potentials.values())) > 1, rulings.DODGE_TALENT),
    ]
    extras = [Term(reaction.label, 2)] if dodging else []
    label = _("{reaction} ({talent})", reaction=reaction, talent=talent)
    return attempt(
        explorer,
        talent,
        difficulty,
        reserve,
        specialised=specialised,
        extras=extras,
        label=label,
        decided=decided,
    )


def defend(explorer: Explorer, params: Defend, context: ActionContext) -> tuple[Explorer, Report]:
    must_be_able(explorer, context)
    after, spent = spend(explorer, params.reserve, context)
    ready = defence_attempt(explorer, params.reaction, params.difficulty, params.reserve, params.speciality)
    result = roll_score(ready._replace(target=params.against + 1), context)
    verdict = _("The blow is stopped.") if result.outcome.succeeds else _("The blow is not stopped.")
    lines = [*result.score_lines, verdict, REACTION_COST[params.reaction], *spent]
    return after, Report(lines, {"total": result.total}, result.outcome)


class DamageRoll(Params):
    weapon: str | None = _weapon_field()
    margin: int = count(_("Attack margin"))
    protection: Potential = part(_("Target's protection"))


def damage_roll(explorer: Explorer, params: DamageRoll, context: ActionContext) -> tuple[Explorer, Report]:
    potentials = damage_potentials(explorer, find_weapon(explorer, params.weapon))
    must_be_able(explorer, context)
    amount, rolled = roll_damage(potentials, params.margin, [params.protection], context, explorer)
    return explorer, Report(rolled, {"damage": amount})


class TakeHit(Params):
    potential: Potential = part(_("Damage potential"))
    margin: int = count(_("Attack margin"), of_the_moment=True)


def _phrase_of_hit(_explorer: Explorer, params: TakeHit, _amount: Amount) -> Phrase:
    formula = damage_formula([params.potential], params.margin, [])
    return Phrase(Verb.INFLICT, _("a damage roll of {formula}", formula=str(formula)))


def take_hit(explorer: Explorer, params: TakeHit, context: ActionContext) -> tuple[Explorer, Report]:
    amount, rolled = roll_damage([params.potential], params.margin, explorer.armour, context)
    after, lines = hurt(explorer, amount)
    return after, Report([*rolled, *lines], {"damage": amount, **losses(explorer, after)})


ACTIONS: tuple[Action[Explorer], ...] = (
    Action("attack", _("Attack"), Attack, attack, _("A Fighting test; its margin adds to the damage.")),
    Action(
        "defend",
        _("Parry or dodge"),
        Defend,
        defend,
        _("In melee, a better total cancels the blow."),
        amount="against",
        topic=Topic.FIGHT,
    ),
    Action(
        "damage_roll",
        _("Roll damage"),
        DamageRoll,
        damage_roll,
        _("3D6 + weapon + margin − protection, plus Might in melee."),
        topic=Topic.FIGHT,
    ),
    Action(
        "take_hit",
        _("Suffer a damage roll"),
        TakeHit,
        take_hit,
        _("Your protections are taken off."),
        phrase=_phrase_of_hit,
        topic=Topic.FIGHT,
    ),
)
