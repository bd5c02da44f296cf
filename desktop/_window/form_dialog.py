"""A filled form has come back: what the friend changed, in words, to take as one step."""

from PySide6.QtWidgets import QWidget

from desktop._forms.merging import answers_to, with_answers
from desktop._forms.reading import Returned
from desktop._window.dialogs import Dialog
from rules._core.errors import FeuilletError
from rules._core.text import _, joined
from ui._fonts import Face
from ui._language import tr
from ui._model.document import CharacterDocument
from ui._model.workspace import Workspace
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import Item, boxed, column, scrolling
from ui._widgets.pickers import Flag, Segments
from ui._widgets.theme import colours


class FormDialog(Dialog):
    help_page = "printing.md#jouer-sans-feuillet"

    def __init__(
        self, window: QWidget, workspace: Workspace, document: CharacterDocument, returned: Returned
    ) -> None:
        super().__init__(window, tr("Form of {name}", name=document.value.title))
        self._workspace, self._document = workspace, document
        self._answers = answers_to(document.value, returned)
        self.choices: list[Flag | Segments] = []
        free: list[Item] = []
        asked: list[Item] = []
        for each in self._answers:
            if each.clash:
                sides = [(False, _("Keep mine")), *[(True, _("Take the form's"))] * each.possible]
                self.choices.append(choice := Segments(each.text, sides))
                choice.edited.connect(self._check)
                told = [_("On the form: {change}", change=each.text), _("Here: {change}", change=each.clash)]
                asked += [Label(joined(told, "\n"), wrap=True), choice]
            else:
                self.choices.append(flag := Flag(each.text))
                flag.set_value(True)
                free.append(flag)
        unread: list[Item] = [Label(each, colour=colours().warning, wrap=True) for each in returned.unread]
        parts = {
            tr("Changed on the form"): free,
            tr("Changed on both sides: choose"): asked,
            tr("Could not be read, so left as it is"): unread,
        }
        lines = [
            item
            for title, items in parts.items()
            if items
            for item in (Label(title, face=Face.STRONG), *items)
        ]
        self.note = hint(tr("It can be undone.") if self._answers else tr("This form brings nothing new."))
        self.merge = Button(tr("Merge"), self._merge, look="primary")
        self.arrange(
            (scrolling(boxed(column(*lines, None))), 1),
            self.note,
            buttons=[self.merge],
            width=560,
            height=420 if lines else 130,
        )
        self._check()

    def _check(self) -> None:
        self.merge.setEnabled(bool(self.choices) and all(each.value is not None for each in self.choices))

    def _merge(self) -> None:
        taken = [answer for answer, choice in zip(self._answers, self.choices, strict=True) if choice.value]
        try:
            merged = with_answers(self._document.value, self._answers, taken)
        except FeuilletError as error:
            self.note.tell(error.message)
            return
        self._workspace.commit(self.windowTitle(), {self._document: merged}, self._document)
        self.accept()
