"""What the menus and the welcome page do. Dialogs load when they are first wanted."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeDatabase, QObject, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from desktop._storage import disk, examples, library, trash
from desktop._storage.file_format import FileContent, encode
from desktop._storage.saving import SavedFile
from desktop._window.banners import Banner
from desktop._window.dialogs import ask_where_to_save, ask_which_files, confirm
from desktop._window.open_file import OpenFile
from rules._core.errors import FeuilletError, Invalid
from ui._language import tr, translate

if TYPE_CHECKING:
    from desktop._window.main_window import MainWindow

_PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".gif", ".tif", ".tiff")
_PICTURE_BYTES = 100_000_000


class Commands(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._files = window, window.application.files

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except FeuilletError as error:
            self._window.banners.show_banner("command", Banner(translate(error.message), grave=True))

    def welcome(self) -> None:
        self._window.tabs.show_tab(None)

    def new_character(self, game_id: str, *, example: bool = False) -> None:
        self._create((examples.example_character if example else examples.blank_character)(game_id))

    def new_party(self) -> None:
        from rules._party.party import Party

        self._create(library.as_new(FileContent(None, Party())))

    def example_party(self) -> None:
        with self.reporting():
            self._window.opener.show(
                self._files.adopt(examples.add_example_party(self._window.application.index.folder()))
            )

    def open_file(self) -> None:
        kinds = f"{tr('Feuillet files')} (*.json *.pdf);;{tr('All files')} (*)"
        ask_which_files(
            self._window, tr("Open"), self._window.settings.library, kinds, self._window.opener.open
        )

    def take_dropped(self, path: Path) -> None:
        view_model = getattr(self._window.view, "view_model", None)
        if view_model and _is_picture(path):
            self._read_picture(partial(view_model.set, "portrait"), path)
        elif (controller := getattr(self._window.view, "controller", None)) and library.read_entry(path).game:
            controller.host.take_file(controller.add_member, path)
        else:
            self._window.opener.open(path)

    def choose_picture(self, take: Callable[[str], object]) -> None:
        kinds = f"{tr('Pictures')} ({' '.join(f'*{suffix}' for suffix in _PICTURE_SUFFIXES)})"
        ask_which_files(
            self._window,
            tr("Choose a picture"),
            None,
            kinds,
            partial(self._read_picture, take),
            several=False,
        )

    def save_now(self) -> None:
        self._window.finish_typing()
        self._files.save_all()
        if self._files.all_saved and not self._window.workspace.unsaved_typing:
            self._window.workspace.noticed.emit(tr("Saved. Feuillet saves each change by itself."))

    def save_copy(self) -> None:
        def write(file: OpenFile, path: Path) -> None:
            with self.reporting():
                self._check_not_open(path)
                disk.write(path, encode(self._for_folder(file, path)))
                self._window.workspace.noticed.emit(tr("Copy saved: {file}", file=disk.printable(path)))

        if file := self._window.file:
            file.save()
            self._ask_where(file, tr("Save a copy"), partial(write, file))

    def move(self) -> None:
        if file := self._window.file:
            file.save()
            self.save_elsewhere(file, bin_the_old=not file.problem)

    def save_elsewhere(self, file: OpenFile, *, bin_the_old: bool = False) -> None:
        def move(path: Path) -> None:
            from desktop._window.party_host import repoint_members

            with self.reporting():
                self._check_not_open(path)
                old, stored = file.path, self._for_folder(file, path)
                SavedFile(path, stored, None).overwrite(stored.value)

                file.saved.known = stored
                file.replace(stored.value)
                self._files.moved(file, path)
                repoint_members(self._files, old, file)
                if bin_the_old:
                    trash.move_to_bin(old)

        self._ask_where(file, tr("Save elsewhere"), move)

    def duplicate(self, path: Path | None = None) -> None:
        if file := self._window.opener.load(path) if path else self._window.file:
            stored = library.as_new(self._for_folder(file, self._window.settings.library / file.path.name))
            name = tr("{name} (copy)", name=file.value.title)[-1000:]
            self._create(stored._replace(value=stored.value.replace(name=name)))

    def move_to_bin(self, path: Path | None = None) -> None:
        path = path or self._window.tabs.current.path
        assert path
        with self.reporting():
            if file := self._files.find(path):
                file.save()
                if file.dirty:
                    raise disk.FileError(path, tr("it has edits that are not saved yet"))
            name = library.read_entry(path).name or disk.printable(path.name)
            binned = trash.move_to_bin(path)
            if file:
                self._files.drop(file)
            for page in [page for page in self._window.tabs.all if page.path == path]:
                self._window.tabs.close_tab(page)
            self._window.application.index.scan_soon()
            text = tr("“{name}” is in the bin.", name=name)
            self._window.banners.show_banner(
                "binned", Banner(text, [(tr("Restore"), partial(self.restore, binned))])
            )

    def restore(self, binned: trash.Binned) -> None:
        with self.reporting():
            self._window.opener.open(trash.restore_from_bin(binned, self._window.application.index.folder()))

    def reveal(self, folder: Path | None = None) -> None:
        with self.reporting():
            disk.make_folder(folder := folder or self._window.application.index.folder())
            QDesktopServices.openUrl(QUrl.fromLocalFile(folder))

    def make_library(self) -> None:
        with self.reporting():
            disk.make_folder(self._window.settings.library)
            self._window.application.index.scan_soon()

    def copy_as_text(self) -> None:
        QApplication.clipboard().setText(self._window.view.as_text())
        self._window.workspace.noticed.emit(tr("Copied."))

    def history(self, file: OpenFile | None = None) -> None:
        from desktop._window.history_dialog import HistoryDialog

        if file := file or self._window.file:
            file.save()
            HistoryDialog(self._window, file).open()

    def show_bin(self) -> None:
        from desktop._window.bin_dialog import BinDialog

        BinDialog(self._window).open()

    def print_preview(self) -> None:
        from desktop._window.print_dialog import PrintDialog

        PrintDialog(self._window).open()

    def export_pdf(self) -> None:
        from desktop._window.print_jobs import PrintJob

        PrintJob(self._window).ask_and_export(self._window)

    def show_settings(self) -> None:
        from desktop._window.settings_dialog import SettingsDialog

        SettingsDialog(self._window).open()

    def about(self) -> None:
        from desktop._window.settings_dialog import AboutDialog

        AboutDialog(self._window).open()

    def confirm_quitting(self, unsaved: list[OpenFile]) -> bool:
        if self._window.workspace.unsaved_typing:
            question = tr("A text is too long to be saved. It will be lost if you quit now.")
            if not confirm(self._window, question, tr("Quit anyway")):
                return False
        if not unsaved:
            return True
        names = ", ".join(translate(file.value.title) for file in unsaved)
        if all(file.recovery for file in unsaved):
            fate = tr("They are in a recovery copy, and will come back the next time that you open the file.")
        else:
            fate = tr("They will be lost if you quit now.")
        return confirm(
            self._window,
            f"{tr('Edits to {names} could not be saved.', names=names)} {fate}",
            tr("Quit anyway"),
        )

    def _create(self, stored: FileContent) -> None:
        with self.reporting():
            self._window.opener.show(self._window.opener.add(stored))

    def _ask_where(self, file: OpenFile, title: str, then: Callable[[Path], object]) -> None:
        name = f"{library.safe_stem(translate(file.value.title))}.json"
        ask_where_to_save(self._window, title, name, f"{tr('Feuillet files')} (*.json)", then)

    def _check_not_open(self, path: Path) -> None:
        if self._files.find(path):
            raise disk.FileError(path, tr("that file is open; choose another name"))

    @staticmethod
    def _for_folder(file: OpenFile, path: Path) -> FileContent:
        """A party's paths to its members are relative, so they change with its folder."""
        if file.game:
            return file.stored
        from desktop._storage.parties import moved_party

        return file.stored._replace(value=moved_party(file.value, file.path, path))

    def _read_picture(self, take: Callable[[str], object], path: Path) -> None:
        from ui._pictures import encode_picture

        with self.reporting():
            try:
                take(encode_picture(disk.read_bytes(path, _PICTURE_BYTES)))
            except Invalid as error:
                raise disk.FileError(path, error.message) from None


def _is_picture(path: Path) -> bool:
    """Even of a kind that cannot be read, so that the message is about pictures."""
    kind = QMimeDatabase().mimeTypeForFile(str(path), QMimeDatabase.MatchMode.MatchExtension)
    return path.suffix.lower() in _PICTURE_SUFFIXES or kind.name().startswith("image/")
