"""Actions on several characters at once. Each applies whole, or not at all."""

from collections.abc import Iterable, Mapping, Sequence

from rules._core import engine
from rules._core.actions import Action, ActionKind, GroupAction, Participants, ReportEntry
from rules._core.character import Character
from rules._core.context import ActionContext, MoreDice
from rules._core.errors import AgainstTheRules, FeuilletError, Refused
from rules._core.field_types import field_types_of
from rules._core.game import Game
from rules._core.text import Text, _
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
) -> tuple[LoadedParty, ReportEntry]:
    participant, earlier = loaded.participant(row_id), len(context.rolled)
    try:
        character, report = engine.perform(action, participant.character, raw, context)
    except MoreDice:
        raise
    except FeuilletError as error:
        raise TargetRefused(
            participant, error.message, overrulable=isinstance(error, AgainstTheRules)
        ) from None
    told = ReportEntry(participant.character.title, report, context.rolled[earlier:], (row_id,))
    return loaded.with_character(row_id, character), told


def apply_kind(
    loaded: LoadedParty,
    ids: Iterable[str],
    kind: ActionKind,
    amount: int | None,
    params: Mapping[str, Mapping[str, object]],
    context: ActionContext,
) -> tuple[LoadedParty, list[ReportEntry]]:
    """Damage, healing, rest… for each seat by its own game's rule. `params` goes by game id."""
    told = []
    for participant in loaded.participants(ids):
        action = engine.action_for(participant.game, kind)
        if action is None:
            raise TargetRefused(participant, _("this game has no rule for “{role}”.", role=kind))
        raw = dict(params.get(participant.game.id, {}))
        if action.amount and amount is not None:
            raw[action.amount] = amount
        loaded, one = act(loaded, participant.id, action, raw, context)
        told.append(one)
    return loaded, told


def award_column(action: Action[Character]) -> str:
    """The parameter of an award whose choices are the grid's columns."""
    return next(
        name for name, field_type in field_types_of(action.params).items() if field_type.kind == "choice"
    )


def award(
    loaded: LoadedParty, grid: Mapping[tuple[str, str], int], note: str, context: ActionContext
) -> tuple[LoadedParty, list[ReportEntry]]:
    """`grid` gives the points for each seat and column."""
    told: list[ReportEntry] = []
    for (row_id, column), points in grid.items():
        action = engine.action_for(loaded.participant(row_id).game, ActionKind.AWARD)
        if action and points:
            raw = {award_column(action): column, action.amount: points, "note": note}
            loaded, one = act(loaded, row_id, action, raw, context)
            told.append(one)
    return loaded, told


def play_group(
    loaded: LoadedParty,
    game: Game[Character],
    action: GroupAction[Character],
    ids: Sequence[str],
    raw: Mapping[str, object],
    context: ActionContext,
) -> tuple[LoadedParty, list[ReportEntry]]:
    if action.who == "party":
        ids = [participant.id for participant in loaded.members.values() if participant.game is game]
    participants = loaded.participants(ids)
    if any(participant.game is not game for participant in participants):
        raise Refused(_("This rule needs characters of the same game."))
    if action.who == "pair" and len(set(ids)) != 2:
        raise Refused(_("Choose two different characters: who acts, and the target."))
    if action.who == "several" and not ids:
        raise Refused(_("Select at least one character."))
    held = loaded.party.settings_for(game.id)
    before = Participants(tuple(participant.character for participant in participants), held.shared)
    after, report = action.run(before, engine.read_params(action.params, raw), context)
    for participant, character in zip(participants, after.characters, strict=True):
        loaded = loaded.with_character(participant.id, character)
    if after.shared != held.shared:
        loaded = loaded._replace(party=loaded.party.with_settings(held.replace(shared=after.shared)))
    return loaded, [ReportEntry(action.label, report, context.rolled, tuple(ids))]
