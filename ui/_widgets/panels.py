"""Background surfaces for panels."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from ui._fonts import Face
from ui._widgets.drawing import painter_on, rounded
from ui._widgets.labels import Label
from ui._widgets.layouts import Item, column, row
from ui._widgets.theme import colours, legible, px


class Surface(QWidget):
    """A filled, rounded rectangle."""

    def __init__(
        self, layout: QLayout | None = None, fill: str = "", edge: str = "", radius: int = 8
    ) -> None:
        super().__init__()
        self.fill, self.edge, self.radius = fill or colours().card, edge, radius
        if layout:
            self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            # Most repaints are for a child, well inside the corners.
            inside: QRect = self.rect().adjusted(self.radius, self.radius, -self.radius, -self.radius)
            if inside.contains(event.rect()):
                painter.fillRect(event.rect(), QColor(self.fill))
            else:
                rounded(painter, self.rect(), self.fill, self.edge or None, self.radius)


class Panel(Surface):
    """A titled card. Spare height goes to items given a share, or else to the bottom."""

    accessible_role = "Grouping"

    def __init__(
        self,
        title: object,
        *items: Item,
        beside: Item = None,
        face: Face = Face.STRONG,
        accent: str = "",
        gap: int = 6,
    ) -> None:
        label = Label(title, face=face, size=15, colour=legible(accent))
        label.setFixedHeight(px(22))
        heading = row(label, None, *filter(None, [beside]))
        self.body = column(*([heading] if title else []), *items, gap=gap)
        self.body.setContentsMargins(px(11), px(7), px(11), px(9))
        if not any(isinstance(item, tuple) or item is None for item in items):
            self.body.addStretch(1)
        super().__init__(self.body, edge=colours().line)
        self.setAccessibleName(label.text())
