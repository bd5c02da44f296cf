"""What a record shows. Its messages are stored untranslated, so each reader gets them in their language."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from rules._core import engine, limits
from rules._core.actions import ActionKind, ReportEntry
from rules._core.context import ActionContext
from rules._core.report_text import entry_text, overruled_text
from rules._core.text import Choice, Message, Text, _, joined, signed
from rules._party.loaded_party import LoadedParty
from rules._party.record import Record
from rules._runner.request import Playable, Request

_MOST_NAMES, _MOST_FIGURES = 6, 3
_TONES = ("awful", "bad", "mixed", "good", "great")


class RecordSummary(NamedTuple):
    headline: Text  # its outcome and its number
    tone: str  # an outcome's, or empty
    who: Text
    label: Text
    lines: Sequence[Sequence[Text]]  # the arithmetic: for each report, whom it is about and its text
    listed: bool = True

    @property
    def text(self) -> Text:
        lines = self.lines or [(self.who, self.label)]
        return joined(
            (_("{where}: {cause}", where=who, cause=text) if who else text for who, text in lines), " "
        )


def summarise(
    before: LoadedParty,
    after: LoadedParty,
    request: Request,
    playable: Playable,
    entries: Sequence[ReportEntry],
    context: ActionContext,
) -> RecordSummary:
    ends_turn = request.action in ("next_turn", ActionKind.END_TURN)
    entries = [each for each in entries if not (ends_turn and _uneventful(each, before, after))]
    ids = request.on or tuple(dict.fromkeys(row for each in entries for row in each.participants))
    names = [(after if each in after.ids() else before).name_of(each) for each in ids[:_MOST_NAMES]]
    pair = request.mode == "group" and len(ids) == 2
    who = joined([*names, "…" if len(ids) > _MOST_NAMES else ""], " → " if pair else ", ") if ids else ""
    lines = [(each.about, entry_text(each, "\n")) for each in entries]
    lines += [("", overruled_text(context))] if context.overruled else []
    outcome = entries[0].report.outcome if len(entries) == 1 else None
    figures = _figures(before, after, ids)
    if not figures and "amount" not in request.params:
        figures = [_number(each) for each in entries[: _MOST_FIGURES + 1]]
    figures = [each for each in dict.fromkeys(figures) if each != ""]
    shown = [*figures[:_MOST_FIGURES], "…" if len(figures) > _MOST_FIGURES else ""]
    # What the party itself announces, such as a new round, is its own headline.
    plain = request.mode == "party" and len(entries) == 1 and not (entries[0].about or figures)
    amount = None if outcome else request.params.get("amount")
    lead = joined([outcome or playable.label, amount if isinstance(amount, int) else ""], " ")
    headline = lines[0][1] if plain else joined([lead, joined(shown) if figures else ""], " · ")
    label = _("{name}, in secret", name=playable.label) if request.secret else playable.label
    listed = playable.listed and bool(entries or not ends_turn)
    return RecordSummary(
        headline, outcome.tone if outcome else "", "" if plain else who, label, lines, listed
    )


def packed(summary: RecordSummary) -> str:
    """One too long for a file keeps its first lines."""
    text = json.dumps(_pack(list(summary)), ensure_ascii=False, separators=(",", ":"))
    shorter = summary._replace(lines=summary.lines[: len(summary.lines) // 2])
    return packed(shorter) if len(text) > limits.PROSE_CHARACTERS and summary.lines else text


def summary_of(record: Record) -> RecordSummary:
    try:
        headline, tone, who, label, lines, listed = _unpack(json.loads(record.shown))[:6]
        return RecordSummary(
            headline,
            tone if tone in _TONES else "",
            who,
            label,
            [(about, text) for about, text in lines],
            bool(listed),
        )
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):  # edited by hand
        return RecordSummary(record.action, "", "", record.action, [])


def _uneventful(entry: ReportEntry, before: LoadedParty, after: LoadedParty) -> bool:
    """The end of a turn that rolled nothing, and left the gauges and the list of states as they were."""

    def seen(loaded: LoadedParty) -> object:
        each = loaded.participant(entry.participants[0])
        states = [state.id for state in engine.states_of(each.game, each.character)]
        return each.game.summary(each.character).gauges, states

    return (
        bool(entry.participants)
        and not (entry.rolled or entry.report.follow_ups)
        and seen(before) == seen(after)
    )


def _figures(before: LoadedParty, after: LoadedParty, ids: Sequence[str]) -> list[Text]:
    figures: list[Text] = []
    for row_id in (each for each in ids if each in before.ids() and each in after.ids()):
        old, new = before.stored(row_id), after.stored(row_id)
        if old.character is not new.character:
            left = {gauge.label: gauge.left for gauge in old.game.summary(old.character).gauges}
            for gauge in new.game.summary(new.character).gauges:
                if change := gauge.left - left.get(gauge.label, gauge.left):
                    figures.append(joined([gauge.label, signed(change)], "\u00a0"))
    return figures


def _number(entry: ReportEntry) -> Text:
    facts = entry.report.facts
    numbers = (name for name in engine.LEADING_FACTS if type(facts.get(name)) is int)
    found = next((facts[name] for name in numbers if facts[name] or name == "total"), None)
    return "" if found is None else joined([found])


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
