"""The board's actions, as tasks for the dice panel."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rules._core import engine
from rules._core.actions import ActionKind, FollowUp, GroupAction, ReportEntry
from rules._core.character import Character
from rules._core.context import ActionContext
from rules._core.errors import FeuilletError, Refused
from rules._core.field_types import field_types_of
from rules._core.fields import FieldMeta
from rules._core.game import Game
from rules._core.registry import game_info
from rules._core.text import Text, _, joined
from rules._party import fight, group_actions
from rules._party.group_actions import TargetRefused
from rules._party.loaded_party import LoadedParty
from ui._board.party_controller import PartyController
from ui._model.prepared_action import ActionEffect, PreparedAction

Rule = Callable[[LoadedParty, Mapping[str, object], ActionContext], tuple[LoadedParty, Sequence[ReportEntry]]]
_MOST_NAMES = 6


def board_action(controller: PartyController, label: Text, rule: Rule, **details: Any) -> PreparedAction:
    def play(raw: Mapping[str, object], context: ActionContext) -> ActionEffect:
        return controller.played(*rule(controller.loaded, raw, context), context)

    return PreparedAction(label, play, controller.document, follow=partial(_follow, controller), **details)


def names_of(controller: PartyController, ids: Sequence[str]) -> Text:
    names = [participant.character.title for participant in controller.loaded.participants(ids[:_MOST_NAMES])]
    return joined([*names, "…" if len(ids) > _MOST_NAMES else ""])


def character_of(controller: PartyController, row_id: str) -> Any:
    return controller.loaded.participant(row_id).character if row_id in controller.loaded.ids() else None


def _without(
    ids: Sequence[str], again: Callable[[list[str]], PreparedAction]
) -> Callable[[FeuilletError], PreparedAction | None]:
    def others(error: FeuilletError) -> PreparedAction | None:
        left = [each for each in ids if isinstance(error, TargetRefused) and each != error.row_id]
        return again(left) if left else None

    return others


def kind_action(
    controller: PartyController,
    ids: Sequence[str],
    kind: ActionKind,
    amount: int | None,
    params: Mapping[str, Mapping[str, object]],
) -> PreparedAction:
    return board_action(
        controller,
        joined([kind, "" if amount is None else amount], " "),
        lambda loaded, _raw, context: group_actions.apply_kind(loaded, ids, kind, amount, params, context),
        about=names_of(controller, ids),
        without=_without(ids, lambda left: kind_action(controller, left, kind, amount, params)),
        apart=lambda: [kind_action(controller, [each], kind, amount, params) for each in ids],
        once=True,
    )


def row_action(controller: PartyController, row_id: str, follow_up: FollowUp) -> PreparedAction:
    participant = controller.loaded.participant(row_id)
    action = engine.action_named(participant.game, follow_up.action)

    def rule(
        loaded: LoadedParty, raw: Mapping[str, object], context: ActionContext
    ) -> tuple[LoadedParty, list[ReportEntry]]:
        loaded, told = group_actions.act(loaded, row_id, action, raw, context)
        return loaded, [told]

    return board_action(
        controller,
        follow_up.label,
        rule,
        about=participant.character.title,
        hint=action.hint,
        params=action.params,
        initial=follow_up.params,
        character=lambda _about: character_of(controller, row_id),
        accent=game_info(participant.game.id).accent,
        once=True,
    )


def initiative_action(controller: PartyController, chosen: Sequence[str] | None) -> PreparedAction:
    """By default, for those who still have none when it is rolled.

    Each of its parameters is a yes-or-no one, and holds the seats for which it is ticked.
    """

    def rolling() -> Sequence[str]:
        return fight.without_initiative(controller.loaded) if chosen is None else chosen

    def rule(
        loaded: LoadedParty, raw: Mapping[str, object], context: ActionContext
    ) -> tuple[LoadedParty, list[ReportEntry]]:
        if not (ids := rolling()) and chosen is None:
            raise Refused(_("Everyone has an initiative."))
        ticked = {name: who for name, who in raw.items() if isinstance(who, tuple)}
        params = {each: {name: True for name, who in ticked.items() if each in who} for each in ids}
        return fight.roll_initiative(loaded, ids, params, context)

    return board_action(
        controller,
        _("Initiative"),
        rule,
        about=names_of(controller, rolling()),
        hint=_("Everyone rolls, from the top down. To type a result instead, click its cell or press F2."),
        apart=lambda: [initiative_action(controller, [each]) for each in rolling()],
        once=True,
    )


def secret_test(
    controller: PartyController, game: Game[Character], ids: Sequence[str], initial: Mapping[str, object]
) -> PreparedAction:
    action, last = engine.action_for(game, ActionKind.TEST), dict(initial)
    assert action

    def rule(
        loaded: LoadedParty, raw: Mapping[str, object], context: ActionContext
    ) -> tuple[LoadedParty, list[ReportEntry]]:
        last.update(raw)
        loaded, told = group_actions.apply_kind(loaded, ids, ActionKind.TEST, None, {game.id: raw}, context)
        return loaded, [one._replace(about=_("{name}, in secret", name=one.about)) for one in told]

    return board_action(
        controller,
        ActionKind.TEST.label,
        rule,
        about=names_of(controller, ids),
        hint=_("The results go in the party's log, which players do not get."),
        params=action.params,
        initial=initial,
        character=lambda _about: game.character(),  # nobody's own rows apply to all
        without=_without(ids, lambda left: secret_test(controller, game, left, last)),
        apart=lambda: [secret_test(controller, game, [each], last) for each in ids],
        accent=game_info(game.id).accent,
    )


def group_action(
    controller: PartyController,
    game: Game[Character],
    action: GroupAction[Character],
    ids: Sequence[str],
    initial: Mapping[str, object],
) -> PreparedAction:
    from ui._board.forms import PairForm

    def offering(meta: FieldMeta) -> Any:
        return character_of(controller, ids[-1 if meta.of_target else 0]) if ids else None

    def recast(pair: Sequence[str], raw: Mapping[str, object]) -> None:
        kept = {
            name: value for name, value in raw.items() if not field_types_of(action.params)[name].meta.among
        }
        controller.workspace.prepared.emit(group_action(controller, game, action, pair, kept))

    participants = [
        (participant.id, participant.character.title)
        for participant in controller.loaded.participants()
        if participant.game is game
    ]
    return board_action(
        controller,
        action.label,
        lambda loaded, raw, context: group_actions.play_group(loaded, game, action, ids, raw, context),
        about=names_of(controller, ids) if action.who == "several" else "",
        hint=action.hint,
        params=action.params,
        initial=initial,
        character=offering,
        apart=lambda: [
            group_action(controller, game, action, [each], {}) for each in ids if action.rolled_apart
        ],
        form=partial(PairForm, participants, ids, recast) if action.who == "pair" else None,
        accent=game_info(game.id).accent,
    )


def _follow(controller: PartyController, told: ReportEntry, follow_up: FollowUp) -> PreparedAction:
    row_id = told.participants[follow_up.subject]
    game = controller.loaded.participant(row_id).game
    others = [each for each in told.participants if each != row_id]
    for action in game.group_actions if len(others) == 1 else ():
        # A riposte: the same rule between the two, the other way round.
        if action.id == follow_up.action and action.who == "pair":
            known = {
                name: value
                for name, value in follow_up.params.items()
                if name in field_types_of(action.params)
            }
            return replace(
                group_action(controller, game, action, [row_id, *others], known),
                label=follow_up.label,
                once=True,
            )
    return row_action(controller, row_id, follow_up)
