"""The names that @ offers. The keyboard stays in the text meanwhile."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QWidget

from rules._model.lore import LoreKind
from rules._model.parsing import search_key
from ui._language import tr, translate
from ui._links.notebook import Notebook
from ui._widgets.buttons import ENTER_KEYS
from ui._widgets.theme import px

_MOST_NAMES = 7
_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}


class NameList(QListWidget):
    """It lies over the window that holds the text: a window of its own would take the keyboard."""

    def __init__(self, text: QWidget, notebook: Notebook, link: Callable[[str, str], object]) -> None:
        super().__init__(text.window())
        self._notebook, self._link = notebook, link
        self._choices: list[Callable[[], object]] = []
        self.setAccessibleName(tr("Notebook"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSpacing(px(2))
        self.clicked.connect(self._take)
        text.destroyed.connect(self.deleteLater)

    def offer(self, typed: str, corner: QPoint) -> None:
        name = typed.strip()
        found = self._notebook.named(name)[:_MOST_NAMES]
        lines = [f"{words} — {translate(kind)}" for _id, words, kind in found]
        self._choices = [partial(self._link, row_id, words.strip()) for row_id, words, _kind in found]
        if name and all(search_key(words) != search_key(name) for _id, words, _kind in found):
            new = {
                LoreKind.PERSON: tr("New person: {name}", name=name),
                LoreKind.PLACE: tr("New place: {name}", name=name),
                LoreKind.CLUE: tr("New clue: {name}", name=name),
            }
            lines += new.values()
            self._choices += [partial(self._create, kind, name) for kind in new]
        self.clear()
        self.addItems(lines or [tr("Type the name of a person, a place or a clue.")])
        self.setCurrentRow(0 if lines else -1)
        self._place_at(corner)

    def takes(self, event: QKeyEvent) -> bool:
        """Tell whether that key was for the list."""
        if event.key() == Qt.Key.Key_Escape:
            self.hide()
        elif not self._choices:
            return False
        elif step := _STEPS.get(Qt.Key(event.key())):
            self.setCurrentRow((self.currentRow() + step) % self.count())
        elif event.key() in (*ENTER_KEYS, Qt.Key.Key_Tab):
            self._take()
        else:
            return False
        return True

    def _place_at(self, corner: QPoint) -> None:
        window = self.window()
        line = self.sizeHintForRow(0) + 2 * self.spacing()
        self.resize(px(300), line * self.count() + px(6))
        at = window.mapFromGlobal(corner)
        fits_below = at.y() + self.height() <= window.height()
        top = at.y() + 2 if fits_below else at.y() - self.height() - px(22)
        self.move(max(0, min(at.x(), window.width() - self.width())), max(0, top))
        self.show()
        self.raise_()

    def _take(self) -> None:
        self.hide()
        if self._choices:
            self._choices[self.currentRow()]()

    def _create(self, kind: LoreKind, name: str) -> None:
        if entry_id := self._notebook.add(kind, name):
            self._link(entry_id, name)
