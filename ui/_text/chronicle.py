"""A campaign in words: the recap to read aloud, and the chronicle of its evenings. It needs no Qt."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from rules._core import engine
from rules._core.change_text import shown
from rules._core.game import game_of
from rules._core.report_text import gauge_text, state_name
from rules._core.row_text import level_text
from rules._model.character import Character, Counter
from rules._model.field_types import field_types_of
from rules._model.links import plain_text
from rules._model.text import Text, _, joined, one_line
from rules._party import evenings
from rules._party.health import health_share
from rules._party.loaded_party import LoadedParty, Participant
from rules._party.lore import in_plain_words, names_for_players
from rules._party.party import Party, PartyGameSettings
from rules._party.players_view import in_words, public_roll
from rules._party.record import Record, summary_of, text_of
from ui._language import long_date, translate
from ui._text.party import roll_text
from ui._text.sheet import labelled

_LOW = Fraction(1, 3)


class Chapter(NamedTuple):
    title: str
    lines: list[str]
    records: list[str]
    highlights: list[str]  # the few of those that are worth printing


def standing(member: Participant) -> tuple[Text, list[Text]]:
    """How it fares, then what is running out and what else to recall."""
    character, game = member.character, member.game
    summary, states = game.summary(character), list(map(state_name, engine.states_of(game, character)))
    if member.dead:
        return joined(states), []
    hurt = [gauge_text(each) for each in summary.gauges if each.vital and each.left < each.max]
    low = [gauge_text(each) for each in summary.gauges if not each.vital and each.left <= each.max * _LOW > 0]
    low += _low_counters(character.counters)
    share = health_share(character)
    is_troubled = any(not each.boon for each in engine.states_of(game, character))
    health = "" if share == 1 and is_troubled else in_words(share) or ""
    running_out = [_("Running out: {what}.", what=joined(low))] if low else []
    return joined([health, joined(hurt) if hurt else "", *states], " · "), [*running_out, *summary.recap]


def party_recap(loaded: LoadedParty, today: str) -> list[Text]:
    """What concerns them all. It names no foe, so that it can be read aloud."""
    party, lines = loaded.party, list[Text]()
    if party.fight.round:
        lines.append(_("A fight is under way, in round {round}.", round=party.fight.round))
    if low := _low_counters(party.counters):
        lines.append(_("Running out in common: {what}.", what=joined(low)))
    for settings in party.games:
        lines += [joined([shared_text(settings), "."], "")] if shared_text(settings) else []
    if last := evenings.last_time(party, today):
        account = plain_text(last.account, names_for_players(party)).strip()
        lines += [_("Last time: {evening}", evening=evening_title(party, last.id)), account]
        lines += gains_lines(loaded, last.id)
    today = evenings.tonight(party, today).id
    if not evenings.evening_on(party, today).before:
        return [each for each in lines if each]
    tonight = gains_lines(loaded, today)
    return [each for each in (*lines, _("Tonight:") if tonight else "", *tonight) if each]


def shared_text(settings: PartyGameSettings) -> Text:
    if isinstance(sheet := settings.shared, Character):
        summary = game_of(sheet).summary(sheet)
        levels = (joined([each.label, level_text(each)], "\u00a0") for each in summary.gauges)
        return joined([sheet.title, *(joined(each, "\u00a0") for each in summary.figures), *levels], " · ")
    model = type(settings.shared)
    held = [
        joined([each.meta.label, shown(each, value)], " ")
        for name, each in field_types_of(model).items()
        if (value := getattr(settings.shared, name)) != model.model_fields[name].default
    ]
    return joined(held, " · ") if held else ""


def evening_title(party: Party, date: str) -> str:
    return " — ".join(
        filter(None, [long_date(date), one_line(evenings.evening_on(party, date).title).strip()])
    )


def gains_lines(loaded: LoadedParty, date: str) -> list[str]:
    return [labelled(each.name, joined(each.changes)) for each in evenings.gains_on(loaded, date)]


def came_line(loaded: LoadedParty, date: str) -> str:
    came = evenings.who_came(loaded, evenings.evening_on(loaded.party, date))
    return translate(_("With {names}.", names=joined(came))) if came else ""


def chapters(loaded: LoadedParty, *, private: bool) -> list[Chapter]:
    """From the first evening. Without `private`, a record gives only what the players' screen would."""
    party = in_plain_words(loaded, private=private).party
    records, highlights = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    for record, line in _all_lines(party) if private else _public_lines(party):
        records[record.evening_id].append(f"{record.time}  {line}")
        if (summary := summary_of(record)).tone in ("great", "awful") or record.lore:
            brief = translate(joined([summary.who, summary.headline], " — ")) if private else line
            highlights[record.evening_id].append(brief)
    found = []
    for date in reversed(evenings.dates_of(party)):
        evening = evenings.evening_on(party, date)
        secret = (
            labelled(_("For the GM alone"), evening.notes.strip())
            if private and evening.notes.strip()
            else ""
        )
        lines = [came_line(loaded, date), evening.account.strip(), *gains_lines(loaded, date), secret]
        found.append(
            Chapter(evening_title(party, date), list(filter(None, lines)), records[date], highlights[date])
        )
    return found


def chronicle_text(loaded: LoadedParty, *, private: bool) -> str:
    parts = (
        "\n".join([each.title, *each.lines, *(f"  {line}" for line in each.records)])
        for each in chapters(loaded, private=private)
    )
    return "\n\n".join([translate(loaded.party.title), *parts])


def _all_lines(party: Party) -> Iterator[tuple[Record, str]]:
    for record in party.log:
        yield record, one_line(translate(text_of(record)))


def _public_lines(party: Party) -> Iterator[tuple[Record, str]]:
    for record in party.records:
        if roll := public_roll(party, record):
            yield record, roll_text(roll)


def _low_counters(counters: Iterable[Counter]) -> list[Text]:
    return [
        joined([each.name, f"{each.value}/{each.max}"], " ")
        for each in counters
        if each.name.strip() and each.max and each.value <= each.max * _LOW
    ]
