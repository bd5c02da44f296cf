"""Tells whether one version of a file follows another, or grew apart from it.

A file lists its last revisions. Where two lists no longer overlap, `saves` decides: it counts the saves
of each copy of the file.
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from desktop._folders import state_folder
from desktop._storage import disk
from desktop._storage.disk import FileError
from desktop._storage.file_format import REVISIONS_KEPT, FileContent
from desktop._storage.history import History, Version, digest
from rules._core.game import game_of
from rules._model.changes import diff
from rules._model.character import Character

_JOIN = "join-"
_LAST_SHARED = 8


def new_id() -> str:
    return os.urandom(16).hex()


def same_subject(one: FileContent, other: FileContent) -> bool:
    games = {game_of(each).id if isinstance(each, Character) else "" for each in (one.value, other.value)}
    return len(games) == 1 and one.value.id == other.value.id


def follows(theirs: FileContent, ours: FileContent) -> bool:
    """Whether their version was made from ours."""
    if not ours.revisions or ours.revision in theirs.revisions:
        return True
    # Two computers that each join the same two versions have made the same thing.
    if ours.revision.startswith(_JOIN) and set(ours.revisions[-3:-1]) <= set(theirs.revisions):
        return True
    return _counts_cover(theirs, ours) and _seen_before(ours).isdisjoint(map(digest, theirs.revisions))


def contains(late: FileContent, early: FileContent) -> bool:
    """Tell whether the first is the second, or was made from it."""
    # 4c77181 kept only the counts in a PDF that left a section out.
    by_counts = (
        bool(early.saves)
        and set(late.revisions).isdisjoint(early.revisions)
        and covers(late.saves, early.saves)
    )
    return by_counts or _precedes(early, late)


def has_absorbed(ours: FileContent, theirs: FileContent) -> bool:
    """Tell whether we have seen all of their version, even in the fields that were once withheld from us."""
    return contains(ours, theirs) and all(
        covers(seen, theirs.seen_at(path)) for path, seen in ours.withheld.items()
    )


def unseen_paths(theirs: FileContent, ours: FileContent) -> list[str]:
    """List the withheld fields where their file has not seen all that ours has."""
    return [
        path
        for path, seen in theirs.withheld.items()
        if (path not in ours.withheld or follows(theirs, ours)) and not covers(seen, ours.seen_at(path))
    ]


def covers(counts: Mapping[str, int], others: Mapping[str, int]) -> bool:
    return all(counts.get(name, 0) >= count for name, count in others.items())


def is_older(theirs: FileContent, ours: FileContent) -> bool:
    """Whether their version is one that ours has since replaced, with nothing of its own."""
    if not theirs.revisions:  # from a PDF that left its private parts out
        if theirs.saves and theirs.saves != ours.saves:
            return covers(ours.saves, theirs.saves)
        past = loaded(History(ours.value.id).versions())
        return not _same_game_data(ours, theirs) and any(_same_game_data(each, theirs) for each in past)
    if theirs.revision == ours.revision or not (
        _precedes(theirs, ours)
        or (_lost_track(ours, theirs) and digest(theirs.revision) in _seen_before(ours))
    ):
        return False
    saved = as_saved(theirs)
    return saved is None or bool(saved.value == theirs.value)  # unless it was edited by hand


def successor(ours: FileContent, theirs: FileContent, path: Path, *, only_joins: bool = False) -> FileContent:
    """Theirs with both lines of descent, so that each computer finds its last revision, then a new one."""
    only_ours = (
        [] if follows(theirs, ours) else [each for each in ours.revisions if each not in theirs.revisions]
    )
    saves = _highest(ours.saves, theirs.saves)
    writer = _writer(path)
    saves[writer] = saves.get(writer, 0) + 1
    new = f"{_JOIN if only_joins and only_ours else ''}{writer}-{saves[writer]}-{os.urandom(3).hex()}"
    revisions = (*theirs.revisions[:-1], *only_ours, *theirs.revisions[-1:], new)[-REVISIONS_KEPT:]
    withheld = {
        name: _highest(ours.seen_at(name), theirs.seen_at(name)) | {writer: saves[writer]}
        for name in {**ours.withheld, **theirs.withheld}
    }
    still_withheld = {name: seen for name, seen in withheld.items() if seen != saves}
    return theirs._replace(revisions=revisions, saves=saves, withheld=still_withheld)


def without_absorbed(ours: FileContent, other: FileContent, before: FileContent) -> FileContent:
    """Return our version as if it had never taken in the other's revisions, which `before` had not."""
    brought = set(other.revisions) - set(before.revisions)
    saves = {
        name: before.saves.get(name, 0) if count == other.saves.get(name) else count
        for name, count in ours.saves.items()
    }
    return ours._replace(
        revisions=tuple(each for each in ours.revisions if each not in brought),
        saves={name: count for name, count in saves.items() if count},
        withheld=before.withheld,
    )


def _highest(counts: Mapping[str, int], others: Mapping[str, int]) -> dict[str, int]:
    return {name: max(counts.get(name, 0), others.get(name, 0)) for name in {**counts, **others}}


def common_ancestor(ours: FileContent, theirs: FileContent) -> FileContent | None:
    """The newest shared version that this computer's history still holds."""
    held = _by_revision(ours)
    shared = [each for each in ours.revisions if each in theirs.revisions]
    whole = max(len(ours.revisions), len(theirs.revisions)) < REVISIONS_KEPT
    if whole:
        shared.insert(0, "")  # the file as it was before any save
    listed = [held[digest(each)] for each in reversed(shared) if digest(each) in held]
    counted = (each for each in loaded(held.values()) if _precedes(each, ours) and _precedes(each, theirs))
    return next(loaded(listed), None) or (None if whole else next(counted, None))


def last_shared_saves(ours: FileContent, theirs: FileContent) -> list[FileContent]:
    """Load the last few shared versions that each copy wrote, since several may have crossed in the post."""
    held, by_writer = _by_revision(ours), dict[str, list[Version]]()
    for revision in ours.revisions:
        if revision in theirs.revisions and digest(revision) in held:
            by_writer.setdefault(revision.removeprefix(_JOIN).partition("-")[0], []).append(
                held[digest(revision)]
            )
    return list(loaded(version for versions in by_writer.values() for version in versions[-_LAST_SHARED:]))


def as_saved(stored: FileContent) -> FileContent | None:
    """What the history holds under its revision."""
    version = _by_revision(stored).get(digest(stored.revision))
    return next(loaded([version]), None) if version else None


def _by_revision(stored: FileContent) -> dict[str, Version]:
    """Newest first. An edit by hand keeps the revision, so of two versions with one, the older counts."""
    return {version.revision_digest: version for version in History(stored.value.id).versions()}


def loaded(versions: Iterable[Version]) -> Iterator[FileContent]:
    for version in versions:
        with suppress(FileError):
            if digest((stored := version.load()).revision) == version.revision_digest:
                yield stored


def _seen_before(ours: FileContent) -> set[str]:
    """The digests of the revisions that this computer met before ours."""
    digests = [version.revision_digest for version in reversed(History(ours.value.id).versions())]
    return set(digests[: digests.index(digest(ours.revision))]) if digest(ours.revision) in digests else set()


def _precedes(early: FileContent, late: FileContent) -> bool:
    writer, _dash, rest = early.revision.removeprefix(_JOIN).partition("-")
    counted = writer in early.saves and rest.startswith(f"{early.saves[writer]}-")
    return early.revision in late.revisions or (counted and _counts_cover(late, early))


def _lost_track(late: FileContent, early: FileContent) -> bool:
    return len(late.revisions) >= REVISIONS_KEPT and set(late.revisions).isdisjoint(early.revisions)


def _counts_cover(late: FileContent, early: FileContent) -> bool:
    return _lost_track(late, early) and covers(late.saves, early.saves)


def _same_game_data(one: FileContent, other: FileContent) -> bool:
    return all(change.story for change in diff(one.value, other.value))


def _writer(path: Path) -> str:
    """This copy's name in `saves`. Two copies on one computer grow apart as surely as on two."""
    file = state_folder("computer")
    try:
        computer = file.read_bytes().hex()
    except OSError:
        computer = new_id()
        with suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            disk.write_whole(file, bytes.fromhex(computer), overwrite=False)
    return digest(computer + disk.identity(path))[:8]
