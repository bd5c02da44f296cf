"""What the system's print dialog answers is followed."""

import sys

import pytest
from PySide6.QtGui import QPageRanges
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QProgressDialog

from desktop._window.print_jobs import PrintJob
from tests.pdf_reading import read_pdf
from tests.using import banners


@pytest.fixture
def job(launch, cli, tmp_path):
    cli("new", "ami", file := tmp_path / "ida.json", "--example")
    window, printer, told = launch(file), QPrinter(), []
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    window.workspace.noticed.connect(told.append)
    return window, PrintJob(window.state, window.banners, window.tabs.current), printer, told


def printed(tmp_path):
    return [" ".join(page.runs) for page in read_pdf((tmp_path / "printed.pdf").read_bytes())]


def test_reverse_order(job, tmp_path):
    window, printing, printer, _told = job
    printer.setPageOrder(QPrinter.PageOrder.LastPageFirst)
    printing.print_on(printer, window)
    assert "page 1 of" in printed(tmp_path)[-1] and len(printed(tmp_path)) > 1


def test_pages_that_do_not_exist_are_named(job, tmp_path, monkeypatch):
    window, printing, printer, told = job
    printer.setPageRanges(QPageRanges.fromString("8-9"))
    printing.print_on(printer, window)
    assert "pages" in banners(window)[0] and not told and not (tmp_path / "printed.pdf").exists()
    bounds = []
    monkeypatch.setattr(QPrintDialog, "exec", lambda dialog: bounds.append(dialog.maxPage()))
    printing.ask_and_print(window)
    if sys.platform == "linux" or QPrinterInfo.availablePrinterNames():
        assert bounds == [len(printing.pages(window))]
    else:
        assert "No printer" in told[0]


def test_a_failed_print_to_file_is_not_called_sent(job, tmp_path, full_disk, ida):
    window, printing, printer, told = job
    printer.setOutputFileName(str(ida.with_suffix(".pdf")))
    printing.print_on(printer, window)
    assert "disk is full" in banners(window)[0] and not told


@pytest.mark.parametrize("after", range(4))
def test_cancel_sends_nothing(job, tmp_path, monkeypatch, after):
    window, printing, printer, told = job
    answers = iter([False] * after)
    monkeypatch.setattr(QProgressDialog, "wasCanceled", lambda _dialog: next(answers, True))
    printing.print_on(printer, window)
    assert (tmp_path / "printed.pdf").exists() == bool(told)
