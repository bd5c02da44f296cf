"""The commands that make or change files: new, set and party new."""

from argparse import Namespace
from collections.abc import Iterable
from contextlib import suppress

from desktop._cli.files import held, save, warn
from desktop._storage import json_text
from desktop._storage.disk import printable
from desktop._storage.examples import blank_character, example_character
from desktop._storage.file_format import FileContent
from desktop._storage.saving import SavedFile
from rules._core.game import game_of
from rules._model import paths
from rules._model.character import Character
from rules._model.errors import Invalid, Misuse
from rules._model.field_types import FieldType
from rules._model.parsing import read_value
from rules._model.text import _, one_line
from rules._registry import game_ids, no_such_game, offered_ids


def game_named(word: str) -> str:
    if word.lower() not in game_ids() and word.lower() not in offered_ids():
        raise Misuse(no_such_game(word.lower()).message)
    return word.lower()


def run_new(arguments: Namespace) -> None:
    stored = (example_character if arguments.example else blank_character)(game_named(arguments.game))
    if arguments.name is not None:
        stored = stored._replace(value=stored.value.replace(name=one_line(printable(arguments.name))))
    SavedFile.create(arguments.file, stored)


def run_party(arguments: Namespace) -> None:
    from desktop._storage.parties import new_party

    party = new_party(arguments.file, printable(arguments.file.stem), arguments.members)
    SavedFile.create(arguments.file, FileContent(party))
    if len(party.members) < len(arguments.members):
        warn(_("Some of these files hold the same character, who is seated once."))


def run_set(arguments: Namespace) -> None:
    pairs = split_pairs(arguments.pairs)
    with held(arguments.file, arguments.keep) as file:
        value = file.known.value
        written = game_of(value).file if isinstance(value, Character) else None
        for name, text in pairs:
            # A game file's id needs no group, unless Feuillet has a field of that name.
            path = written.places.get(name, name) if written and name not in value.__dict__ else name
            if path.rpartition(".")[2] in ("id", "game", "definition") or path.startswith("derived."):
                raise Invalid(_("“{path}” cannot be set.", path=path))
            field_type = paths.field_type_at(value, path)
            if field_type.kind == "part" and not field_type.is_parsed and not field_type.optional:
                field_type = field_type._replace(type=type(paths.get(value, path)))
            new = read_value(field_type, typed_value(field_type, text), path)
            if unknown := next(paths.unknown_fields(new, f"{path}."), None):
                raise Invalid(_("There is no field “{path}”.", path=unknown))
            if field_type.kind == "picture":
                _check_picture(path, new)
            value = paths.put(value, path, new)
        save(file, value)


def split_pairs(words: Iterable[str]) -> list[tuple[str, str]]:
    pairs = []
    for word in words:
        name, equals, text = word.partition("=")
        if not equals or not name:
            raise Misuse(_("“{word}” should be written NAME=VALUE.", word=word))
        pairs.append((name, text))
    return pairs


def typed_value(field_type: FieldType | None, text: str) -> object:
    """JSON or bare text, whichever suits the field: `name=1984` is text."""
    text = one_line(text) if field_type and field_type.kind == "line" else text
    is_text = field_type is not None and field_type.kind in ("line", "prose", "picture")
    if not is_text or text.startswith('"') or (field_type and field_type.optional and text == "null"):
        with suppress(Invalid):
            value = json_text.parse(text)
            return text if isinstance(value, float) else value
    if field_type and field_type.kind == "many" and not text.startswith("{"):
        if text.startswith("[") and any(mark in text for mark in '"{'):
            return json_text.parse(text)  # raises, with the place of the mistake
        return [word.strip() for word in text.removeprefix("[").removesuffix("]").split(",") if word.strip()]
    return text


def _check_picture(path: str, text: str) -> None:
    if text and not text.startswith(("/9j/", "iVBORw0KGg")):
        raise Invalid(_("{where}: {cause}", where=path, cause=_("a JPEG or PNG image in base64 is expected")))
