"""Plays the games' own actions: on each character named, or between characters."""

from functools import partial

from rules._core import engine
from rules._core.actions import Action, ActionKind, GroupAction, Participants, ReportEntry
from rules._core.context import ActionContext
from rules._model.character import Character
from rules._model.errors import Misuse, Refused
from rules._model.field_types import FieldType, field_types_of
from rules._model.parsing import not_among
from rules._model.text import _
from rules._party.acting import TargetRefused, act
from rules._party.loaded_party import LoadedParty, Participant
from rules._registry import load_game
from rules._runner.request import Effect, Playable, Request, params_for


def on_each(loaded: LoadedParty, request: Request) -> Playable:
    """By kind, each follows its own game's rule, and `amount` is the number that this rule takes."""
    actions = {each.game.id: action_of(each, request) for each in loaded.participants(request.on)}
    if not actions:
        raise Refused(_("Select at least one character."))
    field_types: dict[str, FieldType] = {}
    for game_id, action in actions.items():
        for name, field_type in field_types_of(action.params).items():
            field_types.setdefault(
                "amount" if request.mode == "kind" and name == action.amount else name, field_type
            )
            for given in request.params.keys() & {name, f"{game_id}.{name}"}:
                field_types.setdefault(given, field_type)
    first = next(iter(actions.values()))
    if request.mode == "character":
        return Playable(first.label, field_types, _play_each, first.hint)
    if "amount" in request.params:  # typed before the kind was chosen, and of no use to some
        field_types.setdefault("amount", engine.AMOUNT)
    return Playable(ActionKind(request.action).label, field_types, _play_each)


def action_of(participant: Participant, request: Request) -> Action[Character]:
    if request.mode == "character":
        return engine.action_named(participant.game, request.action)
    kind = ActionKind(request.action)
    if action := engine.action_for(participant.game, kind):
        return action
    raise TargetRefused(participant, _("this game has no rule for “{kind}”.", kind=kind))


def _play_each(loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
    entries = []
    for participant in loaded.participants(request.on):
        action, raw = action_of(participant, request), params_for(request, participant.game.id)
        if request.mode == "kind" and (amount := raw.pop("amount", None)) is not None and action.amount:
            raw[action.amount] = amount
        raw = {name: value for name, value in raw.items() if name in field_types_of(action.params)}
        loaded, entry = act(loaded, participant.id, action, raw, context, named=len(request.on) > 1)
        entries.append(entry)
    return loaded, entries


def group_action(request: Request) -> GroupAction[Character]:
    actions = {action.id: action for action in load_game(request.game).group_actions}
    if request.action not in actions:
        raise Misuse(not_among(request.action, list(actions)))
    return actions[request.action]


def between(_loaded: LoadedParty, request: Request) -> Playable:
    action = group_action(request)
    return Playable(action.label, field_types_of(action.params), partial(_play_group, action), action.hint)


def _play_group(
    action: GroupAction[Character], loaded: LoadedParty, request: Request, context: ActionContext
) -> Effect:
    participants = loaded.participants(request.on)
    game = load_game(request.game)
    if any(each.game.id != game.id for each in participants):
        raise Refused(_("This rule needs characters of the same game."))
    if any(each.game is not game for each in participants):
        raise Refused(
            _("They play different versions of their game. Open their sheets to bring them up to date.")
        )
    if action.who == "pair" and len(set(request.on)) != 2:
        raise Refused(_("Choose two different characters: who acts, and the target."))
    if action.who == "several" and not participants:
        raise Refused(_("Select at least one character."))
    settings = loaded.party.settings_for(game.id)
    before = Participants(tuple(each.character for each in participants), settings.shared)
    after, report = engine.perform_group(action, before, request.params, context)
    for participant, character in zip(participants, after.characters, strict=True):
        loaded = loaded.with_character(participant.id, character)
    if after.shared != settings.shared:
        loaded = loaded._replace(party=loaded.party.with_settings(settings.replace(shared=after.shared)))
    return loaded, [ReportEntry(action.label, report, context.rolled, request.on)]
