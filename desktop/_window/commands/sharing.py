"""Prints, exports and sends what is in view."""

from PySide6.QtWidgets import QApplication

from desktop._window.commands.group import CommandGroup
from ui._language import tr


class SharingCommands(CommandGroup):
    def copy_as_text(self) -> None:
        QApplication.clipboard().setText(self._tabs.document_view.as_text())
        self._state.workspace.noticed.emit(tr("Copied."))

    def print_preview(self, pages: str = "") -> None:
        from desktop._window.dialogs.print_jobs import PrintJob
        from desktop._window.dialogs.printing import PrintDialog

        PrintDialog(
            self._tabs.window(),
            self._state.settings,
            PrintJob(self._state, self._banners, self._tabs.current, pages or ""),
        ).open()

    def export_pdf(self) -> None:
        from desktop._window.dialogs.print_jobs import PrintJob

        PrintJob(self._state, self._banners, self._tabs.current).ask_and_export()

    def send(self) -> None:
        """A character's page for a phone; for a party, something for each player."""
        from desktop._window.dialogs.sending import PhoneDialog, SendDialog

        if controller := self._tabs.current.controller:
            SendDialog(self._state, self._banners, controller).open()
        elif view_model := self._tabs.current.view_model:
            PhoneDialog(self._state, self._banners, view_model.model).open()

    def send_to_gm(self) -> None:
        from desktop._window.dialogs.print_jobs import PrintJob
        from desktop._window.dialogs.sending import ToGmDialog

        ToGmDialog(
            self._tabs.window(),
            self._state.settings,
            PrintJob(self._state, self._banners, self._tabs.current),
        ).open()
