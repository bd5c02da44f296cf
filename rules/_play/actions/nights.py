"""One night or several pass, by each game's rules, and everyone eats."""

from collections import Counter
from collections.abc import Iterator
from typing import TypeVar

from rules._core import engine, items
from rules._core.actions import ActionKind, Report, ReportEntry, announce
from rules._core.context import ActionContext
from rules._model import paths
from rules._model.character import Character
from rules._model.errors import Refused
from rules._model.field_types import FieldType, field_types_of
from rules._model.fields import FieldMeta, count
from rules._model.parsing import search_key
from rules._model.roles import key_in_role
from rules._model.text import Text, _, choice_of, joined
from rules._party.loaded_party import LoadedParty
from rules._party.party import Party
from rules._play.action import ActionGroup, Effect, FieldTypes, OpenParams, PartyAction, Request, Subjects
from rules._play.actions.evening import play_for_everyone

M = TypeVar("M", Party, Character)
MOST_NIGHTS = 60
NO_RATIONS = "none"


class Nights(OpenParams):
    nights: int = count(_("Nights"), 1, low=1, high=MOST_NIGHTS)


def night_passes(loaded: LoadedParty, subjects: Subjects, params: Nights, context: ActionContext) -> Effect:
    if loaded.party.fight.round:
        raise Refused(_("End the fight first."))
    companions = (each for key in subjects.ids for each in loaded.companions(key))
    sleepers, entries = Subjects(tuple(dict.fromkeys([*subjects.ids, *companions]))), list[ReportEntry]()
    for _night in range(params.nights):
        loaded, played = play_for_everyone(loaded, sleepers, ActionKind.NIGHT, context, params)
        entries += [each for each in played if each not in entries]
    if not entries:
        raise Refused(_("Nobody is at the table yet."))
    if params.nights > 1:
        entries.insert(0, announce(_("{count} nights pass.", count=params.nights)))
    food = str(params.more.get("rations") or "")
    if food:
        loaded = loaded.with_party(rations="" if food == NO_RATIONS else food)
    if food in ("", NO_RATIONS):
        return loaded, entries
    loaded, meals = _eat(
        loaded, [each for each in subjects.ids if each in loaded.members], food, params.nights
    )
    return loaded, [*entries, *meals]


def _stocks(owner: Party | Character) -> Iterator[tuple[str, str]]:
    """Yield the name of each thing that it counts, with the path of that count."""
    for counter in owner.counters:
        yield counter.name.strip(), f"counters.{counter.id}.value"
    held = (
        [items.Held("loot", each) for each in owner.loot]
        if isinstance(owner, Party)
        else items.belongings_of(owner)
    )
    for path, row in held:
        if (key := key_in_role(type(row), "quantity")) and row.__dict__[key] is not None:
            yield items.name_of(row).strip(), f"{path}.{row.id}.{key}"


def _take(owner: M, food: str, wanted: int) -> tuple[M, int]:
    """Return it with as many as it had of those taken, and how many are still wanted."""
    for name, path in _stocks(owner):
        if search_key(name) == search_key(food):
            taken = max(0, min(wanted, paths.get(owner, path)))
            owner, wanted = paths.add(owner, path, -taken), wanted - taken
    return owner, wanted


def _eat(loaded: LoadedParty, ids: list[str], food: str, nights: int) -> Effect:
    """Each eats their own first. What is in common goes round night by night, so that hunger is shared."""
    missing: dict[str, int] = {}
    for row_id in ids:
        character, missing[row_id] = _take(loaded.stored(row_id).character, food, nights)
        loaded = loaded.put(row_id, character)
    for night in range(nights, 0, -1):
        for row_id in (each for each in ids if missing[each] >= night):
            party, still_wanted = _take(loaded.party, food, 1)
            loaded, missing[row_id] = loaded._replace(party=party), missing[row_id] - 1 + still_wanted
    eaten = nights * len(ids) - sum(missing.values())
    lines: list[Text] = [_("Eaten: {name} ×{count}.", name=food, count=eaten)]
    if hungry := [joined([loaded.name_of(key), f"×{count}"], " ") for key, count in missing.items() if count]:
        lines.append(_("Nights without food: {names}.", names=joined(hungry)))
    return loaded, [ReportEntry("", Report(lines, {"eaten": eaten, "missing": sum(missing.values())}))]


def _rations_and_rules(loaded: LoadedParty, request: Request) -> FieldTypes:
    """Nothing is taken for food by its name: the GM says which thing it is, and the form remembers."""
    field_types: dict[str, FieldType] = {}
    members = loaded.participants(loaded.members)
    for game in dict.fromkeys(each.game for each in members):
        action = engine.action_for(game, ActionKind.NIGHT)
        field_types |= field_types_of(action.params) if action else {}
    offered: dict[str, Text] = {NO_RATIONS: _("Nothing"), **_foods(loaded)}
    meta = FieldMeta("choice", _("Each eats"), _("One a night: their own, then what is in common."))
    usual = loaded.party.rations if loaded.party.rations in offered else NO_RATIONS
    return {"rations": FieldType(meta, choice_of(offered), default=usual), **field_types}


def _foods(loaded: LoadedParty) -> dict[str, Text]:
    """Name all that is counted, with how many there are. The most plentiful is the likeliest to be food."""
    owners: list[Party | Character] = [loaded.party, *(each.character for each in loaded.members.values())]
    names, counts = dict[str, str](), Counter[str]()
    for owner in owners:
        for name, path in (each for each in _stocks(owner) if each[0]):
            counts[names.setdefault(search_key(name), name)] += paths.get(owner, path)
    return {name: f"{name} ×{held}" for name, held in counts.most_common()}


def _title_of_nights(_loaded: LoadedParty, request: Request) -> Text:
    nights = request.params.get("nights", 1)
    return _("{count} nights pass", count=nights) if nights not in (1, "1") else ActionKind.NIGHT.label


def _with_the_usual_rations(loaded: LoadedParty, request: Request) -> Request:
    if "rations" in request.params or loaded.party.rations not in _foods(loaded):
        return request
    return request._replace(params={**request.params, "rations": loaded.party.rations})


NIGHT_PASSES = PartyAction(
    "night_passes",
    ActionKind.NIGHT.label,
    Nights,
    night_passes,
    "everyone",
    ActionGroup.EVERYONE,
    hint=_("Sleep, the end of the day and what is used up, by each game's rules."),
    public="rolls",
    more_params=_rations_and_rules,
    complete=_with_the_usual_rations,
    title=_title_of_nights,
)
