"""Gaining and losing conditions, and what they stop a character from doing."""

from rules._core.actions import Report
from rules._core.context import ActionContext
from rules._model.errors import Refused
from rules._model.fields import Params, choice, count, line
from rules._model.text import Text, joined
from rules._model.values import Reason, Verdict, our_ruling
from rules.games.terry._character import MAX_LEVEL, Affliction, Terry
from rules.games.terry._condition_rules import CANCELS, RULES
from rules.games.terry._enums import Capability, Condition, _
from rules.games.terry._rulings import ruling_if

DOWN = _("Down")
DEAD = _("Dead")


def obstacles(character: Terry, capability: Capability) -> list[Text]:
    if character.dead or character.down:
        return [DEAD if character.dead else DOWN]
    return [condition.label for condition in character.afflictions if capability in RULES[condition].forbids]


def can(character: Terry, capability: Capability) -> Verdict:
    ours = character.down or (capability is Capability.STIR and not character.dead)
    against = tuple(
        Reason(our_ruling(each) if ours else each, False) for each in obstacles(character, capability)
    )
    return Verdict(capability.label, not against, against or (Reason(_("Nothing forbids it."), True),))


def hindrance(character: Terry, capability: Capability, what: Text, *, ours: bool = False) -> Text:
    """Why a state stops that; empty if none does. With `ours`, needing that capability is our ruling."""
    if not (against := obstacles(character, capability)):
        return ""
    why = _("{what} is not possible: {why}", what=what, why=joined(against))
    # Nor does the text say what 0 PV forbids, or what counts as stirring.
    ours = not character.dead and (ours or character.down or capability is Capability.STIR)
    return joined([our_ruling(why) if ours else why, "."], "")


def require(
    character: Terry, capability: Capability, what: Text, context: ActionContext, *, ours: bool = False
) -> None:
    if why := hindrance(character, capability, what, ours=ours):
        context.forbid(why)


def allow_condition(character: Terry, condition: Condition | None, context: ActionContext) -> None:
    if condition is Condition.INVISIBILITE and character.has(Condition.REVELE):
        context.forbid(_("No Invisibility while Revealed lasts."))


def remove_conditions(character: Terry, *conditions: Condition) -> tuple[Terry, list[Text]]:
    """Without those conditions, and a line for each that was there."""
    lines: list[Text] = [_("{name} ends.", name=one) for one in conditions if character.has(one)]
    if not lines:
        return character, []
    kept = [row for row in character.conditions if row.condition not in conditions]
    return character.replace(conditions=kept), lines


def inflict(
    character: Terry,
    condition: Condition,
    context: ActionContext,
    *,
    turns: int | None = None,
    level: int | None = None,
    source: str = "",
) -> tuple[Terry, list[Text]]:
    turns = turns or RULES[condition].turns
    lasting = _("until cured") if turns is None else _.plural("{count} turn", "{count} turns", turns)
    earlier = character.afflictions.get(condition)
    if earlier:
        begins = _("{name} starts again: {lasting}.", name=condition, lasting=lasting)
    else:
        begins = _("{name}: {lasting}.", name=condition, lasting=lasting)
    row_id = earlier.id if earlier else context.new_id()
    dose = Affliction(id=row_id, condition=condition, turns=turns, level=level, source=source.strip())
    character = character.replace(conditions=[*(character.afflictions | {condition: dose}).values()])
    character, cancelled = (
        remove_conditions(character, CANCELS[condition]) if condition in CANCELS else (character, [])
    )
    mutual = cancelled and CANCELS[condition] in CANCELS
    return character, [begins, *cancelled, *ruling_if(mutual, _("Of the two, the newer stays"))]


def require_condition(character: Terry, condition: Condition) -> None:
    if not character.has(condition):
        raise Refused(_("{name} is not among the current conditions.", name=condition))


def active_conditions(character: Terry) -> list[tuple[str, Text]]:
    return [(condition.value, condition.label) for condition in character.afflictions]


class Afflict(Params):
    condition: Condition = choice(_("Condition"))
    turns: int | None = count(_("Turns"), None, low=1, hint=_("Empty: its usual duration."))
    level: int | None = count(
        _("Level"),
        None,
        low=1,
        high=MAX_LEVEL,
        hint=_("Empty: the victim's level."),
        advanced=True,
        of_the_moment=True,
    )
    source: str = line(_("Inflicted by"), advanced=True, role="source", of_the_moment=True)


class Cure(Params):
    condition: Condition = choice(_("Condition"), among=active_conditions)


def afflict(character: Terry, params: Afflict, context: ActionContext) -> tuple[Terry, Report]:
    condition = params.condition
    allow_condition(character, condition, context)
    character, lines = inflict(
        character, condition, context, turns=params.turns, level=params.level, source=params.source
    )
    facts = {"turns": character.afflictions[condition].turns}
    return character, Report([*lines, RULES[condition].effect], facts)


def cure(character: Terry, params: Cure, context: ActionContext) -> tuple[Terry, Report]:
    require_condition(character, params.condition)
    character, lines = remove_conditions(character, params.condition)
    return character, Report(lines)
