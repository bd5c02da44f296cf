"""Printing and exporting what the window shows, with progress when it is long."""

import sys
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QPageSize
from PySide6.QtWidgets import QDialog, QWidget

from desktop import _printing
from desktop._printing import Pack
from desktop._storage.disk import printable
from desktop._storage.examples import blank_character
from desktop._storage.file_format import FileContent
from desktop._storage.library import safe_stem
from desktop._window.app_state import AppState
from desktop._window.banners import Banner, Banners
from desktop._window.dialogs.dialog import Dialog, ask_where_to_save
from desktop._window.dialogs.jobs import Job
from desktop._window.dialogs.party_pages import PartyPages
from desktop._window.tabs import DocumentTab
from rules._model.errors import Refused
from rules._model.text import _
from rules._registry import game_ids
from ui._language import tr, translate
from ui._paper.layout import Kind
from ui._paper.output import PAGE_SIZES, paint_pages, usual_paper
from ui._paper.pagination import PrintedPage, PrintOptions, undrawable_text
from ui._sheet.sheet import Sheet
from ui._steps import Steps

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter


class PrintJob:
    """The sheet or the party in view; with neither, a blank sheet."""

    def __init__(self, state: AppState, banners: Banners, tab: DocumentTab, pages: str = "") -> None:
        self._state, self._banners, self._window = state, banners, banners.window()
        state.files.save_all()  # so that an attached file is the version that its revision names
        controller = tab.controller
        self.party = PartyPages(controller, pages) if controller else None
        self.pack = self.party.pack() if self.party else _pack_of(tab)
        self.attach: bool = state.settings["attach"]
        kind: Kind = "filled" if tab.file else "blank"
        self.job = PrintOptions(kind, state.settings.paper or usual_paper(), date=date.today().isoformat())

    def use_blank_of(self, game_id: str) -> None:
        self.pack = Pack([blank_character(game_id)])

    def lay_out(self, owner: QWidget, then: Callable[[list[PrintedPage]], object]) -> Job[list[PrintedPage]]:
        return Job(owner, _printing.lay_out([self.pack], self.job), then, self._banners.report)

    def ask_and_export(self, asker: Dialog | None = None) -> None:
        """The dialog that asks closes before the work starts, and stays if no file is chosen."""

        def export(path: Path) -> None:
            if asker:
                asker.accept()
            self.lay_out(self._window, partial(self._export, path))

        name = f"{safe_stem(self.pack.title)}.pdf"
        ask_where_to_save(asker or self._window, tr("Export a PDF"), name, "PDF (*.pdf)", export)

    def ask_and_print(self, asker: Dialog | None = None) -> None:
        self.lay_out(asker or self._window, partial(self._choose_printer, asker))

    def print_on(self, printer: "QPrinter", pages: Sequence[PrintedPage]) -> None:
        with self._banners.reporting():
            pages = _chosen(printer, pages)
            if printer.outputFileName():  # Qt would report success on a full disk
                self._export(Path(printer.outputFileName()), pages)
                return
            # It cannot be stopped, since Qt cannot take back the pages that it has painted.
            tell = partial(self._tell_done, tr("Sent to the printer."), pages)
            Job(self._window, self._print(printer, pages), tell, self._banners.report, can_stop=False)

    def _choose_printer(self, asker: Dialog | None, pages: Sequence[PrintedPage]) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        # Only on Linux does Qt have a dialog of its own for when there is none.
        if sys.platform != "linux" and printer.outputFormat() != printer.OutputFormat.NativeFormat:
            self._state.workspace.noticed.emit(tr("No printer is installed. Export a PDF instead."))
            return
        printer.setPageSize(QPageSize(PAGE_SIZES[self.job.paper]))
        printer.setDocName(self.pack.title)
        dialog = QPrintDialog(printer, asker or self._window)
        dialog.setMinMax(1, len(pages))
        accepted = dialog.exec() == QDialog.DialogCode.Accepted
        dialog.deleteLater()
        if accepted:
            if asker:
                asker.accept()
            self.print_on(printer, pages)

    def _print(self, printer: "QPrinter", pages: Sequence[PrintedPage]) -> Steps[None]:
        printer.setFullPage(True)  # the sheet has margins of its own
        yield from paint_pages(printer, pages)
        if printer.printerState() == printer.PrinterState.Error:
            raise Refused(_("The printer did not accept the job."))
        _printing.note_printed([self.pack], self.job)

    def _export(self, path: Path, pages: Sequence[PrintedPage]) -> None:
        steps = _printing.export([self.pack], pages, self.job, path, attach=self.attach)
        tell = partial(self._tell_done, tr("PDF saved: {file}", file=printable(path)), pages)
        Job(self._window, steps, tell, self._banners.report)

    def _tell_done(self, text: str, pages: Sequence[PrintedPage], _result: None) -> None:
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
