"""The gallery's drawings, each set in a frame of the game's colour. Taking one copies it as any picture."""

from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen
from PySide6.QtSvg import QSvgRenderer

from ui._resources import RESOURCES

Backdrop: TypeAlias = Literal["halo", "medallion", "rays"]
WIDTH, HEIGHT = 360, 420
_GOLD, _PAPER = "#d2a441", "#f6efe0"


@cache
def drawings() -> list[Path]:
    folders = ("people", "creatures")
    return [file for each in folders for file in sorted((RESOURCES / "portraits" / each).glob("*.svg"))]


def framed(drawing: Path, accent: str, backdrop: Backdrop, width: int = WIDTH) -> QImage:
    image = QImage(width, width * HEIGHT // WIDTH, QImage.Format.Format_RGB32)
    image.fill(QColor(accent) if backdrop == "medallion" else _mixed(accent, 0.42))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(width / WIDTH, width / WIDTH)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_mixed(accent, 0.24))
        oval = QPainterPath()
        oval.addEllipse(QRectF(16, 14, WIDTH - 32, HEIGHT - 28))
        if backdrop == "medallion":
            painter.drawPath(oval)
            painter.setClipPath(oval)
        elif backdrop == "halo":
            painter.drawEllipse(QPointF(WIDTH / 2, 186), 150, 150)
        else:
            for start in range(0, 360, 40):
                painter.drawPie(QRectF(WIDTH / 2 - 320, -130, 640, 640), 16 * start, 16 * 20)
        # A face must still be read in the board's small square, so the drawing is brought closer.
        QSvgRenderer(str(drawing)).render(painter, QRectF(-0.06 * WIDTH, -8, 1.12 * WIDTH, 1.12 * HEIGHT))
        painter.setClipping(False)
        if backdrop == "medallion":
            painter.strokePath(oval, QPen(QColor(_GOLD), 6))
    return image


def _mixed(colour: str, strength: float) -> QColor:
    pairs = zip(bytes.fromhex(QColor(colour).name()[1:]), bytes.fromhex(_PAPER[1:]), strict=True)
    return QColor("#" + bytes(round(own * strength + paper * (1 - strength)) for own, paper in pairs).hex())
