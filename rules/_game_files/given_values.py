"""What `set`, `take` and `do` give to a field, read by that field's type, and the rows that `take` adds."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rules._game_files.evaluation import Formula, Situation
from rules._game_files.fields import LEVELS, Declared, row_model
from rules._game_files.formulas import read_anything, read_dice, read_formula
from rules._game_files.keys import Keys
from rules._game_files.names import Mention, Names
from rules._game_files.scene import Rules
from rules._game_files.sentences import read_sentence
from rules._game_files.source import TomlTable
from rules._model.field_types import FieldType, field_types_of
from rules._model.fields import Model
from rules._model.parsing import search_key


class GivenValue(NamedTuple):
    get: Callable[[Situation], Any]
    formulas: tuple[Formula, ...] = ()

    @property
    def uses(self) -> frozenset[str]:
        return frozenset().union(*(each.uses for each in self.formulas))


def read_given(declared: Declared, names: Names, table: TomlTable, key: str) -> GivenValue:
    if declared.type in ("text", "prose"):
        sentence = read_sentence(names, table, key)
        return GivenValue(sentence.written, sentence.formulas)
    if declared.type == "dice":
        dice = read_dice(names, table, key)
        return GivenValue(lambda situation: str(dice.as_dice(situation)), (dice,))
    if declared.type not in ("choice", "score"):
        formula = read_formula(names, table, key)
        return GivenValue(formula.whole, (formula,))
    word = search_key(table.get(key, str))
    if table.is_new and word not in declared.options and (other := names.values.get(word)) and other.chosen:
        chosen = other.chosen
        return GivenValue(
            lambda each: chosen(each) if chosen(each) in declared.options else None,
            (read_anything(names, table, key, word),),
        )
    option = None if table.is_new and not word else table.word(key, declared.options)
    return GivenValue(lambda _situation: option)


def fitted(field_type: FieldType, value: Any) -> Any:
    """A number stops at its bounds, and a choice that is cleared goes back to its default."""
    if field_type.kind == "flag":
        return bool(value)
    if isinstance(value, int):
        return max(field_type.meta.low, min(value, field_type.meta.high))
    return field_type.default if value is None else value


class NewRow:
    """It is a catalogue's entry or a row of that name, with any of its columns given."""

    def __init__(self, rules: Rules, list_id: str, names: Names, table: TomlTable) -> None:
        self.list_id, self._rules = list_id, rules
        if "{" in str(table.raw.get("entry")):
            table = table.inner({"name": table.raw["entry"]})
        columns = {
            name: each
            for name, each in rules.sheet.lists[list_id].columns.items()
            if each.type not in ("computed", *LEVELS)
        }
        table.only(Keys("entry name"), *columns)
        self.entry = table.get("entry", str, "") if "name" in table else table.get("entry", str)
        if self.entry:
            rules.sheet.names.mentions.setdefault(Mention(list_id, self.entry, is_taken=True), table.note)
        self._values = {
            name: read_given(each, names, table, name) for name, each in columns.items() if name in table
        }
        if "name" in table:
            sentence = read_sentence(names, table, "name")
            self._values["name"] = GivenValue(sentence.written, sentence.formulas)

    @property
    def formulas(self) -> list[Formula]:
        return [formula for each in self._values.values() for formula in each.formulas]

    def row(self, situation: Situation) -> Any:
        """Return None if its entry is in a catalogue file that this computer lacks."""
        model: type[Model] = row_model(self._rules.sheet.declared[self.list_id])
        entry = self._rules.entries.find(self.list_id, self.entry) if self.entry else None
        if self.entry and entry is None:
            return None
        values = {
            name: fitted(field_types_of(model)[name], each.get(situation))
            for name, each in self._values.items()
        }
        return (self._rules.entries.row(entry) if entry else model()).replace(**values)


def read_taken(rules: Rules, names: Names, take: TomlTable) -> list[NewRow]:
    found = []
    for list_id in take.raw:
        with take.noting(list_id):
            if list_id not in rules.sheet.lists:
                raise take.unknown(list_id, rules.sheet.lists, list_id)
            for table in take.tables(list_id, "entry"):
                with table.noting():
                    found.append(NewRow(rules, list_id, names, table))
    return found
