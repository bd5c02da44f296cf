"""Things to tick with a pencil: tracks, pips and flags."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from rules._model import paths
from rules._model.text import Text, _, joined
from ui._fonts import Face
from ui._form_field import FormField
from ui._language import translate
from ui._paper.blocks import SMALL, rated
from ui._paper.cells import Cell, cell_strips
from ui._paper.containers import BODY, beside, stack
from ui._paper.content import Content, Drawing, Strips
from ui._paper.layout import Block, PageContext, Value, stroke, tint
from ui._paper.text_style import BLACK, TextStyle
from ui._pips import Pip, pip_cross, pip_outline

MOST_BOXES = 200


def paint_pip(
    painter: QPainter, box: QRectF, pip: Pip, page: PageContext, field: FormField | None = None
) -> None:
    """Empty pips are faint. A crossed one is crossed only on a filled sheet."""
    colour = pip.colour or page.accent
    stroke(
        painter, tint(colour, 0.4) if pip.state == "empty" and page.kind != "blank" else colour, 0.65, "white"
    )
    pip_outline(painter, box, pip.shape)
    if field:
        page.place(painter, box, field)
    elif pip.state == "crossed" and page.kind in ("filled", "fillable"):
        stroke(painter, BLACK, 1)
        pip_cross(painter, box, pip.shape)


def pips(row: Sequence[Pip], *, size: float = 9, group: int = 0, boxes: Sequence[FormField] = ()) -> Block:
    """Boxes to tick, wrapping, with a small space after each `group`."""

    def lay(page: PageContext, width: float) -> Content:
        pitch, space = size * 1.28, size * 0.45
        across = int((width + pitch - size) // pitch)
        if group:
            across = int((width + space + pitch - size) // (group * pitch + space)) * group or across

        def strip(first: int) -> Drawing:
            def paint(painter: QPainter, _height: float) -> None:
                for index, pip in enumerate(row[first : first + max(1, across)]):
                    x = index * pitch + (index // group * space if group else 0)
                    paint_pip(
                        painter,
                        QRectF(x + 0.5, (pitch - size) / 2, size, size),
                        pip,
                        page,
                        boxes[first + index] if boxes else None,
                    )

            return Drawing(pitch, paint)

        return Strips([strip(at) for at in range(0, len(row), max(1, across))])

    return lay


def track(
    label: Text,
    left: int,
    maximum: int,
    *,
    blank_boxes: int = 0,
    colour: str = "",
    size: float = 7.5,
    path: str = "",
    maximum_path: str = "",
) -> Block:
    """What is left and the maximum, over a box for each point, those that are lost being crossed."""

    def lay(page: PageContext, width: float) -> Content:
        count = (blank_boxes or maximum) if page.kind == "blank" else maximum
        boxes = [
            Pip("crossed" if index < maximum - left else "full", "square", colour)
            for index in range(min(count, MOST_BOXES + 1))
        ]
        field = page.field(path) if path else None
        losses = bool(path) and paths.field_type_at(page.character, path).meta.role == "lost"
        name = joined([label, page.label(path)], " · ") if field and losses else label
        numbers = beside(
            rated(Value(name, translate(left), True, field), box=30),
            rated(
                Value(_("of"), translate(maximum), field=page.field(maximum_path) if maximum_path else None),
                box=30,
            ),
            widths=(1, 48),
            gap=4,
        )
        fields = page.boxes(path, len(boxes), maximum - left, 1 if losses else -1)
        ticked = pips(boxes, size=size, group=5, boxes=fields) if count <= MOST_BOXES else None
        return stack(numbers, ticked, gap=1.5)(page, width)

    return lay


def tick(label: Text, ticked: bool, *, in_play: bool = False, path: str = "") -> Block:
    """A yes-or-no box. On a pencil sheet, one that changes in play stays empty, and says what it was."""

    def lay(page: PageContext, width: float) -> Content:
        erasable = page.kind == "pencil" and in_play
        text = joined([label, _("(yes)") if ticked and erasable else ""], " ")

        def paint(painter: QPainter, _height: float) -> None:
            field = page.field(path) if path and in_play else None
            paint_pip(painter, QRectF(0.5, 2.5, 8, 8), Pip("full", "square"), page, field)
            if ticked and page.kind != "blank" and not erasable and not field:
                stroke(painter, BLACK, 1)
                pip_cross(painter, QRectF(0.5, 2.5, 8, 8), "square")

        pen = BODY if BODY.width(translate(text)) <= width - 12 else TextStyle(Face.BODY, SMALL.size)
        return Strips(cell_strips([Cell(page.lines(text, pen, width - 12), pen, 12, width - 12)], paint, 13))

    return lay
