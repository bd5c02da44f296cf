"""Prepares the board's actions, and guesses who takes part."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from rules._core import engine
from rules._core.actions import NOTHING, ActionKind, GroupAction
from rules._core.game import Game, Move
from rules._model.character import Character
from rules._model.text import _
from rules._party import fight
from rules._play.action import Request, request_of_offer
from rules._registry import load_game
from ui._board.forms import PairForm
from ui._board.party_controller import PartyController
from ui._language import tr
from ui._model.prepared_action import PreparedAction


def prepare_group(
    controller: PartyController,
    game_id: str,
    action_id: str,
    ids: Sequence[str],
    initial: Mapping[str, object] = NOTHING,
) -> None:
    def choose_others(pair: Sequence[str], raw: Mapping[str, object]) -> None:
        def still_holds(name: str) -> bool:
            field_type = action.spec.field_types[name]
            same_owner = pair[field_type.meta.of_target] == ids[field_type.meta.of_target]
            chosen = raw[name] != field_type.default or name in params
            return chosen and (same_owner or not field_type.meta.among)

        prepare_group(controller, game_id, action_id, pair, {k: v for k, v in raw.items() if still_holds(k)})

    params = {**_rule(load_game(game_id), action_id).at_the_table, **initial}
    for_everyone = _rule(load_game(game_id), action_id).who == "party"
    action = controller.action(
        Request("group", action_id, tuple(ids), params, game_id, for_everyone=for_everyone)
    )
    if action.is_pair:
        action = replace(action, forms={action_id: partial(PairForm, controller, ids, choose_others)})
    controller.workspace.prepared.emit(action)


def prepare_move(controller: PartyController, row_id: str, move: Move) -> None:
    game = controller.loaded.stored(row_id).game
    if move.aimed and (others := _partners(controller, game, _rule(game, move.action), row_id)):
        rule = _rule(game, move.action)
        first = others[:1] if rule.who == "pair" else []
        prepare_group(controller, game.key, move.action, [row_id, *first], move.params)
    elif alone := engine.without_target(game, move):
        controller.prepare(request_of_offer(alone, (row_id,)))
    else:
        controller.workspace.noticed.emit(
            tr("This needs a target of the same game. Roll a test, then type the damage.")
        )


def secret_test(controller: PartyController, ids: list[str], *, for_everyone: bool = False) -> PreparedAction:
    test = engine.action_for(controller.loaded.participant(ids[0]).game, ActionKind.TEST)
    assert test
    request = Request("character", test.id, tuple(ids), secret=True, for_everyone=for_everyone)
    action = controller.action(request, _("Secret test"))
    return replace(action, explanation=_("The results go in the party's log, which players do not get."))


def everyone_of(controller: PartyController, game: Game[Character]) -> list[str]:
    return [each for each in controller.loaded.everyone() if controller.loaded.stored(each).game is game]


def who_takes_part(
    controller: PartyController, game: Game[Character], action: GroupAction[Character], chosen: list[str]
) -> list[str]:
    """Of two selected, the first acts. With one selected, it is the target of whoever has the turn."""
    loaded, turn = controller.loaded, controller.party.fight.turn
    ids = [each for each in loaded.ids() if loaded.stored(each).game is game]
    chosen = [each for each in chosen if each in ids]
    if action.who == "aimed":
        actor = turn if turn in ids else next(iter([*chosen, *ids]), "")
        return list(dict.fromkeys([actor, *chosen])) if actor else []
    if action.who != "pair":
        return chosen if action.who == "several" and chosen else everyone_of(controller, game)
    if len(chosen) >= 2 or not ids:
        return chosen[:2]
    target, actor = next(iter(chosen), ""), turn if turn in ids else ""
    if actor and target and _fits(controller, action, actor, target):
        return [actor, target]
    if action.friendly and target:
        return [*_partners(controller, game, action, target)[:1], target]
    actor = actor or target or ids[0]
    return [actor, *_partners(controller, game, action, actor)[:1]]


def _rule(game: Game[Character], action_id: str) -> GroupAction[Character]:
    return next(each for each in game.group_actions if each.id == action_id)


def _fits(controller: PartyController, action: GroupAction[Character], one: str, other: str) -> bool:
    stored = controller.loaded.stored
    return one != other and (stored(one).hostile == stored(other).hostile) == action.friendly


def _partners(
    controller: PartyController, game: Game[Character], action: GroupAction[Character], of: str
) -> list[str]:
    """List the likeliest first: on the right side, there, and standing. Only a foe knows of hidden ones."""
    loaded = controller.loaded
    unknown = {of, *(foe.id for foe in loaded.party.foes if foe.hidden and not loaded.stored(of).hostile)}
    others = (each for each in loaded.ids() if each not in unknown and loaded.stored(each).game is game)
    away = loaded.away()
    return sorted(
        others,
        key=lambda each: (not _fits(controller, action, of, each), each in away, fight.is_out(loaded, each)),
    )
