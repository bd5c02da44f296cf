"""Regaining Fatigue, Blessure and Moral."""

from rules._core.actions import Action, ActionKind, FollowUp, NoParams, Phrase, Report, Topic, Verb, restoring
from rules._core.context import ActionContext
from rules._dice.dice import Dice
from rules._model import paths
from rules._model.errors import Refused
from rules._model.fields import REQUIRED, Params, choice, count, number
from rules._model.text import Catalogue, Text, joined
from rules.games.ami import _rulings as rulings
from rules.games.ami._character import Explorer
from rules.games.ami._damage import PointsGiven, changes, with_losses
from rules.games.ami._dice import TARGET, Result
from rules.games.ami._enums import HealthGauge

_ = Catalogue("ami")

TOO_LATE = _("Ten minutes have passed while dying: without care in time, this is death.")
SUCCUMB = FollowUp(_("Die"), "die")


def _restore(explorer: Explorer, fatigue: int, wounds: int) -> tuple[Explorer, list[Text]]:
    after = with_losses(
        explorer, max(0, explorer.fatigue.lost - fatigue), max(0, explorer.wounds.lost - wounds)
    )
    return after, changes(explorer, after) or [_("Nothing changes.")]


class Rest(Params):
    minutes: int = count(_("Minutes"), REQUIRED)


def rest(explorer: Explorer, params: Rest, context: ActionContext) -> tuple[Explorer, Report]:
    after, lines = _restore(explorer, params.minutes // 10 * 10, 0)
    lines = [_("{minutes} min of rest.", minutes=params.minutes), *lines]
    facts = {"fatigue": explorer.fatigue.lost - after.fatigue.lost}
    if explorer.dying and params.minutes >= 10:
        return after, Report([*lines, TOO_LATE], facts, follow_ups=[SUCCUMB])
    return after, Report(lines, facts)


def come_round(explorer: Explorer, params: NoParams, context: ActionContext) -> tuple[Explorer, Report]:
    if not explorer.knocked_out:
        raise Refused(_("{name} is not knocked out.", name=explorer.title))
    minutes = sum(context.roll(Dice(_("Minutes knocked out"), 3)))
    lines, follow_ups = [_("Comes round after {minutes} min.", minutes=minutes)], []
    if minutes >= 10 and explorer.dying:
        lines, follow_ups = [*lines, TOO_LATE], [SUCCUMB]
    elif minutes >= 10:
        follow_ups = [FollowUp(_("Count it as rest"), "rest", {"minutes": minutes})]
    return explorer.replace(came_round=True), Report(lines, {"minutes": minutes}, follow_ups=follow_ups)


def _points_text(wounds: int, fatigue: int) -> Text:
    of_wounds = _.plural("{count} Wound point", "{count} Wound points", wounds)
    of_fatigue = _.plural("{count} Fatigue point", "{count} Fatigue points", fatigue)
    if wounds and fatigue:
        return _("{wounds} and {fatigue}", wounds=of_wounds, fatigue=of_fatigue)
    return of_wounds if wounds else of_fatigue


def care_points(medicine: Result) -> int:
    """What a successful Médecine test pays for."""
    return max(TARGET, medicine.total)


def treated(patient: Explorer, wounds: int, fatigue: int) -> tuple[Explorer, Report]:
    too_many = wounds > patient.wounds.lost or fatigue > patient.fatigue.lost
    wounds, fatigue = min(wounds, patient.wounds.lost), min(fatigue, patient.fatigue.lost)
    facts = {"minutes": 5 * wounds + fatigue, "wounds": wounds, "fatigue": fatigue}
    after, lines = _restore(patient, fatigue, wounds)
    if minutes := facts["minutes"]:
        lines = [
            _("{minutes} min to treat {points}.", minutes=minutes, points=_points_text(wounds, fatigue)),
            *lines,
            *rulings.when(too_many, rulings.CARE_TIME),
            *rulings.when(patient.dying and wounds and minutes > 10, rulings.CARE_IN_TIME),
        ]
    return after, Report(lines, facts)


def split_care(patient: Explorer, result: int, most_wounds: int | None = None) -> tuple[int, int]:
    """The Blessure, then the Fatigue, that a Médecine result pays for."""
    wounds = min(result, patient.wounds.lost, result if most_wounds is None else most_wounds)
    return wounds, min(2 * (result - wounds), patient.fatigue.lost)


def treatment_offers(patient: Explorer, result: int) -> list[FollowUp]:
    wounds, fatigue = split_care(patient, result)
    params = {"result": result, "wounds": wounds, "fatigue": fatigue}
    label = _("Treat {points}", points=_points_text(wounds, fatigue))
    return [FollowUp(label, "heal", params)] if wounds or fatigue else []


class Heal(Params):
    result: int = number(_("Medicine result"), REQUIRED)
    wounds: int = count(_("Wounds restored"))
    fatigue: int = count(_("Fatigue restored"))


def heal(patient: Explorer, params: Heal, context: ActionContext) -> tuple[Explorer, Report]:
    if params.result < TARGET:
        context.forbid(_("Treatment needs a Medicine result of 10 or more."))
    needed = params.wounds + (params.fatigue + 1) // 2
    if needed > params.result:
        context.forbid(
            _("That needs a result of {needed}: a point pays for 1 Wound or 2 Fatigue.", needed=needed)
        )
    after, report = treated(patient, params.wounds, params.fatigue)
    return after, report if needed else report._replace(
        follow_ups=treatment_offers(patient, max(0, params.result))
    )


class Recover(PointsGiven):
    gauge: HealthGauge = choice(_("Gauge"), HealthGauge.WOUNDS)


def recover(explorer: Explorer, params: Recover, context: ActionContext) -> tuple[Explorer, Report]:
    fatigue, wounds = (params.amount, 0) if params.gauge is HealthGauge.FATIGUE else (0, params.amount)
    after, lines = _restore(explorer, fatigue, wounds)
    return after, Report(lines)


def regain_morale(explorer: Explorer, params: PointsGiven, context: ActionContext) -> tuple[Explorer, Report]:
    room = max(0, explorer.morale.max - explorer.morale.current)
    after = paths.add(explorer, "morale.current", min(params.amount, room))
    return after, Report(changes(explorer, after) or [_("Nothing changes.")])


ACTIONS: tuple[Action[Explorer], ...] = (
    Action(
        "rest", _("Rest"), Rest, rest, _("10 Fatigue for each full 10 minutes."), ActionKind.REST, "minutes"
    ),
    Action(
        "heal",
        _("Receive treatment"),
        Heal,
        heal,
        _("Each point of the result pays for 1 Wound or 2 Fatigue."),
        topic=Topic.HEALTH,
    ),
    Action(
        "recover",
        _("Recover points"),
        Recover,
        recover,
        _("As many as the GM says."),
        ActionKind.HEAL,
        "amount",
        phrase=lambda _explorer, params, amount: Phrase(
            Verb.RESTORE, joined([amount.text, params.gauge], " ")
        ),
    ),
    Action(
        "come_round",
        _("Come round"),
        NoParams,
        come_round,
        _("Being knocked out lasts 3D6 minutes."),
        topic=Topic.HEALTH,
    ),
    Action(
        "regain_morale",
        _("Regain Morale"),
        PointsGiven,
        regain_morale,
        amount="amount",
        phrase=restoring(_("Morale")),
        topic=Topic.HEALTH,
    ),
)
