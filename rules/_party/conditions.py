"""The conditions that the GM can give from the board, whatever the game."""

from collections.abc import Sequence
from itertools import islice

from rules._core.actions import ActionKind, FollowUp
from rules._core.common_actions import ADD_STATE, condition_choices
from rules._core.game import Game
from rules._model.character import Character
from rules._party.record import Record

_RECORDS_READ = 500


def conditions_of(game: Game[Character]) -> list[FollowUp]:
    """List the choices of its action for conditions, then those that the game adds."""
    listed = condition_choices(game)
    return list({each.label: each for each in (*listed, *game.conditions)}.values())


def recent_conditions(offered: Sequence[FollowUp], records: Sequence[Record]) -> list[FollowUp]:
    """List those last given, the latest first. A state that the GM named is one too."""
    recent: dict[object, FollowUp] = {}
    actions = {ActionKind.CONDITION, *(each.action for each in offered)}
    for record in islice(reversed(records), _RECORDS_READ):
        if record.action == ADD_STATE.id and isinstance(name := record.params.get("name"), str):
            recent.setdefault(name, FollowUp(name, record.action, record.params))
        for each in offered if record.action in actions else ():
            if record.action in (each.action, ActionKind.CONDITION) and all(
                record.params.get(name) == value for name, value in each.params.items()
            ):
                recent.setdefault(each.label, each)
    return list(recent.values())
