"""Shows the settings, the manual and the credits."""

from desktop._window.commands.group import CommandGroup


class ProgramCommands(CommandGroup):
    def show_settings(self) -> None:
        from desktop._window.dialogs.settings import SettingsDialog

        SettingsDialog(self._state, self._banners).open()

    def show_manual(self) -> None:
        from desktop._window.dialogs.manual import open_manual

        open_manual(self._tabs.window(), self._tabs.current.widget)

    def about(self) -> None:
        from desktop._window.dialogs.about import AboutDialog

        AboutDialog(self._tabs.window()).open()
