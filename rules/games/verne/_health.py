"""Health, lost and regained, and one character treating another."""

from rules._core.actions import Action, Cast, GroupAction, Report, Role
from rules._core.fields import REQUIRED, Params, count
from rules._core.paths import put
from rules._core.table import Table
from rules._core.text import Catalogue, Text
from rules.games.verne._character import Naturalist, Science, Trait
from rules.games.verne._reports import named, ruling_line, with_lines
from rules.games.verne._resolution import Circumstances, Trial, attempt, succeeded
from rules.games.verne._trials import difficulties

_ = Catalogue("verne")


def _move(naturalist: Naturalist, after: int) -> tuple[Naturalist, Text]:
    line = _("Health {before} → {after}.", before=naturalist.health.current, after=after)
    return put(naturalist, "health.current", after), line


def hurt(naturalist: Naturalist, amount: int) -> tuple[Naturalist, Text]:
    return _move(naturalist, max(0, naturalist.health.current - amount))


def healed(naturalist: Naturalist, amount: int) -> tuple[Naturalist, Text]:
    health = naturalist.health
    # Healing must not take anything from a sheet that is above its maximum.
    missing = max(0, health.max - health.current)
    return _move(naturalist, health.current + min(amount, missing))


class Points(Params):
    amount: int = count(_("Points"), REQUIRED)


def damage(naturalist: Naturalist, params: Points, table: Table) -> tuple[Naturalist, Report]:
    changed, line = hurt(naturalist, params.amount)
    first = _("Damage {amount}. {line}", amount=params.amount, line=line)
    return changed, Report([first], {"health": changed.health.current})


def heal(naturalist: Naturalist, params: Points, table: Table) -> tuple[Naturalist, Report]:
    changed, line = healed(naturalist, params.amount)
    first = _("Healing {amount}. {line}", amount=params.amount, line=line)
    return changed, Report([first], {"health": changed.health.current})


class Care(Params):
    amount: int = count(_("Health regained"), REQUIRED, hint=_("The text gives no figure: the GM decides."))
    difficulty: int = count(_("Difficulty"), 9, suggest=difficulties)


class Treat(Circumstances, Care):
    pass


def treat(cast: Cast[Naturalist], params: Treat, table: Table) -> tuple[Cast[Naturalist], Report]:
    healer, patient = cast.characters
    label = _("{healer} treats {patient}", healer=healer.title, patient=patient.title)
    ruling = ruling_line(_("Treating is a Mental test, at 9 unless the GM says otherwise"))
    trial = Trial(label, Trait.MENTAL, params.difficulty, science=Science.MEDECINE, rulings=[ruling])
    report = attempt(healer, trial, params, table)
    if succeeded(report):
        patient, line = healed(patient, params.amount)
        report = with_lines(report, named(patient, line))
    return Cast((healer, patient), cast.shared), with_lines(report, health=patient.health.current)


ACTIONS: tuple[Action[Naturalist], ...] = (
    Action("damage", _("Take damage"), Points, damage, role=Role.DAMAGE, amount="amount"),
    Action("heal", _("Regain health"), Points, heal, role=Role.HEAL, amount="amount"),
)
GROUP_ACTIONS: tuple[GroupAction[Naturalist], ...] = (
    GroupAction("treat", _("Treat"), Treat, treat, "pair", _("A Mental test of Medicine."), friendly=True),
)
