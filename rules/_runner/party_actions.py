"""The party's own actions outside the turns: who is at the table, foes, experience and house rules."""

from rules._core import engine
from rules._core.actions import Action, ActionKind, ReportEntry, announce
from rules._core.context import ActionContext
from rules._core.game import Game
from rules._model import paths
from rules._model.character import Character
from rules._model.errors import Invalid, Misuse, Refused
from rules._model.field_types import field_types_of
from rules._model.fields import REQUIRED, Params, count, flag, line
from rules._model.parsing import read, search_key
from rules._model.rows import row_named
from rules._model.text import Choice, _, joined
from rules._party import fight, foes
from rules._party.acting import act
from rules._party.loaded_party import LoadedParty
from rules._party.party import Encounter, Foe, Member
from rules._registry import load_game
from rules._runner.fight_actions import named
from rules._runner.request import Effect, FieldTypes, Playable, Request

MOST_COPIES = 50


class NewFoe(Params):
    game: str = line(_("Game"), internal=True)
    bestiary: str = line(_("Bestiary"), internal=True)
    name: str = line(_("Name"))
    count: int = count(_("How many"), 1, low=1, high=MOST_COPIES)
    important: bool = flag(_("Important"))
    hidden: bool = flag(_("Hidden from the players"))
    ally: bool = flag(_("Ally"))


class WhichEncounter(Params):
    encounter: str = line(_("Encounter"), REQUIRED, internal=True)


class NewMember(Params):
    name: str = line(_("Name"), internal=True)
    path: str = line(_("File"), REQUIRED, internal=True)
    character_id: str = line(_("Identifier"), internal=True)


class WhichGame(Params):
    game: str = line(_("Game"), REQUIRED, internal=True)


class Awards(Params):
    note: str = line(_("Note"))


def taken_by(loaded: LoadedParty, request: Request) -> tuple[Foe, ...]:
    """The foes that a request copies from the bestiary or from an encounter."""
    if request.action == "start_encounter":
        encounter = row_named(loaded.party.encounters, str(request.params.get("encounter", "")))
        return foes.enlisted(encounter, loaded.party.bestiary)
    name = request.params.get("bestiary")
    return (foes.rested(row_named(loaded.party.bestiary, str(name))),) if name else ()


def add_foe(loaded: LoadedParty, request: Request) -> Playable:
    def play(loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
        joining = foes.joining(loaded.party.foes, _foes(loaded, request), context.new_id)
        arrival = _("At the table: {names}.", names=joined(foe.character.title for foe in joining))
        entry = announce(arrival)._replace(participants=tuple(foe.id for foe in joining))
        return fight.reinforce(loaded, joining), [entry]

    return Playable(_("Put on the table"), _foe_field_types(loaded, request), play, reads_everyone=True)


def keep_foe(loaded: LoadedParty, request: Request) -> Playable:
    def play(loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
        kept = [foes.joining([], [foe], context.new_id)[0] for foe in _foes(loaded, request)]
        return loaded.with_party(bestiary=(*loaded.party.bestiary, *kept)), []

    return Playable(
        _("Keep in the bestiary"), _foe_field_types(loaded, request), play, listed=False, replayed=False
    )


def add_to_encounter(loaded: LoadedParty, request: Request) -> Playable:
    def play(loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
        party, name = loaded.party, _read(WhichEncounter, request).encounter
        if not any(name == each.id or search_key(name) == search_key(each.name) for each in party.encounters):
            party = paths.append(party, "encounters", Encounter(id=context.new_id(), name=name))
        encounter = row_named(party.encounters, name)
        kept = {each.id for each in party.bestiary}
        models = [each.replace(source=each.id * (each.id in kept)) for each in _foes(loaded, request)]
        enlisted = (*encounter.foes, *foes.joining(encounter.foes, models, context.new_id))
        return loaded._replace(party=paths.put(party, f"encounters.{encounter.id}.foes", enlisted)), []

    field_types = {**field_types_of(WhichEncounter), **_foe_field_types(loaded, request)}
    return Playable(_("Add a foe from the bestiary"), field_types, play, listed=False, replayed=False)


def start_encounter(_loaded: LoadedParty, _request: Request) -> Playable:
    def play(loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
        wanted = _read(WhichEncounter, request).encounter
        name = next((each.name for each in loaded.party.encounters if each.id == wanted), wanted)
        return fight.meet(loaded, name, foes.joining(loaded.party.foes, request.taken, context.new_id))

    return Playable(_("Start an encounter"), field_types_of(WhichEncounter), play, reads_everyone=True)


def add_member(_loaded: LoadedParty, _request: Request) -> Playable:
    def play(loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
        member = Member(id=context.new_id(), **_read(NewMember, request).model_dump())
        if member.character_id in [each.character_id for each in loaded.party.members if each.character_id]:
            raise Refused(_("{name} is already in the party.", name=member.name or _("Unnamed")))
        loaded = fight.sync_order(loaded.with_party(members=(*loaded.party.members, member)))
        return loaded, [announce(_("At the table: {names}.", names=member.name or _("Unnamed")))]

    return Playable(_("Add a character"), field_types_of(NewMember), play, reads_everyone=True, listed=False)


def remove(_loaded: LoadedParty, _request: Request) -> Playable:
    """A member's file is left where it is."""

    def play(loaded: LoadedParty, request: Request, _context: ActionContext) -> Effect:
        party, ids = loaded.party, named(request)
        left = announce(_("Left the table: {names}.", names=joined(map(party.row_name, ids))))
        members, others = ([row for row in rows if row.id not in ids] for rows in (party.members, party.foes))
        loaded = fight.sync_order(loaded.with_party(members=members, foes=others))
        return loaded, [left, *fight.new_round(party.fight, loaded)]

    return Playable(_("Remove from the table"), {}, play, reads_everyone=True)


def award_grid(loaded: LoadedParty, _request: Request) -> Playable:
    def play(loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
        loaded, entries = awarded(loaded, request, context)
        if not entries:
            raise Refused(_("Type the points in the grid first."))
        return loaded, entries

    return Playable(ActionKind.AWARD.label, award_cells(loaded), play, for_everyone=True)


def awarded(
    loaded: LoadedParty, request: Request, context: ActionContext
) -> tuple[LoadedParty, list[ReportEntry]]:
    entries, note, everyone = [], request.params.get("note", ""), request.on or loaded.everyone()
    for participant in loaded.participants(loaded.members):
        action = engine.action_for(participant.game, ActionKind.AWARD)
        for column in _award_columns(action) if action else ():
            for_all = request.params.get(column) if participant.id in everyone else None
            if action and (points := request.params.get(f"{participant.id}.{column}", for_all)):
                raw = {engine.award_column(action): column, action.amount: points, "note": note}
                loaded, entry = act(loaded, participant.id, action, raw, context)
                entries.append(entry)
    return loaded, entries


def award_cells(loaded: LoadedParty) -> FieldTypes:
    """A row, a dot and a column; or a column alone, for everyone."""
    field_types = dict(field_types_of(Awards))
    for participant in loaded.participants(loaded.members):
        action = engine.action_for(participant.game, ActionKind.AWARD)
        for column in _award_columns(action) if action else ():
            label = joined([participant.character.title, column], " · ")
            field_types[column.value] = engine.AMOUNT.with_meta(label=column.label, advanced=True)
            field_types[f"{participant.id}.{column}"] = engine.AMOUNT.with_meta(label=label, advanced=True)
    return field_types


def _award_columns(action: Action[Character]) -> list[Choice]:
    return list(field_types_of(action.params)[engine.award_column(action)].type)


def house_rules(loaded: LoadedParty, request: Request) -> Playable:
    """The party's, written on every sheet of that game."""
    return _settings(loaded, request, "house_rules")


def shared(loaded: LoadedParty, request: Request) -> Playable:
    return _settings(loaded, request, "shared")


def _settings(loaded: LoadedParty, request: Request, part: str) -> Playable:
    def play(loaded: LoadedParty, request: Request, _context: ActionContext) -> Effect:
        settings = loaded.party.settings_for(game.id)
        values = {name: value for name, value in request.params.items() if name != "game"}
        changed = read(model, getattr(settings, part).model_dump(mode="json") | values)
        settings = settings.replace(**{part: changed}, own_rules=settings.own_rules or part == "house_rules")
        loaded = loaded._replace(party=loaded.party.with_settings(settings))
        return loaded.aligned(game.id) if part == "house_rules" else loaded, []

    game = _game(loaded, request)
    settings = loaded.party.settings_for(game.id)
    model, label = type(getattr(settings, part)), field_types_of(type(settings))[part].meta.label
    return Playable(
        label,
        {**field_types_of(WhichGame), **field_types_of(model)},
        play,
        reads_everyone=True,
        for_everyone=part == "house_rules",
    )


def _read(model: type[engine.P], request: Request) -> engine.P:
    """Those of its parameters that this model has."""
    given = request.params
    return engine.read_params(model, {name: given[name] for name in field_types_of(model) if name in given})


def _game(loaded: LoadedParty, request: Request) -> Game[Character]:
    """In the version that the members play."""
    try:
        name = search_key(_read(WhichGame, request).game)
        return next(
            (each.game for each in loaded.members.values() if each.game.id == name), None
        ) or load_game(name)
    except Invalid as error:
        raise Misuse(error.message) from None


def _from_form(request: Request) -> bool:
    return not (request.taken or request.on or request.params.get("bestiary"))


def _foe_field_types(loaded: LoadedParty, request: Request) -> FieldTypes:
    return {
        **field_types_of(NewFoe),
        **(field_types_of(_game(loaded, request).foe.params) if _from_form(request) else {}),
    }


def _foes(loaded: LoadedParty, request: Request) -> list[Foe]:
    """From the short form, from the bestiary, or as copies of the rows named."""
    wanted = _read(NewFoe, request)
    models = [*request.taken, *(foes.copied(loaded.stored(each).character) for each in request.on)]
    if _from_form(request):
        if not wanted.name.strip():
            raise Misuse(_("Give the foe a name."))
        game = _game(loaded, request)
        models = [foes.copied(game.foe.make(_read(game.foe.params, request)))]
    if name := wanted.name.strip():
        models = [paths.put(foe, "character.name", name) for foe in models]
    marks = {name: True for name in ("important", "hidden", "ally") if getattr(wanted, name)}
    return [foe.replace(**marks) for foe in models] * wanted.count
