"""Paints the board's rows, and edits initiative."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QWidget

from rules._core.game import Gauge, State
from rules._core.registry import game_info
from ui._blocks.portrait import draw_portrait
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
from ui._fonts import Face
from ui._language import tr, translate
from ui._model.workspace import Workspace
from ui._widgets.drawing import CENTRE, LEFT, RIGHT, bar, draw_icon, rounded, write
from ui._widgets.number_entry import NumberEntry
from ui._widgets.tables import Index
from ui._widgets.theme import colours, font, legible, px, wash

ROW_HEIGHT = 49
_MOST_GAUGES, _MOST_PIPS = 4, 8


class BoardDelegate(QStyledItemDelegate):
    def __init__(self, view: QWidget, model: BoardModel, workspace: Workspace) -> None:
        super().__init__(view)
        self._model, self._workspace = model, workspace

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        c, line, column, rect = colours(), self._model.lines[index.row()], index.column(), QRect(option.rect)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._background(painter, rect, line, bool(option.state & QStyle.StateFlag.State_Selected))
        area = rect.adjusted(px(5), px(3), -px(5), -px(4))
        if column == INITIATIVE:
            self._initiative(painter, area, line)
        elif line.overview is None:
            self._unreadable(painter, area, line, column)
        elif column == WHO:
            self._who(painter, area, line, line.overview)
        elif column == HEALTH:
            self._gauges(painter, area, line.overview.summary.gauges[:_MOST_GAUGES], _accent(line.overview))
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

    def createEditor(self, parent: QWidget, option: Any, index: Index) -> QWidget:
        editor = NumberEntry(tr("Initiative"), optional=True, width=44)
        editor.setParent(parent)
        editor.edited.connect(lambda _value: self._workspace.mark_unsaved(editor, True))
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
        if line.is_down or selected:
            painter.fillRect(rect, QColor(c.danger_fill) if line.is_down else wash(c.accent, 0.1))
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, QColor(c.line))
        if selected:
            for y in (rect.top(), rect.bottom() - 1):
                painter.fillRect(rect.x(), y, rect.width(), 2, QColor(c.accent))

    @staticmethod
    def _initiative(painter: QPainter, area: QRect, line: BoardRow) -> None:
        c, badge = colours(), QRect(area.x(), area.center().y() - px(12), area.width(), px(26))
        rounded(painter, badge, c.accent if line.has_turn else c.field, None if line.has_turn else c.line)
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
        elif column == STATES and not line.foe:
            button = QRect(area.x(), area.center().y() - px(12), px(96), px(26))
            rounded(painter, button, c.card, c.edge)
            write(painter, button, tr("Locate…"), c.ink, font(), CENTRE)

    @staticmethod
    def _who(painter: QPainter, area: QRect, line: BoardRow, overview: RowSummary) -> None:
        c, character = colours(), overview.participant.character
        face = QRect(area.x(), area.y() + 1, px(36), area.height() - 1)
        if overview.participant.foe and not character.portrait:
            rounded(painter, face, c.tint, radius=4)
            draw_icon(
                painter,
                QRect(face.center().x() - px(9), face.center().y() - px(9), px(20), px(20)),
                "swords",
                c.muted,
            )
        else:
            draw_portrait(
                painter,
                face,
                character.portrait,
                character.name,
                _accent(overview),
                character.portrait_framing,
            )
        top = QRect(area.x() + px(44), area.y() + px(2), area.width() - px(44), px(20))
        write(painter, top, translate(line.name), c.danger if line.is_down else c.ink, font(Face.STRONG))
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
        c, across = colours(), 2 if len(gauges) > 2 else 1
        width, height = (
            (area.width() - px(10) * (across - 1)) / across,
            area.height() / min(2, max(1, len(gauges))),
        )
        for place, gauge in enumerate(gauges):
            cell = QRectF(
                area.x() + place // 2 * (width + px(10)), area.y() + place % 2 * height, width, height
            )
            colour = legible(gauge.colour) if gauge.colour else accent
            figure, text = f"{translate(gauge.left)}/{gauge.max}", cell.adjusted(0, 0, 0, -px(5))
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
                        pip < gauge.left,
                        colour,
                    )
            else:
                bar(painter, track, gauge.left / gauge.max if gauge.max > 0 else 0, colour)

    @staticmethod
    def _figures(painter: QPainter, area: QRect, overview: RowSummary) -> None:
        figures = overview.summary.figures[:3]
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
        chips: list[tuple[QRect, str, bool]] = []
        x = line = 0
        for place, state in enumerate(sorted(states, key=lambda each: not each.grave)):
            text = translate(state.label) + ("" if state.turns is None else f" · {state.turns}")
            width = min(area.width(), painter.fontMetrics().horizontalAdvance(text) + px(14))
            if x and x + width > area.width() and not line:
                x, line = 0, 1
            more = px(30) if place < len(states) - 1 else 0
            if line and x + width + more > area.width() and (x or more):
                chips.append((QRect(x, px(21), px(28), px(19)), f"+{len(states) - place}", False))
                break
            chips.append((QRect(x, line * px(21), width, px(19)), text, state.grave))
            x += width + px(3)
        for rect, text, grave in chips:
            rect.translate(area.x(), area.y() + (1 if line else px(11)))
            rounded(painter, rect, c.danger if grave else wash(accent), radius=rect.height() / 2)
            write(
                painter, rect.adjusted(px(4), 0, -px(4), 0), text, c.card if grave else accent, align=CENTRE
            )


def _accent(overview: RowSummary) -> QColor:
    return legible(game_info(overview.participant.game.id).accent)
