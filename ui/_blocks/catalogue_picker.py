"""Adding to a list: a search of its catalogue, which also takes a free name."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from rules._core import catalogue, money
from rules._core.actions import FollowUp
from rules._core.catalogue import CatalogueEntry, Item, Origin
from rules._core.change_text import derived_changes, fields_text
from rules._model.errors import Invalid
from rules._model.fields import Row
from rules._model.roles import quantity_of
from rules._model.text import Text, _, joined
from ui._blocks.new_row import add_and_enter
from ui._catalogues import built_in
from ui._language import tr, translate
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.keys import pastes_rows
from ui._widgets.layouts import row
from ui._widgets.ours_sign import SIGN
from ui._widgets.pickers import Flag
from ui._widgets.popups import Found, SearchPopup


def offered(view_model: CharacterViewModel, path: str) -> list[tuple[CatalogueEntry, Item]]:
    """The user's own entries first, each with what it would add."""
    game, found = view_model.game, []
    for entry in (*view_model.workspace.library.own_entries(game.id), *built_in(game.key).entries):
        if entry.list == path:
            with suppress(Invalid):  # a newer release kept it
                found.append((entry, catalogue.item_of(game, entry)))
    return found


def item_text(view_model: CharacterViewModel, item: Item) -> Text:
    return "" if isinstance(item, str) else fields_text(item, view_model.model)


def add_entry(view_model: CharacterViewModel, entry: CatalogueEntry) -> None:
    """In play it is a record, so that earlier ones can still be corrected."""
    if not view_model.model.creating:
        view_model.act("take", list=entry.list, name=entry.name, entry=dict(entry.values))
        return
    item = catalogue.item_of(view_model.game, entry, view_model.workspace.new_id())
    label = _("{where}: “{name}” added", where=view_model.label(entry.list), name=entry.name)
    view_model.change(label, lambda character: catalogue.with_item(character, entry.list, item))


def price_tag(view_model: CharacterViewModel, item: Item) -> Text:
    price = None if isinstance(item, str) else money.price_of(view_model.game, item)
    return (
        "" if price is None else price.text if price.currency.unit else _("Price {price}", price=price.text)
    )


def prepare_purchase(view_model: CharacterViewModel, entry: CatalogueEntry) -> None:
    row = catalogue.item_of(view_model.game, entry)
    assert not isinstance(row, str)
    params = {
        "list": entry.list,
        "name": entry.name,
        "entry": dict(entry.values),
        "quantity": max(1, quantity_of(row)),
    }
    view_model.offer(FollowUp("", "buy", params | price_params(view_model, row), of_party=True))


def price_params(view_model: CharacterViewModel, row: Row) -> dict[str, object]:
    game = view_model.game
    price = money.price_of(game, row)
    currency = {"currency": (price.currency if price else game.money[0]).id} if len(game.money) > 1 else {}
    return {**currency, **({"price": price.amount} if price else {})}


def search_entries(
    view_model: CharacterViewModel,
    entries: Sequence[tuple[CatalogueEntry, Item]],
    free_list: str,
    take: Callable[[CatalogueEntry], object],
    words: str,
) -> list[Found]:
    """A name that no entry has is offered too, for that list."""
    items = {id(entry): item for entry, item in entries}

    def preview(entry: CatalogueEntry) -> str:
        before, item = view_model.model, items[id(entry)]
        changes = []
        with suppress(Invalid):  # the list is full
            changes = derived_changes(before, catalogue.with_item(before, entry.list, item))
        ours = (
            _("Its price is Feuillet's suggestion.")
            if entry.our_price and entry.origin is Origin.GAME
            else ""
        )
        why = joined([SIGN, entry.why_ours, ours], " ") if entry.why_ours or ours else ""
        lines = [entry.about, item_text(view_model, item), joined(changes, " · "), why]
        return "\n".join(filter(None, map(translate, lines)))

    def tag(entry: CatalogueEntry) -> str:
        origin = entry.origin.label if entry.origin is Origin.USER else SIGN * bool(entry.why_ours)
        return translate(joined([origin, price_tag(view_model, items[id(entry)])], " · "))

    matches = catalogue.matching((entry for entry, _item in entries), words)
    found = [
        Found(
            entry.name,
            partial(take, entry),
            translate(item_text(view_model, items[id(entry)])) or entry.about,
            tag(entry),
            partial(preview, entry),
        )
        for entry in matches
    ]
    if words and not any(entry.is_named(words) for entry in matches):
        free = Found(
            tr("Add “{name}”", name=words),
            partial(take, CatalogueEntry(free_list, words)),
            tr("A name of your own"),
        )
        # Enter on a name that no entry starts with must not take one that merely mentions it.
        found.insert(len(found) if matches and matches[0].has_in_name(words) else 0, free)
    return found


class _RowPaster(QObject):
    def __init__(self, popup: SearchPopup, paste: Callable[[], object]) -> None:
        super().__init__(popup)
        self._popup, self._paste = popup, paste

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if pasted := pastes_rows(event):
            self._popup.close()
            self._paste()
        return pasted


def pick_from_catalogue(
    view_model: CharacterViewModel,
    path: str,
    anchor: QWidget,
    take: Callable[[CatalogueEntry], object] | None = None,
    paste: Callable[[], object] | None = None,
    enter_row: Callable[[int], object] | None = None,
) -> None:
    """`take` stands in for adding the entry as it is. `paste` takes cells that are pasted in the search."""

    def add(entry: CatalogueEntry) -> None:
        if paying.value:
            anchor.setFocus()
            prepare_purchase(view_model, entry)
        else:
            add_and_enter(view_model, path, anchor, partial(add_entry, view_model, entry), enter_row)

    entries, paying = offered(view_model, path), Flag(tr("Buy it"))
    search = partial(search_entries, view_model, entries, path, take or add)

    def manage() -> None:
        popup.close()
        view_model.workspace.library.show_catalogue(view_model.game.id, path)

    own = Button(tr("My catalogue, import a table…"), manage, look="quiet")
    popup: SearchPopup = SearchPopup(anchor, tr("Search, or type any name"), search, row(paying, None, own))
    paying.setHidden(bool(take) or view_model.model.creating or path not in view_model.game.belongings)
    paying.edited.connect(lambda _ticked: popup.entry.setFocus())
    if paste:
        popup.entry.installEventFilter(_RowPaster(popup, paste))
    if not entries:
        popup.preview.setText(tr("Type a name, then Enter."))
    popup.open(440, 450 if entries else 200)
