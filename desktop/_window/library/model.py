"""The library's lines: parties and characters by game, then the sheets that hold the words sought."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QObject, Qt

from desktop._storage.disk import printable
from desktop._storage.library import LibraryEntry, tell_apart
from rules._model.parsing import natural_key, search_key
from rules._registry import game_info
from ui._language import tr, translate
from ui._widgets.labels import as_tip
from ui._widgets.tables import ROOT, Index

if TYPE_CHECKING:
    from desktop._window.library.search import Match

UNREADABLE, IN_SHEETS = "~", "~~"  # they sort after every game


class LibraryRow(NamedTuple):
    group: str
    text: str
    entry: LibraryEntry | None = None  # None for a group's heading
    note: str = ""  # beside the text, if there is room
    details: tuple[str, ...] = ()  # below it
    match: "Match | None" = None


class LibraryModel(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.lines: list[LibraryRow] = []
        self.collapsed_groups: set[str] = set()
        self._entries: list[LibraryEntry] = []
        self._sorted: list[tuple[LibraryRow, str]] = []  # each with the words that name it

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        line = self.lines[index.row()] if index.isValid() else None
        if line and role == Qt.ItemDataRole.DisplayRole:
            return "\n".join([line.text, *line.details])
        if line and role == Qt.ItemDataRole.AccessibleDescriptionRole:
            return line.note
        if line and line.entry and role == Qt.ItemDataRole.ToolTipRole:
            parts = [line.text, *line.details, printable(line.entry.path), translate(line.entry.problem)]
            return as_tip("\n".join(filter(None, parts)))
        return None

    def show_entries(
        self, entries: list[LibraryEntry], search: str, find: "Callable[[Path, list[str]], Match | None]"
    ) -> None:
        if entries is not self._entries:
            self._entries, self._sorted = entries, _in_order(entries)
        words, groups = search_key(search).split(), dict[str, list[LibraryRow]]()
        for line, names in self._sorted:
            if not (others := [word for word in words if word not in names]):
                groups.setdefault(line.group, []).append(line)
            elif line.entry and (match := find(line.entry.path, others)):
                found = line._replace(details=(*line.details, match.line), match=match)
                groups.setdefault(IN_SHEETS, []).append(found)
        self.beginResetModel()
        self.lines = []
        for group, lines in sorted(groups.items()):
            closed = group in self.collapsed_groups and not words
            self.lines.append(LibraryRow(group, _heading(group), None, f"{len(lines)}" if closed else ""))
            self.lines += [] if closed else lines
        self.endResetModel()


def _in_order(entries: list[LibraryEntry]) -> list[tuple[LibraryRow, str]]:
    lines, apart = [], tell_apart(entries)
    for entry in entries:
        group, detail = UNREADABLE if entry.problem else entry.game, apart.get(entry.path, "")
        line = LibraryRow(
            group,
            f"† {entry.title}" if entry.dead else entry.title,
            entry,
            "" if detail else entry.player,
            (detail,) if detail else (),
        )
        lines.append((line, search_key(f"{line.text} {entry.player} {entry.path.stem} {_heading(group)}")))
    return sorted(
        lines,
        key=lambda each: (
            natural_key(each[0].text.removeprefix("† ")),
            natural_key("".join(each[0].details)),
        ),
    )


def _heading(group: str) -> str:
    if group in (UNREADABLE, IN_SHEETS):
        return tr("Unreadable files") if group == UNREADABLE else tr("In the sheets")
    return game_info(group).short_title if group else tr("Parties")
