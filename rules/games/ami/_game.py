"""The game's definition: its character, actions and rules in brief."""

from rules._core.actions import seen_by_players
from rules._core.game import FoeForm, Game
from rules._model.text import Catalogue
from rules.games.ami import (
    INFO,
    _advancement,
    _checks,
    _combat,
    _conditions,
    _cooperation,
    _damage,
    _group_actions,
    _healing,
    _refunds,
    _status,
    _turns,
)
from rules.games.ami._arrangement import ARRANGEMENT
from rules.games.ami._character import USUAL_STEP, Explorer
from rules.games.ami._creation import CREATION
from rules.games.ami._derived import derive
from rules.games.ami._foe import Foe, make_foe
from rules.games.ami._reminder import reminder
from rules.games.ami._stat_block import stat_block, tactic
from rules.games.ami._targets import TARGETS

_ = Catalogue("ami")


GAME = Game(
    id="ami",
    info=INFO,
    creation=CREATION,
    arrangement=ARRANGEMENT,
    character=Explorer,
    derive=derive,
    states=_status.states,
    warnings=_status.warnings,
    todo=_status.todo,
    summary=_status.summary,
    actions=seen_by_players(
        *_checks.ACTIONS,
        *_turns.ACTIONS,
        *_combat.ACTIONS,
        *_damage.ACTIONS,
        *_healing.ACTIONS,
        *_conditions.ACTIONS,
        *_advancement.ACTIONS,
        *_refunds.ACTIONS,
    ),
    foe=FoeForm(Foe, make_foe, ("weapon", "damage", "reach", "venom"), "weapons"),
    tactic=tactic,
    reminder=reminder(USUAL_STEP),
    group_actions=seen_by_players(*_group_actions.GROUP_ACTIONS, *_cooperation.GROUP_ACTIONS),
    shared=_cooperation.LongAction,
    turn_order=_turns.turn_order,
    stat_block=stat_block,
    belongings=["equipment", "weapons", "protections"],
    targets=TARGETS,
    purchases=_advancement.purchases,
    implied=_status.free_languages,
    conditions=_conditions.USUAL_EXPOSURES,
    experience=_advancement.experience,
)
