"""An encounter played on copies of the party and its members, which live in memory and are never saved."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from desktop._window.banners import Toast
from desktop._window.dialogs.dialog import Dialog
from rules._model.text import Text, _
from rules._party.party import Fight, Member
from rules._play.action import Request
from ui._board.board import Board
from ui._board.party_controller import PartyController
from ui._dice.panel import DicePanel
from ui._fonts import Face
from ui._language import tr
from ui._model.document import CharacterDocument, Document, PartyDocument
from ui._model.workspace import Workspace
from ui._widgets.labels import Label
from ui._widgets.layouts import row
from ui._widgets.panels import Surface
from ui._widgets.theme import colours, px


class CopiesHost:
    """It knows no file."""

    def __init__(self, real: PartyController, workspace: Workspace) -> None:
        self._workspace = workspace
        self._copies = {key: CharacterDocument(each.character) for key, each in real.loaded.members.items()}

    def document_of(self, member: Member) -> CharacterDocument | Text:
        return self._copies.get(member.id) or _("Left out of the rehearsal.")

    def library(
        self, take: Callable[[CharacterDocument], object]
    ) -> Sequence[tuple[Text, Callable[[], object]]]:
        return ()

    def browse(self, take: Callable[[CharacterDocument], object]) -> None:
        self._refuse()

    def take_file(self, take: Callable[[CharacterDocument], object], path: Path) -> None:
        self._refuse()

    def create(self, game_id: str, take: Callable[[CharacterDocument], object]) -> None:
        self._refuse()

    def member_for(self, document: CharacterDocument) -> Member:
        return Member(name=document.value.name)

    def show_sheet(self, document: Document, prefix: str = "") -> None:
        self._refuse()

    def restorer(self, member: Member) -> None:
        return None

    def rehearse(self, controller: PartyController, start: Request) -> None:
        self._refuse()

    def _refuse(self) -> None:
        self._workspace.noticed.emit(tr("Sheets and files stay closed in a rehearsal."))


class Rehearsal(Dialog):
    help_page = "party.md#les-adversaires"

    def __init__(self, window: QWidget, real: PartyController, start: Request) -> None:
        super().__init__(window, tr("Rehearsal"))
        self.workspace = workspace = Workspace()
        workspace.setParent(self)
        allies = [each for each in real.party.foes if each.ally]
        party = PartyDocument(real.party.replace(foes=allies, fight=Fight(), pending=(), records=()))
        self.controller = controller = PartyController(workspace, party, CopiesHost(real, workspace))
        controller.setParent(self)
        workspace.scope_of = lambda _document, _prefix: (controller, "")
        self.board, self.dice, self._toast = Board(controller), DicePanel(workspace), Toast(self)
        self.board.header.hide()
        self.board.tabs.bar.hide()
        self.dice.setFixedWidth(px(290))
        warning = Label(
            tr("Rehearsal: these are copies. Nothing here is saved."),
            face=Face.STRONG,
            colour=colours().warning,
        )
        banner = Surface(row(warning, margin=7), colours().warning_fill, colours().warning)
        self.arrange(banner, (row((self.board, 1), self.dice, gap=0), 1), buttons=[], width=1200, height=690)
        workspace.noticed.connect(self._toast.tell)
        workspace.undo_offered.connect(lambda text: self._toast.tell(text, workspace.undo))
        self.dice.left.connect(self.board.show_table)
        QShortcut(QKeySequence.StandardKey.Undo, self, workspace.undo)
        QShortcut(QKeySequence.StandardKey.Redo, self, workspace.redo)
        QShortcut(QKeySequence("Ctrl+K"), self, self.board.list_actions)
        self.dice.follow(party)
        self.board.show_table()
        controller.attempt(start)
        self.board.fight.offer_initiative()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Neither Enter nor Escape, which the board uses, may close it."""
