"""Actions on several characters at once. Each applies whole, or not at all."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rules._core import engine
from rules._core.actions import Action, Cast, GroupAction, Role, Told
from rules._core.errors import AgainstTheRules, FeuilletError, Refused
from rules._core.game import Game
from rules._core.shapes import shapes_of
from rules._core.table import MoreDice, Table
from rules._core.text import Text, _
from rules._party.troupe import Seat, Troupe


class TargetRefused(Refused):
    """One target of several refused; the others could go ahead without it."""

    def __init__(self, seat: Seat, why: Text, *, overrulable: bool = False) -> None:
        super().__init__(_("{name}: {why}", name=seat.character.title, why=why))
        self.seat_id = seat.id
        self.overrulable = overrulable


def act(
    troupe: Troupe, seat_id: str, action: Action[Any], raw: Mapping[str, object], table: Table
) -> tuple[Troupe, Told]:
    seat, earlier = troupe.seat(seat_id), len(table.rolled)
    try:
        character, report = engine.perform(action, seat.character, raw, table)
    except MoreDice:
        raise
    except FeuilletError as error:
        raise TargetRefused(seat, error.message, overrulable=isinstance(error, AgainstTheRules)) from None
    told = Told(seat.character.title, report, table.rolled[earlier:], (seat_id,))
    return troupe.with_character(seat_id, character), told


def apply_role(
    troupe: Troupe,
    ids: Iterable[str],
    role: Role,
    amount: int | None,
    params: Mapping[str, Mapping[str, object]],
    table: Table,
) -> tuple[Troupe, list[Told]]:
    """Damage, healing, rest… for each seat by its own game's rule. `params` goes by game id."""
    told = []
    for seat in troupe.seats(ids):
        action = engine.action_for(seat.game, role)
        if action is None:
            raise TargetRefused(seat, _("this game has no rule for “{role}”.", role=role))
        raw = dict(params.get(seat.game.id, {}))
        if action.amount and amount is not None:
            raw[action.amount] = amount
        troupe, one = act(troupe, seat.id, action, raw, table)
        told.append(one)
    return troupe, told


def award_column(action: Action[Any]) -> str:
    """The parameter of an award whose choices are the grid's columns."""
    return next(name for name, shape in shapes_of(action.params).items() if shape.kind == "choice")


def award(
    troupe: Troupe, grid: Mapping[tuple[str, str], int], note: str, table: Table
) -> tuple[Troupe, list[Told]]:
    """`grid` gives the points for each seat and column."""
    told: list[Told] = []
    for (seat_id, column), points in grid.items():
        action = engine.action_for(troupe.seat(seat_id).game, Role.AWARD)
        if action and points:
            raw = {award_column(action): column, action.amount: points, "note": note}
            troupe, one = act(troupe, seat_id, action, raw, table)
            told.append(one)
    return troupe, told


def play_group(
    troupe: Troupe,
    game: Game[Any],
    action: GroupAction[Any],
    ids: Sequence[str],
    raw: Mapping[str, object],
    table: Table,
) -> tuple[Troupe, list[Told]]:
    if action.who == "party":
        ids = [seat.id for seat in troupe.members.values() if seat.game is game]
    seats = troupe.seats(ids)
    if any(seat.game is not game for seat in seats):
        raise Refused(_("This rule needs characters of the same game."))
    if action.who == "pair" and len(set(ids)) != 2:
        raise Refused(_("Choose two different characters: who acts, and the target."))
    if action.who == "several" and not ids:
        raise Refused(_("Select at least one character."))
    held = troupe.party.table_for(game.id)
    before = Cast(tuple(seat.character for seat in seats), held.shared)
    after, report = action.run(before, engine.read_params(action.params, raw), table)
    for seat, character in zip(seats, after.characters, strict=True):
        troupe = troupe.with_character(seat.id, character)
    if after.shared != held.shared:
        troupe = troupe._replace(party=troupe.party.with_table(held.but(shared=after.shared)))
    return troupe, [Told(action.label, report, table.rolled, tuple(ids))]
