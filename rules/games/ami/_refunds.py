"""Taking a purchase back. This is Feuillet's own addition, for mistakes and changes of mind."""

from rules._core.actions import Action, Report, Topic
from rules._core.context import ActionContext
from rules._model import paths
from rules._model.errors import Refused
from rules._model.fields import Params, line
from rules._model.text import Catalogue, Text, joined
from rules.games.ami import _rulings as rulings
from rules.games.ami._advancement import GAINS, apply_gains, needs_rank, qualifying, record
from rules.games.ami._attempts import change_line
from rules.games.ami._character import Explorer
from rules.games.ami._damage import lose
from rules.games.ami._enums import EntryKind
from rules.games.ami._potential import POINTS_IN_A_DIE
from rules.games.ami._rows import Entry

_ = Catalogue("ami")


def is_refundable(entry: Entry) -> bool:
    return entry.kind not in (EntryKind.AWARD, EntryKind.REFUND) and not entry.refunded


def purchases(explorer: Explorer) -> list[Entry]:
    """Those that still stand, oldest first."""
    return list(filter(is_refundable, explorer.ledger))


def describe(entry: Entry) -> Text:
    return joined(
        [entry.talent if entry.kind is EntryKind.TALENT and entry.talent else entry.kind, entry.note], " "
    )


def _offered(explorer: Explorer) -> list[tuple[str, Text]]:
    return [(row.id, joined([describe(row), row.date])) for row in reversed(purchases(explorer))]


class Refund(Params):
    entry: str | None = line(_("Purchase"), None, among=_offered, empty=_("The latest"))


def _take_back(explorer: Explorer, entry: Entry) -> tuple[Explorer, list[Text]]:
    if entry.kind is EntryKind.OUVRAGE:
        kept = [row for row in explorer.ouvrages if row.id != entry.ouvrage]
        return explorer.replace(ouvrages=kept), []
    if entry.kind in GAINS:
        if any(
            paths.get(explorer, path) < gain
            for path, gain, _label in GAINS[entry.kind]
            if path != "morale.current"
        ):
            raise Refused(_("What it bought is no longer on the sheet."))
        after, lines = apply_gains(explorer, entry.kind, -1)
        if entry.kind is EntryKind.ENDURANCE and after.fatigue.left < 0:
            after, overflow = lose(
                paths.put(after, "fatigue.lost", after.fatigue.max), -after.fatigue.left, 0
            )
            lines += overflow
        return after, lines
    if entry.talent is None:
        raise Refused(_("The ledger does not say which talent was raised."))
    before = explorer.potential(entry.talent)
    lower = before.replace(bonus=before.bonus - 1)
    if lower.bonus < 0 and lower.dice > entry.dice:  # the point has since gone into a die
        lower = lower.replace(dice=lower.dice - 1, bonus=lower.bonus + POINTS_IN_A_DIE)
    return paths.put(explorer, f"talents.{entry.talent}", lower), [
        change_line(entry.talent.label, before, lower)
    ]


def refund(explorer: Explorer, params: Refund, context: ActionContext) -> tuple[Explorer, Report]:
    standing = purchases(explorer)
    chosen = [at for at, row in enumerate(standing) if not params.entry or row.id == params.entry]
    if not chosen:
        raise Refused(_("There is no such purchase to refund."))
    entry, *later = standing[chosen[-1] :]
    after, lines = _take_back(explorer, entry)
    for other in later:
        # A later raise of the same score was priced from this one.
        if entry.kind is not EntryKind.OUVRAGE and (other.kind, other.talent) == (entry.kind, entry.talent):
            context.forbid(_("A later purchase depends on it: {purchase}.", purchase=describe(other)))
    bought_since = {other.ouvrage for other in later if other.kind is EntryKind.OUVRAGE}
    for ouvrage in after.ouvrages:
        if ouvrage.id in bought_since and qualifying(explorer, ouvrage) and not qualifying(after, ouvrage):
            context.forbid(needs_rank(ouvrage))
    after = after.replace(
        ledger=[row.replace(refunded=True) if row is entry else row for row in explorer.ledger]
    )
    amount = abs(entry.amount)
    back = Entry(
        kind=EntryKind.REFUND, domain=entry.domain, amount=amount, talent=entry.talent, note=entry.note
    )
    after, regained = record(after, back, context)
    return after, Report(
        [_("Refund: {purchase}.", purchase=describe(entry)), *lines, regained, rulings.REFUND],
        {"refunded": amount},
    )


ACTIONS: tuple[Action[Explorer], ...] = (
    Action(
        "refund",
        _("Refund a purchase"),
        Refund,
        refund,
        _("Gives the XP back, and takes back what it bought."),
        topic=Topic.ADVANCEMENT,
    ),
)
