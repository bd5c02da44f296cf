"""The top of every sheet, always in view: who it is, how it fares, and what is most often done."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from rules._core.game import Notice, State
from rules._core.goals import Progress, progress_of
from rules._core.report_text import state_name
from rules._model.text import Text, joined
from ui._blocks.binding import field, shown_when
from ui._blocks.card import warnings_chip
from ui._blocks.portrait import Picture
from ui._language import tr, translate, trn
from ui._model.view_model import CharacterViewModel
from ui._sheet.layout import QuickAction, Screen
from ui._sheet.quick_bar import QuickBar
from ui._widgets.buttons import Button, Look
from ui._widgets.chip_line import ChipLine
from ui._widgets.drawing import accent_of, painter_on
from ui._widgets.labels import OneLine
from ui._widgets.layouts import Columns, column, row
from ui._widgets.menu_button import menu_button
from ui._widgets.theme import colours, font, px, wash

_MOST_CHIPS = 40


class Header(QWidget):
    def __init__(self, view_model: CharacterViewModel, screen: Screen) -> None:
        super().__init__()
        self._view_model = view_model
        self.name = field(view_model, "name")
        self.name.bare = True
        self.name.setPlaceholderText(tr("Name"))
        self.name.setFixedHeight(px(34))
        self.name.setMinimumWidth(px(270))  # with less, the vitals move below
        view_model.watch(self, lambda: len(view_model.model.name) > 22, self._size_name)
        subtitle = OneLine()
        subtitle.set_colour(colours().muted)
        view_model.watch(subtitle, self._subtitle, subtitle.setText)
        self.chips = ChipLine()
        view_model.watch(
            self,
            lambda: (
                view_model.states[:_MOST_CHIPS],
                view_model.warnings,
                progress_of(view_model.model),
                self._pending(),
            ),
            lambda shown: self.chips.show_chips(self._chips(shown)),
        )
        subtitle.setContentsMargins(px(6), 0, 0, 0)
        self.chips.setContentsMargins(px(6), 0, 0, 0)
        who = row(
            column(Picture(view_model, "portrait", 72, 84), None),
            (column(self.name, subtitle, self.chips, None, gap=2), 1),
            gap=8,
        )
        self.menu = menu_button(tr("Every action of this character"), self._list_actions, text=tr("Actions"))
        self.quick = QuickBar(view_model, screen.quick or [QuickAction("add_state")], self.menu)
        for widget in () if screen.quick else (self.quick.amount, self.quick.preview, *self.quick.buttons):
            widget.hide()  # A sheet that takes no damage, such as a party's, keeps only its menu.
        layout = column(Columns([who], [screen.vitals(view_model)]), self.quick, gap=7)
        layout.setContentsMargins(px(12), px(9), px(12), px(4))
        self.setLayout(layout)
        shown_when(
            view_model,
            lambda: not view_model.model.creating or view_model.model.building != "hand",
            self.quick,
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            painter.fillRect(self.rect(), colours().card)
            painter.fillRect(0, self.height() - 2, self.width(), 2, wash(accent_of(self), 0.7))

    def _size_name(self, long: bool) -> None:
        self.name.setFont(font(self._view_model.heading, 17 if long else 22))

    def _subtitle(self) -> str:
        view_model = self._view_model
        return translate(view_model.game.summary(view_model.model).subtitle) or view_model.game.info.title

    def _pending(self) -> list[Text]:
        character = self._view_model.model
        return [] if character.creating else self._view_model.game.creation.pending(character)

    def _chips(
        self, shown: tuple[list[State], list[Notice], Progress | None, list[Text]]
    ) -> Iterator[QWidget]:
        states, warnings, goal, pending = shown
        if pending:
            text = pending[0] if len(pending) == 1 else tr("Choices are waiting")
            yield Button(
                text,
                self._view_model.reopen_steps,
                look="primary",
                icon="sparkles",
                tip=joined(pending, "\n"),
            )
        for state in sorted(states, key=lambda each: not each.grave):
            remedy = state.remedy and partial(self._view_model.offer, state.remedy)
            look: Look = "danger" if state.grave else "chip"
            yield Button(
                state_name(state), remedy, look=look, icon="skull" if state.grave else "", tip=state.hint
            )
            if state.worsens:
                yield Button(
                    state.worsens.label, partial(self._view_model.offer, state.worsens), look="warning"
                )
        if warnings:
            text = trn("{count} warning", "{count} warnings", len(warnings))
            yield warnings_chip(self._view_model, text, lambda: warnings)
        if goal:
            tip = (
                tr("You can afford it: click to buy it.")
                if goal.is_reached
                else tr("What you are saving for")
            )
            icon = "check" if goal.is_reached else "pin"
            yield Button(goal.text, partial(self._pursue, goal), look="chip", icon=icon, tip=tip)

    def _pursue(self, goal: Progress) -> None:
        from ui._blocks import shop

        if goal.is_reached:
            shop.pursue_goal(self._view_model, goal.buying)
        else:
            shop.choose_goal(self._view_model, self.chips)

    def _list_actions(self, menu: QMenu) -> None:
        from ui._blocks.action_menu import list_actions

        list_actions(menu, self._view_model.model, self._view_model.prepare)
        if self._view_model.game.creation.reopens and not self._view_model.model.creating:
            menu.addSeparator()
            menu.addAction(tr("Go over the steps again"), self._view_model.reopen_steps)
