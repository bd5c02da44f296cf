"""A list's rows as a spreadsheet holds them: in a CSV file, or on the clipboard."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from rules._core import catalogue, limits
from rules._core.catalogue import CatalogueEntry
from rules._core.change_text import shown
from rules._core.character import Character
from rules._core.errors import Invalid
from rules._core.field_types import FieldType, field_types_of
from rules._core.fields import FieldMeta, Model, Row
from rules._core.game import game_of
from rules._core.modifier_text import targets
from rules._core.modifiers import RowModifier
from rules._core.parsing import as_parameter, not_among, read_number, read_value, search_key
from rules._core.text import Choice, Text, _, one_line
from rules._core.validation_messages import excerpt
from ui._language import in_every_language, translate

_NAME = FieldType(FieldMeta("line", _("Name")), str)
_ABOUT = FieldType(FieldMeta("line", _("Description")), str)
_MOST_PROBLEMS = 8


class Line(NamedTuple):
    number: int
    cells: list[str]


class Table(NamedTuple):
    entries: list[CatalogueEntry]
    other_columns: list[str]  # which no field matches: they join each entry's description


def read_table(text: str, character: Character, path: str, columns: Sequence[str] = ()) -> Table:
    """Under a line of headings, or else in the order of `columns`. Raises `Invalid`, naming each bad line."""
    fields = _fields(character, path)
    readings = [_under_headings(_lines(text, each), fields) for each in ("\t" if columns else ";\t,")]
    headings, lines = max(readings, key=lambda each: sum(name in fields for name in each[0]))
    if not headings and columns:
        headings, lines = list(columns), _lines(text, "\t")
    if not headings:
        known = column_labels(character, path)
        raise Invalid(_("No line of headings has a column “Name”. The columns can be: {known}.", known=known))
    if len(lines) > limits.ROWS:
        raise Invalid(_("the list has more than {limit} rows", limit=limits.ROWS))
    entries: list[CatalogueEntry] = []
    problems: list[str] = []
    seen: dict[str, tuple[int, CatalogueEntry]] = {}
    for line in lines:
        try:
            entry = _entry(line.cells, headings, fields, character, path)
            first, earlier = seen.setdefault(search_key(entry.name), (line.number, entry))
            if earlier != entry and not columns:
                raise Invalid(_("line {line} has the same name, with other values", line=first))
            entries += [entry] * (first == line.number or bool(columns))
        except Invalid as error:
            problems.append(translate(_("Line {line}: {cause}", line=line.number, cause=error.message)))
    if problems:
        raise Invalid("\n".join(problems[:_MOST_PROBLEMS] + ["…"] * (len(problems) > _MOST_PROBLEMS)))
    if not entries:
        raise Invalid(_("There is no row under the headings."))
    return Table(entries, [each for each in headings if each and each not in fields])


def column_labels(character: Character, path: str) -> str:
    return ", ".join(dict.fromkeys(translate(each.meta.label) for each in _fields(character, path).values()))


def likeliest_list(text: str, character: Character) -> str:
    def matched(path: str) -> int:
        fields = _fields(character, path)
        with suppress(Invalid):
            found = (_under_headings(_lines(text, each), fields)[0] for each in ";\t,")
            return max(sum(name in fields for name in headings) for headings in found)
        return 0

    return max(catalogue.lists_of(game_of(character)), key=matched)


def as_cells(rows: Iterable[Row], columns: Sequence[str], character: Model) -> str:
    """With tabs between them, as a spreadsheet pastes them."""
    text = io.StringIO()
    for row in rows:
        field_types = field_types_of(type(row))
        cells = (translate(shown(field_types[name], getattr(row, name), character)) for name in columns)
        csv.writer(text, delimiter="\t").writerow(cell.replace("−", "-") for cell in cells)
    return text.getvalue()


def _fields(character: Character, path: str) -> dict[str, FieldType]:
    model = catalogue.list_named(game_of(character), path).type
    own = {} if model is str else field_types_of(model)
    return {"name": _NAME, **{name: own[name] for name in own if name not in ("id", "use")}, "about": _ABOUT}


def _key(text: str) -> str:
    return re.sub(r"[\s_]+", " ", search_key(text).replace("’", "'")).strip(" :")


def _matching(word: str, options: Iterable[tuple[object, Text]]) -> list[object]:
    """By id, then by label in either language, with or without its brackets."""
    wanted, listed = _key(word), list(options)

    def names(label: Text) -> set[str]:
        return {_key(form) for each in in_every_language(label) for form in (each, each.partition(" (")[0])}

    by_id = [value for value, _label in listed if _key(str(value)) == wanted]
    return by_id or [value for value, label in listed if wanted in names(label)]


def _lines(text: str, delimiter: str) -> list[Line]:
    reader = csv.reader(
        io.StringIO(unicodedata.normalize("NFC", text), newline=""),
        delimiter=delimiter,
        skipinitialspace=True,
    )
    lines, number = [], 1
    try:
        for cells in reader:
            if any(cell.count("\n") and delimiter in cell for cell in cells) and text.count('"') % 2:
                raise csv.Error  # a quote that never closes has swallowed the rows below
            if any(cells := [one_line(cell).strip() for cell in cells]):
                lines.append(Line(number, cells))
            number = reader.line_num + 1
    except csv.Error:
        raise Invalid(
            _("Line {line}: {cause}", line=number, cause=_("it cannot be read as a table"))
        ) from None
    return lines


def _under_headings(lines: list[Line], fields: Mapping[str, FieldType]) -> tuple[list[str], list[Line]]:
    """A title may stand above them, a long table may repeat them, and its last line may be a total."""
    labels = [(name, each.meta.label) for name, each in fields.items()]
    for at, line in enumerate(lines[:20]):
        headings = [str(next(iter(_matching(cell, labels)), cell)) if cell else "" for cell in line.cells]
        if "name" in headings:
            if twice := next((each for each in headings if each in fields and headings.count(each) > 1), ""):
                cause = _("the field “{name}” is given twice", name=fields[twice].meta.label)
                raise Invalid(_("Line {line}: {cause}", line=line.number, cause=cause))
            rows = [each for each in lines[at + 1 :] if each.cells not in (line.cells, ["```"])]
            return headings, rows[:-1] if rows and _key(rows[-1].cells[0]) in ("total", "totaux") else rows
    return [], []


def _entry(
    cells: list[str], headings: list[str], fields: Mapping[str, FieldType], character: Character, path: str
) -> CatalogueEntry:
    values: dict[str, object] = {}
    notes: list[str] = []
    for at, cell in enumerate(cells):
        heading = headings[at] if at < len(headings) else ""
        if cell and not heading:
            raise Invalid(_("“{value}” is in a column without a heading", value=excerpt(cell)))
        if cell and heading not in fields:
            notes.append(translate(_("{where}: {cause}", where=heading, cause=cell)))
        elif cell:
            values[heading] = cell_value(cell, fields[heading], character)
    if "name" not in values:
        raise Invalid(_("it has no name"))
    name, about = str(values.pop("name")), " · ".join(filter(None, [str(values.pop("about", "")), *notes]))
    entry = CatalogueEntry(path, name, about=about, values=values)
    catalogue.check(game_of(character), entry)
    return entry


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
        found = _matching(cell, ((each.value, each.label) for each in field_type.type))
        if not found:
            raise Invalid(not_among(cell, [translate(each) for each in field_type.type]))
        return found[0]
    if field_type.is_parsed:
        return re.sub(r"[.,]00?$", "", cell)
    among = field_type.meta.among
    return next(iter(_matching(cell, among(character))), cell) if among else cell


def _modifiers(cell: str, character: Character) -> Iterator[dict[str, object]]:
    """Physical DEF +3, Initiative −1."""
    for words in re.split(r"(?<=[0-9])\s*[,;·]\s*(?![0-9])", cell):
        found = re.fullmatch(r"(.+?)[\s:=]*([-+−–]\s*[0-9]+)", words)
        target = _matching(found[1], targets(character).items()) if found else []
        if not found or not target:
            raise Invalid(
                _("“{value}” is not a derived value followed by a number, such as +2", value=excerpt(words))
            )
        yield {"target": target[0], "amount": read_number(found[2])}
