"""Reads a game file's TOML. Every fault names its line, since `tomli` keeps none and speaks English."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

import tomli

from rules._model import limits
from rules._model.errors import Invalid
from rules._model.parsing import search_key
from rules._model.text import Text, _, in_two_languages
from rules._model.validation_messages import excerpt

T = TypeVar("T")
KeyPath: TypeAlias = tuple[str | int, ...]
NEEDED: Any = ...
CURLY = "“”«»„‘’"
_ID = re.compile(r"[a-z][a-z0-9_]{0,39}")
_KEY = r"""(?:[\w-]+|"[^"]*"|'[^']*')"""
_DOTTED = rf"{_KEY}(?:\s*\.\s*{_KEY})*"
_KINDS = {
    str: _("a text in quotes is expected"),
    int: _("a whole number is expected"),
    bool: _("true or false is expected"),
    list: _("a list in [ ] is expected"),
    dict: _("a group of fields in { } is expected"),
}


def unknown(name: object, known: Iterable[str]) -> Text:
    known = list(known)
    if near := get_close_matches(search_key(str(name)), known, 1, 0.65):
        return _("“{name}” is unknown. Did you mean “{near}”?", name=excerpt(name), near=near[0])
    return _(
        "“{name}” is unknown. These are known: {known}.",
        name=excerpt(name),
        known=", ".join(known[:24]) or "—",
    )


class TomlTable:
    """A TOML table that knows where it stands."""

    def __init__(self, raw: dict[str, Any], text: str, path: KeyPath = ()) -> None:
        self.raw, self._text, self.path = raw, text, path

    def error(self, cause: Text, *keys: str | int) -> Invalid:
        path = (*self.path, *keys)
        where = excerpt(".".join(each for each in path[-3:] if isinstance(each, str)))
        cause = _("{where}: {cause}", where=where, cause=cause) if where else cause
        return Invalid(_("line {line}: {cause}", line=_line_of(self._text, path), cause=cause))

    def only(self, *keys: str) -> "TomlTable":
        for key in self.raw:
            if key not in keys:
                raise self.error(unknown(key, keys), key)
        return self

    def get(self, key: str, kind: type[T], default: T = NEEDED) -> T:
        if key not in self.raw:
            if default is NEEDED:
                raise self.error(_("“{name}” is missing", name=key))
            return default
        value = self.raw[key]
        if kind is int and isinstance(value, str) and re.fullmatch(r"\s*[-+]?[0-9]{1,9}\s*", value):
            value = int(value)
        if type(value) is not kind:
            raise self.error(_KINDS[kind], key)
        if isinstance(value, int) and abs(value) > limits.NUMBER:
            raise self.error(
                _("{value} is too high; the most is {limit}", value=excerpt(value), limit=limits.NUMBER), key
            )
        if isinstance(value, str) and len(value) > limits.GAME_TEXT:
            raise self.error(_("the text is longer than {limit} characters", limit=limits.GAME_TEXT), key)
        return value

    def text(self, key: str, default: Text = NEEDED) -> Text:
        return in_two_languages(self.get(key, str)) if key in self.raw or default is NEEDED else default

    def word(self, key: str, among: Iterable[str], default: str = NEEDED) -> str:
        """In any case, with or without accents."""
        if (word := search_key(self.get(key, str, default))) not in (
            known := list(among)
        ) and key in self.raw:
            raise self.error(unknown(self.raw[key], known), key)
        return word

    def words(self, key: str, among: Iterable[str] | None = None) -> list[str]:
        words: list[str] = self.get(key, list, [])
        for word in words:
            if not isinstance(word, str):
                raise self.error(_KINDS[str], key)
            if among is not None and word not in among:
                raise self.error(unknown(word, among), key)
        return words

    def table(self, key: str) -> "TomlTable":
        return TomlTable(self.get(key, dict, {}), self._text, (*self.path, key))

    def tables(self, key: str) -> list["TomlTable"]:
        """One table alone counts as a list of one."""
        if isinstance(self.raw.get(key), dict):
            return [self.table(key)]
        listed = self.get(key, list, [])
        if len(listed) > limits.GAME_ENTRIES or not all(isinstance(each, dict) for each in listed):
            raise self.error(
                _("a list of {limit} groups in { } at most is expected", limit=limits.GAME_ENTRIES), key
            )
        return [TomlTable(each, self._text, (*self.path, key, at)) for at, each in enumerate(listed)]

    def entries(self, short: str = "", *, ids: bool = True) -> Iterator[tuple[str, "TomlTable"]]:
        """Each of its tables. A text alone stands for a table with only the key `short`."""
        if len(self.raw) > limits.GAME_ENTRIES:
            raise self.error(_("the list has more than {limit} rows", limit=limits.GAME_ENTRIES))
        for key, value in self.raw.items():
            if ids:
                self.check_id(key, key)
            alone = short and not isinstance(value, dict)
            yield key, TomlTable({short: value}, self._text, (*self.path, key)) if alone else self.table(key)

    def flattened(self) -> Iterator[tuple[str, "TomlTable", str]]:
        """Its values by dotted name, each with the table that holds it and its key there."""
        for key, value in self.raw.items():
            inner = self.table(key).flattened() if isinstance(value, dict) else [("", self, key)]
            yield from ((f"{key}.{name}".strip("."), table, last) for name, table, last in inner)

    def check_id(self, name: str, key: str) -> str:
        if not _ID.fullmatch(name):
            plain = re.sub(r"[^a-z0-9]+", "_", search_key(name)).strip("_0123456789")[:40] or "a"
            raise self.error(
                _("an id has only small letters without accents, digits and _, as in “{name}”", name=plain),
                key,
            )
        return name


@lru_cache(maxsize=8)
def read_source(text: str) -> TomlTable:
    if len(text) > limits.GAME_CHARACTERS:
        raise Invalid(_("a game file has {limit} characters at most", limit=limits.GAME_CHARACTERS))
    for number, line in enumerate(text.split("\n"), 1):  # tomli's time grows with the square of a line's dots
        if len(line) > limits.GAME_TEXT:
            too_long = _("the text is longer than {limit} characters", limit=limits.GAME_TEXT)
            raise Invalid(_("line {line}: {cause}", line=number, cause=too_long))
    try:
        return TomlTable(tomli.loads(text), text)
    except tomli.TOMLDecodeError as error:
        found = re.search(r"at line (\d+), column (\d+)", str(error))
        lines = text.split("\n")
        number, column = (int(found[1]), int(found[2])) if found else (len(text.rstrip().split("\n")), 1)
        raise Invalid(
            _("line {line}: {cause}", line=number, cause=_cause(str(error), lines[number - 1], column))
        ) from None
    except (RecursionError, ValueError):
        raise Invalid(_("its brackets are nested too deep, or a number is too long")) from None


def _cause(error: str, line: str, column: int) -> Text:
    letter = line[column - 1 : column]
    ends_curly = re.search(f"[{CURLY}]\\W*$", line) and line.count('"') % 2
    if (letter and letter in CURLY) or ends_curly:
        return _(
            "these are a word processor's curly quotes; type straight ones, {quote}, in Notepad", quote='"'
        )
    if letter == "\u00a0":
        return _("this is a word processor's unbreakable space; type an ordinary one")
    causes: Sequence[tuple[str, Text]] = [
        ("Cannot (overwrite|declare|redefine|mutate)|Duplicate", _("this name is given twice")),
        ("Unescaped|Invalid hex", _("a backslash in a text must be doubled")),
        ("Illegal character|Unterminated", _("a text lacks its closing quote")),
        ("Unclosed array", _("a comma or a closing ] is missing, here or on the line before")),
        ("Unclosed inline", _("a comma or a closing } is missing; a group in { } fits on one line")),
        ("Invalid value", _("a value is expected; a text or a formula goes in quotes")),
        ("Expected newline", _("something follows the value; a text or a formula goes in quotes")),
    ]
    if not letter.isascii() and letter.isalpha() and "Invalid value" not in error:
        return _("a name before = or in [ ] cannot have accents")
    other = _("this line should be name = value, or a [heading]")
    return next((cause for pattern, cause in causes if re.match(pattern, error)), other)


def _line_of(text: str, path: KeyPath) -> int:
    """That of the longest start of the path that has a line of its own."""
    heading: KeyPath = ()
    key: KeyPath = ()
    counts: dict[KeyPath, int] = {}
    best, in_text = (0, 1), False
    for number, line in enumerate(text.split("\n"), 1):
        here: KeyPath = ()
        if in_text:
            pass
        elif found := re.match(rf"\s*(\[\[?)\s*({_DOTTED})\s*\]\]?\s*(#|$)", line):
            heading = ()
            *above, last = _steps(found[2])
            for step in above:
                heading = (*heading, step)
                heading += (counts[heading],) if heading in counts else ()
            heading = (*heading, last)
            if found[1] == "[[":
                counts[heading] = counts.get(heading, -1) + 1
                heading += (counts[heading],)
            here = heading
        elif found := re.match(rf"\s*({_DOTTED})\s*=", line):
            here = key = (*heading, *_steps(found[1]))
        elif line.lstrip().startswith("{"):  # one of a list, each on its line
            counts[key] = counts.get(key, -1) + 1
            here = (*key, counts[key])
        in_text ^= bool(line.count('"""') % 2)
        shared = min(len(here), len(path))
        if here[:shared] == path[:shared] and shared > best[0]:
            best = (shared, number)
    return best[1]


def _steps(dotted: str) -> list[str]:
    return [each.strip("\"'") for each in re.findall(_KEY, dotted)]
