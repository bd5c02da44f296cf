"""The Carnet, open at its latest entries, and the Boussole."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QTextLayout, QTextOption
from PySide6.QtWidgets import QSizePolicy, QWidget

from rules._core.text import Catalogue, Text, joined
from rules.games.verne._character import Entry
from rules.games.verne._derived import notebook_fault
from ui._blocks.acting import action_button
from ui._blocks.binding import live, shown_when
from ui._blocks.card import Card
from ui._blocks.derived import Explained, Figure
from ui._fonts import Face
from ui._games.verne.engravings import draw_rose, ink
from ui._language import long_date, say
from ui._model.subject import Subject
from ui._widgets.buttons import Button
from ui._widgets.drawing import accent_of, painter_on, rounded, write
from ui._widgets.labels import Label, hint, set_tip
from ui._widgets.layouts import column, row
from ui._widgets.theme import colours, font, legible, px, wash

_ = Catalogue("verne")

_LINE = 19
_MOST_ENTRIES, _MOST_LETTERS = 8, 1500


class Passage(NamedTuple):
    heading: str
    words: str
    grave: bool = False


def _wrapped(words: str, hand: QFont, width: float, most: int) -> list[str]:
    """The last line holds all that is left, to be shortened when it is drawn."""
    layout, option = QTextLayout(words, hand), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    starts: list[int] = []
    layout.beginLayout()
    while len(starts) < most and (line := layout.createLine()).isValid():
        line.setLineWidth(width - 2)
        starts.append(2 * line.textStart())
    layout.endLayout()
    units = words.encode("utf-16-le")  # Qt counts in UTF-16
    spans = zip(starts, [*starts[1:], len(units)], strict=False)
    return [units[start:end].decode("utf-16-le", "replace").strip() for start, end in spans]


class Leaf(QWidget):
    """A ruled page with the latest entries of the journal, newest first."""

    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(px(_LINE * 3 + 8))
        subject.watch(
            self, lambda: (subject.model.journal[-_MOST_ENTRIES:], notebook_fault(subject.model)), self._show
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        c, accent, pitch = colours(), accent_of(self), px(_LINE)
        count = (self.height() - px(6)) // pitch
        with painter_on(self) as painter:
            rounded(painter, self.rect(), wash(accent, 0.07), wash(accent, 0.35), 4)
            ink(painter, wash(accent, 0.22), 1)
            for line in range(1, count + 1):
                painter.drawLine(QLineF(px(17), line * pitch + 1.5, self.width() - px(6), line * pitch + 1.5))
            ink(painter, wash(c.danger, 0.4), 1)
            painter.drawLine(QLineF(px(16) + 0.5, 1, px(16) + 0.5, self.height() - 1))
            ink(painter, accent, 1.5)
            for y in range(px(9), self.height() - px(12), px(14)):
                painter.drawLine(QLineF(px(8), y, px(8), y + px(6)))
            self._paint_entries(painter, count)

    def _paint_entries(self, painter: QPainter, room: int) -> None:
        c, hand, pitch = colours(), font(Face.GARAMOND_ITALIC, 13), px(_LINE)
        line = QRectF(px(22), px(3), self.width() - px(28), pitch)
        for heading, words, grave in self.passages:
            if room < 1 + bool(words):
                return
            write(painter, line, heading, c.danger if grave else accent_of(self), font(Face.STRONG, 12))
            texts = _wrapped(words, hand, line.width(), room - 1) if words else []
            for index, text in enumerate(texts, 1):
                write(painter, line.translated(0, index * pitch), text, c.ink, hand)
            room -= 1 + len(texts)
            line.translate(0, (1 + len(texts)) * pitch)

    def _show(self, shown: tuple[tuple[Entry, ...], Text]) -> None:
        entries, fault = shown
        self.passages = [Passage(say(fault), "", grave=True)] if fault else []
        for entry in reversed(entries):
            heading = joined([entry.kind.label, long_date(entry.date)], " · ")
            self.passages.append(Passage(say(heading), " ".join(entry.text[:_MOST_LETTERS].splitlines())))
        if not self.passages:
            words = _("Write down what a missed scientific test showed you, and the GM gives a clue.")
            self.passages = [Passage(say(_("A blank page")), say(words))]
        first = self.passages[0]
        self.setAccessibleName(f"{first.heading} {first.words}")
        set_tip(self, first.words)
        self.update()


def notebook_card(subject: Subject) -> Card:
    uses = row(
        hint(_("This scene"), wrap=False),
        Figure(subject, "notebook.scene_uses", 14),
        None,
        hint(_("This game night"), wrap=False),
        Figure(subject, "notebook.night_uses", 14),
        gap=4,
    )
    actions = row(
        action_button(subject, "use_notebook", _("Get a clue")),
        None,
        action_button(subject, "phenomenon", _("Phenomenon")),
        gap=4,
    )
    return Card(
        subject,
        subject.label("notebook"),
        uses,
        (Leaf(subject), 1),
        actions,
        beside=hint(_("Uses left"), wrap=False),
        gap=4,
    )


class Rose(Explained):
    """The compass, in colour while it is ready. A click prepares its question."""

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, "compass_ready", lambda: subject.prepare("use_compass"))
        subject.watch(self, lambda: self.value.shown, self._show)

    def sizeHint(self) -> QSize:
        return QSize(px(68), px(68))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, radius = colours(), self.height() / 2 - 3
        dark = accent_of(self) if self.value.value else QColor(c.edge)
        with painter_on(self) as painter:
            painter.translate(QRectF(self.rect()).center())
            draw_rose(painter, QPointF(), radius, dark, wash(dark, 0.16 if self.underMouse() else 0.05))
            if self.hasFocus():
                ink(painter, c.ink, 2)
                painter.drawEllipse(QPointF(), radius + 1.5, radius + 1.5)

    def _show(self, ready: Text) -> None:
        self.setAccessibleName(say(joined([self.value.label, ready])))
        self.update()


def compass_card(subject: Subject) -> Card:
    def state() -> Text:
        if not subject.model.compass.owned:
            return _("Not carried")
        return _("Consulted") if subject.model.compass.used else _("Ready")

    def spent() -> bool:
        return bool(subject.model.compass.owned and subject.model.compass.used)

    accent = legible(subject.accent)
    title = Label(subject.label("compass"), face=subject.heading, size=15, colour=accent, wrap=True)
    ask = action_button(subject, "use_compass", _("Consult"))
    explored = action_button(subject, "end_scene", _("New ground explored"), explored=True)
    take = Button(_("Take it"), lambda: subject.set("compass.owned", True), icon="plus")
    buttons = row(
        shown_when(subject, lambda: subject.derived["compass_ready"].value, ask),
        shown_when(subject, spent, explored),
        shown_when(subject, lambda: not subject.model.compass.owned, take),
        None,
    )
    caption = live(subject, state, face=Face.GARAMOND_ITALIC, size=13, colour=colours().muted)
    return Card(
        subject, "", row(Rose(subject), (column(row((title, 1), caption), buttons, gap=0), 1), gap=10)
    )
