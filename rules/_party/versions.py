"""A party plays one version of each game file: the latest that any of its members has."""

from collections.abc import Iterable

from rules._core.game import Game, game_of
from rules._model.character import Character
from rules._model.parsing import read
from rules._party.loaded_party import LoadedParty
from rules._party.party import Foe, PartyGameSettings


def in_one_version(loaded: LoadedParty) -> LoadedParty:
    """Nothing is stored until the party next changes."""
    party, latest = loaded.party, dict[str, Character]()
    members = [each.character for each in loaded.members.values()]
    for character in _one_of_each_version(members) or _one_of_each_version(
        each.character for each in party.foes if each.known
    ):
        game = game_of(character)
        if game.id not in latest or _comes_before(latest[game.id], character):
            latest[game.id] = character
    for character in latest.values():
        loaded = with_version(loaded, game_of(character))
    return loaded


def with_version(loaded: LoadedParty, game: Game[Character]) -> LoadedParty:
    """Bring to it the members, the foes at the table, and what the party holds for that game."""
    assert game.file

    def is_other(character: Character) -> bool:
        return type(character) is not game.character and game_of(character).id == game.id

    def foe_in_version(foe: Foe) -> Foe:
        return (
            foe.replace(character=_in_version(foe.character, game))
            if foe.known and is_other(foe.character)
            else foe
        )

    for key, member in loaded.members.items():
        if is_other(member.character):
            loaded = loaded.put(key, _in_version(member.character, game))
    if any(each.known and is_other(each.character) for each in loaded.party.foes):
        loaded = loaded.with_party(foes=list(map(foe_in_version, loaded.party.foes)))
    for settings in loaded.party.games:
        if settings.game == game.id and settings.definition != game.file.checksum:
            loaded = loaded._replace(party=loaded.party.with_settings(_settings_in_version(settings, game)))
    return loaded


def _one_of_each_version(characters: Iterable[Character]) -> list[Character]:
    return list({type(each): each for each in characters if game_of(each).file}.values())


def _comes_before(one: Character, other: Character) -> bool:
    """Where nothing tells which is the later, it is the one that is installed."""
    from rules._upgrade import is_older, other_version

    first, second = is_older(game_of(one), other), is_older(game_of(other), one)
    return first if first != second else other_version(other) is None


def _in_version(character: Character, game: Game[Character]) -> Character:
    from rules._upgrade import in_version  # Most parties never need it.

    return in_version(character, game)


def _settings_in_version(settings: PartyGameSettings, game: Game[Character]) -> PartyGameSettings:
    from rules._upgrade import fitted

    assert game.file
    rules = type(game.character().options)
    shared = game.shared()
    if isinstance(shared, Character) and isinstance(settings.shared, Character):
        shared = _in_version(settings.shared, game_of(shared))
    else:
        shared = read(game.shared, fitted(game.shared, settings.shared.model_dump(mode="json"), []))
    house_rules = read(rules, fitted(rules, settings.house_rules.model_dump(mode="json"), []))
    return settings.replace(definition=game.file.checksum, house_rules=house_rules, shared=shared)
