"""The party's water, and the actions that apply to every member."""

from collections.abc import Callable
from typing import TypeVar

from rules._core.actions import ActionKind, GroupAction, NoParams, Participants, Report
from rules._core.context import ActionContext
from rules._model.fields import REQUIRED, Model, Params, count, flag
from rules._model.paths import put
from rules._model.rows import find_row
from rules._model.text import Catalogue, Text, joined
from rules._model.values import ruling_line
from rules.games.verne._character import Naturalist
from rules.games.verne._lamp import PassTime, pass_time
from rules.games.verne._reports import with_lines, with_name
from rules.games.verne._turns import EndScene, end_day, new_night

_ = Catalogue("verne")

Party = Participants[Naturalist]
P = TypeVar("P", bound=Params)

DEFAULT_THRESHOLD = 1
PIED_DE_GLACE = "Pied de Glace"


class Expedition(Model):
    water_days: int = count(_("Days of water"))
    water_threshold: int = count(
        _("Critical threshold"),
        DEFAULT_THRESHOLD,
        hint=_("With fewer days than this, everyone is thirsty. The GM sets it."),
    )


def _with_thirst(party: Party, thirsty: bool) -> tuple[Party, list[Text]]:
    changed = party._replace(characters=tuple(member.replace(thirsty=thirsty) for member in party.characters))
    names = [member.title for member in party.characters if member.thirsty != thirsty]
    if not names:
        return changed, []
    if thirsty:
        return changed, [_("Thirst begins for: {names}.", names=joined(names))]
    return changed, [_("Thirst ends for: {names}.", names=joined(names))]


def _with_water(party: Party, **changes: int) -> tuple[Party, Report]:
    before: Expedition = party.shared
    after = before.replace(**changes)
    thirsty = after.water_days < after.water_threshold
    changed, lines = _with_thirst(party._replace(shared=after), thirsty)
    first = _(
        "Days of water {before} → {after}; critical threshold {threshold}.",
        before=before.water_days,
        after=after.water_days,
        threshold=after.water_threshold,
    )
    if thirsty and after.water_threshold == DEFAULT_THRESHOLD and "water_threshold" not in changes:
        lines.append(ruling_line(_("The critical threshold is 1 day until the GM sets another")))
    return changed, Report([first, *lines], {"water_days": after.water_days, "thirsty": thirsty})


class Drink(Params):
    days: int = count(_("Days of water drunk"), 1, low=1)


def drink(party: Party, params: Drink, context: ActionContext) -> tuple[Party, Report]:
    left = party.shared.water_days - params.days
    changed, report = _with_water(party, water_days=max(0, left))
    if left < 0:
        missing = _.plural("{count} day of water is missing.", "{count} days of water are missing.", -left)
        report = with_lines(report, missing)
    return changed, report


class Refill(Params):
    days: int = count(_("Days of water added"), REQUIRED, low=1)


def refill(party: Party, params: Refill, context: ActionContext) -> tuple[Party, Report]:
    changed, report = _with_water(party, water_days=party.shared.water_days + params.days)
    if report.facts["thirsty"]:
        report = with_lines(report, ruling_line(_("A refill ends thirst only at the critical threshold")))
    return changed, report


class SetWater(Params):
    days: int | None = count(_("Days of water"), None, hint=_("Leave it empty to keep it as it is."))
    threshold: int | None = count(
        _("Critical threshold"), None, hint=_("Leave it empty to keep it as it is.")
    )


def set_water(party: Party, params: SetWater, context: ActionContext) -> tuple[Party, Report]:
    given = {"water_days": params.days, "water_threshold": params.threshold}
    return _with_water(party, **{name: value for name, value in given.items() if value is not None})


class SetThirst(Params):
    thirsty: bool = flag(_("Thirst"), True)


def set_thirst(party: Party, params: SetThirst, context: ActionContext) -> tuple[Party, Report]:
    changed, lines = _with_thirst(party, params.thirsty)
    return changed, Report(lines or [_("Nobody's thirst changes.")], {"thirsty": params.thirsty})


class RopeUp(Params):
    roped: bool = flag(_("Roped up"), True)


def rope_up(party: Party, params: RopeUp, context: ActionContext) -> tuple[Party, Report]:
    """The talent spares the companions of whoever has it."""
    leaders = [member for member in party.characters if find_row(member.talents, PIED_DE_GLACE)]
    if params.roped and not leaders:
        context.forbid(_("Nobody here has the talent Pied de Glace."))
    members = tuple(
        member.replace(roped=params.roped and not (len(leaders) == 1 and member is leaders[0]))
        for member in party.characters
    )
    names = [member.title for member in members if member.roped]
    line = (
        _("Roped up, and spared the penalty for blindness: {names}.", names=joined(names))
        if names
        else _("Nobody is roped up.")
    )
    return party._replace(characters=members), Report([line])


def night_passes(party: Party, params: NoParams, context: ActionContext) -> tuple[Party, Report]:
    lit = [member.title for member in party.characters if member.lamp.lit]
    sleepers = (put(end_day(each, EndScene(), context)[0], "lamp.lit", False) for each in party.characters)
    party, report = drink(party._replace(characters=tuple(sleepers)), Drink(), context)
    lamps = [ruling_line(_("Lamps are put out for the night: {names}", names=joined(lit)))] if lit else []
    return party, with_lines(report, _("The day ends: everyone may look for water again."), *lamps)


def _for_everyone(
    run: Callable[[Naturalist, P, ActionContext], tuple[Naturalist, Report]],
) -> Callable[[Party, P, ActionContext], tuple[Party, Report]]:
    """For the actions that have no role, and that the board therefore cannot apply to a selection."""

    def run_all(party: Party, params: P, context: ActionContext) -> tuple[Party, Report]:
        results = [run(member, params, context) for member in party.characters]
        lines = [with_name(member, joined(report.lines, " ")) for member, report in results]
        return party._replace(characters=tuple(member for member, _report in results)), Report(lines)

    return run_all


GROUP_ACTIONS: tuple[GroupAction[Naturalist], ...] = (
    GroupAction(
        "drink", _("Drink"), Drink, drink, "party", _("Below the critical threshold, everyone is thirsty.")
    ),
    GroupAction(
        "night_passes",
        ActionKind.NIGHT.label,
        NoParams,
        night_passes,
        "party",
        listed=False,
        kind=ActionKind.NIGHT,
    ),
    GroupAction("refill", _("Refill the water"), Refill, refill, "party"),
    GroupAction(
        "set_water", _("Set the water"), SetWater, set_water, "party", _("Everyone's thirst follows.")
    ),
    GroupAction("set_thirst", _("Set everyone's thirst"), SetThirst, set_thirst, "party"),
    GroupAction(
        "rope_up",
        _("Rope up"),
        RopeUp,
        rope_up,
        "party",
        _("The guide's Pied de Glace cancels the penalty for blindness."),
    ),
    GroupAction(
        "pass_time",
        _("Let time pass"),
        PassTime,
        _for_everyone(pass_time),
        "party",
        _("Runs every lit lamp down."),
    ),
    GroupAction(
        "new_night",
        _("New game night"),
        NoParams,
        _for_everyone(new_night),
        "party",
        _("Restores the Notebook and the Compass."),
    ),
)
