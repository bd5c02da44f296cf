"""The two ways of rolling a d100: low under a target, or high with a bonus against someone."""

from collections.abc import Sequence

from rules._core.actions import Report
from rules._core.context import ActionContext
from rules._dice.dice import Check, Dice, Outcome, add_face
from rules._model.text import Text, joined, plain, signed
from rules._model.values import Sum, Term, our_ruling
from rules.games.terry._character import Terry
from rules.games.terry._enums import Stat, _
from rules.games.terry._rulings import ruling_if


class Result(Outcome):
    FAILURE = "failure", _("Failure"), "bad"
    SUCCESS = "success", _("Success"), "good"


class Contest(Outcome):
    LOSS = "loss", _("Lost"), "bad"
    TIE = "tie", _("Tie"), "mixed"
    WIN = "win", _("Won"), "good"


def d100(label: Text, tag: object = None) -> Dice:
    return Dice(label, 1, 100, tag)


def stat_term(character: Terry, stat: Stat) -> Term:
    return Term(stat.label, character.stat(stat))


def modified(total: Sum, modifier: int) -> Sum:
    extra = [Term(_("Modifier"), modifier)] if modifier else []
    return total._replace(terms=(*total.terms, *extra))


def _term_note(term: Term, *, first: bool) -> Text:
    if not term.applied:
        return _("{label}: {amount}", label=term.label, amount=term.why_not)
    return joined([term.label, (plain if first else signed)(term.amount)], " ")


def target_notes(target: Sum, *, ours: bool = True) -> list[Text]:
    """A target is no bonus to the die, so its terms go in the notes. That low wins on a stat is `ours`."""
    terms = joined(_term_note(term, first=not index) for index, term in enumerate(target.terms))
    rule = _("Succeeds on {target} or less", target=target.shown)
    return [_("{label}: {total}.", label=our_ruling(rule) if ours else rule, total=terms)]


def equal_to_score(roll: int, score: int) -> list[Text]:
    return ruling_if(roll == score, _("A roll equal to the score succeeds"))


def against_target(label: Text, roll: int, target: int) -> Text:
    sign = "≤" if roll <= target else ">"
    return _("{label}: {roll} {sign} {target}.", label=label, roll=roll, sign=sign, target=plain(target))


def roll_under(label: Text, target: Sum, context: ActionContext, *, ours: bool = True) -> Report:
    most = target.value

    def outcome(roll: int) -> Result:
        return Result.SUCCESS if roll <= most else Result.FAILURE

    notes = target_notes(target, ours=ours)
    roll = context.test(Check(label, [d100(label)], 0, add_face, outcome, Result, notes=notes))
    lines = [against_target(label, roll, most), *(equal_to_score(roll, most) if ours else [])]
    return Report(lines, {"roll": roll, "target": most}, outcome(roll))


def compare(lead: int) -> Contest:
    return Contest.WIN if lead > 0 else Contest.LOSS if lead < 0 else Contest.TIE


def contest(
    label: Text,
    names: Sequence[Text],
    ours: Sum,
    theirs: int,
    context: ActionContext,
    notes: Sequence[Text] = (),
) -> Report:
    """Each side adds its bonus to a d100, and the higher total wins."""
    check = Check(
        label,
        [d100(names[0], 1), d100(names[1], -1)],
        ours.value - theirs,
        lambda lead, dice, face: lead + dice.tag * face,
        compare,
        Contest,
        ours,
        [
            _("{name} rolls D100 + {bonus}; the higher total wins.", name=names[1], bonus=plain(theirs)),
            *notes,
        ],
        formula="1D100",
    )
    # The fold keeps only the lead, so that its odds stay quick; the first die gives both totals back.
    lead = context.test(check)
    total = ours.value + context.rolled[-2].faces[0]
    return Report(
        [*versus(label, total, total - lead), *notes],
        {"total": total, "against": total - lead},
        compare(lead),
    )


def versus(label: Text, total: int, against: int) -> list[Text]:
    line = _("{label}: {total} against {against}.", label=label, total=plain(total), against=plain(against))
    return [line, *ruling_if(total == against, _("A tie changes nothing"))]


def with_lines(report: Report, lines: Sequence[Text]) -> Report:
    return report._replace(lines=[*report.lines, *lines])
