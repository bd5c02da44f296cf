"""What is seldom needed, behind a line that opens it."""

from PySide6.QtWidgets import QWidget

from ui._widgets.buttons import Button
from ui._widgets.layouts import Item, boxed, column, row


class Folded(QWidget):
    def __init__(self, title: object, *items: Item) -> None:
        super().__init__()
        self.content = boxed(column(*items))
        self.button = Button(title, lambda: self.set_open(self.content.isHidden()), look="quiet")
        self.setLayout(column(row(self.button, None), self.content, gap=2))
        self.set_open(False)

    def set_open(self, opened: bool) -> None:
        self.content.setVisible(opened)
        self.button.glyph = "chevron-down" if opened else "chevron-right"
        self.button.update()


def unfold_to(widget: QWidget | None) -> None:
    while widget:
        if isinstance(widget, Folded):
            widget.set_open(True)
        widget = widget.parentWidget()
