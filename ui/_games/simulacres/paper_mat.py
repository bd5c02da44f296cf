"""The mat on paper: a row for each component, with its tests and its track's places to tick."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from rules._model.text import Catalogue, Text, joined
from rules.games.simulacres._derived import check_bonus
from rules.games.simulacres._enums import TRACKS, Means, Track
from rules.games.simulacres._places import Place, PlaceKind, places
from ui._fonts import Face
from ui._form_field import FormField
from ui._games.simulacres.drawings import SHAPES, caption, grouped, pip_of
from ui._language import translate
from ui._paper.blocks import SMALL
from ui._paper.content import Content, Drawing, Strips
from ui._paper.layout import PageContext, Value, stroke, tint
from ui._paper.text_style import RULE, TextStyle
from ui._paper.tracks import paint_pip
from ui._pips import Pip, pip_outline

_ = Catalogue("simulacres")

_SCORE, _CELLS, _CELL, _NAME, _PIPS = 50.0, 80.0, 42.0, 256.0, 321.0  # across a row, from its left
_COUNT, _LINE, _PITCH, _SIDE = 52.0, 31.0, 14.5, 11.0
_FIGURE, _HEAD = TextStyle(Face.STRONG, 12), TextStyle(Face.STRONG, 8)


class PipGroup(NamedTuple):
    name: Text
    pips: list[Pip | None]  # None is a place that the player may yet gain
    fields: Sequence[FormField | None] = ()


def _field(page: PageContext, track: Track, place: Place) -> FormField | None:
    label = joined([track.label, place.label, place.number], " ")
    return page.member("markers", place.id.replace(":", "_"), place.id, label, held=place.marked)


def _groups(page: PageContext, track: Track) -> Iterator[PipGroup]:
    if page.kind == "blank":
        yield PipGroup(_("Base"), [Pip("full", SHAPES[track], TRACKS[track].colour)])
        yield PipGroup(TRACKS[track].component.label, [None] * 3)
        yield PipGroup(_("Items"), [None] * 3)
        return
    for group in grouped(places(page.character, track)):
        first = group[0]
        name = (
            _("Item {number}", number=(first.item or 0) + 1)
            if first.kind is PlaceKind.ITEM
            else caption(first)
        )
        yield PipGroup(
            name, [pip_of(track, place) for place in group], [_field(page, track, place) for place in group]
        )


def _laid_out(pip_groups: Iterator[PipGroup], room: float) -> list[tuple[QRectF, PipGroup]]:
    across, laid, x, y = int(room // _PITCH), [], 0.0, 0.0
    for name, pips, fields in pip_groups:
        for at in range(0, len(pips), across):
            part = pips[at : at + across]
            width = max(len(part) * _PITCH, SMALL.width(translate(name)))
            if x and x + width > room:
                x, y = 0, y + _LINE - 2
            laid.append((QRectF(_PIPS + x, y, width, _LINE), PipGroup(name, part, fields[at : at + across])))
            x += width + 6
    if laid and (spare := min(2, int((room - x) // _PITCH))) > 0:
        laid.append((QRectF(_PIPS + x, y, spare * _PITCH, _LINE), PipGroup("", [None] * spare)))
    return laid


def _box(
    painter: QPainter, page: PageContext, box: QRectF, value: Value, edge: QColor | str, fill: QColor | str
) -> None:
    text, small = map(translate, page.written(value))
    stroke(painter, edge, 0.7, fill)
    painter.drawRoundedRect(box, 3.5, 3.5)
    pen = _FIGURE if _FIGURE.width(text) <= box.width() - 2 else _HEAD
    pen.draw(painter, text, box.x(), box.center().y() - pen.line / 2, box.width(), "centre")
    SMALL.draw(painter, small, box.x(), box.y(), box.width() - 2, "right")
    if value.field:
        page.place(painter, box.adjusted(0, 7, -5, 0), value.field)


def _paint_group(
    painter: QPainter, page: PageContext, track: Track, box: QRectF, pip_group: PipGroup
) -> None:
    for at, pip in enumerate(pip_group.pips):
        x = box.center().x() + (at - (len(pip_group.pips) - 1) / 2) * _PITCH
        place = QRectF(x - _SIDE / 2, box.y() + 5, _SIDE, _SIDE)
        if pip:
            paint_pip(painter, place, pip, page, pip_group.fields[at] if pip_group.fields else None)
            if (
                pip.state == "crossed" and page.kind == "pencil"
            ):  # a dot recalls the marker, and can be written over
                stroke(painter, RULE, 0.1, RULE)
                painter.drawEllipse(place.center(), 1, 1)
        else:
            painter.setPen(QPen(QColor(RULE), 0.6, Qt.PenStyle.DotLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            pip_outline(painter, place, SHAPES[track])
    SMALL.draw(painter, translate(pip_group.name), box.x(), box.y() + 18, box.width(), "centre")


def _component_row(page: PageContext, width: float, track: Track) -> Drawing:
    rule, unhurt = TRACKS[track], page.character.replace(markers=())
    pip_groups = _laid_out(_groups(page, track), width - _PIPS - _COUNT - 4)
    height = max((box.bottom() for box, _tray in pip_groups), default=_LINE)
    name = TextStyle(Face.STRONG, 9.5, rule.colour)

    def paint(painter: QPainter, _height: float) -> None:
        stroke(painter, rule.colour, 0.7)
        painter.drawRoundedRect(QRectF(0, 0, width, height), 5, 5)
        name.draw(painter, translate(rule.component), 6, 9.5)
        _box(
            painter,
            page,
            QRectF(_SCORE, 5.5, 25, 20),
            page.value(f"components.{rule.component}"),
            rule.colour,
            "white",
        )
        background = tint(rule.colour, 0.1)
        for at, means in enumerate(Means):
            bonus = Value("", check_bonus(unhurt, rule.component, means).shown)
            _box(
                painter,
                page,
                QRectF(_CELLS + at * _CELL + 1.5, 3, _CELL - 3, 25),
                bonus,
                background,
                background,
            )
        track_pen = name._replace(size=9)
        track_name = page.lines(track.label, track_pen, _PIPS - _NAME - 2)
        top = 9 - 4.5 * len(track_name)
        for at, line in enumerate(track_name):
            track_pen.draw(painter, line, _NAME, top + 9 * at)
        SMALL.draw(painter, translate(rule.marker), _NAME, top + 9 * len(track_name) + 1.5)
        for box, pip_group in pip_groups:
            _paint_group(painter, page, track, box, pip_group)
        if not pip_groups:
            SMALL.draw(painter, translate(_("No such track")), _PIPS, 9)
        left = page.value(f"derived.{track}.left", in_play=True)
        ticks = [each.name for _box, group in pip_groups for each in group.fields if each]
        left = page.following(left, f"derived.{track}.left", ticks, map(str, range(len(ticks), -1, -1)))
        _box(painter, page, QRectF(width - _COUNT, 5.5, 23, 20), left, rule.colour, "white")
        _box(
            painter,
            page,
            QRectF(width - 26, 5.5, 22, 20),
            page.value(f"derived.{track}.max"),
            background,
            background,
        )

    return Drawing(height + 3, paint)


def _head(page: PageContext, width: float) -> Drawing:
    heading = TextStyle(Face.STRONG, 9.5, page.accent)

    def paint(painter: QPainter, _height: float) -> None:
        heading.draw(painter, translate(_("Means")), 0, -1, _CELLS - 5, "right")
        heading.draw(painter, translate(_("Components")), 0, 18)
        for at, means in enumerate(Means):
            x = _CELLS + at * _CELL
            _HEAD.draw(painter, translate(means), x, 0, _CELL, "centre")
            _box(
                painter, page, QRectF(x + 8.5, 11, 25, 18), page.value(f"means.{means}"), page.accent, "white"
            )
        heading.draw(painter, translate(_("State points")), _NAME, 18)
        SMALL.draw(painter, translate(_("Cross a place for each marker")), _PIPS, 19.5)
        SMALL.draw(painter, translate(_("Left")), width - _COUNT, 19.5, 23, "centre")
        SMALL.draw(painter, translate(_("Total")), width - 26, 19.5, 22, "centre")

    return Drawing(32, paint)


def mat(page: PageContext, width: float) -> Content:
    """Its tests ignore markers, so that a pencil has one pip to cross rather than four sums to mend."""
    return Strips([_component_row(page, width, track) for track in Track], _head(page, width))
