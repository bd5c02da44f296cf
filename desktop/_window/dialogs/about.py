"""What Feuillet says of itself, and the licences of what it is made with."""

from importlib.metadata import version

from PySide6.QtWidgets import QWidget

from desktop._game_files import shipped_ids
from desktop._licences import licences
from desktop._window.dialogs.dialog import Dialog
from rules._registry import game_info
from ui._fonts import Face
from ui._language import tr, translate
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import row
from ui._widgets.listing import TextView
from ui._widgets.pickers import Combo
from ui._widgets.theme import font, legible


class AboutDialog(Dialog):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window, tr("About Feuillet"))
        paragraphs = [
            tr(
                "Character sheets and a GM's board for five French tabletop games. It never uses the network."
            ),
            tr("The games belong to their authors. Feuillet is free software, under the MIT licence."),
            tr("It is made with Python, and with Qt under the LGPL."),
        ]
        credits, texts = (translate(game_info(each).attribution) for each in shipped_ids()), licences()
        self.parts, self.text = (
            Combo(tr("Licences"), [(name, name) for name in texts]),
            TextView(tr("Licence")),
        )
        self.text.setFont(font(size=13))
        self.parts.edited.connect(lambda name: self.text.setPlainText(texts[name]))
        self.parts.set_value("Feuillet")
        self.text.setPlainText(texts["Feuillet"])
        self.arrange(
            Label(f"Feuillet {version('feuillet')}", face=Face.CINZEL, size=22, colour=legible()),
            Label(" ".join(paragraphs), wrap=True),
            Label("\n".join(credits), size=12, wrap=True),
            row(hint(tr("Licences"), wrap=False), self.parts, None),
            (self.text, 1),
            buttons=[],
            width=680,
            height=620,
        )
