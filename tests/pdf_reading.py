"""Reads back what a PDF holds, and where, through PDFium: another program than the one that wrote it."""

import ctypes
import math
from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

MARGIN = 12 / 25.4 * 72


class PdfPage(NamedTuple):
    width: int
    height: int
    runs: list  # the text of each run, in the order drawn
    boxes: list  # left, top, right, bottom and size of each run
    images: list
    drawings: list


def read_pdf(data):
    document, pages = pdfium.PdfDocument(data), []
    for page in document:
        runs, boxes = _runs(page.get_textpage())
        images, drawings = (
            [each.get_bounds() for each in page.get_objects(filter=[kind])]
            for kind in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH)
        )
        pages.append(
            PdfPage(round(page.get_width()), round(page.get_height()), runs, boxes, images, drawings)
        )
    document.close()
    return pages


def _runs(text):
    """Letters that follow each other on one baseline."""
    runs, boxes, last = [], [], (0, 0)
    x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
    for index in range(text.count_chars()):
        letter = chr(raw.FPDFText_GetUnicode(text, index)).replace("\x02", "-")  # PDFium's end-of-line hyphen
        if letter.isspace():
            runs[-1:] = [run + " " for run in runs[-1:]]
            continue
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        left, low, right, high = text.get_charbox(index)
        if runs and abs(y.value - last[1]) < 0.1 and last[0] <= x.value and left < boxes[-1][2] + 4:
            box = boxes[-1]
            runs[-1] += letter
            boxes[-1] = (box[0], min(low, box[1]), max(right, box[2]), max(high, box[3]), box[4])
        else:
            raw.FPDFText_GetMatrix(text, index, matrix)
            runs.append(letter)
            boxes.append(
                (
                    left,
                    low,
                    right,
                    high,
                    raw.FPDFText_GetFontSize(text, index) * math.hypot(matrix.a, matrix.b),
                )
            )
        last = (x.value, y.value)
    return runs, boxes


def squeezed(pages):
    """All the text without spaces, so that a line break hides no word."""
    return "".join("".join(run.split()) for page in pages for run in page.runs)


def assert_tidy(pages):
    """Nothing outside the margins, no text under 8 points, and none on top of text or of a picture."""
    for number, page in enumerate(pages, 1):
        for what, boxes, slack in (
            ("text", page.boxes, 0),
            ("picture", page.images, 0),
            ("drawing", page.drawings, 2),
        ):
            for left, low, right, high, *_size in boxes:
                inside = min(left, low, page.width - right, page.height - high) >= MARGIN - slack
                assert inside, f"page {number}: {what} outside the margins at {left:.0f}, {low:.0f}"
        bands = defaultdict(list)
        for run, box in zip(page.runs, page.boxes, strict=True):
            assert box[4] >= 7.95, f"page {number}: {run!r} is {box[4]:.1f} points"
            for band in range(int(box[1] // 20), int(box[3] // 20) + 1):
                bands[band].append((run, box))
            assert not any(_overlap(box, image) for image in page.images), (
                f"page {number}: {run!r} is on a picture"
            )
        for band in bands.values():
            for (one, first), (other, second) in combinations(band, 2):
                assert not _overlap(first, second), f"page {number}: {one!r} is on top of {other!r}"


def _overlap(one, other):
    return (
        min(one[2], other[2]) - max(one[0], other[0]) > 1
        and min(one[3], other[3]) - max(one[1], other[1]) > 1.5
    )
