"""The print preview, with the choice of kind, paper and sections."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from desktop._printing import choices_in
from desktop._settings import Settings
from desktop._window.dialogs.dialog import Dialog
from desktop._window.dialogs.jobs import Job
from desktop._window.dialogs.party_pages import PartyPagesForm
from desktop._window.dialogs.print_jobs import PrintJob
from rules._core.withholding import UNLESS_ASKED
from rules._registry import game_ids, game_info, offered_ids
from ui._fonts import Face
from ui._language import tr, trn
from ui._paper.pagination import PrintedPage, undrawable_text
from ui._widgets.buttons import Button
from ui._widgets.drawing import painter_on, rounded
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import add_to, boxed, clear, column, row, scrolling
from ui._widgets.pickers import Combo, Flag, Segments
from ui._widgets.theme import colours, px

_GAP = 12


class PagesView(QWidget):
    """The pages one below the other, painted by the code that paints the PDF."""

    accessible_role = "Graphic"

    def __init__(self) -> None:
        super().__init__()
        self.pages: list[PrintedPage] = []
        self.setAccessibleName(tr("Preview"))

    def show_pages(self, pages: list[PrintedPage]) -> None:
        self.pages = pages
        self._fit()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            for index, printed in enumerate(self.pages):
                sheet = self._place(index)
                if sheet.intersects(QRectF(event.rect())):
                    rounded(painter, sheet, "white", colours().edge, 1)
                    painter.save()
                    painter.translate(sheet.topLeft())
                    painter.scale(*[sheet.width() / printed.size[0]] * 2)
                    printed.paint(painter)
                    painter.restore()

    def _place(self, index: int) -> QRectF:
        width, (across, down) = self.width() - _GAP, self.pages[index].size
        return QRectF(0, index * (width * down / across + _GAP), width, width * down / across)

    def _fit(self) -> None:
        self.setMinimumHeight(round(self._place(len(self.pages) - 1).bottom()) if self.pages else 0)


class PrintDialog(Dialog):
    help_page = "printing.md"

    def __init__(self, window: QWidget, settings: Settings, printing: PrintJob) -> None:
        super().__init__(window, tr("Preview and print"))
        self._settings, self.printing = settings, printing
        self._laying_out: Job[list[PrintedPage]] | None = None
        job = printing.job
        self.party = PartyPagesForm(printing.party) if printing.party else None
        kinds = [
            ("filled", tr("Filled")),
            ("pencil", tr("For pencil")),
            ("blank", tr("Blank")),
            ("fillable", tr("Form")),
        ]
        self.kind, self.paper = (
            Segments(tr("Kind"), kinds),
            Segments(tr("Paper"), [("a4", "A4"), ("letter", "Letter")]),
        )
        self.game = Combo(
            tr("Game"),
            [(each, game_info(each).title) for each in offered_ids()] if job.kind == "blank" else [],
        )
        self.attach = Flag(tr("Put the character's file in the PDF, so that it can be opened again"))
        self._about_the_file = hint(tr("What is left off the page is left out of that file too."))
        self.preview, self._sections, self.sections = PagesView(), column(gap=1), dict[str, Flag]()
        self._about, self._count, self._problem = (
            hint(),
            hint(),
            Label(size=13, colour=colours().warning, wrap=True),
        )
        for editor, value in (
            (self.kind, job.kind),
            (self.paper, job.paper),
            (self.attach, self.printing.attach),
            (self.game, game_ids()[0]),
        ):
            editor.set_value(value)
        self.export = Button(tr("Export a PDF…"), lambda: self.printing.ask_and_export(self), look="primary")
        self.print = Button(tr("Print…"), lambda: self.printing.ask_and_print(self), icon="printer")
        (self.kind if job.kind == "blank" else self.game).hide()
        side = column(
            self.party or Label(tr("Kind") if job.kind != "blank" else tr("Blank sheet"), face=Face.STRONG),
            self.kind,
            self.game,
            self._about,
            Label(tr("Paper"), face=Face.STRONG),
            self.paper,
            Label(tr("Sections"), face=Face.STRONG),
            self._sections,
            self.attach,
            self._about_the_file,
            self._problem,
            None,
            self._count,
        )
        options = scrolling(boxed(side))
        options.setFixedWidth(px(330))
        self.arrange(
            (row(options, (scrolling(self.preview), 1), gap=14), 1),
            buttons=[self.export, self.print],
            width=1020,
            height=720,
        )
        for editor in (self.kind, self.paper, self.attach):
            editor.edited.connect(self._refresh)
        self.game.edited.connect(self._change_game)
        if self.party:
            self.party.edited.connect(self._change_pages)
        self._list_sections()

    def _change_game(self, game_id: str) -> None:
        self.printing.use_blank_of(game_id)
        self._list_sections()

    def _change_pages(self) -> None:
        assert self.printing.party
        self.printing.pack = self.printing.party.pack()
        self._list_sections()

    def _list_sections(self) -> None:
        left_out = {key for key, flag in self.sections.items() if not flag.value}
        left_out |= set(UNLESS_ASKED) - self.sections.keys()
        clear(self._sections)
        self.sections = {key: Flag(label) for key, label in choices_in([self.printing.pack]).items()}
        for key, flag in self.sections.items():
            flag.set_value(key not in left_out)
            flag.edited.connect(self._refresh)
            add_to(self._sections, flag)
        self._refresh()

    def _refresh(self) -> None:
        printing, without = self.printing, [key for key, flag in self.sections.items() if not flag.value]
        if (self.paper.value, self.attach.value) != (printing.job.paper, printing.attach):
            self._settings.update(paper=self.paper.value, attach=self.attach.value)
        printing.job = printing.job._replace(
            kind="filled" if printing.pack.instead else self.kind.value,
            paper=self.paper.value,
            without=without,
        )
        printing.attach = self.attach.value
        self.attach.setEnabled(self.kind.value in ("filled", "pencil"))
        if self.party:
            for widget in (self.kind, self.attach, self._about, self._about_the_file):
                widget.setHidden(bool(printing.pack.instead))
        if self._laying_out:
            self._laying_out.stop()
        self._laying_out = printing.lay_out(self, self._show_pages)
        about = {
            "filled": tr("Everything as it stands today."),
            "pencil": tr("What changes in play is printed small, beside empty boxes."),
            "blank": tr("An empty sheet, to fill in by hand."),
            "fillable": tr(
                "A PDF that a friend fills in on screen. Drop it on this window when it comes back."
            ),
        }
        secret = tr("The GM's page leaves out foes and notes.") if printing.pack.loaded else ""
        self._about.tell("" if printing.pack.instead else f"{about[self.kind.value]} {secret}")

    def _show_pages(self, pages: list[PrintedPage]) -> None:
        self.preview.show_pages(pages)
        self._count.tell(trn("{count} page", "{count} pages", len(pages)))
        self._problem.tell(undrawable_text(pages))
