"""Prepares the board's rules between characters."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from rules._core.actions import NOTHING
from rules._runner.request import Request
from ui._board.forms import PairForm
from ui._board.party_controller import PartyController
from ui._model.prepared_action import PreparedAction


def group_action(
    controller: PartyController,
    game_id: str,
    action_id: str,
    ids: Sequence[str],
    initial: Mapping[str, object] = NOTHING,
) -> PreparedAction:
    def choose_others(pair: Sequence[str], raw: Mapping[str, object]) -> None:
        kept = {name: value for name, value in raw.items() if not action.spec.field_types[name].meta.among}
        controller.workspace.prepared.emit(group_action(controller, game_id, action_id, pair, kept))

    action = controller.action(Request("group", action_id, tuple(ids), initial, game_id))
    rows = [
        (each.id, each.character.title)
        for each in controller.loaded.participants()
        if each.game.id == game_id
    ]
    return (
        replace(action, forms={action_id: partial(PairForm, rows, ids, choose_others)})
        if action.is_pair
        else action
    )
