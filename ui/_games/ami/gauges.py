"""The header's Fatigue and Blessure gauges. Each is notched where the wound malus would worsen."""

from functools import partial

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from rules._model.text import Catalogue, Text, joined, signed
from rules.games.ami._derived import MalusStep, malus_steps, points_to_next_malus
from rules.games.ami._status import BRASS
from ui._blocks.binding import field, show_in
from ui._blocks.derived import DerivedBadge
from ui._blocks.gauges import Level
from ui._fonts import Face
from ui._games.ami.cards import framed_while_creating
from ui._language import translate
from ui._model.view_model import CharacterViewModel
from ui._widgets.drawing import RIGHT, painter_on, rounded, write
from ui._widgets.labels import Label, OneLine, hint, set_tip
from ui._widgets.layouts import column, row
from ui._widgets.number_entry import NumberEntry
from ui._widgets.theme import colours, font, legible, px, wash

_ = Catalogue("ami")

_GRADUATION = 5


class NotchedGauge(Level):
    """Solid for what is left, hatched for what is lost."""

    def __init__(self, view_model: CharacterViewModel, path: str, colour: str) -> None:
        super().__init__(
            view_model.label(path), lambda left: view_model.set(f"{path}.lost", max(0, self.most - left))
        )
        self.left, self.most, self._colour = 0, 0, colour
        self.steps: list[MalusStep] = []
        self.setMinimumWidth(px(60))
        self.setFixedHeight(px(22))

        def levels() -> tuple[int, int, list[MalusStep]]:
            track = view_model.get(path)
            return track.left, track.max, malus_steps(view_model.model, track)

        view_model.watch(self, levels, self._show)

    def x_of(self, points: int) -> float:
        share = min(1, max(0, points / self.most)) if self.most else 0
        return self._bar().x() + self._bar().width() * share

    def paintEvent(self, event: QPaintEvent) -> None:
        colour, bar, clip = legible(self._colour), self._bar(), QPainterPath()
        clip.addRoundedRect(bar, 2, 2)
        with painter_on(self) as painter:
            rounded(painter, self.rect(), colours().field, wash(colour, 0.75), 4)
            painter.setClipPath(clip)
            painter.setPen(QPen(wash(colour, 0.4), 1))
            height, solid = self.height(), self.x_of(self.left)
            starts = (x for x in range(-height, self.width(), px(4)) if x + height > solid)
            painter.drawLines([QLineF(x, height, x + height, 0) for x in starts])
            painter.fillRect(QRectF(0, 0, self.x_of(self.left), self.height()), colour)
            self._graduate(painter, wash(colour, 0.45))
            self._notch(painter)

    def _bar(self) -> QRectF:
        return QRectF(self.rect()).adjusted(2.5, 2.5, -2.5, -2.5)

    def _graduate(self, painter: QPainter, colour: QColor) -> None:
        if self._bar().width() * _GRADUATION >= px(5) * self.most:
            for points in range(_GRADUATION, self.left, _GRADUATION):
                length = px(2 if points % (2 * _GRADUATION) else 3)
                painter.fillRect(
                    QRectF(round(self.x_of(points)), self._bar().bottom() - length, 1, 9), colour
                )

    def _notch(self, painter: QPainter) -> None:
        painter.setFont(font(Face.STRONG, 12))
        ends = [step.left for step in self.steps[1:]]
        for step, end in zip(self.steps, [*ends, 0], strict=False):
            x, text = round(self.x_of(step.left)), signed(step.malus)
            painter.fillRect(QRectF(x - 1, 0, 2, self.height()), QColor(colours().field))
            stretch = QRectF(self.x_of(end), -1, x - self.x_of(end) - px(4), self.height())
            if painter.fontMetrics().horizontalAdvance(text) < stretch.width():
                write(painter, stretch, text, colours().card, align=RIGHT)

    def _show(self, levels: tuple[int, int, list[MalusStep]]) -> None:
        self.left, self.most, self.steps = levels
        lines = [
            _("Down to {left}: malus {malus}", left=step.left, malus=signed(step.malus))
            for step in self.steps
        ]
        set_tip(self, joined(lines, "\n"))
        self.show_level(self.left, self.most)


def _numbers(view_model: CharacterViewModel, path: str) -> list[QWidget]:
    """What is lost, what is left and the maximum. Any of them can be typed."""
    lost, most = field(view_model, f"{path}.lost"), field(view_model, f"{path}.max")
    left = NumberEntry(_("Fatigue left") if path == "fatigue" else _("Wounds left"), relative=True)
    view_model.watch(left, lambda: view_model.get(path).left, partial(show_in, view_model, left))
    left.edited.connect(
        lambda value: view_model.set(f"{path}.lost", view_model.get(path).max - value, (id(left), left.visit))
    )
    left.setFont(font(Face.STRONG, 15))
    framed_while_creating(view_model, most)
    for entry in (lost, left, most):
        entry.setFixedWidth(px(40))
        if not entry.toolTip():
            set_tip(entry, entry.accessibleName())
    return [hint("−", wrap=False), lost, hint("→", wrap=False), left, hint("/", wrap=False), most]


def header_gauges(view_model: CharacterViewModel) -> QLayout:
    def next_step() -> Text:
        points = points_to_next_malus(view_model.model)
        return _.plural("next in {count} point", "next in {count} points", points)

    grid = QGridLayout()
    grid.setHorizontalSpacing(px(4))
    grid.setVerticalSpacing(px(3))
    grid.setColumnStretch(1, 1)
    for line, (path, colour) in enumerate([("fatigue", BRASS), ("wounds", view_model.accent)]):
        name = Label(view_model.label(path), face=Face.GARAMOND, colour=legible(colour))
        name.setContentsMargins(0, 0, px(3), 0)
        for place, widget in enumerate(
            [name, NotchedGauge(view_model, path, colour), *_numbers(view_model, path)]
        ):
            grid.addWidget(widget, line, place)
    malus, ahead = DerivedBadge(view_model, "wound_malus"), OneLine(face=Face.ITALIC, size=13)
    ahead.set_colour(colours().muted)
    view_model.watch(ahead, lambda: translate(next_step()), ahead.setText)
    threshold = field(view_model, "threshold")
    threshold.setFixedWidth(px(40))
    below = row(
        hint(malus.value.label, wrap=False), malus, (ahead, 1), hint(_("Threshold"), wrap=False), threshold
    )
    return column(grid, below, gap=4)
