"""Toxic substances, fire and pressure, which stay on the sheet until they end."""

from rules._core.actions import Action, FollowUp, Report, Topic
from rules._core.context import ActionContext
from rules._model import paths
from rules._model.errors import Refused
from rules._model.fields import REQUIRED, Params, choice, count, line, number, part
from rules._model.rows import row_named
from rules._model.text import Catalogue, Text
from rules.games.ami import _rulings as rulings
from rules.games.ami._character import Explorer
from rules.games.ami._damage import lose, losses
from rules.games.ami._enums import Peril, Period
from rules.games.ami._lookup import exposure_title, offered_exposures
from rules.games.ami._potential import Potential
from rules.games.ami._rows import Exposure

_ = Catalogue("ami")


def period_of(exposure: Exposure) -> Period:
    """What still burns away from its source dies down turn by turn."""
    return Period.TURN if exposure.kind is Peril.VIRULENT and exposure.escaped else exposure.period


def deals_damage(exposure: Exposure) -> bool:
    return exposure.kind is Peril.VIRULENT or not exposure.escaped


def _replace_exposure(explorer: Explorer, old: Exposure, new: Exposure | None) -> Explorer:
    rows = (new if row is old else row for row in explorer.exposures)
    return explorer.replace(exposures=[row for row in rows if row is not None])


def _dose(explorer: Explorer, exposure: Exposure, context: ActionContext) -> tuple[Explorer, list[Text]]:
    name, now = exposure_title(exposure), exposure
    if exposure.kind is Peril.VIRULENT and exposure.escaped:
        if exposure.wounds.dice <= 1:
            return _replace_exposure(explorer, exposure, None), [
                _("{peril}: it is over.", peril=name),
                rulings.FIRE_FADES,
            ]
        now = paths.add(exposure, "wounds.dice", -1)
    fatigue = wounds = 0
    if now.kind is not Peril.VIRULENT:
        fatigue = max(0, context.total(_("{peril}: Fatigue", peril=name), now.fatigue.roll))
    if now.kind is not Peril.PRESSURE:
        wounds = max(0, context.total(_("{peril}: Wounds", peril=name), now.wounds.roll))
    lines: list[Text] = [
        _("{peril}: Fatigue {fatigue}, Wounds {wounds}.", peril=name, fatigue=fatigue, wounds=wounds)
    ]
    lines += rulings.when(now is not exposure, rulings.FIRE_FADES)
    unchecked = fatigue >= explorer.threshold or (fatigue + wounds and explorer.armour)
    lines += rulings.when(unchecked, rulings.EXPOSURE_DAMAGE)
    if now.limit is not None and fatigue + wounds > now.limit and not now.affected:
        effect = now.side_effect or _("ask the GM")
        lines.append(_("Over {limit} in one dose. Side effect: {effect}.", limit=now.limit, effect=effect))
        lines += rulings.when(max(fatigue, wounds) <= now.limit, rulings.SIDE_EFFECT_SUM)
        now = now.replace(affected=True)
    after, harm = lose(_replace_exposure(explorer, exposure, now), fatigue, wounds)
    return after, [*lines, *harm]


def apply_period(explorer: Explorer, period: Period, context: ActionContext) -> tuple[Explorer, list[Text]]:
    lines: list[Text] = []
    for exposure in () if explorer.dead else explorer.exposures:
        if deals_damage(exposure) and period_of(exposure) is period:
            explorer, harm = _dose(explorer, exposure, context)
            lines += harm
    return explorer, lines


class Expose(Params):
    kind: Peril = choice(_("Peril"), Peril.TOXIC)
    name: str = line(_("Name"))
    fatigue: Potential = part(_("Fatigue each period"))
    wounds: Potential = part(_("Wounds each period"))
    period: Period = choice(_("Period"), Period.TURN)
    malus: int = number(_("Physical malus"), signed=True, hint=_("For pressure only."), advanced=True)
    limit: int | None = count(_("Side effect threshold"), None, advanced=True)
    side_effect: str = line(_("Side effect"), advanced=True)


def expose(explorer: Explorer, params: Expose, context: ActionContext) -> tuple[Explorer, Report]:
    nothing = Potential()
    if params.kind is Peril.VIRULENT and params.fatigue != nothing:
        raise Refused(_("Fire, lava and acid only cause Wounds."))
    if params.kind is Peril.PRESSURE and params.wounds != nothing:
        raise Refused(_("Pressure only causes Fatigue."))
    if params.kind is not Peril.PRESSURE and params.malus:
        raise Refused(_("Only pressure gives a malus on physical talents."))
    if params.fatigue == params.wounds == nothing and not params.malus:
        raise Refused(_("Give the Fatigue or Wounds that it causes each period."))
    exposure = Exposure.validated({**dict(params), "id": context.new_id(), "malus": -abs(params.malus)})
    begins = _("Exposure begins: {peril} ({period}).", peril=exposure_title(exposure), period=exposure.period)
    return paths.append(explorer, "exposures", exposure), Report([begins], {"exposure": exposure.id})


def envenomed(
    explorer: Explorer, name: str, venom: Potential, context: ActionContext
) -> tuple[Explorer, list[Text]]:
    """A second bite of the same kind adds nothing."""
    if any((row.name, row.fatigue, row.escaped) == (name, venom, False) for row in explorer.exposures):
        return explorer, []
    after, report = expose(explorer, Expose(name=name, fatigue=venom), context)
    return after, list(report.lines)


class WhichExposure(Params):
    exposure: str = line(_("Exposure"), REQUIRED, among=offered_exposures)


def take_dose(explorer: Explorer, params: WhichExposure, context: ActionContext) -> tuple[Explorer, Report]:
    exposure = row_named(explorer.exposures, params.exposure)
    if not deals_damage(exposure):
        raise Refused(_("{peril} does no more damage.", peril=exposure_title(exposure)))
    after, lines = _dose(explorer, exposure, context)
    return after, Report(lines, losses(explorer, after))


def end_exposure(
    explorer: Explorer, params: WhichExposure, context: ActionContext
) -> tuple[Explorer, Report]:
    """Leaves the source; done again, it ends what lingered."""
    exposure = row_named(explorer.exposures, params.exposure)
    name = exposure_title(exposure)
    burning = exposure.kind is Peril.VIRULENT and exposure.wounds.dice > 1
    if not exposure.escaped and (burning or exposure.affected):
        if burning:
            lingers = _("{peril}: one die fewer each turn from now on.", peril=name)
        else:
            lingers = _("{peril}: only the side effect remains.", peril=name)
        return _replace_exposure(explorer, exposure, exposure.replace(escaped=True)), Report(
            [lingers, *rulings.when(exposure.affected, rulings.SIDE_EFFECT_LASTS)]
        )
    if burning:
        context.forbid(_("Fire, lava and acid have no antidote: they die down by one die a turn."))
    return _replace_exposure(explorer, exposure, None), Report([_("{peril}: it is over.", peril=name)])


# The text leaves every figure to the GM, so these are ours.
USUAL_EXPOSURES = (
    FollowUp(
        _("Poison (suggestion: 1D6 Fatigue a turn)"),
        "expose",
        {"kind": "toxic", "name": "Poison", "fatigue": "1D6"},
    ),
    FollowUp(_("Fire (suggestion: 2D6 Wounds a turn)"), "expose", {"kind": "virulent", "wounds": "2D6"}),
    FollowUp(
        _("Pressure (suggestion: −2, and 2 Fatigue a turn)"),
        "expose",
        {"kind": "pressure", "fatigue": "2", "malus": -2},
    ),
)
ACTIONS: tuple[Action[Explorer], ...] = (
    Action(
        "expose",
        _("Add an exposure"),
        Expose,
        expose,
        _("Gas, venom, fire, pressure: the GM gives the figures."),
        topic=Topic.STATES,
    ),
    Action(
        "take_dose",
        _("Undergo an exposure"),
        WhichExposure,
        take_dose,
        _("One period passes."),
        topic=Topic.STATES,
    ),
    Action("end_exposure", _("End an exposure"), WhichExposure, end_exposure, topic=Topic.STATES),
)
