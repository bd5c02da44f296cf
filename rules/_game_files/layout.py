"""A game file's arrangement: its own sections, then one for whatever they leave out."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from rules._core.actions import FollowUp
from rules._core.arrangement import (
    Arrangement,
    Block,
    Fields,
    Gauges,
    Prose,
    Score,
    Scores,
    Section,
    States,
    Table,
    Track,
)
from rules._game_files.actions import FileAction
from rules._game_files.sheet import SheetRules
from rules._game_files.source import TomlTable
from rules._model.character import moved_key
from rules._model.parsing import search_key
from rules._model.text import _

VITALS = "condition"  # the first section, which the screen has in its header
_OURS = (VITALS, "portrait", "player", "rules", "house_rules", "notes")


class Layout:
    def __init__(self, root: TomlTable, sheet: SheetRules, actions: Sequence[FileAction]) -> None:
        self._sheet, self._actions = sheet, [each for each in actions if not each.target]
        declared, self._known = sheet.declared, [*sheet.declared, *sheet.derived]
        identity = root.words(
            "identity", [name for name, each in declared.items() if each.type in ("text", "choice", "number")]
        )
        in_header = [each.id for each in sheet.top if each.type == "gauge" or "gauge" in each.table.raw]
        self._left = dict.fromkeys(
            name for name in self._leaves(self._known) if name not in (*identity, *in_header)
        )
        sections = [Section(VITALS, _("Condition"), [Gauges(), States()], play=True)]
        sections += [self._section(key, each) for key, each in root.table("sections").entries()]
        sections += self._others(any_declared=len(sections) > 1)
        if (bag := sheet.bags[0]) not in (each.id for each in sheet.top):
            key = moved_key("bag") if any(each.id == "bag" for each in sections) else "bag"
            sections.append(Section(key, _("Bag"), [Table(bag)], unused_hidden=True))
        in_play = [
            each.path
            for each in declared.values()
            if each.type == "flag" or each.table.get("in_play", bool, False)
        ]
        in_play += [
            f"{top.id}.{each.id}"
            for top in sheet.top
            if top.type == "list"
            for each in top.inner
            if each.table.get("in_play", bool, each.id == "quantity")
        ]
        in_play.append(f"{sheet.bags[0]}.quantity")
        self.arrangement = Arrangement(
            sorted(sections, key=lambda each: not each.play), list(map(sheet.path_of, identity)), in_play
        )

    def roll_of(self, name: str) -> FollowUp | None:
        """The first action that asks for one of several scores, this one among them."""
        for action in self._actions:
            for each in action.parameters:
                if each.type == "score" and name in each.options and action.rolls:
                    return FollowUp(self._sheet.names.values[name].label, action.id, {each.id: name})
        return None

    def _leaves(self, names: Sequence[str]) -> Iterator[str]:
        for name in names:
            declared = self._sheet.declared.get(name)
            yield from (
                (each.id for each in declared.inner) if declared and declared.type == "group" else [name]
            )

    def _section(self, key: str, table: TomlTable) -> Section:
        table.only("label", "show", "play", "column", "private", "across")
        if key in _OURS:
            raise table.error(_("Feuillet keeps the name “{name}” for itself; choose another", name=key))
        column, private = max(0, min(table.get("column", int, 0), 4)), table.get("private", bool, False)
        blocks = self._blocks(table.words("show", self._known), max(1, min(table.get("across", int, 1), 6)))
        return Section(
            key, table.text("label"), blocks, table.get("play", bool, not private), private, private, column
        )

    def _others(self, *, any_declared: bool) -> Iterator[Section]:
        """With no section of the author's, figures and lists go on the first page, in two columns."""
        own = [each for each in self._sheet.top if each.type in ("group", "list", "prose")]
        parts = [(each.id, each.label, list(self._leaves([each.id])), each.type) for each in own]
        apart = {name for _key, _label, names, _kind in parts for name in names}
        parts.insert(0, ("figures", _("Figures"), [each for each in self._left if each not in apart], ""))
        parts.sort(key=lambda each: ("group", "", "list", "prose").index(each[3]))
        for at, (key, label, names, kind) in enumerate(parts):
            if blocks := self._blocks([each for each in names if each in self._left], 1):
                play, column = (
                    not any_declared and kind != "prose",
                    1 + at % 2 if kind in ("group", "") else 0,
                )
                yield Section(
                    f"other_{key}" if any_declared else key,
                    label,
                    blocks,
                    play,
                    kind == "prose",
                    kind == "prose",
                    column,
                )

    def _blocks(self, names: Sequence[str], across: int) -> list[Block]:
        sheet, blocks = self._sheet, list[Block]()
        shown = [name for name in self._leaves(names) if self._left.pop(name, False) is None]
        for kind, run in groupby(
            shown, lambda name: sheet.declared[name].type if name in sheet.declared else "number"
        ):
            if kind == "number":
                blocks.append(
                    Scores([Score(sheet.path_of(name), roll=self.roll_of(name)) for name in run], across)
                )
            elif kind in ("track", "list", "prose"):
                blocks += map(self._block, run)
            else:
                blocks.append(Fields(list(map(sheet.path_of, run)), min(across, 4) if kind == "flag" else 1))
        return blocks

    def _block(self, name: str) -> Block:
        declared = self._sheet.declared[name]
        if declared.type == "track":
            most = declared.table.raw["max"]
            return Track(name, self._sheet.path_of(search_key(most)) if isinstance(most, str) else int(most))
        if declared.type == "prose":
            return Prose(name)
        uses = [
            (action.id, each.id)
            for action in self._actions
            for each in action.parameters
            if each.type == "row" and each.path == name
        ]
        return Table(
            name,
            ["name", *(each.id for each in declared.inner)],
            partial(_row_roll, *uses[0]) if uses else None,
        )


def _row_roll(action_id: str, parameter: str, _character: Any, row: Any) -> FollowUp:
    return FollowUp(row.name, action_id, {parameter: row.id})
