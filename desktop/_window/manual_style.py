"""Gives a page that Qt has read from Markdown the window's look. Style sheets apply only to HTML."""

from collections.abc import Iterator

from PySide6.QtGui import (
    QColor,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)

from ui._fonts import Face
from ui._widgets.theme import colours, font, legible, px

_HEADINGS = {1: (Face.CINZEL, 26), 2: (Face.STRONG, 19)}


def blocks_of(document: QTextDocument) -> Iterator[QTextBlock]:
    return map(document.findBlockByNumber, range(document.blockCount()))


def restyle(document: QTextDocument) -> None:
    document.setDefaultFont(font(size=15))
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _style_table(frame)
    for block in blocks_of(document):
        cursor = QTextCursor(block)
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        if level := block.blockFormat().headingLevel():
            _style_heading(cursor, level)
        for part in block.textFormats():
            if part.format.isImageFormat():
                picture = part.format.toImageFormat()
                picture.setMaximumWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
                cursor.setCharFormat(picture)


def _style_heading(cursor: QTextCursor, level: int) -> None:
    letters, room = QTextCharFormat(), QTextBlockFormat()
    letters.setFont(font(*_HEADINGS.get(level, (Face.STRONG, 16))))
    letters.clearProperty(QTextFormat.Property.FontSizeAdjustment)
    letters.setForeground(legible())
    cursor.setCharFormat(letters)
    room.setTopMargin(px(20 if level > 1 else 0))
    room.setBottomMargin(px(6))
    cursor.mergeBlockFormat(room)


def _style_table(table: QTextTable) -> None:
    look = table.format()
    look.setBorder(1)
    look.setBorderCollapse(True)
    look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    look.setBorderBrush(QColor(colours().line))
    look.setCellPadding(px(5))
    look.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    table.setFormat(look)
    for place in range(table.columns()):
        heading = table.cellAt(0, place).format()
        heading.setBackground(QColor(colours().tint))
        table.cellAt(0, place).setFormat(heading)
