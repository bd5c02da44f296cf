"""Measuring, breaking and drawing text on paper, the same for every device."""

import re
import unicodedata
from functools import cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextLayout, QTextOption

from ui._fonts import Face, make_font

BLACK, GREY, RULE, FAINT = "#141414", "#505050", "#8f8f8f", "#c4c4c4"
Align = Literal["left", "centre", "right"]
# A font's size is a whole number of pixels, so text is set ten times too large and scaled back.
_FINE = 10
_PIECE = 2000  # characters
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1b\x1f\x7f-\x84\x86-\x9f\u00ad]")  # The others break a line.


class TextStyle(NamedTuple):
    face: Face = Face.BODY
    size: float = 9  # never below 8
    colour: str = BLACK

    @property
    def line(self) -> float:
        """The height of a line."""
        return self.size * 1.28

    def width(self, text: str) -> float:
        return _metrics(self.face, self.size).horizontalAdvance(text) / _FINE

    def wrap(self, text: str, width: float) -> list[str]:
        """Lines that fit, breaking inside a word only when it is longer than a line."""
        paragraphs = _CONTROLS.sub("", text.replace("\t", "    ").replace("\r\n", "\n")).splitlines() or [""]
        return [line for each in paragraphs for line in self._break(each, width)]

    def draw(
        self, painter: QPainter, text: str, x: float, y: float, width: float = 0, align: Align = "left"
    ) -> None:
        """One line, whose top is at `y`."""
        if not text:
            return
        if align != "left":
            x += (width - self.width(text)) / (2 if align == "centre" else 1)
        painter.save()
        painter.scale(1 / _FINE, 1 / _FINE)
        painter.setFont(_font(self.face, self.size))
        painter.setPen(QColor(self.colour))
        painter.drawText(QPointF(x * _FINE, (y + self.size * 0.96) * _FINE), text)
        painter.restore()

    def _break(self, paragraph: str, width: float) -> list[str]:
        if len(paragraph) < 300 and self.width(paragraph) <= width:
            return [paragraph]
        # Qt's time grows with the square of a word's length, so it is given a few lines at a time.
        lines, start, step = list[str](), 0, _PIECE
        while start + step < len(paragraph):
            whole = self._lines_of(paragraph[start : start + step], width)[:-1]
            lines += whole
            start, step = start + sum(map(len, whole)), step if whole else 2 * step
        return [line.rstrip(" ") for line in [*lines, *self._lines_of(paragraph[start:], width)]]

    def _lines_of(self, paragraph: str, width: float) -> list[str]:
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        layout = QTextLayout(paragraph, _font(self.face, self.size))
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        units, lines = paragraph.encode("utf-16-le"), []  # Qt counts in UTF-16
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(max(width, self.size) * _FINE)
            start = 2 * line.textStart()
            lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le", "replace"))
        layout.endLayout()
        return lines


def undrawable(text: str) -> set[str]:
    """The characters that neither our fonts nor the system's have."""
    return {letter for letter in set(text) if letter > "ſ" and not _has_glyph(letter)}


@cache
def _has_glyph(letter: str) -> bool:
    if unicodedata.category(letter) in ("Cf", "Zs", "Zl", "Zp") or "\ufe00" <= letter <= "\ufe0f":
        return True
    layout = QTextLayout(letter, _font(Face.BODY, 9))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return all(index for run in layout.glyphRuns() for index in run.glyphIndexes())


@cache
def _font(face: Face, size: float) -> QFont:
    font = make_font(face, round(size * _FINE))
    # A ligature or an alternate letter cannot be searched for in the PDF.
    for feature in ("liga", "clig", "calt", "rlig", "locl"):
        font.setFeature(QFont.Tag(feature), 0)
    return font


@cache
def _metrics(face: Face, size: float) -> QFontMetricsF:
    return QFontMetricsF(_font(face, size))
