"""Tabs whose pages are built only when they are first shown."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from rules._model.text import Text
from ui._fonts import Face
from ui._widgets.drawing import CENTRE, accent_of, painter_on, rounded, write
from ui._widgets.labels import no_mnemonic
from ui._widgets.layouts import column, row
from ui._widgets.tab_order import enter, first_stop
from ui._widgets.theme import colours, font, px


class TabBar(QTabBar):
    """Underlined tabs."""

    def __init__(self, height: int = 30) -> None:
        super().__init__()
        self.setFixedHeight(px(height))  # tabs added while it is hidden would leave it none
        self.setDrawBase(False)
        self.setExpanding(False)
        self.setFont(font(Face.STRONG))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def tabSizeHint(self, index: int) -> QSize:
        text = min(px(200), self.fontMetrics().horizontalAdvance(self.words(index)))
        return QSize(text + px(26), self.height())

    def minimumTabSizeHint(self, index: int) -> QSize:
        return self.tabSizeHint(index).boundedTo(QSize(px(140), self.height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            for index in filter(self.isTabVisible, range(self.count())):
                rect, current = self.tabRect(index), index == self.currentIndex()
                self.paint_tab(painter, index, rect, current=current)
                if current and self.hasFocus():
                    rounded(painter, rect.adjusted(2, 3, -2, -3), None, colours().ink, 5, 1.5)

    def paint_tab(self, painter: QPainter, index: int, rect: QRect, *, current: bool) -> None:
        if current:
            line = rect.adjusted(px(10), rect.height() - px(3), -px(10), 0)
            rounded(painter, line, accent_of(self), radius=1.5)
        write(painter, rect, self.words(index), accent_of(self) if current else colours().muted, align=CENTRE)

    def words(self, index: int) -> str:
        return self.tabText(index).replace("&&", "&")


class LazyTabs(QWidget):
    def __init__(
        self,
        pages: Sequence[tuple[Text, Callable[[], QWidget]]],
        first: int = 0,
        beside: QWidget | None = None,
    ) -> None:
        super().__init__()
        self._builders = [build for _label, build in pages]
        self._pages: dict[int, QWidget] = {}
        self._stack = QStackedWidget()
        self.bar = TabBar()
        for label, _build in pages:
            self.bar.addTab(no_mnemonic(label))
        self.setLayout(column(row(self.bar, beside and (beside, 1)), (self._stack, 1), gap=0))
        self.bar.setCurrentIndex(first)
        self.bar.currentChanged.connect(self._show)
        self._show(first)

    def page(self, index: int) -> QWidget:
        if index not in self._pages:
            self._pages[index] = self._builders[index]()
            self._stack.addWidget(self._pages[index])
        return self._pages[index]

    def step(self, step: int) -> None:
        index = (self.bar.currentIndex() + step) % self.bar.count()
        self.bar.setCurrentIndex(index if self.bar.isTabVisible(index) else index + step)
        self.focus_page()

    def focus_page(self) -> None:
        """On the first control of the page in view."""
        page = self.page(self.bar.currentIndex())
        if widget := page.focusProxy() or first_stop(page):
            enter(widget)

    def show_last(self) -> None:
        self.bar.setCurrentIndex(self.bar.count() - 1)

    def _show(self, index: int) -> None:
        self._stack.setCurrentWidget(self.page(index))
