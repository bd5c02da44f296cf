"""What there is to pick for a game's lists. Taking an entry copies it."""

from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from typing import NamedTuple, TypeAlias

from rules._core import items
from rules._core.actions import NOTHING, C
from rules._core.game import Game, game_of
from rules._model import limits, paths
from rules._model.character import Character
from rules._model.errors import Invalid, Misuse
from rules._model.field_types import FieldType, field_types_of
from rules._model.fields import FieldMeta, Row
from rules._model.parsing import not_among, read, read_value, search_key
from rules._model.text import Choice, Text, _

FOES = "foes"  # its entries hold the fields of the game's foe form
Item: TypeAlias = Row | str  # of a list of rows, or of a list of names


class Origin(Choice):
    USER = "user", _("Your catalogue")
    GAME = "game", _("From the game")
    SUGGESTION = "suggestion", _("Feuillet's suggestion")


class CatalogueEntry(NamedTuple):
    list: str  # the stored list's path, or FOES
    name: str
    origin: Origin = Origin.USER
    about: str = ""  # what it is, in a line
    values: Mapping[str, object] = NOTHING  # its other fields, as in a file
    other_names: tuple[str, ...] = ()  # in other languages
    our_price: bool = False  # The game's text gives none, so its price is Feuillet's suggestion.
    ours: str = ""  # which of its figures are Feuillet's, in an entry of the game's

    @property
    def about_in_full(self) -> str:
        """This is for a place that has no sign to fold `ours` behind."""
        return f"{self.about} {self.ours}".strip()

    @property
    def why_ours(self) -> Text:
        return self.ours or (self.origin.label if self.origin is Origin.SUGGESTION else "")

    def is_named(self, name: str) -> bool:
        return search_key(name) in map(search_key, (self.name, *self.other_names))

    def has_in_name(self, words: str) -> bool:
        return all(word in search_key(self.name) for word in search_key(words).split())


def lists_of(game: Game[Character]) -> dict[str, FieldType]:
    """The lists that can have a catalogue: those of named rows, those of names, and the foes."""
    lists = {
        name: each
        for name, each in field_types_of(game.character).items()
        if each.kind == "many"
        and not each.meta.internal
        and (each.type is str or (issubclass(each.type, Row) and "name" in each.type.model_fields))
        and name not in ("allowed_warnings", "modifiers")
    }
    return lists | {FOES: FieldType(FieldMeta("many", _("Foes")), game.foe.params)}


def list_named(game: Game[Character], name: str) -> FieldType:
    if name not in (lists := lists_of(game)):
        raise Misuse(not_among(name, list(lists)))
    return lists[name]


def item_of(game: Game[Character], entry: CatalogueEntry, row_id: str = "") -> Item:
    """What a character gets from it. Raises `Invalid`."""
    model = list_named(game, entry.list).type
    if model is str:
        return entry.name
    row: Row = read(model, {**entry.values, "name": entry.name, "id": row_id}, entry.list)
    return row


def check(game: Game[Character], entry: CatalogueEntry) -> None:
    """Raises `Invalid` for an entry that could not be taken."""
    if len(entry.name) > limits.LINE_CHARACTERS:
        raise Invalid(_("the name is too long"))
    if entry.list == FOES:
        read(game.foe.params, entry.values)
    else:
        item_of(game, entry)


def entry_of(path: str, item: Item) -> CatalogueEntry:
    values = {} if isinstance(item, str) else item.model_dump(mode="json", exclude={"id", "name"})
    return CatalogueEntry(path, name_of(item).strip(), values=values)


def name_of(item: Item) -> str:
    return item if isinstance(item, str) else items.name_of(item)


def with_item(character: C, path: str, item: Item) -> C:
    """A list of names holds each once, and equal belongings stack."""
    if isinstance(item, Row):
        return items.add_row(character, path, item)
    if search_key(item) in map(search_key, paths.get(character, path)):
        return character
    return paths.append(character, path, item)


def filled_in(
    character: C, values: Mapping[str, object], entries: Iterable[CatalogueEntry], new_id: Callable[[], str]
) -> C:
    """Apply a starting point. Its values for rows come last, and it does not add again what a choice gave."""
    game = game_of(character)

    def put(sheet: C, path: str) -> C:
        return paths.put(sheet, path, read_value(paths.field_type_at(sheet, path), values[path], path))

    of_rows = [
        path for path in values if game.file and "." in path and path.partition(".")[0] in lists_of(game)
    ]
    character = reduce(put, (path for path in values if path not in of_rows), character)
    for entry in entries:
        held, entry_id = paths.get(character, entry.list), entry.values.get("entry") if game.file else None
        is_held = entry_id and any(each.id == entry_id for each in held)
        if not is_held or entry.list in game.belongings:
            row_id = str(entry_id) if entry_id and not is_held else new_id()
            character = with_item(character, entry.list, item_of(game, entry, row_id))
    return reduce(put, of_rows, character)


def without_item(character: C, path: str, item: Item) -> C:
    return paths.put(character, path, [each for each in paths.get(character, path) if each != item])


def matching(entries: Iterable[CatalogueEntry], words: str) -> list[CatalogueEntry]:
    """In any case and accents: that very name, those that start so or hold the words, then descriptions."""
    wanted = search_key(words)

    def rank(entry: CatalogueEntry) -> int:
        text = search_key(" ".join([entry.name, entry.about, *entry.other_names]))
        starts = search_key(entry.name).startswith(wanted)
        found = [
            entry.is_named(words),
            starts,
            entry.has_in_name(words),
            all(word in text for word in wanted.split()),
        ]
        return [*found, True].index(True)

    ranked = sorted(((rank(entry), entry) for entry in entries), key=lambda pair: pair[0])
    return [entry for place, entry in ranked if place < 4]
