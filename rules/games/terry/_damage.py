"""Taking a blow: DEF, then the reaction, then PV."""

from rules._core.actions import Amount, FollowUp, Phrase, Report, Verb
from rules._core.context import ActionContext
from rules._model import paths
from rules._model.fields import REQUIRED, Params, choice, count
from rules._model.text import Text
from rules.games.terry._armour import defence, defence_rulings
from rules.games.terry._character import Terry
from rules.games.terry._conditions import inflict, obstacles, remove_conditions
from rules.games.terry._enums import Capability, Condition, DamageType, Nature, Reaction, _
from rules.games.terry._reactions import (
    ON_FAILURE,
    ReactionOutcome,
    allow_reaction,
    open_reactions,
    react,
    reaction_label,
)
from rules.games.terry._rulings import rounding, ruling_if

ROLL_OF_A_POWER = 50  # A power makes no attack roll, so this stands for one (our ruling).


def pv_change(before: int, after: int) -> Text:
    return _("PV {before} → {after}.", before=before, after=after)


def lose_pv(character: Terry, amount: int, context: ActionContext) -> tuple[Terry, list[Text]]:
    if amount <= 0:
        return character, []
    before = character.pv.current
    character = paths.put(character, "pv.current", max(0, before - amount))
    lines = [pv_change(before, character.pv.current), *ruling_if(amount > before, _("PV stop at 0"))]
    if before and character.down and character.id not in context.ordinary_foes:
        lines.append(_("Down: a survival test is due at the start of the next turn."))
    character, woken = remove_conditions(character, Condition.SOMMEIL)
    return character, [*lines, *woken]


class Damage(Params):
    amount: int = count(_("Damage"), REQUIRED)
    type: DamageType = choice(_("Type"), DamageType.PHYSICAL)
    reaction: Reaction | None = choice(_("Reaction"), None, of_the_moment=True)
    attack_roll: int | None = count(
        _("Attacker's roll"),
        None,
        low=1,
        high=100,
        of_the_moment=True,
        hint=_("The d100 that a parry or a dodge must beat."),
    )


def _through_defence(character: Terry, amount: int, kind: DamageType) -> tuple[int, list[Text]]:
    if kind is DamageType.RAW:
        return amount, [_("{amount} raw damage.", amount=amount)]
    stop = defence(character, Nature(kind.value))
    left = max(0, amount - stop.value)
    line = _(
        "{amount} − {defence} {stop}: {left} damage.",
        amount=amount,
        defence=stop.label,
        stop=stop.value,
        left=left,
    )
    return left, [line, *defence_rulings(character, Nature(kind.value))]


def _after_reaction(amount: int, reaction: Reaction) -> tuple[int, Text]:
    if reaction is Reaction.DODGE:
        return 0, _("Dodged: no damage.")
    if reaction is Reaction.PARRY:
        return amount // 2, _("Parried, so halved: {left} damage.", left=amount // 2)
    left = max(0, amount // 2 - 10)
    return left, _("Absorbed, so halved and 10 less: {left} damage.", left=left)


def take_blow(
    character: Terry,
    amount: int,
    kind: DamageType,
    reaction: Reaction | None,
    attack_roll: int | None,
    context: ActionContext,
) -> tuple[Terry, Report]:
    """The caller has checked that the reaction is allowed."""
    character, roll = (
        react(character, reaction, attack_roll, context) if reaction else (character, Report([]))
    )
    failed = roll.outcome is ReactionOutcome.FAILURE
    dodged = reaction is Reaction.DODGE and not failed

    through, explained = _through_defence(character, amount, kind)
    armoured, amount = through < amount, through
    lines = [*roll.lines, *(explained[:1] if dodged else explained)]
    if reaction and not failed:
        amount, line = _after_reaction(through, reaction)
        lines.append(line)
        if not dodged:
            lines += [*ruling_if(armoured, _("DEF comes off before the halving")), *rounding(through)]
    character, lost = lose_pv(character, amount, context)
    character, seen = (character, []) if dodged else remove_conditions(character, Condition.INVISIBILITE)
    lines += [*lost, *seen, *ruling_if(seen and not amount, _("A hit counts even if it deals no damage"))]
    if reaction and failed:
        spared = armoured and reaction is not Reaction.ABSORB and not character.has(Condition.VULNERABLE)
        character, exposed = inflict(character, ON_FAILURE[reaction], context)
        lines += [*exposed, *ruling_if(spared, _("DEF falls only after this blow"))]

    follow_ups = []
    if roll.outcome is ReactionOutcome.RIPOSTE and not obstacles(character, Capability.ATTACK):
        lines.append(_("The rolls are equal: a free basic attack."))
        follow_ups.append(FollowUp(_("Free attack"), "attack"))
    return character, Report(
        lines,
        {**roll.facts, "taken": amount, "dodged": dodged},
        roll.outcome,
        follow_ups,
        thing=reaction.label if reaction else "",
        avoided=dodged,
    )


def damage(character: Terry, params: Damage, context: ActionContext) -> tuple[Terry, Report]:
    if params.reaction:
        allow_reaction(character, params.reaction, context)
    return take_blow(character, params.amount, params.type, params.reaction, params.attack_roll, context)


def damage_phrase(_character: Terry, params: Damage, amount: Amount) -> Phrase:
    size, text = amount.size, amount.text
    words = {
        DamageType.PHYSICAL: _.plural(
            "{amount} point of physical damage", "{amount} physical damage", size, amount=text
        ),
        DamageType.MAGICAL: _.plural(
            "{amount} point of magical damage", "{amount} magical damage", size, amount=text
        ),
        DamageType.RAW: _.plural("{amount} point of raw damage", "{amount} raw damage", size, amount=text),
    }
    return Phrase(Verb.INFLICT, words[params.type])


def reactions_to_a_power(character: Terry) -> list[FollowUp]:
    return [
        FollowUp(
            reaction_label(character, each, ROLL_OF_A_POWER),
            "",
            {"reaction": each.value, "attack_roll": ROLL_OF_A_POWER},
        )
        for each in open_reactions(character)
    ]
