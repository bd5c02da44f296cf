"""Sums up what a request did, for the GM and for the players."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rules._core import engine
from rules._core.actions import ReportEntry
from rules._core.context import ActionContext
from rules._core.game import Gauge
from rules._core.report_text import entry_text, faces_text, overruled_text
from rules._model.text import Text, _, joined, signed
from rules._party.foes import name_for_players
from rules._party.kept_text import Translate, keep
from rules._party.loaded_party import LoadedParty
from rules._party.record import Summary
from rules._play.action import PartyAction, Request

_MOST_NAMES, _MOST_FIGURES = 6, 3


class RowChange(NamedTuple):
    """This is what the board shows of a change to one row."""

    gauges: Sequence[tuple[Gauge, int]] = ()  # each as it is now, with how far it moved
    begun: Sequence[Text] = ()
    ended: Sequence[Text] = ()
    grave: Sequence[Text] = ()  # among those begun

    @property
    def figures(self) -> list[Text]:
        """List how far its gauges moved, then the grave states that began, such as death."""
        steps = ((gauge.label, -step if gauge.rises else step) for gauge, step in self.gauges)
        return [*(joined([label, signed(step)], "\u00a0") for label, step in steps), *self.grave]

    @property
    def harmed(self) -> "RowChange":
        return RowChange([(gauge, step) for gauge, step in self.gauges if gauge.vital and step < 0])


def summarise(
    before: LoadedParty,
    after: LoadedParty,
    request: Request,
    action: PartyAction[Any],
    entries: Sequence[ReportEntry],
    context: ActionContext,
    translate: Translate,
) -> tuple[Summary, bool]:
    """Return the summary, and whether the log lists it."""
    changes, label = _row_changes(before, after), action.label_for(before, request)
    if action.ends_turn:
        entries = [each for each in entries if _is_eventful(each, changes)]
    ids = tuple(dict.fromkeys(request.on)) or tuple(
        dict.fromkeys(row for each in entries for row in each.participants)
    )
    names = {each: (after if after.has(each) else before).name_of(each) for each in (*ids, *changes)}
    lines = [(each.about, entry_text(each, "\n")) for each in entries]
    if context.overruled:
        lines.append(("", overruled_text(context)))
    said = " ".join(translate(text) for _about, text in lines).casefold() if changes else ""
    for row_id, change in changes.items():
        if unsaid := _unsaid(change, said, translate):
            lines.append((names[row_id], joined(unsaid, " ")))

    outcome = entries[0].report.outcome if len(entries) == 1 and not action.undergone else None
    things = list(dict.fromkeys(each.report.thing for each in entries if each.report.thing))
    thing = things[0] if len(things) == 1 else ""
    amount = request.params.get("amount")
    figures = _figures(action, {each: names[each] for each in ids}, entries, changes, amount is not None)
    # What the party itself announces, such as a new round, is its own headline.
    is_announcement = len(entries) == 1 and not (entries[0].about or entries[0].action or figures)
    if is_announcement:
        headline = lines[0][1]
    elif outcome:
        headline = joined([outcome, figures, thing or label], " · ")
    else:
        lead = joined([thing or label, amount if isinstance(amount, int) else ""], " ")
        headline = joined([lead, figures], " · ")

    listed = action.listed and bool(entries or not action.ends_turn)
    involved = {*ids, *(row for each in entries for row in each.participants)}
    hidden = any(foe.hidden and foe.id in involved for foe in (*before.party.foes, *after.party.foes))
    is_open = listed and action.public != "never" and not (request.secret or hidden)
    public: Text = ""
    dealt: Text = ""
    public_dice = 0
    if is_open and all(map(before.is_a_players, involved)):
        rolled = [roll for each in entries for roll in each.rolled] if action.public == "rolls" else []
        concerns_players = bool(involved) or any(each.shown for each in entries)
        has_news = bool(rolled) or any(each in changes for each in involved)
        if concerns_players and has_news:
            public = joined([headline, faces_text(rolled) if len(entries) == 1 else ""], " ")
            public_dice = len(rolled) if len(entries) == 1 else 0
    elif is_open:
        is_a_players_reaction = action.answers_a_blow and before.is_a_players(ids[0])
        told = joined([outcome, thing], " · ") if outcome and is_a_players_reaction else outcome or label
        public, dealt = _with_foes(action, told, ids, entries, changes, before)
        # The first dice are the actor's. The later ones could tell a foe's figures, or the damage dealt.
        public_dice = int(bool(outcome and context.rolled and ids) and before.is_a_players(ids[0]))
    who = "" if is_announcement else _who(action, [names[each] for each in ids], reacts=bool(outcome))
    masked = [name_for_players(foe) if (foe := before.party.foe(each)) else names[each] for each in ids]
    public_who = "" if is_announcement else _who(action, masked, reacts=bool(outcome))
    if action.answers_a_blow and outcome:  # A blow that was dodged was not taken.
        label = _("Reaction")
    summary = Summary(
        headline=keep(headline, translate),
        tone=outcome.tone if outcome else "",
        who=who,
        public_who="" if public_who == who else public_who,
        public_dice=public_dice if public else 0,
        label=keep(_("{name}, in secret", name=label) if request.secret else label, translate),
        lines=lines,
        is_open=is_open,
        public=keep(public, translate),
        dealt=keep(dealt, translate),
    )
    return summary, listed


def _row_changes(before: LoadedParty, after: LoadedParty) -> dict[str, RowChange]:
    changes = {}
    for row_id in filter(before.has, after.ids()):
        if before.stored(row_id).character is after.stored(row_id).character:
            continue
        old, new = before.participant(row_id), after.participant(row_id)
        left = {gauge.label: gauge.left for gauge in old.game.summary(old.character).gauges}
        steps = (
            (each, each.left - left.get(each.label, each.left))
            for each in new.game.summary(new.character).gauges
        )
        was, now = ({one.id: one.label for one in engine.states_of(x.game, x.character)} for x in (old, new))
        change = RowChange(
            [(gauge, step) for gauge, step in steps if step],
            [label for key, label in now.items() if key not in was],
            [label for key, label in was.items() if key not in now],
            [each.label for each in new.game.states(new.character) if each.grave and each.id not in was],
        )
        if any(change):
            changes[row_id] = change
    return changes


def _is_eventful(entry: ReportEntry, changes: Mapping[str, RowChange]) -> bool:
    """Tell whether the end of a turn rolled something, or changed a gauge or the list of states."""
    if not entry.participants or entry.rolled or entry.report.follow_ups:
        return True
    return entry.participants[0] in changes


def _unsaid(change: RowChange, said: str, translate: Translate) -> list[Text]:
    """Tell of the gauges and the states that the game's own report did not name."""
    sentences: list[tuple[Text, Text]] = []
    for gauge, step in change.gauges:
        before = gauge.counted(gauge.left - step)
        moved = _("{where} {before} → {after}", where=gauge.label, before=before, after=gauge.figure)
        sentences.append((gauge.label, joined([moved, "."], "")))
    sentences += [(each, _("New state: {state}.", state=each)) for each in change.begun]
    sentences += [(each, _("{state} ends.", state=each)) for each in change.ended]
    return [sentence for label, sentence in sentences if translate(label).casefold() not in said]


def _who(action: PartyAction[Any], names: list[Text], *, reacts: bool) -> Text:
    if action.answers_a_blow and reacts:  # The outcome is that of whoever was hit, and not the striker's.
        return names[0]
    if action.subjects == "pair":
        return joined(reversed(names) if action.answers_a_blow else names, " → ")
    if action.subjects == "aimed" and len(names) > 1:
        return joined([names[0], _first_few(names[1:], _MOST_NAMES, ", ")], " → ")
    return _first_few(names, _MOST_NAMES, ", ")


def _figures(
    action: PartyAction[Any],
    names: Mapping[str, Text],
    entries: Sequence[ReportEntry],
    changes: Mapping[str, RowChange],
    has_amount: bool,
) -> Text:
    """Give each subject its own number: what moved on it or, where no gauge moved, what it rolled."""
    gauges_moved = any(changes[each].gauges for each in names if each in changes)
    own = {each.participants[0]: each for each in entries if len(each.participants) == 1}
    by_row = {}
    for row_id in names:
        figures = changes.get(row_id, RowChange()).figures
        if row_id in own and not (gauges_moved or has_amount):
            figures = [leading_number(own[row_id]), *figures]
        if row_id in own and len(entries) > 1 and not action.undergone:
            figures = [joined([own[row_id].report.outcome or "", *figures[:1]], " "), *figures[1:]]
        by_row[row_id] = _first_few([each for each in figures if each not in ("", joined([]))], _MOST_FIGURES)
    told = {row_id: text for row_id, text in by_row.items() if text}
    if not told:
        return leading_number(entries[0]) if len(entries) == 1 and not has_amount else ""
    if len(names) == 1 or (
        action.subjects == "pair" and list(told) == [list(names)[not action.answers_a_blow]]
    ):
        return next(iter(told.values()))
    rows = told if action.subjects in ("pair", "aimed") else by_row
    return _first_few([joined([names[key], rows[key] or "—"], " ") for key in rows], _MOST_NAMES, " ; ")


def _with_foes(
    action: PartyAction[Any],
    lead: Text,
    ids: Sequence[str],
    entries: Sequence[ReportEntry],
    changes: Mapping[str, RowChange],
    loaded: LoadedParty,
) -> tuple[Text, Text]:
    """A number could give a foe's figure away, so only the outcome and the members' changes are told."""
    members = [each for each in ids if loaded.is_a_players(each)]
    theirs = [figure for each in members if each in changes for figure in changes[each].figures]
    foes = (changes[each].harmed for each in ids if each in changes and each not in members)
    dealt = _first_few([figure for each in foes for figure in each.figures], _MOST_FIGURES)
    rolled_together = action.public == "rolls" and not action.one_by_one and any(e.rolled for e in entries)
    is_told = members and (theirs or rolled_together)
    return joined([lead, *theirs[:_MOST_FIGURES]], " · ") if is_told else "", dealt


def _first_few(texts: Sequence[Text], most: int, separator: str = ", ") -> Text:
    return joined([*texts[:most], "…" if len(texts) > most else ""], separator) if texts else ""


def leading_number(entry: ReportEntry) -> Text:
    facts = entry.report.facts
    numbers = (name for name in engine.LEADING_FACTS if type(facts.get(name)) is int)
    found = next((name for name in numbers if facts[name] or name == "total"), None)
    if found == "damage":  # Beside a miss, the same place holds the die.
        return _.plural("{count} damage", "{count} damage", facts[found])
    return "" if found is None else joined([facts[found]])
