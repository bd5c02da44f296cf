"""Regaining health, and one character treating another."""

from rules._core.actions import Action, ActionKind, GroupAction, Participants, Report, restoring
from rules._core.context import ActionContext
from rules._model.fields import REQUIRED, Params, count
from rules._model.text import Catalogue, Text
from rules._model.values import ruling_line
from rules.games.verne._character import Naturalist
from rules.games.verne._checks import difficulties
from rules.games.verne._damage import Points, set_health
from rules.games.verne._dice import CheckModifiers, CheckSpec, roll_check, succeeded
from rules.games.verne._enums import Science, Trait
from rules.games.verne._reports import with_lines, with_name

_ = Catalogue("verne")


def healed(naturalist: Naturalist, amount: int) -> tuple[Naturalist, Text]:
    health = naturalist.health
    # Healing must not take anything from a sheet that is above its maximum.
    missing = max(0, health.max - health.current)
    return set_health(naturalist, health.current + min(amount, missing))


def heal(naturalist: Naturalist, params: Points, context: ActionContext) -> tuple[Naturalist, Report]:
    changed, line = healed(naturalist, params.amount)
    first = _("Healing {amount}. {line}", amount=params.amount, line=line)
    return changed, Report([first], {"health": changed.health.current})


class TreatmentFigures(Params):
    amount: int = count(_("Health regained"), REQUIRED, hint=_("The text gives no figure: the GM decides."))
    difficulty: int = count(_("Difficulty"), 9, suggest=difficulties)


class Treat(CheckModifiers, TreatmentFigures):
    pass


def treat(
    participants: Participants[Naturalist], params: Treat, context: ActionContext
) -> tuple[Participants[Naturalist], Report]:
    healer, patient = participants.characters
    label = _("{healer} treats {patient}", healer=healer.title, patient=patient.title)
    ruling = ruling_line(_("Treating is a Mental test, at 9 unless the GM says otherwise"))
    spec = CheckSpec(label, Trait.MENTAL, params.difficulty, science=Science.MEDECINE, rulings=[ruling])
    report = roll_check(healer, spec, params, context)
    if succeeded(report):
        patient, line = healed(patient, params.amount)
        report = with_lines(report, with_name(patient, line))
    return Participants((healer, patient), participants.shared), with_lines(
        report, health=patient.health.current
    )


ACTIONS: tuple[Action[Naturalist], ...] = (
    Action(
        "heal",
        _("Regain health"),
        Points,
        heal,
        kind=ActionKind.HEAL,
        amount="amount",
        phrase=restoring(_("Health")),
    ),
)
GROUP_ACTIONS: tuple[GroupAction[Naturalist], ...] = (
    GroupAction("treat", _("Treat"), Treat, treat, "pair", _("A Mental test of Medicine."), friendly=True),
)
