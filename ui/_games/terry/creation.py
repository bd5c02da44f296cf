"""The cards that make a character: its two budgets, and its talents."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from rules._core import paths
from rules._core.text import Catalogue
from rules.games.terry._growth import POOL_POINTS, STAT_POINTS
from rules.games.terry._terms import ARCHETYPES, Talent
from ui._blocks.binding import bind, shown_when
from ui._blocks.card import Card
from ui._blocks.derived import figure_line
from ui._model.subject import Subject
from ui._widgets.buttons import Tick
from ui._widgets.entries import NumberEntry
from ui._widgets.labels import hint
from ui._widgets.layouts import row
from ui._widgets.theme import px

_ = Catalogue("terry")


def _starting_pool(subject: Subject, path: str) -> QLayout:
    """A new character starts full, so one entry sets both numbers."""
    label = subject.label(path)
    entry = NumberEntry(_("Starting {what}", what=label), low=0)
    subject.watch(entry, lambda: subject.get(f"{path}.max"), entry.set_value)

    def store(value: int) -> None:
        full = {"max": value, "current": value}
        subject.change(label, lambda hero: paths.put(hero, path, full), (id(entry), entry.visit))

    entry.edited.connect(store)
    return row(hint(label, wrap=False), entry)


def budgets_card(subject: Subject) -> Card:
    card = Card(
        subject,
        _("Points to spend"),
        figure_line(subject, "creation.stat_points", _("Stats, out of {points}", points=STAT_POINTS)),
        figure_line(subject, "creation.pool_points", _("PV and PM, out of {points}", points=POOL_POINTS)),
        row(_starting_pool(subject, "pv"), _starting_pool(subject, "pm"), None, gap=12),
        gap=4,
    )
    return shown_when(subject, lambda: subject.model.creating and subject.model.level == 1, card)


class _Talents(QWidget):
    """A line of tick boxes for each archetype."""

    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.value: tuple[Talent, ...] = ()
        self._ticks = {talent: Tick(talent.label) for talent in Talent}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(px(4))
        for line, archetype in enumerate(ARCHETYPES):
            for place, talent in enumerate(archetype):
                self._ticks[talent].clicked.connect(self._toggled)
                grid.addWidget(self._ticks[talent], line, place)

    def set_value(self, value: tuple[Talent, ...]) -> None:
        self.value = value
        for talent, tick in self._ticks.items():
            tick.setChecked(talent in value)

    def _toggled(self) -> None:
        self.edited.emit(tuple(talent for talent, tick in self._ticks.items() if tick.isChecked()))


def talents_card(subject: Subject) -> Card:
    return Card(
        subject,
        subject.label("talents"),
        bind(subject, "talents", _Talents()),
        hint(_("At creation, two talents from different lines.")),
    )
