"""The rules between characters, run from the GM's board."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rules._core.actions import Amount, FollowUp, NoParams, Participants, Phrase, Report, Verb
from rules._core.context import ActionContext, DryRun
from rules._dice.dice import Dice
from rules._model.errors import AgainstTheRules, Refused
from rules._model.fields import Params, choice, count, flag, line
from rules._model.parsing import search_key
from rules._model.text import Text, joined, signed
from rules.games.terry._character import Terry
from rules.games.terry._combat import Attack, AttackOutcome, attack, attack_target, chosen_weapon
from rules.games.terry._conditions import (
    active_conditions,
    allow_condition,
    inflict,
    remove_conditions,
    require,
    require_condition,
)
from rules.games.terry._damage import Damage, take_blow
from rules.games.terry._dice import Contest, contest, with_lines
from rules.games.terry._enums import AttackKind, Capability, Condition, DamageType, Reaction, Weight, _
from rules.games.terry._healing import regain_pv
from rules.games.terry._reactions import allow_reaction, highest_success, open_reactions, reaction_label
from rules.games.terry._roleplay import (
    Approach,
    ApproachParams,
    allow_approach,
    charm_initiator,
    negotiation,
    social_bonus,
    strength_bonus,
    struggle,
)
from rules.games.terry._rulings import ruling_if
from rules.games.terry._skills import active_skills, casting_time, pay_for_skill, skill_named, start_buff

GroupResult = tuple[Participants[Terry], Report]


def _with_name(character: Terry, lines: Sequence[Text]) -> list[Text]:
    """Those lines as one, under the character's name."""
    return [_("{name} — {what}", name=character.title, what=joined(lines, " "))] if lines else []


@contextmanager
def _naming(character: Terry) -> Iterator[None]:
    """Says whom a refusal is about, when it is not the one who acts."""
    try:
        yield
    except AgainstTheRules as refusal:
        raise AgainstTheRules(_with_name(character, [refusal.message])[0]) from None


def _with_both_names(actor: Terry, target: Terry, report: Report) -> Report:
    first, *rest = report.lines
    opening = _("{name} → {target} — {what}", name=actor.title, target=target.title, what=first)
    return report._replace(lines=[opening, *rest])


class AttackOn(Attack):
    heavy_target: bool = flag(_("The target wears heavy armour"), internal=True, of_the_moment=True)
    reaction: Reaction | None = choice(
        _("Target's reaction"),
        None,
        hint=_("Rolled only if the attack hits."),
        advanced=True,
        of_the_moment=True,
    )
    ask: bool = flag(
        _("Ask a player or an important foe for the reaction"), advanced=True, of_the_moment=True
    )
    type: DamageType | None = choice(_("Type"), None, empty=_("The weapon's type"), advanced=True)
    condition: Condition | None = choice(_("Condition on a hit"), None, advanced=True)


def _allow_target(attacker: Terry, target: Terry, params: AttackOn, context: ActionContext) -> None:
    taunt = attacker.afflictions.get(Condition.INCITATION)
    names = (target.name, context.name_for_players(target))
    if taunt and taunt.source and search_key(taunt.source) not in map(search_key, names):
        context.forbid(_("Taunt: {name} must attack {taunter}.", name=attacker.title, taunter=taunt.source))
    with _naming(target):
        allow_condition(target, params.condition, context)
        if params.reaction:
            allow_reaction(target, params.reaction, context)


def _target_notes(attacker: Terry, target: Terry, params: AttackOn) -> list[Text]:
    """The reaction is rolled only after a hit, so its odds come as a note on the attack's."""
    notes: list[Text] = []
    hits = min(100, attack_target(attacker, chosen_weapon(attacker, params).kind).value + params.modifier)
    if params.reaction and hits > 0:
        chances = (min(100, highest_success(target, params.reaction, roll)) for roll in range(1, hits + 1))
        share = round(sum(chances) / hits)
        notes += _with_name(
            target, [_("{reaction} works on {share}% of hits.", reaction=params.reaction, share=share)]
        )
    if target.has(Condition.INVISIBILITE):
        notes += _with_name(target, [_("Invisible: the GM decides whether this attack is possible.")])
    return notes


def attack_phrase(_character: Terry, params: AttackOn, _amount: Amount) -> Phrase:
    attacks = {
        None: _("makes an attack"),
        AttackKind.UNARMED: _("makes an unarmed attack"),
        AttackKind.BESTIAL: _("makes a bestial attack"),
        AttackKind.MELEE: _("makes a melee attack"),
        AttackKind.RANGED: _("makes a ranged attack"),
    }
    types = {
        DamageType.PHYSICAL: _("physical damage"),
        DamageType.MAGICAL: _("magical damage"),
        DamageType.RAW: _("raw damage"),
    }
    details: list[Text] = [
        types[params.type] if params.type else "",
        _("{amount} to damage", amount=signed(params.bonus)) if params.bonus else "",
        _("{amount}% to hit", amount=signed(params.modifier)) if params.modifier else "",
        params.condition.label if params.condition else "",
    ]
    what = attacks[params.kind]
    return Phrase(Verb.STRIKE, _("{note} ({why})", note=what, why=joined(details)) if any(details) else what)


class Blow(Damage):
    condition: Condition | None = choice(_("Condition on a hit"), None, advanced=True)


def attack_on(participants: Participants[Terry], params: AttackOn, context: ActionContext) -> GroupResult:
    attacker, target = participants.characters
    params = params.replace(condition=params.condition or chosen_weapon(attacker, params).condition)
    params = params.replace(heavy_target=target.armour.weight is Weight.HEAVY)
    _allow_target(attacker, target, params, context)
    notes = _target_notes(attacker, target, params) if isinstance(context, DryRun) else []
    attacker, strike = attack(attacker, params, context, notes)
    facts = {**strike.facts, "taken": 0, "reaction": None}
    report = _with_both_names(attacker, target, strike)._replace(facts=facts)
    if strike.outcome is AttackOutcome.MISS:
        return participants._replace(characters=(attacker, target)), report
    kind = params.type or DamageType(strike.facts["type"])
    blow = Blow(
        amount=strike.facts["damage"],
        type=kind,
        reaction=params.reaction,
        attack_roll=strike.facts["roll"],
        condition=params.condition,
    )
    # The text gives reactions to players.
    asks = params.ask and not params.reaction and target.id not in context.ordinary_foes
    if asks and open_reactions(target):
        question = _("How does {name} react?", name=target.title)
        waits = _(
            "{striker} hits {name} for {amount}.",
            striker=attacker.title,
            name=target.title,
            amount=blow.amount,
        )
        report = with_lines(report, [question])._replace(
            follow_ups=_reactions(target, blow), waits=waits, hit_by=None
        )
    else:
        target, landed = _land(target, attacker, blow, context)
        reaction = landed.outcome.value if landed.outcome else None
        report = with_lines(report, _with_name(target, landed.lines))._replace(
            facts={**facts, "type": kind.value, "taken": landed.facts["taken"], "reaction": reaction},
            follow_ups=[follow_up._replace(subject=1) for follow_up in landed.follow_ups],
            hit_by=None if landed.avoided else 0,
        )
    return participants._replace(characters=(attacker, target)), report


def _reactions(target: Terry, blow: Blow) -> list[FollowUp]:
    params = blow.model_dump(mode="json", exclude_none=True)
    offers = [FollowUp(_("Take the blow"), "take_blow", params, 1)]
    for reaction in open_reactions(target):
        label = reaction_label(target, reaction, blow.attack_roll)
        offers.append(FollowUp(label, "take_blow", {**params, "reaction": reaction.value}, 1))
    return offers


def _land(target: Terry, attacker: Terry, blow: Blow, context: ActionContext) -> tuple[Terry, Report]:
    target, report = take_blow(target, blow.amount, blow.type, blow.reaction, blow.attack_roll, context)
    if not blow.condition or report.facts["dodged"]:
        return target, report
    target, inflicted = inflict(target, blow.condition, context, source=context.name_for_players(attacker))
    return target, with_lines(report, inflicted)


def take_blow_from(participants: Participants[Terry], params: Blow, context: ActionContext) -> GroupResult:
    target, attacker = participants.characters
    if params.reaction:
        allow_reaction(target, params.reaction, context)
    target, report = _land(target, attacker, params, context)
    report = report._replace(lines=_with_name(target, report.lines), hit_by=None if report.avoided else 1)
    return participants._replace(characters=(target, attacker)), report


class Treat(Params):
    amount: int = count(_("PV"), hint=_("What the skill or the remedy gives back."))
    condition: Condition | None = choice(
        _("Condition to lift"), None, among=active_conditions, of_target=True
    )
    skill: str | None = line(
        _("Skill"), None, hint=_("Its user pays the PM; the target gets its duration."), among=active_skills
    )


def treat(participants: Participants[Terry], params: Treat, context: ActionContext) -> GroupResult:
    healer, patient = participants.characters
    if not (params.amount or params.condition or params.skill):
        raise Refused(_("Give some PV, a condition to lift or a skill."))
    if params.condition:
        require_condition(patient, params.condition)
    before, paid, effects = patient.pv.current, list[Text](), list[Text]()
    if params.skill:
        skill = skill_named(healer, params.skill)
        if casting_time(healer, skill):
            context.forbid(
                _("{name} takes time to cast: use it first, then treat without it.", name=skill.title)
            )
        healer, paid = pay_for_skill(healer, skill, context)
        patient, effects = start_buff(patient, skill, 0, context)
    else:
        require(healer, Capability.STIR, _("Treating"), context)
    # The cure comes first, so that an antidote lets all of the healing through.
    if params.condition:
        patient, lines = remove_conditions(patient, params.condition)
        antidote = params.amount and params.condition is Condition.EMPOISONNEMENT
        effects += [*lines, *ruling_if(antidote, _("The cure comes before the healing"))]
    if params.amount:
        patient, lines = regain_pv(patient, params.amount, context)
        effects += lines
    opening = _("{name} helps {target}.", name=healer.title, target=patient.title)
    lines = [opening, *_with_name(healer, paid), *_with_name(patient, effects)]
    return participants._replace(characters=(healer, patient)), Report(
        lines, {"healed": patient.pv.current - before}
    )


def social_contest(
    participants: Participants[Terry], params: ApproachParams, context: ActionContext
) -> GroupResult:
    actor, target = participants.characters
    approach, names = params.approach, (actor.title, target.title)
    allow_approach(actor, approach, context)
    with _naming(target):
        require(target, Capability.ACT, approach.label, context)
    report = contest(approach.label, names, social_bonus(actor), social_bonus(target).value, context)
    if approach is Approach.NEGOCIATION:
        report = negotiation(report)
    elif report.outcome is Contest.WIN:
        target, lines = inflict(target, Condition.CHARME, context, source=context.name_for_players(actor))
        report = with_lines(report, _with_name(target, lines))
    elif report.outcome is Contest.LOSS:
        actor, lines = charm_initiator(actor, approach, context.name_for_players(target), context)
        report = with_lines(report, _with_name(actor, lines))
    return participants._replace(characters=(actor, target)), _with_both_names(actor, target, report)


def break_hold(participants: Participants[Terry], params: NoParams, context: ActionContext) -> GroupResult:
    held, holder = participants.characters
    require_condition(held, Condition.RETENTION)
    with _naming(holder):
        require(holder, Capability.STIR, _("Keeping hold"), context)
    held, report = struggle(held, (held.title, holder.title), strength_bonus(holder).value, context)
    return participants._replace(characters=(held, holder)), _with_both_names(held, holder, report)


class DrawTerrain(Params):
    terrain: str = line(_("Terrain"))


def draw_terrain(
    participants: Participants[Terry], params: DrawTerrain, context: ActionContext
) -> GroupResult:
    label = _("Terrain's affinity")
    (face,) = context.roll(Dice(label, 1))
    lines: list[Text] = [_("{label}: {total}.", label=label, total=face)]
    if akin := [member.title for member in participants.characters if member.affinity.number == face]:
        lines.append(_("Same affinity: {names}.", names=joined(akin)))
    shared = participants.shared.replace(terrain_affinity=face, terrain=params.terrain.strip())
    return participants._replace(shared=shared), Report(lines, {"affinity": face})
