"""The rows of the Gifts on the Play tab, with their tick boxes."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from rules._model.text import Catalogue
from rules.games.arthur._character import MOST_SPENT
from rules.games.arthur._derived import left, spendable
from rules.games.arthur._enums import LEGENDARY, Gift
from ui._blocks.binding import edits, shown_when
from ui._blocks.derived import DerivedBadge
from ui._blocks.pips import Pips
from ui._fonts import Face
from ui._games.arthur.ratings import level_entry, level_word, roll_link
from ui._model.view_model import CharacterViewModel
from ui._pips import Pip
from ui._widgets.buttons import Button
from ui._widgets.drawing import CENTRE, accent_of, painter_on, rounded, write
from ui._widgets.labels import hint, set_tip
from ui._widgets.theme import colours, font, px, wash

_ = Catalogue("arthur")


class GiftBoxes(Pips):
    """A numbered box for each level, crossed from the top down: the last one standing is the Gift's level."""

    def __init__(self, view_model: CharacterViewModel, gift: Gift) -> None:
        self._view_model, self._gift = view_model, gift
        super().__init__(view_model, _("{gift}: levels lost", gift=gift), self._boxes, self._tick, size=22)
        self.setFixedWidth(LEGENDARY * (px(22) + px(6)))
        policy = self.sizePolicy()
        policy.setVerticalPolicy(QSizePolicy.Policy.Expanding)  # the lines share the card's spare height
        self.setSizePolicy(policy)
        edits(self, f"gifts.{gift}.spent")

    def paintEvent(self, event: QPaintEvent) -> None:
        c, accent = colours(), accent_of(self)
        with painter_on(self) as painter:
            for index in range(len(self.pips), LEGENDARY):
                rounded(painter, self.box(index).adjusted(px(9), px(9), -px(9), -px(9)), c.line, radius=2)
            for index, pip in enumerate(self.pips):
                box = self.box(index)
                if pip.state == "full":
                    rounded(painter, box, wash(accent, 0.1), accent, 3, 1.5)
                    write(painter, box, str(index + 1), accent, font(Face.STRONG, 13), CENTRE)
                else:
                    rounded(painter, box, c.field, c.muted, 3)
                    cross = box.adjusted(px(5), px(5), -px(5), -px(5))
                    painter.setPen(QPen(QColor(c.danger), px(2.2), c=Qt.PenCapStyle.RoundCap))
                    painter.drawLine(cross.topLeft(), cross.bottomRight())
                    painter.drawLine(cross.topRight(), cross.bottomLeft())
            if self.hasFocus():
                rounded(painter, self.box(self._cursor).adjusted(-3, -3, 3, 3), None, c.ink, 5, 1.5)

    def _boxes(self) -> list[Pip]:
        hero = self._view_model.model
        count = min(spendable(hero, self._gift), MOST_SPENT)
        standing = count - hero.gift(self._gift).spent
        return [
            Pip("full", tip=_("Cross out: this level is lost"))
            if index < standing
            else Pip("crossed", tip=_("Rub out: this level is back"))
            for index in range(count)
        ]

    def _tick(self, index: int) -> None:
        standing = index if self.pips[index].state == "full" else index + 1
        self._view_model.set(f"gifts.{self._gift}.spent", len(self.pips) - standing)


def _recover_button(view_model: CharacterViewModel, gift: Gift) -> Button:
    tip = _("{gift}: recover, in a scene or a whole day", gift=gift)
    button = Button(
        "", partial(view_model.prepare, "recover", gift=gift), look="quiet", icon="undo-2", tip=tip
    )
    policy = button.sizePolicy()
    policy.setRetainSizeWhenHidden(True)  # or the columns would shift at the first loss
    button.setSizePolicy(policy)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the header has it for the keyboard
    return shown_when(view_model, lambda: view_model.model.gift(gift).spent, button)


def _left(view_model: CharacterViewModel, gift: Gift) -> int:
    return left(view_model.model, gift)


def gift_rows(view_model: CharacterViewModel) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(px(6))
    grid.setVerticalSpacing(px(1))
    grid.setColumnStretch(0, 1)
    grid.addWidget(hint(_("Level"), wrap=False), 0, 1, CENTRE)
    grid.addWidget(hint(_("Tick the levels lost"), wrap=False), 0, 2, CENTRE)
    grid.addWidget(hint(_("As it stands"), wrap=False), 0, 3, 1, 2)
    # Column by column, since Tab follows this order and should run through the levels first.
    for line, gift in enumerate(Gift, 1):
        roll = partial(view_model.prepare, "test", gift=gift)
        name = roll_link(gift.label, roll)
        name.setFont(font(Face.CINZEL, 15))
        set_tip(name, view_model.field_type(f"gifts.{gift}").meta.hint)
        grid.setRowStretch(line, 1)
        grid.addWidget(name, line, 0)
        grid.addWidget(level_entry(view_model, f"gifts.{gift}.level", gift.label, roll), line, 1, CENTRE)
    for line, gift in enumerate(Gift, 1):
        grid.addWidget(GiftBoxes(view_model, gift), line, 2)
        grid.addWidget(DerivedBadge(view_model, f"effective.{gift}", 16), line, 3)
        grid.addWidget(level_word(view_model, partial(_left, view_model, gift)), line, 4)
        grid.addWidget(_recover_button(view_model, gift), line, 5)
    return grid
