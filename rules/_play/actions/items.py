"""Items: taking a catalogue's entry, using a consumable up, and passing one through the common bag."""

from collections.abc import Sequence

from pydantic import JsonValue

from rules._core import catalogue, engine
from rules._core.actions import Action, Report, ReportEntry
from rules._core.context import ActionContext
from rules._core.game import game_of
from rules._dice.notation import parse_dice
from rules._model import limits, paths
from rules._model.character import Character
from rules._model.errors import Misuse, Refused
from rules._model.field_types import field_types_of
from rules._model.fields import REQUIRED, Params, Row, count, data, line
from rules._model.modifiers import Consumable
from rules._model.parsing import read
from rules._model.rows import R, row_named
from rules._model.text import Text, _
from rules._model.validation_messages import excerpt
from rules._party.acting import act
from rules._party.loaded_party import LoadedParty
from rules._party.party import Loot
from rules._play.action import Effect, PartyAction, Request, Subjects
from rules._play.actions.purse import common_row, too_few


def _consumables(character: Character) -> dict[str, list[Row]]:
    return {
        name: [row for row in paths.get(character, name) if row.use]
        for name, each in field_types_of(type(character)).items()
        if each.kind == "many" and issubclass(each.type, Consumable)
    }


def usable(character: Character) -> list[tuple[str, Text]]:
    return [(row.id, paths.row_name(row)) for rows in _consumables(character).values() for row in rows]


class Take(Params):
    list: str = line(_("List"), REQUIRED)
    name: str = line(_("Name"), REQUIRED)
    entry: dict[str, JsonValue] = data(_("Entry"), dict)  # its fields, so that a replay needs no catalogue


class UseItem(Params):
    item: str = line(_("Item"), REQUIRED, among=usable)
    list: str = line(_("List"), internal=True)  # rows of two lists may share an id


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


def use(loaded: LoadedParty, subjects: Subjects, params: UseItem, context: ActionContext) -> Effect:
    loaded, entry = act(loaded, subjects.ids[0], _USE, dict(params), context)
    return loaded, [entry]


def _title_of_using(loaded: LoadedParty, request: Request) -> Text:
    if not (wanted := request.params.get("item")) or not request.on:
        return _USE.label
    names = dict(usable(loaded.participant(request.on[0]).character))
    return _("Use “{name}”", name=names.get(str(wanted)) or excerpt(wanted))


def _use(character: Character, params: UseItem, context: ActionContext) -> tuple[Character, Report]:
    lists = {name: rows for name, rows in _consumables(character).items() if params.list in ("", name)}
    row = row_named([row for rows in lists.values() for row in rows], params.item)
    assert isinstance(row, Consumable) and row.use
    name, action = paths.row_name(row), engine.action_named(game_of(character), row.use.action)
    if row.__dict__.get("quantity") == 0:
        raise Refused(_("There is no “{name}” left.", name=name))
    raw: dict[str, object] = dict(row.use.params)
    if row.use.dice and action.amount:
        raw[action.amount] = max(0, context.total(name, parse_dice(row.use.dice)))
    character, report = engine.perform(action, character, raw, context)
    path = next(f"{each}.{row.id}" for each, rows in lists.items() if row in rows)
    if left := row.used_once():
        character = paths.put(character, path, left)
        used = _("{name}: {count} left.", name=name, count=left.__dict__["quantity"])
    else:
        character, used = paths.remove(character, path), _("{name} is used up.", name=name)
    return character, report._replace(lines=[*report.lines, used])


def give(loaded: LoadedParty, subjects: Subjects, params: Handover, context: ActionContext) -> Effect:
    member, loot = loaded.participant(subjects.ids[0]), common_row(loaded.party.loot, params.item)
    if not 0 < (quantity := params.quantity or loot.quantity) <= loot.quantity:
        raise too_few(loot.name, loot.quantity)
    left = [
        each.replace(quantity=each.quantity - quantity) if each is loot else each
        for each in loaded.party.loot
    ]
    loaded = loaded.with_party(loot=[each for each in left if each.quantity or each.id != loot.id])
    given = _("{name} ×{count} goes to {who}.", name=loot.name, count=quantity, who=member.character.title)
    richer = _receive(member.character, loot, quantity, context)
    return loaded.with_character(member.id, richer), [ReportEntry("", Report([given]), (), subjects.ids)]


def take_back(loaded: LoadedParty, subjects: Subjects, params: Handover, context: ActionContext) -> Effect:
    member = loaded.participant(subjects.ids[0])
    searched = (each for each in member.game.belongings if params.list in ("", each))
    lists = {path: paths.get(member.character, path) for path in searched}
    row = row_named([each for rows in lists.values() for each in rows], params.item)
    path = next(each for each in lists if row in lists[each])
    name, held = catalogue.name_of(row), _quantity(row)
    if not 0 < (quantity := params.quantity or held) <= held:
        raise too_few(name, held)
    if quantity < held:
        poorer = paths.put(member.character, f"{path}.{row.id}.quantity", held - quantity)
    else:
        poorer = paths.remove(member.character, f"{path}.{row.id}")
    values = row.model_dump(mode="json", exclude={"id", "name", "quantity"}, exclude_defaults=True)
    origin = {"game": member.game.id, "list": path, "values": values}
    loot = Loot.validated({"id": context.new_id(), "name": name, "quantity": quantity, "origin": origin})
    taken = _("{name} ×{count} goes to the common bag.", name=name, count=quantity)
    loaded = loaded.with_party(loot=_stack(loaded.party.loot, loot))
    return loaded.with_character(member.id, poorer), [ReportEntry("", Report([taken]), (), subjects.ids)]


def _quantity(row: Row) -> int:
    held: int | None = row.__dict__.get("quantity")
    return 1 if held is None else held


def _stack(rows: Sequence[R], new: R) -> list[R]:
    """Add it to a row that differs from it by its quantity alone, or else as a new row."""

    def bare(row: Row) -> object:
        return row.model_dump(exclude={"id", "quantity"})

    same = next((each for each in rows if bare(each) == bare(new)), None)
    if same is None:
        return [*rows, new]
    return [
        each.replace(quantity=_quantity(each) + _quantity(new)) if each is same else each for each in rows
    ]


def _receive(character: Character, loot: Loot, quantity: int, context: ActionContext) -> Character:
    """In its own game it is whole again. Anywhere else it is a name in the bag."""
    game, origin = game_of(character), loot.origin
    own = origin.get("game") == game.id and origin.get("list") in game.belongings
    if not game.belongings:
        raise Refused(_("{name} has nowhere to keep an item.", name=character.title))
    path, kept = (str(origin["list"]), origin.get("values")) if own else (game.belongings[0], None)
    model = paths.field_type_at(character, path).type
    fields = field_types_of(model)
    values = {**(kept if isinstance(kept, dict) else {}), "name": loot.name}
    values |= {name: loot.note for name in ("note", "notes", "text") if name in fields and loot.note}
    rows = paths.get(character, path)
    if "quantity" in fields:
        return paths.put(
            character,
            path,
            _stack(rows, read(model, {**values, "id": context.new_id(), "quantity": quantity})),
        )
    if quantity > limits.ROWS:
        raise Refused(_("the list has more than {limit} rows", limit=limits.ROWS))
    return paths.put(
        character,
        path,
        [*rows, *(read(model, {**values, "id": context.new_id()}) for _each in range(quantity))],
    )


_USE: Action[Character] = Action("use", _("Use"), UseItem, _use)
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
USE = PartyAction(
    "use", _USE.label, UseItem, use, "one", public="rolls", needs_party=False, title=_title_of_using
)
GIVE = PartyAction("give", _("Give"), Handover, give, "one", public="changes")
TAKE_BACK = PartyAction(
    "take_back", _("Put in the common bag"), Handover, take_back, "one", public="changes", allows_dead=True
)
