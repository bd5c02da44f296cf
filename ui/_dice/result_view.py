"""What has just happened, and what may follow from it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from rules._core.actions import FollowUp, ReportEntry
from rules._core.context import Rolled
from ui._as_text import entry_line, labelled
from ui._fonts import Face
from ui._language import translate
from ui._model.prepared_action import ActionResult
from ui._model.workspace import Workspace
from ui._widgets.buttons import Button
from ui._widgets.drawing import CENTRE, painter_on, rounded, write
from ui._widgets.labels import Label, hint, set_tip
from ui._widgets.layouts import Item, column, flow
from ui._widgets.panels import Surface
from ui._widgets.theme import colours, font, legible, px, tone_colour, wash

_MOST_FACES, _MOST_ENTRIES = 24, 12


class Die(QWidget):
    def __init__(self, face: int, roll: Rolled) -> None:
        super().__init__()
        self._face = str(face)
        self.setFixedSize(QSize(px(14 + 8 * max(1.3, len(self._face))), px(24)))
        set_tip(self, f"D{roll.dice.faces} · {translate(roll.dice.label)}")

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            rounded(painter, QRectF(self.rect()), colours().field, colours().muted, 5)
            write(painter, self.rect(), self._face, colours().ink, font(Face.STRONG), CENTRE)


class ResultView(Surface):
    def __init__(self, workspace: Workspace, result: ActionResult) -> None:
        self._workspace, self.action, self.accent = workspace, result.action, result.action.spec.accent
        entries = result.played.entries
        outcome = entries[0].report.outcome if len(entries) == 1 else None
        colour = tone_colour(outcome.tone) if outcome else legible(self.accent)
        heading = Label(
            outcome or self.action.label,
            face=Face.STRONG,
            size=17 if outcome else 14,
            colour=colour,
            wrap=True,
        )
        self.follow_ups = [
            Button(
                labelled(entry.about, follow_up.label) if len(entries) > 1 else follow_up.label,
                partial(self._follow, entry, follow_up),
                tip=follow_up.label,
            )
            for entry in entries
            for follow_up in entry.report.follow_ups
        ]
        who = (
            [hint(entries[0].about)]
            if len(entries) == len(entries[0].participants) == 1 and self.action.forms is None
            else []
        )
        follow_ups = [flow(*self.follow_ups)] if self.follow_ups else []
        super().__init__(
            column(heading, *who, *self._body(entries), *follow_ups, gap=4, margin=8),
            wash(colour, 0.1).name(),
        )

    @staticmethod
    def _body(entries: Sequence[ReportEntry]) -> list[Item]:
        if len(entries) != 1:
            lines = list(map(entry_line, entries))
            return [
                Label(
                    "\n".join(lines[:_MOST_ENTRIES] + ["…"] * (len(lines) > _MOST_ENTRIES)),
                    size=13,
                    wrap=True,
                )
            ]
        faces = [(face, roll) for roll in entries[0].rolled for face in roll.faces]
        dice = [flow(*(Die(*each) for each in faces), gap=3)] if 0 < len(faces) <= _MOST_FACES else []
        return [*dice, Label(" ".join(map(translate, entries[0].report.lines)), wrap=True)]

    def _follow(self, entry: ReportEntry, follow_up: FollowUp) -> None:
        self._workspace.prepared.emit(self.action.follow(entry, follow_up))
