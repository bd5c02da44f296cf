"""The form of a test: a component, a means and a modifier."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QRect, QSize, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from rules._model.text import Catalogue, Choice, Text, signed
from rules.games.simulacres._character import Adventurer
from rules.games.simulacres._conditions import is_helpless
from rules.games.simulacres._derived import effective
from rules.games.simulacres._enums import TRACKS, Means
from ui._dice.form import ParamForm
from ui._fonts import Face
from ui._language import translate
from ui._text.sheet import labelled
from ui._widgets.buttons import Button
from ui._widgets.drawing import CENTRE, painter_on, rounded, write
from ui._widgets.labels import hint
from ui._widgets.layouts import column, row
from ui._widgets.theme import colours, font, legible, px, wash

_ = Catalogue("simulacres")
C = TypeVar("C", bound=Choice)


class ScoreTile(Button):
    def __init__(self, label: Text, colour: str, on_click: Callable[[], object]) -> None:
        super().__init__(label, on_click)
        self.score, self._colour = "", colour
        self.setCheckable(True)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(px(58), px(38))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def show_score(self, score: Text) -> None:
        self.score = translate(score)
        self.setAccessibleName(labelled(self.words, score))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, colour, chosen = colours(), legible(self._colour), self.isChecked()
        fill, ink = (colour, c.card) if chosen else (wash(colour, 0.2 if self.underMouse() else 0.1), c.ink)
        with painter_on(self) as painter:
            rounded(painter, self.rect(), fill, c.ink if self.hasFocus() else None, px(7), 2)
            write(painter, QRect(0, px(2), self.width(), px(16)), self.words, ink, font(size=12), CENTRE)
            write(
                painter,
                QRect(0, px(16), self.width(), px(20)),
                self.score,
                ink,
                font(Face.STRONG, 16),
                CENTRE,
            )


class ScoreTiles(QWidget):
    accessible_role = "Grouping"
    edited = Signal(object)

    def __init__(self, name: Text, colours_of: Mapping[C, str]) -> None:
        super().__init__()
        self.value: Choice | None = None
        self.tiles: dict[Choice, ScoreTile] = {
            choice: ScoreTile(choice.label, colour, partial(self.edited.emit, choice))
            for choice, colour in colours_of.items()
        }
        self.setAccessibleName(translate(name))
        self.setLayout(row(*((tile, 1) for tile in self.tiles.values()), gap=3))

    def set_value(self, value: Choice | None) -> None:
        self.value = value
        for choice, tile in self.tiles.items():
            tile.setChecked(choice == value)


class CheckForm(ParamForm):
    def arrange(self) -> QLayout:
        components = ScoreTiles(_("Component"), {rule.component: rule.colour for rule in TRACKS.values()})
        means = ScoreTiles(_("Means used"), dict.fromkeys(Means, self.spec.accent))
        self.attach("component", components)
        self.attach("means", means)
        modifier = row(hint(_("Kingdom, Talent, difficulty")), self.editor("modifier"))
        return column(components, means, modifier, self.editor("passive"), gap=4)

    def refresh_options(self) -> None:
        """Scores follow the sheet while the form is open."""
        character = self.character_as(Adventurer)
        # Only then does it change anything.
        self.editors["passive"].setHidden(not is_helpless(character))
        for component, tile in self.editors["component"].tiles.items():
            tile.show_score(effective(character, component).shown)
        for means, tile in self.editors["means"].tiles.items():
            tile.show_score(signed(getattr(character.means, means)))
