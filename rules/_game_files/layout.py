"""A game file's arrangement: its own sections, then one for whatever they leave out, then a foe's."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby

from rules._core.actions import FollowUp
from rules._core.arrangement import (
    Actions,
    Arrangement,
    Block,
    Fields,
    Gauges,
    Meter,
    Prose,
    Score,
    Scores,
    Section,
    States,
    Table,
)
from rules._core.game import Gauge
from rules._game_files import keys
from rules._game_files.actions import FileAction
from rules._game_files.calculations import kind_of
from rules._game_files.formulas import read_condition
from rules._game_files.grants import Grants
from rules._game_files.models import kept_name
from rules._game_files.row_blocks import RowBlock
from rules._game_files.source import TomlTable
from rules._model.caching import cached_per_character
from rules._model.character import Character, moved_key
from rules._model.text import Text, _

VITALS = "condition"  # the first section, which the screen has in its header
_OURS = (VITALS, "portrait", "player", "rules", "house_rules", "notes")


class Layout:
    def __init__(self, root: TomlTable, grants: Grants, actions: Sequence[FileAction]) -> None:
        self._sheet = sheet = grants.rules.sheet
        self._actions = {each.id: each for each in actions if root.is_new or not each.target}
        self.tables = {name: RowBlock(each, grants, actions).table for name, each in sheet.lists.items()}
        self._conditions: dict[str, Callable[[Character], bool]] = {
            f"action:{name}": each.is_for for name, each in self._actions.items()
        }
        names = [*sheet.declared, *sheet.derived]
        simple = [name for name, each in sheet.declared.items() if each.type in ("text", "choice", "number")]
        identity = root.words("identity", [*simple, *(sheet.derived if root.is_new else ())])
        in_header = [name for name, each in sheet.meters.items() if each.is_in_header]
        shown = [
            each
            for each in self._leaves(names)
            if each not in (*identity, *in_header) and not sheet.is_hidden(each)
        ]
        self._left = dict.fromkeys(each for each in shown if sheet.is_a_heros(each))
        sections = [Section(VITALS, _("Condition"), [Gauges(), States()], play=True)]
        for key, table in root.table("sections").entries():
            with table.noting():
                sections.append(self._section(key, table, [*names, *(self._actions if root.is_new else ())]))
        sections += self._others(any_declared=len(sections) > 1)
        if (bag := sheet.bags[0]) not in sheet.declared:
            key = moved_key("bag") if any(each.id == "bag" for each in sections) else "bag"
            sections.append(Section(key, _("Bag"), [Table(bag)], unused_hidden=True))
        if sheet.has_foes_apart:
            sections += self._of_foes(sections, shown)
        self._conditions |= {sheet.path_of(name): partial(sheet.applies, name) for name in names}
        self._conditions |= {each.path: sheet.is_foe for each in sheet.stand_ins.values()}
        self.arrangement = Arrangement(
            sorted(sections, key=lambda each: not each.play),
            list(map(sheet.path_of, identity)),
            list(self._in_play()),
            cached_per_character(self._shows) if root.is_new else None,
        )

    def roll_of(self, name: str) -> FollowUp | None:
        """It is the first action that asks for one of several scores, this one among them."""
        for action in (each for each in self._actions.values() if not (each.is_hidden or each.target)):
            for each in action.parameters.values():
                if each.type == "score" and name in each.declared.options and action.rolls:
                    return FollowUp(self._sheet.names.values[name].label, action.id, {each.id: name})
        return None

    def _shows(self, character: Character, key: str) -> bool:
        return key not in self._conditions or self._conditions[key](character)

    def _in_play(self) -> Iterator[str]:
        sheet = self._sheet
        for each in sheet.declared.values():
            if each.type == "flag" or each.table.get("in_play", bool, False):
                yield each.path
        for rules in sheet.lists.values():
            for name, each in rules.columns.items():
                usual = each.type in ("flag", "gauge", "track") or each.table.raw.get("role") == "quantity"
                if each.table.get("in_play", bool, usual if sheet.is_new else name == "quantity"):
                    yield f"{rules.id}.{name}"
        yield f"{sheet.bags[0]}.quantity"

    def _leaves(self, names: Sequence[str]) -> Iterator[str]:
        for name in names:
            declared = self._sheet.declared.get(name)
            yield from (
                (each.id for each in declared.inner) if declared and declared.type == "group" else [name]
            )

    def _section(self, key: str, table: TomlTable, known: Sequence[str]) -> Section:
        if key in _OURS:
            raise table.error(kept_name(key))
        column, private = (
            max(0, min(table.only(keys.SECTION).get("column", int, 0), 4)),
            table.get("private", bool, False),
        )
        names = list(self._leaves(table.words("show", known)))
        # A section with a condition may repeat what another shows, for other characters.
        shown = [
            each
            for each in names
            if self._left.pop(each, False) is None or self._is_action(each) or "when" in table
        ]
        blocks = self._blocks(shown, max(1, min(table.get("across", int, 1), 6)), is_wide=not column)
        self._conditions[f"section:{key}"] = partial(
            self._sheet.holds, read_condition(self._sheet.names, table)
        )
        play, icon = table.get("play", bool, not private), table.option("icon", keys.ICONS)
        return Section(
            key,
            table.text("label"),
            blocks,
            play,
            private,
            private,
            column,
            icon=icon,
            tab=table.text("tab", ""),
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
                is_prose, column = kind == "prose", 1 + at % 2 if kind in ("group", "") else 0
                key = f"other_{key}" if any_declared else key
                yield Section(
                    key, label, blocks, not any_declared and not is_prose, is_prose, is_prose, column
                )

    def _of_foes(self, heroes: Sequence[Section], shown: Sequence[str]) -> list[Section]:
        """A foe has none of a hero's sections, but one for its figures and one for each of its lists."""
        sheet = self._sheet
        for key in (f"section:{each.id}" for each in heroes[1:]):
            self._conditions[key] = partial(self._is_for_a_hero, self._conditions.get(key))
        names = [each for each in shown if sheet.is_a_foes(each) and each not in sheet.stand_ins]
        lists = [each for each in names if each in sheet.lists]
        figures = self._blocks(
            sorted(
                (each for each in names if each not in lists), key=lambda each: self._kind(each) != "number"
            ),
            6,
        )
        scores = [Score(each.path) for each in sheet.stand_ins.values()]
        if figures and isinstance(figures[0], Scores):
            scores += figures.pop(0).scores  # type: ignore[union-attr]
        sections = [
            Section(
                moved_key("foe"),
                _("Figures"),
                [*([Scores(scores, 6)] if scores else []), *figures],
                play=True,
                icon="shield",
            )
        ]
        sections += [
            Section(moved_key(each), sheet.declared[each].label, [self.tables[each]], play=True)
            for each in lists
        ]
        self._conditions |= {f"section:{each.id}": sheet.is_foe for each in sections}
        return sections

    def _is_for_a_hero(self, condition: Callable[[Character], bool] | None, character: Character) -> bool:
        return not self._sheet.is_foe(character) and (condition is None or condition(character))

    def _is_action(self, name: str) -> bool:
        return name not in self._sheet.declared and name not in self._sheet.derived

    def _kind(self, name: str) -> str:
        if name in self._sheet.derived:
            return "line" if kind_of(self._sheet.derived[name]) == "text" else "number"
        return "action" if self._is_action(name) else self._sheet.declared[name].type

    def _blocks(self, names: Sequence[str], across: int, *, is_wide: bool = False) -> list[Block]:
        sheet, blocks = self._sheet, list[Block]()
        for kind, run in groupby(names, self._kind):
            if kind in ("number", "line"):
                scores = [
                    Score(sheet.path_of(name), roll=self.roll_of(name), about=self._hint(name))
                    for name in run
                ]
                blocks.append(Scores(scores, across if kind == "number" else 1))
            elif kind == "action":
                ids = list(run)
                blocks.append(Actions(ids, min(len(ids), 4 if is_wide else 2)))
            elif kind in ("gauge", "track", "list", "prose"):
                blocks += map(self._block, run)
            else:
                blocks.append(
                    Fields(
                        list(map(sheet.path_of, run)),
                        min(across, 6 if is_wide and sheet.is_new else 4) if kind == "flag" else 1,
                    )
                )
        return blocks

    def _hint(self, name: str) -> Text:
        return self._sheet.derived[name].text("hint", "") if name in self._sheet.derived else ""

    def _block(self, name: str) -> Block:
        if name in self._sheet.meters:
            is_clock = self._sheet.declared[name].table.option("look", ("boxes", "clock"), "boxes") == "clock"
            return Meter(name, partial(self._gauge, name), is_clock)
        return self.tables.get(name) or Prose(name)

    def _gauge(self, name: str, character: Character) -> Gauge:
        return self._sheet.meters[name].gauge(self._sheet.situation(character))
