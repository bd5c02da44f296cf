"""From a file's text to JSON values, with a message for each way that it can be wrong."""

import json
import math
import re
from functools import partial
from typing import Any

from rules._model import limits
from rules._model.errors import Invalid
from rules._model.text import _
from rules._model.validation_messages import excerpt

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


def parse(text: str) -> object:
    if not text or text.isspace():
        raise Invalid(_("the file is empty"))
    _check_rows(text)
    finite = partial(_finite, text)
    try:
        value = json.loads(
            text, object_pairs_hook=_without_repeats, parse_constant=finite, parse_float=finite, strict=False
        )
        _check_nesting(value)
        if "\\ud" in text or "\\uD" in text:
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise Invalid(_("line {line}: the text stops before its end", line=error.lineno)) from None
        near = excerpt(text[max(0, error.pos - 15) : error.pos + 20].strip().replace("\n", " "))
        where = {"line": error.lineno, "column": error.colno, "near": near}
        raise Invalid(
            _("line {line}, column {column}: this is not valid JSON, near {near}", **where)
        ) from None
    except RecursionError:
        raise _too_deep() from None
    except UnicodeEncodeError:
        raise Invalid(_("a text holds half of a Unicode character")) from None
    except ValueError:
        raise Invalid(_("a number has too many digits")) from None
    return value


def _check_rows(text: str) -> None:
    """Before parsing, since millions of empty rows would take gigabytes."""

    def too_many(text: str) -> bool:
        return text.count("{") + text.count("[") > limits.ROWS_IN_ALL

    if len(text) > limits.ROWS_IN_ALL and too_many(text) and too_many(_STRING.sub("", text)):
        raise Invalid(
            _(
                "the file has too many rows: the most is {rows} in a list, and {total} in all",
                rows=limits.ROWS,
                total=limits.ROWS_IN_ALL,
            )
        )


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    values = dict(pairs)
    if len(values) < len(pairs):
        for name, value in pairs:
            if values[name] != value:
                raise Invalid(_("the field “{name}” is given twice", name=excerpt(name)))
    return values


def _finite(text: str, word: str) -> float:
    if not math.isfinite(number := float(word)):
        found = re.search(rf"[:,\[]\s*{re.escape(word)}", text)
        line = text.count("\n", 0, found.end() if found else 0) + 1
        raise Invalid(_("line {line}: “{value}” is not a number", line=line, value=excerpt(word)))
    return number


def _check_nesting(value: Any) -> None:
    level = [value]
    for _depth in range(limits.NESTING + 1):
        groups = [
            each.values() if type(each) is dict else each for each in level if type(each) in (dict, list)
        ]
        if not groups:
            return
        level = [child for group in groups for child in group]
    raise _too_deep()


def _too_deep() -> Invalid:
    return Invalid(_("lists and groups are nested more than {limit} deep", limit=limits.NESTING))
