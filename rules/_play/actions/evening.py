"""The start and the end of an evening, and its experience."""

from itertools import takewhile

from rules._core import engine
from rules._core.actions import ActionKind, NoParams, ReportEntry, announce
from rules._core.context import ActionContext
from rules._core.game import Game
from rules._model.character import Character
from rules._model.errors import Refused
from rules._model.field_types import field_types_of
from rules._model.fields import line
from rules._model.text import Choice, _, joined
from rules._party import evenings
from rules._party.acting import TargetRefused, act, refuse_the_dead
from rules._party.loaded_party import LoadedParty
from rules._party.party import LAST_TIME, Party
from rules._party.pending import Waiting
from rules._play.action import Effect, FieldTypes, OpenParams, PartyAction, Request, Subjects
from rules._play.actions.waiting import land_outcome
from rules._play.game_actions import play_rule


class Awards(OpenParams):
    note: str = line(_("Note"))


def has_started(party: Party, day: str) -> bool:
    """Tell whether that day's latest evening was started, and is not over."""
    evening = evenings.tonight(party, day)
    records = takewhile(lambda each: each.evening_id == evening.id, reversed(party.records))
    return not evening.after and any(each.action == START_EVENING.id for each in records)


def start_evening(
    loaded: LoadedParty, subjects: Subjects, params: NoParams, context: ActionContext
) -> Effect:
    """What was prepared becomes tonight's private lines, and the stage recalls the last evening."""
    party, day = loaded.party, context.today
    if evenings.tonight(party, day).after:
        party = evenings.begin_another(party, day)
    if party.plan.strip():
        party = evenings.with_note(party, day, party.plan).replace(plan="")
    if (last := evenings.last_time(party, day)) and last.account.strip():
        party = party.replace(stage=LAST_TIME)
    came = _("The evening begins, with {names}.", names=joined(map(loaded.name_of, subjects.ids)))
    loaded, entries = play_for_everyone(
        loaded._replace(party=party), subjects, ActionKind.START_EVENING, context
    )
    return loaded, [announce(came), *entries]


def end_evening(loaded: LoadedParty, subjects: Subjects, params: Awards, context: ActionContext) -> Effect:
    """The secret outcomes that still wait land now."""
    if evenings.tonight(loaded.party, context.today).after:
        context.forbid(_("This evening is already over. Start another first."))
    before, entries = loaded, [announce(_("The evening ends."))]
    for row in loaded.party.pending:
        if row.kind is Waiting.SECRET_OUTCOME and loaded.has(row.on):
            loaded, entry = land_outcome(loaded, row)
            entries.append(entry)
    loaded, awards = _give_awards(loaded, subjects, params, context)
    loaded, endings = play_for_everyone(loaded, subjects, ActionKind.END_EVENING, context)
    party = evenings.close(before, loaded, context.today).replace(stage="")
    return loaded._replace(party=party), [*entries, *awards, *endings]


def award_grid(loaded: LoadedParty, subjects: Subjects, params: Awards, context: ActionContext) -> Effect:
    loaded, entries = _give_awards(loaded, subjects, params, context)
    if not entries:
        raise Refused(_("Type the points first."))
    return loaded, entries


def _award_columns(game: Game[Character]) -> list[Choice]:
    action = engine.action_for(game, ActionKind.AWARD)
    return list(field_types_of(action.params)[engine.award_column(action)].type) if action else []


def _award_cells(loaded: LoadedParty, request: Request) -> FieldTypes:
    """A cell is named by a row, a dot and a column. A column alone is for everyone, or for the row named."""
    cells, is_for_one = {}, len(request.on) == 1
    for participant in loaded.participants(loaded.members):
        for column in _award_columns(participant.game):
            label = joined([participant.character.title, column], " · ")
            if not is_for_one or participant.id in request.on:
                cells[column.value] = engine.AMOUNT.with_meta(label=column.label, advanced=not is_for_one)
            cell = engine.AMOUNT.with_meta(label=label, advanced=True, internal=is_for_one)
            cells[f"{participant.id}.{column}"] = cell
    return cells


def _give_awards(loaded: LoadedParty, subjects: Subjects, params: Awards, context: ActionContext) -> Effect:
    entries = []
    for participant in loaded.participants(loaded.members):
        action = engine.action_for(participant.game, ActionKind.AWARD)
        for column in _award_columns(participant.game):
            for_all = params.more.get(column) if participant.id in subjects.ids else None
            if action and (points := params.more.get(f"{participant.id}.{column}", for_all)):
                if participant.id not in subjects.ids:  # A cell names its row, which the runner has not seen.
                    refuse_the_dead(participant, context)
                raw = {engine.award_column(action): column, action.amount: points, "note": params.note}
                loaded, entry = act(loaded, participant.id, action, raw, context)
                entries.append(entry)
    return loaded, entries


def play_for_everyone(
    loaded: LoadedParty,
    subjects: Subjects,
    kind: ActionKind,
    context: ActionContext,
    params: OpenParams | None = None,
) -> Effect:
    """A game's rule of that kind for the whole party comes before its action for one character."""
    standing = [each for each in loaded.participants(subjects.ids) if not each.dead]
    entries = list[ReportEntry]()
    for game in dict.fromkeys(each.game for each in standing):
        of_game = tuple(each.id for each in standing if each.game is game)
        if rule := next((each for each in game.group_actions if each.kind is kind), None):
            loaded, played = play_rule(game, rule, loaded, Subjects(of_game), OpenParams(), context)
            entries += played
        elif action := engine.action_for(game, kind):
            given = params.more_for(game.id) if params else {}
            raw = {name: value for name, value in given.items() if name in field_types_of(action.params)}
            for row_id in of_game:
                try:
                    loaded, entry = act(loaded, row_id, action, raw, context)
                except TargetRefused as refusal:  # It goes on for the others all the same.
                    entry = announce(refusal.message)
                entries.append(entry)
        elif kind is ActionKind.NIGHT:
            names = joined(map(loaded.name_of, of_game))
            entries.append(announce(_("{names}: the game gives a night no effect.", names=names)))
    return loaded, entries


START_EVENING = PartyAction(
    "start_evening",
    _("Start the evening"),
    NoParams,
    start_evening,
    "everyone",
    hint=_("What each game gives back once an evening, for everyone present."),
    public="changes",
)
END_EVENING = PartyAction(
    "end_evening",
    _("End the evening"),
    Awards,
    end_evening,
    "everyone",
    public="changes",
    more_params=_award_cells,
    params_by_row=True,
    reads_everyone=True,
)
AWARD_GRID = PartyAction(
    "award_grid",
    ActionKind.AWARD.label,
    Awards,
    award_grid,
    "everyone",
    public="changes",
    needs_party=False,
    yields_to_games=True,
    more_params=_award_cells,
    params_by_row=True,
)
