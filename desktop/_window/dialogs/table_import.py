"""Shows a table's rows before they join the catalogue, and lets the user say which column is which."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from desktop._catalogue_import import Grid, likeliest
from desktop._storage.disk import printable
from desktop._window.dialogs.dialog import Dialog
from rules._core.catalogue import lists_of
from rules._core.game import Game
from rules._model import limits
from rules._model.character import Character
from rules._model.errors import Invalid
from rules._model.text import Text, _, joined
from ui._language import tr, trn
from ui._text import tables
from ui._text.tables import ColumnPlan, ReadRows
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import row
from ui._widgets.pickers import Combo, Flag
from ui._widgets.scrollbars import slim
from ui._widgets.theme import colours, px


class ImportDialog(Dialog):
    help_page = "playing.md#listes-catalogues-et-effets"

    def __init__(
        self,
        parent: QWidget,
        game: Game[Character],
        file: Path,
        grids: list[Grid],
        path: str,
        take: Callable[[str, ReadRows], object],
    ) -> None:
        """Without a `path`, the list is guessed from the headings."""
        super().__init__(parent, tr("Import {file}", file=printable(file.name)))
        self._blank, self._grids, self._take = game.character(), grids, take
        self._read, self._plan = ReadRows([], {}, []), ColumnPlan(None, [])
        grid, path = likeliest(grids, game, [path] if path else [*game.belongings[:1], *lists_of(game)])
        self.lists = Combo(tr("List"), [(name, each.meta.label) for name, each in lists_of(game).items()])
        self.grid = Combo(tr("Part of the file"), [(at, each.name) for at, each in enumerate(grids)])
        self.has_headings = Flag(tr("The first row holds headings"))
        self.lists.set_value(path)
        self.grid.set_value(grids.index(grid))
        self.uses: list[Combo] = []
        self.table = slim(QTableWidget())
        self.table.setAccessibleName(tr("Rows to import"))
        self.table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.table.itemChanged.connect(self._mend_cell)
        self.table.setTabKeyNavigation(False)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.said = Label(wrap=True)
        self.go = Button(tr("Import"), self._import, look="primary")
        advice = tr(
            "Say what each column holds; a double click mends a cell. If accents look wrong, "
            "save the table as .xlsx and import that."
        )
        self.arrange(
            row(Label(tr("Into the list")), self.lists, self.grid, None, self.has_headings),
            hint(advice),
            (self.table, 1),
            self.said,
            buttons=[self.go],
            width=900,
            height=560,
            leave=tr("Cancel"),
        )
        self.grid.setVisible(len(grids) > 1)
        self.lists.edited.connect(self._guess)
        self.grid.edited.connect(self._guess)
        self.has_headings.edited.connect(self._change_headings)
        self._guess()

    @property
    def _lines(self) -> list[tables.Line]:
        chosen: int = self.grid.value
        return self._grids[chosen].lines

    def _guess(self) -> None:
        width = min(max(len(line.cells) for line in self._lines), limits.TABLE_COLUMNS)
        plan = tables.guess_columns(self._lines, self._blank, self.lists.value) or ColumnPlan(
            self._lines[0], [tables.NAME]
        )
        uses = [*plan.uses, *[""] * width][:width]
        self._plan = plan._replace(uses=[use or tables.NOTED for use in uses])
        self.has_headings.set_value(True)
        self._show_table()

    def _change_headings(self, wanted: bool) -> None:
        guessed = tables.guess_columns(self._lines, self._blank, self.lists.value)
        self._plan = self._plan._replace(
            headings=(guessed.headings if guessed else self._lines[0]) if wanted else None
        )
        self._show_table()

    def _show_table(self) -> None:
        table, plan = self.table, self._plan
        rows = tables.rows_under(self._lines, plan.headings)[: limits.ROWS]
        fields = tables.fields_of(self._blank, self.lists.value)
        options: list[tuple[str, Text]] = [(name, each.meta.label) for name, each in fields.items()]
        options += [(tables.NOTED, _("Description, with the heading")), (tables.IGNORED, _("Leave out"))]
        table.blockSignals(True)
        table.clear()
        table.setColumnCount(len(plan.uses))
        table.setRowCount(len(rows) + 1)
        headings = [*(plan.headings.cells if plan.headings else ()), *[""] * len(plan.uses)]
        table.setHorizontalHeaderLabels(headings[: len(plan.uses)])
        table.setVerticalHeaderLabels(["", *(str(line.number) for line in rows)])
        self.uses = [Combo(tr("Column {number}", number=at + 1), options) for at in range(len(plan.uses))]
        for at, combo in enumerate(self.uses):
            combo.set_value(plan.uses[at])
            combo.edited.connect(partial(self._choose, at))
            table.setCellWidget(0, at, combo)
            table.setColumnWidth(at, max(px(120), px(810) // len(plan.uses)))
        for place, line in enumerate(rows, 1):
            for at, cell in enumerate([*line.cells, *[""] * len(plan.uses)][: len(plan.uses)]):
                table.setItem(place, at, QTableWidgetItem(cell))
        table.blockSignals(False)
        self._check()

    def _choose(self, column: int, use: str) -> None:
        """A field has one column, so the one that had it joins the description."""
        shared = (tables.DESCRIPTION, tables.NOTED, tables.IGNORED)
        for at, combo in enumerate(self.uses):
            if at != column and combo.value == use and use not in shared:
                combo.set_value(tables.NOTED)
        self._plan = self._plan._replace(uses=[each.value for each in self.uses])
        self._check()

    def _mend_cell(self, item: QTableWidgetItem) -> None:
        cells = tables.rows_under(self._lines, self._plan.headings)[item.row() - 1].cells
        cells += [""] * (item.column() + 1 - len(cells))
        if cells[item.column()] != (text := item.text().strip()):
            cells[item.column()] = text
            self._check()

    def _check(self) -> None:
        self._read = read = tables.read_rows(self._lines, self._plan, self._blank, self.lists.value)
        for place, line in enumerate(tables.rows_under(self._lines, self._plan.headings)[: limits.ROWS], 1):
            fill = QColor(colours().danger_fill if line.number in read.problems else colours().card)
            for at in range(self.table.columnCount()):
                if item := self.table.item(place, at):
                    item.setBackground(fill)
        self.go.setEnabled(not read.problems)
        self.go.set_words(
            tr("Import")
            if read.problems
            else trn("Import {count} row", "Import {count} rows", len(read.entries))
        )
        try:
            read.check()
        except Invalid as error:
            self.said.set_colour(colours().danger)
            self.said.tell(error.message)
        else:
            self.said.set_colour(colours().muted)
            self.said.tell(
                _("These columns go into the descriptions: {names}.", names=joined(read.noted))
                if read.noted
                else ""
            )

    def _import(self) -> None:
        self.close_then(partial(self._take, self.lists.value, self._read))
