"""The one place that sets Python's garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# At Python's usual 700, collections take half the time of opening a long campaign.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


@contextmanager
def paused() -> Iterator[None]:
    """A start or a command makes many objects and frees few, so collecting meanwhile is wasted time."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


def keep_what_exists() -> None:
    """No later collection looks at it, not even the last one, as the process ends."""
    gc.freeze()


def collect_rarely() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def resume() -> None:
    """The window calls this once it has started, since it runs inside the command's pause."""
    gc.enable()
