"""Long work is a generator, so that the window can do it a little at a time and a command all at once."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")
# It yields the share of its current stage that is done, from 0 to 1, and returns its result.
Steps: TypeAlias = Generator[float, None, T]


def run_to_end(steps: Steps[T]) -> T:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
