"""The rules between two characters: an attack, a treatment, an opposition."""

from collections.abc import Callable

from rules._core.actions import FollowUp, GroupAction, NoParams, Participants, Phrase, Report, Verb
from rules._core.context import ActionContext
from rules._core.items import fire
from rules._dice.dice import Outcome
from rules._dice.expressions import check_dice
from rules._model import paths
from rules._model.errors import Refused
from rules._model.fields import Params, choice, count, optional_part
from rules._model.text import Catalogue, Text
from rules.games.ami import _rulings as rulings
from rules.games.ami._attempts import (
    actor_label,
    attempt,
    change_line,
    difficulty_field,
    must_be_able,
    reserve_field,
    spend,
)
from rules.games.ami._character import Explorer
from rules.games.ami._combat import (
    REACTION_COST,
    Attack,
    attack_attempt,
    damage_formula,
    damage_potentials,
    defence_attempt,
    roll_damage,
)
from rules.games.ami._conditions import envenomed
from rules.games.ami._damage import hurt, losses
from rules.games.ami._dice import (
    TARGET,
    DiceSum,
    Result,
    RollOutcome,
    beats,
    duel_rulings,
    with_exploit_die,
)
from rules.games.ami._enums import Cover, Reach, Reaction, Reserve
from rules.games.ami._healing import care_points, split_care, treated
from rules.games.ami._lookup import find_weapon, weapon_title
from rules.games.ami._potential import Potential
from rules.games.ami._rolling import roll_duel, roll_score
from rules.games.ami._rows import VENOM
from rules.games.ami._talents import Talent

_ = Catalogue("ami")

Pair = Participants[Explorer]


def with_name(explorer: Explorer, lines: list[Text]) -> list[Text]:
    return [_("{name}: {line}", name=explorer.title, line=line) for line in lines]


class StrikeOutcome(Outcome):
    FUMBLE = "fumble", _("Fumble"), "awful"
    FAILURE = "failure", _("Failure"), "bad"
    BLOCKED = "blocked", _("Blow stopped"), "mixed"
    SUCCESS = "success", _("Success"), "good"
    EXPLOIT = "exploit", _("Exploit"), "great"


def _strike_outcome(attack: DiceSum, defence: DiceSum) -> StrikeOutcome:
    return (
        StrikeOutcome.BLOCKED
        if attack.outcome.succeeds and beats(defence, attack)
        else StrikeOutcome(attack.outcome.value)
    )


def _reaction_rulings(attack: Result, defence: Result, outcome: Outcome) -> list[Text]:
    if not attack.outcome.succeeds:
        unanswered = attack.outcome is RollOutcome.FAILURE and attack.total >= defence.total
        return rulings.when(unanswered, rulings.ATTACK_FROM_TEN)
    from_ten = outcome is not StrikeOutcome.BLOCKED and defence.total != TARGET
    return [*duel_rulings(attack, defence), *rulings.when(from_ten, rulings.ATTACK_FROM_TEN)]


class Strike(Attack):
    reaction: Reaction | None = choice(_("Target's reaction"), None, hint=_("In melee only."))
    target_reserve: Reserve | None = reserve_field(_("Target's reserve"), advanced=True)
    venom: Potential | None = optional_part(_("Venom"), hint=VENOM, advanced=True)


def strike(participants: Pair, params: Strike, context: ActionContext) -> tuple[Pair, Report]:
    attacker, target = participants.characters
    weapon = find_weapon(attacker, params.weapon)
    potentials, protections = damage_potentials(attacker, weapon), target.armour
    check_dice(damage_formula(potentials, 0, protections).dice)
    must_be_able(attacker, context)
    if params.cover is Cover.SE_PROTEGER and weapon.reach is Reach.RANGED:
        must_be_able(target, context)
    ready = attack_attempt(attacker, weapon, params, actor_label(attacker, weapon_title(weapon)))
    attacker, spent = spend(attacker, params.reserve, context)
    attacker, _shots, fired = fire(attacker, weapon, 1, context)
    costs = with_name(attacker, [*spent, *fired])
    outcome: Outcome
    if params.reaction is None:
        result = roll_score(ready, context)
        outcome, parry = result.outcome, list[Text]()
    else:
        if weapon.reach is Reach.RANGED:
            context.forbid(_("A shot can be neither parried nor dodged."))
        must_be_able(target, context)
        defence = defence_attempt(target, params.reaction, 0, params.target_reserve)
        defence = defence._replace(label=actor_label(target, defence.label))
        target, spent = spend(target, params.target_reserve, context)
        costs += with_name(target, [REACTION_COST[params.reaction], *spent])
        outcome, (result, answer) = roll_duel(
            ready.label, ready, defence, _strike_outcome, StrikeOutcome, context
        )
        parry = [*answer.score_lines, *_reaction_rulings(result, answer, outcome)]
    hits = result.outcome.succeeds and outcome is not StrikeOutcome.BLOCKED
    amount, after, harm = 0, target, with_name(target, [_("No damage.")])
    if hits:
        result = with_exploit_die(result, context)
        amount, rolled = roll_damage(potentials, result.margin, protections, context, attacker)
        after, lines = hurt(target, amount)
        if amount and (venom := params.venom or weapon.venom) and venom.rank > 0:
            after, exposed = envenomed(after, context.unless_hidden(attacker, weapon.name), venom, context)
            lines += exposed
        harm = [*rolled, *with_name(target, lines)]
    lines = [*result.margin_lines, *parry, *harm, *costs]
    facts = {**result.facts, "damage": amount, **losses(target, after)}
    return participants._replace(characters=(attacker, after)), Report(
        lines, facts, outcome, hit_by=0 if hits else None
    )


class Treat(Params):
    wounds: int | None = count(
        _("Wounds to treat, at most"), None, hint=_("The rest of the result goes to Fatigue.")
    )
    difficulty: int = difficulty_field()
    reserve: Reserve | None = reserve_field()
    assured: int = count(_("Assured dice"), high=3, advanced=True)


def treat(participants: Pair, params: Treat, context: ActionContext) -> tuple[Pair, Report]:
    doctor, patient = participants.characters
    must_be_able(doctor, context)
    if not (patient.wounds.lost or patient.fatigue.lost):
        raise Refused(_("{name} needs no treatment.", name=patient.title))
    label = actor_label(doctor, Talent.MEDECINE.label)
    ready = attempt(
        doctor, Talent.MEDECINE, params.difficulty, params.reserve, assured=params.assured, label=label
    )
    doctor, spent = spend(doctor, params.reserve, context)
    result = roll_score(ready, context)
    care = Report([_("The treatment fails.")], {"minutes": 0, "wounds": 0, "fatigue": 0})
    decided = []
    if result.outcome.succeeds:
        wounds, fatigue = split_care(patient, care_points(result), params.wounds)
        decided = [
            *rulings.when(result.total < TARGET, rulings.CARE_EXPLOIT),
            *rulings.when(
                params.wounds is None and wounds and fatigue < patient.fatigue.lost, rulings.WOUNDS_FIRST
            ),
        ]
        patient, care = treated(patient, wounds, fatigue)
    lines = [*result.score_lines, *with_name(patient, list(care.lines)), *decided, *with_name(doctor, spent)]
    report = Report(lines, {"total": result.total, **care.facts}, result.outcome)
    return participants._replace(characters=(doctor, patient)), report


class OppositionOutcome(Outcome):
    LOSS = "loss", _("Defeat"), "bad"
    TIE = "tie", _("Tie"), "mixed"
    WIN = "win", _("Victory"), "good"


def _opposition_outcome(first: DiceSum, second: DiceSum) -> OppositionOutcome:
    return (
        OppositionOutcome.WIN
        if beats(first, second)
        else OppositionOutcome.LOSS
        if beats(second, first)
        else OppositionOutcome.TIE
    )


class Opposition(Params):
    talent: Talent = choice(_("Talent"))
    target_talent: Talent | None = choice(_("Opponent's talent"), None, empty=_("The same talent"))
    difficulty: int = difficulty_field()
    target_difficulty: int = difficulty_field(_("Opponent's difficulty"), advanced=True)
    reserve: Reserve | None = reserve_field(advanced=True)
    target_reserve: Reserve | None = reserve_field(_("Opponent's reserve"), advanced=True)


def opposition(
    participants: Pair,
    params: Opposition,
    context: ActionContext,
    rule: Callable[[DiceSum, DiceSum], OppositionOutcome] = _opposition_outcome,
) -> tuple[Pair, Report]:
    sides = (
        (params.talent, params.difficulty, params.reserve),
        (params.target_talent or params.talent, params.target_difficulty, params.target_reserve),
    )
    rivals, attempts, costs = [], [], list[Text]()
    for rival, (talent, difficulty, reserve) in zip(participants.characters, sides, strict=True):
        must_be_able(rival, context)
        attempts.append(attempt(rival, talent, difficulty, reserve, label=actor_label(rival, talent.label)))
        after, spent = spend(rival, reserve, context)
        rivals.append(after)
        costs += with_name(rival, spent)
    outcome, results = roll_duel(_("Opposition"), attempts[0], attempts[1], rule, OppositionOutcome, context)
    margin, verdict = 0, _("Neither has the better of it.")
    if outcome is not OppositionOutcome.TIE:
        winner, loser = (0, 1) if outcome is OppositionOutcome.WIN else (1, 0)
        margin = max(0, with_exploit_die(results[winner], context).margin_over(results[loser].total))
        verdict = _("{name} wins, margin {margin}.", name=rivals[winner].title, margin=margin)
    facts = {"totals": [result.total for result in results], "margin": margin}
    decided = [*duel_rulings(*results), *rulings.when(outcome is OppositionOutcome.TIE, rulings.TIE)]
    lines = [verdict, *(line for result in results for line in result.score_lines), *decided, *costs]
    return participants._replace(characters=tuple(rivals)), Report(lines, facts, outcome)


class Sneak(Params):
    difficulty: int = difficulty_field()
    reserve: Reserve | None = reserve_field()


def sneak(participants: Pair, params: Sneak, context: ActionContext) -> tuple[Pair, Report]:
    def unnoticed(first: DiceSum, second: DiceSum) -> OppositionOutcome:
        return OppositionOutcome.WIN if beats(first, second) else OppositionOutcome.LOSS

    talents = Opposition(talent=Talent.PROGRESSER, target_talent=Talent.VIGILANCE, **dict(params))
    return opposition(participants, talents, context, unnoticed)


def repel(participants: Pair, params: NoParams, context: ActionContext) -> tuple[Pair, Report]:
    user, swarm = participants.characters
    must_be_able(user, context)
    before = find_weapon(swarm, None).potential
    if not before.dice:
        raise Refused(_("{name} has no damage die to lose.", name=swarm.title))
    swarm = paths.add(swarm, "weapons.0.potential.dice", -1)
    line = change_line(_("Damage"), before, swarm.weapons[0].potential)
    return participants._replace(characters=(user, swarm)), Report(with_name(swarm, [line]))


GROUP_ACTIONS: tuple[GroupAction[Explorer], ...] = (
    GroupAction(
        "strike",
        _("Attack"),
        Strike,
        strike,
        "pair",
        _("From the Fighting test to the damage."),
        alone=FollowUp("", "attack"),
    ),
    GroupAction(
        "treat",
        _("Treat"),
        Treat,
        treat,
        "pair",
        _("A Medicine test; Wounds are treated first."),
        friendly=True,
    ),
    GroupAction("opposition", _("Opposition"), Opposition, opposition, "pair", _("The higher total wins.")),
    GroupAction(
        "sneak",
        _("Sneak past"),
        Sneak,
        sneak,
        "pair",
        _("Athletics against Vigilance. On a tie, the observer notices."),
    ),
    GroupAction(
        "repel",
        _("Use a repellent"),
        NoParams,
        repel,
        "pair",
        _("A swarm loses 1D6 of damage for good."),
        phrase=lambda *_unused: Phrase(Verb.DRAIN, _("1D6 of its damage")),
    ),
)
