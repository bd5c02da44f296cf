"""Applies what was typed in a form to the character that was printed on it."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from desktop._forms.manifest import Manifest, SheetForm
from desktop._storage.disk import FileError
from desktop._storage.file_format import FileContent
from desktop._storage.history import digest
from desktop._storage.pdf_import import read_pdf
from rules._core import paths
from rules._core.actions import NOTHING
from rules._core.character import Character, TemporaryState
from rules._core.errors import Invalid
from rules._core.field_types import field_types_of
from rules._core.parsing import read, read_sum, read_value, search_key, tidy_arithmetic
from rules._core.text import Text, _, one_line
from ui._form_field import FormField
from ui._spreadsheet import cell_value


class Returned(NamedTuple):
    """A character that a PDF carries."""

    printed: FileContent
    filled: FileContent  # the same, if the PDF is no form
    unread: Sequence[Text] = ()  # each names a field, and says why
    form_id: str = ""
    boxes: Mapping[str, str] = NOTHING  # the label of the box for each word of a list


def returned_in(path: Path) -> list[Returned]:
    pdf = read_pdf(path)
    if pdf.manifest is None:
        return [Returned(each, each) for each in pdf.characters]
    try:
        manifest = Manifest.model_validate_json(pdf.manifest)
    except ValidationError:
        raise FileError(path, _("this form is damaged")) from None
    if not pdf.answers:
        cause = _(
            "this form was flattened: its fields became plain ink. Ask for it saved as it is, not printed "
            "or flattened"
        )
        raise FileError(path, cause)
    sheets, found = {each.character: each for each in manifest.sheets}, []
    for stored in pdf.characters:
        assert isinstance(stored.value, Character)
        sheet = sheets.get(stored.value.id) or SheetForm(character="", prefix="", fields=[])
        reader = _Reader(stored.value, manifest.id, sheet, pdf.answers)
        found.append(
            Returned(
                stored,
                stored._replace(value=reader.character),
                reader.unread,
                manifest.id,
                {each.item: each.label for each in sheet.fields if isinstance(each.item, str)},
            )
        )
    return found


class _Reader:
    def __init__(
        self, printed: Character, form_id: str, sheet: SheetForm, answers: Mapping[str, str]
    ) -> None:
        self.character, self._printed, self._form_id = printed, printed, form_id
        self.unread: list[Text] = []
        self._now = {
            each.name: _tidy(answers.get(sheet.prefix + each.name, each.first)) for each in sheet.fields
        }
        groups: dict[str, list[FormField]] = {}
        for each in (each for each in sheet.fields if each.role != "computed"):
            key = (
                each.name.rpartition(".")[0]
                if each.role == "new"
                else each.path
                if each.role == "box"
                else each.name
            )
            groups.setdefault(key, []).append(each)
        for fields in groups.values():
            if changed := [each for each in fields if self._now[each.name] != _tidy(each.first)]:
                self._try(changed[0], partial(self._read, fields))

    def _try(self, field: FormField, change: Callable[[], Character]) -> None:
        try:
            self.character = change()
        except Invalid as error:
            label = (
                field.label.rpartition(" ")[0]
                if field.role == "box"
                else " › ".join(field.label.split(" › ")[:3])
            )
            self.unread.append(_("{where}: {cause}", where=label, cause=error.message))

    def _read(self, fields: list[FormField]) -> Character:
        field, character = fields[0], self.character
        text = self._now[field.name]
        match field.role:
            case "new":
                return paths.append(character, field.path, self._new_row(fields))
            case "append":
                return paths.put(character, field.path, f"{paths.get(character, field.path)}\n{text}")
            case "member":
                return paths.put(character, field.path, self._members(field, ticked=bool(text)))
            case "names":
                return paths.put(character, field.path, self._states(field, text))
        return paths.put(character, field.path, self._value(fields))

    def _value(self, fields: list[FormField]) -> object:
        """From its own field, or else from its boxes. If both were changed, they must agree."""
        path, boxes = fields[0].path, [each for each in fields if each.role == "box"]
        field_type, first = paths.field_type_at(self._printed, path), paths.get(self._printed, path)
        ticks = sum(bool(self._now[each.name]) - bool(each.first) for each in boxes)
        own = next((each for each in fields if each.role == "value"), None)
        if own is None or (text := self._now[own.name]) == _tidy(own.first):
            return max(field_type.meta.low, first + ticks * boxes[0].step)
        if field_type.kind in ("flag", "prose"):
            return text if field_type.kind == "prose" else bool(text)
        if field_type.kind != "number" or (not text and field_type.optional):
            return read_value(field_type, cell_value(one_line(text), field_type, self._printed), path)
        is_change = field_type.is_relative and tidy_arithmetic(text).startswith(("+", "-"))
        value = sum(read_sum(text.removeprefix("="))) + is_change * (first or 0)
        if ticks:
            before = sum(bool(each.first) for each in boxes)
            expected = min(max(before + (value - first) / boxes[0].step, 0), len(boxes))
            if abs(expected - before - ticks) >= 1:
                by_boxes = first + ticks * boxes[0].step
                raise Invalid(
                    _("the number says {value}, but the boxes say {other}", value=value, other=by_boxes)
                )
        return value

    def _new_row(self, fields: list[FormField]) -> object:
        model = paths.field_type_at(self._printed, fields[0].path).type
        values: dict[str, object] = {"id": self._row_id(fields[0].name.rpartition(".")[0])}
        for each in (each for each in fields if self._now[each.name]):
            field_type = field_types_of(model).get(name := each.name.rpartition(".")[2])
            text = self._now[each.name]
            if field_type and field_type.kind == "number":
                values[name] = sum(read_sum(text))
            elif field_type:
                values[name] = (
                    text
                    if field_type.kind == "prose"
                    else cell_value(one_line(text), field_type, self._printed)
                )
        if "name" in field_types_of(model) and "name" not in values:
            raise Invalid(_("a new row needs a name"))
        return read(model, values)

    def _members(self, field: FormField, *, ticked: bool) -> list[object]:
        held, item = paths.get(self.character, field.path), field.item
        if not isinstance(item, dict):
            return [*(each for each in held if each != item), *[item] * ticked]
        key, value = next(iter(item.items()), ("", ""))
        new = read(
            paths.field_type_at(self._printed, field.path).type, {**item, "id": self._row_id(field.name)}
        )
        return [*(each for each in held if each.__dict__.get(key) != value), *[new] * ticked]

    def _states(self, field: FormField, text: str) -> list[TemporaryState]:
        """A state's own name may hold a comma, so those that are still there are found first."""
        kept = []
        for state in sorted(self._printed.temporary_states, key=lambda each: -len(each.name)):
            text, found = re.subn(
                rf"(?i)(^|[,;])\s*{re.escape(state.name.strip())}\s*(?=$|[,;])", ",", text, count=1
            )
            kept += [state] * found
        names = {search_key(each): each.strip() for each in re.split("[,;]", text) if each.strip()}
        new = [
            read(TemporaryState, {"id": self._row_id(f"{field.name}.{key}"), "name": name})
            for key, name in names.items()
        ]
        return [*(each for each in self._printed.temporary_states if each in kept), *new]

    def _row_id(self, name: str) -> str:
        """The same at each reading, so that a form that comes twice adds its row once."""
        return "r" + digest(self._form_id + name)[:10]


def _tidy(text: str) -> str:
    """Viewers end lines as they please."""
    return "\n".join(text.splitlines()).strip()
