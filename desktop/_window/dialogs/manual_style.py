"""Gives a page that Qt has read from Markdown the window's look. Style sheets apply only to HTML."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QImage,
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

_PICTURE_WIDTH = 660
_HEADINGS = {1: (Face.CINZEL, 26), 2: (Face.STRONG, 19)}


def blocks_of(document: QTextDocument) -> Iterator[QTextBlock]:
    return map(document.findBlockByNumber, range(document.blockCount()))


def restyle(document: QTextDocument, folder: Path) -> None:
    document.setDefaultFont(font(size=15))
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _style_table(frame)
    for block in blocks_of(document):
        cursor = QTextCursor(block)
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        if level := block.blockFormat().headingLevel():
            _style_heading(cursor, level)
        elif not (
            cursor.currentTable() or block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeFence)
        ):
            _space(cursor, 0, 3 if block.textList() else 9)
        for part in block.textFormats():
            cursor.setPosition(block.position() + part.start)
            cursor.setPosition(cursor.position() + part.length, QTextCursor.MoveMode.KeepAnchor)
            if part.format.isImageFormat():
                _reduce(document, part.format.toImageFormat().name(), folder)
            elif part.format.isAnchor():
                part.format.setFontUnderline(True)
                cursor.setCharFormat(part.format)


def _space(cursor: QTextCursor, above: int, below: int) -> None:
    room = QTextBlockFormat()
    room.setTopMargin(px(above))
    room.setBottomMargin(px(below))
    cursor.mergeBlockFormat(room)


def _reduce(document: QTextDocument, name: str, folder: Path) -> None:
    """Qt would shrink it without smoothing."""
    ratio, picture = QGuiApplication.primaryScreen().devicePixelRatio(), QImage(str(folder / name))
    if not picture.isNull():
        picture = picture.scaledToWidth(
            round(_PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation
        )
        picture.setDevicePixelRatio(ratio)
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), picture)


def _style_heading(cursor: QTextCursor, level: int) -> None:
    letters = QTextCharFormat()
    letters.setFont(font(*_HEADINGS.get(level, (Face.STRONG, 16))))
    letters.clearProperty(QTextFormat.Property.FontSizeAdjustment)
    letters.setForeground(legible())
    cursor.setCharFormat(letters)
    _space(cursor, 20 if level > 1 else 0, 6)


def _style_table(table: QTextTable) -> None:
    look = table.format()
    look.setBorder(1)
    look.setBorderCollapse(True)
    look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    look.setBorderBrush(QColor(colours().line))
    look.setBottomMargin(px(10))
    look.setCellPadding(px(5))
    look.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    table.setFormat(look)
    for place in range(table.columns()):
        heading = table.cellAt(0, place).format()
        heading.setBackground(QColor(colours().tint))
        table.cellAt(0, place).setFormat(heading)
