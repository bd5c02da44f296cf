"""The manual, in a window beside the one that it explains."""

import re
from os.path import normpath
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeyEvent, QKeySequence, QTextBlock, QTextCursor
from PySide6.QtWidgets import QApplication, QFrame, QListWidget, QWidget

from desktop._window.dialogs.manual_style import blocks_of, restyle
from rules._model.parsing import search_key
from ui._language import language, tr
from ui._resources import MANUAL
from ui._widgets.buttons import Button
from ui._widgets.entries import Entry
from ui._widgets.labels import hint
from ui._widgets.layouts import column, row
from ui._widgets.listing import TextView
from ui._widgets.scrollbars import slim
from ui._widgets.theme import px

FIRST_PAGE = "premiers-pas.md"


def pages() -> list[Path]:
    """Those for players and GMs. The others are reached by links."""
    guides = [FIRST_PAGE, "playing.md", "party.md", "carnet.md", "printing.md", "fichiers.md", "installer.md"]
    return [
        *(MANUAL / name for name in guides),
        *sorted((MANUAL / "jeux").glob("*.md")),
        MANUAL / "ecrire-un-jeu.md",
        MANUAL / "reference-des-jeux.md",
    ]


def anchor(heading: str) -> str:
    """As GitHub makes them, so that one link serves in both places."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def open_manual(window: QWidget, in_view: QWidget | None = None) -> None:
    """At the `help_page` of the nearest widget that has one, from the focus outwards."""
    focus = QApplication.focusWidget()
    page = (
        _page_for(focus if focus and focus.window() is window else None) or _page_for(in_view) or FIRST_PAGE
    )
    direct = Qt.FindChildOption.FindDirectChildrenOnly
    manual = window.findChild(ManualWindow, options=direct) or ManualWindow(window)
    name, _hash, section = page.partition("#")
    manual.show()
    manual.go_to(MANUAL / name, section)
    manual.raise_()
    manual.activateWindow()


def _page_for(widget: QWidget | None) -> str:
    while widget and not getattr(widget, "help_page", ""):
        widget = widget.parentWidget()
    return getattr(widget, "help_page", "")


class ManualWindow(QWidget):
    accessible_role = "Window"

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(tr("Feuillet's manual"))
        self._texts = {page: page.read_text("utf-8") for page in pages()}
        self.page, self._earlier = MANUAL / FIRST_PAGE, list[tuple[Path, int]]()
        self.search, self.text = Entry(tr("Search the manual")), TextView(tr("Manual"), 22)
        self.search.setPlaceholderText(tr("Search…"))
        self.contents = slim(QListWidget())
        self.contents.setAccessibleName(tr("Contents"))
        self.contents.setFrameShape(QFrame.Shape.NoFrame)
        self.contents.setFixedWidth(px(230))
        self.contents.setSpacing(px(3))
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.addItems([text.partition("\n")[0].lstrip("# ") for text in self._texts.values()])
        self.text.setOpenLinks(False)
        self._back = Button("", self._go_back, look="quiet", icon="undo-2", tip=tr("Previous page"))
        self._note = hint()
        side = column(row((self.search, 1), self._back), self._note, (self.contents, 1))
        self.setLayout(row(side, (self.text, 1), gap=10, margin=10))
        self.resize(QSize(px(1000), px(680)).boundedTo(self.screen().availableSize()))
        self.contents.currentRowChanged.connect(self._chosen)
        self.text.anchorClicked.connect(self._follow)
        self.search.edited.connect(self._filter)
        self.search.returnPressed.connect(self._find_next)
        self._filter("")
        self.text.setFocus()

    def go_to(self, page: Path, section: str = "") -> None:
        if not self.text.document().isEmpty():
            self._earlier.append((self.page, self.text.verticalScrollBar().value()))
        self._load(page)
        for block in blocks_of(self.text.document()) if section else ():
            if block.blockFormat().headingLevel() and anchor(block.text()) == section:
                self._scroll_to(block)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()
        elif event.matches(QKeySequence.StandardKey.Find):
            self.search.setFocus()
            self.search.selectAll()

    def _load(self, page: Path) -> None:
        self.page = page
        self.text.setMarkdown(page.read_text("utf-8"))
        restyle(self.text.document(), page.parent)
        self._back.setEnabled(bool(self._earlier))
        self.contents.blockSignals(True)
        self.contents.setCurrentRow(list(self._texts).index(page) if page in self._texts else -1)
        self.contents.blockSignals(False)

    def _scroll_to(self, block: QTextBlock) -> None:
        self.text.setTextCursor(QTextCursor(block))
        top = self.text.document().documentLayout().blockBoundingRect(block).top()
        self._scroll(round(top) - px(10))

    def _scroll(self, top: int) -> None:
        self.text.document().documentLayout().documentSize()  # finishes the layout, which gives the range
        self.text.verticalScrollBar().setValue(top)

    def _chosen(self, place: int) -> None:
        if place >= 0:
            self.go_to(list(self._texts)[place])
            self._find_next()

    def _go_back(self) -> None:
        page, scroll = self._earlier.pop()
        self._load(page)
        self._scroll(scroll)

    def _follow(self, link: QUrl) -> None:
        page = Path(normpath(self.page.parent / link.path())) if link.path() else self.page
        if not link.isRelative():
            QDesktopServices.openUrl(link)
        elif page.suffix == ".md" and page.is_file():
            self.go_to(page, link.fragment(QUrl.ComponentFormattingOption.FullyDecoded))
        elif page.exists():
            QDesktopServices.openUrl(QUrl.fromLocalFile(page))

    def _filter(self, words: str) -> None:
        found = [page for page, text in self._texts.items() if search_key(words) in search_key(text)]
        for place, page in enumerate(self._texts):
            self.contents.setRowHidden(place, page not in found)
        in_french = "" if language() == "fr" else tr("The manual is in French.")
        self._note.tell(in_french if found else tr("Nothing matches."))
        if words and found:
            self._load(self.page if self.page in found else found[0])
            self._find_next()

    def _find_next(self) -> None:
        """Selects the next paragraph that holds the words, whatever their accents."""
        words, after = search_key(self.search.text()), self.text.textCursor().selectionEnd()
        found = [
            each for each in blocks_of(self.text.document()) if words and words in search_key(each.text())
        ]
        if found:
            cursor = QTextCursor(next((each for each in found if each.position() >= after), found[0]))
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            self.text.setTextCursor(cursor)
