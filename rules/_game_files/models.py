"""The classes that a game file's characters and rows are built on."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, Self

from rules._game_files.source import TomlTable
from rules._game_files.syntax import KEYWORDS
from rules._model import fields
from rules._model.belongings import Belonging
from rules._model.character import Character, moved_key
from rules._model.fields import Model, Row
from rules._model.modifiers import HasModifiers
from rules._model.text import Text, _
from rules._model.uses import Usable

MEMORY = moved_key("memory")  # what `settling.py` must remember to take a choice back
_RESERVED = (
    *KEYWORDS,
    "it",
    "total",
    "target",
    "derived",
    "states",
    "warnings",
    "foes",
    "boxes",
    "more",
    "d",
)
_RESERVED_LATER = ("foe", "previous", "shared", "clocks", "self", "entry", "rule", "tags")
# Feuillet took these names after `format = 1` was released, so a file may have its own use for them.
TAKEN_LATER = ("form_returns", "companions", "goal", "lore", "use", "price", "origin")


class Hooks(NamedTuple):
    settle: Callable[[Any, Any], Any]  # from the character before an edit, if any, and after it
    suspends: Callable[[Any, Any], Text]


# They are kept beside the classes, since any name on those would be lost to the authors.
HOOKS: dict[type[Character], Hooks] = {}


class NoHouseRules(Model):
    pass


class FileCharacter(Character):
    options: NoHouseRules = fields.part(_("House rules"))

    def model_post_init(self, context: object) -> None:
        """It names the version that it was read with. One that named none is new, or was written by hand."""
        self.__dict__["definition"] = type(self).model_fields["definition"].default
        if "definition" not in self.model_fields_set and (hooks := HOOKS.get(type(self))):
            self.__dict__.update(hooks.settle(None, self.model_copy()).__dict__)

    def replace(self, **changes: object) -> Self:
        """Whatever way a choice is changed, what it gives follows."""
        changed, hooks = super().replace(**changes), HOOKS.get(type(self))
        return hooks.settle(self, changed) if hooks else changed

    def suspends(self, owner: HasModifiers) -> Text:
        return hooks.suspends(self, owner) if (hooks := HOOKS.get(type(self))) else ""


class Lost(Model):
    """A gauge stores what is lost, so that it stays full when its maximum rises."""

    lost: int = fields.count(_("Points lost"), role="lost")


class LostSinceTheStart(Model):
    """One that starts below its maximum can also gain."""

    lost: int = fields.number(_("Points lost"), role="lost")


class NamedRow(Row, HasModifiers, Usable):
    name: str = fields.line(_("Name"))


class BagRow(NamedRow, Belonging):
    pass


class PlainItem(BagRow):
    """A game that declares no bag gets a list of these."""

    quantity: int = fields.count(_("Quantity"), 1, role="quantity")
    note: str = fields.line(_("Note"), role="note", story=True)


def check_name(name: str, table: TomlTable, model: type[Model] = Model, *more: str) -> None:
    taken = hasattr(model, name) or name in model.model_fields or name.startswith("model_")
    reserved = (*_RESERVED, *((*_RESERVED_LATER, *more) if table.is_new else ()))
    if (taken and name not in TAKEN_LATER) or name in reserved or re.fullmatch(r"d([0-9]+|f)", name):
        raise table.error(kept_name(name))


def kept_name(name: str) -> Text:
    return _("Feuillet keeps the name “{name}” for itself; choose another", name=name)
