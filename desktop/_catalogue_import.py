"""A CSV file into the user's catalogue, for the window and the command alike."""

from pathlib import Path

from desktop._storage import disk, own_catalogue
from desktop._storage.decoding import decode
from rules._core.catalogue import lists_of
from rules._core.character import Character
from rules._core.errors import Invalid
from rules._core.game import Game
from rules._core.text import Text, _, joined
from ui._spreadsheet import read_table


def text_of(file: Path) -> str:
    data = disk.read_bytes(file)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise disk.FileError(file, _("this is a workbook: in the spreadsheet, save it as CSV first"))
    try:
        return decode(data)
    except Invalid as error:
        raise disk.FileError(file, error.message) from None


def import_table(library: Path, game: Game[Character], path: str, file: Path) -> Text:
    """Says what it did. Raises `FileError`, with nothing imported."""
    try:
        table = read_table(text_of(file), game.character(), path)
    except Invalid as error:
        raise disk.FileError(file, _("nothing was imported.\n{why}", why=error.message)) from None
    own_catalogue.keep(library, game.id, table.entries)
    done = _.plural(
        "{list}: {count} entry imported.",
        "{list}: {count} entries imported.",
        len(table.entries),
        list=lists_of(game)[path].meta.label,
    )
    others = _("These columns went into the descriptions: {names}.", names=joined(table.other_columns))
    return joined([done, others if table.other_columns else ""], " ")
