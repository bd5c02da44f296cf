"""The bar of open sheets. Its tabs narrow as they multiply, and scroll only past that."""

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from ui._widgets.drawing import draw_icon, rounded, write
from ui._widgets.labels import set_tip
from ui._widgets.tabs import TabBar
from ui._widgets.theme import colours, px, wash

_NARROWEST = 70
_ROOMY = 140  # below this, only the current tab has its cross


class DocumentTabBar(TabBar):
    def __init__(self) -> None:
        super().__init__(32)
        self.setMouseTracking(True)
        self._pointer = QPoint(-1, -1)

    def tabSizeHint(self, index: int) -> QSize:
        return super().tabSizeHint(index) + QSize(px(18), 0)

    def minimumTabSizeHint(self, index: int) -> QSize:
        return self.tabSizeHint(index).boundedTo(QSize(px(_NARROWEST), self.height()))

    def cross(self, index: int) -> QRect:
        """Where a click closes that tab; empty if it has no room for it."""
        rect = self.tabRect(index)
        if index != self.currentIndex() and rect.width() < min(px(_ROOMY), self.tabSizeHint(index).width()):
            return QRect()
        return QRect(rect.right() - px(23), rect.top() + px(7), px(20), px(20))

    def paint_tab(self, painter: QPainter, index: int, rect: QRect, *, current: bool) -> None:
        c, cross = colours(), self.cross(index)
        if current:
            rounded(painter, rect.adjusted(0, px(2), 0, px(10)), c.card, c.line, 7)
        elif index + 1 != self.currentIndex():
            painter.fillRect(rect.right(), rect.top() + px(10), 1, px(15), c.line)
        if cross.contains(self._pointer):
            rounded(painter, cross, wash(c.accent, 0.2))
        if cross.isValid():
            draw_icon(painter, cross.adjusted(px(3), px(3), -px(3), -px(3)), "x", c.muted)
        area = rect.adjusted(px(10 if rect.width() > px(100) else 6), px(2), -px(4) - cross.width(), 0)
        write(painter, area, self._fitted(index, area.width()), c.ink if current else c.muted)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.tabAt(point := event.position().toPoint())
        on_cross = event.button() == Qt.MouseButton.LeftButton and self.cross(index).contains(point)
        if index >= 0 and (on_cross or event.button() == Qt.MouseButton.MiddleButton):
            self.tabCloseRequested.emit(index)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have brought a cross under the pointer: the second must not close the tab."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position().toPoint()
        set_tip(self, self.words(self.tabAt(self._pointer)))  # a tab's own tip is read aloud, markup and all
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = QPoint(-1, -1)
        self.update()

    def _fitted(self, index: int, width: int) -> str:
        """A first name reads better than half of the second. Where it is shared, the end tells tabs apart."""
        words, metrics = self.words(index), self.fontMetrics()
        if metrics.horizontalAdvance(words) <= width:
            return words
        first = words.partition(" ")[0]
        if any(
            self.words(other).partition(" ")[0] == first for other in range(self.count()) if other != index
        ):
            return metrics.elidedText(words, Qt.TextElideMode.ElideMiddle, width)
        return first if len(first) > 3 else words
