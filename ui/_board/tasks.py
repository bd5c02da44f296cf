"""The board's actions, as tasks for the dice panel."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rules._core import engine
from rules._core.actions import GroupAction, Offer, Role, Told
from rules._core.errors import FeuilletError, Refused
from rules._core.fields import About
from rules._core.game import Game
from rules._core.registry import card_of
from rules._core.shapes import shapes_of
from rules._core.table import Table
from rules._core.text import Text, _, joined
from rules._party import fight, together
from rules._party.together import TargetRefused
from rules._party.troupe import Troupe
from ui._board.roster import Roster
from ui._model.task import Play, Task

Rule = Callable[[Troupe, Mapping[str, object], Table], tuple[Troupe, Sequence[Told]]]
_MOST_NAMES = 6


def board_task(roster: Roster, label: Text, rule: Rule, **details: Any) -> Task:
    def play(raw: Mapping[str, object], table: Table) -> Play:
        return roster.played(*rule(roster.troupe, raw, table), table)

    return Task(label, play, roster.document, follow=partial(_follow, roster), **details)


def names_of(roster: Roster, ids: Sequence[str]) -> Text:
    names = [seat.character.title for seat in roster.troupe.seats(ids[:_MOST_NAMES])]
    return joined([*names, "…" if len(ids) > _MOST_NAMES else ""])


def character_of(roster: Roster, seat_id: str) -> Any:
    return roster.troupe.seat(seat_id).character if seat_id in roster.troupe.ids() else None


def _without(
    ids: Sequence[str], again: Callable[[list[str]], Task]
) -> Callable[[FeuilletError], Task | None]:
    def others(error: FeuilletError) -> Task | None:
        left = [each for each in ids if isinstance(error, TargetRefused) and each != error.seat_id]
        return again(left) if left else None

    return others


def role_task(
    roster: Roster,
    ids: Sequence[str],
    role: Role,
    amount: int | None,
    params: Mapping[str, Mapping[str, object]],
) -> Task:
    return board_task(
        roster,
        joined([role, "" if amount is None else amount], " "),
        lambda troupe, _raw, table: together.apply_role(troupe, ids, role, amount, params, table),
        about=names_of(roster, ids),
        without=_without(ids, lambda left: role_task(roster, left, role, amount, params)),
        apart=lambda: [role_task(roster, [each], role, amount, params) for each in ids],
        once=True,
    )


def seat_task(roster: Roster, seat_id: str, offer: Offer) -> Task:
    seat = roster.troupe.seat(seat_id)
    action = engine.action_named(seat.game, offer.action)

    def rule(troupe: Troupe, raw: Mapping[str, object], table: Table) -> tuple[Troupe, list[Told]]:
        troupe, told = together.act(troupe, seat_id, action, raw, table)
        return troupe, [told]

    return board_task(
        roster,
        offer.label,
        rule,
        about=seat.character.title,
        hint=action.hint,
        params=action.params,
        initial=offer.params,
        character=lambda _about: character_of(roster, seat_id),
        accent=card_of(seat.game.id).accent,
        once=True,
    )


def initiative_task(roster: Roster, chosen: Sequence[str] | None) -> Task:
    """By default, for those who still have none when it is rolled.

    Each of its parameters is a yes-or-no one, and holds the seats for which it is ticked.
    """

    def rolling() -> Sequence[str]:
        return fight.without_initiative(roster.troupe) if chosen is None else chosen

    def rule(troupe: Troupe, raw: Mapping[str, object], table: Table) -> tuple[Troupe, list[Told]]:
        if not (ids := rolling()) and chosen is None:
            raise Refused(_("Everyone has an initiative."))
        ticked = {name: who for name, who in raw.items() if isinstance(who, tuple)}
        params = {each: {name: True for name, who in ticked.items() if each in who} for each in ids}
        return fight.roll_initiative(troupe, ids, params, table)

    return board_task(
        roster,
        _("Initiative"),
        rule,
        about=names_of(roster, rolling()),
        hint=_("Everyone rolls, from the top down. To type a result instead, click its cell or press F2."),
        apart=lambda: [initiative_task(roster, [each]) for each in rolling()],
        once=True,
    )


def secret_test(roster: Roster, game: Game[Any], ids: Sequence[str], initial: Mapping[str, object]) -> Task:
    action, last = engine.action_for(game, Role.TEST), dict(initial)
    assert action

    def rule(troupe: Troupe, raw: Mapping[str, object], table: Table) -> tuple[Troupe, list[Told]]:
        last.update(raw)
        troupe, told = together.apply_role(troupe, ids, Role.TEST, None, {game.id: raw}, table)
        return troupe, [one._replace(about=_("{name}, in secret", name=one.about)) for one in told]

    return board_task(
        roster,
        Role.TEST.label,
        rule,
        about=names_of(roster, ids),
        hint=_("The results go in the party's log, which players do not get."),
        params=action.params,
        initial=initial,
        character=lambda _about: game.character(),  # nobody's own rows apply to all
        without=_without(ids, lambda left: secret_test(roster, game, left, last)),
        apart=lambda: [secret_test(roster, game, [each], last) for each in ids],
        accent=card_of(game.id).accent,
    )


def group_task(
    roster: Roster,
    game: Game[Any],
    action: GroupAction[Any],
    ids: Sequence[str],
    initial: Mapping[str, object],
) -> Task:
    from ui._board.forms import PairForm

    def offering(about: About) -> Any:
        return character_of(roster, ids[-1 if about.of_target else 0]) if ids else None

    def recast(pair: Sequence[str], raw: Mapping[str, object]) -> None:
        kept = {name: value for name, value in raw.items() if not shapes_of(action.params)[name].about.among}
        roster.workspace.prepared.emit(group_task(roster, game, action, pair, kept))

    seats = [(seat.id, seat.character.title) for seat in roster.troupe.seats() if seat.game is game]
    return board_task(
        roster,
        action.label,
        lambda troupe, raw, table: together.play_group(troupe, game, action, ids, raw, table),
        about=names_of(roster, ids) if action.who == "several" else "",
        hint=action.hint,
        params=action.params,
        initial=initial,
        character=offering,
        apart=lambda: [group_task(roster, game, action, [each], {}) for each in ids if action.rolled_apart],
        form=partial(PairForm, seats, ids, recast) if action.who == "pair" else None,
        accent=card_of(game.id).accent,
    )


def _follow(roster: Roster, told: Told, offer: Offer) -> Task:
    seat_id = told.seats[offer.subject]
    game = roster.troupe.seat(seat_id).game
    others = [each for each in told.seats if each != seat_id]
    for action in game.group_actions if len(others) == 1 else ():
        # A riposte: the same rule between the two, the other way round.
        if action.id == offer.action and action.who == "pair":
            known = {name: value for name, value in offer.params.items() if name in shapes_of(action.params)}
            return replace(
                group_task(roster, game, action, [seat_id, *others], known), label=offer.label, once=True
            )
    return seat_task(roster, seat_id, offer)
