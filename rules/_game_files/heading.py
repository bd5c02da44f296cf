"""What a game file says of itself, which is read without compiling it."""

import re

from rules._core.game import GameInfo
from rules._game_files import keys
from rules._game_files.source import TomlTable, colour_in, gathering, read_source
from rules._model import limits
from rules._model.text import _, both_languages

FORMATS = (1, 2)
_FILE_NAME = re.compile(r"[\w-]{1,60}\.toml")


def heading_of(text: str) -> tuple[str, GameInfo]:
    """Give its id and what is shown of it."""
    with gathering(root := read_source(text)):
        game_id, info = read_heading(root)
    return game_id, info


def read_heading(root: TomlTable) -> tuple[str, GameInfo]:
    if root.get("format", int) not in FORMATS:
        cause = _("this Feuillet reads formats 1 and 2 of game files; a later one needs an update")
        raise root.error(cause, "format")
    game_id = title = "?"
    with root.only(keys.GAME).noting():
        game_id = root.check_id(root.get("id", str), "id")
    with root.noting():
        title = both_languages(root.get("title", str))[0]
    info = GameInfo(
        title,
        both_languages(root.get("short_title", str, title))[0],
        root.text("blurb", ""),
        _dark_enough(colour_in(root, "accent", "#3d4f66")),
        root.text("attribution", ""),
        root.option("emblem", keys.ICONS),
    )
    return game_id, info


def included_in(root: TomlTable) -> list[str]:
    """List the catalogue files that it names. They can only be beside it."""
    names = root.words("include") if root.is_new else []
    if len(names) > limits.CATALOGUE_FILES:
        root.note(_("the list has more than {limit} rows", limit=limits.CATALOGUE_FILES), "include")
    if not all(map(_FILE_NAME.fullmatch, names)):
        root.note(_("name files of the same folder, without spaces, such as sorts.toml"), "include")
    return list(filter(_FILE_NAME.fullmatch, names[: limits.CATALOGUE_FILES]))


def _dark_enough(colour: str) -> str:
    """Text is printed in it, so it is darkened to a contrast of 6 to 1 on white."""
    parts = list(bytes.fromhex(colour[1:]))
    while (
        sum(
            weight * ((each / 255 + 0.055) / 1.055) ** 2.4
            for weight, each in zip((0.2126, 0.7152, 0.0722), parts, strict=True)
        )
        > 0.122
    ):
        parts = [int(each * 0.96) for each in parts]
    return f"#{bytes(parts).hex()}"
