"""What a click on a link shows: the entry in brief, without leaving the text."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from rules._model.links import plain_text
from rules._model.lore import Lore
from rules._model.text import _, joined
from rules._party.lore import mentions_of
from ui._fonts import Face
from ui._language import tr
from ui._links.notebook import ICONS, Notebook
from ui._text.meetings import when_met
from ui._widgets.buttons import Button
from ui._widgets.drawing import accent_of, painter_on
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import column, row
from ui._widgets.popups import Popup
from ui._widgets.portraits import draw_portrait
from ui._widgets.theme import px

_WIDTH, _MOST_LETTERS = 380, 320


class Thumbnail(QWidget):
    accessible_role = "Graphic"

    def __init__(self, notebook: Notebook, entry: Lore) -> None:
        super().__init__()
        self._picture, self._icon = notebook.document.picture(entry.picture), ICONS[entry.kind]
        self.setAccessibleName(tr("Picture"))
        self.setFixedSize(QSize(px(72), px(84)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            draw_portrait(painter, self.rect(), self._picture, "", accent_of(self), icon=self._icon)


def show_card(notebook: Notebook, entry_id: str, anchor: QWidget, at: QPoint) -> None:
    """A link to a member, or to an entry that is gone, has no card."""
    if (entry := notebook.entry(entry_id)) is None:
        return

    def closing(then: Callable[[], object]) -> Callable[[], object]:
        return lambda: (popup.close(), then())

    def brief(text: str) -> str:
        words = plain_text(text, notebook.names()).strip()
        return words if len(words) <= _MOST_LETTERS else f"{words[:_MOST_LETTERS]}…"

    met = when_met(mentions_of(notebook.document.value, entry_id))
    lines = [
        Label(entry.caption, face=Face.STRONG, size=16, wrap=True),
        hint(joined([entry.kind, met], " · ")),
    ]
    if text := brief(entry.text):
        lines.append(Label(text, wrap=True))
    if secret := brief(entry.secret):
        lines.append(
            Label(_("{where}: {cause}", where=_("Secret"), cause=secret), face=Face.ITALIC, wrap=True)
        )
    buttons = [Button(tr("Open in the notebook"), closing(lambda: notebook.show(entry_id)))]
    if notebook.party:
        show = closing(lambda: notebook.play("reveal", entry=entry_id))
        buttons.append(Button(tr("Show to the players"), show, icon="monitor"))
    body = row(column(Thumbnail(notebook, entry), None), (column(*lines, None, gap=3), 1), gap=10)
    popup: Popup = Popup(anchor, column(body, row(*buttons, None), margin=10))
    height = max(popup.heightForWidth(px(_WIDTH)), popup.minimumSizeHint().height())
    popup.open(_WIDTH, height * 100 // px(100) + 2, at + QPoint(0, px(10)))
    buttons[0].setFocus()
