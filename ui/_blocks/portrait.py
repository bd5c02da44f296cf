"""A picture of the sheet: the portrait, or a coat of arms."""

from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QMenu

from ui._blocks.binding import edits
from ui._fonts import Face
from ui._language import tr
from ui._model.model_binding import ModelBinding
from ui._pictures import cover, stored_picture
from ui._widgets.buttons import Button
from ui._widgets.drawing import CENTRE, accent_of, draw_icon, painter_on, rounded, write
from ui._widgets.theme import Theme, colours, font, px, wash


@lru_cache(maxsize=128)
def _thumbnail(picture: str, width: int, height: int) -> QPixmap | None:
    """Scaled once, since a repaint must not wait for it."""
    if (image := stored_picture(picture)) is None:
        return None
    part = image.copy(cover(image, QRectF(0, 0, width, height)).toAlignedRect())
    scaled = part.scaled(width, height, mode=Qt.TransformationMode.SmoothTransformation)
    pixmap = QPixmap(width, height)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(scaled)
        painter.drawRoundedRect(pixmap.rect(), height / 10, height / 10)
    return pixmap


def draw_portrait(
    painter: QPainter, rect: QRect, picture: str, name: str, accent: QColor, icon: str = "image"
) -> None:
    """Without a picture, the name's initials; without a name, an icon."""
    ratio = painter.device().devicePixelRatioF()
    if pixmap := _thumbnail(picture, round(rect.width() * ratio), round(rect.height() * ratio)):
        painter.drawPixmap(rect, pixmap)
        return
    rounded(painter, rect, wash(accent), radius=rect.height() / 10)
    if initials := "".join(word[0] for word in name.split() if word[0].isalnum())[:2].upper():
        write(painter, rect, initials, accent, font(Face.STRONG, rect.width() / Theme.scale * 0.42), CENTRE)
    else:
        side = min(px(28), rect.height() // 2)
        draw_icon(
            painter,
            QRect(rect.center().x() - side // 2, rect.center().y() - side // 2, side, side),
            icon,
            accent,
        )


class Picture(Button):
    """A click chooses a file, or offers to change or remove the picture."""

    def __init__(self, binding: ModelBinding, path: str, width: int, height: int) -> None:
        super().__init__(
            "", self._clicked, tip=tr("{picture}: choose a picture", picture=binding.label(path))
        )
        self._binding, self._path = binding, path
        self.setFixedSize(QSize(px(width), px(height)))
        binding.watch(edits(self, path), lambda: binding.get(path), lambda _picture: self.update())

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            draw_portrait(painter, self.rect(), self._binding.get(self._path), "", accent_of(self))
            if self.hasFocus() or self.underMouse():
                rounded(painter, self.rect(), None, colours().ink, self.height() / 10, 1.5)

    def _clicked(self) -> None:
        if not self._binding.get(self._path):
            self._choose()
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Choose another picture…"), self._choose)
        menu.addAction(tr("Remove the picture"), lambda: self._binding.set(self._path, ""))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _choose(self) -> None:
        self._binding.workspace.picture_wanted.emit(lambda picture: self._binding.set(self._path, picture))
