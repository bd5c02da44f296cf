"""Compares an incoming version with ours, and merges what the user takes of it."""

from collections.abc import Sequence
from typing import NamedTuple

from desktop._returns.form_returns import FormAnswers, read_return, with_returns_of
from desktop._returns.incoming import Incoming
from desktop._storage import lineage
from desktop._storage.exchanges import note_exchange, starting_version
from desktop._storage.file_format import FileContent, Subject
from rules._core.change_text import describe
from rules._core.differences import (
    Difference,
    difference_as_a_whole,
    differences_by_value,
    differences_without_a_base,
    lay_changes,
    paid_on_both_sides,
)
from rules._core.game import game_of
from rules._core.withholding import has_effects, stand_ins, with_stand_ins
from rules._model import paths
from rules._model.changes import Change, apply, diff
from rules._model.character import Character
from rules._model.errors import Invalid
from rules._model.merging import Side
from rules._model.text import Text, _, joined


class Comparison(NamedTuple):
    incoming: Incoming
    start: Subject  # ours, with the bookkeeping that any merge brings
    differences: list[Difference]
    whole: Subject  # theirs, with what it does not carry taken from ours
    my_changes: Sequence[Text] = ()
    remarks: Sequence[Text] = ()
    unread: Sequence[Text] = ()
    is_known: bool = False  # Our version already comes after it.

    def merge(self, sides: Sequence[Side]) -> Subject:
        """Take each difference from the side that stands at its place. Raises `Invalid` past a limit."""
        changes: list[Change] = []
        for difference, side in zip(self.differences, sides, strict=True):
            changes += {"mine": difference.refused, "theirs": difference.taken, "both": difference.both}[side]
        return apply(self.start, changes)


def compare(ours: FileContent, incoming: Incoming) -> Comparison:
    mine, theirs, base = ours.value, incoming.stored.value, starting_version(ours, incoming.stored)
    is_known = lineage.has_absorbed(ours, incoming.stored)
    if isinstance(mine, Character):
        return _compare_characters(ours, incoming, base)._replace(is_known=is_known)
    my_changes = describe(diff(base or theirs, mine), mine, theirs)
    found = difference_as_a_whole(base, mine, theirs)
    return Comparison(incoming, mine, found, theirs, my_changes, is_known=is_known)


def first_arrival(incoming: Incoming) -> tuple[FileContent, Sequence[Text]]:
    """Return the file of a character who is new here, and what to say of it."""
    stored = incoming.stored
    note_exchange(stored)
    if incoming.form is None or not isinstance(stored.value, Character):
        return stored, _not_sent(stored)
    answers = read_return(stored.value, stored.value, incoming.form)
    unread = [_("Not read: {why}", why=why) for why in answers.unread]
    return stored._replace(value=answers.note_on(answers.now)), [*unread, *_not_sent(stored)]


def _compare_characters(ours: FileContent, incoming: Incoming, base: "Subject | None") -> Comparison:
    own, sent = ours.value, incoming.stored.value
    assert isinstance(own, Character) and isinstance(sent, Character) and isinstance(base, Character | None)
    answers = read_return(own, sent, incoming.form) if incoming.form else FormAnswers(sent, sent)
    updates = base is not None and type(base) is type(own) and type(sent) is not type(own)

    def comparable(character: Character) -> Character:
        return with_returns_of(with_stand_ins(_in_game_of(sent if updates else own, character), ()), None)

    mine, printed, before, theirs = map(comparable, (own, sent, answers.before, answers.now))
    unseen = list(incoming.stored.withheld)
    earlier = lay_changes(comparable(base) if base else printed, diff(printed, before))
    found = answers.reworded(differences_by_value(earlier, mine, theirs, unseen), printed)
    remarks = _not_sent(incoming.stored)
    my_changes = describe(diff(earlier, _with_fields_of(earlier, mine, unseen)), mine, earlier)
    if base is None:
        answered = lay_changes(mine, diff(before, theirs))
        found += differences_without_a_base(answered, _with_fields_of(answered, theirs, unseen))
        my_changes = []
    elif incoming.form is None:
        found += paid_on_both_sides(earlier, mine, theirs)
    of_play = [each for each in found if not all(change.story for change in each.taken)]
    if base and len(of_play) > 1 and any(each.clash for each in of_play):
        remarks.append(
            _("One action can change several values: if you turn a price down, untick what it bought.")
        )
    start = answers.note_on(with_returns_of(_in_game_of(mine, own), own, sent))
    start = lay_changes(start, [change for each in found if not each.text for change in each.taken])
    start = _with_new_stand_ins(start, ours, incoming.stored)
    found = [each for each in found if each.text]
    if updates:
        remarks.append(_("Merging also moves this sheet to the other one's version of the game."))
    joined_in = lay_changes(mine, [change for each in found if not each.clash for change in each.taken])
    whole = with_returns_of(
        with_stand_ins(_with_fields_of(joined_in, theirs, unseen), stand_ins(start)), start
    )
    return Comparison(incoming, start, found, whole, my_changes, remarks, answers.unread)


def _in_game_of(model: Character, character: Character) -> Character:
    if type(character) is type(model):
        return character
    from rules._upgrade import upgraded

    return upgraded(character, game_of(model)).character


def _with_fields_of(mine: Character, theirs: Character, withheld: Sequence[str]) -> Character:
    for path in _existing(mine, withheld):
        theirs = paths.put(theirs, path, paths.get(mine, path))
    return theirs


def _with_new_stand_ins(character: Character, ours: FileContent, theirs: FileContent) -> Character:
    """The effects of a field that we still lack follow the sender's, and go once the field itself comes."""
    sent, kept = theirs.value, []
    assert isinstance(sent, Character)
    for path in _existing(character, list(dict.fromkeys([*ours.withheld, *theirs.withheld]))):
        if path not in theirs.withheld:
            kept += (
                stand_ins(character, path)
                if lineage.contains(ours, theirs) and not _brings(theirs, ours, path)
                else []
            )
        elif theirs.withheld[path] or lineage.contains(ours, theirs) or has_effects(character, path):
            kept += stand_ins(character, path)
        elif path in ours.withheld or paths.get(character, path) == paths.get(sent, path):
            kept += stand_ins(sent, path)
    return with_stand_ins(character, kept)


def _brings(theirs: FileContent, ours: FileContent, path: str) -> bool:
    return not lineage.covers(ours.seen_at(path), theirs.seen_at(path))


def _existing(character: Subject, wanted: Sequence[str]) -> list[str]:
    """A file may name a field of another version of its game, or of none."""
    found = []
    for path in wanted:
        try:
            paths.get(type(character)(), path)
        except Invalid:
            continue
        found.append(path)
    return found


def _not_sent(stored: FileContent) -> list[Text]:
    absent = [path for path, seen in stored.withheld.items() if not seen and path != "portrait_framing"]
    names = [paths.label_at(stored.value, path) for path in _existing(stored.value, absent)]
    return [_("Not sent: {names}.", names=joined(names))] if names else []
