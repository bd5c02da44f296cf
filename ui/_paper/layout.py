"""What a game says about its sheet on paper, and what its blocks are given."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

from pydantic import JsonValue
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from rules._core.change_text import shown
from rules._core.game import Game
from rules._model import paths
from rules._model.character import Character
from rules._model.field_types import FieldType, field_types_of
from rules._model.text import Text, _, joined
from rules._model.values import Derived
from ui._fonts import Face
from ui._form_field import TICKED, FormField, Look
from ui._language import translate
from ui._paper.content import Content
from ui._paper.text_style import BLACK, Align, TextStyle, undrawable
from ui._pips import pip_cross

Kind: TypeAlias = Literal["filled", "pencil", "blank", "fillable"]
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
    field: FormField | None = None  # on a fillable sheet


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
        # While a form is written: its fields and their places, which are then left empty on the page.
        self.placed: list[tuple[FormField, QRectF]] | None = None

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
        text = shown(field_type, self.get(path), self.character)
        return Value(label or field_type.meta.label, text, in_play, self.field(path) if in_play else None)

    def field(self, path: str) -> FormField | None:
        """That of a stored value, on a fillable sheet."""
        if self.kind != "fillable":
            return None
        field_type, value = paths.field_type_at(self.character, path), self.get(path)
        first = (
            TICKED * value
            if field_type.kind == "flag"
            else translate(shown(field_type, value)).replace("−", "-")
        )
        if field_type.kind == "number" and value is not None:
            first = str(value)
        label = translate(paths.label_at(self.character, path))
        return FormField(
            path, "value", look_of(field_type), path, label, first, relative=field_type.is_relative
        )

    def boxes(self, path: str, count: int, ticked: int, step: int = 1) -> list[FormField]:
        """A track's, the first of which are ticked."""
        if not path or not (number := self.field(path)):
            return []
        return [
            FormField(
                f"boxes.{path}.{at}",
                "box",
                "tick",
                path,
                f"{number.label} {at + 1}",
                TICKED * (at < ticked),
                step,
            )
            for at in range(count)
        ]

    def member(self, path: str, key: str, item: JsonValue, label: Text, *, held: bool) -> FormField | None:
        field = FormField(f"{path}.{key}", "member", "tick", path, translate(label), TICKED * held, item=item)
        return field if self.kind == "fillable" else None

    def new_cell(self, path: str, row: object, name: str) -> FormField | None:
        if self.kind != "fillable" or not name:
            return None
        field_type = field_types_of(paths.field_type_at(self.character, path).type)[name]
        choices = joined(field_type.type) if field_type.kind == "choice" else ""
        label = translate(joined([self.label(path), _("New row"), field_type.meta.label, choices], " › "))
        return FormField(f"{path}.new{row}.{name}", "new", look_of(field_type), path, label)

    def following(self, value: Value, name: str, inputs: Sequence[str], table: Iterable[Text]) -> Value:
        """A viewer with scripts fills it in. It starts empty, so that one without shows nothing stale."""
        if self.kind != "fillable":
            return value
        results = tuple(translate(each).replace("−", "-") for each in table)
        field = FormField(
            name, "computed", "number", label=translate(value.label), inputs=tuple(inputs), table=results
        )
        return value._replace(field=field)

    def place(self, painter: QPainter, rect: QRectF, field: FormField) -> None:
        if self.placed is not None:
            self.placed.append((field, painter.worldTransform().mapRect(rect)))
        elif field.look == "tick" and field.first:
            stroke(painter, BLACK, 1)
            pip_cross(painter, rect, "square")
        elif field.look != "tick":
            painter.fillRect(rect, QColor(60, 110, 230, 22))
            pen = TextStyle()
            for at, line in enumerate(
                pen.wrap(field.first, rect.width())[: max(1, int(rect.height() // pen.line))]
            ):
                top = rect.y() + (at * pen.line if field.look == "prose" else (rect.height() - pen.line) / 2)
                pen.draw(
                    painter, line, rect.x(), top, rect.width(), "centre" if field.look == "number" else "left"
                )

    def lines(self, text: object, pen: TextStyle, width: float) -> list[str]:
        """All text passes here, so that characters that no font has are noticed."""
        words = translate(text)
        self.undrawable |= undrawable(words)
        return pen.wrap(words, width)

    def written(self, value: Value) -> tuple[Text, Text]:
        """What goes in a value's place, and what is printed small beside it."""
        if self.kind == "blank" or (value.field and value.field.role != "computed"):
            return "", ""
        return ("", value.text) if self.kind != "filled" and value.in_play else (value.text, "")


def look_of(field_type: FieldType) -> Look:
    looks: dict[str, Look] = {"number": "number", "flag": "tick", "prose": "prose"}
    return looks.get(field_type.kind, "line")


class PaperSection(NamedTuple):
    """A part of the further pages, which the user may leave out."""

    id: str  # public: `feuillet pdf --without ID`
    label: Text
    build: Callable[[PageContext], Block]


class Paper(NamedTuple):
    """`PAPER` in `ui/_games/<game>/paper.py`. Feuillet adds sections for house rules and notes."""

    ornament: Ornament
    play: Callable[[PageContext], Block]  # the first page: all that is used in play
    sections: Sequence[PaperSection]
    # The rules in brief, unless `play` holds them. They follow the sections of `gear`, which follow `play`.
    rules: Callable[[PageContext], Block | None] = lambda _page: None
    gear: Collection[str] = ()
    runs_on: bool = False  # the sections follow on the first page, where there is room
