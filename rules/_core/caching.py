"""Remembers what a rule gave for the character last asked about."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar

C = TypeVar("C")
K = TypeVar("K", bound=Hashable)
R = TypeVar("R")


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
