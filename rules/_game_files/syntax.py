"""Reads the text of a formula into a tree. What its names mean is for `formulas` to say."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from rules._game_files.source import CURLY
from rules._model import limits
from rules._model.errors import Invalid
from rules._model.parsing import search_key
from rules._model.text import _
from rules._model.validation_messages import excerpt

_TOKEN = re.compile(
    r"""\s*(?:(?P<number>[0-9]{1,9}(?:\.[0-9]{1,6})?)(?![0-9])|(?P<die>[dD](?:[0-9]{1,9}|[fF])(?!\w))"""
    r"""|(?P<name>[^\W\d]\w*(?:\.[^\W\d]\w*)*)|(?P<word>'[^']*'|"[^"]*")|(?P<label>\[[^\]]*\])"""
    r"""|(?P<sign><=|>=|==|!=|<>|[-+*/(),;<>=!×÷≤≥≠‐-―−]))"""
)
_SAME_SIGNS = {"×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "<>": "!=", "=": "==", ";": ","}
_SAME_SIGNS |= dict.fromkeys("‐‑‒–—―−", "-") | {"et": "and", "ou": "or", "non": "not"}
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
KEYWORDS = ("and", "or", "not", "et", "ou", "non")


class Token(NamedTuple):
    kind: str
    text: str


class Node(NamedTuple):
    """`text` is a name, a word, a comparison or, for a sum or a product, the sign of each part."""

    kind: str
    text: str = ""
    parts: tuple["Node", ...] = ()
    tokens: tuple[Token, ...] = ()
    label: str = ""  # what the author wrote after it, in [ ]

    @property
    def number(self) -> int | Fraction:
        return Fraction(self.text) if "." in self.text else int(self.text)


def parse_formula(text: str) -> Node:
    if len(text) > limits.FORMULA_CHARACTERS:
        raise Invalid(_("the text is longer than {limit} characters", limit=limits.FORMULA_CHARACTERS))
    return _Parser(_tokens(text.strip())).whole()


def _tokens(text: str) -> list[Token]:
    tokens, at = [], 0
    while at < len(text):
        if not (found := _TOKEN.match(text, at)) or not found.lastgroup:
            if (rest := text[at:].lstrip())[0] in CURLY:
                raise Invalid(
                    _(
                        "these are a word processor's curly quotes; type straight ones, {quote}, in Notepad",
                        quote="'",
                    )
                )
            raise Invalid(_("“{text}” has no meaning in a formula", text=excerpt(rest)))
        kind, word, at = found.lastgroup, found[found.lastgroup], found.end()
        word = (
            word[1:-1] if kind in ("word", "label") else search_key(word) if kind in ("name", "die") else word
        )
        is_sign = kind == "sign" or (kind == "name" and word in KEYWORDS)
        tokens.append(Token("sign", _SAME_SIGNS.get(word, word)) if is_sign else Token(kind, word))
    return tokens


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self._tokens, self._at, self._depth = [*tokens, Token("end", "")], 0, 0

    def whole(self) -> Node:
        node = self._either()
        if self._next.kind != "end":
            raise self._unexpected()
        return node

    @property
    def _next(self) -> Token:
        return self._tokens[self._at]

    def _take(self, *signs: str) -> str:
        if self._next.kind != "sign" or self._next.text not in signs:
            return ""
        self._at += 1
        return self._tokens[self._at - 1].text

    def _unexpected(self) -> Invalid:
        if self._next.kind == "end":
            return Invalid(_("the formula stops too soon: a value or a closing bracket is missing"))
        return Invalid(
            _(
                "“{text}” is not expected there; a sign may be missing before it",
                text=excerpt(self._next.text),
            )
        )

    def _made(self, start: int, kind: str, text: str, *parts: Node) -> Node:
        return Node(kind, text, parts, tuple(self._tokens[start : self._at]))

    def _deeper(self, read: Callable[[], Node]) -> Node:
        self._depth += 1
        if self._depth > limits.FORMULA_DEPTH:
            raise Invalid(_("a formula has {limit} levels of brackets at most", limit=limits.FORMULA_DEPTH))
        node = read()
        self._depth -= 1
        return node

    def _chain(self, kind: str, signs: tuple[str, ...], read: Callable[[], Node], first: str) -> Node:
        start = self._at
        between, parts = [self._take(*signs) or first if kind == "sum" else first], [read()]
        while sign := self._take(*signs):
            between.append(sign)
            parts.append(read())
        return parts[0] if between == [first] else self._made(start, kind, "".join(between), *parts)

    def _either(self) -> Node:
        return self._chain("or", ("or",), lambda: self._chain("and", ("and",), self._negation, ""), "")

    def _negation(self) -> Node:
        start = self._at
        if self._take("not"):
            inner = self._deeper(self._negation)
            return self._made(start, "not", "", inner)
        left = self._sum()
        if sign := self._take(*COMPARISONS):
            right = self._sum()
            return self._made(start, "compare", sign, left, right)
        return left

    def _sum(self) -> Node:
        return self._chain("sum", ("+", "-"), self._term, "+")

    def _term(self) -> Node:
        node = self._chain("product", ("*", "/"), self._factor, "*")
        if self._next.kind == "label":
            node, self._at = node._replace(label=self._next.text), self._at + 1
        return node

    def _factor(self) -> Node:
        start = self._at
        if sign := self._take("-", "+"):
            inner = self._deeper(self._factor)
            return self._made(start, "sum", sign, inner)
        count = Node("number", "1") if self._at_a_die() else self._value()
        if not self._at_a_die():
            return count
        die, self._at = self._next.text[1:], self._at + 1
        faces = Node("fudge" if die == "f" else "number", die) if die else self._value()
        depth = Node("number", "0")
        if self._take("!"):
            if self._next.kind != "number":
                raise Invalid(_("say how many times a die may explode, as in 2d6!3"))
            depth = self._value()
        return self._made(start, "dice", "", count, faces, depth)

    def _at_a_die(self) -> bool:
        return self._next.kind == "die" or (
            self._next == ("name", "d") and self._tokens[self._at + 1].text == "("
        )

    def _value(self) -> Node:
        start, token = self._at, self._next
        if self._take("("):
            inner = self._deeper(self._either)
            self._close()
            return self._made(start, "brackets", "", inner)
        if token.kind not in ("number", "name", "word"):
            raise self._unexpected()
        self._at += 1
        if token.kind != "name" or not self._take("("):
            return self._made(start, token.kind, token.text)
        parts = [self._deeper(self._either)]
        while self._take(","):
            parts.append(self._deeper(self._either))
        self._close()
        return self._made(start, "call", token.text, *parts)

    def _close(self) -> None:
        if not self._take(")"):
            raise self._unexpected()
