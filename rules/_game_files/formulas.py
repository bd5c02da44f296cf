"""Compiles a formula's tree against the names that it may use. Nothing here runs the author's text."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import ceil, floor
from typing import Any, NamedTuple

from rules._game_files.evaluation import Formula, FormulaDice, Number, Run, Situation, Statistic, bounded
from rules._game_files.source import NEEDED, TomlTable, unknown
from rules._game_files.syntax import Node, parse_formula
from rules._model import limits
from rules._model.errors import Invalid
from rules._model.roles import quantity_of
from rules._model.text import Text, _, in_two_languages, joined

_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_SHOWN = {
    "*": " × ",
    "-": " − ",
    "<=": " ≤ ",
    ">=": " ≥ ",
    "==": " = ",
    "!=": " ≠ ",
    ",": " ; ",
    "(": "(",
    ")": ")",
    "!": "!",
}
# Each with the fewest and the most values that it takes.
_FUNCTIONS: dict[str, tuple[int, int, Callable[..., Number]]] = {
    "min": (2, 99, min),
    "max": (2, 99, max),
    "abs": (1, 1, abs),
    "floor": (1, 1, floor),
    "ceil": (1, 1, ceil),
    "round": (1, 1, lambda value: floor(value + Fraction(1, 2))),
    "mod": (2, 2, lambda value, by: value % by if by else 0),
}
OVER_ITEMS: dict[str, Callable[[list[Number]], Number]] = {
    "sum": sum,
    "count": lambda values: sum(map(bool, values)),
    "highest": lambda values: max(values, default=0),
    "lowest": lambda values: min(values, default=0),
}
_OVER_DICE = {"best": 2, "worst": 2, "same": 1, "distinct": 1, "run": 1}
FUNCTION_NAMES = (*_FUNCTIONS, *OVER_ITEMS, *_OVER_DICE, "if", "pick")
_ITEM = Formula(lambda situation: situation.item, _("each"))


class Items(NamedTuple):
    """A list's rows, or a group's scores."""

    label: Text
    items: Callable[[Situation], Iterable[Any]]
    names: Mapping[str, Formula] | None = None  # a row's fields
    quantity: str = ""  # A row with none of this counts for nothing, unless the formula reads it.


@dataclass(frozen=True)
class Names:
    values: dict[str, Formula] = field(default_factory=dict)
    lists: dict[str, Items] = field(default_factory=dict)
    tables: dict[str, list[tuple[int, int]]] = field(default_factory=dict)
    pools: dict[str, FormulaDice] = field(default_factory=dict)
    may_roll: bool = False
    inside_a_sum: bool = False

    def read(self, table: TomlTable, key: str, default: object = NEEDED) -> Formula:
        """A number or true or false needs no quotes."""
        raw = table.raw.get(key, default)
        text = str(int(raw) if isinstance(raw, bool) else raw) if isinstance(raw, int | float) else None
        text = text or table.get(key, str)
        try:
            return self.number(parse_formula(text))
        except Invalid as error:
            raise table.error(error.message, key) from None

    def number(self, node: Node) -> Formula:
        formula = self._compiled(node)
        if formula.run is None:
            raise Invalid(
                _(
                    "“{name}” is no number; compare it, as in {name} == '{option}'",
                    name=node.text,
                    option=formula.options[0],
                )
            )
        return formula

    def _compiled(self, node: Node) -> Formula:
        formula = self._by_kind(node)
        if node.label:
            return formula._replace(label=in_two_languages(node.label), named=None, terms=())
        return formula if formula.label else formula._replace(label=self._in_words(node))

    def _in_words(self, node: Node) -> Text:
        def word(kind: str, text: str) -> Text:
            known = self.values.get(text) or self.lists.get(text)
            if kind == "sign":
                return _SHOWN.get(text, f" {text} ")
            return known.label if kind == "name" and known else text.upper() if kind == "die" else text

        return joined((word(*each) for each in node.tokens if each.kind != "label"), "")

    def _by_kind(self, node: Node) -> Formula:
        match node.kind:
            case "number":
                value = node.number
                return Formula(lambda _situation: value)
            case "name":
                return self._named(node.text)
            case "word":
                raise Invalid(_("a word in quotes can only be compared with a choice"))
            case "dice":
                return _reading(Statistic(self._pool(node), "sum"))._replace(only_dice=True)
            case "call":
                return self._call(node)
            case "compare" if any(each.kind == "word" for each in node.parts):
                return self._is_option(node)
        parts = [self.number(each) for each in node.parts]
        if node.kind == "sum":
            terms = tuple(
                (1 if sign == "+" else -1, each) for sign, each in zip(node.text, parts, strict=True)
            )
            return _of(
                parts, lambda situation: bounded(sum(sign * each(situation) for sign, each in terms))
            )._replace(terms=terms)
        runs: dict[str, Run] = {
            "brackets": parts[0].__call__,
            "not": lambda situation: int(not parts[0](situation)),
            "and": lambda situation: int(all(each(situation) for each in parts)),
            "or": lambda situation: int(any(each(situation) for each in parts)),
            "compare": lambda situation: int(_COMPARE[node.text](parts[0](situation), parts[1](situation))),
            "product": lambda situation: _product(node.text, [each(situation) for each in parts]),
        }
        return _of(parts, runs[node.kind])

    def _named(self, name: str) -> Formula:
        if name in self.values:
            return self.values[name]
        if name in self.lists:
            raise Invalid(
                _("“{name}” holds several values; write sum({name}, …) or count({name})", name=name)
            )
        raise Invalid(unknown(name, [*self.values, *self.lists, *self.pools]))

    def _is_option(self, node: Node) -> Formula:
        other, word = sorted(node.parts, key=lambda each: each.kind == "word")
        choice = self._compiled(other)
        if not choice.options or node.text not in ("==", "!="):
            raise Invalid(_("a word in quotes can only be compared with a choice"))
        if word.text not in choice.options:
            raise Invalid(unknown(word.text, choice.options))
        return Formula(lambda situation: int((choice.chosen(situation) == word.text) == (node.text == "==")))

    def _pool(self, node: Node) -> FormulaDice:
        if node.kind == "name" and node.text in self.pools and self.may_roll:
            return self.pools[node.text]
        if not self.may_roll:
            raise Invalid(_("dice cannot be rolled here"))
        if node.kind != "dice":
            raise Invalid(unknown(node.text, self.pools))
        count, faces, depth = node.parts
        if "." in depth.text or depth.number > limits.EXPLOSIONS or (faces.kind == "fudge" and depth.number):
            raise Invalid(_("a numbered die explodes {limit} times at most", limit=limits.EXPLOSIONS))
        if faces.kind == "number" and not 1 <= faces.number <= limits.FACES:
            raise Invalid(_("a die has from 1 to {limit} faces", limit=limits.FACES))
        if count.kind == "number" and count.number > limits.DICE:
            raise Invalid(_("a roll has at most {limit} dice", limit=limits.DICE))
        return FormulaDice(
            self._steady(count), None if faces.kind == "fudge" else self._steady(faces), int(depth.number)
        )

    def _steady(self, node: Node) -> Formula:
        """One that is known before the roll."""
        if (formula := self.number(node)).dice:
            raise Invalid(_("dice cannot be rolled here"))
        return formula

    def _call(self, node: Node) -> Formula:
        name = node.text
        if name in OVER_ITEMS or name in _OVER_DICE:
            _check_count(node, _OVER_DICE.get(name, 1), _OVER_DICE.get(name, 2))
            return self._over(node)
        if name == "pick":
            return self._pick(node)
        if name not in (*_FUNCTIONS, *self.tables, "if"):
            raise Invalid(unknown(name, [*FUNCTION_NAMES, *self.tables]))
        parts = [self.number(each) for each in node.parts]
        if name == "if":
            _check_count(node, 3, 3)
            return _of(parts, lambda situation: parts[1 if parts[0](situation) else 2](situation))
        fewest, most, function = _FUNCTIONS.get(name) or (
            1,
            1,
            lambda value: _looked_up(self.tables[name], value),
        )
        _check_count(node, fewest, most)
        return _of(parts, lambda situation: function(*(each(situation) for each in parts)))

    def _pick(self, node: Node) -> Formula:
        choice, parts = self._compiled(node.parts[0]), [self.number(each) for each in node.parts[1:]]
        if not choice.options:
            raise Invalid(_("pick takes a choice, then a value for each of its options"))
        _check_count(node, len(choice.options) + 1, len(choice.options) + 1)
        by_option, nothing = (
            dict(zip(choice.options, parts, strict=True)),
            Formula(lambda _situation: 0, choice.label),
        )

        def taken(situation: Situation) -> Formula:
            return by_option.get(choice.chosen(situation), nothing)

        formula = _of(parts, lambda situation: taken(situation)(situation))
        return formula._replace(named=lambda situation: taken(situation).label_in(situation))

    def _over(self, node: Node) -> Formula:
        name, (source, *rest) = node.text, node.parts
        if self.inside_a_sum:
            raise Invalid(_("a sum over rows cannot hold another; give the inner one a name of its own"))
        listed = self.lists.get(source.text) if source.kind == "name" and name in OVER_ITEMS else None
        own = listed.names if listed and listed.names is not None else {"it": _ITEM}
        inner = (
            self if name in _OVER_DICE else replace(self, values={**self.values, **own}, inside_a_sum=True)
        )
        each = inner._steady(rest[0]) if rest else Formula(lambda _situation: 1) if name == "count" else None
        if listed is None and source.kind == "name" and source.text not in self.pools:
            raise Invalid(unknown(source.text, [*self.pools, *(self.lists if name in OVER_ITEMS else ())]))
        if listed is None:
            return _reading(Statistic(self._pool(source), name, each))
        if each is None and listed.names is not None:
            raise Invalid(
                _("say what to take from each row, as in {name}({list}, …)", name=name, list=source.text)
            )
        formula = each or _ITEM
        skips_empty = bool(listed.quantity) and not any(_reads(each, listed.quantity) for each in rest)

        def run(situation: Situation) -> Number:
            items = (each for each in listed.items(situation) if not skips_empty or quantity_of(each) > 0)
            return bounded(OVER_ITEMS[name](for_each(formula, items, situation)))

        return _of([formula], run)


def _reads(node: Node, name: str) -> bool:
    return (node.kind, node.text) == ("name", name) or any(_reads(each, name) for each in node.parts)


def for_each(formula: Formula, items: Iterable[Any], situation: Situation) -> list[Number]:
    outer, values = situation.item, []
    for situation.item in items:
        values.append(formula(situation))
    situation.item = outer
    return values


def _of(parts: Sequence[Formula], run: Run) -> Formula:
    uses = frozenset().union(*(each.uses for each in parts))
    return Formula(run, uses=uses, dice=tuple(dict.fromkeys(one for each in parts for one in each.dice)))


def _reading(statistic: Statistic) -> Formula:
    return Formula(lambda situation: situation.read_dice(statistic), dice=(statistic,))


def _product(signs: str, values: Sequence[Number]) -> Number:
    """A division by zero gives zero: a sheet half filled in must still show."""
    result: Number = 1
    for sign, value in zip(signs, values, strict=True):
        result = bounded(result * value if sign == "*" else Fraction(result) / value if value else 0)
    return result


def _looked_up(table: Sequence[tuple[int, int]], value: Number) -> int:
    return next((result for least, result in reversed(table) if value >= least), table[0][1])


def _check_count(node: Node, fewest: int, most: int) -> None:
    if not fewest <= len(node.parts) <= most:
        wanted = min(max(len(node.parts), fewest), most)
        raise Invalid(
            _(
                "{name} takes {wanted} values here, not {given}",
                name=node.text,
                wanted=wanted,
                given=len(node.parts),
            )
        )
