"""A card of a sheet. It shows the warnings that concern its fields."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QRegion, QResizeEvent
from PySide6.QtWidgets import QWidget

from rules._core.game import Notice
from rules._model.text import _, joined
from ui._blocks.binding import paths_under, related
from ui._language import tr, translate
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, set_tip
from ui._widgets.layouts import Item, column, row
from ui._widgets.panels import Panel, Surface
from ui._widgets.theme import colours, px


class Card(Panel):
    def __init__(
        self, view_model: CharacterViewModel, title: object, *items: Item, beside: Item = None, gap: int = 6
    ) -> None:
        super().__init__(
            title, *items, beside=beside, face=view_model.heading, accent=view_model.accent, gap=gap
        )
        self._view_model = view_model
        self.mark: Button | None = None  # it floats over the heading, so that it moves nothing
        view_model.watch(self, self._concerning, self._show)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        if self.mark:
            self.mark.adjustSize()
            self.mark.move((self.width() - self.mark.width()) // 2 + px(20), px(6))

    def _concerning(self) -> list[Notice]:
        paths = [path for path, _widget in paths_under(self)] if self._view_model.warnings else []
        return [each for each in self._view_model.warnings if any(related(each.path, path) for path in paths)]

    def _show(self, notices: list[Notice]) -> None:
        if notices and self.mark is None:
            self.mark = warnings_chip(self._view_model, "", self._concerning)
            self.mark.setParent(self)
            self.resizeEvent(None)
        if self.mark:
            set_tip(self.mark, text := joined((each.text for each in notices), "\n"))
            self.mark.setAccessibleName(translate(text))
            self.mark.setVisible(bool(notices))
            self.edge = colours().warning if notices else colours().line
            inside = self.rect().adjusted(self.radius, self.radius, -self.radius, -self.radius)
            self.update(QRegion(self.rect()) - QRegion(inside))


def warnings_chip(
    view_model: CharacterViewModel, text: str, notices: Callable[[], Sequence[Notice]]
) -> Button:
    """A click lists them, each with a way to its field and the GM's permission."""

    def list_them() -> None:
        from ui._widgets.popups import Popup

        lines = column(*(warning_line(view_model, each) for each in notices()[:8]), margin=6)
        popup = Popup(chip.window(), lines)
        for button in popup.findChildren(Button):
            button.clicked.connect(popup.close)
        popup.open(
            420,
            round(lines.heightForWidth(px(420)) / px(100) * 100),
            chip.mapTo(chip.window(), chip.rect().bottomLeft()),
        )

    chip = Button(
        text,
        list_them,
        look="warning",
        icon="triangle-alert",
        tip=joined((each.text for each in notices()), "\n"),
    )
    return chip


def warning_line(view_model: CharacterViewModel, notice: Notice) -> QWidget:
    c = colours()
    allow = Button(
        tr("Allow"), partial(_allow, view_model, notice), look="warning", tip=tr("The GM allows this")
    )
    text = Label(notice.text, size=13, colour=c.warning, wrap=True)
    return Surface(
        column(
            row((text, 1), Button(tr("Show"), partial(view_model.go_to, notice.path), look="warning"), allow),
            margin=5,
        ),
        c.warning_fill,
        radius=5,
    )


def _allow(view_model: CharacterViewModel, notice: Notice) -> None:
    allowed = tuple(dict.fromkeys([*view_model.model.allowed_warnings, notice.id]))
    view_model.change(_("Allowed by the GM"), lambda character: character.replace(allowed_warnings=allowed))
