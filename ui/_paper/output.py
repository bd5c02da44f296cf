"""Paints pages on a printer or into a PDF."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QLocale, QMarginsF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from rules._model.errors import Refused
from rules._model.text import _
from ui._paper.pagination import PrintedPage
from ui._steps import Steps, run_to_end

PAGE_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "CL", "CO", "VE", "PR")


def usual_paper(locale: str = "") -> str:
    """For a locale such as fr_CA; by default the system's."""
    return (
        "letter" if (locale or QLocale.system().name()).partition("_")[2][:2] in _LETTER_COUNTRIES else "a4"
    )


def paint_pages(device: QPagedPaintDevice, pages: Sequence[PrintedPage]) -> Steps[None]:
    painter, refused = QPainter(), Refused(_("The printer did not accept the job."))
    if not painter.begin(device):
        raise refused
    try:
        for done, printed in enumerate(pages):
            yield done / len(pages)
            if done and not device.newPage():
                raise refused
            scale = min(device.width() / printed.size[0], device.height() / printed.size[1])
            painter.resetTransform()
            painter.scale(scale, scale)
            printed.paint(painter)
    finally:
        painter.end()


def pdf_bytes(pages: Sequence[PrintedPage], paper: str, title: str, attached: Mapping[str, bytes]) -> bytes:
    return run_to_end(build_pdf(pages, paper, title, attached))


def build_pdf(
    pages: Sequence[PrintedPage], paper: str, title: str, attached: Mapping[str, bytes]
) -> Steps[bytes]:
    """The PDF is built in memory because QPdfWriter reports success on a full disk."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(720)
    writer.setPageSize(QPageSize(PAGE_SIZES[paper]))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(title)
    writer.setCreator("Feuillet")
    for name, data in attached.items():
        writer.addFileAttachment(name, QByteArray(data), "application/json")
    yield from paint_pages(writer, pages)
    return bytes(buffer.data().data())
