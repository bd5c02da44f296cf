"""The party's own actions on everyone, or on how foes are played."""

from itertools import takewhile

from rules._core import engine
from rules._core.actions import ActionKind, ReportEntry, announce
from rules._core.context import ActionContext
from rules._model import paths
from rules._model.errors import Misuse, Refused
from rules._model.field_types import field_types_of
from rules._model.fields import REQUIRED, Params, choice, flag
from rules._model.text import _, joined
from rules._party import fight
from rules._party.acting import TargetRefused, act
from rules._party.loaded_party import LoadedParty
from rules._party.party import Party, Status
from rules._runner import character_actions
from rules._runner.fight_actions import named
from rules._runner.party_actions import award_cells, awarded
from rules._runner.request import Effect, Playable, Request


class Marks(Params):
    important: bool = flag(_("Important"))
    hidden: bool = flag(_("Hidden from the players"))
    ally: bool = flag(_("Ally"))


class NewStatus(Params):
    status: Status = choice(_("Attendance"), REQUIRED)


def mark_foes(_loaded: LoadedParty, _request: Request) -> Playable:
    """Only the marks that are given change."""

    def play(loaded: LoadedParty, request: Request, _context: ActionContext) -> Effect:
        party = loaded.party
        if not request.params or not set(named(request)) <= {foe.id for foe in party.foes}:
            raise Misuse(_("Name foes, and give important=, hidden= or ally=."))
        for row_id in request.on:
            party = paths.put(
                party, f"foes.{row_id}", paths.get(party, f"foes.{row_id}").replace(**request.params)
            )
        return loaded._replace(party=party), []

    return Playable(_("Foes"), field_types_of(Marks), play, reads_everyone=True, listed=False)


def set_status(_loaded: LoadedParty, _request: Request) -> Playable:
    def play(loaded: LoadedParty, request: Request, _context: ActionContext) -> Effect:
        party, status = loaded.party, engine.read_params(NewStatus, request.params).status
        if not set(named(request)) <= {member.id for member in party.members}:
            raise Misuse(_("Only a member can be absent or retired."))
        members = [each.replace(status=status) if each.id in request.on else each for each in party.members]
        line = _("{where}: {cause}", where=joined(map(loaded.name_of, request.on)), cause=status)
        loaded = fight.sync_order(loaded.with_party(members=members))
        return loaded, [announce(line), *fight.new_round(party.fight, loaded)]

    return Playable(_("Attendance"), field_types_of(NewStatus), play, reads_everyone=True)


def night_passes(_loaded: LoadedParty, _request: Request) -> Playable:
    def play(loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
        if loaded.party.fight.round:
            raise Refused(_("End the fight first."))
        loaded, entries = _for_everyone(loaded, request, ActionKind.NIGHT, context)
        if not entries:
            raise Refused(_("Nobody is at the table yet."))
        return loaded, entries

    hint = _("Sleep, the end of the day and what is used up, by each game's rules.")
    return Playable(ActionKind.NIGHT.label, {}, play, hint, reads_everyone=True, for_everyone=True)


def start_evening(_loaded: LoadedParty, _request: Request) -> Playable:
    def play(loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
        came = _(
            "The evening begins, with {names}.",
            names=joined(map(loaded.name_of, _taking_part(loaded, request))),
        )
        loaded, entries = _for_everyone(loaded, request, ActionKind.START_EVENING, context)
        return loaded, [announce(came), *entries]

    hint = _("What each game gives back once an evening, for everyone present.")
    return Playable(_("Start the evening"), {}, play, hint, reads_everyone=True, for_everyone=True)


def end_evening(loaded: LoadedParty, _request: Request) -> Playable:
    """It takes the cells of `award_grid`."""

    def play(loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
        loaded, awards = awarded(loaded, request, context)
        loaded, entries = _for_everyone(loaded, request, ActionKind.END_EVENING, context)
        return loaded, [announce(_("The evening ends.")), *awards, *entries]

    return Playable(_("End the evening"), award_cells(loaded), play, reads_everyone=True, for_everyone=True)


def has_happened(party: Party, action: str, date: str) -> bool:
    tonight = takewhile(lambda each: each.evening == date, reversed(party.records))
    return any(each.action == action for each in tonight)


def _taking_part(loaded: LoadedParty, request: Request) -> list[str]:
    return [each for each in request.on or loaded.everyone() if not fight.is_out(loaded, each)]


def _for_everyone(loaded: LoadedParty, request: Request, kind: ActionKind, context: ActionContext) -> Effect:
    """A game's rule for the whole party comes first, if it has that kind's id."""
    ids, entries = _taking_part(loaded, request), list[ReportEntry]()
    for game in dict.fromkeys(each.game for each in loaded.participants(ids)):
        of_game = tuple(each.id for each in loaded.participants(ids) if each.game is game)
        if any(each.id == kind for each in game.group_actions):
            group = Request("group", kind, of_game, game=game.key)
            loaded, played = character_actions.between(loaded, group).play(loaded, group, context)
            entries += played
        elif action := engine.action_for(game, kind):
            for row_id in of_game:
                try:
                    loaded, entry = act(loaded, row_id, action, {}, context)
                except TargetRefused as refusal:  # it goes on for the others all the same
                    entry = announce(refusal.message)
                entries.append(entry)
        elif kind is ActionKind.NIGHT:
            names = joined(map(loaded.name_of, of_game))
            entries.append(announce(_("{names}: the game gives a night no effect.", names=names)))
    return loaded, entries
