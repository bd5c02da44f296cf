"""Joins a form's answers to a sheet that may have changed since it was printed."""

from collections.abc import Sequence
from typing import NamedTuple

from desktop._forms.reading import Returned
from desktop._storage.history import digest
from rules._core import limits
from rules._core.change_text import describe
from rules._core.changes import ABSENT, Change, apply, diff, holds
from rules._core.character import Character
from rules._core.game import game_of
from rules._core.merging import sort_changes
from rules._core.text import Text, _, joined
from rules._files.upgrade import upgraded


class Answer(NamedTuple):
    change: Change
    text: Text
    checksum: str
    clash: Text = ""  # what was done here meanwhile to the same value
    possible: bool = True  # False once its row is gone


def answers_to(mine: Character, returned: Returned) -> list[Answer]:
    """Those that are new here."""
    base, theirs = returned.printed.value, returned.filled.value
    assert isinstance(base, Character) and isinstance(theirs, Character)
    if type(base) is not type(mine):  # its game has had a new version since
        base, theirs = (upgraded(each, game_of(mine)).character for each in (base, theirs))
    free, clashing = sort_changes(base, mine, theirs)
    ours, found = diff(base, mine), []
    for change in diff(base, theirs):
        after = "" if change.after is ABSENT else repr(change.after)
        checksum = digest(f"{returned.form_id}{change.path}{after}")[:10]
        if checksum not in mine.form_answers and (change in free or change in clashing):
            here = [each for each in ours if each.path[: len(change.path)] == change.path[: len(each.path)]]
            clash = (
                joined(describe(here, mine, base) or [_("changed here too")], "; ")
                if change in clashing
                else ""
            )
            gone = holds(mine, Change(change.path[:-1], ABSENT, ABSENT))
            found.append(
                Answer(
                    change,
                    _in_words(change, returned) or joined(describe([change], theirs, base)),
                    checksum,
                    clash,
                    not gone,
                )
            )
    return found


def with_answers(mine: Character, offered: Sequence[Answer], taken: Sequence[Answer]) -> Character:
    """Those that were turned down are noted too, so that they are not asked again."""
    noted = (*mine.form_answers, *(each.checksum for each in offered))[-limits.ROWS :]
    return apply(mine, [each.change for each in taken if each.possible]).replace(form_answers=noted)


def _in_words(change: Change, returned: Returned) -> Text:
    """A list of ticked places holds ids, which the form has names for."""
    if not isinstance(change.after, tuple) or not any(
        isinstance(each, str) and each in returned.boxes for each in (*change.before, *change.after)
    ):
        return ""
    ticked = [
        _("ticked: {name}", name=returned.boxes.get(each, each))
        for each in change.after
        if each not in change.before
    ]
    cleared = [
        _("cleared: {name}", name=returned.boxes.get(each, each))
        for each in change.before
        if each not in change.after
    ]
    return joined([*ticked, *cleared], "; ")
