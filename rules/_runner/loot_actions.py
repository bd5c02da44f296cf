"""The common purse and bag. Nothing is made or lost: what leaves one place arrives in another."""

import re
from collections.abc import Sequence

from rules._core import catalogue, engine
from rules._core.actions import Report, ReportEntry
from rules._core.context import ActionContext
from rules._core.game import game_of
from rules._model import limits, paths
from rules._model.character import Character, Counter
from rules._model.errors import Refused
from rules._model.field_types import field_types_of
from rules._model.fields import REQUIRED, Params, Row, count, line
from rules._model.parsing import read, search_key
from rules._model.rows import R, find_row, row_named
from rules._model.text import Text, _, joined, signed
from rules._model.validation_messages import excerpt
from rules._party.loaded_party import LoadedParty, Participant
from rules._party.party import Loot
from rules._runner.plain_actions import only_one
from rules._runner.request import Effect, Playable, Request

# A counter named with one of these holds money. Each leads to the end of a game's path, where it has one.
_MONEY = {
    **dict.fromkeys(["or", "gold", "po"], "gold"),
    **dict.fromkeys(["argent", "silver"], "silver"),
    **dict.fromkeys(["cuivre", "copper"], "copper"),
    **dict.fromkeys(
        ["ajd", "piece", "pieces", "monnaie", "bourse", "tresor", "sous", "ecus", "couronnes"], ""
    ),
    **dict.fromkeys(["money", "coin", "coins", "purse", "cash", "treasure", "crowns"], ""),
}


class Share(Params):
    counter: str = line(_("Counter"), REQUIRED, internal=True)
    amount: int | None = count(_("How much"), None, low=1, hint=_("Leave it empty for all of it."))


class Collect(Params):
    counter: str = line(_("Counter"), REQUIRED, internal=True)
    amount: int = count(_("From each"), REQUIRED, low=1)


class Handover(Params):
    item: str = line(_("Item"), REQUIRED, internal=True)
    quantity: int | None = count(_("Quantity"), None, low=1, hint=_("Leave it empty for all of it."))
    list: str = line(_("List"), internal=True)


def share(_loaded: LoadedParty, _request: Request) -> Playable:
    def play(loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
        params, members = engine.read_params(Share, request.params), _members(loaded, request, context)
        counter = _named(loaded.party.counters, params.counter)
        amount = params.amount or max(0, counter.value)
        if amount > counter.value:
            raise _too_few(counter.name, counter.value)
        if amount < len(members):
            raise Refused(_("{amount} cannot be shared among {count}.", amount=amount, count=len(members)))
        return _moved(loaded, counter, members, amount // len(members), context)

    return Playable(
        _("Share"),
        field_types_of(Share),
        play,
        _("In equal shares; the remainder stays."),
        reads_everyone=True,
    )


def collect(_loaded: LoadedParty, _request: Request) -> Playable:
    def play(loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
        params = engine.read_params(Collect, request.params)
        return _moved(
            loaded,
            _named(loaded.party.counters, params.counter),
            _members(loaded, request, context),
            -params.amount,
            context,
        )

    return Playable(_("Pool"), field_types_of(Collect), play, reads_everyone=True)


def give(_loaded: LoadedParty, _request: Request) -> Playable:
    def play(loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
        params, member = engine.read_params(Handover, request.params), only_one(loaded, request)
        loot = _named(loaded.party.loot, params.item)
        if not 0 < (quantity := params.quantity or loot.quantity) <= loot.quantity:
            raise _too_few(loot.name, loot.quantity)
        left = [
            each.replace(quantity=each.quantity - quantity) if each is loot else each
            for each in loaded.party.loot
        ]
        loaded = loaded.with_party(loot=[each for each in left if each.quantity or each.id != loot.id])
        given = _(
            "{name} ×{count} goes to {who}.", name=loot.name, count=quantity, who=member.character.title
        )
        return loaded.with_character(member.id, _receiving(member.character, loot, quantity, context)), [
            _entry(member, given)
        ]

    return Playable(_("Give"), field_types_of(Handover), play)


def take_back(_loaded: LoadedParty, _request: Request) -> Playable:
    def play(loaded: LoadedParty, request: Request, context: ActionContext) -> Effect:
        params, member = engine.read_params(Handover, request.params), only_one(loaded, request)
        lists = {
            path: paths.get(member.character, path)
            for path in member.game.belongings
            if params.list in ("", path)
        }
        row = row_named([each for rows in lists.values() for each in rows], params.item)
        path, name, held = (
            next(each for each in lists if row in lists[each]),
            catalogue.name_of(row),
            _quantity(row),
        )
        if not 0 < (quantity := params.quantity or held) <= held:
            raise _too_few(name, held)
        where = f"{path}.{row.id}"
        poorer = (
            paths.put(member.character, f"{where}.quantity", held - quantity)
            if quantity < held
            else paths.remove(member.character, where)
        )
        values = row.model_dump(mode="json", exclude={"id", "name", "quantity"}, exclude_defaults=True)
        loot = Loot(
            id=context.new_id(),
            name=name,
            quantity=quantity,
            origin={"game": member.game.id, "list": path, "values": values},
        )
        taken = _("{name} ×{count} goes to the common bag.", name=name, count=quantity)
        loaded = loaded.with_party(loot=_joined(loaded.party.loot, loot))
        return loaded.with_character(member.id, poorer), [_entry(member, taken)]

    return Playable(_("Put in the common bag"), field_types_of(Handover), play)


def _members(loaded: LoadedParty, request: Request, context: ActionContext) -> list[Participant]:
    if not request.on and (unreadable := loaded.unreadable()):
        names = joined(map(loaded.name_of, unreadable))
        context.forbid(_("{names} would be left out: the file cannot be read.", names=names))
    if not (members := loaded.participants(request.on or loaded.everyone())):
        raise Refused(_("Nobody is at the table yet."))
    return members


def _named(rows: Sequence[R], wanted: str) -> R:
    if find_row(rows, wanted) is None:
        raise Refused(_("The party has no “{name}”.", name=excerpt(wanted)))
    return row_named(rows, wanted)


def _too_few(name: Text, held: int) -> Refused:
    return Refused(_("{name}: only {count} left.", name=name, count=held))


def _entry(member: Participant, text: Text) -> ReportEntry:
    return ReportEntry("", Report([text]), (), (member.id,))


def _moved(
    loaded: LoadedParty, counter: Counter, members: list[Participant], each: int, context: ActionContext
) -> Effect:
    """`each` goes to every member from the counter, or the other way if it is negative."""
    entries = []
    for member in members:
        character, path, label = _purse(member.character, counter.name, context)
        if (before := paths.get(character, path)) + each < 0 > each:
            raise Refused(_("{name}: {why}", name=character.title, why=_too_few(label, before).message))
        loaded = loaded.with_character(member.id, paths.add(character, path, each))
        change = _("{where} {before} → {after}", where=label, before=before, after=before + each)
        entries.append(ReportEntry(character.title, Report([change]), (), (member.id,)))
    left = counter.value - each * len(members)
    told = _("{name}: {each} each; {left} in common.", name=counter.name, each=signed(each), left=left)
    summary = ReportEntry("", Report([told], {"each": each, "left": left}))
    return loaded._replace(party=paths.put(loaded.party, f"counters.{counter.id}.value", left)), [
        summary,
        *entries,
    ]


def _purse(character: Character, name: str, context: ActionContext) -> tuple[Character, str, Text]:
    """Where it keeps that: in its game's own money, or else in a counter of that name, made if need be."""
    money, words = game_of(character).money, re.findall(r"\w+", search_key(name))
    kinds = [_MONEY[word] for word in words if word in _MONEY]
    if money and words and (words[0] in _MONEY or search_key(name) in money):
        path = next((each for each in money for kind in kinds if kind and each.endswith(kind)), money[0])
        return character, path, paths.field_type_at(character, path).meta.label
    if (own := find_row(character.counters, name)) is None:
        character = paths.append(character, "counters", own := Counter(id=context.new_id(), name=name))
    return character, f"counters.{own.id}.value", name


def _quantity(row: Row) -> int:
    held: int | None = row.__dict__.get("quantity")
    return 1 if held is None else held


def _joined(rows: Sequence[R], new: R) -> list[R]:
    """It adds to a row that differs from it by its quantity alone."""

    def bare(row: Row) -> object:
        return row.model_dump(exclude={"id", "quantity"})

    same = next((each for each in rows if bare(each) == bare(new)), None)
    if same is None:
        return [*rows, new]
    return [
        each.replace(quantity=_quantity(each) + _quantity(new)) if each is same else each for each in rows
    ]


def _receiving(character: Character, loot: Loot, quantity: int, context: ActionContext) -> Character:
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
            _joined(rows, read(model, {**values, "id": context.new_id(), "quantity": quantity})),
        )
    if quantity > limits.ROWS:
        raise Refused(_("the list has more than {limit} rows", limit=limits.ROWS))
    return paths.put(
        character,
        path,
        [*rows, *(read(model, {**values, "id": context.new_id()}) for _each in range(quantity))],
    )
