"""Levels on paper: the Gifts with their tick boxes, the Virtues, and the level_scale of level words."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from rules._model.text import Catalogue, Text, joined
from rules.games.arthur._derived import left
from rules.games.arthur._enums import LEGENDARY, LEVEL_WORDS, PERFECT, WEAK, Gift
from ui._fonts import Face
from ui._games.arthur.paper_ornament import paint_shield
from ui._language import translate
from ui._paper.blocks import SMALL, STRONG
from ui._paper.cells import Cell, cell_strips, rule
from ui._paper.containers import BODY, words
from ui._paper.content import Content, Drawing, Strips
from ui._paper.layout import Block, PageContext, stroke
from ui._paper.text_style import RULE, TextStyle
from ui._paper.tracks import paint_pip
from ui._pips import Pip

_ = Catalogue("arthur")
_NAME, _FIGURE = TextStyle(Face.CINZEL, 10), TextStyle(Face.STRONG, 11)
_WORD, _BOX, _PITCH, _NOW = 56.0, 10.5, 13.0, 30.0


def _gift_line(page: PageContext, gift: Gift, width: float) -> Drawing:
    held, now = page.character.gift(gift), left(page.character, gift)
    boxes = width - _NOW - LEGENDARY * _PITCH - 2
    level = boxes - _WORD - 21

    def paint(painter: QPainter, _height: float) -> None:
        _NAME.draw(painter, translate(gift.label), 1, 4)
        paint_shield(painter, QRectF(level, 2, 15.5, 17), page)
        count = LEGENDARY if page.kind == "blank" else held.level
        fields = page.boxes(f"gifts.{gift}.spent", count, held.spent)[::-1]
        for index in range(LEGENDARY):
            box = QRectF(boxes + index * _PITCH, 5, _BOX, _BOX)
            if index < count:
                paint_pip(
                    painter,
                    box,
                    Pip("crossed" if index >= count - held.spent else "full", "square"),
                    page,
                    fields[index] if fields else None,
                )
            else:  # faint, for the day when the Gift rises
                stroke(painter, "#dcdcdc", 0.4)
                painter.drawRoundedRect(box, 1.5, 1.5)
        stroke(painter, RULE)
        painter.drawRoundedRect(QRectF(width - _NOW + 3, 3, _NOW - 4, 14.5), 2, 2)
        rule(painter, 0, width, 20.5)
        if page.kind != "blank":
            _FIGURE.draw(painter, str(held.level), level, 2.2, 15.5, "centre")
            BODY.draw(painter, translate(LEVEL_WORDS[held.level]), level + 19, 4.6)
        if spent := page.field(f"gifts.{gift}.spent"):
            page.place(painter, QRectF(width - _NOW + 3, 3, _NOW - 4, 14.5), spent)
        elif page.kind == "filled":
            STRONG.draw(painter, str(now), width - _NOW + 3, 4.2, _NOW - 4, "centre")
        elif page.kind == "pencil":
            SMALL.draw(painter, str(now), width - _NOW, 3, _NOW - 3, "right")

    return Drawing(20.5, paint)


def gifts(page: PageContext, width: float) -> Content:
    def heading(painter: QPainter, _height: float) -> None:
        boxes = width - _NOW - LEGENDARY * _PITCH - 2
        SMALL.draw(painter, translate(_("Level")), boxes - _WORD - 21, 0)
        SMALL.draw(painter, translate(_("Levels lost")), boxes, 0)
        SMALL.draw(
            painter,
            translate(_("Lost") if page.kind == "fillable" else _("Left")),
            width - _NOW + 3,
            0,
            _NOW - 4,
            "centre",
        )

    return Strips([_gift_line(page, gift, width) for gift in Gift], Drawing(10, heading))


def ratings(lines: Sequence[tuple[Text, int | None]]) -> Block:
    """Names, each with its level in a shield and in words. A level of None is left for a pencil."""

    def strips(page: PageContext, width: float, name: Text, level: int | None) -> list[Drawing]:
        x, known = width - _WORD - 16, level is not None and page.kind != "blank"
        cells = [
            Cell(page.lines(name, BODY, x - 4), BODY, 1, x - 4),
            Cell([str(level)] if known else [], STRONG, x, 12.5, "centre"),
            Cell([translate(LEVEL_WORDS[level or 0])] if known else [], BODY, x + 16, _WORD),
        ]

        def under(painter: QPainter, height: float) -> None:
            rule(painter, 0, width, height)
            if height >= 16:  # not on the last strip of a name so long that it is cut into several
                paint_shield(painter, QRectF(x, 2, 12.5, 13.5), page)

        return cell_strips(cells, under, 16.5)

    return lambda page, width: Strips([strip for line in lines for strip in strips(page, width, *line)])


def level_scale() -> Block:
    steps = [joined([level, LEVEL_WORDS[level]], "\u00a0") for level in range(WEAK, PERFECT + 1)]
    return words(joined(steps, " · "), SMALL, "centre")
