"""Losing health."""

from rules._core.actions import Action, ActionKind, Report, inflicting_damage
from rules._core.context import ActionContext
from rules._model.fields import REQUIRED, Params, count
from rules._model.paths import put
from rules._model.text import Catalogue, Text
from rules.games.verne._character import Naturalist

_ = Catalogue("verne")


def set_health(naturalist: Naturalist, after: int) -> tuple[Naturalist, Text]:
    line = _("Health {before} → {after}.", before=naturalist.health.current, after=after)
    return put(naturalist, "health.current", after), line


def hurt(naturalist: Naturalist, amount: int) -> tuple[Naturalist, Text]:
    return set_health(naturalist, max(0, naturalist.health.current - amount))


class Points(Params):
    amount: int = count(_("Points"), REQUIRED)


def damage(naturalist: Naturalist, params: Points, context: ActionContext) -> tuple[Naturalist, Report]:
    changed, line = hurt(naturalist, params.amount)
    first = _("Damage {amount}. {line}", amount=params.amount, line=line)
    return changed, Report([first], {"health": changed.health.current})


ACTIONS: tuple[Action[Naturalist], ...] = (
    Action(
        "damage",
        _("Take damage"),
        Points,
        damage,
        kind=ActionKind.DAMAGE,
        amount="amount",
        phrase=inflicting_damage,
    ),
)
