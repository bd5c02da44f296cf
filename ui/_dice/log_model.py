"""The lines of a log that a filter lets through, the newest last."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QObject, Qt

from rules._model.parsing import search_key
from rules._model.text import Text, one_line
from rules._party.party import Party
from rules._party.record import Record, Summary, summary_of, text_of
from ui._language import long_date, translate
from ui._widgets.tables import ROOT, Index

PAGE = 150


class LogFilter(NamedTuple):
    row_id: str = ""
    name: str = ""  # that row's, by which a record that has only its text is found
    evening: str = ""
    words: str = ""


class LogLine(NamedTuple):
    """A line without a record is the heading of an evening."""

    evening: str
    record: Record | None = None
    summary: Summary | None = None
    text: str = ""
    key: str = ""  # to search in
    who: Text = ""  # none in a character's own log
    is_private: bool = False  # The players' screen and copied text leave it out.


class LogModel(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.lines: list[LogLine] = []
        self.has_earlier = False
        self._known: dict[str, LogLine] = {}

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return (
            self.lines[index.row()].text if index.isValid() and role == Qt.ItemDataRole.DisplayRole else None
        )

    def show(self, party: Party, wanted: LogFilter, most: int) -> None:
        found, self.has_earlier = list[LogLine](), False
        for line in self.matching(party, wanted):
            if len(found) == most:
                self.has_earlier = True
                break
            found.append(line)
        lines: list[LogLine] = []
        for line in reversed(found):
            if not lines or lines[-1].evening != line.evening:
                lines.append(LogLine(line.evening, text=long_date(line.evening)))
            lines.append(line)
        self.beginResetModel()
        self.lines = lines
        self.endResetModel()

    def matching(self, party: Party, wanted: LogFilter) -> Iterator[LogLine]:
        """Yield them from the newest, wording each only when it is reached."""
        words = search_key(wanted.words).split()
        for record in reversed(party.records):
            if not record.text or wanted.evening not in ("", record.evening_id):
                continue
            if wanted.row_id and record.action and wanted.row_id not in record.subjects:
                continue
            line = self._line(party, record)
            named = record.action or search_key(wanted.name) in line.key
            if named and all(word in line.key for word in words):
                yield line

    def _line(self, party: Party, record: Record) -> LogLine:
        known = self._known.get(record.id)
        if known is None or known.record is not record:
            summary = summary_of(record)
            text = one_line(translate(text_of(record)))
            heading = " ".join(map(translate, [summary.headline, summary.who, summary.label]))
            line = LogLine(record.evening_id, record, summary, text, search_key(f"{heading} {text}"))
            if party.members or party.foes:
                line = line._replace(who=summary.who, is_private=bool(record.action) and not summary.is_open)
            known = self._known[record.id] = line
        return known
