"""The cards that make a character: its two budgets, and its talents."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from rules._model import paths
from rules._model.text import Catalogue
from rules.games.terry._advancement import POOL_POINTS, STAT_POINTS
from rules.games.terry._enums import ARCHETYPES, Talent
from rules.games.terry._talents import read_talents
from ui._blocks.binding import bind, shown_when
from ui._blocks.card import Card
from ui._blocks.derived import figure_line
from ui._language import translate
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import CheckBox
from ui._widgets.entries import Entry
from ui._widgets.labels import hint, set_tip
from ui._widgets.layouts import row
from ui._widgets.number_entry import NumberEntry
from ui._widgets.suggestions import Tags
from ui._widgets.theme import px

_ = Catalogue("terry")


def _starting_pool(view_model: CharacterViewModel, path: str) -> QLayout:
    """A new character starts full, so one entry sets both numbers."""
    label = view_model.label(path)
    entry = NumberEntry(_("Starting {what}", what=label), low=0, relative=True)
    view_model.watch(entry, lambda: view_model.get(f"{path}.max"), entry.set_value)

    def store(value: int) -> None:
        full = {"max": value, "current": value}
        view_model.change(label, lambda character: paths.put(character, path, full), (id(entry), entry.visit))

    entry.edited.connect(store)
    return row(hint(label, wrap=False), entry)


def budgets_card(view_model: CharacterViewModel) -> Card:
    card = Card(
        view_model,
        _("Points to spend"),
        figure_line(view_model, "creation.stat_points", _("Stats, out of {points}", points=STAT_POINTS)),
        figure_line(view_model, "creation.pool_points", _("PV and PM, out of {points}", points=POOL_POINTS)),
        row(_starting_pool(view_model, "pv"), _starting_pool(view_model, "pm"), None, gap=12),
        gap=4,
    )
    return shown_when(view_model, lambda: view_model.model.creating and view_model.model.level == 1, card)


class _Talents(QWidget):
    """A line of tick boxes for each archetype, then Agilité and the talents that the player writes in."""

    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.value: tuple[str, ...] = ()
        self._ticked: tuple[str, ...] = ()
        self._ticks = {talent: CheckBox(talent.label) for talent in Talent}
        self._entry = Entry(_("Other talent"))
        self._written = Tags(_("Other talents"), self._entry)
        self._entry.setPlaceholderText(translate(_("Other talent")))
        self._written.edited.connect(self._emit)
        self._entry.editingFinished.connect(self._show)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(px(4))
        for talent, tick in self._ticks.items():
            set_tip(tick, talent.about)
        for line, archetype in enumerate((*ARCHETYPES, (Talent.AGILITE,))):
            for place, talent in enumerate(archetype):
                self._ticks[talent].clicked.connect(self._toggled)
                grid.addWidget(self._ticks[talent], line, place, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self._written, len(ARCHETYPES), 1, 1, 2)

    @property
    def visit(self) -> object:
        return self._written.visit

    def set_value(self, value: tuple[str, ...]) -> None:
        self.value = value
        # "Paladin" may be the start of "Paladin noir", so it becomes a tick only once the typing ends.
        if not (self.visit and value == self._chosen()):
            self._show()

    def _show(self) -> None:
        self._ticked = tuple(talent for talent in self.value if talent in self._ticks)
        for talent, tick in self._ticks.items():
            tick.setChecked(talent in self._ticked)
        self._written.set_value([talent for talent in self.value if talent not in self._ticked])

    def _chosen(self) -> tuple[str, ...]:
        return read_talents((*self._ticked, *self._written.value))

    def _emit(self) -> None:
        self.edited.emit(self._chosen())

    def _toggled(self) -> None:
        self._ticked = tuple(talent for talent, tick in self._ticks.items() if tick.isChecked())
        self._emit()


def talents_card(view_model: CharacterViewModel) -> Card:
    return Card(
        view_model,
        view_model.label("talents"),
        bind(view_model, "talents", _Talents()),
        hint(_("At creation, two talents from different lines. The lines are our ruling.")),
    )
