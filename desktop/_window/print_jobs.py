"""Printing and exporting what the window shows, with progress when it is long."""

from collections.abc import Callable, Sequence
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
from desktop._storage.file_format import Stored
from desktop._storage.library import safe_stem
from desktop._window.asking import ask_where_to_save
from desktop._window.banners import Banner
from rules._core.registry import game_ids
from ui._language import say, tr
from ui._paper.book import Job, Leaf, undrawable_text
from ui._paper.layout import Kind
from ui._paper.output import PAGE_SIZES, Progress, paint_pages, usual_paper

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

    from desktop._window.main_window import MainWindow

_PATIENCE_MS = 400


class PrintJob:
    """The sheet or the party in view; with neither, a blank sheet."""

    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self.pack = self._pack_in_view()
        self.attach: bool = window.settings["attach"]
        kind: Kind = "filled" if window.file else "blank"
        self.job = Job(kind, window.settings.paper or usual_paper(), (), date.today().isoformat())

    def use_blank_of(self, game_id: str) -> None:
        self.pack = Pack([blank_character(game_id)])

    def pages(self, parent: QWidget) -> list[Leaf]:
        pages: list[Leaf] = []
        report = _progress(parent, len(self.pack.sheets) + 1)
        for done, sheet in enumerate(_printing.lay_out([self.pack], self.job), 1):
            pages += sheet
            if not report(done):
                return []
        report(len(self.pack.sheets) + 1)
        return pages

    def ask_and_export(self, parent: QWidget, then: Callable[[], object] = list) -> None:
        def export(path: Path) -> None:
            pages = self.pages(parent)
            report = _progress(parent, len(pages))
            with self._window.commands.reporting():
                if pages and _printing.export(
                    [self.pack], pages, self.job, path, attach=self.attach, progress=report
                ):
                    self._tell_done(tr("PDF saved: {file}", file=printable(path)), pages)
            report(len(pages))
            then()

        ask_where_to_save(
            parent, tr("Export a PDF"), f"{safe_stem(self.pack.title)}.pdf", "PDF (*.pdf)", export
        )

    def ask_and_print(self, parent: QWidget) -> bool:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(QPageSize(PAGE_SIZES[self.job.paper]))
        printer.setDocName(self.pack.title)
        if QPrintDialog(printer, parent).exec() != QDialog.DialogCode.Accepted:
            return False
        self.print_on(printer, parent)
        return True

    def print_on(self, printer: "QPrinter", parent: QWidget) -> None:
        printer.setFullPage(True)  # the sheet has margins of its own
        pages = self.pages(parent)[max(0, printer.fromPage() - 1) : printer.toPage() or None]
        report = _progress(parent, len(pages))
        with self._window.commands.reporting():
            if pages and paint_pages(printer, pages, report):
                self._tell_done(tr("Sent to the printer."), pages)
        report(len(pages))

    def _tell_done(self, text: str, pages: Sequence[Leaf]) -> None:
        self._window.workspace.noticed.emit(text)
        if problem := undrawable_text(pages):
            self._window.banners.show_banner("fonts", Banner(say(problem)))

    def _pack_in_view(self) -> Pack:
        file, view = self._window.file, self._window.view
        if file is None:
            return Pack([blank_character(game_ids()[0])])
        if subject := getattr(view, "subject", None):
            return Pack([Stored(subject.game, subject.model) if subject.prefix else file.stored])
        troupe = view.roster.troupe
        return Pack(
            [document.stored for document in view.roster.documents.values()], troupe, view.roster.problems
        )


def _progress(parent: QWidget, total: int) -> Progress:
    """Its dialog appears only if the job turns out to be long, and goes once told of the total."""
    dialog = QProgressDialog(tr("Preparing the pages…"), tr("Cancel"), 0, total, parent)
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setMinimumDuration(_PATIENCE_MS)
    dialog.setValue(0)

    def report(done: int) -> bool:
        stopped = dialog.wasCanceled()
        dialog.setValue(done)
        if stopped or done >= total:
            dialog.reset()
            dialog.deleteLater()
        return not stopped

    return report
