"""A sheet's talents: those that the game names, and any that a player writes in."""

from collections.abc import Iterable

from rules._model.parsing import search_key
from rules.games.terry._enums import INVESTIGATION_TALENTS, SOCIAL_TALENTS, Talent

# The first release refuses a file with any other value in `talents`, so files hold the others under this key.
OTHER_TALENTS = "other_talents"
FIRST_RELEASE = (Talent.PALADIN, Talent.BARBARE, Talent.ACROBATE, *INVESTIGATION_TALENTS, *SOCIAL_TALENTS)

_SPELLINGS = {talent.value: talent for talent in Talent} | {
    "ingenieure": Talent.INGENIEUR,
    "ingenieurs": Talent.INGENIEUR,
    "erudite": Talent.ERUDIT,
    "pisteuse": Talent.PISTEUR,
    "seductrice": Talent.SEDUCTEUR,
    "corruptrice": Talent.CORRUPTEUR,
    "negociante": Talent.NEGOCIANT,
}


def read_talents(names: Iterable[str]) -> tuple[str, ...]:
    """Each name once, as a `Talent` if it is one, in the order in which a file gives them back."""
    talents = (_SPELLINGS.get(search_key(name), name.strip()) for name in names)
    distinct = {search_key(talent): talent for talent in talents if talent}
    return tuple(sorted(distinct.values(), key=lambda talent: talent not in FIRST_RELEASE))
