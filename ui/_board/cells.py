"""Where a row's gauges and chips are, for painting them and for clicking them."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QFontMetrics

from rules._core.game import State
from ui._fonts import Face
from ui._language import translate
from ui._widgets.theme import font, px

ADD = "+"
_MOST_GAUGES = 4


class Chip(NamedTuple):
    rect: QRect
    text: str
    state: State | None = None  # None for `ADD`, and for the count of those that do not fit


def inner(cell: QRect) -> QRect:
    return cell.adjusted(px(5), px(3), -px(5), -px(4))


def is_one_line(area: QRect) -> bool:
    """A row shrinks to this when the table is crowded, or when its fighter has fallen."""
    return area.height() < px(36)


def gauge_cells(area: QRect, count: int) -> list[QRectF]:
    if is_one_line(area):
        across = max(1, min(count, 2))
        width, top = (area.width() - px(10) * (across - 1)) / across, area.center().y() - px(10)
        return [
            QRectF(area.x() + place * (width + px(10)), top, width, px(21)) for place in range(min(count, 2))
        ]
    across = 2 if count > 2 else 1
    width, height = (area.width() - px(10) * (across - 1)) / across, area.height() / min(2, max(1, count))
    return [
        QRectF(area.x() + place // 2 * (width + px(10)), area.y() + place % 2 * height, width, height)
        for place in range(min(count, _MOST_GAUGES))
    ]


def chips_in(area: QRect, states: Sequence[State]) -> list[Chip]:
    """On two lines at most, before the chip that adds one."""
    advance, room = QFontMetrics(font(Face.STRONG, 12)).horizontalAdvance, area.width() - px(22)
    chips: list[Chip] = []
    x = line = 0
    for place, state in enumerate(states):
        text = translate(state.label) + ("" if state.turns is None else f" · {state.turns}")
        width = min(room, advance(text) + px(14))
        if x and x + width > room and not line and not is_one_line(area):
            x, line = 0, 1
        more = px(30) if place < len(states) - 1 else 0
        if (line or is_one_line(area)) and x + width + more > room and (x or (line and more)):
            chips.append(Chip(QRect(x, line * px(21), px(28), px(19)), f"+{len(states) - place}"))
            break
        chips.append(Chip(QRect(x, line * px(21), width, px(19)), text, state))
        x += width + px(3)
    middle = area.center().y() - px(9)
    for chip in chips:
        chip.rect.translate(area.x(), middle - px(10) * line)
    return [*chips, Chip(QRect(area.right() - px(19), middle, px(20), px(20)), ADD)]
