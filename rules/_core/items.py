"""One item stands behind every list of belongings, the common bag and a gift.

An item leaves a sheet as `Loot`, which any game can receive. Its name, its quantity and its note go by their
roles. Its other fields travel in `origin`, by game, and come back when it is in that game's hands again.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from pydantic import JsonValue

from rules._core.actions import C
from rules._core.context import ActionContext
from rules._core.game import game_of
from rules._model import limits, paths
from rules._model.character import Character
from rules._model.errors import Refused
from rules._model.fields import Model, Row, count, data, line
from rules._model.parsing import read, search_key
from rules._model.roles import field_in_role, key_in_role, quantity_of, value_in_role, with_value_in_role
from rules._model.rows import row_named
from rules._model.text import Text, _

R = TypeVar("R", bound=Row)


class Loot(Row):
    name: str = line(_("Name"))
    quantity: int = count(_("Quantity"), 1, role="quantity")
    note: str = line(_("Note"), story=True, role="note")
    # This is the `game`, the `list` and the `values` of its last sheet, with those of `earlier` games.
    origin: dict[str, JsonValue] = data(_("Entry"), dict, omit_empty=True, role="origin")


class Held(NamedTuple):
    path: str  # its list
    row: Row


def name_of(row: Row) -> str:
    return str(row.__dict__["name"])


def belongings_of(character: Character) -> Iterator[Held]:
    for path in game_of(character).belongings:
        yield from (Held(path, row) for row in paths.get(character, path))


def belonging_named(character: Character, wanted: str, path: str = "") -> Held:
    held = [each for each in belongings_of(character) if path in ("", each.path)]
    row = row_named([each.row for each in held], wanted)
    return next(each for each in held if each.row is row)


def too_few(name: Text, held: int) -> Refused:
    return Refused(_("{name}: only {count} left.", name=name, count=held))


def stack(rows: Sequence[R], new: R) -> list[R]:
    """Add it to a row that differs from it by its quantity alone, or else as a new row."""
    same = next((each for each in rows if _are_equal(each, new)), None)
    if same is None:
        return [*rows, new]
    total = with_value_in_role(same, "quantity", quantity_of(same) + quantity_of(new))
    if price := value_in_role(new, "price"):
        total = with_value_in_role(total, "price", price)
    return [total if each is same else each for each in rows]


def _are_equal(one: Row, other: Row) -> bool:
    """An item whose price nobody wrote is the same as one that has a price."""
    apart = {"id", key_in_role(type(one), "quantity")}
    if not (value_in_role(one, "price") and value_in_role(other, "price")):
        apart.add(key_in_role(type(one), "price"))
    return name_of(one) == name_of(other) and one.model_dump(exclude=apart) == other.model_dump(exclude=apart)


def add_row(character: C, path: str, row: Row) -> C:
    game = game_of(character)
    if path in game.belongings and key_in_role(type(row), "quantity") and game.stacks(row):
        return paths.put(character, path, stack(paths.get(character, path), row))
    return paths.append(character, path, row)


def add_copies(character: C, path: str, row: Row, quantity: int, new_id: Callable[[], str]) -> C:
    """Where they cannot share a row, each gets its own."""
    if key_in_role(type(row), "quantity"):
        if game_of(character).stacks(row):
            several = with_value_in_role(row, "quantity", quantity) if quantity != quantity_of(row) else row
            return add_row(character, path, several.replace(id=new_id()))
        row = with_value_in_role(row, "quantity", 1)
    if quantity > limits.ROWS:
        raise Refused(_("the list has more than {limit} rows", limit=limits.ROWS))
    copies = (row.replace(id=new_id()) for _each in range(quantity))
    return paths.put(character, path, [*paths.get(character, path), *copies])


def remove_copies(character: C, held: Held, quantity: int, *, keep_row: bool = False) -> C:
    """The last one takes its row with it, unless a weapon counts on that row to know that it is empty."""
    left, counted = quantity_of(held.row) - quantity, field_in_role(type(held.row), "quantity")
    if quantity < 1 or left < 0:
        raise too_few(paths.row_name(held.row), quantity_of(held.row))
    place = f"{held.path}.{held.row.id}"
    can_be_empty = counted is not None and counted.meta.low <= 0
    if left or (can_be_empty and (keep_row or _is_ammunition(character, held.row))):
        return paths.put(character, place, with_value_in_role(held.row, "quantity", left))
    return paths.remove(character, place)


def take_out(character: C, held: Held, quantity: int, loot_id: str) -> tuple[C, Loot]:
    game, row = game_of(character), held.row
    by_role = {key_in_role(type(row), role) for role in ("quantity", "note", "origin")}
    values = row.model_dump(mode="json", exclude={"id", "name", *by_role}, exclude_defaults=True)
    values = {name: each for name, each in values.items() if each != {}}  # such as a gauge that is full
    homes = _homes_in(value_in_role(row, "origin") or {})
    if values or held.path != game.belongings[0]:
        homes.insert(0, {"game": game.id, "list": held.path, "values": values})
    note = value_in_role(row, "note") or ""
    loot = Loot(id=loot_id, name=name_of(row), quantity=quantity, note=note, origin=_as_origin(homes))
    return remove_copies(character, held, quantity), loot


def put_in(character: C, loot: Loot, quantity: int, new_id: Callable[[], str]) -> C:
    """In a game that it has known, it goes back to its list with its fields. Elsewhere it goes in the bag."""
    game, homes = game_of(character), _homes_in(loot.origin)
    own = next((each for each in homes if each["game"] == game.id and each["list"] in game.belongings), None)
    path, values = (own["list"], dict(own["values"])) if own else (game.belongings[0], {})
    model = paths.field_type_at(character, path).type
    note_key = key_in_role(model, "note")
    notes = dict.fromkeys(filter(None, [values.get(note_key), loot.note]))
    values |= {
        "name": loot.name,
        note_key: " · ".join(notes),
        key_in_role(model, "origin"): _as_origin([each for each in homes if each is not own]),
    }
    return add_copies(character, path, read(model, values), quantity, new_id)


def _homes_in(origin: Mapping[str, Any]) -> list[dict[str, Any]]:
    earlier = origin.get("earlier")
    homes = []
    for each in (origin, *(earlier if isinstance(earlier, list) else ())):
        match each:
            case {"game": str(game), "list": str(path), "values": dict(values)}:
                homes.append({"game": game, "list": path, "values": values})
    return homes


def _as_origin(homes: Sequence[dict[str, Any]]) -> dict[str, Any]:
    if len(homes) > 1:
        return {**homes[0], "earlier": list(homes[1:])}
    return homes[0] if homes else {}


def ammunition_options(character: Character) -> list[tuple[str, Text]]:
    names = dict.fromkeys(name_of(each.row).strip() for each in _stocks(character))
    return [(name, name) for name in names if name]


def fire(character: C, weapon: Model, wanted: int, context: ActionContext) -> tuple[C, int, list[Text]]:
    """Spend up to that much of what the weapon names. Return the sheet, how much was had, and what to say."""
    if not (name := (value_in_role(weapon, "ammunition") or "").strip()):
        return character, wanted, []
    stocks = [each for each in _stocks(character) if _is_named(each.row, name)]
    if not stocks:
        return character, wanted, [_("Ammunition is not counted: the sheet has no “{name}”.", name=name)]
    name, before = name_of(stocks[0].row), sum(max(0, quantity_of(each.row)) for each in stocks)
    if not before:
        context.forbid(_("There is no “{name}” left.", name=name))
        return character, wanted, []
    spent = missing = min(wanted, before)
    for stock in stocks:
        if (taken := min(missing, quantity_of(stock.row))) > 0:
            character, missing = remove_copies(character, stock, taken, keep_row=True), missing - taken
    return (
        character,
        spent,
        [_("{name}: {before} → {after}.", name=name, before=before, after=before - spent)],
    )


def _stocks(character: Character) -> Iterator[Held]:
    yield from (each for each in belongings_of(character) if key_in_role(type(each.row), "quantity"))
    yield from (Held("counters", row) for row in character.counters)


def _is_named(row: Row, name: str) -> bool:
    return row.id == name or search_key(name_of(row)) == search_key(name)


def _is_ammunition(character: Character, row: Row) -> bool:
    names = (value_in_role(each.row, "ammunition") for each in belongings_of(character))
    return any(name and _is_named(row, name) for name in names)
