"""The player's mat: a row for each component, which crosses the means and ends in its track."""

from functools import partial

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QSizePolicy, QWidget

from rules._core.actions import FollowUp
from rules._model.text import Catalogue, Text
from rules._model.values import Sum
from rules.games.simulacres._character import Adventurer
from rules.games.simulacres._derived import check_bonus
from rules.games.simulacres._enums import ABOUT, TRACKS, Component, Means, Track
from rules.games.simulacres._places import is_down, marker_count
from rules.games.simulacres._status import due_on
from ui._blocks.binding import field, live
from ui._blocks.derived import BreakdownButton, DerivedBadge
from ui._fonts import Face
from ui._games.simulacres.place_pips import GroupedPips
from ui._language import translate
from ui._model.view_model import CharacterViewModel
from ui._text.sheet import labelled
from ui._widgets.buttons import Button
from ui._widgets.drawing import CENTRE, accented, painter_on, rounded, write
from ui._widgets.labels import Label, hint, set_tip
from ui._widgets.layouts import boxed, column, row
from ui._widgets.theme import colours, font, legible, px, wash

_ = Catalogue("simulacres")

_WIDE_LAYOUT = 820  # the width that whole rows need
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -len(Means), Qt.Key.Key_Down: len(Means)}
_RECOVERY = {
    Track.PS: FollowUp(_("Rest"), "rest_turn"),
    Track.EP: FollowUp(_("Buy back"), "buy_ep"),
    Track.PM: FollowUp(_("End turn"), "end_turn"),
}
_STATE_TEST_LABELS = {Track.PV: _("Survive"), Track.PS: _("Wake up"), Track.EP: _("Madness")}


class BonusCell(BreakdownButton):
    """A component and a means together. A click prepares their test."""

    def __init__(self, view_model: CharacterViewModel, track: Track, means: Means) -> None:
        component = TRACKS[track].component
        prepare = partial(view_model.prepare, "test", component=component, means=means)
        super().__init__(prepare, _("Click to prepare this test."))
        self._colour = TRACKS[track].colour
        self.setFont(font(Face.STRONG, 18))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        view_model.watch(self, lambda: check_bonus(view_model.model, component, means), self._show)

    @property
    def value(self) -> Sum:
        return self._bonus

    def sizeHint(self) -> QSize:
        return QSize(px(58), px(40))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            event.ignore()  # the mat moves the focus
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, colour, lit = colours(), legible(self._colour), self.underMouse() or self.isDown()
        with painter_on(self) as painter:
            edge = c.ink if self.hasFocus() else None
            rounded(painter, self.rect(), colour if lit else wash(colour, 0.17), edge, px(8), 2)
            write(painter, self.rect(), self.words, c.card if lit else c.ink, align=CENTRE)

    def _show(self, bonus: Sum) -> None:
        self._bonus = bonus
        self.set_words(bonus.shown)
        self.setAccessibleName(labelled(bonus.label, bonus.shown))


def _remedy(character: Adventurer, track: Track) -> FollowUp:
    """The roll that a track's state calls for, or else the way that its points come back."""
    if follow_up := due_on(character, track):
        return follow_up._replace(label=_STATE_TEST_LABELS[track])
    care = FollowUp(_("Care"), "heal", {"track": track.value})
    return care if is_down(character, track) else _RECOVERY.get(track, care)


def _remedy_button(view_model: CharacterViewModel, track: Track) -> Button:
    def prepare() -> None:
        follow_up = _remedy(view_model.model, track)
        view_model.prepare(follow_up.action, **follow_up.params)

    def show(follow_up: FollowUp) -> None:
        button.set_words(follow_up.label)
        button.setAccessibleName(labelled(track.label, follow_up.label))

    button = Button("", prepare, look="quiet")
    view_model.watch(button, lambda: _remedy(view_model.model, track), show)
    view_model.watch(button, lambda: view_model.model.facts(track).lacking, button.setDisabled)
    return button


def _track(view_model: CharacterViewModel, track: Track, pip_groups: GroupedPips) -> QWidget:
    def note() -> Text:
        if view_model.model.facts(track).lacking:
            return _("No such track")
        if is_down(view_model.model, track):
            return TRACKS[track].state.label
        markers = marker_count(view_model.model, track)
        return (
            _("{marker} × {count}", marker=TRACKS[track].marker, count=markers) if markers else _("No marker")
        )

    name = Label(track.label, face=Face.STRONG, size=13, colour=legible(TRACKS[track].colour))
    name.setMinimumWidth(max(name.fontMetrics().horizontalAdvance(translate(each)) for each in Track) + px(4))
    title = column(None, name, live(view_model, note, size=12, colour=colours().muted), None, gap=0)
    whole = boxed(row(title, (pip_groups, 1), _remedy_button(view_model, track), gap=4))
    accented(whole, TRACKS[track].colour)
    return whole


def _faculty(view_model: CharacterViewModel) -> QWidget:
    editor = field(view_model, "faculty")
    editor.setPlaceholderText(translate(_("What sets this character apart")))
    return boxed(column(Label(view_model.label("faculty"), face=Face.STRONG, size=13), editor, gap=1))


class Mat(QWidget):
    """When it is too narrow for whole rows, the tracks move under the grid."""

    def __init__(self, view_model: CharacterViewModel) -> None:
        super().__init__()
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(px(12), px(2), px(4), px(2))
        grid.setHorizontalSpacing(px(4))
        grid.setVerticalSpacing(px(6))
        grid.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self._add_scores(view_model)
        self.cells = [BonusCell(view_model, track, means) for track in Track for means in Means]
        for at, cell in enumerate(self.cells):
            grid.addWidget(cell, 1 + at // len(Means), 3 + at % len(Means))
        self._enter_at(self.cells[0])
        self.pip_groups = {track: GroupedPips(view_model, track) for track in Track}
        self._ends = [_faculty(view_model), *(_track(view_model, *each) for each in self.pip_groups.items())]
        self._narrow = False
        self._arrange()

    def _add_scores(self, view_model: CharacterViewModel) -> None:
        """The eight editors come first, so that Tab runs through them."""
        grid = self._grid
        for line, component in enumerate(Component, 1):
            grid.addWidget(field(view_model, f"components.{component}"), line, 1)
        for place, means in enumerate(Means, 3):
            head = column(gap=1)
            for widget in (
                Label(means.label, face=Face.STRONG, size=13),
                field(view_model, f"means.{means}"),
            ):
                set_tip(widget, ABOUT[means])
                head.addWidget(widget, 0, Qt.AlignmentFlag.AlignHCenter)
            grid.addLayout(head, 0, place)
            grid.setColumnMinimumWidth(place, px(62))
        for line, rule in enumerate(TRACKS.values(), 1):
            name = Label(rule.component.label, face=Face.STRONG, size=15, colour=legible(rule.colour))
            set_tip(name, ABOUT[rule.component])
            effective = DerivedBadge(view_model, f"effective.{rule.component}", 13)
            accented(effective, rule.colour)
            grid.addWidget(name, line, 0)
            grid.addWidget(effective, line, 2)
        corner = hint(_("A click on a box prepares its test."))
        corner.setContentsMargins(0, 0, px(24), 0)
        grid.addWidget(corner, 0, 0, 1, 3)

    def _arrange(self) -> None:
        grid, narrow = self._grid, self._narrow
        for line, end in enumerate(self._ends):
            grid.removeWidget(end)
            if narrow:
                grid.addWidget(end, len(self._ends) + line, 0, 1, 7)
            else:
                grid.addWidget(end, line, 8)
        for place in range(3, 7):
            grid.setColumnStretch(place, narrow)
        grid.setColumnMinimumWidth(7, 0 if narrow else px(8))
        grid.setColumnStretch(8, not narrow)
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(px(430), self._grid.minimumSize().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (narrow := self.width() < px(_WIDE_LAYOUT)) != self._narrow:
            self._narrow = narrow
            self._arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focus = self.focusWidget()
        if isinstance(focus, BonusCell) and event.key() in _STEPS:
            cell = self.cells[(self.cells.index(focus) + _STEPS[Qt.Key(event.key())]) % len(self.cells)]
            self._enter_at(cell)
            cell.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            for rule, cell, end in zip(
                TRACKS.values(), self.cells[:: len(Means)], self._ends[1:], strict=True
            ):
                for widget in (cell, end) if self._narrow else (end,):
                    band = QRect(0, widget.y() - px(2), self.width(), widget.height() + px(4))
                    painter.setClipping(False)
                    rounded(painter, band, wash(legible(rule.colour), 0.06), radius=px(8))
                    painter.setClipRect(0, band.y(), px(5), band.height())
                    rounded(painter, band, legible(rule.colour), radius=px(8))

    def _enter_at(self, entry: BonusCell) -> None:
        """The sixteen cells are one stop for Tab; the arrows move among them."""
        for cell in self.cells:
            cell.setFocusPolicy(Qt.FocusPolicy.TabFocus if cell is entry else Qt.FocusPolicy.NoFocus)
