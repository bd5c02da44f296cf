"""Explanations and reports as lines of text, the same in the window, the log and the terminal."""

from collections.abc import Iterable

from rules._core.actions import ReportEntry
from rules._core.context import ActionContext, Rolled
from rules._core.game import Gauge, State
from rules._core.text import Text, _, joined, signed
from rules._core.values import Derived, Sum, Term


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


def state_name(state: State) -> Text:
    if state.turns is None:
        return state.label
    return _.plural("{state} ({count} turn)", "{state} ({count} turns)", state.turns, state=state.label)


def gauge_text(gauge: Gauge) -> Text:
    return _("{label} {left}/{max}", label=gauge.label, left=gauge.left, max=gauge.max)


def faces_text(rolled: Iterable[Rolled]) -> str:
    return " ".join("[" + "\u00a0".join(map(str, roll.faces)) + "]" for roll in rolled)


def entry_text(entry: ReportEntry, separator: str = " ") -> Text:
    """A report for the log, without whom it is about."""
    outcome = _("{outcome}.", outcome=entry.report.outcome) if entry.report.outcome else ""
    return joined([outcome, *entry.report.lines, faces_text(entry.rolled)], separator)


def overruled_text(context: ActionContext) -> Text:
    """The rules that the GM set aside."""
    return joined((_("Allowed by the GM: {why}", why=why) for why in context.overruled), " ")
