"""The game's definition: its actions and its printed rules."""

from functools import partial

from rules._core.actions import (
    Action,
    ActionKind,
    Amount,
    FollowUp,
    GroupAction,
    NoParams,
    Phrase,
    Topic,
    Verb,
    seen_by_players,
)
from rules._core.game import Currency, FoeForm, Game
from rules._model.text import joined
from rules.games.simulacres import (
    INFO,
    _advancement,
    _checks,
    _damage,
    _group_actions,
    _healing,
    _madness,
    _status,
    _turns,
)
from rules.games.simulacres._arrangement import ARRANGEMENT
from rules.games.simulacres._character import Adventurer
from rules.games.simulacres._creation import CREATION
from rules.games.simulacres._derived import derive
from rules.games.simulacres._enums import Coin, Track, _
from rules.games.simulacres._foe import Foe, make_foe
from rules.games.simulacres._stat_block import stat_block
from rules.games.simulacres._targets import TARGETS

_MONEY = [
    Currency(coin, f"coins.{coin}", (french, f"pièce {of}", f"pièces {of}", f"{coin} coins"), unit)
    for coin, french, of, unit in (
        (Coin.COPPER.value, "cuivre", "de cuivre", _("copper")),
        (Coin.SILVER.value, "argent", "d’argent", _("silver")),
        (Coin.GOLD.value, "or", "d’or", _("gold")),
    )
]


def _phrase_of_points(
    verb: Verb, _character: Adventurer, params: _damage.Damage | _healing.Heal, amount: Amount
) -> Phrase:
    return Phrase(verb, joined([amount.text, params.track.short], " "))


_ACTIONS: tuple[Action[Adventurer], ...] = (
    Action("test", _("Test"), _checks.OrdinaryTest, _checks.ordinary_test, kind=ActionKind.TEST),
    Action(
        "damage",
        _("Damage"),
        _damage.Damage,
        _damage.damage,
        kind=ActionKind.DAMAGE,
        amount="amount",
        phrase=partial(_phrase_of_points, Verb.DRAIN),
    ),
    Action(
        "heal",
        _("Care"),
        _healing.Heal,
        _healing.heal,
        _("Lifts markers from one track, and ends its state."),
        ActionKind.HEAL,
        "amount",
        phrase=partial(_phrase_of_points, Verb.RESTORE),
    ),
    Action(
        "rest_turn",
        _("Rest for a turn"),
        NoParams,
        _healing.rest_turn,
        _("A turn of doing nothing restores 1 PS."),
        ActionKind.REST,
    ),
    Action(
        "end_turn",
        _("End the turn"),
        NoParams,
        _turns.end_turn,
        _("Restores 1 PM if none was lost during the turn."),
        ActionKind.END_TURN,
    ),
    Action("survival_test", _("Survival test"), _checks.StateTest, _checks.survival_test),
    Action("wake_test", _("Wake test"), _checks.StateTest, _checks.wake_test),
    Action("madness_roll", _("Roll on the madness table"), NoParams, _madness.madness_roll),
    Action("buy_ep", _("Buy 1 EP back"), NoParams, _healing.buy_ep, topic=Topic.HEALTH),
    Action(
        "inn",
        _("Stay at an inn"),
        _healing.Inn,
        _healing.inn,
        _("Humain kingdom only. After 1 turn, all PS and PM; after 3 turns, 1 PV; after 5 turns, 1 EP."),
        topic=Topic.TIME,
    ),
    Action(
        "healer",
        _("Visit a healer's shop"),
        _healing.Healer,
        _healing.healer,
        _("One may lie under a shop marker. Care is for one track."),
        topic=Topic.HEALTH,
    ),
    Action("night_passes", ActionKind.NIGHT.label, NoParams, _healing.night_passes, kind=ActionKind.NIGHT),
    Action(
        "award", _("Gain PA"), _advancement.Award, _advancement.award, kind=ActionKind.AWARD, amount="amount"
    ),
    Action(
        "discard",
        _("Discard an item"),
        _damage.Discard,
        _damage.discard,
        _("Its markers move to free places."),
        topic=Topic.GOODS,
    ),
    Action("lay_marker", _("Lay a marker"), _damage.LayMarker, _damage.lay_marker, topic=Topic.STATES),
    Action("lift_marker", _("Lift a marker"), _damage.LiftMarker, _damage.lift_marker, topic=Topic.STATES),
    Action(
        "between_games",
        _("Between games"),
        _turns.BetweenGames,
        _turns.between_games,
        _("Damage clears, except shocks, which cost 1 PA each (our ruling)."),
        ActionKind.START_EVENING,
    ),
    Action(
        "buy_talent",
        _("Buy a Talent"),
        _advancement.BuyTalent,
        _advancement.buy_talent,
        topic=Topic.ADVANCEMENT,
    ),
)

_GROUP_ACTIONS: tuple[GroupAction[Adventurer], ...] = (
    GroupAction(
        "attack",
        _("Attack"),
        _group_actions.Attack,
        _group_actions.attack,
        "pair",
        _group_actions.ATTACK_RULING,
        alone=FollowUp("", "test", {"component": "corps", "means": "action"}),
    ),
    GroupAction(
        "treat",
        _("Treat someone"),
        _healing.Heal,
        _group_actions.treat,
        "pair",
        _("Lifts markers from one track, and ends its state."),
        friendly=True,
    ),
    GroupAction(
        "next_game",
        _("Between games"),
        NoParams,
        _group_actions.next_game,
        "party",
        _("Damage clears, except shocks, which cost 1 PA each (our ruling)."),
    ),
)

_REMINDER = (
    (
        _("Test"),
        _(
            "Add a component, a means, any modifier and the luck die, then take away the misfortune die. "
            "That is the margin (MR). It succeeds above 0 (our ruling), or at 0 by house rule."
        ),
    ),
    (
        _("Markers"),
        _(
            "Each point lost puts a marker on a free place of your choice. A covered component point no "
            "longer counts in tests. A discarded card’s markers move elsewhere."
        ),
    ),
    (
        _("No point left"),
        _(
            "PV: coma; each turn, pass Body + Resistance or die. PS: unconscious; after one turn, "
            "Instincts + Desire wakes you and lifts MR markers. EP: madness. PM: anamantic; no PM comes "
            "back, and defocus becomes exhaustion."
        ),
    ),
    (
        _("Recovery"),
        _(
            "1 PS for a turn of doing nothing. 1 PM after a turn without losing any. 1 EP for 2 PA. "
            "PV need care. Care treats one track, and ends its state. Someone in a coma or unconscious "
            "neither acts nor rests (our ruling)."
        ),
    ),
    (
        _("Inn"),
        _("Humain kingdom only. After 1 turn, all PS and PM; after 3 turns, 1 PV; after 5 turns, 1 EP."),
    ),
)

GAME = Game(
    id="simulacres",
    info=INFO,
    creation=CREATION,
    arrangement=ARRANGEMENT,
    character=Adventurer,
    derive=derive,
    states=_status.states,
    warnings=_status.warnings,
    todo=_status.todo,
    summary=_status.summary,
    actions=seen_by_players(*_ACTIONS),
    foe=FoeForm(Foe, make_foe),
    tactic=lambda character, _defender: stat_block(character).attacks,
    reminder=_REMINDER,
    group_actions=seen_by_players(*_GROUP_ACTIONS),
    due=_status.due,
    stat_block=stat_block,
    belongings=["items"],
    stacks=lambda item: not any(map(item.pips, Track)),  # A marker may point at a card's pips.
    money=_MONEY,
    targets=TARGETS,
    experience=_advancement.experience,
)
