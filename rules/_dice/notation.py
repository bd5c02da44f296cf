"""Reads dice as people write them: 2d6+3, 1D, 4d6kh3, 4dF, d%, 3d6!, (1d8+2)×2."""

import re

from rules._dice.expressions import DicePool, Expression, Product, check_dice
from rules._model import limits
from rules._model.errors import Invalid
from rules._model.parsing import tidy_arithmetic
from rules._model.text import _
from rules._model.validation_messages import excerpt

_POOL = r"([0-9]*)d([0-9]+|f|%|)(![0-9]*|)(?:(k[hl]?|d[hl])([0-9]*))?"
FACES_BY_LETTER = {"": 6, "f": 3, "%": 100}
_SIGNS = str.maketrans("x×÷", "**/")
# Without their spaces, "1 2" and "1D 2" would pass for 12 and 1D2.
_AMBIGUOUS = re.compile(r"\d[dD]?\s+\d")


class NotARoll(Invalid, ValueError):
    """Pydantic only reports a validator's refusal when it is a ValueError."""


def parse_dice(text: str) -> Expression:
    """A die without faces (1D) is a D6. Raises `Invalid`."""
    expression = _Parser(text).whole()
    check_dice((pool.number, pool.faces) for pool in expression.pools)
    _check_size(*expression.bounds if expression.rest else (), expression.bonus)
    return expression


class _Parser:
    def __init__(self, text: str) -> None:
        self._text, self._left = text, tidy_arithmetic(text).lower().translate(_SIGNS)

    def whole(self) -> Expression:
        if len(self._left) > limits.LINE_CHARACTERS:
            raise Invalid(_("the text is longer than {limit} characters", limit=limits.LINE_CHARACTERS))
        if self._left.count("*") + self._left.count("/") > limits.NESTING:
            raise Invalid(_("a roll has at most {limit} multiplications and divisions", limit=limits.NESTING))
        if _AMBIGUOUS.search(self._text):
            raise self._unreadable()
        if self._left.count("(") != self._left.count(")"):
            raise Invalid(_("a bracket is missing in “{text}”", text=excerpt(self._text)))
        expression = self._sum(0)
        if self._left:
            raise self._unreadable()
        return expression

    def _sum(self, depth: int) -> Expression:
        terms = [self._product(depth)]
        while self._left.startswith(("+", "-")):
            terms.append(self._product(depth))
        parts = [part for term in terms for part in term.parts]
        return Expression.of(parts, sum(term.bonus for term in terms))

    def _product(self, depth: int) -> Expression:
        sign, product = self._sign(), self._factor(depth)
        while operator := self._take("[*/]"):
            product = multiplied(product, with_sign(self._sign(), self._factor(depth)), operator[0] == "/")
        return with_sign(sign, product)

    def _sign(self) -> int:
        signs = self._take("[+-]+")
        return -1 if signs and signs[0].count("-") % 2 else 1

    def _factor(self, depth: int) -> Expression:
        if found := self._take(_POOL):
            return _pool(found)
        if found := self._take("[0-9]+"):
            return Expression(bonus=int(found[0]))
        if self._take(r"\("):
            if depth == limits.NESTING:
                raise Invalid(_("brackets go at most {limit} deep", limit=limits.NESTING))
            inner = self._sum(depth + 1)
            if self._take(r"\)"):
                return inner
        raise self._unreadable()

    def _take(self, pattern: str) -> re.Match[str] | None:
        if found := re.match(pattern, self._left):
            self._left = self._left[found.end() :]
        return found

    def _unreadable(self) -> Invalid:
        return Invalid(_("“{text}” is not a roll; write it like 2D6+3", text=excerpt(self._text)))


def _pool(found: re.Match[str]) -> Expression:
    count, size, explodes, choice, chosen = found.groups("")
    number, faces = int(count or 1), FACES_BY_LETTER.get(size) or int(size)
    check_dice([(number, faces)])
    if explodes and (size == "f" or faces == 1):
        raise Invalid(_("Fate dice and dice with one face cannot explode"))
    pool = DicePool(number, faces, fate=size == "f", explodes=explosions_in(explodes))
    if choice:
        pool = keeping(pool, choice + chosen)
        if pool.kept < 1 or int(chosen or 1) > number:
            raise Invalid(
                _("“{text}” must keep at least one die, and no more than it rolls", text=excerpt(found[0]))
            )
    return Expression.of([pool] if number else [])


def explosions_in(written: str) -> int:
    """Read nothing, ! or !2."""
    times = int(written[1:] or limits.EXPLOSIONS) if written else 0
    if times > limits.EXPLOSIONS:
        raise Invalid(_("a numbered die explodes {limit} times at most", limit=limits.EXPLOSIONS))
    return times


def keeping(pool: DicePool, written: str) -> DicePool:
    """Apply kh3, kl, dl1 or dh, as far as the pool has dice."""
    choice = written.rstrip("0123456789")
    chosen = int(written.removeprefix(choice) or 1)
    dropped = max(0, pool.number - chosen) if choice.startswith("k") else min(chosen, pool.number)
    return pool._replace(dropped=dropped, keeps_lowest=choice in ("kl", "dh")) if dropped else pool


def with_sign(sign: int, expression: Expression) -> Expression:
    parts = [part._replace(sign=sign * part.sign) for part in expression.parts]
    return Expression.of(parts, sign * expression.bonus)


def multiplied(left: Expression, right: Expression, divides: bool) -> Expression:
    if divides and (right.parts or not right.bonus):
        raise Invalid(_("a roll can only be divided by a whole number other than 0"))
    product = Product(left, right, divides)
    _check_size(*left.bounds, *right.bounds, *product.bounds)
    if not right.parts and abs(right.bonus) == 1:
        return with_sign(right.bonus, left)
    if not (divides or left.parts) and abs(left.bonus) == 1:
        return with_sign(left.bonus, right)
    # A division that leaves a remainder stays as written, so that its rounding is said.
    if not (left.parts or right.parts or (divides and left.bonus % right.bonus)):
        return Expression(bonus=product.apply(left.bonus, right.bonus))
    return Expression.of([product])


def _check_size(*totals: int) -> None:
    if (largest := max(map(abs, totals))) > limits.NUMBER:
        raise Invalid(
            _("{value} is too high; the most is {limit}", value=excerpt(largest), limit=limits.NUMBER)
        )
