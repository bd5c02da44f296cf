"""The blocks that show a character's values. Each knows how to print filled, for pencil and blank."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from rules._core import engine
from rules._core.report_text import state_name
from rules._model.text import Text, _, joined
from ui._fonts import Face
from ui._form_field import FormField
from ui._framing import read_framing
from ui._language import translate
from ui._paper.cells import Cell, cell_strips, rule, ruled_lines
from ui._paper.containers import BODY, beside, in_one_piece, section, stack, text_strips, words
from ui._paper.content import Content, Drawing, Strips
from ui._paper.layout import Block, PageContext, Value, stroke, tint
from ui._paper.text_style import GREY, RULE, Align, TextStyle
from ui._pictures import cropped, stored_picture

SMALL, STRONG = TextStyle(size=8, colour=GREY), TextStyle(Face.STRONG, 9.5)
_MOST_FIELD_LINES = 30


def title(align: Align = "left", size: float = 22) -> Block:
    """The game's name, then the character's. A long name is set smaller, and wraps."""

    def lay(page: PageContext, width: float) -> Content:
        assert page.game
        name = "" if page.kind == "blank" else page.character.name.strip()
        pens = [TextStyle(page.ornament.heading, size * scale, page.accent) for scale in (1, 0.8, 0.6)]
        pen = next((each for each in pens if each.width(name) <= width), pens[-1])
        game = words(page.game.info.title, TextStyle(page.ornament.heading, 9, GREY), align)

        def paint(painter: QPainter, _height: float) -> None:
            SMALL.draw(painter, translate(_("Name")), 0, pen.line - 13)
            rule(painter, 0, width, pen.line - 2, RULE)

        strips = (
            text_strips(page.lines(name, pen, width), pen, width, align)
            if name
            else [Drawing(pen.line, paint)]
        )
        return stack(game, lambda _page, _width: Strips(strips), gap=1)(page, width)

    return lay


def _field(value: Value) -> Block:
    def lay(page: PageContext, width: float) -> Content:
        text, small = page.written(value)
        longest_word = max(map(SMALL.width, translate(value.label).split()), default=0)
        start = min(
            SMALL.width(translate(value.label)) + 5, max(width * 0.6, min(longest_word + 5, width - 14))
        )
        cells = [
            Cell(page.lines(value.label, SMALL, start - 4), SMALL, 0, start),
            Cell(page.lines(text, BODY, width - start), BODY, start, width - start),
            Cell(page.lines(small, SMALL, width - start), SMALL, start, width - start),
        ]

        def under(painter: QPainter, height: float) -> None:
            rule(painter, start, width, height - 1)
            if value.field:
                left = start + (SMALL.width(translate(small)) + 3 if small else 0)
                page.place(
                    painter,
                    QRectF(
                        left,
                        1,
                        max(12, min(width - left, 44 if value.field.look == "number" else width)),
                        height - 2,
                    ),
                    value.field,
                )

        return Strips(cell_strips(cells, under))

    return lay


def fields(*values: Value, across: int = 1) -> Block:
    """Labels, each followed by its value on a line."""
    lines = (values[at : at + across] for at in range(0, len(values), across))
    return stack(*(beside(*map(_field, line), gap=8) for line in lines), gap=0)


def rated(*values: Value, box: float = 36) -> Block:
    """Names on the left, and scores in boxes `box` wide on the right."""

    def strips(page: PageContext, width: float, value: Value) -> list[Drawing]:
        text, small = page.written(value)
        wide = min(max(box, STRONG.width(translate(text)) + 6), width / 2)
        note = min(SMALL.width(translate(small)) + 4, width / 4) if small else 0
        name = width - wide - note - 3
        cells = [
            Cell(page.lines(value.label, BODY, name), BODY, 0, name),
            Cell(page.lines(small, SMALL, note - 3), SMALL, name, note, "right"),
            Cell(page.lines(text, STRONG, wide - 3), STRONG, width - wide, wide, "centre"),
        ]

        def under(painter: QPainter, height: float) -> None:
            rule(painter, 0, width - wide - 2, height - 1.2)
            stroke(painter, RULE)
            painter.drawRoundedRect(QRectF(width - wide, 1, wide, height - 2), 2, 2)
            if value.field:
                page.place(painter, QRectF(width - wide, 1, wide, height - 2), value.field)

        return cell_strips(cells, under)

    return lambda page, width: Strips([strip for value in values for strip in strips(page, width, value)])


def _tile(value: Value, size: float) -> Block:
    def lay(page: PageContext, width: float) -> Content:
        text, small = page.written(value)
        pens = [TextStyle(Face.STRONG, each) for each in (size, 11, 9)]
        pen = next((each for each in pens if each.width(translate(text)) <= width - 6), pens[-1])
        lines, note = page.lines(text, pen, width - 6), page.lines(small, SMALL, width - 6)
        labels = page.lines(value.label, SMALL, width)
        box = max(size * 1.28, pen.line * len(lines), SMALL.line * len(note)) + 5

        def paint(painter: QPainter, _height: float) -> None:
            stroke(painter, page.accent, 0.7, tint(page.accent, 0.06) if text else None)
            painter.drawRoundedRect(QRectF(0, 0, width, box), 3, 3)
            if value.field:
                page.place(painter, QRectF(0, 0, width, box), value.field)
            for index, line in enumerate(lines):
                pen.draw(
                    painter, line, 0, (box - pen.line * len(lines)) / 2 + index * pen.line, width, "centre"
                )
            for index, line in enumerate(note):
                SMALL.draw(painter, line, 3, 1.5 + index * SMALL.line, width - 6, "right")
            for index, line in enumerate(labels):
                SMALL.draw(painter, line, 0, box + 1 + index * SMALL.line, width, "centre")

        return Strips([Drawing(box + 1 + SMALL.line * len(labels), paint)])

    return lay


def tiles(*values: Value, size: float = 15) -> Block:
    """Stat tiles in a line: a large figure in a box, over its label."""
    return beside(*(_tile(value, size) for value in values), gap=5)


def prose(text: Text, *, lines: int = 2, blank_lines: int = 0, grows: bool = True) -> Block:
    """The user's text, of any length, then lines to write on. With `grows`, they fill any spare height."""

    def lay(page: PageContext, width: float) -> Content:
        written = page.lines(text, BODY, width) if translate(text) and page.kind != "blank" else []
        spare = lines if written else max(lines, blank_lines, 1)
        return Strips(
            [*text_strips(written, BODY, width), *ruled_lines(spare, width, grows=grows)], None, spare
        )

    return lay


def written_in(field: FormField, lines: int, *, grows: bool = True) -> Block:
    """A form's field of several lines."""

    def lay(page: PageContext, width: float) -> Content:
        def paint(painter: QPainter, height: float) -> None:
            page.place(painter, QRectF(0, 0, width, height), field)

        return Strips([Drawing(lines * BODY.line + 4, paint, grows)])

    return lay


def notes(page: PageContext, path: str, lines: int = 3) -> Block:
    """On a form, a text that is long, or that its font would lose, stays printed and is added to."""
    field, text = page.field(path), page.get(path)
    if field is None:
        return prose(text, lines=lines)
    needed = len(BODY.wrap(text, 420))
    if needed <= _MOST_FIELD_LINES and text == text.encode("cp1252", "replace").decode("cp1252"):
        return written_in(field._replace(first=text), needed + lines)
    more = field._replace(name=f"more.{path}", role="append", first="")
    return stack(prose(text, lines=0, grows=False), written_in(more, lines + 2))


def picture(path: str = "portrait", height: float = 96) -> Block:
    """In a frame of the column's width. An unframed picture far from that shape is shown whole."""

    def lay(page: PageContext, width: float) -> Content:
        image = None if page.kind == "blank" else stored_picture(page.get(path))
        frame = QRectF(0, 0, width, height)
        framing = read_framing(page.character.portrait_framing, page.get(path))

        def paint(painter: QPainter, _height: float) -> None:
            if image is None:
                SMALL.draw(painter, translate(page.label(path)), 0, height / 2 - 5, width, "centre")
            elif framing or 0.7 < image.width() * height / (image.height() * width) < 1.4:
                painter.drawImage(frame, cropped(image, frame, framing))
            else:
                scale = min(width / image.width(), height / image.height())
                whole = QRectF(0, 0, image.width() * scale, image.height() * scale)
                whole.moveCenter(frame.center())
                painter.drawImage(whole, image)
            stroke(painter, page.accent, 0.9)
            painter.drawRect(frame)

        return Strips([] if path in page.without else [Drawing(height, paint)])

    return lay


def states(page: PageContext) -> Block:
    """The character's states, the user's own included, Feuillet's own purse, and the user's counters."""
    assert page.game
    held = engine.states_of(page.game, page.character)
    line = fields(Value(_("States"), joined(map(state_name, held)), in_play=True))
    if page.kind == "fillable":
        own = [each.name for each in page.character.temporary_states]
        field = FormField(
            "temporary_states",
            "names",
            "line",
            "temporary_states",
            translate(_("Temporary states")),
            ", ".join(own),
        )
        others = [state_name(each) for each in held if translate(state_name(each)) not in own]
        printed = fields(Value(_("As printed"), joined(others), in_play=True)) if others else None
        line = beside(fields(Value(_("States"), "", field=field)), printed)
    purses = (each.path for each in page.game.money if each.is_ours)
    counters = [
        page.value(path, in_play=True) for path in purses if page.get(path) or page.kind == "fillable"
    ]
    for each in page.character.counters:
        field_of_it, most = page.field(f"counters.{each.id}.value"), "" if each.max is None else each.max
        label = joined([each.name, f"(/{most})" if field_of_it and most != "" else ""], " ")
        counters.append(Value(label, joined([each.value, most], " / "), True, field_of_it))
    return stack(line, fields(*counters, across=3 if len(counters) == 3 else 2), gap=0)


def rules_box(
    page: PageContext, paragraphs: Sequence[tuple[Text, Text]], across: int = 2, heading: Text = ""
) -> Block | None:
    """The game's test and damage rules, in our own words."""
    if "rules" in page.without:
        return None
    pen = TextStyle(Face.STRONG, 8, page.accent)
    blocks = [stack(words(name, pen), words(text, TextStyle(size=8)), gap=0) for name, text in paragraphs]
    lines = (beside(*blocks[at : at + across], gap=9) for at in range(0, len(blocks), across))
    return in_one_piece(section(heading or _("The rules in brief"), *lines))
