"""The stat block beside the order: what the GM needs to play a row without its sheet."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rules._core.game import Move, StatBlock
from rules._core.powers import stat_block_of
from rules._model.field_types import field_types_of
from rules._model.links import plain_text
from rules._model.text import Text, _, joined
from rules._party.loaded_party import Participant
from rules._party.party import Foe
from ui._blocks.binding import field
from ui._blocks.portrait import Picture
from ui._board.actions import prepare_move
from ui._board.party_controller import PartyController
from ui._board.view import BoardView
from ui._fonts import Face
from ui._language import tr, translate
from ui._model.model_binding import ModelBinding
from ui._widgets.buttons import Button
from ui._widgets.drawing import accent_of, accented, painter_on, rounded, write
from ui._widgets.labels import Label, OneLine, hint
from ui._widgets.layouts import Item, boxed, clear, column, flow, row, scrolling
from ui._widgets.panels import Surface
from ui._widgets.theme import colours, font, px, wash

WIDTH = 236


class AttackButton(Button):
    """Its name, over its figures."""

    def __init__(self, move: Move) -> None:
        super().__init__(move.label, tip=joined([move.label, move.figures], " · "))
        self._figures = translate(move.figures)
        self.setAccessibleDescription(self._figures)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(px(100), px(42))

    def paintEvent(self, event: QPaintEvent) -> None:
        c, accent, line = colours(), accent_of(self), self.rect().adjusted(px(9), px(3), -px(6), -px(20))
        with painter_on(self) as painter:
            edge = c.ink if self.hasFocus() else accent
            rounded(
                painter,
                self.rect(),
                wash(accent, 0.2 if self.underMouse() else 0.1),
                edge,
                6,
                1 + self.hasFocus(),
            )
            write(painter, line, self.words, accent, font(Face.STRONG))
            write(painter, line.translated(0, px(17)), self._figures, c.ink, font(size=13))


class StatPanel(Surface):
    """Of whoever aims a blow; or else of the selected row; or else of whoever has the turn."""

    def __init__(self, controller: PartyController, view: BoardView, binding: ModelBinding) -> None:
        self._controller, self._view, self._binding = controller, view, binding
        self._figures, self._notes = column(), column()
        self.row_id = ""
        self._shown: object = None
        self.buttons: list[Button] = []
        self._area = scrolling(boxed(column(self._figures, (self._notes, 1), margin=9)))
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        super().__init__(column(self._area, margin=1), edge=colours().line)
        self.setFixedWidth(px(WIDTH))
        for signal in (controller.changed, controller.aim_changed, view.selection_changed):
            signal.connect(self._show)
        view.stepped_right.connect(lambda: self.buttons and self.buttons[0].setFocus())
        self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._view.setFocus()
        else:
            event.ignore()

    def _show(self) -> None:
        loaded, aim = self._controller.loaded, self._controller.aim
        wanted = [aim.actor if aim else "", *self._view.chosen[::-1], loaded.party.fight.turn]
        row_id = next((each for each in wanted if each in loaded.ids()), "")
        participant = loaded.participant(row_id) if row_id else None
        block = stat_block_of(participant.character) if participant else None
        marks = [(each.important, each.hidden, each.ally) for each in loaded.party.foes if each.id == row_id]
        if (shown := (row_id, loaded.name_of(row_id), block, marks)) == self._shown:
            return
        if self._figures.count() and self.window().focusWidget() in self.buttons:
            self._view.setFocus()
        self._shown, self.buttons = shown, []
        clear(self._figures)
        if participant and block:
            lines = boxed(column(*self._lines(participant, block), gap=5))
            self._figures.addWidget(accented(lines, participant.game.info.accent))
        else:
            self._figures.addWidget(hint(tr("Select a row to see its attacks and its tests.")))
        if row_id != self.row_id:  # else it might be being typed in
            self.row_id = row_id
            clear(self._notes)
            self._notes.addWidget(self._notes_box(participant) if participant else QWidget())

    def _notes_box(self, participant: Participant) -> QWidget:
        if participant.owner:  # Its notes are its player's, on its own sheet.
            return boxed(column(hint(plain_text(participant.character.notes)), None))
        box = field(
            self._binding,
            f"{'foes' if participant.foe else 'members'}.{participant.id}.notes",
            _("GM's notes"),
        )
        box.setPlaceholderText(tr("Your notes, which players never see"))
        box.setMinimumHeight(px(52))
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        layout = column((box, 1), gap=4)
        if foe := self._controller.party.foe(participant.id):
            alias = field(self._binding, f"foes.{foe.id}.alias", _("Name for the players"))
            alias.setPlaceholderText(tr("A false name, for the players"))
            face = Picture(self._binding, f"foes.{foe.id}.character.portrait", 26, 28)
            layout.insertLayout(0, row(face, (alias, 1), gap=4))
            if person := self._controller.party.entry(foe.person):
                show = partial(
                    self._controller.workspace.entry_wanted.emit, self._controller.document, person.id
                )
                layout.insertWidget(
                    0, Button(tr("Open in the notebook"), show, look="quiet", icon="notebook-pen")
                )
        return boxed(layout)

    def _lines(self, participant: Participant, block: StatBlock) -> list[Item]:
        def playing(button: Button, move: Move) -> Button:
            button.clicked.connect(partial(self._play, participant.id, move))
            self.buttons.append(button)
            return button

        def small(moves: Sequence[Move]) -> list[Item]:
            words = [(joined([each.label, each.figures], " "), each) for each in moves]
            chips = [playing(Button(text, look="chip", tip=text), each) for text, each in words]
            return [flow(*chips, gap=3)] if chips else []

        defences: list[Text] = [joined(pair, "\u00a0") for pair in block.defences]
        return [
            row(
                (OneLine(participant.character.title, face=Face.STRONG, size=16), 1),
                *self._marks(participant),
                gap=0,
            ),
            *([Label(joined(defences, " · "), size=13, wrap=True)] if defences else []),
            *(playing(AttackButton(each), each) for each in (*block.attacks, *block.powers)),
            *small(block.tests),
            *small(block.others),
            *([hint(joined(block.traits))] if block.traits else []),
        ]

    def _play(self, row_id: str, move: Move, _checked: bool = False) -> None:
        self._view.setFocus()  # the keyboard comes back there
        prepare_move(self._controller, row_id, move)

    def _marks(self, participant: Participant) -> list[Button]:
        buttons = []
        for foe in (each for each in self._controller.party.foes if each.id == participant.id):
            for name, icon in (("important", "star"), ("hidden", "eye-off"), ("ally", "shield")):
                meta, marked = field_types_of(Foe)[name].meta, getattr(foe, name)
                toggle = partial(
                    self._controller.play, "mark_foes", [foe.id], quiet=True, **{name: not marked}
                )
                buttons.append(
                    button := Button(
                        "", toggle, look="quiet", icon=icon, tip=joined([meta.label, meta.hint], "\n")
                    )
                )
                button.setAccessibleName(translate(meta.label))
                button.setCheckable(True)
                button.exclusive = False
                button.setChecked(marked)
        return buttons
