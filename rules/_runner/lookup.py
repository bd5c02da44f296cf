"""Finds what a request names: its action, and its rows."""

from collections.abc import Callable, Iterable, Sequence

from rules._core import engine
from rules._core.actions import ActionKind
from rules._model.errors import Misuse, Refused
from rules._model.field_types import field_types_of
from rules._model.parsing import not_among, search_key
from rules._model.rows import ambiguous
from rules._model.text import _
from rules._model.validation_messages import excerpt
from rules._party.loaded_party import LoadedParty
from rules._runner import (
    character_actions,
    fight_actions,
    item_actions,
    loot_actions,
    party_actions,
    plain_actions,
    table_actions,
)
from rules._runner.request import Playable, Request

Finder = Callable[[LoadedParty, Request], Playable]
# A character can be asked these too, with no party.
PLAIN_ACTIONS: dict[str, Finder] = {
    "adjust": plain_actions.adjust,
    "add_modifier": plain_actions.add_modifier,
    "roll": plain_actions.roll,
    "take": item_actions.take,
    "use": item_actions.use,
}
PARTY_ACTIONS: dict[str, Finder] = {
    "add_member": party_actions.add_member,
    "add_foe": party_actions.add_foe,
    "keep_foe": party_actions.keep_foe,
    "add_to_encounter": party_actions.add_to_encounter,
    "start_encounter": party_actions.start_encounter,
    "remove": party_actions.remove,
    "start_fight": fight_actions.start_fight,
    "initiative": fight_actions.initiative,
    "set_initiative": fight_actions.set_initiative,
    "move": fight_actions.move,
    "next_turn": fight_actions.next_turn,
    "end_fight": fight_actions.end_fight,
    "set_status": table_actions.set_status,
    "mark_foes": table_actions.mark_foes,
    "night_passes": table_actions.night_passes,
    "start_evening": table_actions.start_evening,
    "end_evening": table_actions.end_evening,
    "share": loot_actions.share,
    "collect": loot_actions.collect,
    "give": loot_actions.give,
    "take_back": loot_actions.take_back,
    "award_grid": party_actions.award_grid,
    "house_rules": party_actions.house_rules,
    "shared": party_actions.shared,
    **PLAIN_ACTIONS,
}
_NEVER_BY_DEFAULT = (ActionKind.DAMAGE, ActionKind.CONDITION)


def playable(loaded: LoadedParty, request: Request) -> Playable:
    if request.mode == "group":
        return character_actions.between(loaded, request)
    if request.mode != "party":
        return character_actions.on_each(loaded, request)
    if request.action not in PARTY_ACTIONS:
        raise Misuse(not_among(request.action, list(PARTY_ACTIONS)))
    return PARTY_ACTIONS[request.action](loaded, request)


def row_id_of(loaded: LoadedParty, wanted: str) -> str:
    """By its id, or else by its name."""
    rows = [row.id for row in (*loaded.party.members, *loaded.party.foes)]
    names = {row_id: loaded.name_of(row_id) for row_id in dict.fromkeys([*rows, *loaded.members])}
    found = (
        [wanted]
        if wanted in names
        else [key for key, name in names.items() if search_key(str(name)) == search_key(wanted)]
    )
    if len(found) > 1:
        raise ambiguous(wanted, found)
    if not found:
        raise Refused(_("There is no “{name}” at this table.", name=excerpt(wanted)))
    return found[0]


def request_for(
    loaded: LoadedParty, action: str, on: Sequence[str], target: str, names: Iterable[str]
) -> Request:
    """What an action's name means with these rows and parameters. With no row, it is for everyone present."""
    on = tuple(dict.fromkeys(on))
    if target:
        if len(on) != 1:
            raise Misuse(_("Choose two different characters: who acts, and the target."))
        request = Request("group", action, (*on, target), game=loaded.participant(on[0]).game.key)
        if character_actions.group_action(request).who != "pair":
            raise Misuse(_("“{action}” has no target.", action=action))
        return request
    if action in PARTY_ACTIONS:
        return Request("party", action, on)
    ids = on or tuple(loaded.everyone())
    games = list(dict.fromkeys(each.game for each in loaded.participants(ids)))
    grouped = [
        game for game in games if any(each.id == action and each.who != "pair" for each in game.group_actions)
    ]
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
    if not own and any(each.id == action for game in games for each in game.group_actions):
        raise Misuse(_("Choose two different characters: who acts, and the target."))
    return Request("character", action, ids, for_everyone=not on)
