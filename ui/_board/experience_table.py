"""What each member has earned and spent, by evening, so that a replacement can be brought level."""

from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QWidget

from rules._model.text import Text, _, joined, signed
from rules._party import evenings
from ui._board.party_controller import PartyController
from ui._fonts import Face
from ui._language import long_date, tr, translate
from ui._widgets.labels import Label
from ui._widgets.layouts import column
from ui._widgets.tables import PlainTable
from ui._widgets.theme import px


class ExperienceTable(QWidget):
    def __init__(self, controller: PartyController) -> None:
        super().__init__()
        self._controller, self.cells, self._view = controller, QStandardItemModel(self), PlainTable()
        self._view.setModel(self.cells)
        self._view.horizontalHeader().setStretchLastSection(True)
        self._view.setAccessibleName(title := tr("Experience earned and spent"))
        self._view.setEditTriggers(PlainTable.EditTrigger.NoEditTriggers)
        self._view.verticalHeader().setDefaultSectionSize(px(25))
        self.setLayout(column(Label(title, face=Face.STRONG), (self._view, 1)))

    def refresh(self) -> None:
        loaded = self._controller.loaded
        totals = {
            key: each.game.experience(each.character)
            for key, each in loaded.members.items()
            if each.game.experience
        }
        self.setVisible(bool(totals))
        lines: list[list[Text]] = [
            [_("Earned in all"), *(joined([str(each.earned), each.label], " ") for each in totals.values())]
        ]
        if any(each.spent for each in totals.values()):
            lines.append([_("Spent in all"), *(str(each.spent) for each in totals.values())])
        for date in evenings.dates_of(loaded.party):
            gains = {each.row_id: _moved(each.earned, each.spent) for each in evenings.gains_on(loaded, date)}
            lines.append([long_date(date), *(gains.get(key) or "–" for key in totals)])
        self.cells.clear()
        self.cells.setHorizontalHeaderLabels(["", *(translate(loaded.name_of(key)) for key in totals)])
        for line in lines:
            self.cells.appendRow([QStandardItem(translate(each)) for each in line])
        self._view.resizeColumnsToContents()
        for place in range(self.cells.columnCount()):
            self._view.setColumnWidth(place, max(px(84), self._view.columnWidth(place) + px(8)))


def _moved(earned: int, spent: int) -> str:
    return " / ".join(signed(each) for each in (earned, -spent) if each)
