"""The start and the end of an evening, its experience, and the nights that pass in it."""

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
from rules._party.acting import TargetRefused, act, refuse_the_dead
from rules._party.loaded_party import LoadedParty
from rules._party.party import Party
from rules._party.pending import Waiting
from rules._play.action import ActionGroup, Effect, FieldTypes, OpenParams, PartyAction, Request, Subjects
from rules._play.actions.waiting import land_outcome
from rules._play.game_actions import play_rule


class Awards(OpenParams):
    note: str = line(_("Note"))


def has_started(party: Party, date: str) -> bool:
    tonight = takewhile(lambda each: each.evening == date, reversed(party.records))
    return any(each.action == START_EVENING.id for each in tonight)


def night_passes(loaded: LoadedParty, subjects: Subjects, params: NoParams, context: ActionContext) -> Effect:
    if loaded.party.fight.round:
        raise Refused(_("End the fight first."))
    companions = (each for key in subjects.ids for each in loaded.companions(key))
    sleepers = Subjects(tuple(dict.fromkeys([*subjects.ids, *companions])))
    loaded, entries = _play_for_everyone(loaded, sleepers, ActionKind.NIGHT, context)
    if not entries:
        raise Refused(_("Nobody is at the table yet."))
    return loaded, entries


def start_evening(
    loaded: LoadedParty, subjects: Subjects, params: NoParams, context: ActionContext
) -> Effect:
    came = _("The evening begins, with {names}.", names=joined(map(loaded.name_of, subjects.ids)))
    loaded, entries = _play_for_everyone(loaded, subjects, ActionKind.START_EVENING, context)
    return loaded, [announce(came), *entries]


def end_evening(loaded: LoadedParty, subjects: Subjects, params: Awards, context: ActionContext) -> Effect:
    """The secret outcomes that still wait land now."""
    entries = [announce(_("The evening ends."))]
    for row in loaded.party.pending:
        if row.kind is Waiting.SECRET_OUTCOME and loaded.has(row.on):
            loaded, entry = land_outcome(loaded, row)
            entries.append(entry)
    loaded, awards = _give_awards(loaded, subjects, params, context)
    loaded, endings = _play_for_everyone(loaded, subjects, ActionKind.END_EVENING, context)
    return loaded, [*entries, *awards, *endings]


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


def _play_for_everyone(
    loaded: LoadedParty, subjects: Subjects, kind: ActionKind, context: ActionContext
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
            for row_id in of_game:
                try:
                    loaded, entry = act(loaded, row_id, action, {}, context)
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
NIGHT_PASSES = PartyAction(
    "night_passes",
    ActionKind.NIGHT.label,
    NoParams,
    night_passes,
    "everyone",
    ActionGroup.EVERYONE,
    hint=_("Sleep, the end of the day and what is used up, by each game's rules."),
    public="rolls",
)
