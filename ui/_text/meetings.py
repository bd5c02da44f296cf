"""Says when an entry of the notebook was met."""

from rules._model.text import Text, _
from rules._party import lore
from ui._language import long_date


def when_met(mentions: list[lore.Mention]) -> Text:
    dates = [long_date(each) for each in lore.meetings(mentions)]
    if len(dates) < 2:
        return _("Met on {date}.", date=dates[0]) if dates else ""
    return _("Met on {first}, and last seen on {last}.", first=dates[-1], last=dates[0])
