"""What a click on a gauge or a chip opens."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from rules._core import engine
from rules._core.actions import FollowUp
from rules._core.common_actions import COMMON_ACTIONS
from rules._core.context import FirstRoll
from rules._core.game import State
from rules._model import paths
from rules._model.errors import FeuilletError
from rules._model.parsing import search_key
from rules._model.text import _, joined, signed
from rules._party.conditions import conditions_of, recent_conditions
from rules._play.action import Request
from rules._play.actions.sheets import gauge_request
from ui._board.party_controller import PartyController
from ui._fonts import Face
from ui._language import tr, translate
from ui._text.sheet import outcome_text
from ui._widgets.buttons import ENTER_KEYS, Button
from ui._widgets.labels import Label, OneLine, hint
from ui._widgets.layouts import Item, column, flow, row
from ui._widgets.number_entry import NumberEntry
from ui._widgets.popups import Found, Popup, SearchPopup
from ui._widgets.theme import px


class NumberPopup(Popup):
    """What its box holds is applied as it closes, unless by Escape: several clicks make one record."""

    box: NumberEntry | None = None

    def apply(self, value: int) -> None:
        raise NotImplementedError

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.box = None
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Escape) and not (self.box and self.box.problem):
            self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        box, self.box = self.box, None
        if box and not box.problem and box.value is not None:
            self.apply(box.value)


class GaugePopup(NumberPopup):
    def __init__(self, controller: PartyController, anchor: QWidget, row_id: str, place: int) -> None:
        participant = controller.loaded.participant(row_id)
        self._controller, self._row_id, self._place = controller, row_id, place
        self._gauge = gauge = participant.game.summary(participant.character).gauges[place]
        box = NumberEntry(gauge.label, relative=True, width=64)
        box.set_value(gauge.figure)
        steps = [
            Button(signed(step), partial(self._add, box, step), look="choice")
            for step in (-10, -5, -1, 1, 5, 10)
        ]
        title = OneLine(joined([participant.character.title, gauge.label], " · "), face=Face.STRONG)
        done = Button(tr("Apply"), self.close, look="primary")
        super().__init__(
            anchor,
            column(
                title, row(*steps, gap=3), row(box, hint(f"/ {gauge.max}", wrap=False), None, done), margin=8
            ),
        )
        self.box = box
        box.setFocus()
        box.selectAll()

    def apply(self, value: int) -> None:
        if value != self._gauge.figure and self._row_id in self._controller.loaded.ids():
            participant = self._controller.loaded.participant(self._row_id)
            self._controller.attempt(gauge_request(participant, self._place, self._gauge.counted(value)))

    def _add(self, box: NumberEntry, step: int) -> None:
        value = (box.value or 0) + step
        box.reset(max(min(0, self._gauge.figure), min(value, max(self._gauge.max, self._gauge.figure))))


class StatePopup(NumberPopup):
    def __init__(self, controller: PartyController, anchor: QWidget, row_id: str, state: State) -> None:
        self._controller, self._row_id, self._state = controller, row_id, state
        items: list[Item] = [
            Label(state.label, face=Face.STRONG, wrap=True),
            *([hint(state.hint)] if state.hint else []),
        ]
        box = NumberEntry(_("Turns"), low=1, optional=True) if state.turns_path else None
        if box:
            self._turns = paths.get(controller.loaded.stored(row_id).character, state.turns_path)
            box.set_value(self._turns)
            fewer, more = (
                Button(signed(step), partial(self._add, box, step), look="choice") for step in (-1, 1)
            )
            items.append(row(hint(_("Turns"), wrap=False), fewer, box, more, None))
        buttons = [Button(tr("Remove"), self._cure, icon="x")] if state.cure else []
        if state.remedy and state.remedy != state.cure:
            buttons.append(Button(state.remedy.label, partial(self._prepare, state.remedy)))
        if state.worsens:
            buttons.append(Button(state.worsens.label, partial(self._prepare, state.worsens), icon="skull"))
        super().__init__(anchor, column(*items, *([flow(*buttons)] if buttons else []), margin=8))
        self.box = box
        (box or next(iter(buttons), self)).setFocus()

    def needed_height(self, width: int) -> int:
        return round(max(self.heightForWidth(px(width)), self.minimumSizeHint().height()) * 100 / px(100)) + 2

    def apply(self, value: int) -> None:
        if value != self._turns:
            self._controller.attempt(
                Request("party", "adjust", (self._row_id,), {self._state.turns_path: value})
            )

    @staticmethod
    def _add(box: NumberEntry, step: int) -> None:
        box.reset(max(1, (box.value or 0) + step))

    def _cure(self) -> None:
        self.box = None
        self.close()
        _cure(self._controller, [self._row_id], self._state)

    def _prepare(self, remedy: FollowUp) -> None:
        self.close()
        self._controller.prepare(
            Request("character", remedy.action, (self._row_id,), remedy.params), remedy.label
        )


def condition_search(
    controller: PartyController, anchor: QWidget, ids: Sequence[str], amount: int | None
) -> SearchPopup:
    """The recent ones, then the game's, then the cures; any other name makes a state of the GM's own."""
    participants = controller.loaded.participants(ids)
    game = participants[-1].game
    of_game = [each.id for each in participants if each.game is game]
    offered = conditions_of(game)
    recent = recent_conditions(offered, controller.party.records)

    def given(follow_up: FollowUp, tag: str = "", title: str = "") -> Found:
        takes = engine.action_named(game, follow_up.action).amount
        asked = follow_up._replace(
            params={**follow_up.params, **({takes: amount} if takes and amount else {})}
        )
        on = ids if engine.action_named(game, follow_up.action) in COMMON_ACTIONS else of_game
        take, preview = partial(controller.follow, asked, on), partial(_preview, controller, asked, on)
        return Found(title or translate(follow_up.label), take, tag=tag, preview=preview)

    def cures() -> Iterator[Found]:
        held = [
            (each.id, state) for each in participants for state in engine.states_of(each.game, each.character)
        ]
        for state in {state.id: state for _row, state in held if state.cure}.values():
            on = [row_id for row_id, each in held if each.id == state.id]
            yield Found(tr("Remove “{name}”", name=state.label), partial(_cure, controller, on, state))

    listed = [
        *(given(each, tr("recent")) for each in recent),
        *(given(each) for each in offered if each not in recent),
        *cures(),
    ]

    def search(typed: str) -> list[Found]:
        key = search_key(typed)
        found = sorted(
            (each for each in listed if key in search_key(each.title)),
            key=lambda each: not search_key(each.title).startswith(key),
        )
        own = FollowUp(typed, "add_state", {"name": typed})
        new = typed and key not in (search_key(each.title) for each in found)
        return [*found, *([given(own, title=tr("Add “{name}”", name=typed))] if new else [])]

    return SearchPopup(anchor, tr("Search a condition, or name your own"), search)


def _cure(controller: PartyController, ids: Sequence[str], state: State) -> None:
    if state.cure and controller.follow(state.cure, ids):
        controller.workspace.undo_offered.emit(tr("{state} ends.", state=state.label))


def _preview(controller: PartyController, follow_up: FollowUp, ids: Sequence[str]) -> str:
    try:
        request = Request("character", follow_up.action, tuple(ids), follow_up.params)
        previewed = controller.workspace.preview(controller.action(request))
    except FeuilletError as error:
        return translate(error.message)
    return (
        tr("Enter prepares the roll.") if isinstance(previewed, FirstRoll) else outcome_text(previewed, " ")
    )
