"""Settles a row of `party.pending`."""

from rules._core.actions import Report, ReportEntry
from rules._core.change_text import describe, describe_as_amounts
from rules._core.context import ActionContext
from rules._core.engine import read_params
from rules._model.changes import diff
from rules._model.errors import Misuse, Refused
from rules._model.fields import REQUIRED, Params, count, flag, line
from rules._model.parsing import not_among
from rules._model.text import Text, _, joined
from rules._model.validation_messages import excerpt
from rules._party.loaded_party import LoadedParty
from rules._party.pending import Answer, Pending, Waiting
from rules._party.record import Mode
from rules._play.action import Effect, PartyAction, Request, Subjects
from rules._play.stored_changes import add_as_amounts


class Settle(Params):
    entry: str = line(_("Entry"), REQUIRED, internal=True)
    answer: int = count(_("Answer"), 1, low=1, internal=True)
    dismiss: bool = flag(_("Dismiss"), internal=True)


def request_for_answer(loaded: LoadedParty, row: Pending, answer: Answer) -> Request:
    if row.kind is Waiting.SECRET_OUTCOME:
        return Request("party", answer.action, params=answer.params)
    mode: Mode = "party" if answer.of_party else "character"
    request = Request(mode, answer.action, (row.on,), answer.params, secret=row.secret, answers=row.id)
    if answer.target:
        return request._replace(mode="group", on=(row.on, answer.target), game=loaded.stored(row.on).game.key)
    return request


def land_outcome(loaded: LoadedParty, row: Pending) -> tuple[LoadedParty, ReportEntry]:
    """Add what a secret roll changed to the member's values of this moment."""
    old = loaded.stored(row.on).character
    new = add_as_amounts(old, row.changes)
    lines = [joined([each, "."], "") for each in describe(diff(old, new), new, old)]
    report = Report(lines or [_("No change.")], thing=joined(describe_as_amounts(diff(old, new), new, old)))
    return _without(loaded.put(row.on, new), row), ReportEntry(old.title, report, (), (row.on,))


def _row_named(loaded: LoadedParty, entry: str) -> Pending:
    for row in loaded.party.pending:
        if row.id == entry:
            return row
    raise Refused(_("Nothing waits under “{name}”.", name=excerpt(entry)))


def _without(loaded: LoadedParty, row: Pending) -> LoadedParty:
    return loaded.with_party(pending=[each for each in loaded.party.pending if each.id != row.id])


def _as_its_answer(loaded: LoadedParty, request: Request) -> Request:
    """Applying a row is playing one of its answers, and the record is that action's own."""
    params = read_params(Settle, request.params)
    row = _row_named(loaded, params.entry)
    if params.dismiss or row.kind is Waiting.SECRET_OUTCOME:
        return request._replace(answers=row.id)
    if params.answer > len(row.answers):
        raise Misuse(not_among(params.answer, [str(at + 1) for at in range(len(row.answers))]))
    answer = request_for_answer(loaded, row, row.answers[params.answer - 1])
    return answer._replace(anyway=request.anyway, secret=request.secret or answer.secret)


def _title_of_settling(_loaded: LoadedParty, request: Request) -> Text:
    return _("Dismiss") if request.params.get("dismiss") else _("Outcome of a secret test")


def settle(loaded: LoadedParty, subjects: Subjects, params: Settle, context: ActionContext) -> Effect:
    row = _row_named(loaded, params.entry)
    if not params.dismiss:
        loaded, entry = land_outcome(loaded, row)
        return loaded, [entry]
    told = _("Dismissed: {what}", what=row.label if row.kind is Waiting.DUE_TEST else row.question)
    return _without(loaded, row), [
        ReportEntry(loaded.name_of(row.on), Report([told], thing=told), (), (row.on,))
    ]


SETTLE = PartyAction(
    "settle",
    _("Settle what waits"),
    Settle,
    settle,
    "none",
    allows_dead=True,  # That is for dismissing: an answer is played under its own declaration.
    needs_party=False,
    yields_to_games=True,
    title=_title_of_settling,
    complete=_as_its_answer,
)
