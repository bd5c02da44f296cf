"""The game's actions, group actions and rules reminder."""

from rules._core.actions import (
    Action,
    ActionKind,
    FollowUp,
    GroupAction,
    NoParams,
    Phrase,
    Topic,
    Verb,
    lasting,
    restoring,
    seen_by_players,
)
from rules._core.game import Currency, FoeForm, Game
from rules.games.terry import INFO
from rules.games.terry import _advancement as advancement
from rules.games.terry import _armour as armour
from rules.games.terry import _checks as checks
from rules.games.terry import _combat as combat
from rules.games.terry import _conditions as conditions
from rules.games.terry import _damage as damage
from rules.games.terry import _derived as derived
from rules.games.terry import _foe as foe
from rules.games.terry import _group_actions as group_actions
from rules.games.terry import _healing as healing
from rules.games.terry import _roleplay as roleplay
from rules.games.terry import _skills as skills
from rules.games.terry import _status as status
from rules.games.terry import _turns as turns
from rules.games.terry._arrangement import ARRANGEMENT
from rules.games.terry._character import Terrain, Terry
from rules.games.terry._creation import CREATION
from rules.games.terry._enums import _
from rules.games.terry._stat_block import stat_block
from rules.games.terry._tactic import tactic
from rules.games.terry._targets import TARGETS

ACTIONS: tuple[Action[Terry], ...] = (
    Action("test", _("Stat test"), checks.StatTest, checks.stat_test, kind=ActionKind.TEST),
    Action("attack", combat.ATTACK, combat.Attack, combat.attack),
    Action(
        "damage",
        _("Damage"),
        damage.Damage,
        damage.damage,
        kind=ActionKind.DAMAGE,
        amount="amount",
        phrase=damage.damage_phrase,
        reactions=damage.reactions_to_a_power,
    ),
    Action(
        "heal",
        _("Healing"),
        healing.Heal,
        healing.heal,
        kind=ActionKind.HEAL,
        amount="amount",
        phrase=restoring(_("PV")),
    ),
    Action("use_skill", _("Use a skill"), skills.UseSkill, skills.use_skill, power=skills.power_asked),
    Action(
        "restore_pm",
        _("Regain PM"),
        healing.RestorePm,
        healing.restore_pm,
        amount="amount",
        phrase=restoring(_("PM")),
        topic=Topic.HEALTH,
    ),
    Action(
        "afflict",
        _("Add a condition"),
        conditions.Afflict,
        conditions.afflict,
        kind=ActionKind.CONDITION,
        amount="turns",
        phrase=lambda _character, params, turns: Phrase(Verb.INFLICT, lasting(params.condition.label, turns)),
    ),
    Action(
        "cure",
        _("Lift a condition"),
        conditions.Cure,
        conditions.cure,
        kind=ActionKind.CURE,
        phrase=lambda _character, params, _amount: Phrase(Verb.LIFT, params.condition.label),
    ),
    Action(
        "end_turn",
        _("End the turn"),
        turns.EndTurn,
        turns.end_turn,
        _("Conditions deal their damage, durations fall by one, and reactions come back."),
        ActionKind.END_TURN,
    ),
    Action("initiative", turns.INITIATIVE, NoParams, turns.initiative, kind=ActionKind.INITIATIVE),
    Action("survival_test", healing.SURVIVAL_TEST, NoParams, healing.survival_test, topic=Topic.HEALTH),
    Action(
        "put_out",
        checks.PUT_OUT,
        checks.ModifierParams,
        checks.put_out,
        _("A Physique test that ends a Burn."),
        topic=Topic.STATES,
    ),
    Action("break_free", roleplay.BREAK_FREE, roleplay.BreakFree, roleplay.break_free, topic=Topic.STATES),
    Action("end_buff", _("End a buff"), skills.EndBuff, skills.end_buff, topic=Topic.STATES),
    Action("reload", _("Reload"), combat.Reload, combat.reload, topic=Topic.GOODS),
    Action(
        "equip_armour", _("Put on a new armour"), armour.EquipArmour, armour.equip_armour, topic=Topic.GOODS
    ),
    Action(
        "swap_armour", _("Put on a spare armour"), armour.SwapArmour, armour.swap_armour, topic=Topic.GOODS
    ),
    Action("enquete", roleplay.ENQUETE, NoParams, roleplay.enquete, _("At close range, outside a fight.")),
    Action("social", _("Social contest"), roleplay.Social, roleplay.social),
    Action("intervention", roleplay.INTERVENTION, NoParams, roleplay.intervention),
    Action(
        "new_game",
        _("Start a new game"),
        NoParams,
        roleplay.new_game,
        _("Gives divine intervention back."),
        ActionKind.START_EVENING,
    ),
    Action("level_up", _("Level up"), advancement.LevelUp, advancement.level_up, topic=Topic.ADVANCEMENT),
    Action(
        "award",
        _("Gain levels"),
        advancement.Award,
        advancement.award,
        kind=ActionKind.AWARD,
        amount="amount",
    ),
    Action(
        "after_fight", ActionKind.AFTER_FIGHT.label, NoParams, turns.after_fight, kind=ActionKind.AFTER_FIGHT
    ),
    Action("night_passes", ActionKind.NIGHT.label, NoParams, turns.night_passes, kind=ActionKind.NIGHT),
    Action(
        "draw_affinity", _("Draw the affinity"), NoParams, advancement.draw_affinity, topic=Topic.ADVANCEMENT
    ),
)

GROUP_ACTIONS: tuple[GroupAction[Terry], ...] = (
    GroupAction(
        "attack",
        combat.ATTACK,
        group_actions.AttackOn,
        group_actions.attack_on,
        "pair",
        at_the_table={"ask": True},
        phrase=group_actions.attack_phrase,
        alone=FollowUp("", "attack"),
    ),
    GroupAction(
        "take_blow",
        _("Take the blow"),
        group_actions.Blow,
        group_actions.take_blow_from,
        "pair",
        listed=False,
        allows_dead=True,  # The attacker may have died since.
        answers_a_blow=True,
    ),
    GroupAction(
        "treat",
        _("Treat or help"),
        group_actions.Treat,
        group_actions.treat,
        "pair",
        _("Heal, lift a condition such as a Stun, or cast a buff on someone else."),
        friendly=True,
    ),
    GroupAction("social", _("Social contest"), roleplay.ApproachParams, group_actions.social_contest, "pair"),
    GroupAction(
        "break_free",
        roleplay.BREAK_FREE,
        NoParams,
        group_actions.break_hold,
        "pair",
        _("The one who is held, then the holder."),
    ),
    GroupAction(
        "draw_terrain",
        _("Draw the terrain's affinity"),
        group_actions.DrawTerrain,
        group_actions.draw_terrain,
        "party",
        _("At each change of terrain. The text gives it no effect: the GM decides."),
    ),
)

REMINDER = (
    (
        _("Tests"),
        _("Roll a d100 at or under the stat (our ruling). Initiative is a D20, highest first."),
    ),
    (
        _("Attack"),
        _(
            "Physique up close, Mental at range. One damage die a rank: D6 unarmed, D12 bestial or ranged, "
            "D20 with a melee weapon. A critical adds 5 × rank. A gun with several cartridges rolls a die "
            "the size of what it has left: 2 damage a bullet."
        ),
    ),
    (
        _("Damage"),
        _(
            "Take off the DEF of the same type; raw damage ignores it. DEF comes first "
            "and halves round down (our ruling)."
        ),
    ),
    (
        _("Reactions"),
        _(
            "Under the attacker's roll, a parry halves and a dodge cancels; failure gives Vulnerable. Two "
            "of each a turn, four dodges with Acrobat or Agility, none in heavy armour. A Paladin not in "
            "light armour absorbs four times a turn on Physique: half, then −10; failure gives Lock. Who "
            "cannot move cannot dodge (our ruling)."
        ),
    ),
    (
        _("Conditions"),
        _("They deal raw damage at the end of the victim's turn. A new dose only restarts the duration."),
    ),
    (
        _("At 0 PV"),
        _(
            "Test survival at the start of the turn: 50%, then 40, 30, 20, 10 and 5 as falls add up. "
            "Failure kills."
        ),
    ),
)

GAME = Game(
    id="terry",
    info=INFO,
    creation=CREATION,
    arrangement=ARRANGEMENT,
    character=Terry,
    derive=derived.derive,
    states=status.states,
    warnings=status.warnings,
    todo=status.todo,
    summary=status.summary,
    actions=seen_by_players(*ACTIONS),
    foe=FoeForm(foe.Foe, foe.make_foe, ("weapon", "attack", "bonus", "type", "condition"), "weapons"),
    tactic=tactic,
    reminder=REMINDER,
    group_actions=seen_by_players(*GROUP_ACTIONS),
    shared=Terrain,
    turn_order=turns.turn_order,
    due=healing.due,
    stat_block=stat_block,
    belongings=["inventory", "weapons", "spare_armours"],
    money=[Currency("ajd", "ajd", ("AJD",), _("AJD"))],
    power_costs={"skills": skills.SKILL_COST, "eveil": skills.SKILL_COST},
    targets=TARGETS,
    experience=advancement.experience,
)
