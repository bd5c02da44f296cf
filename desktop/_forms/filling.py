"""Applies what was typed in a form to the character that was printed on it."""

import re
from collections.abc import Mapping

from desktop._forms.manifest import Manifest
from desktop._storage.history import digest
from rules._model import paths
from rules._model.character import Character, TemporaryState, lore_names
from rules._model.errors import Invalid
from rules._model.field_types import field_types_of
from rules._model.links import relinked
from rules._model.parsing import read, read_sum, read_value, search_key, tidy_arithmetic
from rules._model.text import _, one_line
from ui._form_field import FormField, tidy_answer
from ui._text.spreadsheet import cell_value


class Filler:
    def __init__(self, printed: Character, manifest: Manifest, answers: Mapping[str, str]) -> None:
        """`answers` go by field, and hold only what differs from the printed sheet."""
        self._printed, self._manifest, self._answers = printed, manifest, answers

    def fill(self, character: Character, fields: list[FormField]) -> Character:
        """Apply the fields of one value or of one new row. Raises `Invalid`."""
        if not any(each.name in self._answers for each in fields):
            return character
        field = fields[0]
        text = self._now(field)
        match field.role:
            case "new":
                return paths.append(character, field.path, self._new_row(fields))
            case "append":
                return paths.put(character, field.path, f"{paths.get(character, field.path)}\n{text}")
            case "member":
                return paths.put(character, field.path, self._members(character, field, ticked=bool(text)))
            case "names":
                return paths.put(character, field.path, self._states(field, text))
        return paths.put(character, field.path, self._value(fields))

    def _now(self, field: FormField) -> str:
        return self._answers.get(field.name, tidy_answer(field.first))

    def _value(self, fields: list[FormField]) -> object:
        """From its own field, or else from its boxes. If both were changed, they must agree."""
        path, boxes = fields[0].path, [each for each in fields if each.role == "box"]
        field_type, first = paths.field_type_at(self._printed, path), paths.get(self._printed, path)
        ticks = sum(bool(self._now(each)) - bool(each.first) for each in boxes)
        own = next((each for each in fields if each.role == "value"), None)
        if own is None or own.name not in self._answers:
            return max(field_type.meta.low, first + ticks * boxes[0].step)
        text = self._now(own)
        if field_type.kind in ("flag", "prose"):
            return (
                relinked(text, first, lore_names(self._printed)) if field_type.kind == "prose" else bool(text)
            )
        if field_type.kind != "number" or (not text and field_type.optional):
            return read_value(field_type, cell_value(one_line(text), field_type, self._printed), path)
        is_change = field_type.is_relative and tidy_arithmetic(text).startswith(("+", "-"))
        value = sum(read_sum(text.removeprefix("="))) + is_change * (first or 0)
        if ticks:
            before = sum(bool(each.first) for each in boxes)
            expected = min(max(before + (value - first) / boxes[0].step, 0), len(boxes))
            gap, by_boxes = abs(expected - before - ticks), first + ticks * boxes[0].step
            if gap == 1 and self._manifest.number_lags:
                return by_boxes
            if gap >= 1:
                raise Invalid(
                    _("the number says {value}, but the boxes say {other}", value=value, other=by_boxes)
                )
        return value

    def _new_row(self, fields: list[FormField]) -> object:
        model = paths.field_type_at(self._printed, fields[0].path).type
        values: dict[str, object] = {"id": self._row_id(fields[0].name.rpartition(".")[0])}
        for each in (each for each in fields if self._now(each)):
            field_type = field_types_of(model).get(name := each.name.rpartition(".")[2])
            text = self._now(each)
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

    def _members(self, character: Character, field: FormField, *, ticked: bool) -> list[object]:
        held, item = paths.get(character, field.path), field.item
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
        return "r" + digest(self._manifest.id + name)[:10]
