"""Foes: putting them on the table, keeping them for later, and marking how they are played."""

from dataclasses import replace
from typing import cast

from pydantic import JsonValue

from rules._core.actions import announce
from rules._core.context import ActionContext
from rules._model import paths
from rules._model.errors import Misuse
from rules._model.field_types import field_types_of
from rules._model.fields import REQUIRED, Params, count, data, flag, line
from rules._model.parsing import search_key
from rules._model.rows import find_row, row_named
from rules._model.text import _, joined
from rules._party import fight, foes
from rules._party.loaded_party import LoadedParty
from rules._party.party import Encounter, Foe
from rules._play.action import Effect, FieldTypes, OpenParams, PartyAction, Request, Subjects
from rules._play.actions.house_rules import game_named

MOST_COPIES = 50


class Marks(Params):
    important: bool = flag(_("Important"))
    hidden: bool = flag(_("Hidden from the players"))
    ally: bool = flag(_("Ally"))
    alias: str = line(_("Name for the players"))


class NewFoe(OpenParams):
    game: str = line(_("Game"), internal=True)
    bestiary: str = line(_("Bestiary"), internal=True)
    name: str = line(_("Name"))
    count: int = count(_("How many"), 1, low=1, high=MOST_COPIES)
    important: bool = flag(_("Important"))
    hidden: bool = flag(_("Hidden from the players"))
    ally: bool = flag(_("Ally"))
    alias: str = line(_("Name for the players"))
    # Each holds the fields of the short form that make one more attack.
    more_attacks: list[dict[str, JsonValue]] = data(_("Attacks"), list)


class WhichEncounter(Params):
    encounter: str = line(_("Encounter"), REQUIRED, internal=True)


class NewFoeOfEncounter(NewFoe):
    encounter: str = line(_("Encounter"), REQUIRED, internal=True)


def _take_from_bestiary(loaded: LoadedParty, request: Request) -> Request:
    if request.taken or not (name := request.params.get("bestiary")):
        return request
    return request._replace(taken=(foes.restore_health(row_named(loaded.party.bestiary, str(name))),))


def _take_from_encounter(loaded: LoadedParty, request: Request) -> Request:
    if request.taken:
        return request
    encounter = row_named(loaded.party.encounters, str(request.params.get("encounter", "")))
    return request._replace(taken=foes.foes_of(encounter, loaded.party.bestiary))


def _fields_of_short_form(loaded: LoadedParty, request: Request) -> FieldTypes:
    if request.taken or request.on or request.params.get("bestiary"):
        return {}
    return field_types_of(game_named(loaded, request.params.get("game")).foe.params)


def _make_foes(loaded: LoadedParty, subjects: Subjects, params: NewFoe) -> list[Foe]:
    """Make them from the bestiary, as copies of the rows named, or else from the game's short form."""
    hidden = {foe.id for foe in loaded.party.foes if foe.hidden}
    copies = (
        foes.copy_of(loaded.stored(key).character).replace(hidden=key in hidden) for key in subjects.ids
    )
    models, name = [*subjects.taken, *copies], params.name.strip()
    if not models:
        if not name:
            raise Misuse(_("Give the foe a name."))
        form, given = game_named(loaded, params.game).foe, params.model_dump(exclude_unset=True)
        figures = {key: value for key, value in given.items() if key in field_types_of(form.params)}
        models = [foes.copy_of(foes.from_form(form, figures, params.more_attacks))]
    if name:
        models = [paths.put(foe, "character.name", name) for foe in models]
    marks = {mark: value for mark in field_types_of(Marks) if (value := getattr(params, mark))}
    return [foe.replace(**marks) for foe in models] * params.count


def add_foe(loaded: LoadedParty, subjects: Subjects, params: NewFoe, context: ActionContext) -> Effect:
    joining = foes.number_copies(loaded.party.foes, _make_foes(loaded, subjects, params), context.new_id)
    arrival = announce(_("At the table: {names}.", names=joined(foe.character.title for foe in joining)))
    return fight.reinforce(loaded, joining), [arrival._replace(participants=tuple(foe.id for foe in joining))]


def keep_foe(loaded: LoadedParty, subjects: Subjects, params: NewFoe, context: ActionContext) -> Effect:
    kept = [foes.number_copies([], [foe], context.new_id)[0] for foe in _make_foes(loaded, subjects, params)]
    return loaded.with_party(bestiary=(*loaded.party.bestiary, *kept)), []


def add_to_encounter(
    loaded: LoadedParty, subjects: Subjects, params: NewFoeOfEncounter, context: ActionContext
) -> Effect:
    party, name = loaded.party, params.encounter
    if not any(name == each.id or search_key(name) == search_key(each.name) for each in party.encounters):
        party = paths.append(party, "encounters", Encounter(id=context.new_id(), name=name))
    encounter, kept = row_named(party.encounters, name), {each.id for each in party.bestiary}
    models = [
        each.replace(source=each.id if each.id in kept else "")
        for each in _make_foes(loaded, subjects, params)
    ]
    enlisted = (*encounter.foes, *foes.number_copies(encounter.foes, models, context.new_id))
    return loaded._replace(party=paths.put(party, f"encounters.{encounter.id}.foes", enlisted)), []


def start_encounter(
    loaded: LoadedParty, subjects: Subjects, params: WhichEncounter, context: ActionContext
) -> Effect:
    own = find_row(loaded.party.encounters, params.encounter)
    joining = foes.number_copies(loaded.party.foes, subjects.taken, context.new_id)
    loaded, entries = fight.meet(loaded, own.name if own else params.encounter, joining)
    begun = dict.fromkeys([*loaded.party.fight.encounters, *([own.id] if own else [])])
    return loaded._replace(party=paths.put(loaded.party, "fight.encounters", tuple(begun))), entries


def mark_foes(loaded: LoadedParty, subjects: Subjects, params: Marks, context: ActionContext) -> Effect:
    """Only the marks that are given change."""
    marks, table = params.model_dump(exclude_unset=True), loaded.party.foes
    if not marks or not set(subjects.ids) <= {foe.id for foe in table}:
        raise Misuse(_("Name foes, and give important=, hidden=, ally= or alias=."))
    return loaded.with_party(
        foes=[foe.replace(**marks) if foe.id in subjects.ids else foe for foe in table]
    ), []


ADD_FOE = PartyAction(
    "add_foe",
    _("Put on the table"),
    NewFoe,
    add_foe,
    "any",
    allows_dead=True,
    more_params=_fields_of_short_form,
    complete=_take_from_bestiary,
    fetches="foe",
    reads_everyone=True,
)
KEEP_FOE = replace(
    ADD_FOE, id="keep_foe", label=_("Keep in the bestiary"), run=keep_foe, listed=False, replayed=False
)
ADD_TO_ENCOUNTER = replace(
    cast(PartyAction[NewFoeOfEncounter], KEEP_FOE),
    id="add_to_encounter",
    label=_("Add a foe from the bestiary"),
    params=NewFoeOfEncounter,
    run=add_to_encounter,
)
START_ENCOUNTER = PartyAction(
    "start_encounter",
    _("Start an encounter"),
    WhichEncounter,
    start_encounter,
    "none",
    complete=_take_from_encounter,
    fetches="encounter",
    reads_everyone=True,
)
MARK_FOES = PartyAction("mark_foes", _("Foes"), Marks, mark_foes, "several", allows_dead=True, listed=False)
