"""A form may come back many times. Each return is compared with the last one of that same form."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from desktop._folders import state_folder
from desktop._forms.reading import FilledForm, fill_in, read_answers
from desktop._storage.history import digest
from rules._core.actions import NOTHING
from rules._core.differences import Difference, lay_changes
from rules._model.changes import ABSENT, Change, diff, holds
from rules._model.character import Character, FormReturn, key_of
from rules._model.fields import Row
from rules._model.text import Text, _, joined

_MOST_FORMS, _MOST_FILES = 100, 200


class FormAnswers(NamedTuple):
    before: Character  # the printed sheet, with the answers of its last return
    now: Character
    unread: Sequence[Text] = ()
    to_note: FormReturn | None = None
    boxes: Mapping[str, str] = NOTHING  # the label of the box for each word of a list

    def note_on(self, character: Character) -> Character:
        if self.to_note is None:
            return character
        others = [each for each in returns_of(character) if each.id != self.to_note.id]
        return _with_returns(character, [*others, self.to_note][-_MOST_FORMS:])

    def reworded(self, found: list[Difference], printed: Character) -> list[Difference]:
        """Name the boxes that were ticked, and point out a value that went back to the printed one."""
        answered = {each.path for each in diff(self.before, self.now)}
        reworded = []
        for each in found:
            if each.taken and (change := each.taken[0]).path in answered:
                each = each._replace(text=self._boxes_text(change) or each.text)
                if holds(printed, change.reversed()):
                    each = each._replace(
                        remark=_("This is the value that was printed. Is this form an old one?")
                    )
            reworded.append(each)
        return reworded

    def _boxes_text(self, change: Change) -> Text:
        """A list of ticked places holds ids, which the form has names for."""
        if not isinstance(change.after, tuple) or not any(
            isinstance(each, str) and each in self.boxes for each in (*change.before, *change.after)
        ):
            return ""
        ticked = [self.boxes.get(each, each) for each in change.after if each not in change.before]
        cleared = [self.boxes.get(each, each) for each in change.before if each not in change.after]
        return joined(
            [
                *(_("ticked: {name}", name=each) for each in ticked),
                *(_("cleared: {name}", name=each) for each in cleared),
            ],
            "; ",
        )


def returns_of(character: Character) -> tuple[FormReturn, ...]:
    returns: tuple[FormReturn, ...] = getattr(character, key_of(character, "form_returns"))
    return returns


def with_returns_of(character: Character, first: Character | None, *others: Character) -> Character:
    """Give it what those know of forms, the first counting most. With None, it knows nothing of them."""
    sources = [first, *others] if first else []
    returns = {each.id: each for source in reversed(sources) for each in returns_of(source)}
    checksums = dict.fromkeys(each for source in sources for each in source.form_answers)
    return _with_returns(character, list(returns.values())[-_MOST_FORMS:]).replace(
        form_answers=tuple(checksums)
    )


def read_return(mine: Character, printed: Character, form: FilledForm) -> FormAnswers:
    last = next((each for each in returns_of(mine) if each.id == form.manifest.id), None)
    earlier = last or FormReturn(id=form.manifest.id)
    before = fill_in(printed, form, earlier.answers)
    if form.pdf.as_exported or form.pdf.digest in earlier.files or _seen_file(mine, form).exists():
        return FormAnswers(before, before)
    reading = read_answers(printed, form, earlier)
    now = fill_in(printed, form, reading.answers)
    if last is None:
        before = lay_changes(before, [each for each in diff(printed, now) if _was_merged(mine, form, each)])
    boxes = {each.item: each.label for each in form.sheet.fields if isinstance(each.item, str)}
    if (reading.answers, reading.typed) == (earlier.answers, earlier.typed):
        if not reading.unread:
            _note_seen(mine, form)
        return FormAnswers(before, now, reading.unread)
    files = (*earlier.files, form.pdf.digest)[-_MOST_FILES:]
    noted = earlier.replace(answers=reading.answers, typed=reading.typed, files=files)
    return FormAnswers(before, now, reading.unread, noted, boxes)


def _with_returns(character: Character, returns: Sequence[FormReturn]) -> Character:
    return character.replace(**{key_of(character, "form_returns"): returns})


def _was_merged(mine: Character, form: FilledForm, change: Change) -> bool:
    """A checksum is all that 4c77181 kept of each answer that it merged."""
    checksums = (digest(f"{form.manifest.id}{change.path}{each}")[:10] for each in _past_reprs(change.after))
    return bool(mine.form_answers) and any(each in mine.form_answers for each in checksums)


def _past_reprs(value: object) -> Iterator[str]:
    """A row has gained fields since then. They are among those that are left out of a file when empty."""
    if not isinstance(value, Row):
        yield "" if value is ABSENT else repr(value)
        return
    stored = value.model_dump()
    empty = [name for name in type(value).model_fields if name not in stored]
    for gained in (each for count in range(len(empty) + 1) for each in combinations(empty, count)):
        fields = (f"{name}={each!r}" for name, each in value if name not in gained)
        yield f"{type(value).__name__}({', '.join(fields)})"


def _seen_file(character: Character, form: FilledForm) -> Path:
    """A return with nothing new must not change the character's file, so only this computer remembers it."""
    return state_folder("returns") / digest(f"{character.id} {form.pdf.digest}")


def _note_seen(character: Character, form: FilledForm) -> None:
    with suppress(OSError):
        state_folder("returns").mkdir(parents=True, exist_ok=True)
        _seen_file(character, form).touch()
