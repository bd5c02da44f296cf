"""Writing a game: starting its file, its live preview, and moving a character to its new version."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QProcess, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QKeyEvent
from PySide6.QtWidgets import QWidget

from desktop import _game_files as game_files
from desktop._storage.disk import FileError, printable
from desktop._window.banners import Banners, Toast
from desktop._window.dialogs.dialog import Dialog, ask_where_to_save
from desktop._window.dialogs.printing import PagesView
from rules._core.game import Game
from rules._model.character import Character
from rules._model.text import _, joined
from rules._party.versions import with_version
from rules._registry import game_info
from rules._upgrade import upgraded
from ui._dice.panel import DicePanel
from ui._language import tr, translate
from ui._layouts.paper import character_pages
from ui._layouts.screen import build_sheet
from ui._model.document import CharacterDocument
from ui._model.view_model import CharacterViewModel
from ui._model.workspace import Workspace
from ui._paper.output import usual_paper
from ui._paper.pagination import PrintOptions
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import boxed, clear, column, row, scrolling
from ui._widgets.listing import TextView
from ui._widgets.pickers import Combo, Segments
from ui._widgets.theme import colours, px

_POLL_MS = 400


class NewGameDialog(Dialog):
    help_page = "ecrire-un-jeu.md"

    def __init__(self, banners: Banners, show: Callable[[Path], object]) -> None:
        super().__init__(banners.window(), tr("New game"))
        self._banners, self._show = banners, show
        copies = [
            (each, _("A copy of {game}", game=game_info(each).title))
            for each in (*game_files.shipped_ids(), *game_files.own_ids())
        ]
        self.model = Combo(tr("Start from"), [("", _("A short template")), *copies])
        self.model.set_value("")
        about = tr(
            "A game is a text file. You edit it in Notepad, and Feuillet shows its sheet each time that you"
            " save."
        )
        self.create_it = Button(tr("Create the file…"), self._ask, look="primary")
        self.arrange(
            Label(about, wrap=True),
            row(Label(tr("Start from")), (self.model, 1)),
            buttons=[self.create_it],
            width=460,
        )

    def _ask(self) -> None:
        ask_where_to_save(self, self.windowTitle(), f"{tr('My game')}.toml", "TOML (*.toml)", self.write)

    def write(self, path: Path) -> None:
        self.close_then(partial(self._create, path, self.model.value))

    def _create(self, path: Path, model: str) -> None:
        with self._banners.reporting():
            game_files.create(path, model)
            self._show(path)


class GamePreview(Dialog):
    """It follows the file. A version with a fault leaves the last good one on show."""

    help_page = "ecrire-un-jeu.md"

    def __init__(self, window: QWidget, path: Path, added: Callable[[], object]) -> None:
        super().__init__(window, printable(path.name))
        self._path, self._added = path, added
        self.game: Game[Character] | None = None
        self._included: object = None
        self._told: object = None
        self._toast, self._stage = Toast(self), column()
        self.view = Segments(
            tr("Preview"), [("sheet", _("Sheet")), ("steps", _("Creation")), ("page", _("Paper"))]
        )
        self.view.set_value("sheet")
        self.status, self.faults = Label(wrap=True), TextView(tr("Faults"))
        self.faults.setFixedHeight(px(132))
        self.faults.hide()
        self.add = Button(tr("Add to my games"), self._install, look="primary")
        edit = Button(tr("Edit the file"), self._edit, icon="pencil", tip=printable(path))
        self.arrange(
            row(self.view, (self.status, 1), gap=16),
            self.faults,
            (self._stage, 1),
            buttons=[edit, self.add],
            width=1240,
            height=720,
        )
        self.view.edited.connect(self._show_game)
        timer = QTimer(self, interval=_POLL_MS)  # editors replace the file, which a watcher would lose
        timer.timeout.connect(self.read_again)
        timer.start()
        self.read_again()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter and Escape are for the sheet."""

    def read_again(self) -> None:
        try:
            game = game_files.read_game(self._path)
        except FileError as error:
            kept = tr("The last good version is shown.") if self.game else ""
            faults = translate(error.cause if error.path == self._path else error.message).split("\n")
            self._tell(
                f"{faults[0] if len(faults) == 1 else tr('{count} faults.', count=len(faults))} {kept}",
                faults,
            )
            return
        self._tell(tr("No fault. Edit the file and save: this preview follows."), [])
        assert game.file
        if (game, game.file.included_texts()) != (self.game, self._included):
            self.game, self._included = game, game.file.included_texts()
            self._show_game()

    def _tell(self, text: str, faults: list[str]) -> None:
        if (text, faults) != self._told:
            self._told = text, faults
            self.status.set_colour(colours().danger if faults else colours().good)
            self.status.setText(text)
            self.faults.show_parts((tr("Faults"), faults))
            self.faults.setVisible(len(faults) > 1)
            self.add.setEnabled(not faults)

    def _show_game(self) -> None:
        clear(self._stage)
        if self.game is None or self.game.file is None:
            return
        example = self.game.file.example()
        if self.view.value == "page":
            pages = PagesView()
            pages.setFixedWidth(px(720))
            pages.show_pages(character_pages(self.game, example, PrintOptions(paper=usual_paper())))
            self._stage.addWidget(scrolling(boxed(row(None, pages, None))))
            return
        workspace, document = (
            Workspace(),
            CharacterDocument(example if self.view.value == "sheet" else self.game.character()),
        )
        line = row((build_sheet(CharacterViewModel(workspace, document)), 1), gap=0)
        if self.view.value == "sheet":
            line.addWidget(dice := DicePanel(workspace))
            dice.setFixedWidth(px(290))
        self._stage.addWidget(holder := boxed(line))
        workspace.setParent(holder)
        workspace.noticed.connect(self._toast.tell)

    def _edit(self) -> None:
        if sys.platform == "win32":  # Windows ties .toml to no program
            QProcess.startDetached("notepad", [str(self._path)])
        else:
            QDesktopServices.openUrl(QUrl.fromLocalFile(self._path))

    def _install(self) -> None:
        assert self.game
        try:
            game_files.install(self.game)
        except FileError as error:
            self._toast.tell(translate(error.message))
            return
        self._toast.tell(tr("“{name}” is on the welcome page.", name=self.game.info.title))
        self._added()


class UpgradeDialog(Dialog):
    help_page = "ecrire-un-jeu.md"

    def __init__(self, window: QWidget, view_model: CharacterViewModel, game: Game[Character]) -> None:
        super().__init__(window, tr("Another version of the game"))
        self._view_model, self._game = view_model, game
        self.changes = TextView(tr("Updating would change"))
        self.changes.show_parts(
            (tr("Updating would change"), list(map(translate, upgraded(view_model.model, game).changes)))
        )
        self.update_it = Button(tr("Update"), self._update, look="primary")
        self._scope, _row = view_model.workspace.scope_of(view_model.document, view_model.prefix)
        together = tr("The whole party is updated with it.") if self._scope.loaded.party.members else ""
        note = hint(joined([tr("No value is dropped, and it can be undone."), together], " "))
        self.arrange(
            (self.changes, 1), note, buttons=[self.update_it], width=520, height=380, leave=tr("Later")
        )

    def _update(self) -> None:
        def upgrade(character: Character) -> Character:
            return upgraded(character, self._game).character

        if not self._scope.loaded.party.members:
            self.close_then(partial(self._view_model.change, self.windowTitle(), upgrade))
            return
        edits, view_model = (
            self._scope.edits_for(with_version(self._scope.loaded, self._game)),
            self._view_model,
        )
        self.close_then(partial(view_model.workspace.commit, self.windowTitle(), edits, view_model.document))
