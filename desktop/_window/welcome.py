"""The first screen: the games as cards, and the GM's way in."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop._game_files import own_ids, shipped_ids
from desktop._storage.examples import example_portrait
from rules._registry import game_ids, game_info
from ui._fonts import Face
from ui._language import tr
from ui._sheet.sheet import page_of
from ui._widgets.buttons import Button
from ui._widgets.drawing import painter_on, rounded
from ui._widgets.labels import Label
from ui._widgets.layouts import Columns, column, flow, row
from ui._widgets.panels import Surface
from ui._widgets.portraits import draw_portrait
from ui._widgets.theme import colours, legible, px

if TYPE_CHECKING:
    from desktop._window.commands.all import Commands

_ACROSS = 3
_IN_VIEW = 6  # cards, without scrolling


class GameCard(Surface):
    def __init__(
        self,
        title: str,
        blurb: object,
        accent: str,
        new: Button,
        example: Button,
        portrait: tuple[str, str] | None = None,
        emblem: str = "",
    ) -> None:
        self.accent, self.new, self.example, self._portrait = accent, new, example, portrait or ("", "")
        self._icon = emblem or ("dices" if portrait else "users")
        for button in (new, example):
            button.setAccessibleName(f"{button.words}, {title}")
        heading = Label(title, face=Face.CINZEL, size=17, colour=legible(accent), wrap=True)
        heading.setFixedHeight(px(64))
        heading.setContentsMargins(px(66), 0, 0, 0)
        layout = column(heading, Label(blurb, wrap=True), None, flow(new, example), gap=10)
        layout.setContentsMargins(px(14), px(22), px(14), px(14))
        super().__init__(layout, edge=colours().line)
        self.setFixedHeight(px(236))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with painter_on(self) as painter:
            place = QRect(px(14), px(22), px(55), px(64))
            picture, framing = self._portrait
            draw_portrait(painter, place, picture, "", legible(self.accent), framing, self._icon)
            painter.setClipRect(0, 0, self.width(), px(7))
            rounded(painter, self.rect(), legible(self.accent), radius=self.radius)


class Welcome(QWidget):
    def __init__(self, commands: "Commands") -> None:
        super().__init__()
        self.cards = {
            game_id: self._game_card(commands, game_id)
            for game_id in (*own_ids(), *game_ids(), *shipped_ids())
        }
        self.party = GameCard(
            tr("For the GM"),
            tr("Follow the health of a whole party, prepare foes and run the fights, whatever the game."),
            "",
            Button(tr("New party"), commands.opening.new_party, look="primary"),
            Button(tr("Open the example"), commands.opening.example_party),
        )
        cards = list(self.cards.values())
        cards.insert(_IN_VIEW - 1, self.party)
        heading = column(
            Label("Feuillet", face=Face.CINZEL, size=34, colour=legible()),
            Label(
                tr("Choose a game. Each change is saved as you go, and can be undone."), size=16, wrap=True
            ),
            gap=0,
        )
        self.others = Button(tr("New game…"), commands.opening.new_game)
        top = row(
            (heading, 1), self.others, Button(tr("Open a file…"), commands.opening.open_file), margin=10
        )
        lines = [
            Columns(*([card] for card in cards[at : at + _ACROSS])) for at in range(0, len(cards), _ACROSS)
        ]
        self.setLayout(column(page_of(top, *lines), margin=10))

    def take_focus(self) -> None:
        self.setFocus()

    @staticmethod
    def _game_card(commands: "Commands", game_id: str) -> GameCard:
        card = game_info(game_id)
        new = Button(tr("New"), partial(commands.opening.new_character, game_id), look="primary")
        example = Button(
            tr("Open the example"), partial(commands.opening.new_character, game_id, example=True)
        )
        return GameCard(
            card.title, card.blurb, card.accent, new, example, example_portrait(game_id), card.emblem
        )
