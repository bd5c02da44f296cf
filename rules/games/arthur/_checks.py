"""Tests against a difficulty (Épreuves), and the two ways to save a failed one."""

from rules._core.actions import FollowUp, Report
from rules._core.context import ActionContext
from rules._dice.dice import Check, Outcome
from rules._model import paths
from rules._model.errors import Refused
from rules._model.fields import Params, count, line
from rules._model.text import Text
from rules._model.values import ruling_line
from rules.games.arthur._character import Asset, Hero
from rules.games.arthur._damage import WithGift, lose
from rules.games.arthur._derived import best_quality_rested, left
from rules.games.arthur._dice import Tally, above_level_ruling, keep_best, roll
from rules.games.arthur._enums import (
    COMMON,
    PERFECT,
    Gift,
    _,
    level_text,
    levels_to_perfect,
    successes_text,
)
from rules.games.arthur._lookup import virtue_named
from rules.games.arthur._pool import (
    PoolChoice,
    WithSpeciality,
    WithVirtue,
    apply_losses,
    is_magic,
    prepare_pool,
)

MOST_SUCCESSES = 99


class Result(Outcome):
    FAILURE = "failure", _("Failure"), "bad"
    SUCCESS = "success", _("Passed"), "good"


class WithDifficulty(Params):
    difficulty: int = count(_("Difficulty"), COMMON, low=1, high=MOST_SUCCESSES, suggest=levels_to_perfect)


class WithLimit(Params):
    limit: int | None = count(
        _("Rerolls allowed"),
        None,
        advanced=True,
        hint=_("When time is short the GM limits persevering, usually to three rerolls."),
    )


class Progress(Params):
    """What a follow-up carries over from the rolls before it."""

    successes: int = count(_("Successes so far"), high=MOST_SUCCESSES)
    work: str | None = line(_("Work being made"), None, advanced=True)


class GiftAndDifficulty(WithDifficulty, WithGift):
    pass


class TestParams(WithLimit, PoolChoice, GiftAndDifficulty):
    pass


class Persevere(Progress, TestParams):
    rerolls: int = count(_("Rerolls so far"), high=MOST_SUCCESSES, advanced=True)


class Levels(WithGift):
    amount: int = count(_("Levels"), 1, low=1)


class Sacrifice(Progress, WithDifficulty, Levels):
    pass


class Unhurried(WithVirtue, WithSpeciality, GiftAndDifficulty):
    pass


def _result(successes: int, difficulty: int) -> Result:
    return Result.SUCCESS if successes >= difficulty else Result.FAILURE


def out_of_reach(quality: int, best: int) -> Text:
    return _("Quality {quality} is out of reach: Arts allow {best}.", quality=quality, best=best)


def _check_work(hero: Hero, goal: Persevere | Sacrifice, context: ActionContext, *, speciality: bool) -> None:
    """A work under way keeps to Arts at their full level, since making it has spent some."""
    if (goal.work or "").strip() and goal.difficulty > (
        best := best_quality_rested(hero, speciality=speciality)
    ):
        context.forbid(out_of_reach(goal.difficulty, best))


def _compare_with_difficulty(
    hero: Hero, what: Text, total: int, goal: Persevere | Sacrifice, context: ActionContext
) -> tuple[Hero, Report]:
    """Compares the Successes with the difficulty; a work that is finished becomes an Asset."""
    result = _result(total, goal.difficulty)
    successes = successes_text(total)
    lines = [
        _(
            "{what}: {successes}, difficulty {goal}.",
            what=what,
            successes=successes,
            goal=goal.difficulty,
        )
    ]
    if result is Result.SUCCESS and (name := (goal.work or "").strip()):
        asset = Asset(id=context.new_id(), name=name, level=min(goal.difficulty, PERFECT))
        hero = paths.append(hero, "assets", asset)
        lines.append(_("New Asset: {asset}, {level}.", asset=name, level=level_text(asset.level)))
    return hero, Report(lines, {"successes": total, "difficulty": goal.difficulty}, result)


def _offer_sacrifice(hero: Hero, gift: Gift, total: int, goal: Persevere | Sacrifice) -> list[FollowUp]:
    amount = min(goal.difficulty - total, left(hero, gift))
    if amount <= 0:
        return []
    label = _("Sacrifice {count} ({gift})", count=amount, gift=gift)
    carried = {"difficulty": goal.difficulty, "successes": total, "work": goal.work}
    return [FollowUp(label, "sacrifice", {"gift": gift.value, "amount": amount, **carried}, lapses=True)]


def _offer_reroll(hero: Hero, total: int, test_params: Persevere, rerolls: int) -> list[FollowUp]:
    allowed = MOST_SUCCESSES if test_params.limit is None else min(test_params.limit, MOST_SUCCESSES)
    if total >= test_params.difficulty or left(hero, test_params.gift) <= 1 or rerolls >= allowed:
        return []
    params = test_params.replace(successes=total, rerolls=rerolls).model_dump(mode="json")
    return [FollowUp(_("Persevere"), "persevere", params, lapses=True)]


def attempt(
    hero: Hero, test_params: Persevere, context: ActionContext, what: Text, *, again: bool = False
) -> tuple[Hero, Report]:
    """One roll of a test, added to the Successes that came before it."""
    prepared = prepare_pool(hero, test_params, context, again=again)
    notes: list[Text] = []
    if test_params.successes:
        notes.append(_("Already gained: {successes}.", successes=successes_text(test_params.successes)))
    check = Check(
        what,
        prepared.dice,
        Tally(),
        keep_best,
        lambda score: _result(test_params.successes + score.successes, test_params.difficulty),
        Result,
        notes=[*notes, *prepared.costs, *prepared.notes, above_level_ruling(hero)],
    )
    score, rolled = roll(check, context)
    total = test_params.successes + score.successes
    hero, costs, loss_offers = apply_losses(prepared, score, rolled)
    hero, report = _compare_with_difficulty(hero, what, total, test_params, context)
    follow_ups = [
        *_offer_reroll(hero, total, test_params, test_params.rerolls + again),
        *_offer_sacrifice(hero, test_params.gift, total, test_params),
        *loss_offers,
    ]
    facts = {**report.facts, "mishap": score.mishap}
    return hero, Report([*report.lines, *costs], facts, report.outcome, follow_ups)


def test(hero: Hero, params: TestParams, context: ActionContext) -> tuple[Hero, Report]:
    return attempt(hero, Persevere.validated(dict(params)), context, params.gift.label)


def persevere(hero: Hero, params: Persevere, context: ActionContext) -> tuple[Hero, Report]:
    if params.successes >= params.difficulty:
        raise Refused(_("The difficulty is already reached."))
    if params.limit is not None and params.rerolls >= params.limit:
        context.forbid(_("Time has run out: no reroll is left."))
    _check_work(hero, params, context, speciality=bool(params.speciality))
    return attempt(hero, params, context, _("{gift}, persevering", gift=params.gift), again=True)


def sacrifice(hero: Hero, params: Sacrifice, context: ActionContext) -> tuple[Hero, Report]:
    gift = params.gift
    if params.successes >= params.difficulty:
        raise Refused(_("The difficulty is already reached."))
    if params.amount > left(hero, gift):
        raise Refused(_("{gift} is at {level}, and cannot go below 0.", gift=gift, level=left(hero, gift)))
    # A sacrifice does not name the Speciality of the roll before it, so any on the sheet may be the one.
    _check_work(hero, params, context, speciality=any(name.strip() for name in hero.specialities))
    paid = lose(hero, gift, params.amount)
    total = params.successes + params.amount
    hero, report = _compare_with_difficulty(
        paid.hero, _("Sacrifice ({gift})", gift=gift), total, params, context
    )
    # Several Gifts may be sacrificed to one action; the GM says whether the next one suits it.
    following = gift if left(hero, gift) else max(Gift, key=lambda other: left(paid.hero, other))
    follow_ups = _offer_sacrifice(hero, following, total, params)
    return hero, report._replace(lines=(*report.lines, paid.line), follow_ups=follow_ups)


def unhurried(hero: Hero, params: Unhurried, context: ActionContext) -> tuple[Hero, Report]:
    test_params = Persevere.validated(dict(params))
    prepared = prepare_pool(hero, test_params, context, rolling=False)
    total = max(dice.tag.level for dice in prepared.dice)
    hero, report = _compare_with_difficulty(
        prepared.hero, _("{gift}, without stress", gift=params.gift), total, test_params, context
    )
    follow_ups = _offer_sacrifice(hero, params.gift, total, test_params)
    lines = [*report.lines, *prepared.costs]
    virtue = virtue_named(hero, params.virtue).level if params.virtue else 0
    if total > max(left(hero, params.gift), virtue) and not is_magic(test_params):
        lines.append(ruling_line(_("Specialities and Oaths count without stress")))
    return hero, report._replace(lines=lines, follow_ups=follow_ups)
