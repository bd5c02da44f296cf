"""The board as a Qt table model: a row for each member and foe, in the order of turns during a fight."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import Qt

from rules._core import engine
from rules._core.game import State, Summary
from rules._core.registry import game_info
from rules._core.report_text import gauge_text, state_name
from rules._core.text import Text, _, joined
from rules._party import fight
from rules._party.columns import column_label, column_text
from rules._party.loaded_party import Participant
from rules._party.party import BoardColumn, Foe
from ui._board.party_controller import PartyController
from ui._language import tr, translate
from ui._widgets.labels import as_tip
from ui._widgets.tables import ROOT, Index, ListModel

INITIATIVE, WHO, HEALTH, FIGURES, STATES, FIRST_CHOSEN = range(6)
_Role = Qt.ItemDataRole


class RowSummary(NamedTuple):
    """What is computed from a character, kept for as long as that character does not change."""

    participant: Participant
    summary: Summary
    states: Sequence[State]
    chosen: Sequence[Text]
    differs: bool


class BoardRow(NamedTuple):
    id: str
    name: Text
    overview: RowSummary | None  # None when its file cannot be read
    problem: Text = ""
    initiative: int | None = None
    has_turn: bool = False
    foe: bool = False  # said only of a row that cannot be read

    @property
    def is_down(self) -> bool:
        return bool(self.overview and any(state.grave for state in self.overview.states))

    @property
    def caption(self) -> Text:
        if self.overview is None:
            return ""
        participant = self.overview.participant
        return joined(
            [
                _("Foe") if participant.foe else participant.character.player,
                game_info(participant.game.id).short_title,
            ],
            " · ",
        )


class BoardModel(ListModel[BoardRow]):
    def __init__(self, controller: PartyController) -> None:
        super().__init__(controller)
        self._controller = controller
        self.order_held = False
        self.columns: tuple[BoardColumn, ...] = ()
        self._headings: list[str] = []
        self._overviews: dict[str, tuple[object, object, RowSummary]] = {}
        controller.changed.connect(self._refresh)
        self._refresh()

    @property
    def lines(self) -> list[BoardRow]:
        return self.rows

    def hold_order(self, held: bool) -> None:
        """Rows must not move between the user's aim and click."""
        if held != self.order_held:
            self.order_held = held
            self._refresh()

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else FIRST_CHOSEN + len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if (
            orientation != Qt.Orientation.Horizontal
            or role != _Role.DisplayRole
            or section >= self.columnCount()
        ):
            return None
        if section < FIRST_CHOSEN:
            return (tr("Init."), tr("Character"), tr("Health"), tr("Key values"), tr("States"))[section]
        return self._headings[section - FIRST_CHOSEN]

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = (
            Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
            if index.isValid()
            else Qt.ItemFlag.NoItemFlags
        )
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() == INITIATIVE else flags

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid() or role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        text = translate(self._text(self.lines[index.row()], index.column(), tip=role == _Role.ToolTipRole))
        return text if role == _Role.DisplayRole else as_tip(text) or None

    def setData(self, index: Index, value: object, role: int = _Role.EditRole) -> bool:
        if index.column() != INITIATIVE:
            return False
        self._controller.play("set_initiative", [self.lines[index.row()].id], quiet=True, value=value)
        return True

    def _text(self, line: BoardRow, column: int, *, tip: bool) -> object:
        overview = line.overview
        if column == INITIATIVE:
            return "" if line.initiative is None else line.initiative
        if overview is None:
            return line.name if column == WHO else line.problem if column == HEALTH else ""
        if column == WHO:
            differs = _("Its house rules are not the party's.") if overview.differs else ""
            return joined(
                [line.name, *([line.caption, overview.summary.subtitle, differs] if tip else [])], "\n"
            )
        if column == HEALTH:
            return joined(map(gauge_text, overview.summary.gauges))
        if column == FIGURES:
            return joined(joined(pair, " ") for pair in overview.summary.figures)
        if column == STATES:
            described = (
                joined([state_name(each), each.hint if tip else ""], " — ") for each in overview.states
            )
            return joined(described, "\n" if tip else ", ")
        return overview.chosen[column - FIRST_CHOSEN]

    def _refresh(self) -> None:
        party = self._controller.party
        lines = self._current_lines()
        columns = tuple(column for column in party.columns if column.known)
        if self.order_held:
            places = {line.id: at for at, line in enumerate(self.rows)}
            lines.sort(key=lambda line: places.get(line.id, len(places)))
        if columns == self.columns:
            self.show_rows(lines, lambda old, new: old.overview is not new.overview or old[3:] != new[3:])
            return
        self.beginResetModel()
        self.rows, self.columns = lines, columns
        self._headings = [translate(column_label(column)) for column in columns]
        self.endResetModel()

    def _current_lines(self) -> list[BoardRow]:
        loaded, problems = self._controller.loaded, self._controller.problems
        lines = {}
        for row in (*loaded.party.members, *loaded.party.foes):
            if row.id in problems:
                lines[row.id] = BoardRow(
                    row.id, loaded.party.row_name(row.id), None, problems[row.id], foe=isinstance(row, Foe)
                )
            else:
                overview = self._overview(row.id)
                lines[row.id] = BoardRow(row.id, overview.participant.character.title, overview)
        now = loaded.party.fight
        ordered = [
            lines.pop(each.id)._replace(initiative=fight.score(loaded, each), has_turn=each.id == now.turn)
            for each in now.order
            if each.id in lines
        ]
        return [*ordered, *lines.values()]

    def _overview(self, row_id: str) -> RowSummary:
        loaded = self._controller.loaded
        character, context = loaded.stored(row_id).character, (loaded.party.games, loaded.party.columns)
        known = self._overviews.get(row_id)
        if known is None or known[0] is not character or known[1] != context:
            participant = loaded.participant(row_id)
            chosen = [
                column_text(each, participant)[1] if each.game == participant.game.id else ""
                for each in loaded.party.columns
                if each.known
            ]
            states = engine.states_of(participant.game, participant.character)
            overview = RowSummary(
                participant,
                participant.game.summary(participant.character),
                states,
                chosen,
                loaded.differs(row_id),
            )
            known = self._overviews[row_id] = (character, context, overview)
        return known[2]
