"""How the dice of a test are read: two dice kept of two or three, and five tiers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from rules._core.actions import FollowUp, Report
from rules._core.context import ActionContext
from rules._dice.dice import Check, Dice
from rules._model.fields import Params, flag, line, number
from rules._model.rows import row_named
from rules._model.text import Catalogue, Text, joined, plain, signed
from rules._model.values import Sum, Term, house_rule, ruling_line
from rules.games.verne import _derived
from rules.games.verne._bonuses import check_terms
from rules.games.verne._character import Naturalist
from rules.games.verne._enums import CheckKind, Science, Tier, Trait

_ = Catalogue("verne")

KeptDice: TypeAlias = tuple[int, ...]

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


class CheckModifiers(Params):
    """What a player may add to any test. As a first base class, its fields come after the second's."""

    talent: str | None = line(_("Talent"), None, among=_talents, of_the_moment=True)
    bonus: int = number(_("Bonus"), signed=True)
    advantage: bool = flag(_("Advantage"), hint=_("Your profession or hobby fits: the best two of 3D6."))
    disadvantage: bool = flag(
        _("Disadvantage"),
        hint=_("A handicap: the worst two of 3D6. Thirst, blindness and darkness apply by themselves."),
    )


class CheckSpec(NamedTuple):
    """What the rules fix about a test."""

    label: Text
    trait: Trait
    difficulty: int
    needs_sight: bool = False  # an attack, a parry or perception
    science: Science | None = None
    kinds: Sequence[CheckKind] = ()  # whose modifiers count, besides its trait's and its science's
    close: bool = False  # an observation for the Loupe
    no_notebook: bool = False  # no time to open the Carnet
    terms: Sequence[Term] = ()  # in place of the trait and its modifiers
    all_or_nothing: bool = True  # a success has a set effect, which a partial success does not give
    rulings: Sequence[Text] = ()  # ours, where they set its trait or its difficulty


def _bonus(naturalist: Naturalist, spec: CheckSpec, modifiers: CheckModifiers) -> Sum:
    terms = list(spec.terms or check_terms(naturalist, spec.trait, [spec.science, *spec.kinds]))
    if modifiers.talent:
        talent = row_named(naturalist.talents, modifiers.talent)
        terms.append(Term(talent.title, talent.bonus, _("Talent")))
    if modifiers.bonus:
        terms.append(Term(_("Bonus"), modifiers.bonus))
    return Sum(spec.label, tuple(terms), signed=True)


class AdvantageCauses(NamedTuple):
    """The causes of Avantage and of Désavantage on a test, and the notes that say what comes of them."""

    advantages: Sequence[Text]
    disadvantages: Sequence[Text]
    notes: Sequence[Text]

    @property
    def sign(self) -> int:
        """1 for Avantage, −1 for Désavantage, 0 for neither or both."""
        return bool(self.advantages) - bool(self.disadvantages)


def advantage_causes(naturalist: Naturalist, spec: CheckSpec, modifiers: CheckModifiers) -> AdvantageCauses:
    advantages: list[Text] = [_("Profession or hobby")] if modifiers.advantage else []
    disadvantages: list[Text] = [_("Situation")] if modifiers.disadvantage else []
    notes: list[Text] = []
    if spec.close and naturalist.loupe:
        advantages.append(_("Binocular magnifier"))
    elif spec.close:
        notes.append(_("A close observation gives no Advantage without the magnifier."))
    observes = spec.close or spec.science is Science.OBSERVATION
    if observes and not spec.needs_sight and _derived.sight_disadvantage(naturalist).value:
        notes.append(ruling_line(_("An observation counts as perception")))
    for concerned, disadvantage_of in (
        (spec.trait is Trait.PHYSIQUE, _derived.physique_disadvantage),
        (spec.needs_sight or observes, _derived.sight_disadvantage),
    ):
        for reason in disadvantage_of(naturalist).reasons if concerned else ():
            if reason.met:
                disadvantages.append(reason.text)
            elif reason.met is None:
                notes.append(reason.text)
    pro, con = joined(advantages), joined(disadvantages)
    if advantages and disadvantages:
        notes.append(
            ruling_line(_("Advantage ({pro}) and Disadvantage ({con}) cancel out", pro=pro, con=con))
        )
    elif advantages:
        notes.append(_("Advantage ({why}): best two dice.", why=pro))
    elif disadvantages:
        notes.append(_("Disadvantage ({why}): worst two dice.", why=con))
    return AdvantageCauses(advantages, disadvantages, notes)


def _offers(naturalist: Naturalist, spec: CheckSpec, outcome: Tier) -> Iterator[FollowUp]:
    if outcome is Tier.CRITICAL_FAILURE and naturalist.lamp.owned and not naturalist.lamp.broken:
        yield FollowUp(_("Break the lamp"), "break_lamp", lapses=True)
    missed = outcome in (Tier.CRITICAL_FAILURE, Tier.FAILURE, Tier.PARTIAL)
    if missed and not spec.no_notebook and _derived.scene_uses(naturalist).value:
        if spec.science:
            yield FollowUp(
                _("Open the Notebook"), "use_notebook", {"science": spec.science.value}, lapses=True
            )
        elif spec.trait is Trait.MENTAL:
            # Players rarely name the science before they know that they have failed.
            yield FollowUp(_("A scientific test? Open the Notebook"), "use_notebook", lapses=True)


def _effect_rulings(spec: CheckSpec, outcome: Tier, follow_ups: Sequence[FollowUp]) -> Iterator[Text]:
    offered = {follow_up.action for follow_up in follow_ups}
    if outcome is Tier.PARTIAL and spec.all_or_nothing:
        yield ruling_line(_("A partial success is not enough here"))
    if "break_lamp" in offered:
        yield ruling_line(_("The text breaks the lamp on a critical failure; here the GM decides"))
    if outcome is Tier.CRITICAL_FAILURE and "use_notebook" in offered:
        yield ruling_line(_("The Notebook serves after a critical failure too"))


def roll_check(
    naturalist: Naturalist, spec: CheckSpec, modifiers: CheckModifiers, context: ActionContext
) -> Report:
    bonus = _bonus(naturalist, spec, modifiers)
    causes = advantage_causes(naturalist, spec, modifiers)
    margin = naturalist.options.partial_margin

    def keep_two(kept: KeptDice, dice: Dice, face: int) -> KeptDice:
        return tuple(sorted((*kept, face), reverse=causes.sign > 0)[:2])

    def outcome_of(kept: KeptDice) -> Tier:
        return tier(sum(kept) + bonus.value, spec.difficulty, margin)

    notes = [
        _("To reach: {difficulty}.", difficulty=plain(spec.difficulty)),
        *spec.rulings,
        *causes.notes,
        *_odds_notes(bonus.value, spec.difficulty, margin),
    ]
    pool = [Dice(spec.label, 3 if causes.sign else 2)]
    kept = context.test(Check[KeptDice](spec.label, pool, (), keep_two, outcome_of, Tier, bonus, notes))
    total, outcome = sum(kept) + bonus.value, outcome_of(kept)
    result = _(
        "{test}: {total} against {difficulty}.",
        test=spec.label,
        total=plain(total),
        difficulty=plain(spec.difficulty),
    )
    facts = {"total": total, "difficulty": spec.difficulty, "kept": sorted(kept)}
    follow_ups = list(_offers(naturalist, spec, outcome))
    rulings = [*_tier_rulings(total, spec.difficulty, margin), *_effect_rulings(spec, outcome, follow_ups)]
    return Report([result, *spec.rulings, *causes.notes, *rulings], facts, outcome, follow_ups)
