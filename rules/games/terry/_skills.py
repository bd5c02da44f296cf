"""Skills and buffs: their PM, their casting time and their duration."""

from collections.abc import Mapping

from rules._core.actions import FollowUp, Report
from rules._core.context import ActionContext
from rules._core.game import Payment, PowerCost
from rules._core.powers import powers_of
from rules._model import paths
from rules._model.errors import Refused
from rules._model.fields import REQUIRED, Params, line
from rules._model.parsing import search_key
from rules._model.rows import row_named
from rules._model.text import Text, joined
from rules._model.values import Sum, Term, derived_sum
from rules.games.terry._character import Ability, Buff, Skill, Terry
from rules.games.terry._condition_rules import CONFUSION_DAMAGE, FROST_DELAY
from rules.games.terry._conditions import remove_conditions, require
from rules.games.terry._damage import lose_pv
from rules.games.terry._enums import Capability, Condition, Nature, _
from rules.games.terry._healing import pm_change
from rules.games.terry._lookup import row_options
from rules.games.terry._rulings import ruling_if

NEEDS = {Nature.PHYSICAL: Capability.USE_PHYSICAL_SKILLS, Nature.MAGICAL: Capability.USE_MAGICAL_SKILLS}


def casting_delay(character: Terry) -> Sum:
    terms = [Term(Condition.GIVRE.label, FROST_DELAY)] if character.has(Condition.GIVRE) else []
    return derived_sum(character, "casting_delay", _("Extra casting time"), terms, signed=True)


def casting_time(character: Terry, skill: Skill) -> int:
    return max(0, skill.casting_time + casting_delay(character).value)


def all_skills(character: Terry) -> list[Skill]:
    """Ids are unique within one list only, so those of the Éveil go by their path here."""
    return [*character.skills, *(row.replace(id=f"eveil.{row.id}"[:64]) for row in character.eveil)]


def active_skills(character: Terry) -> list[tuple[str, Text]]:
    return row_options([skill for skill in all_skills(character) if not skill.passive])


def skill_named(character: Terry, wanted: str) -> Skill:
    skills = all_skills(character)
    in_eveil = all(skill.id != wanted for skill in skills) and any(
        row.id == wanted for row in character.eveil
    )
    return row_named(skills, f"eveil.{wanted}"[:64] if in_eveil else wanted)


def pay_for_skill(character: Terry, skill: Skill, context: ActionContext) -> tuple[Terry, list[Text]]:
    """All that using a skill does to its user."""
    if skill.passive:
        raise Refused(_("{name} is a passive: it works by itself and costs no PM.", name=skill.title))
    require(character, NEEDS[skill.type], skill.title, context)
    if isinstance(skill, Ability) and character.level < skill.opens_at:
        context.forbid(_("{name} opens at level {level}.", name=skill.title, level=skill.opens_at))
    before = character.pm.current
    if skill.cost > before:
        context.forbid(
            _("{name} costs {cost} PM; {left} left.", name=skill.title, cost=skill.cost, left=before)
        )
    after = max(0, before - skill.cost)
    character = paths.put(paths.put(character, "pm.current", after), "turn.skill_used", True)
    lines: list[Text] = [_("{name}: {effect}", name=skill.title, effect=pm_change(before, after))]
    if character.has(Condition.CONFUSION):
        character, lost = lose_pv(character, CONFUSION_DAMAGE, context)
        lines += [_("{name}: {amount} damage.", name=Condition.CONFUSION, amount=CONFUSION_DAMAGE), *lost]
    character, obeyed = remove_conditions(character, Condition.CHARME)
    return character, [*lines, *obeyed]


def start_buff(
    character: Terry, skill: Skill, casting: int, context: ActionContext
) -> tuple[Terry, list[Text]]:
    """Track a skill until it is cast and its duration is over. Using it again restarts it."""
    lines: list[Text] = []
    if casting:
        lines.append(
            _.plural("It takes effect in {count} turn.", "It takes effect in {count} turns.", casting)
        )
    if skill.duration:
        lines.append(_.plural("It lasts {count} turn.", "It lasts {count} turns.", skill.duration))
    if not lines:
        return character, []
    buff = Buff(id=context.new_id(), name=skill.name, text=skill.text, modifiers=skill.modifiers).replace(
        casting=casting, turns=skill.duration
    )
    others = [row for row in character.buffs if search_key(row.name) != search_key(skill.name)]
    return character.replace(buffs=(*others, buff)), lines


def pay_for_power(character: Terry, skill: Skill, aimed: bool, context: ActionContext) -> Payment[Terry]:
    """With no target, a skill that takes time is only begun. Played on targets, it takes effect now."""
    if begun := next((each for each in character.buffs if each.to_play and _is_of(each, skill)), None):
        require(character, NEEDS[skill.type], skill.title, context)
        if begun.casting:
            context.forbid(_("{name} is still being cast.", name=skill.title))
        character = character.replace(buffs=[each for each in character.buffs if each is not begun])
        character, lines = start_buff(character, skill, 0, context)
        return Payment(
            character, Report([_("Its PM were paid when the casting began."), *lines], {"cost": 0})
        )
    casting = casting_time(character, skill)
    character, paid = pay_for_skill(character, skill, context)
    waits = bool(casting) and not aimed
    character, lines = start_buff(character, skill, casting if waits else 0, context)
    if waits:
        character = paths.put(character, f"buffs.{character.buffs[-1].id}.to_play", True)
    lines += ruling_if(casting and aimed, _("Played on its targets, it counts as already cast"))
    facts = {"cost": skill.cost, "casting_time": casting, "duration": skill.duration}
    return Payment(character, Report([*paid, *lines], facts), takes_effect=not waits)


def _is_of(buff: Buff, skill: Skill) -> bool:
    return search_key(buff.name) == search_key(skill.name)


def playing_of(character: Terry, buff: Buff) -> FollowUp | None:
    """Return what plays a skill whose casting is over."""
    for power in powers_of(character) if buff.to_play and not buff.casting else ():
        if isinstance(power.row, Skill) and _is_of(buff, power.row):
            label = _("Play {name}", name=buff.title)
            return FollowUp(label, "use", {"item": power.row.id, "list": power.path}, of_party=True)
    return None


def power_asked(character: Terry, raw: Mapping[str, object]) -> tuple[str, str] | None:
    return power_of(skill_named(character, str(raw["skill"]))) if raw.get("skill") else None


def power_of(skill: Skill) -> tuple[str, str] | None:
    """Give its list and its id there, if it does more than cost PM."""
    if not skill.use:
        return None
    return ("eveil", skill.id.removeprefix("eveil.")) if isinstance(skill, Ability) else ("skills", skill.id)


SKILL_COST = PowerCost(pay_for_power, lambda skill: joined([skill.cost, _("PM")], " "))


def count_down_buffs(character: Terry) -> tuple[Terry, list[Text]]:
    """One turn off each casting, or else off each duration."""
    kept, lines = [], list[Text]()
    for buff in character.buffs:
        later = (
            buff.replace(casting=buff.casting - 1)
            if buff.casting
            else buff.replace(turns=max(0, buff.turns - 1))
        )
        if buff.casting == 1:
            lines.append(_("{name} takes effect.", name=buff.title))
        if later.casting or later.turns or buff.to_play:
            kept.append(later)
        elif not buff.casting:
            lines.append(_("{name} ends.", name=buff.title))
    return character.replace(buffs=kept), lines


class UseSkill(Params):
    skill: str = line(_("Skill"), REQUIRED, among=active_skills)


class EndBuff(Params):
    buff: str = line(_("Buff"), REQUIRED, among=lambda character: row_options(character.buffs))


def use_skill(character: Terry, params: UseSkill, context: ActionContext) -> tuple[Terry, Report]:
    skill = skill_named(character, params.skill)
    casting = casting_time(character, skill)
    character, paid = pay_for_skill(character, skill, context)
    character, begun = start_buff(character, skill, casting, context)
    effect = [skill.text] if skill.text.strip() else []
    begun += ruling_if(casting and skill.cost, _("PM are paid when the casting begins"))
    begun += ruling_if(casting and skill.duration, _("The duration runs once the casting is over"))
    facts = {"cost": skill.cost, "casting_time": casting, "duration": skill.duration}
    return character, Report([*paid, *effect, *begun], facts)


def end_buff(character: Terry, params: EndBuff, context: ActionContext) -> tuple[Terry, Report]:
    buff = row_named(character.buffs, params.buff)
    kept = [row for row in character.buffs if row is not buff]
    return character.replace(buffs=kept), Report([_("{name} ends.", name=buff.title)])
