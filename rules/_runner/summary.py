"""Sums up what a request did, for the GM and for the players."""

from collections.abc import Sequence

from rules._core import engine
from rules._core.actions import ActionKind, ReportEntry
from rules._core.context import ActionContext
from rules._core.report_text import entry_text, faces_text, overruled_text
from rules._model.text import Text, _, joined, signed
from rules._party.loaded_party import LoadedParty
from rules._party.record_summary import RecordSummary
from rules._runner.character_actions import group_action
from rules._runner.request import Playable, Request

_MOST_NAMES, _MOST_FIGURES = 6, 3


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
    if pair and not group_action(request).listed:  # it answers a blow, which came from the second
        names.reverse()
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
    public: Text = ""
    dealt: Text = ""
    if listed and not request.secret:
        public, dealt = _for_players(
            before, after, request, ids, entries, (outcome or playable.label, headline)
        )
    tone = outcome.tone if outcome else ""
    return RecordSummary(headline, tone, "" if plain else who, label, lines, listed, public, dealt)


def _for_players(
    before: LoadedParty,
    after: LoadedParty,
    request: Request,
    ids: Sequence[str],
    entries: Sequence[ReportEntry],
    headlines: tuple[Text, Text],
) -> tuple[Text, Text]:
    """With a foe in it, a number could give a figure away: only the outcome and members' losses go."""
    bare, whole = headlines
    involved = {*ids, *(row for each in entries for row in each.participants)}
    if any(foe.hidden and foe.id in involved for foe in (*before.party.foes, *after.party.foes)):
        return "", ""
    members, foes = ([each for each in ids if (each in before.members) == side] for side in (True, False))
    changes, rolled = _figures(before, after, members), [roll for each in entries for roll in each.rolled]
    if involved <= before.members.keys():
        is_a_roll = rolled and request.action not in ("initiative", "next_turn")
        faces = faces_text(rolled) if len(entries) == 1 and request.action != "roll" else ""
        return joined([whole, faces], " ") if changes or is_a_roll else "", ""
    dealt = _figures(before, after, foes, damage_only=True)[:_MOST_FIGURES]
    told = members and (changes or (rolled and request.mode == "group"))
    return joined([bare, *changes[:_MOST_FIGURES]], " · ") if told else "", joined(dealt) if dealt else ""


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


def _figures(
    before: LoadedParty, after: LoadedParty, ids: Sequence[str], *, damage_only: bool = False
) -> list[Text]:
    figures: list[Text] = []
    for row_id in (each for each in ids if each in before.ids() and each in after.ids()):
        old, new = before.stored(row_id), after.stored(row_id)
        if old.character is not new.character:
            left = {gauge.label: gauge.left for gauge in old.game.summary(old.character).gauges}
            for gauge in new.game.summary(new.character).gauges:
                change = gauge.left - left.get(gauge.label, gauge.left)
                if (change < 0 and gauge.vital) if damage_only else change:
                    figures.append(joined([gauge.label, signed(change)], "\u00a0"))
    return figures


def _number(entry: ReportEntry) -> Text:
    facts = entry.report.facts
    numbers = (name for name in engine.LEADING_FACTS if type(facts.get(name)) is int)
    found = next((facts[name] for name in numbers if facts[name] or name == "total"), None)
    return "" if found is None else joined([found])
