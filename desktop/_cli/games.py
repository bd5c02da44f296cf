"""The command for game files: game new, check, add, list and update."""

from argparse import Namespace
from functools import reduce

from desktop import _game_files as game_files
from desktop._cli.files import held, save
from desktop._cli.play_files import held_for_play, read_only
from desktop._storage.disk import printable
from desktop._storage.file_format import as_json, character_in
from rules._model.errors import Invalid, Misuse
from rules._model.text import _
from rules._party.loaded_party import LoadedParty
from rules._party.versions import with_version
from rules._registry import game_ids, game_info, offered_ids
from rules._upgrade import other_version, upgraded
from ui._language import tr, translate
from ui._text.sheet import labelled


def run_game(arguments: Namespace) -> None:
    verb, path = arguments.verb, arguments.file
    if (path is None) != (verb == "list") or (arguments.model and verb != "new"):
        raise Misuse(_("Write game list, game new FILE [--from GAME], or game check, add or update FILE."))
    if verb == "list":
        _list(arguments.json)
    elif verb == "new":
        try:
            game_files.create(path, (arguments.model or "").lower())
        except Invalid as error:
            raise Misuse(error.message) from None
    elif verb == "update":
        _update(arguments)
    else:
        game = game_files.read_game(path)
        if verb == "add":
            game_files.install(game)
        print(
            labelled(
                printable(path),
                tr("added as “{game}”", game=game.id) if verb == "add" else tr("nothing to report"),
            )
        )


def _list(in_json: bool) -> None:
    own = (*game_ids(), *game_files.shipped_ids())
    games = [{"id": each, "title": game_info(each).title, "built_in": each in own} for each in offered_ids()]
    print(
        as_json({"games": games})
        if in_json
        else "\n".join(f"{each['id']:16} {each['title']}" for each in games)
    )


def _update(arguments: Namespace) -> None:
    if (opened := read_only(arguments.file)).is_party:
        _update_party(arguments, opened.loaded)
        return
    with held(arguments.file, None) as file:
        character = character_in(arguments.file, file.known)
        upgrade = upgraded(character, game) if (game := other_version(character)) else None
        if upgrade:
            save(file, upgrade.character)
    print("\n".join(map(translate, upgrade.changes if upgrade else [_("No change.")])))


def _update_party(arguments: Namespace, seen: LoadedParty) -> None:
    versions = filter(None, (other_version(each.character) for each in seen.participants()))
    games = list(dict.fromkeys(versions))
    with held_for_play(arguments.file, None) as opened:
        opened.save(reduce(with_version, games, opened.loaded))
    told = [
        tr("The party now plays the installed version of {game}.", game=each.info.title) for each in games
    ]
    print("\n".join(told) or tr("No change."))
