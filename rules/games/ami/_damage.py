"""Losing Fatigue, Blessure and Moral."""

from rules._core.actions import (
    Action,
    ActionKind,
    Amount,
    NoParams,
    Phrase,
    Report,
    Topic,
    Verb,
    damage_words,
    inflicting_damage,
)
from rules._core.context import ActionContext
from rules._dice.dice import Dice
from rules._dice.expressions import Expression
from rules._model import paths
from rules._model.errors import Refused
from rules._model.fields import REQUIRED, Params, count, flag, number
from rules._model.text import Catalogue, Text, joined, signed
from rules.games.ami import _rulings as rulings
from rules.games.ami._attempts import attempt, change_line, difficulty_field, reserve_field, spend
from rules.games.ami._character import Explorer
from rules.games.ami._derived import wound_malus
from rules.games.ami._enums import Reserve
from rules.games.ami._rolling import roll_with_margin
from rules.games.ami._talents import Talent

_ = Catalogue("ami")


def with_losses(explorer: Explorer, fatigue: int, wounds: int) -> Explorer:
    """Sets what is lost in all. Having come round only holds while Fatigue stays at nothing."""
    still_spent = explorer.fatigue.left <= 0 and fatigue >= explorer.fatigue.max
    return explorer.replace(
        fatigue=explorer.fatigue.replace(lost=fatigue),
        wounds=explorer.wounds.replace(lost=wounds),
        came_round=explorer.came_round and still_spent,
    )


def changes(before: Explorer, after: Explorer) -> list[Text]:
    """What became of the gauges, the malus and the states."""
    figures = (
        (_("Fatigue left"), before.fatigue.left, after.fatigue.left),
        (_("Wounds left"), before.wounds.left, after.wounds.left),
        (_("Morale"), before.morale.current, after.morale.current),
        (_("Malus"), signed(wound_malus(before).value), signed(wound_malus(after).value)),
    )
    states = (
        (before.knocked_out, after.knocked_out, _("Knocked out for 3D6 minutes."), rulings.WAKING),
        (before.dying, after.dying, _("Dying: ten minutes to live without care."), _("No longer dying.")),
        (
            before.dejected,
            after.dejected,
            _("Dejection: −2 on all tests, no reserves."),
            _("Dejection ends."),
        ),
    )
    return [
        *(change_line(label, old, new) for label, old, new in figures if old != new),
        *(begins if now else ends for was, now, begins, ends in states if was != now and not after.dead),
    ]


def lose(explorer: Explorer, fatigue: int, wounds: int) -> tuple[Explorer, list[Text]]:
    spilled = max(0, fatigue - max(0, explorer.fatigue.left))
    after = with_losses(
        explorer, explorer.fatigue.lost + fatigue - spilled, explorer.wounds.lost + wounds + spilled
    )
    spill = [_("Fatigue runs out: Wounds take {points}.", points=spilled)] if spilled else []
    decided = rulings.when(spilled and explorer.fatigue.left > 0, rulings.FATIGUE_OVERFLOW)
    return after, [*spill, *decided, *changes(explorer, after)]


def hurt(explorer: Explorer, amount: int) -> tuple[Explorer, list[Text]]:
    if amount <= 0:
        return explorer, [_("No damage.")]
    threshold = explorer.threshold
    if amount < threshold:
        after, lines = lose(explorer, amount, 0)
        return after, [_("{amount} < threshold {limit}: Fatigue.", amount=amount, limit=threshold), *lines]
    after, lines = lose(explorer, 0, amount)
    return after, [_("{amount} ≥ threshold {limit}: Wounds.", amount=amount, limit=threshold), *lines]


def losses(before: Explorer, after: Explorer) -> dict[str, object]:
    return {
        "fatigue": after.fatigue.lost - before.fatigue.lost,
        "wounds": after.wounds.lost - before.wounds.lost,
    }


class PointsGiven(Params):
    amount: int = count(_("Points"), REQUIRED)


def damage(explorer: Explorer, params: PointsGiven, context: ActionContext) -> tuple[Explorer, Report]:
    after, lines = hurt(explorer, params.amount)
    return after, Report(lines, losses(explorer, after))


class Fall(Params):
    metres: int = count(_("Metres"), REQUIRED, low=1, high=200)
    cushion: bool = flag(_("Try to break the fall"), True)
    difficulty: int = difficulty_field()
    reserve: Reserve | None = reserve_field()
    ground: int = number(_("Damage added for the ground"), signed=True, advanced=True)


def fall(explorer: Explorer, params: Fall, context: ActionContext) -> tuple[Explorer, Report]:
    after, lines, outcome, saved = explorer, list[Text](), None, 0
    if params.cushion and not explorer.helpless:
        after, spent = spend(explorer, params.reserve, context)
        result = roll_with_margin(
            attempt(explorer, Talent.PROGRESSER, params.difficulty, params.reserve), context
        )
        lines, outcome, saved = (
            [*result.margin_lines, *spent],
            result.outcome,
            result.margin if result.outcome.succeeds else 0,
        )
    amount = max(0, sum(context.roll(Dice(_("Fall"), params.metres))) + params.ground - saved)
    after, harm = hurt(after, amount)
    lines += [_("A fall of {metres} m: damage {amount}.", metres=params.metres, amount=amount), *harm]
    lines += rulings.when(amount, rulings.FALL_PROTECTION if explorer.armour else rulings.FALL_THRESHOLD)
    return after, Report(lines, {"damage": amount, **losses(explorer, after)}, outcome)


def lose_morale(explorer: Explorer, params: PointsGiven, context: ActionContext) -> tuple[Explorer, Report]:
    after = paths.add(explorer, "morale.current", -params.amount)
    return after, Report(changes(explorer, after) or [_("Nothing changes.")])


def die(explorer: Explorer, params: NoParams, context: ActionContext) -> tuple[Explorer, Report]:
    if explorer.dead:
        raise Refused(_("{name} is no longer alive.", name=explorer.title))
    if not explorer.dying:
        context.forbid(_("Death only comes after all Wounds are lost."))
    return explorer.replace(dead=True), Report([_("Death comes.")])


def blast(explorer: Explorer, params: PointsGiven, context: ActionContext) -> tuple[Explorer, Report]:
    """A power's damage is a plain number, so each target rolls its own protections against it."""
    worn, lines, amount = explorer.armour, list[Text](), params.amount
    if worn:
        dice = sum(each.dice for each in worn)
        formula = Expression(((dice, 6),) if dice else (), sum(each.bonus for each in worn))
        stopped = max(0, context.total(_("Protection"), formula))
        amount = max(0, amount - stopped)
        figures = {"amount": params.amount, "stopped": stopped, "left": amount}
        lines.append(_("{amount} − protection {stopped}: {left} damage.", **figures))
    after, harm = hurt(explorer, amount)
    return after, Report([*lines, *harm], {"damage": amount, **losses(explorer, after)})


def _phrase_of_harm(_explorer: Explorer, _params: PointsGiven, amount: Amount) -> Phrase:
    return Phrase(Verb.INFLICT, _("{damage} despite protections", damage=damage_words(amount)))


ACTIONS: tuple[Action[Explorer], ...] = (
    Action(
        "blast",
        _("Damage, less protections"),
        PointsGiven,
        blast,
        amount="amount",
        phrase=inflicting_damage,
        listed=False,
    ),
    Action(
        "damage",
        _("Take damage"),
        PointsGiven,
        damage,
        _("After protection. Below the threshold it is Fatigue; from there up, Wounds."),
        ActionKind.DAMAGE,
        "amount",
        phrase=_phrase_of_harm,
    ),
    Action(
        "fall",
        _("Fall"),
        Fall,
        fall,
        _("1D6 a metre, less the margin of an Athletics test."),
        amount="metres",
        undergone=True,
        topic=Topic.HEALTH,
    ),
    Action(
        "lose_morale",
        _("Lose Morale"),
        PointsGiven,
        lose_morale,
        amount="amount",
        phrase=lambda _explorer, _params, amount: Phrase(Verb.DRAIN, joined([amount.text, _("Morale")], " ")),
        topic=Topic.HEALTH,
    ),
    Action("die", _("Die"), NoParams, die, _("After ten minutes of dying without care."), topic=Topic.HEALTH),
)
