"""The party's own actions on everyone, or on how foes are played."""

from rules._core import engine, paths
from rules._core.actions import ActionKind, ReportEntry, announce
from rules._core.context import ActionContext
from rules._core.errors import Misuse, Refused
from rules._core.field_types import field_types_of
from rules._core.fields import REQUIRED, Params, choice, flag
from rules._core.text import _, joined
from rules._party import fight
from rules._party.acting import TargetRefused, act
from rules._party.loaded_party import LoadedParty
from rules._party.party import Status
from rules._runner import character_actions
from rules._runner.fight_actions import named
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
        ids = [each for each in request.on or loaded.everyone() if not fight.is_out(loaded, each)]
        entries: list[ReportEntry] = []
        for game in dict.fromkeys(each.game for each in loaded.participants(ids)):
            of_game = tuple(each.id for each in loaded.participants(ids) if each.game is game)
            if any(each.id == ActionKind.NIGHT for each in game.group_actions):
                group = Request("group", ActionKind.NIGHT, of_game, game=game.id)
                loaded, played = character_actions.between(loaded, group).play(loaded, group, context)
                entries += played
            elif action := engine.action_for(game, ActionKind.NIGHT):
                for row_id in of_game:
                    try:
                        loaded, entry = act(loaded, row_id, action, {}, context)
                    except TargetRefused as refusal:  # the night passes for the others all the same
                        entry = announce(refusal.message)
                    entries.append(entry)
            else:
                names = joined(map(loaded.name_of, of_game))
                entries.append(announce(_("{names}: the game gives a night no effect.", names=names)))
        if not entries:
            raise Refused(_("Nobody is at the table yet."))
        return loaded, entries

    hint = _("Sleep, the end of the day and what is used up, by each game's rules.")
    return Playable(ActionKind.NIGHT.label, {}, play, hint, reads_everyone=True)
