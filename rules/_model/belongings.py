"""The fields that Feuillet gives the lists of belongings of every game, and a purse for games without one."""

from typing import Any

from pydantic import JsonValue

from rules._model.fields import Model, count, data, line
from rules._model.text import _


def origin_field() -> Any:
    return data(_("Entry"), dict, role="origin", aside=True, omit_empty=True)


class Belonging(Model):
    """A row that can change hands. Its `price` is for one, in its game's first currency."""

    price: int | None = count(_("Price"), None, role="price", aside=True, omit_empty=True, story=True)
    origin: dict[str, JsonValue] = origin_field()


def note_field() -> Any:
    """Declare it on a list that has no note of its own, so that a gift can keep the one that it came with."""
    return line(_("Note"), role="note", aside=True, omit_empty=True, story=True)


def quantity_field() -> Any:
    """Declare it on a list whose rows are usually single."""
    return count(_("Quantity"), 1, role="quantity", aside=True, omit_empty=True)


def ammunition_field(**meta: Any) -> Any:
    about = _("The item or the counter that it fires. Nothing is counted while the sheet has no such row.")
    return line(_("Ammunition"), role="ammunition", aside=True, omit_empty=True, hint=about, **meta)


def purse_field() -> Any:
    about = _("The game's text has no money: this purse is Feuillet's suggestion.")
    return count(_("Purse"), omit_empty=True, hint=about)
