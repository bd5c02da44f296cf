"""What the GM puts on the stage: a picture, a letter, a person, or the account of the last evening."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from rules._model.lore import LoreKind
from rules._party.players_view import LastTime, SeenEntry
from ui._board.stage.scenery import (
    GOLD,
    INK,
    MUTED,
    PAPER,
    PAPER_INK,
    draw_picture,
    fitted_font,
    lettering,
    paragraph,
)
from ui._fonts import Face
from ui._language import long_date, tr, translate
from ui._widgets.drawing import CENTRE, rounded, write

_MOST_LETTERS = 4000  # More would not fit even in the smallest lettering.


def draw_entry(painter: QPainter, area: QRectF, entry: SeenEntry, image: QImage | None) -> None:
    name, text = translate(entry.name), entry.text[:_MOST_LETTERS]
    if image and not text:
        frame = _draw_picture(painter, area.adjusted(0, 0, 0, -76), image)
        write(
            painter,
            QRectF(area.x(), frame.bottom() + 10, area.width(), 64),
            name,
            GOLD,
            lettering(46, Face.CINZEL),
            CENTRE,
        )
        return
    if image:
        wide = (
            image.size()
            .toSizeF()
            .scaled(area.width() * 0.55, area.height(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        _draw_picture(painter, QRectF(area.topLeft(), QSizeF(wide.width(), area.height())), image)
        area = area.adjusted(wide.width() + 44, 0, 0, 0)
    if entry.kind is LoreKind.CLUE:
        _draw_letter(painter, area, name, text)
    else:
        _draw_titled(painter, area, name, "", text, centred=image is None)


def draw_last_time(painter: QPainter, area: QRectF, last: LastTime) -> None:
    caption = last.title or long_date(last.evening)
    _draw_titled(painter, area, tr("Last time"), caption, last.account[:_MOST_LETTERS], centred=True)


def _draw_picture(painter: QPainter, room: QRectF, image: QImage) -> QRectF:
    frame = QRectF(
        room.topLeft(), image.size().toSizeF().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
    )
    frame.moveCenter(room.center())
    draw_picture(painter, frame, image)
    rounded(painter, frame.adjusted(-7, -7, 7, 7), None, GOLD, 4, 2.5)
    return frame


def _draw_titled(
    painter: QPainter, area: QRectF, title: str, caption: str, text: str, *, centred: bool
) -> None:
    """The whole stands in the middle of the area's height."""
    margin = max(0, (area.width() - 1150) / 2)
    area, align = area.adjusted(margin, 0, -margin, 0), CENTRE if centred else Qt.AlignmentFlag.AlignLeft
    heading, title_height = fitted_font(title, QRectF(0, 0, area.width(), 170), Face.CINZEL, 62)
    above = title_height + 34 + (52 if caption else 0)
    body, height = fitted_font(text, area.adjusted(0, above, 0, 0), Face.GARAMOND, 46)
    top = area.center().y() - (above + height) / 2
    paragraph(
        painter, QRectF(area.x(), top, area.width(), title_height), title, heading, GOLD, centred=centred
    )
    line = QRectF(area.x(), top + title_height, area.width(), 52)
    write(painter, line, caption, MUTED, lettering(36, Face.GARAMOND_ITALIC), align)
    rule = QRectF(area.center().x() - 60 if centred else area.x(), top + above - 20, 120, 2)
    rounded(painter, rule, GOLD, radius=1)
    paragraph(painter, QRectF(area.x(), top + above, area.width(), height), text, body, INK, centred=centred)


def _draw_letter(painter: QPainter, area: QRectF, title: str, text: str) -> None:
    sheet = QRectF(0, 0, min(area.width(), 1000), area.height())
    font, height = fitted_font(text, sheet.adjusted(60, 130, -60, -50), Face.GARAMOND_ITALIC, 46)
    sheet.setHeight(height + 180)
    sheet.moveCenter(area.center())
    rounded(painter, sheet.translated(10, 12), "#70000000", radius=6)
    rounded(painter, sheet, PAPER, radius=6)
    rounded(painter, sheet.adjusted(14, 14, -14, -14), None, "#b89d68", 2, 1.5)
    heading = QRectF(sheet.x() + 60, sheet.y() + 40, sheet.width() - 120, 64)
    write(painter, heading, title, PAPER_INK, lettering(40, Face.CINZEL), CENTRE)
    paragraph(painter, sheet.adjusted(60, 130, -60, -50), text, font, PAPER_INK)
