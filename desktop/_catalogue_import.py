"""Brings a CSV file or a workbook into the user's catalogue, for the window and the command alike."""

from collections.abc import Iterable
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from desktop._folders import Folders
from desktop._storage import disk, own_catalogue
from desktop._storage.decoding import decode
from desktop._storage.workbooks import MOST_UNPACKED_BYTES, read_workbook
from rules._core.catalogue import lists_of
from rules._core.game import Game
from rules._model import limits
from rules._model.character import Character
from rules._model.errors import Invalid
from rules._model.text import Text, _, joined
from ui._text.tables import Line, ReadRows, guess_columns, recognised, split_lines, tidy_lines

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Grid(NamedTuple):
    """A sheet of a workbook, or a text split by one of the usual separators."""

    name: Text
    lines: list[Line]


def read_grids(file: Path) -> list[Grid]:
    """Return each way to read the file. Raises `FileError`."""
    data = disk.read_bytes(file, MOST_UNPACKED_BYTES)
    try:
        if data.startswith(_WORKBOOK_STARTS):
            grids = [Grid(name, tidy_lines(rows)) for name, rows in read_workbook(data).items()]
        else:
            grids = _split(decode(data))
    except Invalid as error:
        raise disk.FileError(file, error.message) from None
    if not any(grid.lines for grid in grids):
        raise disk.FileError(file, _("the file is empty"))
    return [grid for grid in grids if grid.lines]


def likeliest(grids: list[Grid], game: Game[Character], lists: Iterable[str]) -> tuple[Grid, str]:
    """Choose the grid and the list whose headings agree best."""
    blank, pairs = game.character(), [(grid, path) for path in lists for grid in grids]
    return max(pairs, key=lambda pair: recognised(guess_columns(pair[0].lines, blank, pair[1])))


def import_rows(folders: Folders, game: Game[Character], path: str, read: ReadRows) -> Text:
    """Keep the entries, and say so. Raises `FileError`, with nothing imported."""
    own_catalogue.keep(folders, game.id, read.entries)
    done = _.plural(
        "{list}: {count} entry imported.",
        "{list}: {count} entries imported.",
        len(read.entries),
        list=lists_of(game)[path].meta.label,
    )
    others = _("These columns went into the descriptions: {names}.", names=joined(read.noted))
    return joined([done, others if read.noted else ""], " ")


def _split(text: str) -> list[Grid]:
    """The separator that gives most lines the most columns comes first, and one that splits nothing goes."""

    def width(grid: Grid) -> int:
        return mode([len(line.cells) for line in grid.lines] or [0])

    names = {";": _("Semicolons"), "\t": _("Tabs"), ",": _("Commas")}
    grids = [Grid(name, split_lines(text, each)) for each, name in names.items() if each in text]
    grids = sorted(grids, key=width, reverse=True)
    if not grids or width(grids[0]) < 2:
        grids.append(Grid(_("One column"), split_lines(text, "\0")))
    if any(
        len(line.cells) > limits.TABLE_COLUMNS
        for line in grids[0].lines
        if any(line.cells[limits.TABLE_COLUMNS :])
    ):
        raise Invalid(_("the table has more than {limit} columns", limit=limits.TABLE_COLUMNS))
    return grids
