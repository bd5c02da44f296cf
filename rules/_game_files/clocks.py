"""The clocks of a character's notebook, as a list that an action can choose from and move."""

from collections.abc import Sequence
from typing import Any

from rules._game_files.fields import Declared
from rules._game_files.lists import ListRules
from rules._game_files.source import TomlTable
from rules._model.character import Character, lore_of, moved_key
from rules._model.field_types import field_types_of
from rules._model.lore import Lore, LoreKind
from rules._model.text import _


class Clocks(ListRules):
    def __init__(self, table: TomlTable, model: type[Character]) -> None:
        blank = table.inner({})
        columns = [
            Declared(name, name, "number", field_types_of(Lore)[name].meta.label, blank, None)
            for name in ("filled", "size")
        ]
        path = moved_key("lore") if moved_key("lore") in model.model_fields else "lore"
        super().__init__(Declared("clocks", path, "list", _("Clocks"), blank, None, columns))

    def rows(self, character: Character) -> Sequence[Any]:
        return [each for each in lore_of(character) if each.kind is LoreKind.CLOCK]
