"""Keeps `party.pending` in step with play: blows, due tests, choices after a roll, and secret outcomes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from pydantic_core import to_jsonable_python

from rules._core.actions import FollowUp, ReportEntry
from rules._core.change_text import describe_as_amounts
from rules._core.context import ActionContext
from rules._model.changes import diff
from rules._model.field_types import field_types_of
from rules._model.text import Text, _, joined
from rules._party import fight
from rules._party.kept_text import Translate, keep
from rules._party.loaded_party import LoadedParty
from rules._party.party import owner_of
from rules._party.pending import Answer, Pending, Waiting
from rules._play import stored_changes
from rules._play.action import PartyAction, Request
from rules._play.actions.waiting import SETTLE


def update(
    before: LoadedParty,
    after: LoadedParty,
    request: Request,
    action: PartyAction[Any],
    entries: Sequence[ReportEntry],
    record_id: str,
    translate: Translate,
) -> LoadedParty:
    """Clear the rows that this action answered or outdated, and add those that it leaves waiting."""
    ids, new = (f"{record_id}-{serial}" for serial in count(1)), list[Pending]()
    label = action.label_for(before, request)
    for entry in entries:
        about = joined([entry.report.outcome or "", entry.report.thing or label], " · ")
        if request.secret and action.secret_waits and entry.report.outcome:
            for row_id in entry.participants[: 1 if action.subjects == "pair" else None]:
                after, held = _hold_back(before, after, row_id, about, ids, translate)
                new += held
        new += _rows_offered(after, entry, about, request.secret, ids, translate)
    now, earlier = after.party.fight, before.party.fight
    if (now.round, now.turn) != (earlier.round, earlier.turn) and (due := fight.due(after)):
        answer = _answer(after, now.turn, (), due, translate)
        new.append(Pending.of(next(ids), Waiting.DUE_TEST, now.turn, keep(_("Due now"), translate), [answer]))

    answered = rows_answered(before, request, entries)
    gone = {each.id for each in answered}
    # It is too late to think again once the turn has passed, or the target has answered the blow.
    has_turn_passed = (now.round, now.turn) != (earlier.round, earlier.turn)
    for row in (each for each in before.party.pending if each.kind is Waiting.SECOND_THOUGHT):
        if has_turn_passed or any((each.record, each.on) == (row.record, row.target) for each in answered):
            gone.add(row.id)
    rolled_again = {row_id for entry in entries if entry.rolled for row_id in entry.participants}
    rolled_again |= {each.on for each in new if each.kind is Waiting.SECOND_THOUGHT}
    rows = [
        row
        for row in after.party.pending
        if row.id not in gone and not (row.kind is Waiting.SECOND_THOUGHT and row.on in rolled_again)
    ]
    # A reminder that takes no parameter is the same reminder, however often it is given.
    rows += [
        row
        for row in new
        if row.params or not any(row.answers == old.answers and row.on == old.on for old in rows)
    ]
    kept = tuple(row for row in rows if _still_applies(after, row))
    return after if kept == after.party.pending else after.with_party(pending=kept)


def rows_answered(loaded: LoadedParty, request: Request, entries: Sequence[ReportEntry]) -> list[Pending]:
    """Playing a row's action on its subject answers it. Of several such rows, the closest is meant."""
    if chosen := [row for row in loaded.party.pending if row.id == request.answers]:
        return chosen
    answered = []
    for entry in (each for each in entries if each.action and each.participants):
        candidates = [
            (_closeness(answer, entry, request.params), row)
            for row in loaded.party.pending
            for answer in row.answers
            if (answer.action, row.on) == (entry.action, entry.participants[0])
        ]
        if candidates:
            answered.append(max(candidates, key=lambda each: each[0])[1])
    return answered


def refuse_to_strand_a_blow(before: LoadedParty, after: LoadedParty, context: ActionContext) -> None:
    """A blow is answered by a rule between two, so it would be lost if its striker left the table."""
    for row in after.party.pending:
        stays = after.party.seats(row.on)
        if row.needs_its_target and stays and before.party.seats(row.target) != after.party.seats(row.target):
            names = {"striker": before.name_of(row.target), "name": before.name_of(row.on)}
            context.forbid(_("{name} has yet to answer the blow of {striker}.", **names))


def _closeness(answer: Answer, entry: ReportEntry, params: Mapping[str, object]) -> tuple[bool, int]:
    same = sum(params.get(name) == value for name, value in answer.params.items())
    return answer.target in entry.participants, same


def _still_applies(loaded: LoadedParty, row: Pending) -> bool:
    if not loaded.party.members and not loaded.party.foes:  # A lone character is seated nowhere.
        return loaded.has(row.on)
    if not loaded.party.seats(row.on) or (row.needs_its_target and not loaded.party.seats(row.target)):
        return False
    if any(owner_of(each) in loaded.members and not loaded.has(each) for each in (row.on, row.target)):
        return False  # That companion is no longer on its owner's sheet.
    if row.kind is Waiting.SECRET_OUTCOME or not loaded.has(row.on):  # Its file may be readable again soon.
        return True
    participant = loaded.participant(row.on)
    if row.kind is Waiting.DUE_TEST and not (
        participant.game.due and participant.game.due(participant.character)
    ):
        return False
    return not fight.is_out(loaded, row.on)


def _rows_offered(
    loaded: LoadedParty,
    entry: ReportEntry,
    about: Text,
    secret: bool,
    ids: Iterator[str],
    translate: Translate,
) -> Iterator[Pending]:
    """Make one row for each character who is offered something, with those offers as its answers."""
    report = entry.report
    for subject in dict.fromkeys(each.subject for each in report.follow_ups):
        offers = [each for each in report.follow_ups if each.subject == subject]
        row_id = entry.participants[subject]
        others = [each for each in entry.participants if each != row_id]
        kind = Waiting.SECOND_THOUGHT if all(each.lapses for each in offers) else Waiting.CHOICE
        yield Pending.of(
            next(ids),
            Waiting.REACTION if report.waits else kind,
            row_id,
            keep(report.waits or about, translate),
            [_answer(loaded, row_id, others, each, translate) for each in offers],
        ).replace(secret=secret)


def _answer(
    loaded: LoadedParty, row_id: str, others: Sequence[str], offer: FollowUp, translate: Translate
) -> Answer:
    """After a rule between two, an offer of such a rule goes the other way round, as a riposte does."""
    rules = (each for each in loaded.stored(row_id).game.group_actions if each.who in ("pair", "aimed"))
    is_for_two = len(others) == 1 and not offer.of_party
    rule = next((each for each in rules if each.id == offer.action), None) if is_for_two else None
    params = {
        name: to_jsonable_python(value)
        for name, value in offer.params.items()
        if rule is None or name in field_types_of(rule.params)
    }
    return Answer(
        action=offer.action,
        params=params,
        target=others[0] if rule else "",
        label=keep(offer.label, translate),
        of_party=offer.of_party,
    )


def _hold_back(
    before: LoadedParty,
    after: LoadedParty,
    row_id: str,
    about: Text,
    ids: Iterator[str],
    translate: Translate,
) -> tuple[LoadedParty, list[Pending]]:
    """A player who saw their sheet change would know how the secret roll went."""
    if not (before.party.seats(row_id) and before.is_a_players(row_id)):
        return after, []
    old, new = before.stored(row_id).character, after.stored(row_id).character
    if not (changes := diff(old, new)):
        return after, []
    question = keep(joined([about, joined(describe_as_amounts(changes, new, old))], " · "), translate)
    settle = Answer(
        action=SETTLE.id, params={"entry": (entry := next(ids))}, label=keep(_("Apply"), translate)
    )
    row = Pending.of(entry, Waiting.SECRET_OUTCOME, row_id, question, [settle])
    return after.put(row_id, old), [row.replace(secret=True, changes=stored_changes.store(changes))]
