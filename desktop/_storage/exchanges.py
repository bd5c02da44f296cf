"""Finds the version that two copies of a character started from, when they travel between people.

A field that was withheld has a past of its own: `FileContent.withheld` counts the saves that it has seen.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, islice

from desktop._storage import lineage
from desktop._storage.file_format import FileContent, Subject, encode_parts
from desktop._storage.history import History, digest
from rules._core.differences import differences_by_value, lay_changes
from rules._core.withholding import stand_ins, with_stand_ins
from rules._model import paths
from rules._model.character import Character
from rules._model.errors import Invalid

_MOST_TRIED = 5  # Our own version is among the last few that both have seen.


def note_exchange(stored: FileContent) -> None:
    """Keep a version that was sent or received, which the history would thin out like any other."""
    with suppress(OSError):
        _exchanged(stored).record(encode_parts(stored), stored.revision, kept=True)


def starting_version(ours: FileContent, theirs: FileContent) -> "Subject | None":
    """Return what both held when they parted, or None if this computer cannot tell."""
    shared = _shared_versions(ours, theirs)
    if not shared:
        return None
    newest_first = sorted(shared, key=lambda each: _age(each, ours), reverse=True)
    base = _as_both_know_it(newest_first, lineage.contains)
    for path in {name for each in (ours, theirs, *shared) for name in each.withheld}:
        with suppress(Invalid):  # Another version of the game may lack that field.
            base = paths.put(base, path, _shared_value(path, ours, theirs, shared))
    return base


def with_unseen_fields(theirs: FileContent, ours: FileContent) -> FileContent:
    """Fill in what a file never had, for when it is copied over the one that withheld it."""
    mine, value = ours.value, theirs.value
    if not (unseen := lineage.unseen_paths(theirs, ours)) or type(mine) is not type(value):
        return theirs
    assert isinstance(mine, Character)
    for path in unseen:
        with suppress(Invalid):
            base = paths.put(value, path, _shared_value(path, ours, theirs, _shared_versions(ours, theirs)))
            value = _with_free_changes(base, paths.put(value, path, paths.get(mine, path)), value, unseen)
    assert isinstance(value, Character)
    return theirs._replace(value=with_stand_ins(value, stand_ins(mine)))


def _as_both_know_it(
    newest_first: list[FileContent], contains: Callable[[FileContent, FileContent], bool]
) -> Subject:
    """This is the newest of them, unless two crossed in the post: each side then starts from both."""
    newest = newest_first[0]
    crossed = next((each for each in newest_first if each.revisions and not contains(newest, each)), None)
    if crossed is None:
        return newest.value
    earlier = [each for each in newest_first if contains(newest, each) and contains(crossed, each)]
    base = _as_both_know_it(earlier, contains) if earlier else type(newest.value)()
    return _with_free_changes(base, newest.value, crossed.value)


def _exchanged(stored: FileContent) -> History:
    return History(f"exchanged {stored.value.id}")


def _age(version: FileContent, ours: FileContent) -> tuple[int, int]:
    """The first release did not count its saves, so the order of revisions breaks ties."""
    place = ours.revisions.index(version.revision) if version.revision in ours.revisions else -1
    return sum(version.saves.values()), place


def _shared_versions(ours: FileContent, theirs: FileContent) -> list[FileContent]:
    """Of two with one revision, what this computer kept comes first: a file may have been edited by hand."""

    def is_shared(version: FileContent) -> bool:
        return lineage.contains(ours, version) and lineage.contains(theirs, version)

    common = {digest(each) for each in ours.revisions if each in theirs.revisions}
    kept = [each for each in _exchanged(ours).versions() if not common or each.revision_digest in common]
    found = list(filter(is_shared, lineage.loaded(kept)))
    found += lineage.last_shared_saves(ours, theirs)
    if ancestor := lineage.common_ancestor(ours, theirs):
        found.append(ancestor)
    elif not common:
        found += islice(filter(is_shared, _past(ours)), 1)
    return [*found, *filter(is_shared, [ours, theirs] if ours.revision != theirs.revision else [theirs])]


def _past(stored: FileContent) -> Iterator[FileContent]:
    return lineage.loaded(History(stored.value.id).versions())


def _shared_value(path: str, ours: FileContent, theirs: FileContent, shared: list[FileContent]) -> object:
    """Return the last value of that field that both have seen, which may be a new character's."""
    mine, others = ours.seen_at(path), theirs.seen_at(path)
    both: Mapping[str, int] = {
        name: min(count, others[name]) for name, count in mine.items() if name in others
    }

    def was_seen(version: FileContent) -> bool:
        return lineage.covers(both, version.seen_at(path))

    versions = chain(shared, lineage.loaded(_exchanged(ours).versions()))
    seen = [*filter(was_seen, versions), *islice(filter(was_seen, _past(ours)), _MOST_TRIED)] if both else []
    seen.sort(key=lambda each: sum(each.seen_at(path).values()), reverse=True)

    def contains(late: FileContent, early: FileContent) -> bool:
        return lineage.covers(late.seen_at(path), early.seen_at(path))

    return paths.get(_as_both_know_it(seen, contains) if seen else type(theirs.value)(), path)


def _with_free_changes(
    base: Subject, mine: Subject, theirs: Subject, unseen: list[str] | None = None
) -> Subject:
    if not type(base) is type(mine) is type(theirs):
        return mine
    found = differences_by_value(base, mine, theirs, unseen or ())
    return lay_changes(mine, [change for each in found if not each.clash for change in each.taken])
