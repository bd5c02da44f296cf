"""The user's own catalogue for a game: its entries, and importing a spreadsheet."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from desktop._catalogue_import import import_rows, read_grids
from desktop._folders import Folders
from desktop._storage import own_catalogue
from desktop._window.dialogs.dialog import Dialog, ask_which_files
from desktop._window.dialogs.table_import import ImportDialog
from rules._core import catalogue
from rules._core.catalogue import CatalogueEntry
from rules._core.change_text import fields_text
from rules._model.errors import FeuilletError, Invalid
from rules._registry import load_game
from ui._language import tr, translate
from ui._text.tables import ReadRows, column_labels
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import row
from ui._widgets.listing import Listing
from ui._widgets.pickers import Combo
from ui._widgets.theme import colours


class CatalogueDialog(Dialog):
    help_page = "playing.md#listes-catalogues-et-effets"

    def __init__(
        self,
        parent: QWidget,
        folders: Callable[[], Folders],
        game_id: str,
        path: str,
        table: Path | None = None,
    ) -> None:
        """`table` was dropped on the window, and its rows are shown at once."""
        super().__init__(parent, tr("Your catalogue"))
        self._folders, self._game = folders, load_game(game_id)
        self._entries: list[CatalogueEntry] = []
        self._removed: list[CatalogueEntry] = []
        self.lists = Combo(
            tr("List"), [(name, each.meta.label) for name, each in catalogue.lists_of(self._game).items()]
        )
        self.listing, self.columns, self.said = (
            Listing(tr("Your catalogue"), 0, self._describe),
            hint(),
            Label(wrap=True),
        )
        self.lists.set_value(path or "counters")
        self.remove = Button(tr("Remove"), self._remove, icon="trash-2")
        self.put_back = Button(tr("Put back"), self._put_back, icon="undo-2")
        bring = Button(tr("Import a table…"), self._choose, look="primary")
        self.lists.edited.connect(self._show)
        self.arrange(
            row(self.lists, None, self.put_back, self.remove),
            (self.listing, 1),
            self.columns,
            self.said,
            buttons=[bring],
            width=600,
            height=520,
        )
        self._show()
        if table:
            QTimer.singleShot(0, self, partial(self._preview, "", table))

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except FeuilletError as error:
            self._report(error)

    def _report(self, error: FeuilletError) -> None:
        self.said.set_colour(colours().danger)
        self.said.setText(translate(error.message))

    def _show(self) -> None:
        self.listing.set_count(0)
        with self._reporting():
            entries = own_catalogue.own_entries(self._folders(), self._game.id, self._report)
            self._entries = [each for each in entries if each.list == self.lists.value]
            self.listing.set_count(len(self._entries))
        self.remove.setEnabled(bool(self._entries))
        self.put_back.setHidden(not self._removed)
        known = column_labels(self._game.character(), self.lists.value)
        self.columns.tell(
            tr(
                "Keep a row of any sheet from its ⋮ menu, or import a table (.xlsx or CSV). Its columns "
                "can be: {known}.",
                known=known,
            )
        )

    def _describe(self, at: int) -> tuple[str, str]:
        entry, figures = self._entries[at], ""
        with suppress(Invalid):
            if entry.list != catalogue.FOES and not isinstance(
                item := catalogue.item_of(self._game, entry), str
            ):
                figures = translate(fields_text(item, self._game.character()))
        return entry.name, " · ".join(filter(None, [figures, entry.about]))

    def _choose(self) -> None:
        kinds = f"{tr('Tables')} (*.xlsx *.csv *.tsv *.txt);;{tr('All files')} (*)"
        ask_which_files(
            self, tr("Import a table…"), None, kinds, partial(self._preview, self.lists.value), several=False
        )

    def _preview(self, path: str, file: Path) -> None:
        with self._reporting():
            ImportDialog(self, self._game, file, read_grids(file), path, self._import).open()

    def _import(self, path: str, read: ReadRows) -> None:
        self.lists.set_value(path)
        with self._reporting():
            done = import_rows(self._folders(), self._game, path, read)
            self.said.set_colour(colours().good)
            self.said.setText(translate(done))
        self._show()

    def _remove(self) -> None:
        with self._reporting():
            own_catalogue.forget(
                self._folders(), self._game.id, entry := self._entries[self.listing.currentIndex().row()]
            )
            self._removed.append(entry)
        self._show()

    def _put_back(self) -> None:
        with self._reporting():
            own_catalogue.keep(self._folders(), self._game.id, self._removed[-1:])
            self._removed.pop()
        self._show()
