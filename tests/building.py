"""Building a character in the whole application, in French, by the mouse, counting clicks and keys."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from rules._core import engine
from tests.pdf_reading import read_pdf, squeezed
from tests.using import answer_file_dialog, button, click, dialog_of, editor, type_in
from ui._guide.scores import ScoreLine
from ui._widgets.popups import SearchPopup


class Journey:
    def __init__(self, launch, game_id):
        self.window, self.clicks, self.keys = launch(language="fr", guided=True), 0, 0
        self._click(self.window.view.cards[game_id].new)
        self.guide, self.view_model = self.window.view.guide, self.window.view.view_model

    @property
    def character(self):
        return self.view_model.model

    @property
    def page(self):
        return self.guide.page(self.guide.current)

    def choose(self, *labels):
        """Cards, ideas or buttons of the step in view."""
        for label in labels:
            self._click(button(self.page, label))

    def step(self, label):
        self._click(next(each for each in self.guide.buttons if each.words == label))

    def next(self):
        self._click(self.guide.next)

    def adjust(self, path, steps):
        line = next(each for each in self.page.findChildren(ScoreLine) if each.editor.paths == (path,))
        for _step in range(abs(steps)):
            self._click(line.plus if steps > 0 else line.minus)

    def write(self, path, text):
        self._click(editor(self.page, path))
        self._type(text)

    def search(self, text):
        """Takes the first result of the step's first search."""
        self.choose("Chercher, ou saisir un autre nom")
        popup = QApplication.activePopupWidget()
        assert isinstance(popup, SearchPopup)
        self._type(text)
        place = popup.list.visualRect(popup.list.currentIndex()).center()
        QTest.mouseClick(popup.list.viewport(), Qt.MouseButton.LeftButton, pos=place)
        self.clicks += 1

    def finish(self, pdf):
        """From the last step: checks that it is legal, prints it, and returns the text without spaces."""
        assert self.guide.current == len(self.guide.steps) - 1
        assert engine.todo_of(self.view_model.game, self.character) == self.view_model.warnings == []
        self.choose("Aperçu et impression…")
        self._click(button(dialog_of(self.window), "Exporter en PDF…"))
        answer_file_dialog(self.window, pdf)
        self.clicks += 1
        self.next()
        assert self.window.view.guide is None and self.window.view.header.isVisible()
        return squeezed(read_pdf(pdf.read_bytes()))

    def _click(self, widget):
        if (area := getattr(self, "guide", None) and self.page) and isinstance(area, QScrollArea):
            area.ensureWidgetVisible(widget)
        click(widget)
        self.clicks += 1

    def _type(self, text):
        type_in(text)
        self.keys += len(text)
