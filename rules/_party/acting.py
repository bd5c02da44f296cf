"""One row of a party takes one of its game's actions."""

from collections.abc import Mapping

from rules._core import engine
from rules._core.actions import Action, ActionKind, GroupAction, Report, ReportEntry, announce
from rules._core.context import ActionContext
from rules._model.character import Character
from rules._model.errors import AgainstTheRules, FeuilletError, Misuse, Refused
from rules._model.field_types import field_types_of
from rules._model.parsing import read_value
from rules._model.text import Text, _
from rules._model.validation_messages import excerpt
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
    participant, earlier, tests = loaded.participant(row_id), len(context.rolled), len(context.tests)
    context.shared = shared = loaded.shared_for(participant.game)
    try:
        character, report = engine.perform(action, participant.character, raw, context)
    except FeuilletError as error:
        if not named or isinstance(error, Misuse):
            raise
        raise TargetRefused(
            participant, error.message, overrulable=isinstance(error, AgainstTheRules)
        ) from None
    if context.shared is not None and context.shared != shared:
        loaded = loaded.with_shared(participant.game, context.shared)
    if action.kind is ActionKind.TEST and len(context.tests) > tests:
        report = report._replace(thing=report.thing or context.tests[tests])
    report = name_the_thing(report, action, participant.character, raw)
    entry = ReportEntry(participant.character.title, report, context.rolled[earlier:], (row_id,), action.id)
    return loaded.with_character(row_id, character), entry


def name_the_thing(
    report: Report,
    action: Action[Character] | GroupAction[Character],
    character: Character,
    raw: Mapping[str, object],
) -> Report:
    """Unless the game has named it, it goes by the first choice that the action asks for, such as a skill."""
    for name, field_type in field_types_of(action.params).items() if not report.thing else ():
        meta, value = field_type.meta, raw.get(name)
        is_anothers = meta.of_target or meta.of_shared
        if value is None or meta.advanced or is_anothers or field_type.kind not in ("line", "choice"):
            continue
        if field_type.kind == "line" and (offer := meta.among or meta.suggest):
            return report._replace(thing=dict(offer(character)).get(value) or excerpt(value))
        if field_type.kind == "choice" and field_type.required:
            chosen = read_value(field_type, value, name)
            return report._replace(thing=_("{where}: {cause}", where=action.label, cause=chosen))
    return report


def refuse_the_dead(
    participant: Participant, context: ActionContext, *, others_can_go_on: bool = False
) -> None:
    if participant.dead and others_can_go_on and not context.anyway:
        raise TargetRefused(participant, _("this character is dead."), overrulable=True)
    if participant.dead:
        context.forbid(_("{name} is no longer alive.", name=participant.character.title))


def announce_left_out(loaded: LoadedParty, row_id: str) -> ReportEntry:
    return announce(_("{name} is left out: the file cannot be read.", name=loaded.name_of(row_id)))
