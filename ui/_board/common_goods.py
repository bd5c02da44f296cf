"""The common purse and bag."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from rules._core.catalogue import name_of
from rules._model import paths
from rules._model.character import Counter
from rules._model.parsing import search_key
from rules._model.text import _, joined
from rules._party.party import Loot
from rules._play.action import Request
from ui._blocks.rows_model import RowAction
from ui._blocks.table import TableBlock
from ui._board.party_controller import PartyController
from ui._language import tr, translate
from ui._model.model_binding import ModelBinding
from ui._widgets.buttons import Button
from ui._widgets.layouts import row
from ui._widgets.panels import Panel
from ui._widgets.popups import Found, SearchPopup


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
    empty = tr("Money or rations that belong to all. Name one “coins” to share it as the game's money.")
    table = TableBlock(binding, "counters", actions=actions, empty=empty, most_rows=6)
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
        _search(table, tr("Give to…"), members)

    def belongings() -> Iterator[Found]:
        for member in controller.loaded.members.values():
            for path in member.game.belongings:
                for item in paths.get(member.character, path):
                    several = (item.__dict__.get("quantity") or 1) > 1
                    take = partial(hand_over, "take_back", member.id, several, item=item.id, list=path)
                    yield Found(name_of(item), take, tag=translate(member.character.title))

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
        lambda: _search(back, tr("Search a member's item"), list(belongings())),
        look="quiet",
    )
    return Panel(_("Common bag"), table, beside=row(back, table.add, gap=0))


def _search(anchor: QWidget, prompt: str, offered: list[Found]) -> None:
    def matching(typed: str) -> list[Found]:
        return [each for each in offered if search_key(typed) in search_key(f"{each.title} {each.tag}")]

    popup = SearchPopup(anchor, prompt, matching)
    popup.preview.hide()
    popup.open(300, 280)
