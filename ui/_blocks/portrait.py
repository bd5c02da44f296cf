"""A picture of the sheet: the portrait, or a coat of arms."""

from functools import lru_cache, partial

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QApplication, QMenu

from ui._blocks.binding import edits
from ui._fonts import Face
from ui._framing import cropped, read_framing
from ui._language import tr
from ui._model.model_binding import ModelBinding
from ui._pictures import stored_picture
from ui._widgets.buttons import Button
from ui._widgets.drawing import CENTRE, accent_of, draw_icon, painter_on, rounded, write
from ui._widgets.theme import Theme, colours, font, px, wash

FRAMING = "portrait_framing"


@lru_cache(maxsize=128)
def _thumbnail(picture: str, framing: str, width: int, height: int) -> QPixmap | None:
    """Scaled once, since a repaint must not wait for it."""
    if (image := stored_picture(picture)) is None:
        return None
    part = cropped(image, QRectF(0, 0, width, height), read_framing(framing, picture))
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
    painter: QPainter,
    rect: QRect,
    picture: str,
    name: str,
    accent: QColor,
    framing: str = "",
    icon: str = "image",
) -> None:
    """Without a picture, the name's initials; without a name, an icon."""
    ratio = painter.device().devicePixelRatioF()
    if pixmap := _thumbnail(picture, framing, round(rect.width() * ratio), round(rect.height() * ratio)):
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


def set_picture(binding: ModelBinding, path: str, picture: str) -> None:
    """A new portrait starts unframed."""
    if path == "portrait":
        binding.change(
            binding.label(path), lambda model: model.replace(portrait=picture, portrait_framing="")
        )
    else:
        binding.set(path, picture)


class Picture(Button):
    """A click opens its menu, or the file chooser when that is all that the menu would offer."""

    def __init__(self, binding: ModelBinding, path: str, width: int, height: int) -> None:
        super().__init__(
            "", self._clicked, tip=tr("{picture}: choose or paste a picture", picture=binding.label(path))
        )
        self._binding, self._path = binding, path
        self._paths = (path, FRAMING) if path == "portrait" else (path,)
        self.setFixedSize(QSize(px(width), px(height)))
        binding.watch(edits(self, *self._paths), self._shown, lambda _shown: self.update())

    def paintEvent(self, event: QPaintEvent) -> None:
        picture, framing = self._shown()
        with painter_on(self) as painter:
            draw_portrait(painter, self.rect(), picture, "", accent_of(self), framing)
            if self.hasFocus() or self.underMouse():
                rounded(painter, self.rect(), None, colours().ink, self.height() / 10, 1.5)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._open_menu()

    def _shown(self) -> tuple[str, str]:
        return self._binding.get(self._path), self._binding.get(FRAMING) if FRAMING in self._paths else ""

    def _clicked(self) -> None:
        if self._binding.get(self._path) or _may_paste():
            self._open_menu()
        else:
            self._ask("choose")

    def _open_menu(self) -> None:
        picture, menu = self._binding.get(self._path), QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if stored_picture(picture):
            menu.addAction(tr("See it large"), partial(self._ask, "show"))
            if FRAMING in self._paths:
                menu.addAction(tr("Frame…"), partial(self._ask, "frame"))
            menu.addSeparator()
        choose = tr("Choose another picture…") if picture else tr("Choose a picture…")
        menu.addAction(choose, partial(self._ask, "choose"))
        menu.addAction(tr("Paste the picture"), partial(self._ask, "paste")).setEnabled(_may_paste())
        if picture:
            menu.addAction(tr("Remove the picture"), partial(set_picture, self._binding, self._path, ""))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _ask(self, job: str) -> None:
        self._binding.workspace.picture_wanted.emit(job, self._binding, self._path)


def _may_paste() -> bool:
    copied = QApplication.clipboard().mimeData()
    return bool(copied) and (copied.hasImage() or any(url.isLocalFile() for url in copied.urls()))
