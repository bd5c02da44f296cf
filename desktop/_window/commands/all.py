"""Gathers the commands of one window."""

from desktop._window.app_state import AppState
from desktop._window.banners import Banners
from desktop._window.commands.files import FileCommands
from desktop._window.commands.opening import OpeningCommands
from desktop._window.commands.pictures import PictureCommands
from desktop._window.commands.program import ProgramCommands
from desktop._window.commands.sharing import SharingCommands
from desktop._window.opener import Opener
from desktop._window.paste_filter import PasteFilter
from desktop._window.tabs import DocumentTabs


class Commands:
    def __init__(self, state: AppState, tabs: DocumentTabs, banners: Banners, opener: Opener) -> None:
        self.opening = OpeningCommands(state, tabs, banners, opener)
        self.files = FileCommands(state, tabs, banners, opener)
        self.sharing = SharingCommands(state, tabs, banners, opener)
        self.pictures = PictureCommands(state, tabs, banners, opener)
        self.program = ProgramCommands(state, tabs, banners, opener)
        PasteFilter(tabs, self.pictures.paste_on_sheet)
