"""Buttons, chips and tick boxes."""

from collections.abc import Callable
from typing import Any, Literal

from PySide6.QtCore import QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QEnterEvent, QFocusEvent, QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QSizePolicy

from ui._fonts import Face
from ui._language import translate
from ui._widgets.drawing import CENTRE, LEFT, accent_of, draw_icon, painter_on, rounded, tick_box, write
from ui._widgets.labels import set_tip
from ui._widgets.theme import colours, font, px, wash

Look = Literal["plain", "primary", "quiet", "link", "choice", "chip", "warning", "danger"]
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
HEIGHT = 26


class Button(QAbstractButton):
    """A quiet one has no frame, a link reads as text, a choice never acts, and the last three are chips."""

    considered = Signal(bool)  # the pointer or the focus has come to it, or has left
    exclusive = True  # when it can be checked: whether it is one choice among several

    def __init__(
        self,
        text: object = "",
        on_click: Callable[[], object] | None = None,
        *,
        look: Look = "plain",
        icon: str = "",
        tip: object = "",
    ) -> None:
        super().__init__()
        self.look, self.glyph, self.words = look, icon, ""
        self._size: QSize | None = None
        self.underlined = -1  # the letter that picks it from the keyboard
        self._pill = look in ("chip", "warning", "danger")
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        wide = QSizePolicy.Policy.Preferred if look == "link" else QSizePolicy.Policy.Maximum
        self.setSizePolicy(wide, QSizePolicy.Policy.Fixed)
        if self._pill or look == "primary":
            self.setFont(font(Face.STRONG, 13 if self._pill else 14))
        self.set_words(text)
        if tip:
            set_tip(self, tip)
            self.setAccessibleName(self.words or translate(tip))
        if on_click:
            self.clicked.connect(lambda: on_click())

    def set_words(self, text: object) -> None:
        self.words = translate(text)
        self.setAccessibleName(self.words)
        self.update()
        # Not setText, which lays the whole sheet out again even when the size stays the same.
        size = self.sizeHint() if self.isVisible() else None
        if size is None or size != self._size:
            self.updateGeometry()
        self._size = size

    @property
    def accessible_role(self) -> str:
        return ("RadioButton" if self.exclusive else "CheckBox") if self.isCheckable() else "Button"

    def text(self) -> str:
        return self.words

    def sizeHint(self) -> QSize:
        text = self.fontMetrics().horizontalAdvance(self.words) + 1 if self.words else 0
        glyph = px(21 if self.words else 16) if self.glyph else 0
        return QSize(text + glyph + 2 * self._padding(), px(22 if self._pill else HEIGHT))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(px(190), px(HEIGHT)))

    def enterEvent(self, event: QEnterEvent) -> None:
        self.considered.emit(True)

    def leaveEvent(self, event: QEvent) -> None:
        self.considered.emit(False)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.considered.emit(True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """It takes no focus, so it would act on a box's old value while the box shows a refused one."""
        box: Any = self.window().focusWidget()
        if self.look in ("plain", "primary") and getattr(box, "problem", None):
            box.finish()
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        fill, edge, ink = self._colours()
        area = self.rect().adjusted(self._padding(), 0, -self._padding(), 0)
        with painter_on(self) as painter:
            radius = self.height() / 2 if self._pill or self.look == "choice" else 5
            if fill or edge:
                rounded(
                    painter,
                    self.rect(),
                    fill,
                    edge or colours().outline,
                    radius,
                    2 if self.isChecked() else 1,
                )
            if self.hasFocus():
                rounded(painter, self.rect(), None, colours().ink, radius, 2)
            if self.glyph:
                side = px(14 if self._pill else 16)
                draw_icon(painter, QRect(area.x(), (self.height() - side) // 2, side, side), self.glyph, ink)
                area.setLeft(area.x() + px(20))
            write(painter, area, self.words, ink, align=LEFT if self.look == "link" or self.glyph else CENTRE)
            if self.underlined >= 0:
                advance = self.fontMetrics().horizontalAdvance
                start = (
                    area.center().x() + 1 - advance(self.words) // 2 + advance(self.words[: self.underlined])
                )
                painter.fillRect(
                    start, area.center().y() + px(8), advance(self.words[self.underlined]), 1, ink
                )

    def _padding(self) -> int:
        return px(4 if self.look == "link" else 5 if not self.words else 9)

    def _colours(self) -> tuple[QColor | None, QColor | None, QColor]:
        c, accent, lit = colours(), accent_of(self), self.underMouse() or self.isDown()
        if not self.isEnabled():
            edge = None if self.look in ("quiet", "link") else QColor(c.line)
            return None, edge, QColor(c.muted) if self.words else wash(c.ink, 0.4)
        if self.isChecked() and not self._pill:
            return wash(accent, 0.16), accent, accent
        if self.look == "primary" or self.isChecked():
            return accent.lighter(112) if lit else accent, None, QColor(c.card)
        match self.look:
            case "warning":
                return QColor(c.warning_fill), QColor(c.warning) if lit else None, QColor(c.warning)
            case "danger":
                return QColor(c.danger), None, QColor(c.card)
            case "choice":
                return QColor(c.tint), accent if lit else None, QColor(c.ink)
            case "chip":
                return wash(accent), accent if lit else None, accent
            case "plain":
                return (
                    wash(accent) if lit else QColor(c.card),
                    accent if lit else QColor(c.edge),
                    QColor(c.ink),
                )
        ink = accent if lit or self.look == "quiet" else QColor(c.ink)
        return wash(accent) if lit else None, None, ink


class CheckBox(QCheckBox):
    """A tick box whose label wraps."""

    accessible_role = "CheckBox"

    def __init__(self, text: object = "") -> None:
        super().__init__()
        self.words = translate(text)
        self.setAccessibleName(self.words)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def hitButton(self, position: object) -> bool:
        return True

    def sizeHint(self) -> QSize:
        return QSize(px(24) + self.fontMetrics().horizontalAdvance(self.words), px(22))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(px(110), px(22)))

    def heightForWidth(self, width: int) -> int:
        room = QRect(0, 0, max(1, width - px(22)), 10_000)
        return max(
            px(22), self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, self.words).height()
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        c, box = colours(), QRect(1, (self.height() - px(16)) // 2, px(16), px(16))
        with painter_on(self) as painter:
            tick_box(painter, box, accent_of(self), ticked=self.isChecked(), focused=self.hasFocus())
            painter.setPen(QColor(c.ink if self.isEnabled() else c.muted))
            painter.drawText(
                self.rect().adjusted(px(22), 0, 0, 0), LEFT | Qt.TextFlag.TextWordWrap, self.words
            )
