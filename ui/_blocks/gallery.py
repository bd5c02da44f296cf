"""The gallery of faces, to pick from."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from ui._fonts import Face
from ui._gallery import Backdrop, drawings, framed
from ui._language import tr
from ui._model.model_binding import ModelBinding
from ui._model.view_model import CharacterViewModel
from ui._pictures import encode_image
from ui._widgets.buttons import Button
from ui._widgets.drawing import painter_on, rounded
from ui._widgets.layouts import column, flow
from ui._widgets.popups import Popup
from ui._widgets.theme import colours, px

_BACKDROPS: dict[Face, Backdrop] = {Face.GARAMOND: "medallion", Face.CINZEL: "halo"}
_NOTEBOOK_COLOUR = "#5b4636"
_ACROSS, _WIDTH, _HEIGHT = 10, 54, 63


class FaceButton(Button):
    def __init__(
        self, binding: ModelBinding, drawing: Path, number: int, take: Callable[[str], object]
    ) -> None:
        super().__init__(
            "", lambda: take(encode_image(self._draw())), tip=tr("Portrait {number}", number=number)
        )
        accent, heading = _NOTEBOOK_COLOUR, Face.CINZEL
        if isinstance(binding, CharacterViewModel):
            accent, heading = binding.accent, binding.heading
        self._draw = partial(framed, drawing, accent, _BACKDROPS.get(heading, "rays"))
        self._small: QImage | None = None
        self.setFixedSize(QSize(px(_WIDTH), px(_HEIGHT)))

    def paintEvent(self, event: QPaintEvent) -> None:
        self._small = self._small or self._draw(round(self.width() * self.devicePixelRatioF()))
        with painter_on(self) as painter:
            painter.drawImage(self.rect(), self._small)
            if self.hasFocus() or self.underMouse():
                rounded(painter, self.rect(), None, colours().ink, 0, 3)


def faces(binding: ModelBinding, take: Callable[[str], object], most: int | None = None) -> list[FaceButton]:
    return [FaceButton(binding, each, at, take) for at, each in enumerate(drawings()[:most], 1)]


class GalleryPopup(Popup):
    def __init__(
        self,
        anchor: QWidget,
        binding: ModelBinding,
        take: Callable[[str], object],
        other_ways: Sequence[tuple[str, Callable[[], object]]],
    ) -> None:
        grid = QGridLayout()
        grid.setSpacing(px(4))
        self.faces = faces(binding, partial(self._close_then, take))
        for at, face in enumerate(self.faces):
            grid.addWidget(face, *divmod(at, _ACROSS))
        self.others = [Button(words, partial(self._close_then, slot)) for words, slot in other_ways]
        super().__init__(anchor, column(grid, flow(*self.others), margin=10))
        self.open(_ACROSS * (_WIDTH + 4) + 18, grid.rowCount() * (_HEIGHT + 4) + 54)
        self.faces[0].setFocus()

    def _close_then(self, slot: Callable[..., object], *values: str) -> None:
        self.close()
        slot(*values)
