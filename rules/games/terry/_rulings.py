"""Report lines for the results that our rulings decide."""

from rules._model.text import Text
from rules._model.values import ruling_line
from rules.games.terry._enums import _


def ruling_if(decides: object, what: Text) -> list[Text]:
    """A line for that ruling, only where it decides the result."""
    return [ruling_line(what)] if decides else []


def rounding(halved: int) -> list[Text]:
    return ruling_if(halved % 2, _("Halves round down"))
