"""What an option, a level or a catalogue's entry gives: effects, rows, and entries to choose."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from rules._game_files import keys
from rules._game_files.assignments import Assignments, own_places
from rules._game_files.bonuses import read_bonuses, targets_of
from rules._game_files.calculations import kind_of, read_of_kind
from rules._game_files.evaluation import Formula
from rules._game_files.fields import Declared, value_at
from rules._game_files.figures import Bonus, Giver
from rules._game_files.formulas import read_condition, read_formula
from rules._game_files.given_values import NewRow, read_taken
from rules._game_files.names import Mention, Names
from rules._game_files.scene import Rules
from rules._game_files.source import TomlTable, TooManyFaults, id_for
from rules._model.caching import cached_by_identity
from rules._model.character import Character
from rules._model.text import Text, _, both_languages


class Ask(NamedTuple):
    """So many entries of a list are to be chosen."""

    list_id: str
    how_many: Formula
    where: Formula | None
    label: Text
    step: str


class Gifts(NamedTuple):
    bonuses: Sequence[Bonus] = ()
    taken: Sequence[NewRow] = ()
    asks: Sequence[Ask] = ()


class Grant(NamedTuple):
    key: str  # It is stored, so it must outlive an edit of the file.
    label: Text
    when: Formula | None
    gifts: Gifts
    row: Any = None  # the row that it comes from, which its formulas may read


class EntryRule(NamedTuple):
    gifts: Gifts = Gifts()
    formulas: Mapping[str, Formula] = {}  # its own, for computed columns and the maximum of gauges
    requires: Formula | None = None
    replaces: Sequence[str] = ()
    action: str = ""


_NO_RULE = EntryRule()


class Grants:
    def __init__(self, root: TomlTable, rules: Rules) -> None:
        self.rules, self._root, sheet = rules, root, rules.sheet
        self._targets = targets_of(sheet)
        self._entry_rules: dict[tuple[str, str], tuple[object, EntryRule]] = {}
        self.choices = [each for each in sheet.declared.values() if each.type == "choice"]
        self.sets: dict[tuple[str, str], Assignments] = {}  # by a choice's path and its option
        self.static: list[Grant] = []
        places = own_places(rules)
        plain = {name: each for name, each in places.items() if each.field and not each.rows}
        for choice in self.choices:
            for key, option in choice.options.items():
                if "set" in option:
                    self.sets[choice.path, key] = Assignments(option.table("set"), rules, sheet.names, plain)
                self._add(
                    f"{choice.id}={key}", option.text("label"), choice.label, _is_chosen(choice, key), option
                )
        for table in root.tables("grants") if root.is_new else ():
            when, label = read_condition(sheet.names, table.only(keys.GRANT)), table.text("label", "")
            key = id_for(
                both_languages(str(table.raw.get("label", "")))[0] or f"when {table.raw.get('when', '')}"
            )
            key += "+" * sum(each.key.rstrip("+") == key for each in self.static)
            self._add(key, label or (when.label if when else _("Base")), "", self._for_heroes(when), table)
        self._replaced = {
            name: cached_by_identity(partial(self._replaced_among, name)) for name in sheet.lists
        }
        if root.is_new:
            sheet.calculations.giving_rows = self._giving_rows
            sheet.calculations.own_formulas = lambda list_id, row: self.rule_of(list_id, row).formulas
            for name, each in sheet.lists.items():
                each.tags_of, each.replaced_in = partial(self._tags_of, name), partial(self.replaced_in, name)

    def standing(self, character: Character) -> Iterator[Grant]:
        """Yield those that hold now and that give rows or ask for some."""
        sheet = self.rules.sheet
        yield from (each for each in self.static if sheet.holds(each.when, character))
        for list_id, row, rule in self._ruled_rows(character):
            if rule.gifts.taken or rule.gifts.asks:
                yield Grant(f"{list_id}:{row.entry}", row.name, None, rule.gifts, row)

    def rule_of(self, list_id: str, row: Any) -> EntryRule:
        if not (entry_id := row.__dict__.get("entry")):
            return _NO_RULE
        known = self._entry_rules.get((list_id, entry_id))
        if known is None or known[0] != row.rule:
            # A row may come from another version of the game. What no longer reads is then left out, unsaid.
            reading = self._root.reading
            faults, reading.faults = reading.faults, []
            rule = _NO_RULE
            with suppress(TooManyFaults), self._root.noting():
                rule = self.read_rule(list_id, self._table_of(list_id, row))
            reading.faults = faults
            known = self._entry_rules[list_id, entry_id] = row.rule, rule
        return known[1]

    def read_rule(self, list_id: str, table: TomlTable) -> EntryRule:
        sheet, rows = self.rules.sheet, self.rules.sheet.lists[list_id]
        names, formulas = sheet.names.plus(rows.names), {}
        for name, column in ((key, each) for key, each in rows.columns.items() if key in table):
            if column.type == "computed":
                formulas[name] = read_of_kind(kind_of(column.table), names, table, name)
            elif name in rows.meters:
                formulas[f"{name}.max"] = read_formula(names, table, name)
        replaces = table.words("replaces")
        for each in replaces:
            names.mentions.setdefault(Mention(list_id, each), partial(_note, table, "replaces"))
        table.words("tags")
        gifts = self._read_gifts(table, names, with_plain=False)
        return EntryRule(
            gifts, formulas, read_condition(names, table, "requires"), replaces, table.get("action", str, "")
        )

    def replaced_in(self, list_id: str, character: Character) -> dict[str, Any]:
        """Give, for each entry that is replaced, the row that replaces it."""
        return self._replaced[list_id](self.rules.sheet.lists[list_id].rows(character))

    def is_allowed(self, list_id: str, row: Any, character: Character) -> bool:
        """Tell whether the character has what that row requires, and what it replaces."""
        rule, rows = self.rule_of(list_id, row), self.rules.sheet.lists[list_id]
        if rule.replaces and not set(rule.replaces) & {each.entry for each in rows.rows(character)}:
            return False
        return self.holds_at(rule.requires, row, character)

    def holds_at(self, condition: Formula | None, row: Any, character: Character) -> bool:
        return condition is None or bool(self.value_at(condition, row, character))

    def value_at(self, formula: Formula, row: Any, character: Character) -> int:
        situation = self.rules.sheet.situation(character)
        return formula.whole(situation if row is None else situation.at_row(row))

    def suspends(self, character: Character, row: Any) -> Text:
        for list_id in self.rules.sheet.lists if row.__dict__.get("entry") else ():
            if other := self.replaced_in(list_id, character).get(row.entry):
                return _("replaced by {name}", name=other.name)
        return ""

    def _add(self, key: str, label: Text, where: Text, when: Formula | None, table: TomlTable) -> None:
        gifts = self._read_gifts(table, self.rules.sheet.names, with_plain=True) if table.is_new else Gifts()
        self.rules.sheet.calculations.add(Giver(label, where, when, gifts.bonuses))
        if gifts.taken or gifts.asks:
            self.static.append(Grant(key, label, when, gifts))

    def _read_gifts(self, table: TomlTable, names: Names, *, with_plain: bool) -> Gifts:
        sheet, asks = self.rules.sheet, []
        for each in table.tables("choose"):
            with each.noting():
                rows = sheet.lists[each.only(keys.CHOOSE).word("from", sheet.lists)]
                where = read_condition(sheet.names.plus(rows.names), each, "where")
                step = each.word("step", self._root.table("steps").raw, "")
                asks.append(
                    Ask(
                        rows.id,
                        read_formula(names, each, "count", 1),
                        where,
                        each.text("label", rows.declared.label),
                        step,
                    )
                )
        bonuses = read_bonuses(self._targets, names, table, with_plain=with_plain)
        return Gifts(bonuses, read_taken(self.rules, names, table.table("take")), asks)

    def _for_heroes(self, when: Formula | None) -> Formula | None:
        sheet = self.rules.sheet
        if not sheet.has_foes_apart:
            return when
        return Formula(
            lambda situation: int(
                not sheet.is_foe(situation.character) and (when is None or bool(when(situation)))
            ),
            uses=when.uses if when else frozenset(),
        )

    def _table_of(self, list_id: str, row: Any) -> TomlTable:
        entry = self.rules.entries.own().get(list_id, {}).get(row.entry)
        return entry.table if entry else self._root.inner(row.rule)

    def _tags_of(self, list_id: str, row: Any) -> Sequence[str]:
        tags = self._table_of(list_id, row).raw.get("tags", ()) if row.__dict__.get("entry") else ()
        return tags if isinstance(tags, list) else [str(tags)]

    def _replaced_among(self, list_id: str, rows: Sequence[Any]) -> dict[str, Any]:
        return {entry: row for row in rows for entry in self.rule_of(list_id, row).replaces}

    def _ruled_rows(self, character: Character) -> Iterator[tuple[str, Any, EntryRule]]:
        for list_id, rows in self.rules.sheet.lists.items() if self._root.is_new else ():
            yield from (
                (list_id, row, self.rule_of(list_id, row)) for row in rows.counting(character) if row.entry
            )

    def _giving_rows(self, character: Character) -> list[tuple[Giver, Any]]:
        return [
            (Giver(row.name, self.rules.sheet.declared[list_id].label, None, rule.gifts.bonuses), row)
            for list_id, row, rule in self._ruled_rows(character)
            if rule.gifts.bonuses
        ]


def _is_chosen(choice: Declared, option: str) -> Formula:
    get = value_at(choice.path)
    return Formula(lambda situation: int(get(situation.character) == option))


def _note(table: TomlTable, key: str, cause: Text) -> None:
    table.note(cause, key)
