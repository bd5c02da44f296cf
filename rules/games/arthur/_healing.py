"""Getting lost Gift levels back."""

from rules._core.actions import Report
from rules._core.context import ActionContext
from rules._model.fields import count, flag
from rules.games.arthur._character import Hero
from rules.games.arthur._damage import LevelChange, WithGift, set_spent
from rules.games.arthur._derived import spendable
from rules.games.arthur._enums import Gift, _

# The excerpts give none for the other Gifts.
ACTIVITIES = {
    Gift.ARTS: _("Arts come back by practising, or tending one's tools."),
    Gift.ESPRIT: _("Wit comes back at ease, among friends."),
    Gift.PROUESSE: _("Prowess comes back with rest or light exercise."),
    Gift.SAVOIR: _("Lore comes back by reading, or talking with the learned."),
}


class Recover(WithGift):
    day: bool = flag(_("A whole day"), hint=_("A scene gives one level back, a whole day all of them."))


class Heal(WithGift):
    amount: int = count(_("Levels"), 1, hint=_("A healing potion gives back as many levels as its Quality."))


def regain(hero: Hero, gift: Gift, amount: int) -> LevelChange:
    # Ticks beyond the Gift's level, typed by hand, must not delay the recovery.
    spent = min(hero.gift(gift).spent, spendable(hero, gift))
    return set_spent(hero, gift, max(spent - amount, 0))


def _give_back(hero: Hero, gift: Gift, amount: int) -> tuple[Hero, Report]:
    gain = regain(hero, gift, amount)
    return gain.hero, Report([gain.line], {"regained": gain.levels})


def recover(hero: Hero, params: Recover, context: ActionContext) -> tuple[Hero, Report]:
    hero, report = _give_back(hero, params.gift, hero.gift(params.gift).spent if params.day else 1)
    return hero, report._replace(lines=[*report.lines, *filter(None, [ACTIVITIES.get(params.gift)])])


def heal(hero: Hero, params: Heal, context: ActionContext) -> tuple[Hero, Report]:
    return _give_back(hero, params.gift, params.amount)
