"""Sending: a player's sheet to the GM, a page for a phone, or something for each member of a party."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from desktop._printing import choices_in
from desktop._sending import send, write_page
from desktop._settings import Settings
from desktop._storage.disk import printable
from desktop._storage.library import safe_stem
from desktop._window.app_state import AppState
from desktop._window.banners import Banners
from desktop._window.dialogs.dialog import Dialog, ask_where_to_save, ask_which_folder
from desktop._window.dialogs.jobs import Job
from desktop._window.documents.open_file import CharacterFile
from rules._core.arrangement import paths_in
from rules._core.game import game_of
from rules._core.withholding import NOTEBOOK, UNLESS_ASKED, choices_in_arrangement, notebook_choices
from rules._model.character import Character
from rules._model.errors import Refused
from rules._model.text import _
from ui._fonts import Face
from ui._language import tr, translate, trn
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import column
from ui._widgets.pickers import Flag
from ui._widgets.theme import colours

if TYPE_CHECKING:
    from desktop._window.dialogs.print_jobs import PrintJob
    from ui._board.party_controller import PartyController


def _ticked(label: object, *, on: bool = True) -> Flag:
    flag = Flag(label)
    flag.set_value(on)
    return flag


class PhoneDialog(Dialog):
    help_page = "printing.md#jouer-sans-feuillet"

    def __init__(self, state: AppState, banners: Banners, character: Character) -> None:
        super().__init__(banners.window(), tr("Page for a phone"))
        self._state, self._banners, self._character = state, banners, character
        game = game_of(character)
        empty = {each.id for each in game.arrangement.sections if not each.blocks}
        choices = choices_in_arrangement(game) | notebook_choices([character])
        self.sections = {
            key: _ticked(label, on=key not in UNLESS_ASKED)
            for key, label in choices.items()
            if key not in empty
        }
        about = hint(
            tr("One file to send by message or e-mail. It opens in any browser, with no connection.")
        )
        self.save = Button(tr("Save the page…"), self._ask, look="primary")
        self.arrange(about, *self.sections.values(), buttons=[self.save], width=420)

    def _ask(self) -> None:
        name = f"{safe_stem(translate(self._character.title))}.html"
        ask_where_to_save(self, self.windowTitle(), name, "HTML (*.html)", self._write)

    def _write(self, path: Path) -> None:
        with self._banners.reporting():
            write_page(self._character, [key for key, flag in self.sections.items() if not flag.value], path)
            self._state.workspace.noticed.emit(tr("Page saved: {file}", file=printable(path)))
        self.accept()


class ToGmDialog(Dialog):
    """It writes a PDF, which a GM can read without Feuillet and merge with it."""

    help_page = "printing.md#quand-une-feuille-revient"

    def __init__(self, window: QWidget, settings: Settings, printing: "PrintJob") -> None:
        super().__init__(window, tr("Send to the GM"))
        self._printing, character = printing, printing.pack.characters[0]
        self._settings, self._character_id = settings, character.id
        kept_last_time = settings["withheld"].get(character.id) or ()
        stored = {each.id for each in game_of(character).arrangement.sections if paths_in(each)}
        self.sections = {
            key: _ticked(label, on=key not in (*kept_last_time, *UNLESS_ASKED))
            for key, label in choices_in([printing.pack]).items()
            if key in (*stored, "portrait", "player", "notes", NOTEBOOK)
        }
        if NOTEBOOK in self.sections:
            self.sections[NOTEBOOK] = _ticked(tr("Personal notebook, with its secrets"), on=False)
        about = tr(
            "Feuillet writes one file, to attach to a message. Your GM drops it on their window and sees "
            "what has changed. Do the same with the file that they send back."
        )
        self.save = Button(tr("Save the file to send…"), self._ask, look="primary")
        self.arrange(
            Label(about, wrap=True),
            Label(tr("Untick what you keep to yourself"), face=Face.STRONG),
            column(*self.sections.values(), gap=1),
            hint(tr("What is not sent stays yours: nothing that comes back erases it.")),
            buttons=[self.save],
            width=460,
        )

    def _ask(self) -> None:
        without = [key for key, flag in self.sections.items() if not flag.value]
        self._settings.update(withheld=self._settings["withheld"] | {self._character_id: without})
        self._printing.job, self._printing.attach = self._printing.job._replace(without=without), True
        self._printing.ask_and_export(self)


class SendDialog(Dialog):
    help_page = "printing.md#jouer-sans-feuillet"

    def __init__(self, state: AppState, banners: Banners, controller: "PartyController") -> None:
        super().__init__(banners.window(), tr("Send to the players"))
        self._state, self._banners, self._controller = state, banners, controller
        loaded = controller.loaded
        unreadable = [each.id for each in loaded.party.members if each.id not in loaded.members]
        self.members = {
            key: _ticked(loaded.name_of(key), on=key in loaded.everyone()) for key in loaded.members
        }
        self.kinds = {
            "form": _ticked(tr("A PDF to fill in, which you can take back")),
            "page": _ticked(tr("A page for a phone")),
            "file": _ticked(tr("The character's file, for those who have Feuillet"), on=False),
        }
        self.write = Button(tr("Choose a folder…"), self._ask, look="primary")
        self.arrange(
            Label(tr("For whom"), face=Face.STRONG),
            *self.members.values(),
            *(Label(controller.problems[key], colour=colours().warning, wrap=True) for key in unreadable),
            Label(tr("What they get"), face=Face.STRONG),
            *self.kinds.values(),
            hint(tr("Each gets their own sheet alone: none of your notes, foes or records.")),
            buttons=[self.write],
            width=440,
        )
        for flag in (*self.members.values(), *self.kinds.values()):
            flag.edited.connect(self._check)
        self._check()

    def _check(self) -> None:
        self.write.setEnabled(
            all(any(each.value for each in flags.values()) for flags in (self.members, self.kinds))
        )

    def _ask(self) -> None:
        ask_which_folder(self, self.windowTitle(), Path.home(), self.send_to)

    def send_to(self, folder: Path) -> None:
        state, kinds = self._state, [key for key, flag in self.kinds.items() if flag.value]
        state.files.save_all()
        with self._banners.reporting():
            if "file" in kinds and folder.is_relative_to(state.settings.library):
                raise Refused(
                    _("Choose a folder outside the library, where these files would be second copies.")
                )
            chosen = (self._controller.documents.get(key) for key, flag in self.members.items() if flag.value)
            sheets = [each.stored for each in chosen if isinstance(each, CharacterFile)]
            steps = send(sheets, kinds, folder, state.settings.paper)
            Job(self._banners.window(), steps, partial(self._tell_sent, folder), self._banners.report)
        self.accept()

    def _tell_sent(self, folder: Path, sent: list[Path]) -> None:
        self._state.workspace.noticed.emit(
            trn(
                "{count} file is in {folder}.",
                "{count} files are in {folder}.",
                len(sent),
                folder=printable(folder),
            )
        )
