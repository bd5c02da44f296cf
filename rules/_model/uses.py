"""A use is what an item or a power does: one or more of its game's actions, on its user or on targets."""

from pydantic import JsonValue, field_validator

from rules._model.fields import Model, choice, data, flag, line, many, optional_part
from rules._model.roles import value_in_role
from rules._model.text import Choice, _

MOST_FURTHER_STEPS = 7


class Targets(Choice):
    SELF = "self", _("On oneself")
    ONE = "one", _("On one target")
    SEVERAL = "several", _("On several targets")


class UseStep(Model):
    action: str = line(_("Action"))
    params: dict[str, JsonValue] = data(_("Parameters"), dict, omit_empty=True)
    dice: str = line(_("Dice"), omit_empty=True)  # rolled for the action's amount
    targets: Targets | None = choice(_("Targets"), None, omit_empty=True)  # by default, the first step's

    @field_validator("params")
    @classmethod
    def _with_plain_keys(cls, params: dict[str, JsonValue]) -> dict[str, JsonValue]:
        """Only the action can read its parameters, but the editor must find them under their names."""
        return {name.strip().lower(): value for name, value in params.items()}


class Use(UseStep):
    """It is its own first step."""

    targets: Targets = choice(_("Targets"), Targets.SELF, omit_empty=True)
    then: tuple[UseStep, ...] = many(_("Then"), MOST_FURTHER_STEPS, omit_empty=True)
    kept: bool = flag(_("It is not used up"), omit_empty=True)

    @property
    def steps(self) -> list[UseStep]:
        """List them in order, each saying its targets."""
        first = UseStep(action=self.action, params=self.params, dice=self.dice, targets=self.targets)
        return [first, *(each.replace(targets=each.targets or self.targets) for each in self.then)]

    @property
    def reach(self) -> Targets:
        """Return the widest targets of its steps."""
        return max((each.targets or Targets.SELF for each in self.steps), key=list(Targets).index)


class Usable(Model):
    """A row that can do something. A belonging is then used up, and a power costs what its game says."""

    use: Use | None = optional_part(_("When used"), role="use", aside=True)


def use_of(row: Model) -> Use | None:
    use: Use | None = value_in_role(row, "use")
    return use
