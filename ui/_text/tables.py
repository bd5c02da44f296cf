"""Turns the rows of a spreadsheet into a list's entries: finds the headings, then reads each line."""

import csv
import io
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules._core import catalogue, money
from rules._core.catalogue import CatalogueEntry
from rules._core.game import game_of
from rules._model import limits
from rules._model.character import Character
from rules._model.errors import Invalid
from rules._model.field_types import FieldType, field_types_of
from rules._model.fields import FieldMeta
from rules._model.modifiers import RowModifier
from rules._model.parsing import search_key
from rules._model.text import Text, _, joined, one_line
from rules._model.validation_messages import excerpt
from ui._language import translate
from ui._text.spreadsheet import cell_value, label_key, matching_options, without_guard

NAME, DESCRIPTION, IGNORED = "name", "about", "-"
NOTED = "+"  # The column joins the description, after its heading.
_MOST_PROBLEMS, _TITLE_LINES = 8, 20


class Line(NamedTuple):
    number: int
    cells: list[str]


class ColumnPlan(NamedTuple):
    headings: Line | None
    uses: list[str]  # for each column: a field's name, one of the four above, or nothing


class ReadRows(NamedTuple):
    entries: list[CatalogueEntry]
    problems: dict[int, Text]  # by line; that of the whole table is at 0
    noted: list[str]  # the headings of the columns that went into descriptions

    def check(self) -> None:
        """Raises `Invalid`, naming each bad line."""
        lines = [
            _("Line {line}: {cause}", line=at, cause=why) if at else why for at, why in self.problems.items()
        ]
        if lines:
            raise Invalid(joined([*lines[:_MOST_PROBLEMS], "…" if len(lines) > _MOST_PROBLEMS else ""], "\n"))


def fields_of(character: Character, path: str) -> dict[str, FieldType]:
    model = catalogue.list_named(game_of(character), path).type
    own = {} if model is str else field_types_of(model)
    return {
        NAME: FieldType(FieldMeta("line", _("Name")), str),
        **{name: own[name] for name in own if name != "id" and own[name].meta.role not in ("use", "origin")},
        DESCRIPTION: FieldType(FieldMeta("line", _("Description")), str),
    }


def column_labels(character: Character, path: str) -> str:
    return ", ".join(
        dict.fromkeys(translate(each.meta.label) for each in fields_of(character, path).values())
    )


def tidy_lines(rows: Mapping[int, Sequence[str]]) -> list[Line]:
    tidied = (
        Line(at, [one_line(unicodedata.normalize("NFC", cell)).strip() for cell in cells])
        for at, cells in rows.items()
    )
    return [line for line in tidied if any(line.cells)]


def split_lines(text: str, delimiter: str) -> list[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows, number = {}, 1
    try:
        for cells in reader:
            if any(cell.count("\n") and delimiter in cell for cell in cells) and text.count('"') % 2:
                raise csv.Error  # A quote that never closes has swallowed the rows below.
            rows[number], number = list(map(without_guard, cells)), reader.line_num + 1
    except csv.Error:
        raise Invalid(
            _("Line {line}: {cause}", line=number, cause=_("it cannot be read as a table"))
        ) from None
    return tidy_lines(rows)


def guess_columns(lines: list[Line], character: Character, path: str) -> ColumnPlan | None:
    """Find the line of headings, which a title may precede. Return None if no line names the names."""
    fields = fields_of(character, path)
    labels = [(name, each.meta.label) for name, each in fields.items()]
    other_names = [(NAME, _("Item")), (NAME, catalogue.list_named(game_of(character), path).meta.label)]
    plans = []
    for line in lines[:_TITLE_LINES]:
        uses = [str(next(iter(matching_options(cell, labels)), NOTED)) if cell else "" for cell in line.cells]
        if NAME in uses:
            return ColumnPlan(line, uses)
        if uses[0] == NOTED and (matching_options(line.cells[0], other_names) or fields.keys() & set(uses)):
            plans.append(ColumnPlan(line, [NAME, *uses[1:]]))
    return max(plans, key=recognised, default=None)


def recognised(plan: ColumnPlan | None) -> int:
    return sum(use not in ("", NOTED, IGNORED) for use in plan.uses) if plan else 0


def read_rows(
    lines: list[Line], plan: ColumnPlan, character: Character, path: str, *, pasted: bool = False
) -> ReadRows:
    """A catalogue holds each name once, while rows that are pasted on a sheet may repeat."""
    fields, rows = fields_of(character, path), rows_under(lines, plan.headings)
    if problem := _problem_of(plan, fields, len(rows)):
        return ReadRows([], {0: problem}, [])
    read, seen = ReadRows([], {}, []), dict[str, tuple[int, CatalogueEntry]]()
    for line in rows:
        try:
            entry, noted = _entry(line.cells, plan, fields, character, path, pasted=pasted)
            first, earlier = seen.setdefault(search_key(entry.name), (line.number, entry))
            if earlier != entry and not pasted:
                raise Invalid(_("line {line} has the same name, with other values", line=first))
        except Invalid as error:
            read.problems[line.number] = error.message
            continue
        read.noted.extend(each for each in noted if each not in read.noted)
        if pasted or first == line.number:
            read.entries.append(entry)
    return read


def read_pasted(text: str, character: Character, path: str, columns: Sequence[str]) -> list[CatalogueEntry]:
    """Read cells under their headings, or else in the order of `columns`. Raises `Invalid`."""
    lines = split_lines(text, "\t")
    plan = guess_columns(lines, character, path)
    # A row's own cells may look like headings, but only a line of headings says “Name”.
    if not (
        plan
        and plan.headings
        and matching_options(plan.headings.cells[plan.uses.index(NAME)], [(NAME, _("Name"))])
    ):
        plan = ColumnPlan(None, list(columns))
    read = read_rows(lines, plan, character, path, pasted=True)
    read.check()
    return read.entries


def rows_under(lines: list[Line], headings: Line | None) -> list[Line]:
    """A long table may repeat its headings, and its last line may be a total."""
    if headings is None:
        return lines
    rows = [
        each
        for each in lines
        if each.number > headings.number and each.cells not in (headings.cells, ["```"])
    ]
    return rows[:-1] if rows and label_key(rows[-1].cells[0]) in ("total", "totaux") else rows


def _problem_of(plan: ColumnPlan, fields: Mapping[str, FieldType], rows: int) -> Text:
    if NAME not in plan.uses:
        return _("Say which column holds the names.")
    if twice := next(
        (use for use in plan.uses if use in fields and use != DESCRIPTION and plan.uses.count(use) > 1), ""
    ):
        return _("the field “{name}” is given twice", name=fields[twice].meta.label)
    if rows > limits.ROWS:
        return _("the list has more than {limit} rows", limit=limits.ROWS)
    return "" if rows else _("There is no row under the headings.")


def _entry(
    cells: list[str],
    plan: ColumnPlan,
    fields: Mapping[str, FieldType],
    character: Character,
    path: str,
    *,
    pasted: bool,
) -> tuple[CatalogueEntry, list[str]]:
    values: dict[str, object] = {}
    description, notes, noted = [], [], []
    for at, cell in enumerate(cells):
        use = plan.uses[at] if at < len(plan.uses) else ""
        heading = plan.headings.cells[at] if plan.headings and at < len(plan.headings.cells) else ""
        if not cell or use == IGNORED:
            continue
        if not use:
            raise Invalid(_("“{value}” is in a column without a heading", value=excerpt(cell)))
        if use in fields and fields[use].meta.role == "price" and fields[use].kind == "number":
            cell, use = _as_price(cell, use, fields[use], character)
        if use == DESCRIPTION:
            description.append(cell)
        elif use == NOTED:
            notes.append(translate(_("{where}: {cause}", where=heading, cause=cell)) if heading else cell)
            noted.append(heading)
        else:
            try:
                values[use] = cell_value(cell, fields[use], character)
            except Invalid:
                if fields[use].type is not RowModifier or pasted:
                    raise
                description.append(cell)  # People write effects in their own words.
                noted.append(heading)
    if NAME not in values:
        raise Invalid(_("it has no name"))
    entry = CatalogueEntry(
        path, str(values.pop(NAME)), about=" · ".join([*description, *notes]), values=values
    )
    catalogue.check(game_of(character), entry)
    return entry, list(filter(None, noted))


def _as_price(cell: str, use: str, field_type: FieldType, character: Character) -> tuple[str, str]:
    """A price in other money than the game's, or in words, is kept as a note. Return the cell and its use."""
    game = game_of(character)
    if (price := money.written_price(game, cell)) and price.currency is game.money[0]:
        return str(price.amount), use
    try:
        cell_value(cell, field_type, character)
    except Invalid:
        return cell, NOTED
    return cell, use
