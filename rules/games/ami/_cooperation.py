"""Cooperation, and the long action that a party has under way."""

from rules._core.actions import GroupAction, Participants, Report
from rules._core.context import ActionContext
from rules._model.errors import Refused
from rules._model.fields import REQUIRED, Model, Params, choice, count, line
from rules._model.text import Catalogue, Text
from rules.games.ami import _rulings as rulings
from rules.games.ami._attempts import (
    actor_label,
    attempt,
    difficulty_field,
    must_be_able,
    reserve_field,
    spend,
)
from rules.games.ami._character import Explorer
from rules.games.ami._dice import Result, RollOutcome, with_exploit_die
from rules.games.ami._enums import Reserve
from rules.games.ami._group_actions import with_name
from rules.games.ami._rolling import roll_team
from rules.games.ami._talents import Talent

_ = Catalogue("ami")

Team = Participants[Explorer]


class LongAction(Model):
    task: str = line(_("Long action"))
    talent: Talent | None = choice(_("Talent"), None)
    goal: int = count(_("Margin to reach"))
    progress: int = count(_("Margin so far"))
    minutes_a_roll: int = count(_("Minutes a roll"), 60)
    minutes_spent: int = count(_("Minutes spent"))
    failures: int = count(_("Failures in a row"))


class TeamRoll(Params):
    difficulty: int = difficulty_field()
    reserve: Reserve | None = reserve_field(_("Reserve of the first character"), advanced=True)


def _roll_together(
    participants: Team, talent: Talent, params: TeamRoll, context: ActionContext
) -> tuple[Team, Result, list[Text]]:
    first, *others = participants.characters
    attempts = []
    for index, member in enumerate(participants.characters):
        must_be_able(member, context)
        reserve = None if index else params.reserve
        attempts.append(
            attempt(member, talent, params.difficulty, reserve, label=actor_label(member, talent.label))
        )
    first, spent = spend(first, params.reserve, context)
    label = _("Cooperation ({talent})", talent=talent) if others else attempts[0].label
    outcome, results = roll_team(label, attempts, context)
    results = [with_exploit_die(result, context) for result in results]
    best, *helpers = sorted(
        results, key=lambda each: (each.outcome is not RollOutcome.FUMBLE, each.total), reverse=True
    )
    total = best.total + sum(helper.margin for helper in helpers if helper.outcome.succeeds)
    joint = Result(label, outcome, total, best.extra)
    lines = [line for result in results for line in result.margin_lines]
    if others:
        set_aside = joint.outcome.succeeds and any(helper.total > best.total for helper in helpers)
        lines = [*joint.margin_lines, *lines, *rulings.when(set_aside, rulings.FUMBLE_SET_ASIDE)]
    return participants._replace(characters=(first, *others)), joint, [*lines, *with_name(first, spent)]


class _WhichTalent(Params):
    talent: Talent = choice(_("Talent"))


class Cooperation(TeamRoll, _WhichTalent):
    """Pydantic lists the last base's fields first, which puts the talent at the top of the form."""


def cooperation(participants: Team, params: Cooperation, context: ActionContext) -> tuple[Team, Report]:
    after, result, lines = _roll_together(participants, params.talent, params, context)
    return after, Report(lines, result.facts, result.outcome)


class StartLongAction(Params):
    talent: Talent = choice(_("Talent"))
    goal: int = count(_("Margin to reach"), REQUIRED, low=1)
    minutes_a_roll: int = count(_("Minutes a roll"), 60)
    task: str = line(_("Name"))


def start_long_action(
    participants: Team, params: StartLongAction, context: ActionContext
) -> tuple[Team, Report]:
    begins = _(
        "{task}: a margin of {goal} to reach in {talent}, {minutes} min a roll.",
        task=params.task or _("Long action"),
        goal=params.goal,
        talent=params.talent,
        minutes=params.minutes_a_roll,
    )
    return participants._replace(shared=LongAction.validated(dict(params))), Report([begins])


def long_action(participants: Team, params: TeamRoll, context: ActionContext) -> tuple[Team, Report]:
    work: LongAction = participants.shared
    if work.talent is None or work.progress >= work.goal:
        raise Refused(_("No long action is under way: start one first."))
    if work.failures >= 2:
        context.forbid(_("Two failures in a row: the task is beyond reach for good."))
    after, result, lines = _roll_together(participants, work.talent, params, context)
    work = work.replace(
        progress=work.progress + (result.margin if result.outcome.succeeds else 0),
        failures=0 if result.outcome.succeeds else work.failures + 1,
        minutes_spent=work.minutes_spent + work.minutes_a_roll,
    )
    done, abandoned = work.progress >= work.goal, work.failures >= 2
    figures = {"progress": work.progress, "goal": work.goal, "minutes": work.minutes_spent}
    lines.append(_("Margin {progress} of {goal}, after {minutes} min.", **figures))
    lines += rulings.when(len(participants.characters) > 1, rulings.LONG_ACTION_TOGETHER)
    lines += rulings.when(work.progress and work.failures == 1, rulings.LONG_ACTION_FAILURE)
    if done:
        lines.append(_("The task is done."))
    elif abandoned:
        lines.append(_("Two failures in a row: the task is beyond reach for good."))
    facts = {**result.facts, **figures, "done": done, "abandoned": abandoned}
    return after._replace(shared=work), Report(lines, facts, result.outcome)


GROUP_ACTIONS: tuple[GroupAction[Explorer], ...] = (
    GroupAction(
        "cooperation",
        _("Cooperation"),
        Cooperation,
        cooperation,
        "several",
        _("The best total, plus the others' success margins."),
    ),
    GroupAction(
        "start_long_action",
        _("Start a long action"),
        StartLongAction,
        start_long_action,
        "party",
        _("It replaces the one under way."),
    ),
    GroupAction(
        "long_action",
        _("Work on the long action"),
        TeamRoll,
        long_action,
        "several",
        _("Margins add up to the goal; two failures in a row end it."),
    ),
)
