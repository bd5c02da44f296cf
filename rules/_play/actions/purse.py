"""The common purse. Nothing is made or lost: what leaves one place arrives in another."""

from collections.abc import Sequence

from rules._core import money
from rules._core.actions import Report, ReportEntry
from rules._core.context import ActionContext
from rules._core.items import too_few
from rules._model import paths
from rules._model.character import NOT_MONEY, Character, Counter
from rules._model.errors import Refused
from rules._model.field_types import FieldType
from rules._model.fields import REQUIRED, FieldMeta, count, line
from rules._model.rows import R, find_row, row_named
from rules._model.text import Text, _, choice_of, joined, signed
from rules._model.validation_messages import excerpt
from rules._party.loaded_party import LoadedParty, Participant
from rules._play.action import Effect, FieldTypes, OpenParams, PartyAction, Request, Subjects


class Share(OpenParams):
    counter: str = line(_("Counter"), REQUIRED, internal=True)
    amount: int | None = count(_("How much"), None, low=1, hint=_("Leave it empty for all of it."))


class Collect(OpenParams):
    counter: str = line(_("Counter"), REQUIRED, internal=True)
    amount: int = count(_("From each"), REQUIRED, low=1)


def share(loaded: LoadedParty, subjects: Subjects, params: Share, context: ActionContext) -> Effect:
    members, counter = _members(loaded, subjects, context), _declared(loaded, params.counter, params)
    amount = params.amount or max(0, counter.value)
    if amount > counter.value:
        raise too_few(counter.name, counter.value)
    if amount < len(members):
        raise Refused(_("{amount} cannot be shared among {count}.", amount=amount, count=len(members)))
    return _pay_each(loaded, counter, members, amount // len(members), context)


def collect(loaded: LoadedParty, subjects: Subjects, params: Collect, context: ActionContext) -> Effect:
    counter = _declared(loaded, params.counter, params)
    return _pay_each(loaded, counter, _members(loaded, subjects, context), -params.amount, context)


def _members(loaded: LoadedParty, subjects: Subjects, context: ActionContext) -> list[Participant]:
    if not subjects.named and (unreadable := loaded.unreadable()):
        names = joined(map(loaded.name_of, unreadable))
        context.forbid(_("{names} would be left out: the file cannot be read.", names=names))
    if not (members := loaded.participants(subjects.ids)):
        raise Refused(_("Nobody is at the table yet."))
    return members


def common_row(rows: Sequence[R], wanted: str) -> R:
    if find_row(rows, wanted) is None:
        raise Refused(_("The party has no “{name}”.", name=excerpt(wanted)))
    return row_named(rows, wanted)


def currencies_at(loaded: LoadedParty) -> dict[str, Text]:
    """Name the money of each of the members' games, by its full id, then what is no money."""
    games = list({each.game.id: each.game for each in loaded.members.values()}.values())
    found: dict[str, Text] = {}
    for game in games:
        for currency in game.money:
            label = money.label_of(game, currency)
            in_game = _("{label} ({name})", label=label, name=game.info.short_title)
            found[money.full_id(game, currency)] = in_game if len(games) > 1 else label
    return found | {NOT_MONEY: _("Not money")}


def currency_of(loaded: LoadedParty, counter: Counter) -> str:
    """Return what it declares, or else the one currency at the table whose own name it bears, if any."""
    named = {
        money.full_id(each.game, currency)
        for each in loaded.members.values()
        for currency in each.game.money
        if money.bears_its_name(currency, counter.name)
    }
    return counter.currency or (named.pop() if len(named) == 1 else "")


def _question_of_money(loaded: LoadedParty, request: Request) -> FieldTypes:
    """The form asks once, for a counter of which nobody has said whether it is money."""
    counter = find_row(loaded.party.counters, str(request.params.get("counter", "")))
    meta = FieldMeta(
        "choice",
        _("It is"),
        _("Money goes to each member's purse, and anything else to a counter of that name."),
        internal=counter is None or bool(currency_of(loaded, counter)),
    )
    return {"currency": FieldType(meta, choice_of(currencies_at(loaded)), default=NOT_MONEY)}


def _declared(loaded: LoadedParty, wanted: str, params: OpenParams) -> Counter:
    counter = common_row(loaded.party.counters, wanted)
    currency, given = currency_of(loaded, counter), params.more.get("currency")
    if currency and given and given != currency:
        raise Refused(
            _("“{name}” is already something else. Change that in the common purse.", name=counter.name)
        )
    return counter.replace(currency=currency or given or "")


def _pay_each(
    loaded: LoadedParty, counter: Counter, members: list[Participant], each: int, context: ActionContext
) -> Effect:
    """`each` goes to every member from the counter, or the other way if it is negative."""
    entries = []
    for member in members:
        character, path, label = _find_purse(member, counter, context)
        before = paths.get(character, path)
        if each < 0 and before + each < 0:
            raise Refused(_("{name}: {why}", name=character.title, why=too_few(label, before).message))
        loaded = loaded.with_character(member.id, paths.add(character, path, each))
        change = _("{where} {before} → {after}", where=label, before=before, after=before + each)
        entries.append(ReportEntry(character.title, Report([change]), (), (member.id,)))
    left = counter.value - each * len(members)
    told = _("{name}: {each} each; {left} in common.", name=counter.name, each=signed(each), left=left)
    summary = ReportEntry(
        "", Report([told], {"each": each, "left": left}, thing=joined([counter.name, signed(each)], " "))
    )
    return loaded._replace(
        party=paths.put(loaded.party, f"counters.{counter.id}", counter.replace(value=left))
    ), [
        summary,
        *entries,
    ]


def _find_purse(member: Participant, common: Counter, context: ActionContext) -> tuple[Character, str, Text]:
    """It is the member's own money if the counter is that currency, and else a counter, made if need be."""
    character, is_money = member.character, common.currency not in ("", NOT_MONEY)
    for currency in member.game.money:
        if money.full_id(member.game, currency) == common.currency:
            return character, currency.path, money.label_of(member.game, currency)
    kept_as = common.currency if is_money else ""
    alike = [each for each in character.counters if each.currency == kept_as]
    own = find_row(alike, common.name) or (alike[0] if is_money and alike else None)
    if own is None:
        own = Counter(id=context.new_id(), name=common.name, currency=kept_as)
        character = paths.append(character, "counters", own)
    return character, f"counters.{own.id}.value", own.name


SHARE = PartyAction(
    "share",
    _("Share"),
    Share,
    share,
    "everyone",
    hint=_("In equal shares; the remainder stays."),
    public="changes",
    more_params=_question_of_money,
)
COLLECT = PartyAction(
    "collect",
    _("Pool"),
    Collect,
    collect,
    "everyone",
    public="changes",
    allows_dead=True,
    more_params=_question_of_money,
)
