"""The date and the ids that an action is given, the same in the window and on the command line."""

import os
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from ui._language import translate

if TYPE_CHECKING:
    from rules._play.runner import ActionRunner

# A game that runs past midnight is still the same evening.
_NIGHT = timedelta(hours=6)


def evening_of(now: datetime) -> str:
    return (now - _NIGHT).date().isoformat()


def new_row_id() -> str:
    return "r" + os.urandom(5).hex()


def runner_at(now: datetime) -> "ActionRunner":
    from rules._play.runner import ActionRunner

    return ActionRunner(evening_of(now), f"{now:%H:%M}", new_row_id, translate)
