"""Parry, Encaisser and dodge: who may try them, how often, and their roll."""

from rules._core.actions import Report
from rules._core.context import ActionContext
from rules._dice.dice import Check, Outcome, add_face
from rules._model import paths
from rules._model.errors import Refused
from rules._model.text import Text, joined
from rules._model.values import Sum, Term, derived_sum, house_rule, modifier_terms, our_ruling, ruling_line
from rules.games.terry._character import DODGE_AGAINST, Terry
from rules.games.terry._checks import stat_target
from rules.games.terry._conditions import hindrance
from rules.games.terry._dice import against_target, d100, equal_to_score
from rules.games.terry._enums import (
    FOUR_DODGES,
    Capability,
    Condition,
    DodgeAgainst,
    Reaction,
    Stat,
    Talent,
    Weight,
    _,
)
from rules.games.terry._rulings import ruling_if

LEFT = {
    Reaction.PARRY: _("Parries left"),
    Reaction.ABSORB: _("Absorbs left"),
    Reaction.DODGE: _("Dodges left"),
}
NEEDS = {Reaction.PARRY: Capability.STIR, Reaction.ABSORB: Capability.ACT, Reaction.DODGE: Capability.MOVE}
ON_FAILURE = {
    Reaction.PARRY: Condition.VULNERABLE,
    Reaction.ABSORB: Condition.VERROUILLAGE,
    Reaction.DODGE: Condition.VULNERABLE,
}
ON_SUCCESS = {
    Reaction.PARRY: _("half damage"),
    Reaction.ABSORB: _("half damage, then 10 less"),
    Reaction.DODGE: _("no damage"),
}


class ReactionOutcome(Outcome):
    FAILURE = "failure", _("Failure"), "bad"
    SUCCESS = "success", _("Success"), "good"
    RIPOSTE = "riposte", _("Riposte"), "great"


def ban(character: Terry, reaction: Reaction) -> Text:
    """Why this character never has that reaction; empty if it does."""
    weight = character.armour.weight
    if reaction is Reaction.ABSORB and Talent.PALADIN not in character.talents:
        return _("Only a Paladin can absorb a blow.")
    if reaction is Reaction.ABSORB and weight is Weight.LIGHT:
        return ruling_line(_("Light armour cannot absorb a blow, even in part"))
    if reaction is Reaction.DODGE and weight is Weight.HEAVY:
        return ruling_line(_("Heavy armour allows no dodge, even in part"))
    return ""


def reactions_left(character: Terry, reaction: Reaction) -> Sum:
    why_not = ban(character, reaction)
    terms = [Term(_("Each turn"), 4 if reaction is Reaction.ABSORB else 2, why_not=why_not)]
    nimble = [talent for talent in FOUR_DODGES if talent in character.talents]
    if reaction is Reaction.DODGE and nimble:
        terms.append(Term(joined(nimble, " / "), 2, why_not=why_not))
    if used := getattr(character.turn, reaction):
        terms.append(Term(_("Used this turn"), -used))
    return derived_sum(character, f"reactions_left.{reaction}", LEFT[reaction], terms, least=0)


def hindered(character: Terry, reaction: Reaction) -> Text:
    """Why a state stops that reaction for now; empty if none does."""
    return hindrance(character, NEEDS[reaction], reaction.label, ours=True)


def open_reactions(character: Terry) -> list[Reaction]:
    return [
        each for each in Reaction if reactions_left(character, each).value and not hindered(character, each)
    ]


def allow_reaction(character: Terry, reaction: Reaction, context: ActionContext) -> None:
    if why := hindered(character, reaction):
        context.forbid(why)
    if not reactions_left(character, reaction).value:
        context.forbid(ban(character, reaction) or _("{reaction}: none left this turn.", reaction=reaction))


def highest_success(character: Terry, reaction: Reaction, attack_roll: int | None) -> int:
    """The reaction works on this roll or less."""
    if reaction is Reaction.ABSORB:
        return stat_target(character, Stat.PHYSIQUE).value
    if reaction is Reaction.DODGE and character.options.dodge_against is DodgeAgainst.DODGE:
        return character.dodge + _help(character)
    if attack_roll is None:
        raise Refused(_("{reaction}: give the attacker's roll.", reaction=reaction))
    return (attack_roll if reaction is Reaction.PARRY else attack_roll - 1) + _help(character)


def _help(character: Terry) -> int:
    """A parry and a dodge have no derived number, but what changes every test changes them too."""
    return sum(term.amount for term in modifier_terms(character, "tests") if term.applied)


def reaction_label(character: Terry, reaction: Reaction, attack_roll: int | None) -> Text:
    chance = max(0, min(100, highest_success(character, reaction, attack_roll)))
    return _("{reaction} ({chance}%)", reaction=reaction, chance=chance)


def _against_score(character: Terry, reaction: Reaction) -> bool:
    by_option = reaction is Reaction.DODGE and character.options.dodge_against is DodgeAgainst.DODGE
    return by_option or reaction is Reaction.ABSORB


def _notes(character: Terry, reaction: Reaction, most: int) -> list[Text]:
    success = _("On {target} or less: {effect}", target=most, effect=ON_SUCCESS[reaction])
    notes: list[Text] = [
        joined([our_ruling(success) if _against_score(character, reaction) else success, "."], ""),
        _("Otherwise: full damage, then {condition}.", condition=ON_FAILURE[reaction]),
    ]
    if reaction is Reaction.PARRY:
        notes.append(_("Exactly {roll} also gives a free basic attack.", roll=most))
        notes.append(_("A parry uses the attacker's stat."))
    if reaction is Reaction.DODGE:
        notes.append(house_rule(DODGE_AGAINST, character.options.dodge_against))
    return notes


def react(
    character: Terry, reaction: Reaction, attack_roll: int | None, context: ActionContext
) -> tuple[Terry, Report]:
    most = highest_success(character, reaction, attack_roll)
    parry = reaction is Reaction.PARRY

    def outcome(roll: int) -> ReactionOutcome:
        if parry and roll == most:
            return ReactionOutcome.RIPOSTE
        return ReactionOutcome.SUCCESS if roll <= most else ReactionOutcome.FAILURE

    label, notes = reaction.label, _notes(character, reaction, most)
    outcomes = list(ReactionOutcome) if parry else [ReactionOutcome.FAILURE, ReactionOutcome.SUCCESS]
    roll = context.test(Check(label, [d100(label)], 0, add_face, outcome, outcomes, notes=notes))
    lines = [against_target(label, roll, most)]
    lines += ruling_if(parry and roll == most, _("An equal roll parries too"))
    if _against_score(character, reaction):
        lines += equal_to_score(roll, most)
    elif reaction is Reaction.DODGE and roll == attack_roll:
        lines.append(_("Equalling the attacker's roll is not enough."))
    report = Report(lines, {"roll": roll, "target": most}, outcome(roll))
    return paths.add(character, f"turn.{reaction}", 1), report
