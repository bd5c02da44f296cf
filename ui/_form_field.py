"""A field of a fillable PDF. The list of them is attached to it, and says how to read it back."""

from typing import Literal, NamedTuple, TypeAlias

from pydantic import JsonValue

# A stored value; a box of a number's track; whether a list holds an item; the names of a list's rows;
# more text for a long one; a cell of a new row; or what the viewer works out, which is never read.
Role: TypeAlias = Literal["value", "box", "member", "names", "append", "new", "computed"]
Look: TypeAlias = Literal["number", "line", "prose", "tick"]
TICKED, MANIFEST = "Yes", "form.feuillet"


class FormField(NamedTuple):
    name: str
    role: Role
    look: Look
    path: str = ""
    label: str = ""
    first: str = ""  # what it holds when it is printed
    step: int = 1  # what one more box adds to its number
    item: JsonValue = None  # a member: the word, or the row, which is known by its first field
    relative: bool = False
    inputs: tuple[str, ...] = ()  # it shows `table[the sum of these fields]`
    table: tuple[str, ...] = ()


def tidy_answer(text: str) -> str:
    """Viewers end lines as they please."""
    return "\n".join(text.splitlines()).strip()
