"""Who is at the table: seating a member, attendance, and taking rows off."""

from rules._core.actions import NoParams, announce
from rules._core.context import ActionContext
from rules._model.errors import Misuse, Refused
from rules._model.fields import REQUIRED, Params, choice, line
from rules._model.text import _, joined
from rules._party import fight
from rules._party.loaded_party import LoadedParty
from rules._party.party import Member, Status, owner_of
from rules._play.action import ActionGroup, Effect, PartyAction, Subjects


class NewMember(Params):
    name: str = line(_("Name"), internal=True)
    path: str = line(_("File"), REQUIRED, internal=True)
    character_id: str = line(_("Identifier"), internal=True)


class NewStatus(Params):
    status: Status = choice(_("Attendance"), REQUIRED)


def add_member(loaded: LoadedParty, subjects: Subjects, params: NewMember, context: ActionContext) -> Effect:
    member = Member(id=context.new_id(), **params.model_dump())
    if member.character_id in [each.character_id for each in loaded.party.members if each.character_id]:
        raise Refused(_("{name} is already in the party.", name=member.name or _("Unnamed")))
    loaded = fight.sync_order(loaded.with_party(members=(*loaded.party.members, member)))
    return loaded, [announce(_("At the table: {names}.", names=member.name or _("Unnamed")))]


def set_status(loaded: LoadedParty, subjects: Subjects, params: NewStatus, context: ActionContext) -> Effect:
    party, status = loaded.party, params.status
    if not set(subjects.ids) <= {member.id for member in party.members}:
        raise Misuse(_("Only a member can be absent or retired."))
    members = [each.replace(status=status) if each.id in subjects.ids else each for each in party.members]
    told = _("{where}: {cause}", where=joined(map(loaded.name_of, subjects.ids)), cause=status)
    loaded = fight.sync_order(loaded.with_party(members=members))
    return loaded, [announce(told), *fight.announce_new_round(party.fight, loaded)]


def remove(loaded: LoadedParty, subjects: Subjects, params: NoParams, context: ActionContext) -> Effect:
    """A member's file is left where it is."""
    party, ids = loaded.party, subjects.ids
    if any(owner not in ids for owner in filter(None, map(owner_of, ids))):
        raise Refused(_("A companion leaves with its owner, or from its owner's sheet."))
    left = announce(_("Left the table: {names}.", names=joined(map(loaded.name_of, ids))))
    members, foes = ([row for row in rows if row.id not in ids] for rows in (party.members, party.foes))
    loaded = fight.sync_order(loaded.with_party(members=members, foes=foes))
    return loaded, [left, *fight.announce_new_round(party.fight, loaded)]


ADD_MEMBER = PartyAction(
    "add_member",
    _("Add a character"),
    NewMember,
    add_member,
    "none",
    fetches="file",
    reads_everyone=True,
    listed=False,
)
SET_STATUS = PartyAction(
    "set_status",
    _("Attendance"),
    NewStatus,
    set_status,
    "several",
    allows_dead=True,
    needs_sheets=False,
    reads_everyone=True,
)
REMOVE = PartyAction(
    "remove",
    _("Remove from the table"),
    NoParams,
    remove,
    "several",
    ActionGroup.SELECTION,
    allows_dead=True,
    needs_sheets=False,
    reads_everyone=True,
    offers_undo=True,
)
