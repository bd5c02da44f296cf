"""A stored value as a spreadsheet's cell holds it, both ways."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from rules._core.change_text import shown
from rules._core.modifier_text import targets
from rules._model.character import Character
from rules._model.errors import Invalid
from rules._model.field_types import FieldType, field_types_of
from rules._model.fields import Model, Row
from rules._model.modifiers import RowModifier
from rules._model.parsing import as_parameter, not_among, read_number, read_value, search_key
from rules._model.text import Choice, Text, _
from rules._model.validation_messages import excerpt
from ui._language import in_every_language, translate

_FORMULA = re.compile(r"'*[-+=@](?![0-9]+$)")  # What a spreadsheet would run; a signed number is none.


def as_cells(rows: Iterable[Row], columns: Sequence[str], character: Model) -> str:
    """With tabs between them, as a spreadsheet pastes them."""
    text = io.StringIO()
    for row in rows:
        field_types = field_types_of(type(row))
        cells = (translate(shown(field_types[name], getattr(row, name), character)) for name in columns)
        csv.writer(text, delimiter="\t").writerow(_guarded(cell.replace("−", "-")) for cell in cells)
    return text.getvalue()


def _guarded(cell: str) -> str:
    """A leading apostrophe makes a spreadsheet keep a cell as text."""
    return f"'{cell}" if _FORMULA.match(cell.lstrip()) else cell


def without_guard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:].lstrip()) else cell


def label_key(text: str) -> str:
    return re.sub(r"[\s_]+", " ", search_key(text)).strip(" :")


def matching_options(word: str, options: Iterable[tuple[object, Text]]) -> list[object]:
    """By id, then by label in either language, with or without its brackets."""
    wanted, listed = label_key(word), list(options)

    def names(label: Text) -> set[str]:
        return {
            label_key(form) for each in in_every_language(label) for form in (each, each.partition(" (")[0])
        }

    by_id = [value for value, _label in listed if label_key(str(value)) == wanted]
    return by_id or [value for value, label in listed if wanted in names(label)]


def cell_value(cell: str, field_type: FieldType, character: Character) -> object:
    where = translate(field_type.meta.label)
    try:
        if field_type.type is RowModifier:
            return list(_modifiers(cell, character))
        if field_type.kind == "many":
            return [_word(each.strip(), field_type.item, character) for each in re.split("[,;]", cell)]
        word = _word(cell, field_type, character)
    except Invalid as error:
        raise Invalid(_("{where}: {cause}", where=where, cause=error.message)) from None
    return as_parameter(read_value(field_type, word, where))


def _word(cell: str, field_type: FieldType, character: Character) -> object:
    """A spreadsheet holds the labels that the sheet shows, and a cross for a tick."""
    if field_type.kind == "flag" and cell in ("x", "X", "✓"):
        return True
    if issubclass(field_type.type, Choice):
        found = matching_options(cell, ((each.value, each.label) for each in field_type.type))
        if not found:
            raise Invalid(not_among(cell, [translate(each) for each in field_type.type]))
        return found[0]
    if field_type.is_parsed:
        return re.sub(r"[.,]00?$", "", cell)
    among = field_type.meta.among
    return next(iter(matching_options(cell, among(character))), cell) if among else cell


def _modifiers(cell: str, character: Character) -> Iterator[dict[str, object]]:
    """Physical DEF +3, Initiative −1."""
    for words in re.split(r"(?<=[0-9])\s*[,;·]\s*(?![0-9])", cell):
        found = re.fullmatch(r"(.+?)[\s:=]*([-+−–]\s*[0-9]+)", words)
        target = matching_options(found[1], targets(character).items()) if found else []
        if not found or not target:
            raise Invalid(
                _("“{value}” is not a derived value followed by a number, such as +2", value=excerpt(words))
            )
        yield {"target": target[0], "amount": read_number(found[2])}
