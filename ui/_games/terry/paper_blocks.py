"""Printed blocks of Terry's own: stat crests, reactions and the conditions to tick."""

from pydantic import JsonValue
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from rules._model.text import Catalogue, Text
from rules.games.terry._character import Turn
from rules.games.terry._condition_rules import RULES
from rules.games.terry._enums import Condition, Reaction
from rules.games.terry._reactions import reactions_left
from ui._fonts import Face
from ui._games.terry.condition_order import sorted_conditions
from ui._games.terry.drawings import hexagon_box
from ui._games.terry.paper_ornament import crest
from ui._language import translate
from ui._paper.blocks import SMALL, fields, tiles
from ui._paper.cells import rule
from ui._paper.containers import beside, drawn, stack, words
from ui._paper.layout import Block, PageContext, Value
from ui._paper.text_style import RULE, TextStyle
from ui._paper.tracks import paint_pip, pips
from ui._pips import Pip

_ = Catalogue("terry")
_CREST, _LINE, _ACROSS, _MOST_PIPS = 42.0, 11.4, 5, 8
_NAME, _ACTIVE, _FIGURE = TextStyle(size=8), TextStyle(Face.STRONG, 8), TextStyle(Face.STRONG, 16)


def hexagon_value(page: PageContext, value: Value) -> Block:
    """A figure in a hexagon, over its name. One too wide for it gets a plain tile."""
    text = translate(page.written(value)[0])
    if _FIGURE.width(text) > _CREST * 0.66:
        return tiles(value)

    def paint(painter: QPainter, area: QRectF, page: PageContext) -> None:
        crest(painter, hexagon_box(area.center(), _CREST - 1), page.accent)
        _FIGURE.draw(painter, text, 0, (_CREST - _FIGURE.line) / 2, area.width(), "centre")

    return stack(
        drawn(_CREST, paint), words(value.label, TextStyle(Face.CINZEL, 8, page.accent), "centre"), gap=0
    )


def reaction_line(page: PageContext, reaction: Reaction) -> Block:
    """A lozenge for each use in a turn. A blank sheet has as many as any talent gives."""
    each_turn = reactions_left(page.character.replace(turn=Turn()), reaction).value
    if page.kind == "blank":
        each_turn = 2 if reaction is Reaction.PARRY else 4
    used = getattr(page.character.turn, reaction)
    marks = [
        Pip("crossed" if at < used else "full", "diamond") for at in range(min(each_turn, _MOST_PIPS + 1))
    ]
    uses = (
        pips(marks, size=8)
        if 0 < each_turn <= _MOST_PIPS
        else words(translate(each_turn) if each_turn else _("not allowed"), SMALL)
    )
    score = fields(page.value("dodge", _("Score"))) if reaction is Reaction.DODGE else None
    return beside(words(reaction.label), uses, score, widths=(42, 1, 48), gap=3)


def lasting(turns: int | None) -> str:
    return "∞" if turns is None else translate(turns)


def _condition(condition: Condition) -> Block:
    def paint(painter: QPainter, area: QRectF, page: PageContext) -> None:
        row = page.character.afflictions.get(condition) if page.kind in ("filled", "fillable") else None
        usual, width = RULES[condition], area.width()
        pip = Pip("crossed" if row else "full", "diamond" if usual.powerful else "square")
        new: JsonValue = {"condition": condition.value, "turns": usual.turns}
        field = page.member("conditions", condition.value, new, condition.label, held=bool(row))
        paint_pip(painter, QRectF(QPointF(1, 2.2), QPointF(8, 9.2)), pip, page, field)
        (_ACTIVE if row else _NAME).draw(painter, translate(condition), 11, 0.5)
        SMALL.draw(painter, lasting(usual.turns), width - 7, 0.5, 7, "centre")
        rule(painter, width - 19, width - 8, _LINE - 1.5, RULE)
        # A longer count than fits here is printed among the states.
        if row and not field and len(left := lasting(row.turns)) < 3:
            _ACTIVE.draw(painter, left, width - 19, 0.5, 11, "centre")

    return drawn(_LINE, paint)


def conditions_to_tick() -> Block:
    cells = [_condition(condition) for condition in sorted_conditions()]
    tall = -(-len(cells) // _ACROSS)
    columns = [cells[at : at + tall] for at in range(0, len(cells), tall)]
    key: Text = _("Lozenge: powerful. Write the turns left before the usual duration.")
    columns[-1].append(words(key, SMALL))
    return beside(*(stack(*column, gap=0) for column in columns), gap=6)
