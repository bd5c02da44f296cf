"""The cards for what the user adds in any game. Each game puts them on the tab where a player would look."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from rules._core.actions import FollowUp
from rules._core.goals import progress_of
from rules._core.modifier_text import targets
from rules._core.powers import Power, counted_name, powers_of, sentence_of
from rules._model.roles import quantity_of
from ui._blocks.binding import field, repeat, shown_when
from ui._blocks.card import Card
from ui._blocks.derived import figure_line
from ui._blocks.table import table_card
from ui._fonts import Face
from ui._language import tr
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.folded import Folded
from ui._widgets.labels import Label
from ui._widgets.layouts import Item, row
from ui._widgets.panels import Surface
from ui._widgets.theme import colours, legible, px


def counters_card(view_model: CharacterViewModel) -> Card:
    return table_card(view_model, "counters", empty=tr("Anything that you count: rations, arrows, favours."))


def states_card(view_model: CharacterViewModel) -> Card:
    return table_card(
        view_model, "temporary_states", empty=tr("States of your own, with or without a duration.")
    )


def modifiers_card(view_model: CharacterViewModel) -> Card:
    return table_card(
        view_model,
        "modifiers",
        meta={"target": {"among": lambda character: list(targets(character).items())}},
        empty=tr("A named bonus or malus on any derived number, such as “+1, the GM's blessing”."),
    )


def goods_bar(view_model: CharacterViewModel, *, with_money: bool = True) -> QWidget:
    """It heads the tab of belongings: the purse, buying and selling, and a way to gain a companion."""

    def choose_purchase() -> None:
        from ui._blocks import shop

        shop.choose_purchase(view_model, buy)

    def choose_sale() -> None:
        from ui._blocks import shop

        shop.choose_sale(view_model, sell)

    purse: list[Item] = []
    for currency in (each for each in view_model.game.money if with_money or each.is_ours):
        purse += [Label(view_model.label(currency.path), face=Face.STRONG), field(view_model, currency.path)]
    buy: Button = Button(tr("Buy…"), choose_purchase, icon="coins")
    sell: Button = Button(tr("Sell…"), choose_sale)
    buttons = [buy, sell, goal_button(view_model)]
    companion = Button(
        tr("Companion or mount"),
        partial(view_model.offer, FollowUp("", "add_companion", of_party=True)),
        look="quiet",
        icon="plus",
    )
    layout = row(*purse, *buttons, None, companion, margin=6)
    layout.setContentsMargins(px(11), px(5), px(8), px(5))
    bar = Surface(layout, edge=colours().line)
    companion.setHidden(bool(view_model.prefix))
    return bar


def goal_button(view_model: CharacterViewModel) -> Button:
    def choose() -> None:
        from ui._blocks.shop import choose_goal

        choose_goal(view_model, button)

    button = Button(
        tr("Save for…"), choose, look="quiet", icon="pin", tip=tr("Keep what you are saving for in view.")
    )
    view_model.watch(
        button,
        lambda: progress_of(view_model.model),
        lambda goal: button.set_words(goal.text if goal else tr("Save for…")),
    )
    return button


def powers_card(view_model: CharacterViewModel, *lists: str) -> Card:
    """A click uses an item or a power of these lists, by default of any. It shows only while there is one."""

    def chips(powers: list[Power]) -> Iterator[QWidget]:
        for power in powers:
            use = partial(view_model.use_item, power.path, power.row.id)
            yield Button(
                counted_name(power.row), use, look="chip", tip=sentence_of(view_model.model, power.use.steps)
            )

    def at_hand() -> list[Power]:
        found = (each for each in powers_of(view_model.model) if not lists or each.path in lists)
        return [each for each in found if quantity_of(each.row) > 0]

    listed = repeat(view_model, at_hand, chips, wrap=True)
    title = Label(tr("At hand"), face=view_model.heading, size=15, colour=legible(view_model.accent))
    return shown_when(view_model, at_hand, Card(view_model, "", row(title, (listed, 1), gap=8)))


def folded_figures(view_model: CharacterViewModel, title: object, *starts: str, across: int = 3) -> Folded:
    """The derived values whose paths start so, for whoever wants to look one up."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(px(20))
    for at, path in enumerate(path for path in view_model.derived if path.startswith(starts)):
        grid.addLayout(figure_line(view_model, path), *divmod(at, across))
    return Folded(title, grid)
