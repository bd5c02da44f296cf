"""The one small sign that marks what is Feuillet's and not the game's. It opens to the reason."""

from collections.abc import Sequence

from ui._language import tr, translate
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, set_tip
from ui._widgets.layouts import column
from ui._widgets.theme import Theme, px

SIGN = "◊"


class OursSign(Button):
    def __init__(self, reasons: Sequence[object] = ()) -> None:
        super().__init__(SIGN, self._open, look="quiet")
        self.setAccessibleName(tr("Our rulings"))
        self.setFixedHeight(px(20))
        self.show_reasons(reasons)

    def show_reasons(self, reasons: Sequence[object]) -> None:
        lines = dict.fromkeys(map(translate, reasons))
        self.text_in_full = "\n".join([tr("The game's text is silent, so we have decided:"), *lines])
        set_tip(self, self.text_in_full)
        if self.parentWidget() or not lines:
            self.setVisible(bool(lines))

    def _open(self) -> None:
        from ui._widgets.popups import Popup

        label = Label(self.text_in_full, wrap=True)
        Popup(self, column(label, margin=10)).open(
            290, round(label.heightForWidth(px(270)) / Theme.scale) + 24
        )
