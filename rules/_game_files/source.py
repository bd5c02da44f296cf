"""A game file's tables. Their faults are gathered, each with its line, and told all at once."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, TypeVar

from rules._game_files import keys
from rules._game_files.keys import Keys
from rules._game_files.toml_text import KeyPath, line_of, parse_toml
from rules._model import limits
from rules._model.errors import FeuilletError, Invalid
from rules._model.parsing import search_key
from rules._model.text import Text, _, in_two_languages, joined
from rules._model.validation_messages import excerpt

T = TypeVar("T")
NEEDED: Any = ...
_ID = re.compile(r"[a-z][a-z0-9_]{0,39}")
_KINDS = {
    str: _("a text in quotes is expected"),
    int: _("a whole number is expected"),
    bool: _("true or false is expected"),
    list: _("a list in [ ] is expected"),
    dict: _("a group of fields in { } is expected"),
}


class Fault(Invalid):
    """It already says where it is."""

    def __init__(self, message: Text, file: str = "", line: int = 0) -> None:
        super().__init__(message)
        self.place = file, line


class AlreadyTold(Fault):
    """It only follows from another fault."""

    def __init__(self) -> None:
        super().__init__("")


class TooManyFaults(Exception):
    """Reading stops there."""


@dataclass
class Reading:
    """What is known of one game while its files are read."""

    is_new: bool  # whether it has `format = 2`
    kinds: dict[str, Text] = field(default_factory=dict)  # by name, what the file declares it to be
    broken: set[str] = field(default_factory=set)  # names whose declaration has a fault
    faults: list[Fault] = field(default_factory=list)

    def note(self, fault: Fault) -> None:
        if fault.message and all(fault.message != each.message for each in self.faults):
            self.faults.append(fault)
        if len(self.faults) >= limits.GAME_FAULTS:
            raise TooManyFaults

    def raise_faults(self) -> None:
        faults, self.faults = sorted(self.faults, key=lambda each: each.place), []
        if faults:
            raise Invalid(joined((each.message for each in faults), "\n"))

    def unknown(self, name: object, known: Iterable[str]) -> Text:
        """Say why that name cannot stand here. Raises `AlreadyTold` if the fault is in its declaration."""
        known, steps = list(known), str(name).split(".")
        if self.broken.intersection(steps):
            raise AlreadyTold
        listed = ", ".join(list(dict.fromkeys(known))[:24]) or "—"
        if kind := self.kinds.get(str(name)):
            return _(
                "“{name}” is {kind}, which is not allowed here. These are: {known}.",
                name=name,
                kind=kind,
                known=listed,
            )
        if near := get_close_matches(search_key(str(name)), known, 1, 0.65):
            return _("“{name}” is unknown. Did you mean “{near}”?", name=excerpt(name), near=near[0])
        return _("“{name}” is unknown. These are known: {known}.", name=excerpt(name), known=listed)


class TomlTable:
    """A TOML table that knows where it stands. Where it can, it notes a fault and gives a usable value."""

    def __init__(
        self, raw: dict[str, Any], reading: Reading, text: str, path: KeyPath = (), file: str = ""
    ) -> None:
        self.raw, self.reading, self.path, self.file = raw, reading, path, file
        self._text = text
        self._has_stray_keys = False

    def __contains__(self, key: str) -> bool:
        return key in self.raw

    @property
    def is_new(self) -> bool:
        return self.reading.is_new

    def error(self, cause: Text, *keys: str | int) -> Fault:
        path = (*self.path, *keys)
        where = excerpt(".".join(each for each in path[-3:] if isinstance(each, str)))
        cause = _("{where}: {cause}", where=where, cause=cause) if where else cause
        line = line_of(self._text, path)
        return Fault(joined([self.file, _("line {line}: {cause}", line=line, cause=cause)]), self.file, line)

    def note(self, cause: Text, *keys: str | int) -> None:
        self.reading.note(self.error(cause, *keys))

    def unknown(self, name: object, known: Iterable[str], *keys: str | int) -> Fault:
        return self.error(self.reading.unknown(name, known), *keys)

    @contextmanager
    def noting(self, *keys: str, name: str = "") -> Iterator[None]:
        """Note what fails within, and go on after it. Whatever then uses `name` says nothing more."""
        try:
            yield
        except FeuilletError as error:
            self.reading.note(error if isinstance(error, Fault) else self.error(error.message, *keys))
            self.reading.broken.add(name)

    def only(self, allowed: Keys, *more: str) -> "TomlTable":
        known = [*allowed.first.split(), *(allowed.second.split() if self.is_new else ()), *more]
        for key in (each for each in self.raw if each not in known):
            self._has_stray_keys = True
            listed = ", ".join(dict.fromkeys(known))
            if key in allowed.second.split():
                self.note(_("“{name}” needs format = 2 at the top of the file", name=key), key)
            elif key in keys.ALL and (self.path or key in keys.GAME.first.split()):
                self.note(_misplaced(key, listed), key)
            else:
                self.note(Reading(self.is_new).unknown(key, known), key)
        return self

    def get(self, key: str, kind: type[T], default: T = NEEDED) -> T:
        if key not in self.raw:
            if default is not NEEDED:
                return default
            if self._has_stray_keys and get_close_matches(key, self.raw, 1, 0.65):
                raise AlreadyTold
            raise self.error(_("“{name}” is missing", name=key))
        value = self.raw[key]
        if kind is int and isinstance(value, str) and re.fullmatch(r"\s*[-+]?[0-9]{1,9}\s*", value):
            value = int(value)
        if not (cause := _problem_with(value, kind)):
            return value  # type: ignore[no-any-return]
        if default is NEEDED:
            raise self.error(cause, key)
        self.note(cause, key)
        return default

    def text(self, key: str, default: Text = NEEDED) -> Text:
        if key in self.raw or default is NEEDED:
            with self.noting():
                return in_two_languages(self.get(key, str))
        return "?" if default is NEEDED else default

    def word(self, key: str, among: Iterable[str], default: str = NEEDED) -> str:
        """Read it in any case, with or without accents."""
        if key not in self.raw:
            return self.get(key, str, default)
        if (word := search_key(self.get(key, str))) not in (known := list(among)):
            raise self.unknown(self.raw[key], known, key)
        return word

    def option(self, key: str, among: Iterable[str], default: str = "") -> str:
        """Read one of the format's own words. Nothing depends on it, so reading goes on after a fault."""
        known = list(among)
        if (word := search_key(self.get(key, str, default))) in known or word == default:
            return word
        self.note(Reading(self.is_new).unknown(self.raw[key], known), key)
        return default

    def words(self, key: str, among: Iterable[str] | None = None) -> list[str]:
        """One word alone counts as a list of one."""
        given = self.raw.get(key)
        words = []
        for word in [given] if isinstance(given, str) else self.get(key, list, []):
            with self.noting():
                if not isinstance(word, str):
                    raise self.error(_KINDS[str], key)
                if among is not None and word not in among:
                    raise self.unknown(word, among, key)
                words.append(word)
        return words

    def inner(self, raw: dict[str, Any], *keys: str | int) -> "TomlTable":
        return TomlTable(raw, self.reading, self._text, (*self.path, *keys), self.file)

    def table(self, key: str) -> "TomlTable":
        return self.inner(self.get(key, dict, {}), key)

    def tables(self, key: str, short: str = "") -> list["TomlTable"]:
        """One table alone counts as a list of one. A text stands for a table with only the key `short`."""
        given = self.raw.get(key, [])
        listed = given if isinstance(given, list) else [given]
        listed = [{short: each} if short and isinstance(each, str) else each for each in listed]
        if len(listed) > limits.GAME_ENTRIES or not all(isinstance(each, dict) for each in listed):
            self.note(
                _("a list of {limit} groups in { } at most is expected", limit=limits.GAME_ENTRIES), key
            )
            return []
        if not isinstance(given, list):
            return [self.inner(listed[0], key)]
        return [self.inner(each, key, at) for at, each in enumerate(listed)]

    def entry(self, key: str, short: str = "") -> "TomlTable":
        value = self.raw[key]
        return self.inner(
            {short: value} if short and not isinstance(value, dict) else self.get(key, dict), key
        )

    def entries(self, short: str = "", *, ids: bool = True) -> list[tuple[str, "TomlTable"]]:
        """List each of its tables. A text alone stands for a table with only the key `short`."""
        if len(self.raw) > limits.GAME_ENTRIES:
            raise self.error(_("the list has more than {limit} rows", limit=limits.GAME_ENTRIES))
        found = []
        for key in self.raw:
            with self.noting(name=key):
                found.append((self.check_id(key, key) if ids else key, self.entry(key, short)))
        return found

    def flattened(self) -> Iterator[tuple[str, "TomlTable", str]]:
        """Yield its values by dotted name, each with the table that holds it and its key there."""
        for key, value in self.raw.items():
            inner = self.table(key).flattened() if isinstance(value, dict) else [("", self, key)]
            yield from ((f"{key}.{name}".strip("."), table, last) for name, table, last in inner)

    def check_id(self, name: str, key: str) -> str:
        if not _ID.fullmatch(name):
            cause = _(
                "an id has only small letters without accents, digits and _, as in “{name}”",
                name=id_for(name),
            )
            raise self.error(cause, key)
        return name


def id_for(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "_", search_key(name)).lstrip("_0123456789")[:40].rstrip("_") or "a"


def read_source(text: str) -> TomlTable:
    if len(text) > limits.GAME_CHARACTERS:
        raise Invalid(_("a game file has {limit} characters at most", limit=limits.GAME_CHARACTERS))
    raw = parse_toml(text)
    return TomlTable(raw, Reading(str(raw.get("format")).strip() != "1"), text)


@contextmanager
def gathering(root: TomlTable) -> Iterator[None]:
    """Raise `Invalid` at its end, with every fault that was noted."""
    with suppress(TooManyFaults), root.noting():
        yield
    root.reading.raise_faults()


def _misplaced(key: str, known: str) -> Text:
    return _(
        "the key “{name}” exists, but not here. Is it under the right heading?"
        " Here, these are allowed: {known}.",
        name=key,
        known=known,
    )


def _problem_with(value: object, kind: type) -> Text:
    if type(value) is not kind:
        return _KINDS[kind]
    if isinstance(value, int) and abs(value) > limits.NUMBER:
        return _("{value} is too high; the most is {limit}", value=excerpt(value), limit=limits.NUMBER)
    if isinstance(value, str) and len(value) > limits.GAME_TEXT:
        return _("the text is longer than {limit} characters", limit=limits.GAME_TEXT)
    return ""


def colour_in(table: TomlTable, key: str, default: str) -> str:
    colour = table.get(key, str, default)
    if colour == default or re.fullmatch("#[0-9a-fA-F]{6}", colour):
        return colour
    table.note(_("a colour is written like #1f4e9e"), key)
    return default
