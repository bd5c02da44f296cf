"""Seeing a picture large, and framing a portrait."""

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainterPath, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSlider, QWidget

from desktop._window.dialogs.dialog import Dialog
from ui._blocks.portrait import FRAMING
from ui._framing import MOST_ZOOM, Framing, read_framing
from ui._language import tr, translate
from ui._model.model_binding import ModelBinding
from ui._pictures import cover
from ui._widgets.buttons import Button
from ui._widgets.drawing import painter_on, rounded
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import row
from ui._widgets.theme import colours, px

_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_ZOOM_KEYS = {"+": 1, "=": 1, "-": -1}
_ZOOM_STEP = 1.15


def _centred(size: QSizeF, widget: QWidget, margin: int = 0) -> QRectF:
    room = QRectF(widget.rect()).adjusted(margin, margin, -margin, -margin)
    place = QRectF(QPointF(), size.scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(room.center())
    return place


class _WholePicture(QWidget):
    accessible_role = "Graphic"

    def __init__(self, image: QImage) -> None:
        super().__init__()
        self._image = image
        self.setAccessibleName(tr("Portrait"))

    def paintEvent(self, event: QPaintEvent) -> None:
        place = _centred(QSizeF(self._image.size()), self)
        pixels = (place.size() * self.devicePixelRatioF()).toSize().expandedTo(QSize(1, 1))
        with painter_on(self) as painter:
            painter.drawImage(
                place, self._image.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation)
            )


class LargePictureDialog(Dialog):
    def __init__(self, window: QWidget, binding: ModelBinding, image: QImage) -> None:
        super().__init__(window, translate(binding.title))
        size = image.size().scaled(1000, 620, Qt.AspectRatioMode.KeepAspectRatio)
        self.arrange((_WholePicture(image), 1), buttons=[], width=max(size.width(), 260) + 28, height=684)


class FramingView(QWidget):
    """The frame stays still, and the picture moves behind it."""

    accessible_role = "Graphic"
    zoomed = Signal(int)  # percent

    def __init__(self, image: QImage, framing: Framing) -> None:
        super().__init__()
        self._image, self.framing, self._held = image, framing, QPointF()
        self.setAccessibleName(tr("Framing of the portrait"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setMinimumSize(px(160), px(160))

    def show_framing(self, framing: Framing) -> None:
        self.framing = framing._replace(zoom=min(max(framing.zoom, 1), MOST_ZOOM))
        self.zoomed.emit(round(self.framing.zoom * 100))
        self.update()

    def zoom_to(self, zoom: float) -> None:
        """A frame that touches the top stays there, with the head in it."""
        self.show_framing(self.framing._replace(zoom=zoom))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._move(event.position() - self._held)
        self._held = event.position()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_to(self.framing.zoom * _ZOOM_STEP ** (event.angleDelta().y() / 120))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if arrow := _ARROWS.get(Qt.Key(event.key())):
            self._move(QPointF(*arrow) * px(12))
        elif step := _ZOOM_KEYS.get(event.text()):
            self.zoom_to(self.framing.zoom * _ZOOM_STEP**step)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        frame, part, c = self._frame(), self._part(), colours()
        scale, radius = frame.width() / part.width(), frame.height() / 10
        stage, opening, veil = QPainterPath(), QPainterPath(), QColor(c.tint)
        stage.addRoundedRect(QRectF(self.rect()), 7, 7)
        opening.addRoundedRect(frame, radius, radius)
        veil.setAlphaF(0.75)
        with painter_on(self) as painter:
            painter.fillPath(stage, QColor(c.tint))
            painter.setClipPath(stage)
            whole = QRectF(frame.topLeft() - part.topLeft() * scale, QSizeF(self._image.size()) * scale)
            painter.drawImage(whole, self._image)
            painter.fillPath(stage.subtracted(opening), veil)
            rounded(painter, frame, None, c.ink if self.hasFocus() else c.edge, radius, 2)

    def _frame(self) -> QRectF:
        return _centred(QSizeF(6, 7), self, px(40))

    def _part(self) -> QRectF:
        return cover(self._image, self._frame(), self.framing)

    def _move(self, by: QPointF) -> None:
        part = self._part()
        centre = part.center() - by * (part.width() / self._frame().width())
        x, y = (
            min(max(each, 0), 1)
            for each in (centre.x() / self._image.width(), centre.y() / self._image.height())
        )
        self.show_framing(self.framing._replace(x=x, y=y))


class FramingDialog(Dialog):
    help_page = "playing.md#un-personnage"

    def __init__(self, window: QWidget, binding: ModelBinding, image: QImage) -> None:
        super().__init__(window, tr("Frame the portrait"))
        self._binding, self._picture = binding, binding.get("portrait")
        self.view = FramingView(image, read_framing(binding.get(FRAMING), self._picture) or Framing())
        self.zoom = QSlider(Qt.Orientation.Horizontal)
        self.zoom.setRange(100, MOST_ZOOM * 100)
        self.zoom.setSingleStep(10)
        self.zoom.setPageStep(50)
        self.zoom.setAccessibleName(tr("Zoom"))
        self.zoom.setValue(round(self.view.framing.zoom * 100))
        self.zoom.valueChanged.connect(lambda percent: self.view.zoom_to(percent / 100))
        self.view.zoomed.connect(self.zoom.setValue)
        reset = Button(tr("Start again"), lambda: self.view.show_framing(Framing()), look="quiet")
        self.arrange(
            (self.view, 1),
            row(Label(tr("Zoom")), (self.zoom, 1), reset, gap=10),
            hint(
                tr("Drag the picture, or use the arrows. The wheel, + and − zoom. The whole picture is kept.")
            ),
            buttons=[Button(tr("Frame"), self._keep, look="primary")],
            width=440,
            height=540,
            leave=tr("Cancel"),
        )
        self.view.setFocus()

    def _keep(self) -> None:
        self._binding.set(FRAMING, self.view.framing.stored(self._picture))
        self.accept()
