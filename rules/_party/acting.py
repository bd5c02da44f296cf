"""One row of a party takes one of its game's actions."""

from collections.abc import Mapping

from rules._core import engine
from rules._core.actions import Action, ReportEntry
from rules._core.context import ActionContext
from rules._model.character import Character
from rules._model.errors import AgainstTheRules, FeuilletError, Misuse, Refused
from rules._model.text import Text, _
from rules._party.loaded_party import LoadedParty, Participant


class TargetRefused(Refused):
    """One target of several refused; the others could go ahead without it."""

    def __init__(self, participant: Participant, why: Text, *, overrulable: bool = False) -> None:
        super().__init__(_("{name}: {why}", name=participant.character.title, why=why))
        self.row_id = participant.id
        self.overrulable = overrulable


def act(
    loaded: LoadedParty,
    row_id: str,
    action: Action[Character],
    raw: Mapping[str, object],
    context: ActionContext,
    *,
    named: bool = True,
) -> tuple[LoadedParty, ReportEntry]:
    """With `named`, a refusal says whose it is."""
    participant, earlier = loaded.participant(row_id), len(context.rolled)
    try:
        character, report = engine.perform(action, participant.character, raw, context)
    except FeuilletError as error:
        if not named or isinstance(error, Misuse):
            raise
        raise TargetRefused(
            participant, error.message, overrulable=isinstance(error, AgainstTheRules)
        ) from None
    entry = ReportEntry(participant.character.title, report, context.rolled[earlier:], (row_id,))
    return loaded.with_character(row_id, character), entry
