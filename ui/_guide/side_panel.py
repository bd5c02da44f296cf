"""The sheet in brief beside the steps, and what the card under the pointer would change in it."""

from fractions import Fraction

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from rules._core.change_text import derived_changes, describe
from rules._core.creation import Option
from rules._model.changes import diff
from rules._model.character import Character
from rules._model.errors import FeuilletError
from rules._model.text import Text
from ui._blocks.binding import repeat
from ui._fonts import Face
from ui._guide.guide_state import GuideState, chance_of, odds_of
from ui._language import percent, tr, translate
from ui._widgets.drawing import RIGHT, accent_of, bar, painter_on, write
from ui._widgets.labels import Label, set_tip
from ui._widgets.layouts import column
from ui._widgets.panels import Panel
from ui._widgets.theme import colours, font, px

_LINE, _BAR, _MOST_CHANGES, _MOST_WARNINGS = 22, 9, 7, 3


class Figure(QWidget):
    """A label and its value, over a bar when that is a chance."""

    accessible_role = "StaticText"

    def __init__(self, *, with_bar: bool) -> None:
        super().__init__()
        self.label = self.text = ""
        self._chance: Fraction | None = None
        self._changing, self._with_bar = False, with_bar
        self.setFixedHeight(px(_LINE + _BAR * with_bar))

    def show_value(self, label: Text, now: str, then: str, chance: Fraction | None = None) -> None:
        self.label, self._changing, self._chance = translate(label), now != then, chance
        self.text = f"{now} → {then}" if self._changing else now
        self.setAccessibleName(f"{self.label} {self.text}")
        set_tip(self, self.accessibleName())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, line = colours(), QRectF(0, 0, self.width(), px(_LINE))
        with painter_on(self) as painter:
            painter.setFont(font(Face.STRONG))
            taken = min(painter.fontMetrics().horizontalAdvance(self.text) + 2, line.width() * 0.7)
            ink = accent_of(self) if self._changing else c.ink
            write(painter, line.adjusted(line.width() - taken, 0, 0, 0), self.text, ink, align=RIGHT)
            write(painter, line.adjusted(0, 0, -taken - px(6), 0), self.label, c.muted, font())
            if self._with_bar:
                bar(
                    painter,
                    QRectF(0, line.bottom(), line.width(), px(5)),
                    float(self._chance or 0),
                    accent_of(self),
                )


class SidePanel(Panel):
    def __init__(self, state: GuideState) -> None:
        view_model = state.view_model
        self._state = state
        self.figures = [Figure(with_bar=False) for _each in state.creation.figures(view_model.model)]
        self.rolls = [Figure(with_bar=True) for _each in state.creation.rolls(view_model.model)]
        is_graded = any(
            outcome.tone == "mixed"
            for each in state.creation.rolls(view_model.model)
            for outcome in odds_of(view_model.model, each)
        )
        self.changes = Label(size=13, wrap=True)
        self._warnings = repeat(
            view_model,
            lambda: [each.text for each in view_model.warnings[:_MOST_WARNINGS]],
            lambda texts: (Label(each, size=13, colour=colours().warning, wrap=True) for each in texts),
        )
        super().__init__(
            tr("Your sheet"),
            column(*self.figures, gap=0),
            Label(
                tr("Chances of a full success") if is_graded else tr("Chances of succeeding"),
                face=Face.STRONG,
                size=13,
            ),
            column(*self.rolls, gap=0),
            self.changes,
            self._warnings,
            face=view_model.heading,
            accent=view_model.accent,
        )
        self.setFixedWidth(px(270))
        state.considered.connect(self._consider)
        state.watch(self, lambda: self._consider(None))

    def _consider(self, option: Option | None) -> None:
        now = then = self._state.view_model.model
        lines: list[Text] = []
        try:
            if option:
                then = option.choose(now)
                lines = [*describe(diff(now, then), then, now), *derived_changes(now, then)]
        except FeuilletError as error:
            lines = [error.message]
        self._list_changes([translate(each) for each in lines])
        self._warnings.setHidden(bool(lines))
        self._compare(now, then)

    def _list_changes(self, lines: list[str]) -> None:
        """As many as fit under the figures, and one at least."""
        inside = self.body.contentsRect()
        above = max((each.geometry().bottom() for each in (*self.figures, *self.rolls)), default=0)
        room = inside.bottom() - above - self.body.spacing()
        for count in range(_MOST_CHANGES, 0, -1):
            self.changes.tell("\n".join([*lines[:count], *["…"] * (len(lines) > count)]))
            if not lines or self.changes.heightForWidth(inside.width()) <= room:
                break

    def _compare(self, now: Character, then: Character) -> None:
        creation = self._state.creation
        pairs = zip(self.figures, creation.figures(now), creation.figures(then), strict=True)
        for figure, (_old_label, old), (label, new) in pairs:
            figure.show_value(label, translate(old), translate(new))
        for figure, before, after in zip(self.rolls, creation.rolls(now), creation.rolls(then), strict=True):
            chances = [chance_of(now, before)]
            chances.append(chances[0] if then is now else chance_of(then, after))
            old, new = ("—" if each is None else percent(each) for each in chances)
            figure.show_value(after.label, old if before.label == after.label else new, new, chances[1])
