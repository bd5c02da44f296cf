"""Finds what a request names: its action, and its rows."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from rules._core import engine
from rules._core.actions import ActionKind
from rules._model.errors import Misuse, Refused
from rules._model.field_types import field_types_of
from rules._model.parsing import not_among, search_key
from rules._model.rows import ambiguous
from rules._model.text import _
from rules._model.validation_messages import excerpt
from rules._party.loaded_party import LoadedParty
from rules._play import game_actions
from rules._play.action import PartyAction, Request
from rules._play.actions import (
    companions,
    evening,
    fight,
    foes,
    house_rules,
    items,
    lore,
    members,
    nights,
    powers,
    purse,
    sheets,
    trade,
    waiting,
)

PARTY_ACTIONS: dict[str, PartyAction[Any]] = {
    each.id: each
    for module in (
        members,
        foes,
        fight,
        evening,
        purse,
        waiting,
        house_rules,
        sheets,
        items,
        trade,
        powers,
        companions,
        lore,
        nights,
    )
    for each in vars(module).values()
    if isinstance(each, PartyAction)
}
_NEVER_BY_DEFAULT = (ActionKind.DAMAGE, ActionKind.CONDITION)
_CHOOSE_TWO = _("Choose two different characters: who acts, and the target.")


def action_of(loaded: LoadedParty, request: Request) -> PartyAction[Any]:
    """Return its declaration: the party's own, or a game's in the same shape."""
    match request.mode:
        case "character":
            return game_actions.adapt_by_id(loaded, request)
        case "kind":
            return game_actions.adapt_by_kind(loaded, request)
        case "group":
            return game_actions.adapt_rule(request.game, request.action)
    if request.action not in PARTY_ACTIONS:
        raise Misuse(not_among(request.action, list(PARTY_ACTIONS)))
    return PARTY_ACTIONS[request.action]


def row_id_of(loaded: LoadedParty, wanted: str) -> str:
    """Find a row by its id, or else by its name."""
    rows = [row.id for row in (*loaded.party.members, *loaded.party.foes)]
    if wanted in (ids := dict.fromkeys([*rows, *loaded.ids(), *loaded.shared_sheets()])):
        return wanted
    found = [row_id for row_id in ids if search_key(str(loaded.name_of(row_id))) == search_key(wanted)]
    if len(found) > 1:
        raise ambiguous(wanted, found)
    if not found:
        raise Refused(_("There is no “{name}” at this table.", name=excerpt(wanted)))
    return found[0]


def lone_request(loaded: LoadedParty, action: str, row_id: str, names: Collection[str]) -> Request:
    """Say what an action's name means on a sheet: its game's action, or one that any character has."""
    common = PARTY_ACTIONS.get(action)
    is_common = common is not None and not common.needs_party
    if common and is_common and action in engine.actions_of(loaded.stored(row_id).game):
        is_common = not _games_action_is_meant(loaded, replace(common, yields_to_games=True), [row_id], names)
    return Request("party" if is_common else "character", action, (row_id,))


def request_for(
    loaded: LoadedParty, action: str, on: Sequence[str], targets: Sequence[str], names: Collection[str]
) -> Request:
    """Say what an action's name means with these rows and parameters. With no row, it is for everyone."""
    on = tuple(dict.fromkeys(on))
    own_action = PARTY_ACTIONS.get(action)
    if (
        own_action
        and own_action.subjects == "aimed"
        and not _is_a_games(loaded, own_action, on, targets, names)
    ):
        if len(on) != 1:
            raise Misuse(_("Choose one character."))
        return Request("party", action, (*on, *targets))
    if target := next(iter(targets), "") or _waiting_target(loaded, action, on):
        if len(on) != 1:
            raise Misuse(_CHOOSE_TWO)
        game_key = loaded.participant(on[0]).game.key
        if (subjects := game_actions.adapt_rule(game_key, action).subjects) not in ("pair", "aimed"):
            raise Misuse(_("“{action}” has no target.", action=action))
        if subjects == "pair" and len(targets) > 1:
            raise Misuse(_CHOOSE_TWO)
        return Request("group", action, (*on, target, *targets[1:]), game=game_key)
    ids = on or tuple(loaded.everyone())
    if action in PARTY_ACTIONS and not _games_action_is_meant(loaded, PARTY_ACTIONS[action], ids, names):
        return Request("party", action, on)
    games = list(dict.fromkeys(each.game for each in loaded.participants(ids)))
    rules = [(game, each) for game in games for each in game.group_actions if each.id == action]
    grouped = [game for game, rule in rules if rule.who not in ("pair", "aimed")]
    if len(grouped) == 1 and (len(games) == 1 or not on):
        of_game = tuple(each.id for each in loaded.participants(ids) if each.game is grouped[0])
        return Request("group", action, of_game, game=grouped[0].key, for_everyone=not on)
    own = [found for game in games if (found := engine.actions_of(game).get(action))]
    kind = action if action in list(ActionKind) else None
    if not on and (
        not games or any(each in _NEVER_BY_DEFAULT for each in (kind, *(found.kind for found in own)))
    ):
        raise Misuse(_("Say who, with --on."))
    if kind and not (len(games) == len(own) == 1 and set(names) <= field_types_of(own[0].params).keys()):
        return Request("kind", action, ids, for_everyone=not on)
    if rules and not own:
        raise Misuse(_CHOOSE_TWO)
    return Request("character", action, ids, for_everyone=not on)


def _waiting_target(loaded: LoadedParty, action: str, on: Sequence[str]) -> str:
    """Return who struck a blow that waits, since the offer of a reaction names only who was hit."""
    rows = (row for row in loaded.party.pending if (row.on,) == on and row.needs_its_target)
    return next((each.target for row in rows for each in row.answers if each.action == action), "")


def _is_a_games(
    loaded: LoadedParty,
    own: PartyAction[Any],
    on: Sequence[str],
    targets: Sequence[str],
    names: Collection[str],
) -> bool:
    """A game file may have given that name to an action, or to a rule between two."""
    if not targets:
        return _games_action_is_meant(loaded, own, on or loaded.everyone(), names)
    rules = (rule for each in loaded.participants(on) for rule in each.game.group_actions)
    return any(rule.id == own.id and set(names) <= field_types_of(rule.params).keys() for rule in rules)


def _games_action_is_meant(
    loaded: LoadedParty, own: PartyAction[Any], ids: Sequence[str], names: Collection[str]
) -> bool:
    """Where a game's action and the party's share a name, the parameters given tell which is meant."""
    games = {loaded.stored(each).game for each in ids if loaded.has(each)}
    namesakes = [found for game in games if (found := engine.actions_of(game).get(own.id))]
    if not namesakes or len(namesakes) < len(games):
        return False
    if not set(names) <= {name for each in namesakes for name in field_types_of(each.params)}:
        return False
    declared = field_types_of(own.params)
    needed = {name for name, each in declared.items() if each.required}
    suits_the_party = needed <= set(names) and (bool(own.more_params) or set(names) <= declared.keys())
    return own.yields_to_games or not suits_the_party
