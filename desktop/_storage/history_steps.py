"""The history as people read it: the many saves made while a text is typed are one step."""

from collections.abc import Callable, Iterator, Sequence

from desktop._storage.history import Version
from rules._model.changes import Change, diff
from rules._model.fields import Model
from rules._model.text import Choice

_TYPING_SECONDS = 10
_DIGIT_SECONDS = 2
_WORD_SECONDS = 600  # someone may stop in the middle of a word
_WORTH_KEEPING = 20  # letters


def finished_versions(
    versions: Sequence[Version], load: Callable[[int], tuple[Model, int] | None]
) -> Iterator[bool]:
    """For each version, newest first, whether it is more than a save in the middle of typing, or a repeat.

    `load` gives a version with the length of its log, or None.
    """
    later: list[Change] = []
    for index, version in enumerate(versions):
        this, earlier = load(index), load(index + 1)
        if this and this == earlier and not version.kept:
            yield False
            continue
        changes = diff(earlier[0], this[0]) if this and earlier else []
        pause = abs(versions[index - 1].time - version.time)
        apart = version.kept or versions[index - 1].kept
        yield apart or not any(_goes_on(first, then, pause) for then in later for first in changes)
        later = changes


def _shared_start(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (left, right) in pairs if left != right), min(len(one), len(other)))


def _goes_on(first: Change, then: Change, pause: float) -> bool:
    if then.path[: len(first.path)] != first.path:
        return False
    old, new = then.before, then.after
    if type(old) is type(new) is int:
        return pause <= _DIGIT_SECONDS and str(new).startswith(str(old))
    if not isinstance(old, str) or not isinstance(new, str) or isinstance(old, Choice):
        return False
    start = _shared_start(old, new)
    erased = len(old) - start - _shared_start(old[start:][::-1], new[start:][::-1])
    was_erasing = isinstance(first.before, str) and len(first.before) > len(old)
    if erased > _WORTH_KEEPING and not was_erasing:  # it is the last version that has those words
        return False
    same_word = not erased and (not old or (start > 0 and new[start - 1 : start + 1].isalnum()))
    return pause <= (_WORD_SECONDS if same_word else _TYPING_SECONDS)
