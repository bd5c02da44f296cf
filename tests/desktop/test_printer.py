"""What the system's print dialog answers is followed."""

import sys

import pytest
from PySide6.QtGui import QPageRanges
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo

from desktop._printing import lay_out
from desktop._window.dialogs import jobs
from desktop._window.dialogs.print_jobs import PrintJob
from tests.pdf_reading import read_pdf
from tests.using import banners, settle
from ui._steps import run_to_end


@pytest.fixture
def job(launch, cli, tmp_path):
    cli("new", "ami", file := tmp_path / "ida.json", "--example")
    window, printer, told = launch(file), QPrinter(), []
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    window.workspace.noticed.connect(told.append)
    return window, PrintJob(window.state, window.banners, window.tabs.current), printer, told


def print_on(printer, printing, window):
    printing.lay_out(window, lambda pages: printing.print_on(printer, pages))
    settle()


def printed(tmp_path):
    return [" ".join(page.runs) for page in read_pdf((tmp_path / "printed.pdf").read_bytes())]


def test_reverse_order(job, tmp_path):
    window, printing, printer, _told = job
    printer.setPageOrder(QPrinter.PageOrder.LastPageFirst)
    print_on(printer, printing, window)
    assert "page 1 of" in printed(tmp_path)[-1] and len(printed(tmp_path)) > 1


def test_pages_that_do_not_exist_are_named(job, tmp_path, monkeypatch):
    window, printing, printer, told = job
    printer.setPageRanges(QPageRanges.fromString("8-9"))
    print_on(printer, printing, window)
    assert "pages" in banners(window)[0] and not told and not (tmp_path / "printed.pdf").exists()
    bounds = []
    monkeypatch.setattr(QPrintDialog, "exec", lambda dialog: bounds.append(dialog.maxPage()))
    printing.ask_and_print()
    settle()
    if sys.platform == "linux" or QPrinterInfo.availablePrinterNames():
        assert bounds == [len(run_to_end(lay_out([printing.pack], printing.job)))]
    else:
        assert "No printer" in told[0]


def test_a_failed_print_to_file_is_not_called_sent(job, tmp_path, full_disk, ida):
    window, printing, printer, told = job
    printer.setOutputFileName(str(ida.with_suffix(".pdf")))
    print_on(printer, printing, window)
    assert "disk is full" in banners(window)[0] and not told


@pytest.mark.parametrize("after", range(4))
def test_cancel_sends_nothing(job, tmp_path, monkeypatch, after, qapp):
    window, printing, printer, told = job
    monkeypatch.setattr(jobs, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(jobs, "_SLICE_SECONDS", 0)
    printing.lay_out(window, lambda pages: printing.print_on(printer, pages))
    for _step in range(after):
        qapp.processEvents()
    while not isinstance(progress := qapp.activeModalWidget(), jobs.ProgressDialog):
        assert not told
        qapp.processEvents()
    progress.leave.click()
    settle()
    assert not told and not (tmp_path / "printed.pdf").exists()
