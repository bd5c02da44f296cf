"""Magic: a test that needs its Speciality, and costs a level."""

from rules._core.actions import Report
from rules._core.context import ActionContext
from rules._model.fields import Params, choice
from rules.games.arthur._character import Hero
from rules.games.arthur._checks import Persevere, WithDifficulty, WithLimit, attempt
from rules.games.arthur._enums import (
    MAGIC_GIFTS,
    Magic,
    _,
)
from rules.games.arthur._lookup import find_speciality
from rules.games.arthur._pool import WithDice, WithVirtue


class WithMagic(Params):
    magic: Magic = choice(_("Magic"))


class Spell(WithLimit, WithDice, WithVirtue, WithDifficulty, WithMagic):
    pass


def cast(hero: Hero, params: Spell, context: ActionContext) -> tuple[Hero, Report]:
    # Without the Speciality, gathering the pool refuses.
    speciality = find_speciality(hero, params.magic) or params.magic.value.capitalize()
    pool = {name: value for name, value in params if name != "magic"}
    test_params = Persevere.validated({**pool, "gift": MAGIC_GIFTS[params.magic], "speciality": speciality})
    return attempt(hero, test_params, context, params.magic.label)
