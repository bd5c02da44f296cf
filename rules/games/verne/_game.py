"""Verne's `Game`, and its rules in brief."""

from rules._core.actions import seen_by_players
from rules._core.game import FoeForm, Game
from rules._model.text import Catalogue, joined
from rules.games.verne import (
    INFO,
    _checks,
    _combat,
    _compass,
    _conditions,
    _damage,
    _derived,
    _foe,
    _group_actions,
    _healing,
    _lamp,
    _notebook,
    _status,
    _turns,
)
from rules.games.verne._arrangement import ARRANGEMENT
from rules.games.verne._character import Naturalist
from rules.games.verne._creation import CREATION
from rules.games.verne._stat_block import stat_block, tactic
from rules.games.verne._targets import TARGETS

_ = Catalogue("verne")

REMINDER = (
    (
        _("Tests"),
        _(
            "Reach the difficulty with 2D6 + trait + talent: 6–8 ordinary, 9–11 demanding, 12–16 dangerous, "
            "17–30 legendary. Criticals: 15 or more, 5 or less. Our ruling: the difficulty comes first; a "
            "narrow miss is a partial success; on a critical failure the GM may break the lamp."
        ),
    ),
    (
        _("Advantage and Disadvantage"),
        _(
            "Roll 3D6. Keep the best two when your profession or hobby fits, or with the magnifier up close; "
            "keep the worst two under a handicap. Our ruling: they cancel out."
        ),
    ),
    (
        _("Combat"),
        _(
            "Initiative is 2D6 + Mental, and the guide wins ties. Attack with 2D6 + Physical + weapon "
            "against Defence: the three traits plus equipment. A critical success adds 2 to the weapon's "
            "damage. Fleeing takes Physical 9 (mastodon) or 12 (plesiosaur)."
        ),
    ),
    (
        _("Thirst, blindness, darkness"),
        _(
            "Thirst and blindness give Disadvantage on Physical; darkness, on attack, parry and perception. "
            "Blindness lasts 1D4 rounds or until Mental 9; Pied de Glace spares those roped to the guide. "
            "Find water: Observation 9, once a day. Improvise a light: Mental 9. Our ruling: Observation is "
            "Mental and counts as perception; blindness ends with the scene."
        ),
    ),
    (
        _("Axel's Notebook"),
        _(
            "After a failed or partial scientific test, write a note and the GM gives you a clue. Once a "
            "scene, three times a game night, never in combat or in a fall. Noting a New Phenomenon restores "
            "the scene's use (our ruling: within the three)."
        ),
    ),
    (
        _("Lamp and Compass"),
        _(
            "The lamp lasts 8 hours and adds 1 to Defence (our ruling: while it shines). Outside combat and "
            "tests, Otto Lidenbrock's Compass tells its bearer whether something notable lies near: once a "
            "game night, and again after exploring new ground."
        ),
    ),
    (_("New Phenomena"), _notebook.PHENOMENA),
    (
        _("Examples of difficulties"),
        joined(
            (_("{name}: {line}", name=name, line=examples) for _lowest, name, examples in _checks.BANDS), " "
        ),
    ),
    (
        _("Creatures"),
        _(
            "Animals defend their ground and bear no grudge: fleeing, going round or watching comes before "
            "fighting. Spores and the eel's flash blind. Veilleurs and animals see in the dark better than "
            "you do; troglobites shy from the lamp."
        ),
    ),
)

GAME = Game(
    id="verne",
    info=INFO,
    creation=CREATION,
    arrangement=ARRANGEMENT,
    character=Naturalist,
    derive=_derived.derive,
    states=_status.states,
    warnings=_status.warnings,
    todo=_status.todo,
    summary=_status.summary,
    actions=seen_by_players(
        *_checks.ACTIONS,
        *_damage.ACTIONS,
        *_healing.ACTIONS,
        *_combat.ACTIONS,
        _turns.INITIATIVE,
        *_notebook.ACTIONS,
        *_compass.ACTIONS,
        *_lamp.ACTIONS,
        *_conditions.ACTIONS,
        *_turns.ACTIONS,
    ),
    foe=FoeForm(_foe.Foe, _foe.make_foe, ("weapon", "bonus", "damage", "blinds"), "weapons"),
    tactic=tactic,
    reminder=REMINDER,
    group_actions=seen_by_players(
        *_combat.GROUP_ACTIONS, *_healing.GROUP_ACTIONS, *_group_actions.GROUP_ACTIONS
    ),
    shared=_group_actions.Expedition,
    turn_order=_turns.turn_order,
    due=_conditions.due,
    stat_block=stat_block,
    belongings=["equipment", "weapons"],
    targets=TARGETS,
)
