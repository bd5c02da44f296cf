"""Which of a party's pages to print: its members' sheets, its foes, an encounter or its chronicle."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop._printing import Pack, changed_since_printed, chronicle_pack, foes_pack, notebook_pack
from desktop._window.documents.open_file import OpenFile
from rules._model.text import Text, _, joined
from ui._language import tr
from ui._widgets.layouts import boxed, column
from ui._widgets.pickers import Combo, Flag

if TYPE_CHECKING:
    from ui._board.party_controller import PartyController


class PartyPages:
    def __init__(self, controller: "PartyController", which: str) -> None:
        self.controller, self.which = controller, which
        self.ids, self.duplex = controller.loaded.everyone(), False

    def options(self) -> list[tuple[str, Text]]:
        party = self.controller.party
        encounters = [each for each in party.encounters if any(foe.known for foe in each.foes)]
        foes: list[tuple[str, Text]] = [("foes", _("The foes on the table"))] * any(
            each.known for each in party.foes
        )
        return [
            ("", _("The party pack")),
            *foes,
            *((each.id, joined([_("Encounter"), each.name], " · ")) for each in encounters),
            *(
                [("revealed", _("The notebook, for the players")), ("notebook", _("The GM's notebook"))]
                if party.lore
                else []
            ),
            ("chronicle", _("Chronicle")),
            ("private", _("The GM's chronicle")),
        ]

    def pack(self) -> Pack:
        from rules._party.foes import foes_of

        loaded, party = self.controller.loaded, self.controller.party
        if self.which in ("chronicle", "private"):
            return chronicle_pack(loaded, private=self.which == "private")
        if self.which in ("revealed", "notebook"):
            return notebook_pack(loaded, self.controller.document.picture, private=self.which == "notebook")
        if self.which == "foes":
            return foes_pack(loaded, party.title, party.foes)
        for each in (each for each in party.encounters if each.id == self.which):
            return foes_pack(loaded, each.name or party.title, foes_of(each, party.bestiary), each.notes)
        files = [each for key, each in self.controller.documents.items() if key in self.ids]
        sheets = [each.stored for each in files if isinstance(each, OpenFile)]
        return Pack(sheets, loaded, self.controller.problems, self.duplex)


class PartyPagesForm(QWidget):
    edited = Signal()

    def __init__(self, pages: PartyPages) -> None:
        super().__init__()
        self._pages, loaded = pages, pages.controller.loaded
        self.which = Combo(tr("What to print"), pages.options())
        self.which.set_value(pages.which)
        marks = {True: _("changed since it was printed"), None: _("never printed here"), False: ""}
        self.members = {
            key: Flag(joined([each.character.title, marks[changed_since_printed(each.character)]], " · "))
            for key, each in loaded.members.items()
        }
        for key, flag in self.members.items():
            flag.set_value(key in pages.ids)
        self.duplex = Flag(tr("Start each character on a new leaf"))
        self._ticks = boxed(column(*self.members.values(), self.duplex, gap=1))
        self.setLayout(column(self.which, self._ticks))
        self._ticks.setHidden(bool(pages.which))
        self.which.edited.connect(self._read)
        for editor in (self.duplex, *self.members.values()):
            editor.edited.connect(self._read)

    def _read(self) -> None:
        self._pages.which, self._pages.duplex = self.which.value, self.duplex.value
        self._pages.ids = [key for key, flag in self.members.items() if flag.value]
        self._ticks.setHidden(bool(self.which.value))
        self.edited.emit()
