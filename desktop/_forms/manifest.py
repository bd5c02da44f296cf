"""What a form carries so that it can be read back, whatever the sheet looks like by then."""

from pydantic import BaseModel

from ui._form_field import FormField


class SheetForm(BaseModel, defer_build=True):
    character: str  # its id
    prefix: str  # of its fields' names, when the PDF holds several sheets
    fields: list[FormField]


class Manifest(BaseModel, defer_build=True):
    id: str  # of this printing
    sheets: list[SheetForm]
    # In Firefox, the number of a form from 4c77181 stays one box behind the ticks.
    number_lags: bool = True
