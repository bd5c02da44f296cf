"""The contents of the first tab's buttons for conditions, weapons and skills."""

from collections.abc import Iterator

from rules._core.actions import FollowUp
from rules._core.change_text import effects_text
from rules._core.game import State
from rules._core.report_text import explanation, state_name
from rules._model.text import Catalogue, Text, joined
from rules.games.terry._character import Ability, Skill, Terry, Weapon
from rules.games.terry._combat import damage_formula, is_empty
from rules.games.terry._condition_rules import RULES
from rules.games.terry._enums import AttackKind
from rules.games.terry._skills import all_skills, power_of
from ui._games.terry.list_buttons import ButtonContent
from ui._language import translate
from ui._model.view_model import CharacterViewModel
from ui._widgets.theme import colours

_ = Catalogue("terry")
_MOST_DETAILED = 3


def _chip(
    state: State, detail: Text, usual: int | None, colour: str, *, solid: bool = False
) -> ButtonContent:
    click = _("Click: {action}", action=state.remedy.label) if state.remedy else ""
    turns = state.turns
    return ButtonContent(
        "∞" if turns is None else translate(turns),
        translate(state.label),
        translate(detail),
        translate(joined([state_name(state), state.hint, click], "\n")),
        state.remedy,
        pips=(0, 0) if turns is None else (turns, max(turns, usual or 0)),
        colour=colour,
        solid=solid,
    )


def _chips(view_model: CharacterViewModel) -> Iterator[ButtonContent]:
    character: Terry = view_model.model
    states, c = {state.id: state for state in view_model.states}, colours()
    for grave in ("dead", "down"):
        if state := states.get(grave):
            yield _chip(state, state.hint, None, c.danger, solid=True)._replace(
                badge="†" if character.dead else "!"
            )
    for condition in character.afflictions:
        rule = RULES[condition]
        colour = c.danger if rule.powerful else ""
        yield _chip(states[condition.value], rule.effect, rule.turns, colour, solid=rule.powerful)
    durations = {skill.name: skill.duration for skill in all_skills(character)}
    for buff in character.buffs:
        usual = None if buff.casting else durations.get(buff.name)
        yield _chip(states[f"buff:{buff.id}"], buff.text, usual, c.good)


def conditions(view_model: CharacterViewModel) -> list[ButtonContent]:
    chips = list(_chips(view_model))
    return [chip._replace(brief=len(chips) > _MOST_DETAILED) for chip in chips]


def _attack(view_model: CharacterViewModel, weapon: Weapon, follow_up: FollowUp) -> ButtonContent:
    target = view_model.derived[f"attack.{weapon.kind}.target"]
    detail = joined([damage_formula(view_model.model, weapon), weapon.type], " · ")
    rounds = f"{weapon.cartridges}/{weapon.max_cartridges}" if weapon.max_cartridges else ""
    if is_empty(weapon):
        detail, follow_up = _("Empty: click to reload."), follow_up._replace(action="reload")
    to_hit = _("{label}: {amount}", label=target.label, amount=target.shown)
    loaded = _("{label}: {amount}", label=_("Cartridges"), amount=rounds) if rounds else ""
    tip = joined([weapon.title, to_hit, *explanation(target), detail, loaded], "\n")
    pips = (weapon.cartridges, weapon.max_cartridges)
    return ButtonContent(
        translate(target.shown),
        translate(weapon.title),
        translate(detail),
        translate(tip),
        follow_up,
        rounds,
        pips,
    )


def attacks(view_model: CharacterViewModel) -> list[ButtonContent]:
    armed = [
        _attack(view_model, weapon, FollowUp(weapon.title, "attack", {"weapon": weapon.id}))
        for weapon in view_model.model.weapons
    ]
    bare = Weapon(kind=AttackKind.UNARMED)
    return [*armed, _attack(view_model, bare, FollowUp(bare.title, "attack", {"kind": bare.kind.value}))]


def _skill(character: Terry, skill: Skill) -> ButtonContent:
    follow_up = FollowUp(skill.title, "use_skill", {"skill": skill.id})
    if found := power_of(skill):
        follow_up = FollowUp(skill.title, "use", {"list": found[0], "item": found[1]}, of_party=True)
    effects, is_awakened = translate(effects_text(skill, character)), isinstance(skill, Ability)
    tip = joined([skill.title, joined([skill.kind, skill.type], " · "), skill.text, effects], "\n")
    note = joined([_("Awakening") if is_awakened else "", skill.kind if skill.passive else ""], " · ")
    return ButtonContent(
        "" if skill.passive else translate(skill.cost),
        translate(skill.title),
        effects or skill.text,
        translate(tip),
        None if skill.passive else follow_up,
        translate(note),
        colour=colours().muted if skill.passive else "",
        solid=is_awakened,
    )


def skills(view_model: CharacterViewModel) -> list[ButtonContent]:
    """What can be used comes first."""
    in_order = sorted(all_skills(view_model.model), key=lambda skill: skill.passive)
    return [_skill(view_model.model, each) for each in in_order]
