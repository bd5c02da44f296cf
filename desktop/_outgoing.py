"""A character's file as it leaves this computer."""

from collections.abc import Collection

from desktop._storage.file_format import FileContent
from rules._core.withholding import withhold
from rules._model.character import Character
from ui._language import translate


def as_sent(stored: FileContent, without: Collection[str], kept: Collection[str] = ()) -> FileContent:
    """Leave those sections out, and say so, so that nothing erases them when the file comes back."""
    assert isinstance(stored.value, Character)
    sent, left_out = withhold(stored.value, without, translate, kept)
    return stored._replace(value=sent, withheld={**stored.withheld, **{path: {} for path in left_out}})
