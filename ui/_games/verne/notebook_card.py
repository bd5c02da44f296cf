"""The Carnet's card, with its uses and the journal's latest entries."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QTextLayout, QTextOption
from PySide6.QtWidgets import QSizePolicy, QWidget

from rules._model.text import Catalogue, Text, joined
from rules.games.verne._character import Entry
from rules.games.verne._derived import why_notebook_unusable
from ui._blocks.action_buttons import action_button
from ui._blocks.card import Card
from ui._blocks.derived import DerivedBadge
from ui._fonts import Face
from ui._games.verne.drawings import set_pen
from ui._language import long_date, translate
from ui._model.view_model import CharacterViewModel
from ui._widgets.drawing import accent_of, painter_on, rounded, write
from ui._widgets.labels import hint, set_tip
from ui._widgets.layouts import row
from ui._widgets.theme import colours, font, px, wash

_ = Catalogue("verne")

_LINE = 19
_MOST_ENTRIES, _MOST_LETTERS = 8, 1500


class JournalExcerpt(NamedTuple):
    heading: str
    words: str
    grave: bool = False


def _wrapped(words: str, script_font: QFont, width: float, most: int) -> list[str]:
    """The last line holds all that is left, to be shortened when it is drawn."""
    layout, option = QTextLayout(words, script_font), QTextOption()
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


class JournalPreview(QWidget):
    """A ruled page with the latest entries of the journal, newest first."""

    accessible_role = "StaticText"

    def __init__(self, view_model: CharacterViewModel) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(px(_LINE * 3 + 8))
        view_model.watch(
            self,
            lambda: (view_model.model.journal[-_MOST_ENTRIES:], why_notebook_unusable(view_model.model)),
            self._show,
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        c, accent, pitch = colours(), accent_of(self), px(_LINE)
        count = (self.height() - px(6)) // pitch
        with painter_on(self) as painter:
            rounded(painter, self.rect(), wash(accent, 0.07), wash(accent, 0.35), 4)
            set_pen(painter, wash(accent, 0.22), 1)
            for line in range(1, count + 1):
                painter.drawLine(QLineF(px(17), line * pitch + 1.5, self.width() - px(6), line * pitch + 1.5))
            set_pen(painter, wash(c.danger, 0.4), 1)
            painter.drawLine(QLineF(px(16) + 0.5, 1, px(16) + 0.5, self.height() - 1))
            set_pen(painter, accent, 1.5)
            for y in range(px(9), self.height() - px(12), px(14)):
                painter.drawLine(QLineF(px(8), y, px(8), y + px(6)))
            self._paint_entries(painter, count)

    def _paint_entries(self, painter: QPainter, room: int) -> None:
        c, script_font, pitch = colours(), font(Face.GARAMOND_ITALIC, 13), px(_LINE)
        line = QRectF(px(22), px(3), self.width() - px(28), pitch)
        for heading, words, grave in self.excerpts:
            if room < 1 + bool(words):
                return
            write(painter, line, heading, c.danger if grave else accent_of(self), font(Face.STRONG, 12))
            texts = _wrapped(words, script_font, line.width(), room - 1) if words else []
            for index, text in enumerate(texts, 1):
                write(painter, line.translated(0, index * pitch), text, c.ink, script_font)
            room -= 1 + len(texts)
            line.translate(0, (1 + len(texts)) * pitch)

    def _show(self, shown: tuple[tuple[Entry, ...], Text]) -> None:
        entries, why_not = shown
        self.excerpts = [JournalExcerpt(translate(why_not), "", grave=True)] if why_not else []
        for entry in reversed(entries):
            heading = joined([entry.kind.label, long_date(entry.date)], " · ")
            self.excerpts.append(
                JournalExcerpt(translate(heading), " ".join(entry.text[:_MOST_LETTERS].splitlines()))
            )
        if not self.excerpts:
            words = _("Write down what a missed scientific test showed you, and the GM gives a clue.")
            self.excerpts = [JournalExcerpt(translate(_("A blank page")), translate(words))]
        first = self.excerpts[0]
        self.setAccessibleName(f"{first.heading} {first.words}")
        set_tip(self, first.words)
        self.update()


def notebook_card(view_model: CharacterViewModel) -> Card:
    uses = row(
        hint(_("This scene"), wrap=False),
        DerivedBadge(view_model, "notebook.scene_uses", 14),
        None,
        hint(_("This game night"), wrap=False),
        DerivedBadge(view_model, "notebook.night_uses", 14),
        gap=4,
    )
    actions = row(
        action_button(view_model, "use_notebook", _("Get a clue")),
        None,
        action_button(view_model, "phenomenon", _("Phenomenon")),
        gap=4,
    )
    return Card(
        view_model,
        view_model.label("notebook"),
        uses,
        (JournalPreview(view_model), 1),
        actions,
        beside=hint(_("Uses left"), wrap=False),
        gap=4,
    )
