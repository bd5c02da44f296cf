"""A game file's gauges and tracks on screen: in the header, in a section or in a row."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from rules._core.engine import stored_for
from rules._core.game import Gauge
from rules._core.row_text import level_text
from ui._blocks.binding import edits, live, repeat
from ui._blocks.gauges import Bar
from ui._blocks.pips import Pips
from ui._fonts import Face
from ui._language import tr, translate
from ui._model.view_model import CharacterViewModel
from ui._pips import Pip
from ui._widgets.buttons import Button
from ui._widgets.dial import draw_clock
from ui._widgets.drawing import accent_of, painter_on
from ui._widgets.labels import Label
from ui._widgets.layouts import boxed, column, row
from ui._widgets.number_entry import NumberEntry
from ui._widgets.theme import colours, px

Now = Callable[[], Gauge]
MOST_PIPS = 10  # A gauge in a row that has more is a number.


def set_left(view_model: CharacterViewModel, gauge: Gauge, left: int, merge_key: Hashable = None) -> bool:
    left = max(gauge.least, min(left, gauge.max))
    return view_model.set(gauge.path, stored_for(view_model.model, gauge, left), merge_key)


def meter(
    view_model: CharacterViewModel, now: Now, *, in_header: bool = False, in_a_row: bool = False
) -> QWidget:
    """Away from the header, a gauge of a few points is pips."""
    if now().pips or in_header:
        return _pips(view_model, now) if now().pips else _number(view_model, now, with_bar=True)

    def build(is_small: bool) -> Iterator[QWidget | QLayout]:
        yield (
            row(None, _pips(view_model, now)) if is_small else _number(view_model, now, with_bar=not in_a_row)
        )

    return repeat(view_model, lambda: now().max <= MOST_PIPS and not now().least, build)


def vitals(view_model: CharacterViewModel) -> QWidget:
    def gauges() -> dict[str, Gauge]:
        return {each.path: each for each in view_model.game.summary(view_model.model).gauges}

    def latest(gauge: Gauge) -> Gauge:
        return gauges().get(gauge.path, gauge)

    def lines(paths: list[str]) -> Iterator[QLayout]:
        grid = QGridLayout()
        grid.setVerticalSpacing(px(2))
        grid.setColumnStretch(1, 1)
        for place, path in enumerate(paths):
            first = gauges()[path]
            grid.addWidget(
                Label(view_model.label(path) if first.pips else first.label, face=Face.STRONG), place, 0
            )
            grid.addWidget(meter(view_model, partial(latest, first), in_header=True), place, 1)
        yield grid

    return boxed(column(None, repeat(view_model, lambda: list(gauges()), lines), None))


def _pips(view_model: CharacterViewModel, now: Now) -> QWidget:
    """A click fills it up to that box; on the last one filled, it empties that one."""

    def boxes() -> list[Pip]:
        gauge = now()
        return [
            Pip("full" if at < gauge.filled else "empty", "square" if gauge.pips else "circle", gauge.colour)
            for at in range(gauge.max)
        ]

    def pick(at: int) -> None:
        wanted = at if now().filled == at + 1 else at + 1
        set_left(view_model, now(), now().max - wanted if now().pips else wanted)

    name = view_model.label(now().path) if now().pips else now().label
    return edits(Pips(view_model, name, boxes, pick, 14), now().path)


def _number(view_model: CharacterViewModel, now: Now, *, with_bar: bool) -> QWidget:
    """It shows what is left, and stores what is lost."""
    left = NumberEntry(now().label, low=min(0, now().least), relative=now().least >= 0)
    view_model.watch(left, lambda: now().left, left.set_value)

    def store(value: int) -> None:
        if not set_left(view_model, now(), value, (id(left), left.visit)):
            left.set_value(now().left)

    left.edited.connect(store)
    left.editingFinished.connect(lambda: None if left.problem else left.set_value(now().left))
    most = live(view_model, lambda: f"/ {now().max}")
    if not with_bar:
        return edits(boxed(row(left, most)), now().path)
    level = Bar(view_model, lambda: (now().left, now().max), left, now().colour)
    return edits(boxed(row((level, 1), left, most)), now().path)


class Dial(Button):
    """A track drawn as a clock. A click fills one more segment."""

    def __init__(self, view_model: CharacterViewModel, now: Now) -> None:
        super().__init__(
            "", lambda: set_left(view_model, now(), now().left - 1), tip=tr("Fill one more segment")
        )
        self._gauge = now()
        view_model.watch(self, now, self._show)

    def sizeHint(self) -> QSize:
        return QSize(px(38), px(38))

    def paintEvent(self, event: QPaintEvent) -> None:
        gauge, ink = self._gauge, QColor(colours().ink) if self.hasFocus() else accent_of(self)
        with painter_on(self) as painter:
            draw_clock(
                painter,
                QRect(px(2), px(2), px(34), px(34)),
                gauge.max - gauge.left,
                gauge.max,
                ink,
                QColor(colours().card),
            )

    def _show(self, gauge: Gauge) -> None:
        self._gauge = gauge
        self.setAccessibleName(f"{translate(gauge.label)} {level_text(gauge)}")
        self.update()


def clock(view_model: CharacterViewModel, now: Now) -> QWidget:
    back = Button(
        "",
        lambda: set_left(view_model, now(), now().left + 1),
        look="quiet",
        icon="minus",
        tip=tr("Empty one segment"),
    )
    return edits(boxed(row(back, Dial(view_model, now), gap=2)), now().path)
