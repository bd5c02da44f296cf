"""What a game says about its sheet on paper, and what its blocks are given."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from importlib import import_module
from typing import Any, Literal, NamedTuple, TypeAlias

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from rules._core import paths
from rules._core.change_text import shown
from rules._core.character import Character
from rules._core.game import Game
from rules._core.text import Text
from rules._core.values import Derived
from ui._fonts import Face
from ui._language import translate
from ui._paper.content import Content
from ui._paper.text_style import Align, TextStyle, undrawable

Kind: TypeAlias = Literal["filled", "pencil", "blank"]
Block: TypeAlias = Callable[["PageContext", float], Content]  # from the width that it is given


def stroke(
    painter: QPainter, colour: QColor | str, width: float = 0.5, fill: QColor | str | None = None
) -> None:
    """Set the pen and the brush for the shapes that follow."""
    painter.setPen(QPen(QColor(colour), width, j=Qt.PenJoinStyle.MiterJoin))
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)


def tint(colour: QColor | str, strength: float = 0.1) -> QColor:
    """That colour thinned with white: opaque, as printers prefer."""
    full = QColor(colour)
    red, green, blue = (
        round(255 - (255 - part) * strength) for part in (full.red(), full.green(), full.blue())
    )
    return QColor(red, green, blue)


def _plain_box(painter: QPainter, box: QRectF, heading: QRectF, accent: QColor) -> None:
    painter.fillRect(heading, tint(accent))
    stroke(painter, accent, 0.6)
    painter.drawRect(box)


class Ornament(NamedTuple):
    """A game's look, as vector drawing."""

    heading: Face = Face.STRONG
    heading_size: float = 9.5
    heading_align: Align = "left"
    heading_colour: str = ""  # by default the accent
    # Paints within the 12 mm margin's rectangle. The content starts `inset` inside it.
    border: Callable[[QPainter, QRectF, QColor], object] = lambda _painter, _margin, _accent: None
    inset: float = 0
    # Paints a section's frame, given its rectangle and that of its heading band.
    box: Callable[[QPainter, QRectF, QRectF, QColor], object] = _plain_box


class Value(NamedTuple):
    label: Text
    text: Text
    in_play: bool = False  # it changes in play: a pencil sheet prints it small, beside an empty box


class PageContext:
    """The character being printed, and how. A blank sheet has a new one, whose values blocks omit."""

    def __init__(
        self,
        game: Game[Character] | None,
        character: Any,
        kind: Kind,
        ornament: Ornament,
        accent: str,
        without: Collection[str] = (),
    ) -> None:
        self.game, self.character, self.kind = game, character, kind
        self.ornament, self.accent, self.without = ornament, accent, without
        self.undrawable: set[str] = set()

    @cached_property
    def lasting(self) -> Any:
        """The character to work numbers out from: a pencil sheet outlives passing states."""
        return self.character.lasting() if self.kind == "pencil" else self.character

    @cached_property
    def derived(self) -> dict[str, Derived]:
        return dict(self.game.derive(self.lasting)) if self.game else {}

    def get(self, path: str) -> Any:
        return paths.get(self.character, path)

    def label(self, path: str) -> Text:
        return paths.field_type_at(self.character, path).meta.label

    def value(self, path: str, label: Text = "", *, in_play: bool = False) -> Value:
        """A stored field, or `derived.…`, as the user reads it."""
        if path.startswith("derived."):
            derived = self.derived[path.removeprefix("derived.")]
            return Value(label or derived.label, derived.shown, in_play)
        field_type = paths.field_type_at(self.character, path)
        return Value(
            label or field_type.meta.label, shown(field_type, self.get(path), self.character), in_play
        )

    def lines(self, text: object, pen: TextStyle, width: float) -> list[str]:
        """All text passes here, so that characters that no font has are noticed."""
        words = translate(text)
        self.undrawable |= undrawable(words)
        return pen.wrap(words, width)

    def written(self, value: Value) -> tuple[Text, Text]:
        """What goes in a value's place, and what is printed small beside it."""
        if self.kind == "blank":
            return "", ""
        return ("", value.text) if self.kind == "pencil" and value.in_play else (value.text, "")


class Section(NamedTuple):
    """A part of the further pages, which the user may leave out."""

    id: str  # public: `feuillet pdf --without ID`
    label: Text
    build: Callable[[PageContext], Block]
    private: Sequence[str] = ()  # the top-level fields that leave the attached file with it


class Paper(NamedTuple):
    """`PAPER` in `ui/_games/<game>/paper.py`. Feuillet adds sections for house rules and notes."""

    ornament: Ornament
    play: Callable[[PageContext], Block]  # the first page: all that is used in play
    sections: Sequence[Section]


def paper_of(game_id: str) -> Paper:
    paper: Paper = import_module(f"ui._games.{game_id}.paper").PAPER
    return paper
