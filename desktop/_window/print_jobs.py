"""Printing and exporting what the window shows, with progress when it is long."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QPageSize
from PySide6.QtWidgets import QDialog, QProgressDialog, QWidget

from desktop import _printing
from desktop._printing import Pack
from desktop._storage.disk import printable
from desktop._storage.examples import blank_character
from desktop._storage.file_format import FileContent
from desktop._storage.library import safe_stem
from desktop._window.app_state import AppState
from desktop._window.banners import Banner, Banners
from desktop._window.dialogs import ask_where_to_save
from desktop._window.party_pages import PartyPages
from desktop._window.tabs import DocumentTab
from rules._core.errors import Refused
from rules._core.registry import game_ids
from rules._core.text import _
from ui._language import tr, translate
from ui._paper.layout import Kind
from ui._paper.output import PAGE_SIZES, Progress, paint_pages, usual_paper
from ui._paper.pagination import PrintedPage, PrintOptions, undrawable_text
from ui._sheet.sheet import Sheet

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter


_PATIENCE_MS = 400


class PrintJob:
    """The sheet or the party in view; with neither, a blank sheet."""

    def __init__(self, state: AppState, banners: Banners, tab: DocumentTab, pages: str = "") -> None:
        self._state, self._banners = state, banners
        state.files.save_all()  # so that an attached file is the version that its revision names
        controller = getattr(tab.widget, "controller", None)  # the board is not imported for a sheet
        self.party = PartyPages(controller, pages) if controller else None
        self.pack = self.party.pack() if self.party else _pack_of(tab)
        self.attach: bool = state.settings["attach"]
        kind: Kind = "filled" if tab.file else "blank"
        self.job = PrintOptions(kind, state.settings.paper or usual_paper(), (), date.today().isoformat())

    def use_blank_of(self, game_id: str) -> None:
        self.pack = Pack([blank_character(game_id)])

    def pages(self, parent: QWidget) -> list[PrintedPage]:
        pages: list[PrintedPage] = []
        with _progress(parent, len(self.pack.sheets) + 1) as report:
            for done, sheet in enumerate(_printing.lay_out([self.pack], self.job), 1):
                pages += sheet
                if not report(done):
                    return []
        return pages

    def ask_and_export(self, parent: QWidget, then: Callable[[], object] = list) -> None:
        def export(path: Path) -> None:
            with self._banners.reporting():
                self._export(self.pages(parent), path, parent)
            then()

        ask_where_to_save(
            parent, tr("Export a PDF"), f"{safe_stem(self.pack.title)}.pdf", "PDF (*.pdf)", export
        )

    def ask_and_print(self, parent: QWidget) -> bool:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer, pages = QPrinter(QPrinter.PrinterMode.HighResolution), self.pages(parent)
        # Only on Linux does Qt have a dialog of its own for when there is none.
        if sys.platform != "linux" and printer.outputFormat() != printer.OutputFormat.NativeFormat:
            self._state.workspace.noticed.emit(tr("No printer is installed. Export a PDF instead."))
            return False
        printer.setPageSize(QPageSize(PAGE_SIZES[self.job.paper]))
        printer.setDocName(self.pack.title)
        dialog = QPrintDialog(printer, parent)
        dialog.setMinMax(1, max(1, len(pages)))
        if not pages or dialog.exec() != QDialog.DialogCode.Accepted:
            return False
        self.print_on(printer, parent, pages)
        return True

    def print_on(self, printer: "QPrinter", parent: QWidget, pages: Sequence[PrintedPage] = ()) -> None:
        with self._banners.reporting():
            pages = _chosen(printer, pages or self.pages(parent))
            if printer.outputFileName():  # Qt would report success on a full disk
                self._export(pages, Path(printer.outputFileName()), parent)
            elif pages:
                printer.setFullPage(True)  # the sheet has margins of its own
                # No Cancel here: Qt cannot take back the pages that it has painted.
                with _progress(parent, len(pages), cancel=False) as report:
                    paint_pages(printer, pages, report)
                if printer.printerState() == printer.PrinterState.Error:
                    raise Refused(_("The printer did not accept the job."))
                _printing.note_printed([self.pack], self.job)
                self._tell_done(tr("Sent to the printer."), pages)

    def _export(self, pages: Sequence[PrintedPage], path: Path, parent: QWidget) -> None:
        with _progress(parent, len(pages)) as report:
            if pages and _printing.export(
                [self.pack], pages, self.job, path, attach=self.attach, progress=report
            ):
                self._tell_done(tr("PDF saved: {file}", file=printable(path)), pages)

    def _tell_done(self, text: str, pages: Sequence[PrintedPage]) -> None:
        self._state.workspace.noticed.emit(text)
        if problem := undrawable_text(pages):
            self._banners.show_banner("fonts", Banner(translate(problem)))


def _pack_of(tab: DocumentTab) -> Pack:
    if tab.file is None:
        return Pack([blank_character(game_ids()[0])])
    assert isinstance(tab.widget, Sheet)
    return Pack([FileContent(tab.widget.view_model.model) if tab.prefix else tab.file.stored])


def _chosen(printer: "QPrinter", pages: Sequence[PrintedPage]) -> list[PrintedPage]:
    """Qt leaves the range, the order and sometimes the copies to the program."""
    ranges = printer.pageRanges()
    chosen = [page for number, page in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(number)]
    if pages and not chosen:
        raise Refused(_("Nothing was printed: the pages go from 1 to {count}.", count=len(pages)))
    if printer.pageOrder() == printer.PageOrder.LastPageFirst:
        chosen.reverse()
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    return (
        chosen * copies if printer.collateCopies() else [page for page in chosen for _copy in range(copies)]
    )


@contextmanager
def _progress(parent: QWidget, total: int, *, cancel: bool = True) -> Iterator[Progress]:
    """Its dialog appears only if the job turns out to be long."""
    dialog = QProgressDialog(tr("Preparing the pages…"), tr("Cancel"), 0, total, parent)
    if not cancel:
        dialog.setCancelButton(None)
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setMinimumDuration(_PATIENCE_MS)
    dialog.setValue(0)

    def report(done: int) -> bool:
        stopped = cancel and dialog.wasCanceled()
        dialog.setValue(done)
        return not stopped

    try:
        yield report
    finally:
        dialog.reset()
        dialog.deleteLater()
