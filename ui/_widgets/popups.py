"""Small windows that open under a control, and close at a click elsewhere."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex, QPoint, QSize, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLayout, QListView, QStyle, QStyledItemDelegate, QWidget

from rules._model.parsing import search_key
from ui._fonts import Face
from ui._language import tr
from ui._widgets.buttons import ENTER_KEYS
from ui._widgets.drawing import RIGHT, accent_of, painter_on, rounded, write
from ui._widgets.entries import Entry
from ui._widgets.labels import Label
from ui._widgets.layouts import Item, column
from ui._widgets.scrollbars import slim
from ui._widgets.tab_order import move_focus
from ui._widgets.tables import Index
from ui._widgets.theme import colours, font, px, wash

_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1, Qt.Key.Key_PageDown: 6, Qt.Key.Key_PageUp: -6}


class Popup(QWidget):
    def __init__(self, anchor: QWidget, layout: QLayout) -> None:
        super().__init__()
        self.setLayout(layout)
        self.setParent(anchor, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._anchor = anchor

    def open(self, width: int, height: int, at: QPoint | None = None) -> None:
        """Under the anchor, or that point of it, and inside its window."""
        window = self._anchor.window()
        room = self.screen().availableGeometry() if isinstance(window, Popup) else window.geometry()
        self.resize(QSize(px(width), px(height)).boundedTo(room.size()))
        corner = self._anchor.mapToGlobal(at or self._anchor.rect().bottomLeft())
        self.move(
            max(room.left(), min(corner.x(), room.right() - self.width())),
            max(room.top(), min(corner.y() + 2, room.bottom() - self.height())),
        )
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            rounded(painter, self.rect(), colours().card, accent_of(self), 0, 2)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward=forward) or super().focusNextPrevChild(forward)


class Found(NamedTuple):
    title: str
    take: Callable[[], object]
    detail: str = ""
    tag: str = ""
    preview: Callable[[], str] = str  # what taking it would do


class _FoundDelegate(QStyledItemDelegate):
    def __init__(self, popup: "SearchPopup") -> None:
        super().__init__(popup)
        self._popup = popup

    def sizeHint(self, option: Any, index: Index) -> QSize:
        return QSize(px(100), px(42 if self._popup.found[index.row()].detail else 27))

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        c, found, accent = colours(), self._popup.found[index.row()], accent_of(self._popup)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            rounded(painter, option.rect.adjusted(0, 1, -2, -1), wash(accent), accent)
        line = option.rect.adjusted(px(8), px(4), -px(8), 0)
        line.setHeight(px(19))
        write(painter, line, found.tag, c.muted, font(size=12), RIGHT)
        room = line.adjusted(0, 0, -painter.fontMetrics().horizontalAdvance(found.tag + " "), 0)
        write(painter, room, found.title, c.ink, font(Face.STRONG if found.detail else Face.BODY))
        write(painter, line.translated(0, px(17)), found.detail, c.muted, font(size=13))


class SearchPopup(Popup):
    """A box to type in, over what matches. A click or Enter takes one."""

    def __init__(
        self, anchor: QWidget, prompt: str, search: Callable[[str], Sequence[Found]], *below: Item
    ) -> None:
        self.found: Sequence[Found] = ()
        self._search, self._titles = search, QStringListModel()
        self.entry, self.list, self.preview = Entry(prompt), slim(QListView()), Label(size=13, wrap=True)
        super().__init__(anchor, column(self.entry, (self.list, 1), self.preview, *below, margin=8))
        self._titles.setParent(self)
        self.entry.setPlaceholderText(prompt)
        self.preview.setFixedHeight(self.preview.fontMetrics().lineSpacing() * 4)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.list.setAccessibleName(tr("Results"))
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setMouseTracking(True)
        self.list.setModel(self._titles)
        self.list.setItemDelegate(_FoundDelegate(self))
        self.list.entered.connect(self.list.setCurrentIndex)
        self.list.clicked.connect(self._take)
        self.list.selectionModel().currentChanged.connect(self._describe)
        self.entry.edited.connect(self.refresh)
        self.refresh()
        self.entry.setFocus()

    def refresh(self) -> None:
        self._titles.setStringList([])
        self.found = self._search(self.entry.text().strip())
        self._titles.setStringList([each.title for each in self.found])
        self.preview.setText("" if self.found else tr("Nothing matches."))
        self.list.setCurrentIndex(self._titles.index(0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            line = max(0, min(len(self.found) - 1, self.list.currentIndex().row() + step))
            self.list.setCurrentIndex(self._titles.index(line))
        elif event.key() in ENTER_KEYS:
            self._take(self.list.currentIndex())
        else:
            super().keyPressEvent(event)

    def _describe(self, index: QModelIndex) -> None:
        if index.isValid():
            self.preview.setText(self.found[index.row()].preview())

    def _take(self, index: QModelIndex) -> None:
        if index.isValid():
            self.close()
            self.found[index.row()].take()


def choose_among(
    anchor: QWidget, prompt: str, offered: Sequence[Found], own: Callable[[str], Found] | None = None
) -> None:
    """Open a search of a plain list. `own` offers what was typed, after what matches it."""

    def matching(typed: str) -> list[Found]:
        words = search_key(typed).split()
        found = [
            each for each in offered if all(word in search_key(f"{each.title} {each.tag}") for word in words)
        ]
        return [*found, own(typed)] if own and words else found

    popup = SearchPopup(anchor, prompt, matching)
    popup.preview.setFixedHeight(popup.preview.fontMetrics().lineSpacing())
    popup.open(340, 360)
