"""A picture of the sheet: the portrait, or a coat of arms."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QPaintEvent
from PySide6.QtWidgets import QApplication, QMenu

from rules._model.errors import FeuilletError
from rules._model.lore import Lore
from ui._blocks.binding import edits
from ui._language import tr
from ui._model.model_binding import ModelBinding
from ui._pictures import stored_picture
from ui._widgets.buttons import Button
from ui._widgets.drawing import accent_of, painter_on, rounded
from ui._widgets.portraits import draw_portrait
from ui._widgets.theme import colours, px

FRAMING = "portrait_framing"


def set_picture(binding: ModelBinding, path: str, picture: str) -> None:
    """A new portrait starts unframed."""
    if path == "portrait":
        binding.change(
            binding.label(path), lambda model: model.replace(portrait=picture, portrait_framing="")
        )
        return
    try:
        is_an_entrys = isinstance(binding.get(path.rpartition(".")[0] or path), Lore)
        binding.set(path, binding.document.keep_picture(picture) if is_an_entrys else picture)
    except FeuilletError as error:
        binding.refuse(error)


class Picture(Button):
    """A click opens its menu. With no picture yet, it opens the gallery or else the file chooser."""

    def __init__(
        self, binding: ModelBinding, path: str, width: int, height: int, *, is_a_face: bool = True
    ) -> None:
        super().__init__(
            "", self._clicked, tip=tr("{picture}: choose or paste a picture", picture=binding.label(path))
        )
        self._binding, self._path, self._is_a_face = binding, path, is_a_face
        self._paths = (path, FRAMING) if path == "portrait" else (path,)
        self.setFixedSize(QSize(px(width), px(height)))
        binding.watch(edits(self, *self._paths), self._stored, self._show)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            draw_portrait(painter, self.rect(), self._picture, "", accent_of(self), self._framing)
            if self.hasFocus() or self.underMouse():
                rounded(painter, self.rect(), None, colours().ink, self.height() / 10, 1.5)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._open_menu()

    def _show(self, stored: tuple[str, str]) -> None:
        """It is kept, because a row that has left the document may be painted once more."""
        self._picture, self._framing = stored
        self.update()

    def _stored(self) -> tuple[str, str]:
        picture = self._binding.document.picture(self._binding.get(self._path))
        return picture, self._binding.get(FRAMING) if FRAMING in self._paths else ""

    def _clicked(self) -> None:
        if self._is_a_face and not self._binding.get(self._path):
            self.open_gallery()
        elif self._binding.get(self._path) or _may_paste():
            self._open_menu()
        else:
            self._ask("choose")

    def open_gallery(self) -> None:
        from ui._blocks.gallery import GalleryPopup

        ways = [(tr("From a file…"), partial(self._ask, "choose"))]
        ways += [(tr("Paste the picture"), partial(self._ask, "paste"))] if _may_paste() else []
        GalleryPopup(self, self._binding, partial(set_picture, self._binding, self._path), ways)

    def _open_menu(self) -> None:
        picture, menu = self._binding.get(self._path), QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if stored_picture(self._picture):
            menu.addAction(tr("See it large"), partial(self._ask, "show"))
            if FRAMING in self._paths:
                menu.addAction(tr("Frame…"), partial(self._ask, "frame"))
            menu.addSeparator()
        if self._is_a_face:
            menu.addAction(tr("Choose from the gallery…"), self.open_gallery)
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
