"""A line of chips that never moves what is around it."""

from collections.abc import Iterable

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from ui._language import tr
from ui._widgets.buttons import Button
from ui._widgets.labels import no_mnemonic
from ui._widgets.menu_button import menu_button
from ui._widgets.theme import px


class ChipLine(QWidget):
    """Chips on one line of fixed height. Those that do not fit are behind a last one, which counts them."""

    def __init__(self) -> None:
        super().__init__()
        self.chips: list[QWidget] = []
        self._hidden: list[QWidget] = []
        self.more = menu_button(tr("Show the others"), self._list_hidden, text="+")
        self.more.glyph, self.more.look = "", "chip"
        self.more.setParent(self)
        self.setFixedHeight(px(24))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_chips(self, chips: Iterable[QWidget]) -> None:
        for chip in self.chips:
            chip.hide()
            chip.deleteLater()
        self.chips = list(chips)
        for chip in self.chips:
            chip.setParent(self)
        self.resizeEvent(None)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        left, gap, hidden = self.contentsRect().left(), px(4), list[QWidget]()
        for chip in self.chips:
            room = self.width() - left - (0 if chip is self.chips[-1] else px(42))
            if hidden or (chip.sizeHint().width() > room and room < px(130)):
                hidden.append(chip)
                chip.hide()
            else:
                left += self._place(chip, left, room) + gap
        self._hidden = hidden
        self.more.set_words(f"+{len(hidden)}")
        self.more.setAccessibleName(tr("Show the others"))
        self._place(self.more, left, px(38))
        self.more.setVisible(bool(hidden))

    def _list_hidden(self, menu: QMenu) -> None:
        for chip in self._hidden:
            if isinstance(chip, Button):
                menu.addAction(no_mnemonic(chip.words), chip.click).setToolTip(chip.toolTip())

    def _place(self, chip: QWidget, left: int, room: int) -> int:
        size = chip.sizeHint().boundedTo(QSize(room, self.height()))
        chip.setGeometry(left, (self.height() - size.height()) // 2, size.width(), size.height())
        chip.show()
        return size.width()
