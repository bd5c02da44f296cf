"""Reads TOML, and finds the line of a key: `tomli` keeps none, and speaks English."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import tomli

from rules._model import limits
from rules._model.errors import Invalid
from rules._model.text import Text, _

KeyPath: TypeAlias = tuple[str | int, ...]
CURLY = "“”«»„‘’"
_KEY = r"""(?:[\w-]+|"[^"]*"|'[^']*')"""
_DOTTED = rf"{_KEY}(?:\s*\.\s*{_KEY})*"


@lru_cache(maxsize=32)
def parse_toml(text: str) -> dict[str, Any]:
    for number, line in enumerate(text.split("\n"), 1):  # tomli's time grows with the square of a line's dots
        if len(line) > limits.GAME_TEXT:
            too_long = _("the text is longer than {limit} characters", limit=limits.GAME_TEXT)
            raise Invalid(_("line {line}: {cause}", line=number, cause=too_long))
    try:
        return tomli.loads(text)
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


def line_of(text: str, path: KeyPath) -> int:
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
