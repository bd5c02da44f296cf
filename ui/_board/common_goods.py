"""The common purse and bag."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from rules._core.items import Loot, belongings_of
from rules._core.powers import counted_name
from rules._model.character import Counter
from rules._model.roles import quantity_of
from rules._model.text import _, joined
from rules._play.action import Request
from rules._play.actions.purse import currencies_at
from ui._blocks.rows_model import RowAction
from ui._blocks.table import TableBlock
from ui._board.party_controller import PartyController
from ui._language import tr, translate
from ui._model.model_binding import ModelBinding
from ui._widgets.buttons import Button
from ui._widgets.layouts import row
from ui._widgets.panels import Panel
from ui._widgets.popups import Found, choose_among


def purse_panel(controller: PartyController, binding: ModelBinding) -> QWidget:
    def prepare(action: str, counter: Counter) -> None:
        label = _("Share") if action == "share" else _("Pool")
        controller.prepare(
            Request("party", action, params={"counter": counter.id}), joined([label, counter.name], " · ")
        )

    actions = [
        RowAction(_("Share"), partial(prepare, "share")),
        RowAction(_("Pool"), partial(prepare, "collect"), "coins"),
    ]
    empty = tr("Money or rations that belong to all.")
    meta = {"currency": {"among": lambda _party: [("", "—"), *currencies_at(controller.loaded).items()]}}
    table = TableBlock(
        binding,
        "counters",
        ("name", "value", "max", "currency"),
        meta=meta,
        actions=actions,
        empty=empty,
        most_rows=6,
    )
    return Panel(_("Common purse"), table, beside=table.add)


def bag_panel(controller: PartyController, binding: ModelBinding) -> QWidget:
    def hand_over(action: str, row_id: str, several: bool, **params: object) -> None:
        """It asks how many only when there are several."""
        (controller.prepare if several else controller.attempt)(Request("party", action, (row_id,), params))

    def give(loot: Loot) -> None:
        loaded = controller.loaded
        members = [
            Found(
                translate(loaded.name_of(each)),
                partial(hand_over, "give", each, loot.quantity > 1, item=loot.id),
            )
            for each in dict.fromkeys([*loaded.everyone(), *loaded.members])
        ]
        choose_among(table, tr("Give to…"), members)

    def belongings() -> Iterator[Found]:
        for member in controller.loaded.members.values():
            for path, item in belongings_of(member.character):
                take = partial(
                    hand_over, "take_back", member.id, quantity_of(item) > 1, item=item.id, list=path
                )
                yield Found(translate(counted_name(item)), take, tag=translate(member.character.title))

    empty = tr("Loot that nobody has taken yet.")
    table = TableBlock(
        binding,
        "loot",
        ("name", "quantity", "note"),
        actions=[RowAction(_("Give"), give)],
        empty=empty,
        most_rows=6,
    )
    back: Button = Button(
        tr("Take back…"),
        lambda: choose_among(back, tr("Search a member's item"), list(belongings())),
        look="quiet",
    )
    return Panel(_("Common bag"), table, beside=row(back, table.add, gap=0))
