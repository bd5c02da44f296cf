"""Tells from their revisions whether one version of a file follows another, or grew apart from it."""

import os

from desktop._storage.disk import FileError
from desktop._storage.file_format import REVISIONS_KEPT, Stored
from desktop._storage.history import History, digest

_JOIN = "join-"


def new_id() -> str:
    return os.urandom(16).hex()


def new_row_id() -> str:
    return "r" + os.urandom(5).hex()


def follows(theirs: Stored, ours: Stored) -> bool:
    """Whether their version was made from ours."""
    if not ours.revisions or ours.revision in theirs.revisions:
        return True
    # Two computers that each join the same two versions have made the same thing.
    return ours.revision.startswith(_JOIN) and set(ours.revisions[-3:-1]) <= set(theirs.revisions)


def next_revisions(ours: Stored, theirs: Stored, *, only_joins: bool = False) -> tuple[str, ...]:
    """Both lines of descent, so that each computer finds its last revision, then a new one."""
    only_ours = (
        [] if follows(theirs, ours) else [each for each in ours.revisions if each not in theirs.revisions]
    )
    new = (_JOIN if only_joins and only_ours else "") + os.urandom(6).hex()
    return (*theirs.revisions[:-1], *only_ours, *theirs.revisions[-1:], new)[-REVISIONS_KEPT:]


def common_ancestor(ours: Stored, theirs: Stored) -> Stored | None:
    """The newest shared revision that this computer's history still holds."""
    shared = [each for each in ours.revisions if each in theirs.revisions]
    if max(len(ours.revisions), len(theirs.revisions)) < REVISIONS_KEPT:
        shared.insert(0, "")  # the file as it was before any save
    # An edit by hand keeps the revision, so of two versions with the same one, the older is the ancestor.
    held = {version.revision_digest: version for version in History(ours.value.id).versions()}
    for revision in reversed(shared):
        if version := held.get(digest(revision)):
            try:
                return version.load()
            except FileError:
                continue
    return None
