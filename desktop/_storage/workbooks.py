"""Reads the cells of an Excel workbook, within bounds that keep its memory small."""

import warnings
from datetime import datetime
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

from rules._model import limits
from rules._model.errors import Invalid
from rules._model.text import _

MOST_UNPACKED_BYTES = 10_000_000
_LAST_ROW = 1_048_576  # of any workbook


def read_workbook(data: bytes) -> dict[str, dict[int, list[str]]]:
    """Return each visible sheet by its name, with its rows by their numbers. Raises `Invalid`."""
    import openpyxl  # It is slow to load, and few people need it.

    try:
        # No part can give more than it declares, so this bounds all that is read.
        if sum(part.file_size for part in ZipFile(BytesIO(data)).infolist()) > MOST_UNPACKED_BYTES:
            raise Invalid(
                _(
                    "once unpacked, this workbook is larger than {limit} MB",
                    limit=MOST_UNPACKED_BYTES // 1_000_000,
                )
            )
        with warnings.catch_warnings(action="ignore"):  # It warns of styles and extensions that it drops.
            book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
            return {
                sheet.title: _rows_of(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"
            }
    except Invalid:
        raise
    except Exception:  # openpyxl raises errors of every kind on a damaged file.
        raise Invalid(
            _("this is not a workbook that can be read: in the spreadsheet, save it as .xlsx")
        ) from None


def _rows_of(sheet: Any) -> dict[int, list[str]]:
    sheet.reset_dimensions()  # Those that it declares may be wrong, or stretched by mere formatting.
    rows: dict[int, list[str]] = {}
    for number, cells in enumerate(islice(sheet.iter_rows(), _LAST_ROW), 1):
        filled = [cell for cell in cells if cell.value is not None]
        if not filled:
            continue
        if filled[-1].column > limits.TABLE_COLUMNS or number > limits.TABLE_ROWS:
            raise Invalid(
                _(
                    "the cell {cell} of “{sheet}” is past the limit of {rows} rows and {columns} columns",
                    cell=filled[-1].coordinate,
                    sheet=sheet.title,
                    rows=limits.TABLE_ROWS,
                    columns=limits.TABLE_COLUMNS,
                )
            )
        rows[number] = [_text_of(cell) for cell in cells[: filled[-1].column]]
    return rows


def _text_of(cell: Any) -> str:
    """A cell reads as the spreadsheet shows it, so 15 % is 15."""
    value = cell.value
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value * 100 if '%' in cell.number_format else value:.15g}"
    return "" if value is None else str(value)
