"""Reads the text of a formula into a tree. What its names mean is for `formulas` to say."""

import re
from collections.abc import Callable, Container
from fractions import Fraction
from typing import NamedTuple

from rules._dice.notation import FACES_BY_LETTER
from rules._game_files.toml_text import CURLY
from rules._model import limits
from rules._model.errors import Invalid
from rules._model.parsing import search_key
from rules._model.text import _
from rules._model.validation_messages import excerpt

_KEEP = r"(?:k[hl]?|d[hl])[0-9]{0,3}"
_DIE = rf"[dD](?:[0-9]{{1,9}}|[fF]|%)(?=(?i:{_KEEP})?(?:x[0-9]+)?(?!\w))"
# These can only follow dice, a number or a bracket, where no name could stand.
_AFTER_A_VALUE = re.compile(rf"(?P<keep>(?i:{_KEEP}))(?=x[0-9]|\W|$)|\s*(?P<sign>x)(?=\s*[0-9(])")
_TOKEN = re.compile(
    rf"""\s*(?:(?P<number>[0-9]{{1,9}}(?:\.[0-9]{{1,6}})?)(?![0-9])|(?P<die>{_DIE})"""
    r"""|(?P<name>[^\W\d]\w*(?:\.[^\W\d]\w*)*)|(?P<word>'[^']*'|"[^"]*")|(?P<label>\[[^\]]*\])"""
    r"""|(?P<sign><=|>=|==|!=|<>|[-+*/(),;<>=!×÷≤≥≠‐-―−]))"""
)
_NAME = re.compile(r"\s*(?P<name>\w+)(?![\w.])")
_SAME_SIGNS = {"x": "*", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "<>": "!=", "=": "==", ";": ","}
_SAME_SIGNS |= dict.fromkeys("‐‑‒–—―−", "-") | {"et": "and", "ou": "or", "non": "not"}
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
KEYWORDS = ("and", "or", "not", "et", "ou", "non")


class Token(NamedTuple):
    kind: str
    text: str


class Node(NamedTuple):
    """`text` is a name, a word, a comparison, the dice that are kept, or the sign of each part of a sum."""

    kind: str
    text: str = ""
    parts: tuple["Node", ...] = ()
    label: str = ""  # what the author wrote after it, in [ ]

    @property
    def number(self) -> int | Fraction:
        return Fraction(self.text) if "." in self.text else int(self.text)

    def names(self) -> set[str]:
        own = {self.text} if self.kind == "name" else set()
        return own.union(*(each.names() for each in self.parts))


def parse_formula(text: str, declared: Container[str] = ()) -> Node:
    """A name that is `declared` stays a name, even if it reads like dice, as d6k1 does."""
    if len(text) > limits.FORMULA_CHARACTERS:
        raise Invalid(_("the text is longer than {limit} characters", limit=limits.FORMULA_CHARACTERS))
    return _Parser(_tokens(text.strip(), declared)).whole()


def _next_token(text: str, at: int, last: Token | None, declared: Container[str]) -> re.Match[str] | None:
    follows_a_value = last and (last.kind in ("die", "number", "keep") or last.text in (")", "!", "d"))
    name = _NAME.match(text, at)
    if name and name["name"] in declared and not follows_a_value:
        return name
    return (_AFTER_A_VALUE.match(text, at) if follows_a_value else None) or _TOKEN.match(text, at)


def _tokens(text: str, declared: Container[str]) -> list[Token]:
    tokens, at = list[Token](), 0
    while at < len(text):
        found = _next_token(text, at, tokens[-1] if tokens else None, declared)
        if not found or not found.lastgroup:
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
            word[1:-1]
            if kind in ("word", "label")
            else search_key(word)
            if kind in ("name", "die", "keep")
            else word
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

    def _deeper(self, read: Callable[[], Node]) -> Node:
        self._depth += 1
        if self._depth > limits.FORMULA_DEPTH:
            raise Invalid(_("a formula has {limit} levels of brackets at most", limit=limits.FORMULA_DEPTH))
        node = read()
        self._depth -= 1
        return node

    def _chain(self, kind: str, signs: tuple[str, ...], read: Callable[[], Node], first: str) -> Node:
        between, parts = [self._take(*signs) or first if kind == "sum" else first], [read()]
        while sign := self._take(*signs):
            between.append(sign)
            parts.append(read())
        return parts[0] if between == [first] else Node(kind, "".join(between), tuple(parts))

    def _either(self) -> Node:
        return self._chain("or", ("or",), lambda: self._chain("and", ("and",), self._negation, ""), "")

    def _negation(self) -> Node:
        if self._take("not"):
            inner = self._deeper(self._negation)
            return Node("not", "", (inner,))
        left = self._sum()
        if sign := self._take(*COMPARISONS):
            right = self._sum()
            return Node("compare", sign, (left, right))
        return left

    def _sum(self) -> Node:
        return self._chain("sum", ("+", "-"), self._term, "+")

    def _term(self) -> Node:
        node = self._chain("product", ("*", "/"), self._factor, "*")
        if self._next.kind == "label":
            node, self._at = node._replace(label=self._next.text), self._at + 1
        return node

    def _factor(self) -> Node:
        if sign := self._take("-", "+"):
            inner = self._deeper(self._factor)
            return Node("sum", sign, (inner,))
        count = Node("number", "1") if self._at_a_die() else self._value()
        if not self._at_a_die():
            return count
        die, self._at = self._next.text[1:], self._at + 1
        if not die and self._next == ("sign", "("):
            faces = self._value()
        else:
            faces = Node("fudge" if die == "f" else "number", str(FACES_BY_LETTER.get(die, die)))
        explodes = self._take("!")
        if explodes and self._next.kind == "number":
            explodes += self._value().text
        kept = self._next.text if self._next.kind == "keep" else ""
        self._at += bool(kept)
        return Node("dice", kept, (count, faces, Node("word", explodes)))

    def _at_a_die(self) -> bool:
        return self._next.kind == "die" or self._next == ("name", "d")

    def _value(self) -> Node:
        token = self._next
        if self._take("("):
            inner = self._deeper(self._either)
            self._close()
            return Node("brackets", "", (inner,))
        if token.kind not in ("number", "name", "word"):
            raise self._unexpected()
        self._at += 1
        if token.kind != "name" or not self._take("("):
            return Node(token.kind, token.text)
        parts = [self._deeper(self._either)]
        while self._take(","):
            parts.append(self._deeper(self._either))
        self._close()
        return Node("call", token.text, tuple(parts))

    def _close(self) -> None:
        if not self._take(")"):
            raise self._unexpected()
