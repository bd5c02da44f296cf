"""Explanations and reports as lines of text, the same in the window, the log and the terminal."""

from collections.abc import Iterable
from typing import Protocol

from rules._core.actions import ReportEntry
from rules._core.context import ActionContext
from rules._core.game import Gauge
from rules._dice.dice import Rolled
from rules._model.text import Text, _, joined, signed
from rules._model.values import Derived, Sum, Term


def term_note(term: Term) -> Text:
    return term.source if term.applied else _("not counted: {why}", why=term.why_not)


def explanation(value: Derived) -> list[Text]:
    """A line for each term or reason."""
    if isinstance(value, Sum):
        notes = ((term, term_note(term)) for term in value.terms)
        return [
            joined([signed(term.amount), term.label, _("({note})", note=note) if note else ""], " ")
            for term, note in notes
        ]
    marks = {True: "✓", False: "✗", None: ""}
    return [joined([marks[reason.met], reason.text], " ") for reason in value.reasons]


class _Timed(Protocol):
    @property
    def label(self) -> Text: ...
    @property
    def turns(self) -> int | None: ...


def state_name(state: _Timed) -> Text:
    if state.turns is None:
        return state.label
    return _.plural("{state} ({count} turn)", "{state} ({count} turns)", state.turns, state=state.label)


def gauge_text(gauge: Gauge) -> Text:
    if gauge.text:
        return joined([gauge.label, gauge.text], " ")
    return _("{label} {left}/{max}", label=gauge.label, left=gauge.figure, max=gauge.max)


def faces_text(rolled: Iterable[Rolled]) -> str:
    """[6! 4 (1)] [3]: the 6 exploded, and the 1 was dropped."""

    def face(roll: Rolled, place: int) -> str:
        return f"({roll.shown(place)})" if place in roll.dropped else roll.shown(place)

    groups = ("\u00a0".join(face(roll, place) for place in range(len(roll.faces))) for roll in rolled)
    return " ".join(f"[{group}]" for group in groups)


def entry_text(entry: ReportEntry, separator: str = " ") -> Text:
    """A report for the log, without whom it is about."""
    outcome = _("{outcome}.", outcome=entry.report.outcome) if entry.report.outcome else ""
    return joined([outcome, *entry.report.lines, faces_text(entry.rolled)], separator)


def overruled_text(context: ActionContext) -> Text:
    """The rules that the GM set aside."""
    return joined((_("Allowed by the GM: {why}", why=why) for why in context.overruled), " ")
