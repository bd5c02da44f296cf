"""The common purse. Nothing is made or lost: what leaves one place arrives in another."""

import re
from collections.abc import Sequence

from rules._core.actions import Report, ReportEntry
from rules._core.context import ActionContext
from rules._core.game import game_of
from rules._model import paths
from rules._model.character import Character, Counter
from rules._model.errors import Refused
from rules._model.fields import REQUIRED, Params, count, line
from rules._model.parsing import search_key
from rules._model.rows import R, find_row, row_named
from rules._model.text import Text, _, joined, signed
from rules._model.validation_messages import excerpt
from rules._party.loaded_party import LoadedParty, Participant
from rules._play.action import Effect, PartyAction, Subjects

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


def share(loaded: LoadedParty, subjects: Subjects, params: Share, context: ActionContext) -> Effect:
    members, counter = _members(loaded, subjects, context), common_row(loaded.party.counters, params.counter)
    amount = params.amount or max(0, counter.value)
    if amount > counter.value:
        raise too_few(counter.name, counter.value)
    if amount < len(members):
        raise Refused(_("{amount} cannot be shared among {count}.", amount=amount, count=len(members)))
    return _pay_each(loaded, counter, members, amount // len(members), context)


def collect(loaded: LoadedParty, subjects: Subjects, params: Collect, context: ActionContext) -> Effect:
    counter = common_row(loaded.party.counters, params.counter)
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


def too_few(name: Text, held: int) -> Refused:
    return Refused(_("{name}: only {count} left.", name=name, count=held))


def _pay_each(
    loaded: LoadedParty, counter: Counter, members: list[Participant], each: int, context: ActionContext
) -> Effect:
    """`each` goes to every member from the counter, or the other way if it is negative."""
    entries = []
    for member in members:
        character, path, label = _find_purse(member.character, counter.name, context)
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
    return loaded._replace(party=paths.put(loaded.party, f"counters.{counter.id}.value", left)), [
        summary,
        *entries,
    ]


def _find_purse(character: Character, name: str, context: ActionContext) -> tuple[Character, str, Text]:
    """It is in its game's own money, or else in a counter of that name, made if need be."""
    money, words = game_of(character).money, re.findall(r"\w+", search_key(name))
    kinds = [_MONEY[word] for word in words if word in _MONEY]
    if money and words and (words[0] in _MONEY or search_key(name) in money):
        path = next((each for each in money for kind in kinds if kind and each.endswith(kind)), money[0])
        return character, path, paths.field_type_at(character, path).meta.label
    if (own := find_row(character.counters, name)) is None:
        character = paths.append(character, "counters", own := Counter(id=context.new_id(), name=name))
    return character, f"counters.{own.id}.value", name


SHARE = PartyAction(
    "share",
    _("Share"),
    Share,
    share,
    "everyone",
    hint=_("In equal shares; the remainder stays."),
    public="changes",
)
COLLECT = PartyAction("collect", _("Pool"), Collect, collect, "everyone", public="changes", allows_dead=True)
