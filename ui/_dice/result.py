"""What has just happened, and what may follow from it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from rules._core.actions import Offer, Told
from rules._core.table import Rolled
from ui._as_text import labelled, told_line
from ui._fonts import Face
from ui._language import say
from ui._model.task import Played
from ui._model.workspace import Workspace
from ui._widgets.buttons import Button
from ui._widgets.drawing import CENTRE, painter_on, rounded, write
from ui._widgets.labels import Label, hint, set_tip
from ui._widgets.layouts import Item, column, flow
from ui._widgets.panels import Ground
from ui._widgets.theme import colours, font, legible, px, tone_colour, wash

_MOST_FACES, _MOST_TOLD = 24, 12


class Die(QWidget):
    def __init__(self, face: int, roll: Rolled) -> None:
        super().__init__()
        self._face = str(face)
        self.setFixedSize(QSize(px(14 + 8 * max(1.3, len(self._face))), px(24)))
        set_tip(self, f"D{roll.dice.faces} · {say(roll.dice.label)}")

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            rounded(painter, QRectF(self.rect()), colours().field, colours().muted, 5)
            write(painter, self.rect(), self._face, colours().ink, font(Face.STRONG), CENTRE)


class Result(Ground):
    def __init__(self, workspace: Workspace, played: Played) -> None:
        self._workspace, self.task, self.accent = workspace, played.task, played.task.accent
        outcome = played.told[0].report.outcome if len(played.told) == 1 else None
        colour = tone_colour(outcome.tone) if outcome else legible(self.accent)
        heading = Label(
            outcome or played.task.label,
            face=Face.STRONG,
            size=17 if outcome else 14,
            colour=colour,
            wrap=True,
        )
        self.offers = [
            Button(
                labelled(told.about, offer.label) if len(played.told) > 1 else offer.label,
                partial(self._follow, told, offer),
                tip=offer.label,
            )
            for told in (played.told if played.task.follow else ())
            for offer in told.report.offers
        ]
        who = [hint(played.told[0].about)] if len(played.told) == 1 and len(played.told[0].seats) == 1 else []
        offers = [flow(*self.offers)] if self.offers else []
        super().__init__(
            column(heading, *who, *self._body(played.told), *offers, gap=4, margin=8),
            wash(colour, 0.1).name(),
        )

    @staticmethod
    def _body(told: Sequence[Told]) -> list[Item]:
        if len(told) != 1:
            lines = list(map(told_line, told))
            return [
                Label("\n".join(lines[:_MOST_TOLD] + ["…"] * (len(lines) > _MOST_TOLD)), size=13, wrap=True)
            ]
        faces = [(face, roll) for roll in told[0].rolled for face in roll.faces]
        dice = [flow(*(Die(*each) for each in faces), gap=3)] if 0 < len(faces) <= _MOST_FACES else []
        return [*dice, Label(" ".join(map(say, told[0].report.lines)), wrap=True)]

    def _follow(self, told: Told, offer: Offer) -> None:
        assert self.task.follow
        self._workspace.prepared.emit(self.task.follow(told, offer))
