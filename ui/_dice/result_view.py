"""What has just happened, and what may follow from it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QLineF, QRectF, QSize
from PySide6.QtGui import QColor, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from rules._core.actions import ReportEntry
from rules._core.report_text import faces_text
from rules._dice.dice import Rolled
from rules._model.text import joined
from rules._party.pending import Answer, Pending
from rules._play.summary import leading_number
from ui._fonts import Face
from ui._language import tr, translate
from ui._model.prepared_action import ActionResult, prepare_answer
from ui._model.workspace import Workspace
from ui._text.sheet import labelled, without_rulings
from ui._widgets.buttons import Button
from ui._widgets.drawing import CENTRE, accent_of, painter_on, rounded, write
from ui._widgets.labels import Label, hint, set_tip
from ui._widgets.layouts import Item, column, flow, row
from ui._widgets.ours_sign import OursSign
from ui._widgets.panels import Surface
from ui._widgets.theme import colours, font, legible, px, tone_colour, wash

_MOST_FACES, _MOST_ENTRIES = 24, 12


class Die(QWidget):
    """One that exploded is in the accent's colour, and one that was dropped is struck through."""

    accessible_role = "StaticText"

    def __init__(self, roll: Rolled, place: int) -> None:
        super().__init__()
        self._face, self._exploded, self._dropped = (
            roll.shown(place),
            place in roll.exploded,
            place in roll.dropped,
        )
        self.setFixedSize(QSize(px(14 + 8 * max(1.3, len(self._face))), px(24)))
        words = [
            str(roll.dice).removeprefix(str(roll.dice.number)),
            translate(roll.dice.label),
            tr("exploded") if self._exploded else "",
            tr("dropped") if self._dropped else "",
        ]
        about = " · ".join(filter(None, words))
        set_tip(self, about)
        self.setAccessibleName(f"{self._face} · {about}")

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            box, accent = QRectF(self.rect()), accent_of(self) if self._exploded else None
            painter.setOpacity(0.55 if self._dropped else 1)
            rounded(painter, box, colours().field, accent or colours().muted, 5)
            write(painter, box, self._face, accent or colours().ink, font(Face.STRONG), CENTRE)
            if self._dropped:
                inner = box.adjusted(px(3), px(3), -px(3), -px(3))
                painter.setPen(QPen(QColor(colours().ink), 1))
                painter.drawLine(QLineF(inner.bottomLeft(), inner.topRight()))


def _dice_of(entry: ReportEntry) -> list[Item]:
    """A space sets each throw apart, such as the attacker's dice from the defender's."""
    if not 0 < sum(len(roll.faces) for roll in entry.rolled) <= _MOST_FACES:
        return []
    widgets: list[QWidget] = []
    for roll in (each for each in entry.rolled if each.faces):
        widgets += [hint("·", wrap=False)] if widgets else []
        widgets += (Die(roll, place) for place in range(len(roll.faces)))
    return [flow(*widgets, gap=3)]


class ResultView(Surface):
    def __init__(self, workspace: Workspace, result: ActionResult) -> None:
        self._workspace, self.action, self.accent = workspace, result.action, result.action.spec.accent
        entries, self.waits, self.record_id = result.played.entries, result.waits, result.played.record.id
        outcome = (
            entries[0].report.outcome if len(entries) == 1 and not result.played.action.undergone else None
        )
        colour = tone_colour(outcome.tone) if outcome else legible(self.accent)
        entries, rulings = without_rulings(entries)
        number = leading_number(entries[0]) if len(entries) == 1 and entries[0].rolled else ""
        self.ours = OursSign(rulings)
        heading = Label(
            joined([outcome or self.action.label, number], " · "),
            face=Face.STRONG,
            size=17 if outcome else 14,
            colour=colour,
            wrap=True,
        )
        names = self.action.scope.loaded.name_of
        self.follow_ups = [
            Button(
                labelled(names(row.on), answer.label) if len(entries) > 1 else answer.label,
                partial(self._follow, row, answer),
                tip=answer.label,
            )
            for row in result.offered
            for answer in row.answers
        ]
        who = (
            [hint(entries[0].about)]
            if len(entries) == len(entries[0].participants) == 1 and self.action.forms is None
            else []
        )
        follow_ups = [flow(*self.follow_ups)] if self.follow_ups else []
        super().__init__(
            column(
                row((heading, 1), column(self.ours, None), gap=0),
                *who,
                *self._body(entries),
                *follow_ups,
                gap=4,
                margin=8,
            ),
            wash(colour, 0.1).name(),
        )

    @staticmethod
    def _body(entries: Sequence[ReportEntry]) -> list[Item]:
        if len(entries) == 1:
            return [
                *_dice_of(entries[0]),
                Label("\n".join(map(translate, entries[0].report.lines)), wrap=True),
            ]
        items: list[Item] = []
        for entry in entries[:_MOST_ENTRIES]:
            outcome = entry.report.outcome
            if (title := joined([entry.about, outcome or ""], " · ")).values:
                colour = tone_colour(outcome.tone) if outcome else ""
                items.append(Label(title, face=Face.STRONG, size=13, colour=colour, wrap=True))
            faces = [face for roll in entry.rolled for face in roll.faces]
            is_the_total = faces == [entry.report.facts.get("total")]
            words = [*entry.report.lines, "" if is_the_total else faces_text(entry.rolled)]
            items.append(Label(joined(words, " "), size=13, wrap=True))
        return [column(*items, *[hint("…")] * (len(entries) > _MOST_ENTRIES), gap=1)]

    def _follow(self, row: Pending, answer: Answer) -> None:
        action = self.action
        forms = None if action.is_pair else action.forms  # A pair's form names the earlier pair.
        self._workspace.start(prepare_answer(action.scope, action.home, row, answer, forms))
