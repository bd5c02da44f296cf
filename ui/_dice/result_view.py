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

_MOST_FACES, _MOST_TOLD = 24, 12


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
    def __init__(self, workspace: Workspace, played: ActionResult) -> None:
        self._workspace, self.prepared_action, self.accent = (
            workspace,
            played.prepared_action,
            played.prepared_action.accent,
        )
        outcome = played.told[0].report.outcome if len(played.told) == 1 else None
        colour = tone_colour(outcome.tone) if outcome else legible(self.accent)
        heading = Label(
            outcome or played.prepared_action.label,
            face=Face.STRONG,
            size=17 if outcome else 14,
            colour=colour,
            wrap=True,
        )
        self.follow_ups = [
            Button(
                labelled(told.about, follow_up.label) if len(played.told) > 1 else follow_up.label,
                partial(self._follow, told, follow_up),
                tip=follow_up.label,
            )
            for told in (played.told if played.prepared_action.follow else ())
            for follow_up in told.report.follow_ups
        ]
        who = (
            [hint(played.told[0].about)]
            if len(played.told) == 1 and len(played.told[0].participants) == 1
            else []
        )
        follow_ups = [flow(*self.follow_ups)] if self.follow_ups else []
        super().__init__(
            column(heading, *who, *self._body(played.told), *follow_ups, gap=4, margin=8),
            wash(colour, 0.1).name(),
        )

    @staticmethod
    def _body(told: Sequence[ReportEntry]) -> list[Item]:
        if len(told) != 1:
            lines = list(map(entry_line, told))
            return [
                Label("\n".join(lines[:_MOST_TOLD] + ["…"] * (len(lines) > _MOST_TOLD)), size=13, wrap=True)
            ]
        faces = [(face, roll) for roll in told[0].rolled for face in roll.faces]
        dice = [flow(*(Die(*each) for each in faces), gap=3)] if 0 < len(faces) <= _MOST_FACES else []
        return [*dice, Label(" ".join(map(translate, told[0].report.lines)), wrap=True)]

    def _follow(self, told: ReportEntry, follow_up: FollowUp) -> None:
        assert self.prepared_action.follow
        self._workspace.prepared.emit(self.prepared_action.follow(told, follow_up))
