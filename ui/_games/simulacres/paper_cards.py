"""Items and talents on paper, as rows of cards with empty ones to fill in."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from rules._core.change_text import effects_text
from rules._model.text import Catalogue, Text, joined, signed
from rules.games.simulacres._character import Item, Talent
from rules.games.simulacres._enums import Track
from ui._fonts import Face
from ui._form_field import FormField
from ui._games.simulacres.drawings import draw_level
from ui._games.simulacres.paper_ornament import card_frame
from ui._paper.blocks import written_in
from ui._paper.cells import ruled_lines
from ui._paper.containers import beside, stack, words
from ui._paper.content import Content, Drawing, Framed, Strips
from ui._paper.layout import Block, PageContext, stroke, tint
from ui._paper.text_style import GREY, TextStyle

_ = Catalogue("simulacres")

_ACROSS, _PADDING, _STAR = 5, 4.0, 7.0
_NAME, _KIND, _TEXT = TextStyle(Face.STRONG, 8.5), TextStyle(Face.ITALIC, 8, GREY), TextStyle(size=8)


def _spare(lines: int) -> Block:
    """Lines to write on. With none, it still lets the card grow with the page."""
    return lambda _page, width: Strips(
        ruled_lines(lines, width, grows=True) or [Drawing(0.1, lambda _painter, _height: None, True)]
    )


def _card(name: Text, level: int, *body: Block, field: FormField | None = None) -> Block:
    def lay(page: PageContext, width: float) -> Content:
        lines = page.lines(name, _NAME, width - 2 * _PADDING - _STAR * level - 1)
        band = _NAME.line * len(lines) + 4

        def frame(painter: QPainter, height: float) -> None:
            edge = QColor(page.accent) if level or page.kind == "blank" else tint(page.accent, 0.5)
            card_frame(painter, QRectF(0, 0, width, height), QRectF(0, 0, width, band), edge)
            stroke(painter, edge, 0.3, edge if level else "white")
            draw_level(painter, QPointF(width - _PADDING, 7.5), level or 3, _STAR)
            for at, line in enumerate(lines):
                _NAME.draw(painter, line, _PADDING, 2 + at * _NAME.line)
            if field:
                page.place(painter, QRectF(12, 1, width - 16 - 3 * _STAR, band - 2), field)

        return Framed(stack(*body, gap=1)(page, width - 2 * _PADDING), frame, band + 2, _PADDING)

    return lay


def _empty_card(page: PageContext, path: str, at: int, name: str, lines: int) -> Block:
    text = page.new_cell(path, at, "text")
    body = written_in(text._replace(look="prose"), lines) if text else _spare(lines)
    return _card(name, 0, body, field=page.new_cell(path, at, "name"))


def _rows(cards: Sequence[Block]) -> Block:
    return stack(*(beside(*cards[at : at + _ACROSS], gap=5) for at in range(0, len(cards), _ACROSS)), gap=5)


def _empty_places(count: int) -> range:
    """Those that fill the last row."""
    return range(count, max(_ACROSS, count + -count % _ACROSS))


def item_cards(page: PageContext) -> Block:
    """Numbered, since the mat names an item's pips by its number."""

    def card(number: int, item: Item) -> Block:
        pips = joined(
            (f"{track.short}\u00a0{signed(item.pips(track))}" for track in Track if item.pips(track)), " · "
        )
        return _card(
            f"{number} · {item.name}",
            item.level,
            words(joined([item.family, item.price], " · "), _KIND),
            words(joined([effects_text(item, page.character), item.text], ". "), _TEXT),
            _spare(0),
            words(pips, TextStyle(Face.STRONG, 8, page.accent)),
        )

    items = page.character.items
    empty = [_empty_card(page, "items", at, str(at + 1), 3) for at in _empty_places(len(items))]
    return _rows([*(card(number, item) for number, item in enumerate(items, 1)), *empty])


def talent_cards(page: PageContext) -> Block:
    def card(talent: Talent) -> Block:
        kind = joined([talent.speciality, _("{cost} PA", cost=talent.cost)], " · ")
        return _card(
            talent.name,
            talent.level,
            words(kind, _KIND),
            words(joined([effects_text(talent, page.character), talent.text], ". "), _TEXT),
            _spare(0),
        )

    talents = page.character.talents
    return _rows(
        [
            *map(card, talents),
            *(_empty_card(page, "talents", at, "", 2) for at in _empty_places(len(talents))),
        ]
    )
