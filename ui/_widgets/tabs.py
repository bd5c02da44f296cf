"""Tabs whose pages are built only when they are first shown."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from rules._core.text import Text
from ui._fonts import Face
from ui._widgets.drawing import CENTRE, accent_of, painter_on, rounded, write
from ui._widgets.labels import no_mnemonic
from ui._widgets.layouts import column, row
from ui._widgets.tab_order import enter, first_stop
from ui._widgets.theme import colours, font, px


class TabBar(QTabBar):
    """Underlined tabs; with `raised`, tabs that look like the top of the sheet below them."""

    def __init__(self, *, raised: bool = False) -> None:
        super().__init__()
        self._raised = raised
        self.setFixedHeight(px(32 if raised else 30))  # tabs added while it is hidden would leave it none
        self.setDrawBase(False)
        self.setExpanding(False)
        self.setFont(font(Face.STRONG))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def tabSizeHint(self, index: int) -> QSize:
        text = min(px(200), self.fontMetrics().horizontalAdvance(self._words(index)))
        return QSize(text + px(54 if self._raised else 26), px(32 if self._raised else 30))

    def minimumTabSizeHint(self, index: int) -> QSize:
        return self.tabSizeHint(index).boundedTo(QSize(px(140), px(32)))

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        with painter_on(self) as painter:
            for index in range(self.count()):
                rect, current = self.tabRect(index), index == self.currentIndex()
                if current and self._raised:
                    rounded(painter, rect.adjusted(0, px(2), 0, px(10)), c.card, c.line, 7)
                elif current:
                    line = rect.adjusted(px(10), rect.height() - px(3), -px(10), 0)
                    rounded(painter, line, accent_of(self), radius=1.5)
                if current and self.hasFocus():
                    rounded(painter, rect.adjusted(2, 3, -2, -3), None, c.ink, 5, 1.5)
                ink = (c.ink if self._raised else accent_of(self)) if current else c.muted
                area = rect.adjusted(px(10), px(2), -px(34), 0) if self._raised else rect
                write(painter, area, self._words(index), ink, align=CENTRE)

    def _words(self, index: int) -> str:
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
        self.bar.setCurrentIndex((self.bar.currentIndex() + step) % self.bar.count())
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
