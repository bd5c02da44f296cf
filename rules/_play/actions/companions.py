"""Gives a character a companion or a mount, made with its game's short form for foes."""

from rules._core import engine
from rules._core.actions import Report, ReportEntry
from rules._core.context import ActionContext
from rules._model import paths
from rules._model.character import key_of
from rules._model.errors import Refused
from rules._model.field_types import field_types_of
from rules._model.fields import REQUIRED, line
from rules._model.text import _
from rules._party import fight
from rules._party.loaded_party import LoadedParty
from rules._play.action import Effect, FieldTypes, OpenParams, PartyAction, Request, Subjects


class NewCompanion(OpenParams):
    name: str = line(_("Name"), REQUIRED)
    notes: str = line(_("Notes"))


def add_companion(
    loaded: LoadedParty, subjects: Subjects, params: NewCompanion, context: ActionContext
) -> Effect:
    owner, name = loaded.stored(subjects.ids[0]), params.name.strip()
    if owner.id not in loaded.members:
        raise Refused(_("Only a player's character can have a companion."))
    if not name:
        raise Refused(_("Give the companion a name."))
    made = owner.game.foe.make(engine.read_params(owner.game.foe.params, params.more))
    sheet = made.replace(id=context.new_id(), name=name, notes=params.notes, options=owner.character.options)
    key = key_of(owner.character, "companions")
    row = paths.field_type_at(owner.character, key).type(id=context.new_id(), character=sheet)
    loaded = fight.sync_order(loaded.put(owner.id, paths.append(owner.character, key, row)))
    told = _("{companion} now goes with {name}.", companion=name, name=owner.character.title)
    return loaded, [ReportEntry(owner.character.title, Report([told], thing=told), (), subjects.ids)]


def _fields_of_short_form(loaded: LoadedParty, request: Request) -> FieldTypes:
    return field_types_of(loaded.stored(request.on[0]).game.foe.params) if request.on else {}


ADD_COMPANION = PartyAction(
    "add_companion",
    _("Add a companion"),
    NewCompanion,
    add_companion,
    "one",
    hint=_("An animal, a mount or a follower. It takes its place on the GM's table with its owner."),
    public="changes",
    needs_party=False,
    yields_to_games=True,
    more_params=_fields_of_short_form,
    reads_everyone=True,
)
