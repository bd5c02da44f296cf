"""Reads what a form's fields hold now, against what they held at its last return."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from desktop._forms.filling import Filler
from desktop._forms.manifest import Manifest, SheetForm
from desktop._storage.pdf_import import CarryingPdf
from rules._model.character import Character, FormReturn
from rules._model.errors import Invalid
from rules._model.text import Text, _, joined
from ui._form_field import FormField, tidy_answer

_MOST_NAMED = 12


class FilledForm(NamedTuple):
    """One character's part of a form."""

    manifest: Manifest
    sheet: SheetForm
    pdf: CarryingPdf


class Reading(NamedTuple):
    # Both go by field, and hold only what differs from the printed sheet.
    answers: dict[str, str]  # those that count
    typed: dict[str, str]  # those that a track's other half overruled, as they stand in the file
    unread: list[Text]


def read_answers(printed: Character, form: FilledForm, last: FormReturn) -> Reading:
    """A value that is missing or makes no sense is named, and keeps its last answer."""
    reading, missing, character = Reading({}, {}, []), [], printed
    for fields in _groups(form.sheet):
        counted, typed = _only(last.answers, fields), _only({**last.answers, **last.typed}, fields)
        try:
            now = _found_in(form, fields, typed)
            answers = counted if now == typed else _latest_half(fields, now, typed)
            character = Filler(printed, form.manifest, answers).fill(character, fields)
        except KeyError:
            missing.append(_label(fields[0]))
            answers, now = counted, typed
        except Invalid as error:
            reading.unread.append(_("{where}: {cause}", where=_label(fields[0]), cause=error.message))
            answers, now = counted, typed
        reading.answers.update(answers)
        reading.typed.update({name: text for name, text in now.items() if name not in answers})
    if names := list(dict.fromkeys(missing)):
        shown = joined([*names[:_MOST_NAMED], "…" if len(names) > _MOST_NAMED else ""])
        reading.unread.append(_("These fields are no longer in the form: {names}", names=shown))
    return reading


def fill_in(printed: Character, form: FilledForm, answers: Mapping[str, str]) -> Character:
    character, filler = printed, Filler(printed, form.manifest, answers)
    for fields in _groups(form.sheet):
        with suppress(Invalid):  # They were read once already, so only an edit by hand can fail here.
            character = filler.fill(character, fields)
    return character


def _groups(sheet: SheetForm) -> list[list[FormField]]:
    """A number goes with its boxes, and the cells of a new row go together."""
    groups: dict[str, list[FormField]] = {}
    for each in sheet.fields:
        if each.role == "new":
            groups.setdefault(each.name.rpartition(".")[0], []).append(each)
        elif each.role != "computed":
            groups.setdefault(each.path if each.role in ("box", "value") else each.name, []).append(each)
    return list(groups.values())


def _only(answers: Mapping[str, str], fields: list[FormField]) -> dict[str, str]:
    return {each.name: str(answers[each.name]) for each in fields if each.name in answers}


def _found_in(form: FilledForm, fields: list[FormField], last: Mapping[str, str]) -> dict[str, str]:
    """A viewer may update only one of the places where a PDF holds an answer: the one that moved counts."""
    found = {}
    for each in fields:
        held = form.pdf.answers[form.sheet.prefix + each.name]
        if None in held:
            raise Invalid(_("what it holds is not text"))
        texts, printed = [tidy_answer(text or "") for text in held], tidy_answer(each.first)
        before = last.get(each.name, printed)
        moved = [text for text in texts if text not in (printed, before)]
        text = next(iter(moved), texts[0] if before != printed else printed)
        if text != printed:
            found[each.name] = text
    return found


def _latest_half(fields: list[FormField], now: dict[str, str], before: Mapping[str, str]) -> dict[str, str]:
    """Without scripts, a number and its boxes do not follow each other: the half that moved counts."""
    boxes = [each for each in fields if each.role == "box"]
    others = [each for each in fields if each.role != "box"]
    moved = [half for half in (boxes, others) if _only(now, half) != _only(before, half)]
    return _only(now, moved[0]) if len(moved) == 1 else now


def _label(field: FormField) -> str:
    return field.label.rpartition(" ")[0] if field.role == "box" else " › ".join(field.label.split(" › ")[:3])
