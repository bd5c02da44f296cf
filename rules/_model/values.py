"""Derived values are computed from their terms, so a number and its explanation cannot disagree."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias, cast

from rules._model.character import Character
from rules._model.modifiers import carried_to, targets_reaching
from rules._model.text import Choice, Message, Text, _, joined, plain, signed


class Term(NamedTuple):
    label: Text
    amount: int
    source: Text = ""  # the rule, or the house rule, that it comes from
    why_not: Text = ""  # set when the term is shown but does not count

    @property
    def applied(self) -> bool:
        return not self.why_not


class Sum(NamedTuple):
    """A number that is the sum of its terms."""

    label: Text
    terms: tuple[Term, ...]
    signed: bool = False
    unit: Text = ""  # what a modifier to it counts in, where that is not plain: dice, %

    @property
    def value(self) -> int:
        return sum(term.amount for term in self.terms if term.applied)

    @property
    def shown(self) -> Text:
        return signed(self.value) if self.signed else plain(self.value)


class Reason(NamedTuple):
    text: Text
    met: bool | None = None  # ticked or crossed, when the reasons make a checklist


class Verdict(NamedTuple):
    """A derived value that is not a number: yes or no, one of a list, dice, or nothing."""

    label: Text
    value: bool | Choice | str | None
    reasons: tuple[Reason, ...]
    words: Text = ""  # for a value that is a text: the same, in any language

    @property
    def shown(self) -> Text:
        if isinstance(self.value, Choice):
            return self.value.label
        if isinstance(self.value, str):
            return self.words or self.value
        return "—" if self.value is None else _("Yes") if self.value else _("No")


Derived: TypeAlias = Sum | Verdict


def derived_sum(
    character: Character,
    path: str,
    label: Text,
    terms: Iterable[Term],
    *,
    least: int | None = None,
    most: int | None = None,
    signed: bool = False,
    unit: Text = "",
) -> Sum:
    """The number at `derived.<path>`: these terms, its modifiers, then its bounds."""
    return within(Sum(label, (*terms, *modifier_terms(character, path)), signed, unit), least, most)


def within(result: Sum, least: int | None, most: int | None, source: Text = "") -> Sum:
    """Add the term that brings it back to its bounds, if it needs one."""
    if least is not None and result.value < least:
        bound = Term(_("Never below {limit}", limit=least), least - result.value, source)
    elif most is not None and result.value > most:
        bound = Term(_("Never above {limit}", limit=most), most - result.value, source)
    else:
        return result
    return result._replace(terms=(*result.terms, bound))


def modifier_terms(character: Character, path: str) -> list[Term]:
    """Those of the things that the character carries, each named after its row, then the user's own."""
    targets = targets_reaching(type(character), path)
    carried = [
        Term(each.name, amount, each.where, character.suspends(each.owner))
        for target in targets
        for each, amount in carried_to(character, target)
    ]
    return carried + [
        Term(modifier.name or _("Modifier"), modifier.amount, _("Your own modifier"))
        for modifier in character.modifiers
        if modifier.target in targets
    ]


def house_rule(label: Text, value: object) -> Text:
    """The source of a term that an option affects."""
    return _("House rule “{label}”: {value}", label=label, value=value)


def our_ruling(what: Text) -> Text:
    """Marks what Feuillet decides where a game's text is silent. `what` has no full stop."""
    return _("{what} (our ruling)", what=what)


def ruling_line(what: object) -> Text:
    """Make it a sentence of a report. The window folds those behind one sign."""
    return _("{what} (our ruling).", what=what)


_RULING, _RULING_LINE = cast(Message, our_ruling("")), cast(Message, ruling_line(""))


def rulings_apart(text: Text) -> tuple[Text, list[Text]]:
    """Return a text without its rulings' marks and sentences, and what those say."""
    if not isinstance(text, Message):
        return text, []
    what = joined([text.values.get("what", "")])
    if text.source in (_RULING_LINE.source, _RULING.source):
        return what if text.source == _RULING.source else "", [joined([what, "."], "")]
    parts = {name: rulings_apart(each) for name, each in text.values.items() if isinstance(each, Message)}
    if not (rulings := [ruling for _rest, found in parts.values() for ruling in found]):
        return text, []
    values = {**text.values, **{name: rest for name, (rest, _found) in parts.items()}}
    return Message(text.domain, text.source, values, text.many), rulings
