"""Compiles a formula's tree against the names that it may use. Nothing here runs the author's text."""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor
from typing import Any

from rules._dice.expressions import DicePool, Expression, check_dice
from rules._dice.notation import explosions_in, keeping, multiplied, with_sign
from rules._game_files.evaluation import (
    Formula,
    FormulaDice,
    Number,
    Run,
    Situation,
    Statistic,
    bounded,
    constant,
)
from rules._game_files.names import Mention, Names
from rules._game_files.source import NEEDED, TomlTable
from rules._game_files.syntax import Node, parse_formula
from rules._model.errors import Invalid
from rules._model.roles import quantity_of
from rules._model.text import Text, _, in_two_languages, joined, listed

_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_SHOWN = {"*": "×", "-": "−", "<=": "≤", ">=": "≥", "==": "=", "!=": "≠"}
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
LATER_FUNCTIONS = ("has", "dice", "top")  # A table of format 1 may bear one of these names.
_ITEM = Formula(lambda situation: situation.item, _("each"))
_READINGS = {"highest": _("Highest die"), "lowest": _("Lowest die")}
BROKEN = constant(0, "?")  # It stands for a formula that has a fault, so that reading can go on.


def read_formula(names: Names, table: TomlTable, key: str, default: object = NEEDED) -> Formula:
    """Read one that gives a number. A number, true or false needs no quotes."""
    with table.noting(key):
        return Compiler(names, table, key).number(_tree(table, key, default))
    return BROKEN


def read_condition(names: Names, table: TomlTable, key: str = "when") -> Formula | None:
    return read_formula(names, table, key) if key in table else None


def read_dice(names: Names, table: TomlTable, key: str) -> Formula:
    """Read one that gives dice which are not rolled yet, such as 1D8+3."""
    with table.noting(key):
        return Compiler(names, table, key).unrolled(_tree(table, key, NEEDED))
    return BROKEN


def read_anything(names: Names, table: TomlTable, key: str, text: str) -> Formula:
    """Read one that may also be a choice, a text or dice."""
    with table.noting(key):
        node = parse_formula(text, table.reading.kinds)
        if node.kind == "name" and node.text in names.values:
            return names.values[node.text]
        return Compiler(names, table, key).anything(node)
    return BROKEN


def _tree(table: TomlTable, key: str, default: object) -> Node:
    raw = table.raw.get(key, default)
    text = str(int(raw) if isinstance(raw, bool) else raw) if isinstance(raw, int | float) else None
    return parse_formula(text or table.get(key, str), table.reading.kinds)


class Compiler:
    def __init__(self, names: Names, table: TomlTable, key: str) -> None:
        self._names, self._table, self._key = names, table, key

    def number(self, node: Node) -> Formula:
        formula = self.anything(node)
        if formula.run:
            return formula
        if formula.options:
            raise Invalid(
                _(
                    "“{name}” is no number; compare it, as in {name} == '{option}'",
                    name=node.text,
                    option=formula.options[0],
                )
            )
        raise Invalid(_("“{name}” is no number: it can only be shown, within { }", name=node.text))

    def unrolled(self, node: Node) -> Formula:
        formula = Compiler(self._names.rolling(), self._table, self._key).number(node)
        if formula.dice and not formula.throw:
            raise Invalid(
                _("these dice are only added up, as in 2d6 + force, or chosen by if, pick or a table")
            )
        return formula

    def anything(self, node: Node) -> Formula:
        formula = self._by_kind(node)
        if formula.throw and not formula.run:
            formula = self._rolled(formula)
        if not (formula.label or formula.named or formula.dice) and len(read := node.names()) == 1:
            formula = formula._replace(named=self._names.values.get(read.pop(), BROKEN).named)
        if node.label:
            return formula._replace(label=in_two_languages(node.label), named=None, terms=())
        return (
            formula
            if formula.label
            else formula._replace(label=_("Dice") if formula.dice else self._after_its_names(node))
        )

    def _after_its_names(self, node: Node) -> Text:
        """Players never read a function, only what it was worked out from."""
        known = (self._names.values.get(each) or self._names.lists.get(each) for each in sorted(node.names()))
        labels = list(dict.fromkeys(each.label for each in known if each))
        if len(labels) > 1:
            return _("From {names}", names=listed(labels[:3]))
        return labels[0] if labels else _("Base")

    def _by_kind(self, node: Node) -> Formula:
        match node.kind:
            case "number":
                return constant(node.number, node.text)
            case "name":
                return self._named(node.text)
            case "word":
                raise Invalid(_("a word in quotes can only be compared with a choice"))
            case "dice":
                pool = self._pool(node)
                throw = None if pool.reads.dice else pool.expression
                return _reading(Statistic(pool, "sum"))._replace(only_dice=True, throw=throw)
            case "call":
                return self._call(node)
            case "compare":
                return self._comparison(node)
        parts = [self.number(each) for each in node.parts]
        labels = [each.label for each in parts]
        match node.kind:
            case "sum":
                return _sum(node.text, parts)
            case "product":
                return _product(node.text, parts)
            case "brackets":
                label = _("({inner})", inner=labels[0]) if parts[0].terms else labels[0]
                return _of(parts, parts[0].__call__, label)._replace(
                    throw=parts[0].throw, named=parts[0].named
                )
            case "not":
                return _of(
                    parts, lambda situation: int(not parts[0](situation)), _("not {what}", what=labels[0])
                )
            case "and":
                return _of(
                    parts, lambda situation: int(all(each(situation) for each in parts)), listed(labels)
                )
        either = _("{others} or {last}", others=joined(labels[:-1]), last=labels[-1])
        return _of(parts, lambda situation: int(any(each(situation) for each in parts)), either)

    def _named(self, name: str) -> Formula:
        names = self._names
        if name in names.values:
            if names.values[name].dice and not names.may_roll:
                raise Invalid(_("dice cannot be rolled here"))
            return names.values[name]
        if name.startswith("self.") and (own := names.own.get(name.removeprefix("self."))):
            return own
        if name in names.lists:
            raise Invalid(
                _("“{name}” holds several values; write sum({name}, …) or count({name})", name=name)
            )
        if name.startswith("target.") and name.removeprefix("target.") in names.values:
            raise Invalid(_("“{name}” needs an action that has a target", name=name))
        raise self._unknown(name, [*names.values, *names.lists, *names.pools])

    def _unknown(self, name: str, known: Iterable[str]) -> Invalid:
        return Invalid(self._names.reading.unknown(name, known))

    def _rolled(self, dice: Formula) -> Formula:
        """Dice that a sheet holds are rolled each time that a formula names them."""
        assert dice.throw
        if not self._names.may_roll:
            raise Invalid(_("dice cannot be rolled here"))
        reading = _reading(Statistic(FormulaDice(dice.throw, False, dice), "sum"))
        return reading._replace(label=dice.label, only_dice=True, throw=None if dice.dice else dice.throw)

    def _comparison(self, node: Node) -> Formula:
        other, word = sorted(node.parts, key=lambda each: each.kind == "word")
        if word.kind != "word":
            parts = [self.anything(each) for each in node.parts]
            if all(each.chosen for each in parts) and not all(each.run for each in parts):
                return self._same_option(node, *parts)
            left, right = (
                one if one.run else self.number(each) for one, each in zip(parts, node.parts, strict=True)
            )
            label = joined([left.label, _SHOWN.get(node.text, node.text), right.label], " ")
            compare = _COMPARE[node.text]
            return _of(parts, lambda situation: int(compare(left(situation), right(situation))), label)
        choice = self.anything(other)
        if choice.options and word.text not in choice.options:
            raise self._unknown(word.text, choice.options)
        if choice.chosen and not choice.options:
            self._mention(Mention("", word.text))
        return self._same_option(node, choice, Formula(None, chosen=lambda _situation: word.text))

    def _same_option(self, node: Node, one: Formula, other: Formula) -> Formula:
        if not (one.chosen and other.chosen) or node.text not in ("==", "!="):
            raise Invalid(_("a word in quotes can only be compared with a choice"))
        first, second, wanted = one.chosen, other.chosen, node.text == "=="
        same = _of([one, other], lambda situation: int((first(situation) == second(situation)) == wanted))
        return same._replace(label=one.label, named=one.named)

    def _mention(self, mention: Mention) -> None:
        self._names.mentions.setdefault(mention, lambda cause: self._table.note(cause, self._key))

    def _pool(self, node: Node) -> FormulaDice:
        names = self._names
        if not names.may_roll:
            raise Invalid(_("dice cannot be rolled here"))
        if node.kind == "name" and node.text in names.pools:
            return names.pools[node.text]
        if node.kind != "dice":
            raise Invalid(_("dice of one kind are expected here, such as 3d6, or their name given by let"))
        count_node, faces_node, explodes = node.parts
        is_fate, depth = faces_node.kind == "fudge", explosions_in(explodes.text.partition(".")[0])
        if is_fate and depth:
            raise Invalid(_("Fate dice and dice with one face cannot explode"))
        read = self.number if names.reading.is_new else self._steady
        count, faces = read(count_node), constant(3) if is_fate else read(faces_node)
        written = [int(each.number) if each.kind == "number" else 1 for each in (count_node, faces_node)]
        check_dice([(written[0], written[1])])

        def expression(situation: Situation) -> Expression:
            if (number := count.whole(situation)) <= 0:
                return Expression()
            pool = DicePool(number, faces.whole(situation), fate=is_fate, explodes=depth)
            check_dice([(pool.number, pool.faces)])
            return Expression.of([keeping(pool, node.text) if node.text else pool])

        return FormulaDice(expression, True, _of([count, faces], None))

    def _steady(self, node: Node) -> Formula:
        """Compile one that is known before any roll."""
        return Compiler(self._names.steady(), self._table, self._key).number(node)

    def _call(self, node: Node) -> Formula:
        name, later = node.text, LATER_FUNCTIONS if self._names.reading.is_new else ()
        if name in self._names.tables:
            return self._look_up(node)
        if name in OVER_ITEMS or name in _OVER_DICE:
            _check_count(node, _OVER_DICE.get(name, 1), _OVER_DICE.get(name, 2))
            return self._over(node)
        if name not in (*FUNCTION_NAMES, *later):
            raise self._unknown(name, [*FUNCTION_NAMES, *later, *self._names.tables])
        if name in ("pick", "has"):
            return self._pick(node) if name == "pick" else self._has(node)
        if name in later:
            return self._of_unrolled_dice(node)
        parts = [self.number(each) for each in node.parts]
        if name == "if":
            return self._if(node, parts)
        fewest, most, function = _FUNCTIONS[name]
        _check_count(node, fewest, most)
        return _of(parts, lambda situation: function(*(each(situation) for each in parts)))

    def _if(self, node: Node, parts: Sequence[Formula]) -> Formula:
        _check_count(node, 3, 3)

        def place(situation: Situation) -> int:
            return 1 if parts[0](situation) else 2

        def named(situation: Situation) -> Text:
            branch = node.parts[at := place(situation)]
            return parts[at if branch.label or branch.kind != "number" else 0].label_in(situation)

        formula = _either(parts, parts[1:], lambda situation: parts[place(situation)])
        return formula._replace(throw=None) if parts[0].dice else formula._replace(named=named)

    def _pick(self, node: Node) -> Formula:
        choice, parts = self.anything(node.parts[0]), [self.number(each) for each in node.parts[1:]]
        if not (choice.options and (chosen := choice.chosen)):
            raise Invalid(_("pick takes a choice, then a value for each of its options"))
        _check_count(node, len(choice.options) + 1, len(choice.options) + 1)
        by_option, nothing = dict(zip(choice.options, parts, strict=True)), constant(0, choice.label)
        numbers = {
            key for key, each in zip(choice.options, node.parts[1:], strict=True) if each.kind == "number"
        }

        def taken(situation: Situation) -> Formula:
            return by_option.get(chosen(situation), nothing)

        def named(situation: Situation) -> Text:
            return (choice if chosen(situation) in numbers else taken(situation)).label_in(situation)

        return _either([choice, *parts], parts, taken)._replace(named=named)

    def _has(self, node: Node) -> Formula:
        _check_count(node, 2, 2)
        source, wanted = node.parts
        rows = self._names.lists.get(source.text)
        holder = Formula(None, rows.label, words=rows.held) if rows else self.anything(source)
        word = (
            Formula(None, chosen=lambda _situation: wanted.text)
            if wanted.kind == "word"
            else self.anything(wanted)
        )
        if not ((words := holder.words) and (chosen := word.chosen)):
            raise Invalid(_("has takes a list or tags, then a word in quotes, as in has(tags, 'close')"))
        if wanted.kind == "word":
            self._mention(Mention(rows.id if rows else "", wanted.text, is_tag=not rows))
        return _of([holder, word], lambda situation: int(chosen(situation) in words(situation)), holder.label)

    def _of_unrolled_dice(self, node: Node) -> Formula:
        _check_count(node, 1, 1)
        inner = self.unrolled(node.parts[0])
        if node.text == "top":
            return Formula(lambda situation: inner.as_dice(situation).bounds[1], uses=inner.uses)
        return Formula(
            None, inner.label, inner.uses, throw=lambda each: inner.as_dice(each)._replace(bonus=0)
        )

    def _look_up(self, node: Node) -> Formula:
        table = self._names.tables[node.text]
        _check_count(node, table.ways_in, table.ways_in)
        parts, keys = [], list[Callable[[Situation], Any]]()
        for way, each in enumerate(node.parts):
            parts.append(part := self.anything(each) if table.options(way) else self.number(each))
            if stray := table.options(way) - set(part.options):
                raise self._unknown(min(stray), part.options)
            keys.append(part.chosen if table.options(way) and part.chosen else part.__call__)

        def cell(situation: Situation) -> Any:
            return table.cell([each(situation) for each in keys])

        if table.kind == "dice":
            return _of(parts, None)._replace(throw=lambda situation: cell(situation) or Expression())
        if table.kind == "text":
            return _of(parts, None)._replace(text=lambda situation: cell(situation) or "")
        return _of(parts, lambda situation: cell(situation) or 0)

    def _over(self, node: Node) -> Formula:
        name, (source, *rest), names = node.text, node.parts, self._names
        if names.inside_a_sum:
            raise Invalid(_("a sum over rows cannot hold another; give the inner one a name of its own"))
        rows = names.lists.get(source.text) if source.kind == "name" and name in OVER_ITEMS else None
        own = rows.names if rows and rows.names is not None else {"it": _ITEM}
        inner = names if name in _OVER_DICE else replace(names.plus(own), inside_a_sum=True)
        each = Compiler(inner, self._table, self._key)._steady(rest[0]) if rest else None
        each = constant(1) if each is None and name == "count" else each
        if rows is None and source.kind == "name" and source.text not in names.pools:
            raise self._unknown(source.text, [*names.pools, *(names.lists if name in OVER_ITEMS else ())])
        if rows is None:
            return _reading(Statistic(self._pool(source), name, each))
        if each is None and rows.names is not None:
            raise Invalid(
                _("say what to take from each row, as in {name}({list}, …)", name=name, list=source.text)
            )
        formula = each or _ITEM
        skips_empty = bool(rows.quantity) and not any(rows.quantity in each.names() for each in rest)

        def run(situation: Situation) -> Number:
            items = (each for each in rows.items(situation) if not skips_empty or quantity_of(each.row) > 0)
            return bounded(OVER_ITEMS[name](for_each(formula, items, situation)))

        return _of([formula], run, rows.label).in_rows(f"{source.text}.*")


def for_each(formula: Formula, items: Iterable[Any], situation: Situation) -> list[Number]:
    inner, values = situation.at(None), []
    for inner.item in items:
        values.append(formula(inner))
    return values


def _of(parts: Sequence[Formula], run: Run | None, label: Text = "") -> Formula:
    uses = frozenset().union(*(each.uses for each in parts))
    return Formula(run, label, uses, tuple(dict.fromkeys(one for each in parts for one in each.dice)))


def _can_be_thrown(parts: Sequence[Formula]) -> bool:
    return any(each.throw for each in parts) and all(each.throw or not each.dice for each in parts)


def _either(
    parts: Sequence[Formula], branches: Sequence[Formula], taken: Callable[[Situation], Formula]
) -> Formula:
    formula = _of(parts, lambda situation: taken(situation)(situation))
    if _can_be_thrown(branches):
        return formula._replace(throw=lambda situation: taken(situation).as_dice(situation))
    return formula


def _reading(statistic: Statistic) -> Formula:
    def run(situation: Situation) -> Number:
        return situation.read_dice(statistic, situation)

    read = _of([statistic.pool.reads, *filter(None, [statistic.argument])], run)
    return read._replace(label=_READINGS.get(statistic.kind, _("Dice")), dice=(*read.dice, statistic))


def _written(signs: str, parts: Sequence[Formula]) -> Text:
    words = [
        word for sign, each in zip(signs, parts, strict=True) for word in (_SHOWN.get(sign, sign), each.label)
    ]
    return joined(words if signs[0] == "-" else words[1:], " ")


def _sum(signs: str, parts: Sequence[Formula]) -> Formula:
    terms = tuple((1 if sign == "+" else -1, each) for sign, each in zip(signs, parts, strict=True))

    def throw(situation: Situation) -> Expression:
        return added(with_sign(sign, each.as_dice(situation)) for sign, each in terms)

    formula = _of(parts, lambda situation: bounded(sum(sign * each(situation) for sign, each in terms)))
    return formula._replace(
        label=_written(signs, parts), terms=terms, throw=throw if _can_be_thrown(parts) else None
    )


def added(expressions: Iterable[Expression]) -> Expression:
    found = list(expressions)
    return Expression.of([part for each in found for part in each.parts], sum(each.bonus for each in found))


def _product(signs: str, parts: Sequence[Formula]) -> Formula:
    """A division by zero gives zero: a sheet half filled in must still show."""

    def run(situation: Situation) -> Number:
        result: Number = 1
        for sign, each in zip(signs, parts, strict=True):
            value = each(situation)
            result = bounded(result * value if sign == "*" else Fraction(result) / value if value else 0)
        return result

    def throw(situation: Situation) -> Expression:
        left, right = (each.as_dice(situation) for each in parts)
        is_nothing = Expression() in (left, right)
        return Expression() if is_nothing else multiplied(left, right, signs[1] == "/")

    is_plain = len(parts) == 2 and _can_be_thrown(parts) and not (signs[1] == "/" and parts[1].dice)
    label = _("Dice") if any(each.dice for each in parts) else _written(signs, parts)
    return _of(parts, run, label)._replace(throw=throw if is_plain else None)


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
