"""Paints the board's rows, and edits initiative."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QWidget

from rules._core.game import Gauge, State
from rules._model.text import _, joined
from rules._party.health import OUT
from ui._board.cells import ADD, chips_in, gauge_cells, inner, is_one_line
from ui._board.look import chip_colours, draw_emblem, turn_colour
from ui._board.model import (
    FIGURES,
    FIRST_CHOSEN,
    HEALTH,
    INITIATIVE,
    STATES,
    WHO,
    BoardModel,
    BoardRow,
    RowSummary,
)
from ui._board.party_controller import PartyController
from ui._fonts import Face
from ui._language import tr, translate
from ui._text.sheet import gauge_figure
from ui._widgets.drawing import CENTRE, LEFT, RIGHT, bar, draw_icon, rounded, write
from ui._widgets.number_entry import NumberEntry
from ui._widgets.portraits import draw_portrait
from ui._widgets.tables import Index
from ui._widgets.theme import colours, font, legible, px, wash

ROW_HEIGHT, CROWDED_HEIGHT, FALLEN_HEIGHT = 49, 29, 26
_MOST_PIPS = 8


class BoardDelegate(QStyledItemDelegate):
    def __init__(self, view: QWidget, model: BoardModel, controller: PartyController) -> None:
        super().__init__(view)
        self._model, self._controller = model, controller

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        c, line, column, rect = colours(), self._model.lines[index.row()], index.column(), QRect(option.rect)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        aim = self._controller.aim
        self._background(painter, rect, line, bool(option.state & QStyle.StateFlag.State_Selected))
        painter.setOpacity(0.6 if line.is_out and column != STATES else 1)
        area = inner(rect)
        if column == INITIATIVE:
            self._initiative(painter, area, line)
        elif line.overview is None:
            self._unreadable(painter, area, line, column)
        elif column == WHO:
            self._who(painter, area, line, line.overview, aimed=bool(aim and line.id in aim.targets))
        elif column == HEALTH:
            self._gauges(painter, area, line.overview.summary.at_a_glance, _accent(line.overview))
        elif column == FIGURES:
            self._figures(painter, area, line.overview)
        elif column == STATES:
            self._states(painter, area, line.overview.states, _accent(line.overview))
        else:
            write(
                painter,
                area,
                translate(line.overview.chosen[column - FIRST_CHOSEN]),
                c.ink,
                font(Face.STRONG, 15),
            )
        painter.setOpacity(1)

    def createEditor(self, parent: QWidget, option: Any, index: Index) -> QWidget:
        editor = NumberEntry(tr("Initiative"), optional=True, width=44)
        editor.setParent(parent)
        editor.edited.connect(lambda _value: self._controller.workspace.mark_unsaved(editor, True))
        self._model.hold_order(True)
        return editor

    def setEditorData(self, editor: Any, index: Index) -> None:
        if not editor.typing:
            editor.set_value(self._model.lines[index.row()].initiative)

    def setModelData(self, editor: Any, model: QAbstractItemModel, index: Index) -> None:
        if editor.just_typed and editor.value != self._model.lines[index.row()].initiative:
            model.setData(index, editor.value)

    def updateEditorGeometry(self, editor: QWidget, option: Any, index: Index) -> None:
        editor.move(option.rect.center() - editor.rect().center())

    @staticmethod
    def _background(painter: QPainter, rect: QRect, line: BoardRow, selected: bool) -> None:
        c = colours()
        danger = line.is_down and not line.is_out
        calm = wash(c.muted, 0.06) if line.overview and line.overview.participant.hostile else c.card
        fill = wash(c.accent, 0.2) if selected else calm
        if line.has_turn:
            fill = wash(turn_colour(), 0.36 if selected else 0.26)
        elif danger:
            fill = wash(c.danger, 0.26) if selected else c.danger_fill
        painter.fillRect(rect, QColor(fill))
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, QColor(c.line))
        if selected and rect.x() == 0:  # A colour is never the only sign.
            painter.fillRect(0, rect.y(), px(4), rect.height(), QColor(c.ink))

    @staticmethod
    def _initiative(painter: QPainter, area: QRect, line: BoardRow) -> None:
        c, badge = colours(), QRect(area.x(), area.center().y() - px(12), area.width(), px(26))
        rounded(
            painter, badge, turn_colour() if line.has_turn else c.field, None if line.has_turn else c.line
        )
        text = ("▶ " if line.has_turn else "") + (
            "" if line.initiative is None else translate(line.initiative)
        )
        write(
            painter, badge, text.strip() or "–", c.card if line.has_turn else c.ink, font(Face.STRONG), CENTRE
        )

    @staticmethod
    def _unreadable(painter: QPainter, area: QRect, line: BoardRow, column: int) -> None:
        c = colours()
        if column == WHO:
            draw_icon(
                painter,
                QRect(area.x() + px(8), area.center().y() - px(10), px(20), px(20)),
                "triangle-alert",
                c.warning,
            )
            write(painter, area.adjusted(px(44), 0, 0, 0), translate(line.name), c.muted, font(Face.STRONG))
        elif column == HEALTH:
            painter.setFont(font(size=13))
            painter.setPen(QColor(c.warning))
            painter.drawText(area, LEFT | Qt.TextFlag.TextWordWrap, translate(line.problem))
        elif column == STATES and line.remedy:
            button = QRect(area.x(), area.center().y() - px(12), px(96), px(26))
            rounded(painter, button, c.card, c.edge)
            write(painter, button, line.remedy, c.ink, font(), CENTRE)

    @staticmethod
    def _who(painter: QPainter, area: QRect, line: BoardRow, overview: RowSummary, *, aimed: bool) -> None:
        c, character = colours(), overview.participant.character
        participant, picture, is_short = (
            overview.participant,
            character.portrait or line.picture,
            is_one_line(area),
        )
        face = QRect(
            area.x() + px(2), area.y(), area.height() * 6 // 7 if not is_short else px(22), area.height() + 1
        )
        if aimed or (participant.owner and not picture):
            rounded(painter, face, c.danger if aimed else c.tint, radius=4)
            side = min(px(20), face.height() - 2)
            middle = QRect(face.center().x() - side // 2 + 1, face.center().y() - side // 2 + 1, side, side)
            draw_icon(painter, middle, *(("crosshair", c.card) if aimed else ("paw-print", c.muted)))
        elif participant.foe and not picture:
            draw_emblem(painter, face, character.name, is_ally=participant.ally)
        else:
            draw_portrait(
                painter, face, picture, character.name, _accent(overview), character.portrait_framing
            )
        top = QRect(face.right() + px(8), area.center().y() - px(9 if is_short else 18), 0, px(20))
        top.setRight(area.right())
        if line.hidden:
            draw_icon(
                painter, QRect(top.right() - px(14), top.y() + px(3), px(15), px(15)), "eye-off", c.muted
            )
            top.setRight(top.right() - px(18))
        ink = c.danger if line.is_down and not line.is_out else c.ink
        name = (
            joined([line.name, _("“{name}”", name=line.alias)], " ") if is_short and line.alias else line.name
        )
        write(painter, top, translate(name), ink, font(Face.STRONG, 16 if line.has_turn else 14))
        if is_short:
            return
        caption = f"≠ {tr('House rules')}" if overview.differs else translate(line.caption)
        write(
            painter,
            top.translated(0, px(17)),
            caption,
            c.warning if overview.differs else c.muted,
            font(size=12),
        )

    @staticmethod
    def _gauges(painter: QPainter, area: QRect, gauges: Sequence[Gauge], accent: QColor) -> None:
        c = colours()
        for cell, gauge in zip(gauge_cells(area, len(gauges)), gauges, strict=False):
            width = cell.width()
            colour = legible(gauge.colour) if gauge.colour else accent
            figure, text = gauge_figure(gauge), cell.adjusted(0, 0, 0, -px(5))
            write(painter, text, figure, c.danger if gauge.left <= 0 else c.ink, font(Face.STRONG, 12), RIGHT)
            text.setRight(text.right() - painter.fontMetrics().horizontalAdvance(figure) - px(3))
            write(painter, text, translate(gauge.label), c.muted, font(size=12))
            track = QRectF(cell.x(), cell.center().y() + px(5), width, px(4))
            if gauge.pips and 0 < gauge.max <= _MOST_PIPS:
                step = (width + 2) / gauge.max
                for pip in range(gauge.max):
                    bar(
                        painter,
                        QRectF(track.x() + pip * step, track.y(), step - 2, px(4)),
                        pip < gauge.figure,
                        colour,
                    )
            else:
                bar(painter, track, gauge.figure / gauge.max if gauge.max > 0 else 0, colour)

    @staticmethod
    def _figures(painter: QPainter, area: QRect, overview: RowSummary) -> None:
        figures = overview.summary.figures[: 1 if is_one_line(area) else 3]
        top = area.center().y() - px(14) * len(figures) / 2 + 1
        for place, (label, value) in enumerate(figures):
            cell = QRectF(area.x() + px(6), top + place * px(14), area.width() - px(10), px(14))
            write(painter, cell, translate(value), colours().ink, font(Face.STRONG, 12), RIGHT)
            cell.setRight(cell.right() - painter.fontMetrics().horizontalAdvance(translate(value)) - px(3))
            write(painter, cell, translate(label), colours().muted, font(size=12))

    @staticmethod
    def _states(painter: QPainter, area: QRect, states: Sequence[State], accent: QColor) -> None:
        c = colours()
        painter.setFont(font(Face.STRONG, 12))
        for rect, text, state in chips_in(area, states):
            if text == ADD and state is None:
                draw_icon(painter, rect.adjusted(px(3), px(3), -px(3), -px(3)), "plus", c.muted)
                continue
            fill, ink = (
                (c.tint, c.muted)
                if state is OUT
                else chip_colours(state)
                if state
                else (wash(accent), accent)
            )
            rounded(painter, rect, fill, radius=rect.height() / 2)
            write(painter, rect.adjusted(px(4), 0, -px(4), 0), text, ink, align=CENTRE)


def _accent(overview: RowSummary) -> QColor:
    return legible(overview.participant.game.info.accent)
