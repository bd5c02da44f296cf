"""The roll behind every test: two dice kept of two or three, and five tiers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from rules._core.actions import Offer, Report
from rules._core.dice import Check, Dice
from rules._core.fields import Params, flag, line, number
from rules._core.rows import row_named
from rules._core.table import Table
from rules._core.text import Catalogue, Text, joined, plain, signed
from rules._core.values import Sum, Term, house_rule
from rules.games.verne import _derived
from rules.games.verne._character import Naturalist
from rules.games.verne._enums import Science, Tier, Trait
from rules.games.verne._reports import ruling_line

_ = Catalogue("verne")

Kept: TypeAlias = tuple[int, ...]

CRITICAL_SUCCESS_FROM = 15
CRITICAL_FAILURE_UP_TO = 5


def tier(total: int, difficulty: int, partial_margin: int) -> Tier:
    if total >= difficulty:
        return Tier.CRITICAL_SUCCESS if total >= CRITICAL_SUCCESS_FROM else Tier.SUCCESS
    if total <= CRITICAL_FAILURE_UP_TO:
        return Tier.CRITICAL_FAILURE
    return Tier.PARTIAL if difficulty - total <= partial_margin else Tier.FAILURE


def _margin_rule(partial_margin: int) -> Text:
    return house_rule(_("Margin of a partial success"), partial_margin)


def _tier_rulings(total: int, difficulty: int, partial_margin: int) -> Iterator[Text]:
    """The text fixes only the two criticals, and not whether they override the difficulty."""
    if difficulty <= total <= CRITICAL_FAILURE_UP_TO:
        yield ruling_line(_("A total of 5 or less succeeds if it meets the difficulty"))
    if CRITICAL_SUCCESS_FROM <= total < difficulty:
        yield ruling_line(_("A total of 15 or more must still meet the difficulty"))
    if tier(total, difficulty, partial_margin) is Tier.PARTIAL:
        yield ruling_line(_margin_rule(partial_margin))


def _odds_notes(bonus: int, difficulty: int, partial_margin: int) -> list[Text]:
    """The rulings that some roll could meet, and the option in any case."""
    totals = range(bonus + 2, bonus + 13)
    notes = [note for total in totals for note in _tier_rulings(total, difficulty, partial_margin)]
    if all(tier(total, difficulty, partial_margin) is not Tier.PARTIAL for total in totals):
        notes.append(_margin_rule(partial_margin))
    return list(dict.fromkeys(notes))


def succeeded(report: Report) -> bool:
    return report.outcome in (Tier.SUCCESS, Tier.CRITICAL_SUCCESS)


def _talents(naturalist: Naturalist) -> list[tuple[str, Text]]:
    return [(row.id, joined([row.title, signed(row.bonus)], " ")) for row in naturalist.talents]


class Circumstances(Params):
    """What a player may add to any test. As a first base class, its fields come after the second's."""

    talent: str | None = line(_("Talent"), None, among=_talents)
    bonus: int = number(_("Bonus"), signed=True)
    advantage: bool = flag(_("Advantage"), hint=_("Your profession or hobby fits: the best two of 3D6."))
    disadvantage: bool = flag(
        _("Disadvantage"),
        hint=_("A handicap: the worst two of 3D6. Thirst, blindness and darkness apply by themselves."),
    )


class Trial(NamedTuple):
    """What the rules fix about a test."""

    label: Text
    trait: Trait
    difficulty: int
    needs_sight: bool = False  # an attack, a parry or perception
    science: Science | None = None
    close: bool = False  # an observation for the Loupe
    hurried: bool = False  # no time to open the Carnet
    terms: Sequence[Term] = ()  # in place of the bare trait
    all_or_nothing: bool = True  # a success has a set effect, which a partial success does not give
    rulings: Sequence[Text] = ()  # ours, where they set its trait or its difficulty


def _bonus(naturalist: Naturalist, trial: Trial, given: Circumstances) -> Sum:
    terms = list(trial.terms or [_derived.trait_term(naturalist, trial.trait)])
    if given.talent:
        talent = row_named(naturalist.talents, given.talent)
        terms.append(Term(talent.title, talent.bonus, _("Talent")))
    if given.bonus:
        terms.append(Term(_("Bonus"), given.bonus))
    return Sum(trial.label, tuple(terms), signed=True)


class Edge(NamedTuple):
    """The causes of Avantage and of Désavantage on a test, and the notes that say what comes of them."""

    helps: Sequence[Text]
    hinders: Sequence[Text]
    notes: Sequence[Text]

    @property
    def sign(self) -> int:
        """1 for Avantage, −1 for Désavantage, 0 for neither or both."""
        return bool(self.helps) - bool(self.hinders)


def edge_of(naturalist: Naturalist, trial: Trial, given: Circumstances) -> Edge:
    helps: list[Text] = [_("Profession or hobby")] if given.advantage else []
    hinders: list[Text] = [_("Situation")] if given.disadvantage else []
    notes: list[Text] = []
    if trial.close and naturalist.loupe:
        helps.append(_("Binocular magnifier"))
    elif trial.close:
        notes.append(_("A close observation gives no Advantage without the magnifier."))
    observes = trial.close or trial.science is Science.OBSERVATION
    if observes and not trial.needs_sight and _derived.sight_disadvantage(naturalist).value:
        notes.append(ruling_line(_("An observation counts as perception")))
    for concerned, threat in (
        (trial.trait is Trait.PHYSIQUE, _derived.physique_disadvantage),
        (trial.needs_sight or observes, _derived.sight_disadvantage),
    ):
        for reason in threat(naturalist).reasons if concerned else ():
            if reason.met:
                hinders.append(reason.text)
            elif reason.met is None:
                notes.append(reason.text)
    pro, con = joined(helps), joined(hinders)
    if helps and hinders:
        notes.append(
            ruling_line(_("Advantage ({pro}) and Disadvantage ({con}) cancel out", pro=pro, con=con))
        )
    elif helps:
        notes.append(_("Advantage ({why}): best two dice.", why=pro))
    elif hinders:
        notes.append(_("Disadvantage ({why}): worst two dice.", why=con))
    return Edge(helps, hinders, notes)


def _offers(naturalist: Naturalist, trial: Trial, outcome: Tier) -> Iterator[Offer]:
    if outcome is Tier.CRITICAL_FAILURE and naturalist.lamp.owned and not naturalist.lamp.broken:
        yield Offer(_("Break the lamp"), "break_lamp")
    missed = outcome in (Tier.CRITICAL_FAILURE, Tier.FAILURE, Tier.PARTIAL)
    if missed and not trial.hurried and _derived.scene_uses(naturalist).value:
        if trial.science:
            yield Offer(_("Open the Notebook"), "use_notebook", {"science": trial.science.value})
        elif trial.trait is Trait.MENTAL:
            # Players rarely name the science before they know that they have failed.
            yield Offer(_("A scientific test? Open the Notebook"), "use_notebook")


def _effect_rulings(trial: Trial, outcome: Tier, offers: Sequence[Offer]) -> Iterator[Text]:
    offered = {offer.action for offer in offers}
    if outcome is Tier.PARTIAL and trial.all_or_nothing:
        yield ruling_line(_("A partial success is not enough here"))
    if "break_lamp" in offered:
        yield ruling_line(_("The text breaks the lamp on a critical failure; here the GM decides"))
    if outcome is Tier.CRITICAL_FAILURE and "use_notebook" in offered:
        yield ruling_line(_("The Notebook serves after a critical failure too"))


def attempt(naturalist: Naturalist, trial: Trial, given: Circumstances, table: Table) -> Report:
    bonus = _bonus(naturalist, trial, given)
    edge = edge_of(naturalist, trial, given)
    margin = naturalist.options.partial_margin

    def keep_two(kept: Kept, dice: Dice, face: int) -> Kept:
        return tuple(sorted((*kept, face), reverse=edge.sign > 0)[:2])

    def outcome_of(kept: Kept) -> Tier:
        return tier(sum(kept) + bonus.value, trial.difficulty, margin)

    notes = [
        _("To reach: {difficulty}.", difficulty=plain(trial.difficulty)),
        *trial.rulings,
        *edge.notes,
        *_odds_notes(bonus.value, trial.difficulty, margin),
    ]
    pool = [Dice(trial.label, 3 if edge.sign else 2)]
    kept = table.test(Check[Kept](trial.label, pool, (), keep_two, outcome_of, Tier, bonus, notes))
    total, outcome = sum(kept) + bonus.value, outcome_of(kept)
    result = _(
        "{test}: {total} against {difficulty}.",
        test=trial.label,
        total=plain(total),
        difficulty=plain(trial.difficulty),
    )
    facts = {"total": total, "difficulty": trial.difficulty, "kept": sorted(kept)}
    offers = list(_offers(naturalist, trial, outcome))
    rulings = [*_tier_rulings(total, trial.difficulty, margin), *_effect_rulings(trial, outcome, offers)]
    return Report([result, *trial.rulings, *edge.notes, *rulings], facts, outcome, offers)
