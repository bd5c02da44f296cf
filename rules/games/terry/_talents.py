"""A sheet's talents: those that the game names, and any that a player writes in."""

from collections.abc import Iterable

from rules._model.parsing import search_key
from rules.games.terry._enums import Talent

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
    """Return each name once, as a `Talent` if it is one."""
    talents = (_SPELLINGS.get(search_key(name), name.strip()) for name in names)
    distinct = {search_key(talent): talent for talent in talents if talent}
    return tuple(distinct.values())
