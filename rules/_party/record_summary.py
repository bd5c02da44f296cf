"""What a record shows. Its messages are stored untranslated, so each reader gets them in their language."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from rules._model import limits
from rules._model.text import Choice, Message, Text, _, joined
from rules._party.record import Record

_TONES = ("awful", "bad", "mixed", "good", "great")


class RecordSummary(NamedTuple):
    headline: Text  # its outcome and its number
    tone: str  # an outcome's, or empty
    who: Text
    label: Text
    lines: Sequence[Sequence[Text]]  # the arithmetic: for each report, whom it is about and its text
    listed: bool = True
    public: Text = ""  # what the players may be told of it
    dealt: Text = ""  # the damage to foes, which they are told only if the GM allows

    @property
    def text(self) -> Text:
        lines = self.lines or [(self.who, self.label)]
        return joined(
            (_("{where}: {cause}", where=who, cause=text) if who else text for who, text in lines), " "
        )


def packed(summary: RecordSummary) -> str:
    """One too long for a file keeps its first lines."""
    text = json.dumps(_pack(list(summary)), ensure_ascii=False, separators=(",", ":"))
    shorter = summary._replace(lines=summary.lines[: len(summary.lines) // 2])
    return packed(shorter) if len(text) > limits.PROSE_CHARACTERS and summary.lines else text


def summary_of(record: Record) -> RecordSummary:
    try:
        headline, tone, who, label, lines, listed, *for_players = _unpack(json.loads(record.shown))[:8]
        return RecordSummary(
            headline,
            tone if tone in _TONES else "",
            who,
            label,
            [(about, text) for about, text in lines],
            bool(listed),
            *for_players,
        )
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):  # edited by hand
        return RecordSummary(record.action, "", "", record.action, [])


def _pack(value: object) -> object:
    """A message is {"domain:source": its values}. Texts that are only joined are {separator: the texts}."""
    if isinstance(value, Choice):
        return _pack(value.label)
    if isinstance(value, list | tuple):
        return [_pack(each) for each in value]
    if not isinstance(value, Message):
        return value if isinstance(value, int | str) else str(value)
    values = {name: _pack(each) for name, each in value.values.items()}
    if value.domain:
        return {"\0".join([f"{value.domain}:{value.source}", *filter(None, [value.many])]): values}
    separators = re.split(r"\{\w+\}", value.source)[1:-1]
    return {separators[0]: list(values.values())} if separators else next(iter(values.values()), "")


def _unpack(value: object) -> Any:
    if isinstance(value, list):
        return [_unpack(each) for each in value]
    if not isinstance(value, dict):
        return value
    ((key, values),) = value.items()
    if isinstance(values, list):
        return joined(map(_unpack, values), key)
    found = re.fullmatch(r"(\w+):([^\0]*)\0?(.*)", key, re.DOTALL)
    if not found or (found[3] and "count" not in values):
        raise ValueError(key)
    return Message(found[1], found[2], {name: _unpack(each) for name, each in values.items()}, found[3])
