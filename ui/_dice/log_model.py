"""The lines of a log that a filter lets through, the newest last."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QObject, Qt

from rules._model.parsing import search_key
from rules._model.text import one_line
from rules._party.party import LogEntry, Party
from rules._party.record import Record
from rules._party.record_summary import RecordSummary, summary_of
from ui._language import long_date, translate
from ui._widgets.tables import ROOT, Index

PAGE = 150


class LogFilter(NamedTuple):
    row_id: str = ""
    name: str = ""  # that row's, by which a line without a record is found
    evening: str = ""
    words: str = ""


class LogLine(NamedTuple):
    """With neither an entry nor a record, the heading of an evening."""

    evening: str
    entry: LogEntry | None = None
    record: Record | None = None
    summary: RecordSummary | None = None
    text: str = ""
    key: str = ""  # to search in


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
        """From the newest, and each worded only when it is reached."""
        records, words = {record.id: record for record in party.records}, search_key(wanted.words).split()
        for entry in reversed(party.log):
            record = records.get(entry.id)
            if wanted.evening not in ("", entry.evening) or (
                wanted.row_id and record and wanted.row_id not in record.subjects
            ):
                continue
            line = self._line(entry, record)
            named = record or search_key(wanted.name) in line.key
            if named and all(word in line.key for word in words):
                yield line

    def _line(self, entry: LogEntry, record: Record | None) -> LogLine:
        known = self._known.get(entry.id)
        if known is None or known.entry is not entry or known.record is not record:
            summary = summary_of(record) if record else None
            text = one_line(translate(summary.text)) if summary else entry.text
            heading = (
                " ".join(map(translate, [summary.headline, summary.who, summary.label])) if summary else ""
            )
            known = self._known[entry.id] = LogLine(
                entry.evening, entry, record, summary, text, search_key(f"{heading} {text}")
            )
        return known
