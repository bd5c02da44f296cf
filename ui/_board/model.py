"""The board as a Qt table model: a row for each member and foe, in the order of turns during a fight."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Qt

from rules._core.game import State, Summary
from rules._core.report_text import gauge_text, state_name
from rules._model.parsing import search_key
from rules._model.text import Text, _, joined
from rules._party import fight
from rules._party.columns import applies, column_label, column_rank, column_text
from rules._party.health import OUT, health_share, states_at_the_table
from rules._party.loaded_party import Participant
from rules._party.party import BoardColumn, Foe, Member, Status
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
    remedy: str = ""  # the button of a row that cannot be read
    absent: bool = False
    hidden: bool = False  # from the players
    owner: Text = ""  # a companion's
    alias: str = ""  # the name that the players know
    picture: str = ""  # a person's, from the notebook
    shows_game: bool = True

    @property
    def is_down(self) -> bool:
        return bool(self.overview and any(state.grave for state in self.overview.states))

    @property
    def is_out(self) -> bool:
        return self.absent or bool(
            self.overview and (OUT in self.overview.states or self.overview.participant.dead)
        )

    @property
    def caption(self) -> Text:
        if self.overview is None:
            return ""
        participant = self.overview.participant
        if participant.owner:
            return _("With {name}", name=self.owner)
        side = (
            _("Ally") if participant.ally else _("Foe") if participant.foe else participant.character.player
        )
        important = _("Important") if participant.foe and not participant.ordinary else ""
        game = participant.game.info.short_title if self.shows_game and not participant.foe else ""
        alias = _("“{name}”", name=self.alias) if self.alias else ""
        return joined([Status.ABSENT if self.absent else "", alias or side, important, game], " · ")


class BoardModel(ListModel[BoardRow]):
    def __init__(self, controller: PartyController) -> None:
        super().__init__(controller)
        self._controller = controller
        self.order_held = False
        self._sorted_by: tuple[int, bool] | None = None  # a column, and whether it is reversed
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
            text = (tr("Init."), tr("Character"), tr("Health"), tr("Key values"), tr("States"))[section]
        else:
            ranks = [rank for line in self.lines if not line.absent and (rank := self._rank(line, section))]
            counted = len(ranks) > 1 and all(summed for _rank, summed in ranks)
            total = f" (Σ {sum(rank for rank, _summed in ranks)})" if counted else ""
            text = self._headings[section - FIRST_CHOSEN] + total
        sorts = self._sorted_by and self._sorted_by[0] == section and not self._controller.party.fight.round
        return f"{text} {'↑' if self._sorted_by and self._sorted_by[1] else '↓'}" if sorts else text

    def sort_by(self, column: int) -> None:
        """Outside a fight: one way, then the other, then not at all."""
        if not self._controller.party.fight.round:
            steps: dict[object, tuple[int, bool] | None] = {
                (column, False): (column, True),
                (column, True): None,
            }
            self._sorted_by = steps.get(self._sorted_by, (column, False))
            self._refresh()

    def _rank(self, line: BoardRow, column: int) -> tuple[int, bool] | None:
        chosen = self.columns[column - FIRST_CHOSEN]
        held = line.overview and applies(chosen, line.overview.participant)
        return column_rank(chosen, line.overview.participant) if line.overview and held else None

    def _sort_key(self, column: int, line: BoardRow) -> tuple[bool, float, object]:
        """The best first, or the most hurt; what is empty last."""
        text = translate(self._text(line, column, tip=False))
        if column == HEALTH and line.overview:
            return False, float(health_share(line.overview.participant.character) or 0), []
        rank = self._rank(line, column) if column >= FIRST_CHOSEN else None
        return not text, -rank[0] if rank else 0, search_key(text)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = (
            Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
            if index.isValid()
            else Qt.ItemFlag.NoItemFlags
        )
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() == INITIATIVE else flags

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if index.isValid() and (role, index.column()) == (_Role.AccessibleTextRole, WHO):
            line = self.lines[index.row()]  # the eye has these from the row's look
            return translate(joined([line.name, line.caption, _("has the turn") if line.has_turn else ""]))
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
            return joined(map(gauge_text, overview.summary.at_a_glance))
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
        if columns != self.columns:
            self._sorted_by = None
        if self._sorted_by and not party.fight.round:
            lines.sort(key=partial(self._sort_key, self._sorted_by[0]), reverse=self._sorted_by[1])
        if self.order_held:
            places = {line.id: at for at, line in enumerate(self.rows)}
            lines.sort(key=lambda line: places.get(line.id, len(places)))
        if columns == self.columns:
            self.show_rows(lines, lambda old, new: old.overview is not new.overview or old[3:] != new[3:])
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)
            return
        self.beginResetModel()
        self.rows, self.columns = lines, columns
        self._headings = [translate(column_label(column)) for column in columns]
        self.endResetModel()

    def _current_lines(self) -> list[BoardRow]:
        loaded, problems = self._controller.loaded, self._controller.problems
        lines, is_mixed = {}, len({type(each.character) for each in loaded.members.values()}) > 1
        for row in (*loaded.party.members, *loaded.party.foes):
            status = row.status if isinstance(row, Member) else Status.PRESENT
            line = BoardRow(row.id, loaded.name_of(row.id), None, absent=status is not Status.PRESENT)
            if status is Status.RETIRED:
                continue
            if row.id in problems:
                remedy = tr("Restore") if self._controller.restorer(row.id) else tr("Locate…")
                lines[row.id] = line._replace(
                    problem=problems[row.id], remedy="" if isinstance(row, Foe) else remedy
                )
            elif isinstance(row, Foe):
                person = loaded.party.entry(row.person)
                lines[row.id] = line._replace(
                    overview=self._overview(row.id),
                    hidden=row.hidden,
                    alias=row.alias.strip(),
                    picture=self._controller.document.picture(person.picture) if person else "",
                )
            else:
                lines[row.id] = line._replace(overview=self._overview(row.id), shows_game=is_mixed)
            for key, each in loaded.companions(row.id).items():
                lines[key] = BoardRow(
                    key, each.character.title, self._overview(key), absent=line.absent, owner=line.name
                )
        now = loaded.party.fight
        ordered = [
            lines.pop(each.id)._replace(
                initiative=fight.score(loaded, each),
                has_turn=each.id == now.turn and fight.way_of_turns(loaded) != "none",
            )
            for each in now.order
            if each.id in lines
        ]
        return [*ordered, *lines.values()]

    def _overview(self, row_id: str) -> RowSummary:
        loaded = self._controller.loaded
        _id, character, *marks = loaded.stored(row_id)
        context = (loaded.party.games, loaded.party.columns, marks)
        known = self._overviews.get(row_id)
        if known is None or known[0] is not character or known[1] != context:
            participant = loaded.participant(row_id)
            chosen = [
                column_text(each, participant)[1] if applies(each, participant) else ""
                for each in loaded.party.columns
                if each.known
            ]
            states = sorted(states_at_the_table(participant), key=lambda each: not each.grave)
            overview = RowSummary(
                participant,
                participant.game.summary(participant.character),
                [OUT] if OUT in states else states,
                chosen,
                loaded.differs(row_id),
            )
            known = self._overviews[row_id] = (character, context, overview)
        return known[2]
