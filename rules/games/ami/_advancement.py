"""Experience: what is awarded and what it buys. Each award and purchase goes into the ledger."""

from rules._core.actions import Action, ActionKind, FollowUp, NoParams, Report, Topic
from rules._core.context import ActionContext
from rules._core.game import Experience, Purchase
from rules._model import paths
from rules._model.errors import Refused
from rules._model.fields import REQUIRED, Params, choice, count, flag, line, many
from rules._model.parsing import search_key
from rules._model.text import Catalogue, Text, joined
from rules._model.values import Sum
from rules.games.ami import _derived as derived
from rules.games.ami import _rulings as rulings
from rules.games.ami._attempts import change_line, must_be_able
from rules.games.ami._character import Explorer
from rules.games.ami._enums import EntryKind
from rules.games.ami._potential import POINTS_IN_A_DIE
from rules.games.ami._rows import Entry, Ouvrage
from rules.games.ami._talents import BEYOND_XP, DOMAIN_OF, Domain, Talent

_ = Catalogue("ami")

XP_SCALE = _("For each domain: 1 for a brief scene, 2 for an intense one, 3 for several scenes.")
OUVRAGE_RANK = 4
# The only Ouvrage that the text names.
SUBSTANCE = Ouvrage(name="Substance", talents=(Talent.BOTANIQUE, Talent.ZOOLOGIE, Talent.GEOLOGIE))
GAINS: dict[EntryKind, tuple[tuple[str, int, Text], ...]] = {
    EntryKind.THRESHOLD: (("threshold", 1, _("Wound threshold")),),
    EntryKind.ENDURANCE: (("fatigue.max", 10, _("Maximum Fatigue")), ("wounds.max", 5, _("Maximum Wounds"))),
    EntryKind.MORALE: (("morale.max", 1, _("Maximum Morale")), ("morale.current", 1, _("Morale"))),
}


def record(explorer: Explorer, entry: Entry, context: ActionContext) -> tuple[Explorer, Text]:
    before = explorer.xp_in(entry.domain)
    after = paths.add(explorer, f"xp.{entry.domain}", entry.amount)
    after = paths.append(after, "ledger", entry.replace(id=context.new_id(), date=context.today))
    return after, change_line(_("XP ({domain})", domain=entry.domain), before, before + entry.amount)


def apply_gains(explorer: Explorer, kind: EntryKind, sign: int) -> tuple[Explorer, list[Text]]:
    """Gives what that purchase buys, or takes it back."""
    lines = []
    for path, gain, label in GAINS[kind]:
        before = paths.get(explorer, path)
        explorer = paths.put(explorer, path, before + sign * gain)
        lines.append(change_line(label, before, before + sign * gain))
    return explorer, lines


def _pay(
    explorer: Explorer, cost: Sum, entry: Entry, lines: list[Text], context: ActionContext
) -> tuple[Explorer, Report]:
    held = explorer.xp_in(entry.domain)
    if held < cost.value:
        context.forbid(
            _(
                "It costs {cost} XP ({domain}), and you have {held}.",
                cost=cost.value,
                domain=entry.domain,
                held=held,
            )
        )
    paid = min(cost.value, held)
    after, spent = record(explorer, entry.replace(amount=-paid), context)
    return after, Report(
        [*lines, spent, *rulings.when(paid < cost.value, rulings.PARTIAL_PAYMENT)], {"cost": paid}
    )


class AwardXp(Params):
    domain: Domain = choice(_("Domain"))
    amount: int = count(_("XP"), REQUIRED, low=1, hint=XP_SCALE)
    note: str = line(_("Note"))


def award_xp(explorer: Explorer, params: AwardXp, context: ActionContext) -> tuple[Explorer, Report]:
    after, gained = record(explorer, Entry.validated(dict(params)), context)
    return after, Report([gained, params.note] if params.note else [gained])


def purchases(explorer: Explorer) -> list[Purchase]:
    def purchase(key: str, label: Text, cost: Sum, domain: Domain, action: str, **params: object) -> Purchase:
        return Purchase(
            key, label, cost.value, explorer.xp_in(domain), _("XP"), FollowUp(label, action, params)
        )

    talents = [
        purchase(
            each,
            each.label,
            derived.talent_cost(explorer, each),
            DOMAIN_OF[each],
            "raise_talent",
            talent=each.value,
        )
        for each in Talent
        if each not in BEYOND_XP
    ]
    others = (
        ("threshold", _("Wound threshold"), derived.threshold_cost),
        ("endurance", _("Maximum Fatigue"), derived.endurance_cost),
        ("morale", _("Maximum Morale"), derived.morale_cost),
    )
    return [
        *talents,
        *(
            purchase(key, label, cost(explorer), Domain.PHYSIQUE, f"raise_{key}")
            for key, label, cost in others
        ),
    ]


def experience(explorer: Explorer) -> Experience:
    spent = -sum(entry.amount for entry in explorer.ledger if entry.kind is not EntryKind.AWARD)
    return Experience(_("XP"), spent + sum(map(explorer.xp_in, Domain)), spent)


class WhichTalent(Params):
    talent: Talent = choice(_("Talent"))


def raise_talent(explorer: Explorer, params: WhichTalent, context: ActionContext) -> tuple[Explorer, Report]:
    must_be_able(explorer, context)
    talent = params.talent
    if talent in BEYOND_XP:
        context.forbid(derived.beyond_xp(talent))
    raised = paths.add(explorer, f"talents.{talent}.bonus", 1)
    before, after = explorer.potential(talent), raised.potential(talent)
    entry = Entry(
        kind=EntryKind.TALENT,
        domain=DOMAIN_OF[talent],
        talent=talent,
        dice=before.dice,
        note=f"{before} → {after}",
    )
    return _pay(
        raised,
        derived.talent_cost(explorer, talent),
        entry,
        [change_line(talent.label, before, after)],
        context,
    )


def _raise_score(
    explorer: Explorer, kind: EntryKind, cost: Sum, context: ActionContext
) -> tuple[Explorer, Report]:
    must_be_able(explorer, context)
    raised, lines = apply_gains(explorer, kind, 1)
    path = GAINS[kind][0][0]
    entry = Entry(kind=kind, note=f"{paths.get(explorer, path)} → {paths.get(raised, path)}")
    return _pay(raised, cost, entry.replace(domain=Domain.PHYSIQUE), lines, context)


def raise_threshold(explorer: Explorer, params: NoParams, context: ActionContext) -> tuple[Explorer, Report]:
    return _raise_score(explorer, EntryKind.THRESHOLD, derived.threshold_cost(explorer), context)


def raise_endurance(explorer: Explorer, params: NoParams, context: ActionContext) -> tuple[Explorer, Report]:
    return _raise_score(explorer, EntryKind.ENDURANCE, derived.endurance_cost(explorer), context)


def raise_morale(explorer: Explorer, params: NoParams, context: ActionContext) -> tuple[Explorer, Report]:
    return _raise_score(explorer, EntryKind.MORALE, derived.morale_cost(explorer), context)


class Trade(WhichTalent):
    back: bool = flag(_("Trade a die back for +4"))


def trade_for_die(explorer: Explorer, params: Trade, context: ActionContext) -> tuple[Explorer, Report]:
    before = explorer.potential(params.talent)
    if params.back and not before.dice:
        raise Refused(_("{talent} has no die to trade.", talent=params.talent))
    if not params.back and before.bonus < POINTS_IN_A_DIE:
        raise Refused(
            _(
                "A die takes 4 flat points, and {talent} is {potential}.",
                talent=params.talent,
                potential=before,
            )
        )
    dice = -1 if params.back else 1
    after = before.replace(dice=before.dice + dice, bonus=before.bonus - POINTS_IN_A_DIE * dice)
    return paths.put(explorer, f"talents.{params.talent}", after), Report(
        [change_line(params.talent.label, before, after), rulings.DIE_TRADE]
    )


def qualifying(explorer: Explorer, ouvrage: Ouvrage) -> list[Talent]:
    return [talent for talent in ouvrage.talents if explorer.potential(talent).rank >= OUVRAGE_RANK]


def needs_rank(ouvrage: Ouvrage) -> Text:
    return _(
        "The Work “{name}” needs +4 or +1D6 in one of: {talents}.",
        name=ouvrage.name,
        talents=joined(ouvrage.talents),
    )


class BuyOuvrage(Params):
    name: str = line(_("Name"), REQUIRED, suggest=lambda explorer: [(SUBSTANCE.name, SUBSTANCE.name)])
    talents: tuple[Talent, ...] = many(_("Talents"), len(Talent), hint=_("Leave it empty for Substance."))


def buy_ouvrage(explorer: Explorer, params: BuyOuvrage, context: ActionContext) -> tuple[Explorer, Report]:
    must_be_able(explorer, context)
    name = params.name.strip()
    talents = params.talents or (SUBSTANCE.talents if search_key(name) == search_key(SUBSTANCE.name) else ())
    if not (name and talents):
        raise Refused(_("Give the Work a name and at least one talent."))
    if any(search_key(row.name) == search_key(name) for row in explorer.ouvrages):
        context.forbid(_("You already have the Work “{name}”.", name=name))
    ouvrage = Ouvrage(id=context.new_id(), name=name, talents=talents)
    fit = qualifying(explorer, ouvrage)
    if not fit:
        context.forbid(needs_rank(ouvrage))
    talent = max(fit or talents, key=lambda each: explorer.xp_in(DOMAIN_OF[each]))
    entry = Entry(
        kind=EntryKind.OUVRAGE, domain=DOMAIN_OF[talent], talent=talent, note=name, ouvrage=ouvrage.id
    )
    after = paths.append(explorer, "ouvrages", ouvrage)
    domains = {DOMAIN_OF[each] for each in fit or talents}
    lines = [_("New Work: {name}.", name=name), *rulings.when(len(domains) > 1, rulings.OUVRAGE_DOMAIN)]
    return _pay(after, derived.ouvrage_cost(explorer), entry, lines, context)


ACTIONS: tuple[Action[Explorer], ...] = (
    Action("award_xp", _("Award XP"), AwardXp, award_xp, XP_SCALE, kind=ActionKind.AWARD, amount="amount"),
    Action(
        "raise_talent",
        _("Raise a talent"),
        WhichTalent,
        raise_talent,
        _("One flat point, paid in its domain."),
        topic=Topic.ADVANCEMENT,
    ),
    Action(
        "trade_for_die",
        _("Trade +4 for a die"),
        Trade,
        trade_for_die,
        rulings.DIE_TRADE,
        topic=Topic.ADVANCEMENT,
    ),
    Action("raise_threshold", _("Raise the threshold"), NoParams, raise_threshold, topic=Topic.ADVANCEMENT),
    Action(
        "raise_endurance",
        _("Raise endurance"),
        NoParams,
        raise_endurance,
        _("Raises the maximums: Fatigue by 10, Wounds by 5."),
        topic=Topic.ADVANCEMENT,
    ),
    Action("raise_morale", _("Raise Morale"), NoParams, raise_morale, topic=Topic.ADVANCEMENT),
    Action(
        "buy_ouvrage",
        _("Acquire a Work"),
        BuyOuvrage,
        buy_ouvrage,
        _("One of its talents must be +4 or +1D6."),
        topic=Topic.ADVANCEMENT,
    ),
)
