"""Chooses, pastes, frames and shows pictures."""

from functools import partial

from PySide6.QtWidgets import QApplication

from desktop._window.commands.group import CommandGroup
from ui._blocks.portrait import Picture, set_picture
from ui._language import tr
from ui._model.model_binding import ModelBinding
from ui._pictures import stored_picture


class PictureCommands(CommandGroup):
    def work_on_picture(self, job: str, binding: ModelBinding, path: str) -> None:
        from desktop._window.dialogs.picture_files import choose_picture, paste_picture
        from desktop._window.dialogs.pictures import FramingDialog, LargePictureDialog

        take = partial(set_picture, binding, path)
        if job == "choose":
            choose_picture(self._banners, take)
        elif job == "paste":
            if not paste_picture(self._banners, take):
                self._state.workspace.noticed.emit(tr("What was copied is not a picture."))
        elif image := stored_picture(binding.document.picture(binding.get(path))):
            (FramingDialog if job == "frame" else LargePictureDialog)(
                self._tabs.window(), binding, image
            ).open()

    def paste_on_sheet(self) -> bool:
        from desktop._window.dialogs.picture_files import paste_picture

        view_model, focus = self._tabs.current.view_model, QApplication.focusWidget()
        path = focus.__dict__["paths"][0] if isinstance(focus, Picture) else "portrait"
        return view_model is not None and paste_picture(self._banners, partial(set_picture, view_model, path))
