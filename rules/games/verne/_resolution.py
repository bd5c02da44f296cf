"""The roll behind every test: two dice kept of two or three, and five tiers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from rules._core.actions import Offer, Report
from rules._core.dice import Check, Dice, Outcome
from rules._core.fields import Params, flag, line, number
from rules._core.rows import row_named
from rules._core.table import Table
from rules._core.text import Catalogue, Text, joined, plain, signed
from rules._core.values import Sum, Term, house_rule
from rules.games.verne import _derived
from rules.games.verne._character import Naturalist, Science, Trait

_ = Catalogue("verne")

Kept: TypeAlias = tuple[int, ...]

CRITICAL_SUCCESS_FROM = 15
CRITICAL_FAILURE_UP_TO = 5


class Tier(Outcome):
    CRITICAL_FAILURE = "critical_failure", _("Critical failure"), "awful"
    FAILURE = "failure", _("Failure"), "bad"
    PARTIAL = "partial", _("Partial success"), "mixed"
    SUCCESS = "success", _("Success"), "good"
    CRITICAL_SUCCESS = "critical_success", _("Critical success"), "great"


def tier(total: int, difficulty: int, partial_margin: int) -> Tier:
    if total >= difficulty:
        return Tier.CRITICAL_SUCCESS if total >= CRITICAL_SUCCESS_FROM else Tier.SUCCESS
    if total <= CRITICAL_FAILURE_UP_TO:
        return Tier.CRITICAL_FAILURE
    return Tier.PARTIAL if difficulty - total <= partial_margin else Tier.FAILURE


def succeeded(report: Report) -> bool:
    return report.outcome in (Tier.SUCCESS, Tier.CRITICAL_SUCCESS)


def with_lines(report: Report, *lines: Text, **facts: object) -> Report:
    return report._replace(lines=(*report.lines, *lines), facts={**report.facts, **facts})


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
    for concerned, threat in (
        (trial.trait is Trait.PHYSIQUE, _derived.physique_disadvantage),
        (trial.needs_sight, _derived.sight_disadvantage),
    ):
        for reason in threat(naturalist).reasons if concerned else ():
            if reason.met:
                hinders.append(reason.text)
            elif reason.met is None:
                notes.append(reason.text)
    pro, con = joined(helps), joined(hinders)
    if helps and hinders:
        notes.append(_("Advantage ({pro}) and Disadvantage ({con}) cancel out.", pro=pro, con=con))
    elif helps:
        notes.append(_("Advantage ({why}): best two dice.", why=pro))
    elif hinders:
        notes.append(_("Disadvantage ({why}): worst two dice.", why=con))
    return Edge(helps, hinders, notes)


def _offers(naturalist: Naturalist, trial: Trial, outcome: Tier) -> Iterable[Offer]:
    if outcome is Tier.CRITICAL_FAILURE and naturalist.lamp.owned and not naturalist.lamp.broken:
        yield Offer(_("Break the lamp"), "break_lamp")
    missed = outcome in (Tier.CRITICAL_FAILURE, Tier.FAILURE, Tier.PARTIAL)
    if missed and not trial.hurried and _derived.scene_uses(naturalist).value:
        if trial.science:
            yield Offer(_("Open the Notebook"), "use_notebook", {"science": trial.science.value})
        elif trial.trait is Trait.MENTAL:
            # Players rarely name the science before they know that they have failed.
            yield Offer(_("A scientific test? Open the Notebook"), "use_notebook")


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
        *edge.notes,
        house_rule(_("Margin of a partial success"), margin),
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
    return Report([result, *edge.notes], facts, outcome, list(_offers(naturalist, trial, outcome)))
