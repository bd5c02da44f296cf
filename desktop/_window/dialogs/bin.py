"""The bin. Nothing ever leaves it but by being restored."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from desktop._storage.disk import printable
from desktop._storage.library import read_entry
from desktop._storage.trash import Binned, bin_contents
from desktop._window.dialogs.dialog import Dialog
from ui._language import tr
from ui._widgets.buttons import Button
from ui._widgets.labels import hint
from ui._widgets.listing import Listing, moment


class BinDialog(Dialog):
    help_page = "fichiers.md#la-corbeille"

    def __init__(self, window: QWidget, restore: Callable[[Binned], object]) -> None:
        super().__init__(window, tr("Bin"))
        self._take_back, self._binned = restore, bin_contents()
        self.list = Listing(tr("Bin"), len(self._binned), self._line)
        self.restore = Button(tr("Restore"), self._restore, look="primary")
        self.restore.setEnabled(bool(self._binned))
        note = (
            tr("What you delete stays here until you restore it.")
            if self._binned
            else tr("The bin is empty.")
        )
        self.arrange(hint(note), (self.list, 1), buttons=[self.restore], width=520, height=380)
        self.list.doubleClicked.connect(self._restore)

    def _line(self, index: int) -> tuple[str, str]:
        binned = self._binned[index]
        name = " ".join(read_entry(binned.file).name.split()) or printable(binned.origin.stem)
        return name, f"{moment(binned.time)} · {printable(binned.origin.name)}"

    def _restore(self) -> None:
        self.close_then(partial(self._take_back, self._binned[self.list.currentIndex().row()]))
