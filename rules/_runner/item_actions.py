"""Taking a catalogue's entry, and using a consumable up."""

from pydantic import JsonValue

from rules._core import catalogue, engine
from rules._core.actions import Action, Report, ReportEntry
from rules._core.context import ActionContext
from rules._core.game import game_of
from rules._dice.notation import parse_dice
from rules._model import paths
from rules._model.character import Character
from rules._model.errors import Misuse, Refused
from rules._model.field_types import field_types_of
from rules._model.fields import REQUIRED, Params, Row, data, line
from rules._model.modifiers import Consumable
from rules._model.rows import row_named
from rules._model.text import Text, _
from rules._model.validation_messages import excerpt
from rules._party.acting import act
from rules._party.loaded_party import LoadedParty
from rules._runner.plain_actions import only_one
from rules._runner.request import Effect, Playable, Request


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


def take(_loaded: LoadedParty, request: Request) -> Playable:
    def play(loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
        params, participant = engine.read_params(Take, request.params), only_one(loaded, request)
        if params.list == catalogue.FOES:
            raise Misuse(_("A foe joins a party, by add_foe."))
        entry = catalogue.CatalogueEntry(params.list, params.name, values=params.entry)
        item = catalogue.item_of(participant.game, entry, context.new_id())
        character = catalogue.with_item(participant.character, params.list, item)
        added = _("{where}: “{name}” added", where=paths.label_at(character, params.list), name=params.name)
        report = Report([_("No change.") if character is participant.character else added])
        return loaded.with_character(participant.id, character), [
            ReportEntry(character.title, report, (), request.on)
        ]

    return Playable(
        _("Add “{name}”", name=excerpt(request.params.get("name", ""))), field_types_of(Take), play
    )


def use(loaded: LoadedParty, request: Request) -> Playable:
    def play(loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
        loaded, entry = act(loaded, only_one(loaded, request).id, _USE, request.params, context)
        return loaded, [entry]

    wanted = str(request.params.get("item", ""))
    name = (wanted and dict(usable(only_one(loaded, request).character)).get(wanted)) or excerpt(wanted)
    return Playable(_("Use “{name}”", name=name) if wanted else _USE.label, field_types_of(UseItem), play)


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


_USE: Action[Character] = Action("use", _("Use"), UseItem, _use)
