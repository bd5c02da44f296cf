"""A game file's catalogue: its own entries, and those of the files beside it, which are read when needed."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from rules._core.catalogue import FOES
from rules._game_files import keys
from rules._game_files.bonuses import plain_modifiers
from rules._game_files.fields import LEVELS, row_model, tidy_dice
from rules._game_files.heading import included_in
from rules._game_files.sheet import SheetRules
from rules._game_files.source import Fault, TomlTable, id_for
from rules._game_files.toml_text import parse_toml
from rules._model import limits
from rules._model.errors import Invalid
from rules._model.field_types import field_types_of
from rules._model.installation import Installed
from rules._model.parsing import read, search_key
from rules._model.text import _, both_languages, joined

_ORIGINS = {"catalogue": "game", "suggestions": "suggestion"}
_RULE_KEYS = ("effects", "take", "choose", "tags", "requires", "replaces", "action")
_NOT_GIVEN = ("id", "name", "modifiers")


class Entry(NamedTuple):
    list_id: str
    id: str
    name: str  # in both languages
    table: TomlTable
    origin: str  # "game", "suggestion", or "fixed" for a row that every character has


Index = dict[str, dict[str, Entry]]  # by list, then by id


class Entries:
    def __init__(self, root: TomlTable, sheet: SheetRules, game_id: str) -> None:
        self._root, self._sheet, self._game_id = root, sheet, game_id
        self.included = included_in(root)
        self._own: Index | None = None
        self._all: Index | None = None
        self._texts: Mapping[str, str] | None = None
        self._rows: dict[tuple[str, str, str], Any] = {}

    def include(self, texts: Mapping[str, str]) -> None:
        if texts != self._texts:
            self._texts, self._all, self._rows = texts, None, {}

    def texts(self) -> Mapping[str, str]:
        if self._texts is None:
            self._texts = {name: Installed.included(self._game_id, name) for name in self.included}
        return self._texts

    def own(self) -> Index:
        """Give those of the game's own file, which every character carries."""
        if self._own is None:
            self._own = {
                list_id: {
                    key: Entry(list_id, key, each.get("name", str, key), each, "fixed")
                    for key, each in rules.fixed.items()
                }
                for list_id, rules in self._sheet.lists.items()
            }
            self._index(self._root, self._own)
        return self._own

    def all(self) -> Index:
        if self._all is None:
            self._all = {list_id: dict(entries) for list_id, entries in self.own().items()}
            for table in self._included_tables():
                self._index(table.only(keys.INCLUDED), self._all)
        return self._all

    def read_again(self) -> None:
        """A check must meet every fault anew."""
        self._own = self._all = None

    def find(self, list_id: str, wanted: str) -> Entry | None:
        """Find it by its id, or else by its name in either language."""
        if entry := self.own().get(list_id, {}).get(wanted) or self.all().get(list_id, {}).get(wanted):
            return entry
        key, entries = search_key(wanted), self.all().get(list_id, {}).values()
        return next((each for each in entries if key in map(search_key, both_languages(each.name))), None)

    def values(self, entry: Entry) -> dict[str, Any]:
        """Give the fields of its row, with each text in both languages."""
        table, rules = entry.table, self._sheet.lists.get(entry.list_id)
        columns = rules.columns if rules else {}
        formulas = {name for name, each in columns.items() if each.type in ("computed", *LEVELS)}
        apart = {"about", "effects", "use", *((*_RULE_KEYS, "name", *formulas) if table.is_new else ())}
        values = {key: in_both(each) for key, each in table.raw.items() if key not in apart}
        for name in (key for key, each in columns.items() if each.type == "dice" and key in values):
            with suppress(Invalid):  # Its row is checked later.
                values[name] = tidy_dice(str(table.raw[name]))
        if about := self._column_for_about(entry):
            values.setdefault(about, in_both(table.get("about", str, "")))
        if modifiers := plain_modifiers(table):
            values["modifiers"] = modifiers
        if "use" in table:
            values["use"] = _use(table.table("use"))
        if table.is_new and rules:
            values["entry"] = entry.id
            # A character carries the game's own file, but not those beside it.
            if table.file and (
                rule := {key: table.raw[key] for key in (*_RULE_KEYS, *sorted(formulas)) if key in table}
            ):
                values["rule"] = rule
        return values

    def row(self, entry: Entry) -> Any:
        """Give its row, in the user's language, with its entry's id."""
        key = entry.list_id, entry.id, Installed.language
        if key not in self._rows:
            values = in_one({**self.values(entry), "name": in_both(entry.name), "id": id_for(entry.id)})
            self._rows[key] = read(row_model(self._sheet.declared[entry.list_id]), values)
        return self._rows[key]

    def keys_of(self, list_id: str, model: Any) -> list[str]:
        """List the fields that an entry of that list may give."""
        stored = (name for name in field_types_of(model) if name not in _NOT_GIVEN)
        if not self._root.is_new:
            return list(stored)
        columns = self._sheet.lists[list_id].columns if list_id in self._sheet.lists else ()
        return [*(name for name in stored if name not in ("entry", "rule", "origin")), *columns]

    def _column_for_about(self, entry: Entry) -> str:
        rules = self._sheet.lists.get(entry.list_id)
        if "about" not in entry.table or rules is None:
            return ""
        if not entry.table.is_new:
            return "text" if "text" in rules.columns else ""
        return next(
            (name for name, each in rules.columns.items() if each.table.raw.get("role") == "about"), ""
        )

    def _included_tables(self) -> Iterator[TomlTable]:
        texts = self.texts()
        if sum(map(len, texts.values())) > limits.CATALOGUE_CHARACTERS:
            self._root.note(
                _("these files have {limit} characters at most", limit=limits.CATALOGUE_CHARACTERS), "include"
            )
            return
        for name, text in texts.items():
            try:
                yield TomlTable(parse_toml(text), self._root.reading, text, file=name)
            except Invalid as error:
                self._root.reading.note(Fault(joined([name, error.message]), name))

    def _index(self, root: TomlTable, index: Index) -> None:
        known = [*self._sheet.lists, *self._sheet.bags, FOES, "counters", "temporary_states"]
        for key, origin in _ORIGINS.items():
            for list_id in root.table(key).raw:
                with root.noting():
                    if list_id not in known:
                        raise root.table(key).unknown(list_id, known[:-2], list_id)
                    self._add(root.table(key).table(list_id), list_id, origin, index)

    @staticmethod
    def _add(table: TomlTable, list_id: str, origin: str, index: Index) -> None:
        most = limits.CATALOGUE_ENTRIES if table.is_new else limits.GAME_ENTRIES
        if len(table.raw) + (sum(map(len, index.values())) if table.is_new else 0) > most:
            raise table.error(_("the list has more than {limit} rows", limit=most))
        entries = index.setdefault(list_id, {})
        for key in table.raw:
            each = table.entry(key, "about")
            if not table.is_new:
                entries[f"{origin} {key}"] = Entry(list_id, key, key, each, origin)
                continue
            with each.noting():
                entry_id = table.check_id(key, key) if "name" in each else id_for(both_languages(key)[0])
                if entry_id in entries:
                    raise each.error(_("this name is given twice"))
                entries[entry_id] = Entry(list_id, entry_id, each.get("name", str, key), each, origin)


def _use(table: TomlTable) -> dict[str, Any]:
    own = ("action", "dice", *(("targets", "kept", "then") if table.is_new else ()))
    use = {key: each for key, each in table.raw.items() if key in own}
    use |= {"action": search_key(table.get("action", str)), "dice": table.get("dice", str, "")}
    if table.is_new and "then" in table:
        use["then"] = [_use(each) for each in table.tables("then")]
    return use | {"params": {key: each for key, each in table.raw.items() if key not in own}}


def in_both(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(in_both, value))
    if isinstance(value, dict):
        return {key: in_both(each) for key, each in value.items()}
    return dict(zip(("fr", "en"), both_languages(value), strict=True)) if isinstance(value, str) else value


def in_one(value: Any) -> Any:
    if isinstance(value, dict):
        is_a_text = value.keys() == {"fr", "en"}
        return value[Installed.language] if is_a_text else {key: in_one(each) for key, each in value.items()}
    return list(map(in_one, value)) if isinstance(value, list) else value
