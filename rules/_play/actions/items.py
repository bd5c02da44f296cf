"""Items: taking a catalogue's entry, and passing one through the common bag."""

from pydantic import JsonValue

from rules._core import catalogue, items
from rules._core.actions import Report, ReportEntry
from rules._core.context import ActionContext
from rules._model import paths
from rules._model.errors import Misuse
from rules._model.fields import REQUIRED, Params, count, data, line
from rules._model.roles import quantity_of
from rules._model.text import Text, _
from rules._model.validation_messages import excerpt
from rules._party.loaded_party import LoadedParty
from rules._play.action import Effect, PartyAction, Request, Subjects
from rules._play.actions.purse import common_row


class Take(Params):
    list: str = line(_("List"), REQUIRED)
    name: str = line(_("Name"), REQUIRED)
    entry: dict[str, JsonValue] = data(_("Entry"), dict)  # its fields, so that a replay needs no catalogue


class Handover(Params):
    item: str = line(_("Item"), REQUIRED, internal=True)
    quantity: int | None = count(_("Quantity"), None, low=1, hint=_("Leave it empty for all of it."))
    list: str = line(_("List"), internal=True)


def take(loaded: LoadedParty, subjects: Subjects, params: Take, context: ActionContext) -> Effect:
    participant = loaded.participant(subjects.ids[0])
    if params.list == catalogue.FOES:
        raise Misuse(_("A foe joins a party, by add_foe."))
    entry = catalogue.CatalogueEntry(params.list, params.name, values=params.entry)
    item = catalogue.item_of(participant.game, entry, context.new_id())
    character = catalogue.with_item(participant.character, params.list, item)
    added = _("{where}: “{name}” added", where=paths.label_at(character, params.list), name=params.name)
    report = Report([_("No change.") if character is participant.character else added])
    return loaded.with_character(participant.id, character), [
        ReportEntry(character.title, report, (), subjects.ids)
    ]


def _title_of_taking(_loaded: LoadedParty, request: Request) -> Text:
    return _("Add “{name}”", name=excerpt(request.params.get("name", "")))


def give(loaded: LoadedParty, subjects: Subjects, params: Handover, context: ActionContext) -> Effect:
    member, loot = loaded.participant(subjects.ids[0]), common_row(loaded.party.loot, params.item)
    if not 0 < (quantity := params.quantity or loot.quantity) <= loot.quantity:
        raise items.too_few(loot.name, loot.quantity)
    left = [
        each.replace(quantity=each.quantity - quantity) if each is loot else each
        for each in loaded.party.loot
    ]
    loaded = loaded.with_party(loot=[each for each in left if each.quantity or each.id != loot.id])
    given = _("{name} ×{count} goes to {who}.", name=loot.name, count=quantity, who=member.character.title)
    richer = items.put_in(member.character, loot, quantity, context.new_id)
    return loaded.with_character(member.id, richer), [ReportEntry("", Report([given]), (), subjects.ids)]


def take_back(loaded: LoadedParty, subjects: Subjects, params: Handover, context: ActionContext) -> Effect:
    member = loaded.participant(subjects.ids[0])
    held = items.belonging_named(member.character, params.item, params.list)
    quantity = params.quantity or quantity_of(held.row)
    poorer, loot = items.take_out(member.character, held, quantity, context.new_id())
    taken = _("{name} ×{count} goes to the common bag.", name=loot.name, count=quantity)
    loaded = loaded.with_party(loot=items.stack(loaded.party.loot, loot))
    return loaded.with_character(member.id, poorer), [ReportEntry("", Report([taken]), (), subjects.ids)]


TAKE = PartyAction(
    "take",
    _("Add"),
    Take,
    take,
    "one",
    public="changes",
    allows_dead=True,
    needs_party=False,
    title=_title_of_taking,
    fetches="entry",
)
GIVE = PartyAction("give", _("Give"), Handover, give, "one", public="changes")
TAKE_BACK = PartyAction(
    "take_back", _("Put in the common bag"), Handover, take_back, "one", public="changes", allows_dead=True
)
