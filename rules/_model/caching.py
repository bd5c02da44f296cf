"""Remembers what a rule gave for values that are frozen."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar

C = TypeVar("C")
K = TypeVar("K", bound=Hashable)
R = TypeVar("R")
_MOST_KNOWN = 100


def cached_per_character(rule: Callable[[C, K], R]) -> Callable[[C, K], R]:
    """For a rule that many others call. Characters are frozen, so the same one gives the same answer."""
    last: list[Any] = [None, {}]

    @wraps(rule)
    def ask(character: C, key: K) -> R:
        if last[0] is not character:
            last[:] = character, {}
        answers: dict[K, R] = last[1]
        if key not in answers:
            answers[key] = rule(character, key)
        return answers[key]

    return ask


def cached_by_identity(work: Callable[[C], R], most: int = _MOST_KNOWN) -> Callable[[C], R]:
    """For lists and parts: an edit keeps those that it does not change, and hashing them would be slow."""
    known: dict[int, tuple[C, R]] = {}  # holding the value keeps its id from being used again

    @wraps(work)
    def ask(value: C) -> R:
        if (found := known.get(id(value))) is None:
            if len(known) > most:
                known.clear()
            found = known[id(value)] = value, work(value)
        return found[1]

    return ask
