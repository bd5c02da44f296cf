"""Stores a message untranslated, so that each reader gets it in their language, and as it was written."""

import re
from collections.abc import Callable
from typing import Annotated, Any, TypeAlias

from pydantic import PlainSerializer, PlainValidator

from rules._model.text import Choice, Kept, Message, Text, joined

Translate: TypeAlias = Callable[[Text], str]


def keep(text: Text, translate: Translate) -> Text:
    """Return it as it will be read back, with today's words for the day when its message is reworded."""
    message = _unpack(_pack(text))
    return Kept(message, translate(text)) if isinstance(message, Message) else translate(message)


def _pack(value: object) -> object:
    """A message is {"domain:source": its values}. Texts that are only joined are {separator: the texts}."""
    if isinstance(value, Choice):
        return _pack(value.label)
    if not isinstance(value, Message):
        return value if isinstance(value, int | str) else str(value)
    values = {name: _pack(each) for name, each in value.values.items()}
    if value.domain:
        return {"\0".join([f"{value.domain}:{value.source}", *filter(None, [value.many])]): values}
    separators = re.split(r"\{\w+\}", value.source)[1:-1]
    return {separators[0]: list(values.values())} if separators else next(iter(values.values()), "")


def _unpack(value: object) -> Any:
    """Raises `ValueError`, which pydantic reports with the field's path."""
    if isinstance(value, int | str):
        return value
    match list(value.items()) if isinstance(value, dict) else None:
        case [(separator, list(parts))]:
            return joined(map(_unpack, parts), separator)
        case [(key, dict(values))] if found := re.fullmatch(r"(\w+):([^\0]*)\0?(.*)", key, re.DOTALL):
            if not found[3] or "count" in values:
                return Message(
                    found[1], found[2], {name: _unpack(each) for name, each in values.items()}, found[3]
                )
    raise ValueError("this is not a stored message")


def _read(value: object) -> Any:
    match value:
        case Message():
            return value
        case [packed, str(written)]:
            return Kept(_unpack(packed), written)
    return _unpack(value)


def _write(text: Text) -> object:
    return [_pack(text), text.written] if isinstance(text, Kept) else _pack(text)


StoredText = Annotated[Text, PlainValidator(_read, json_schema_input_type=Any), PlainSerializer(_write)]
