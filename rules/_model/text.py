"""Messages stay untranslated until they are shown, so that rules never depend on a language."""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any, Self, TypeAlias, cast

_BEFORE_A_SIGN = re.compile(r" (?=[:;?!»])|(?<=«) ")  # French never breaks a line there.
_BREAK = re.compile(r" *[\x00-\x1f\x7f-\x9f\u2028\u2029][\x00-\x20]*")


class Message:
    """An English sentence with `{named}` blanks, to be looked up in its domain's catalogue."""

    __slots__ = ("domain", "many", "source", "values")

    def __init__(self, domain: str, source: str, values: Mapping[str, object], many: str = "") -> None:
        self.domain = domain
        self.source = source
        self.values = values
        self.many = many

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.source, self.values) == (other.source, other.values)

    def __hash__(self) -> int:
        return hash(self.source)

    def __repr__(self) -> str:
        return f"Message({self.source!r}, {self.values!r})"


class Kept(Message):
    """A stored message comes with the words that it had then, for the day when it is no longer known."""

    __slots__ = ("written",)

    def __init__(self, message: "Text", written: str) -> None:
        super().__init__("", "{message}", {"message": message})
        self.written = written


# A plain string is the user's own text, or a number: it is shown as it is.
Text: TypeAlias = Message | str


class Catalogue:
    """Makes the messages of one domain: `_ = Catalogue("core")`, then `_("Costs {cost}", cost=3)`.

    A blank takes a message, a string, a number, a `Choice` or a `ParsedValue` value.
    """

    def __init__(self, domain: str) -> None:
        self.domain = domain

    def __call__(self, source: str, /, **values: object) -> Message:
        return Message(self.domain, source, values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> Message:
        """A message whose form follows `count`, which also fills `{count}`."""
        return Message(self.domain, one, {"count": count, **values}, many)


_ = Catalogue("core")


class Choice(StrEnum):
    """A closed list of ids, each with a label: `LIGHT = "light", _("Light")`."""

    label: Text

    def __new__(cls, value: str, label: Text = "") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.label = label
        return member


def joined(parts: Iterable[object], separator: str = ", ") -> Message:
    """Several texts as one, leaving out the empty ones."""
    values = {f"part{index}": part for index, part in enumerate(parts) if part != ""}
    return Message("", separator.join(f"{{{name}}}" for name in values), values)


BILINGUAL = "both"  # the domain of a game file's texts, which hold their own translation


def in_two_languages(text: str) -> Text:
    return Message(BILINGUAL, " ".join(text.split()), {}) if text.strip() else ""


def both_languages(text: str) -> tuple[str, str]:
    """French, then English, from "Force | Strength". One text alone serves for both."""
    french, _bar, english = text.partition("|")
    return _BEFORE_A_SIGN.sub("\u00a0", " ".join(french.split())), " ".join((english or french).split())


def one_line(text: str) -> str:
    """With a space for each run of line breaks, tabs and other control characters, and none at its ends."""
    return " ".join(filter(None, _BREAK.split(text))) if _BREAK.search(text) else text


def plain(number: int) -> str:
    """A number with a true minus sign."""
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    """+2, −2 or 0."""
    return f"+{number}" if number > 0 else plain(number)


def listed(parts: Sequence[Text]) -> Text:
    """Join them as a sentence does: a, b and c."""
    if len(parts) < 2:
        return joined(parts)
    return _("{others} and {last}", others=joined(parts[:-1]), last=parts[-1])


def capitalised(text: Text) -> Text:
    """A blank whose name starts with a capital gives one to its words."""
    return _("{Words}", Words=text)


def choice_of(labels: Mapping[str, Text]) -> type[Choice]:
    members = [(f"M{at}", (key, label)) for at, (key, label) in enumerate(labels.items())]
    return cast(type[Choice], cast(Any, Choice)("Options", members))
