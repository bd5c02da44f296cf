"""A game file's character at a glance: its summary, its stat block and its usual rolls."""

from collections.abc import Iterator, Sequence

from rules._core.actions import ActionKind, FollowUp, Topic
from rules._core.change_text import shown
from rules._core.game import Defender, Move, StatBlock, Summary
from rules._core.row_text import figures_text, prose_columns
from rules._game_files.actions import UNASKED, FileAction
from rules._game_files.layout import Layout
from rules._game_files.parameters import Parameter
from rules._game_files.sheet import SheetRules
from rules._game_files.source import TomlTable
from rules._model import paths
from rules._model.character import Character
from rules._model.text import Text, _, joined

_MOST_TESTS = 6


class Glance:
    def __init__(
        self, root: TomlTable, sheet: SheetRules, layout: Layout, actions: Sequence[FileAction]
    ) -> None:
        self._sheet, self._layout, self._actions = (
            sheet,
            layout,
            [each for each in actions if not each.is_hidden],
        )
        known = [
            *sheet.numbers,
            *sheet.derived,
            *(name for name, each in sheet.declared.items() if each.type == "dice"),
        ]
        visible = [each for each in sheet.derived if not sheet.is_hidden(each)]
        named = root.words("figures", [*known, *(sheet.lists if root.is_new else ())])
        self._figures = named or [each for each in visible if sheet.is_a_heros(each)][:3]
        self._of_foes = sheet.foe_table.words("figures", known) or [
            each for each in dict.fromkeys(known) if each in sheet.of_foes and not sheet.is_hidden(each)
        ]
        self._rolls = {name: roll for name in sheet.numbers if (roll := layout.roll_of(name))}

    def summary(self, character: Character) -> Summary:
        identity = (
            path
            for path in self._layout.arrangement.identity
            if self._sheet.applies(path.rpartition(".")[2], character)
        )
        words = [each for path in identity if (each := self._identity(character, path))]
        return Summary(
            joined(words, " · ") if words else "",
            self._sheet.gauges(character),
            self._figures_of(character)[:3],
        )

    def creation_figures(self, character: Character) -> list[tuple[Text, Text]]:
        return [self._figure(character, name) for name in self._figures[:6]]

    def usual_rolls(self, character: Character) -> list[FollowUp]:
        tests = {each.id for each in self._actions if each.roll.endings and not each.target}
        situation, values = self._sheet.situation(character), self._sheet.names.values
        best_first = sorted(self._rolls, key=lambda name: -values[name](situation))
        rolls = [self._rolls[name] for name in best_first if self._rolls[name].action in tests]
        for action in (each for each in self._actions if each.kind is ActionKind.TEST):
            for each in (one for one in action.parameters.values() if one.rows):
                fixed = each.rows.fixed.items() if each.rows else ()
                rolls += [FollowUp(row.text("name"), action.id, {each.id: key}) for key, row in fixed]
        return rolls[:3]

    def stat_block(self, character: Character) -> StatBlock:
        sheet = self._sheet
        situation, actions = (
            sheet.situation(character),
            {each.id: each for each in self._actions if each.is_for(character)},
        )
        rolled = [
            name
            for name, roll in self._rolls.items()
            if roll.action in actions and sheet.applies(name, character)
        ]
        best = sorted(rolled, key=lambda name: -sheet.names.values[name](situation))[:_MOST_TESTS]
        tests = [
            Move(roll.label, self._shown(character, sheet.path_of(name)), roll.action, roll.params)
            for name, roll in self._rolls.items()
            if name in best
        ]
        attacks, others = list[Move](), list[Move]()
        for action in actions.values():
            plain = Move(action.label, "", action.id, aimed=bool(action.target))
            if action.target.startswith("foe"):
                attacks += self._attacks(action, plain, character)
            elif action.topic not in (None, Topic.FIGHT):
                continue
            elif self._sheet.is_new and _needs_a_row(action):
                others += (each._replace(figures="") for each in self._attacks(action, plain, character))
            elif action.target or (
                action.rolls
                and action.kind not in UNASKED
                and action.id not in (each.action for each in tests)
            ):
                others.append(plain)
        return StatBlock(self._figures_of(character), tests, attacks, others, list(self._traits(character)))

    def tactic(self, character: Character, _defender: Defender[Character]) -> Sequence[Move]:
        """A file does not rank its attacks, so they go in the order of the sheet."""
        return self.stat_block(character).attacks

    def _attacks(self, action: FileAction, plain: Move, character: Character) -> list[Move]:
        """There is one for each row that it can take. An action that needs a row is nothing without one."""
        own: list[Parameter] = [
            each
            for each in action.parameters.values()
            if each.rows and not (each.side or each.every) and self._is_a_weapon(each)
        ]
        moves = []
        for each in own[: 1 if self._sheet.is_new else None]:
            table = self._layout.tables.get(each.rows.id) if each.rows and self._sheet.is_new else None
            for row in each.rows_of(character)[:_MOST_TESTS]:
                figures = figures_text(table, character, row, without=_bookkeeping(each)) if table else ""
                moves.append(
                    plain._replace(
                        label=paths.row_name(row),
                        figures=joined([action.label, figures], " · ")
                        if len(own) > 1
                        else figures or action.label,
                        params={each.id: row.id},
                    )
                )
        return moves or ([] if any(each.declared.is_required for each in own[:1]) else [plain])

    def _is_a_weapon(self, parameter: Parameter) -> bool:
        """A row that may only help a roll, such as a talent, is chosen in the form."""
        lists = (*self._sheet.bags, self._sheet.foe_table.raw.get("attacks"))
        is_needed = not self._sheet.is_new or parameter.declared.is_required
        return bool(is_needed or (parameter.rows and parameter.rows.id in lists))

    def _traits(self, character: Character) -> Iterator[Text]:
        """A foe's texts and rows are read at the table, without its sheet."""
        sheet = self._sheet
        for name, each in sheet.declared.items() if sheet.is_foe(character) else ():
            if name not in sheet.of_foes or sheet.is_hidden(name):
                continue
            if each.type in ("text", "prose", "choice") and (text := self._shown(character, each.path)):
                yield _("{where}: {cause}", where=each.label, cause=text)
            elif each.type == "list" and name != sheet.foe_table.raw.get("attacks"):
                for row in sheet.lists[name].rows(character):
                    texts = (row.__dict__[key] for key in prose_columns(self._layout.tables[name], type(row)))
                    about = joined(texts, " ")
                    yield _("{label} ({name})", label=row.name, name=about) if about.values else row.name

    def _figures_of(self, character: Character) -> list[tuple[Text, Text]]:
        names = self._of_foes if self._sheet.is_foe(character) else self._figures
        return [
            self._figure(character, name)
            for name in names
            if self._sheet.applies(name, character) or self._sheet.is_foe(character)
        ]

    def _figure(self, character: Character, name: str) -> tuple[Text, Text]:
        if rules := self._sheet.lists.get(name):
            rows = [paths.row_name(row) for row in rules.rows(character)]
            return self._sheet.declared[name].label, joined(rows) if rows else "—"
        return self._sheet.names.values[name].label, self._shown(character, self._sheet.path_of(name))

    def _identity(self, character: Character, path: str) -> Text:
        """A number says what it is: « Niveau 3 »."""
        name, text = path.rpartition(".")[2], self._shown(character, path)
        is_a_number = self._sheet.is_new and name in self._sheet.numbers
        return joined(self._figure(character, name), "\u00a0") if is_a_number else "" if text == "—" else text

    def _shown(self, character: Character, path: str) -> Text:
        if path.startswith("derived."):
            return self._sheet.figures(character).derived(path.removeprefix("derived.")).shown
        return shown(paths.field_type_at(character, path), paths.get(character, path))


def _bookkeeping(parameter: Parameter) -> tuple[str, ...]:
    """Where a row has computed figures, those are all that the board needs of it."""
    columns = parameter.rows.columns if parameter.rows else {}
    stored = tuple(name for name, each in columns.items() if each.type != "computed")
    return stored if len(stored) < len(columns) else ()


def _needs_a_row(action: FileAction) -> bool:
    """Fixed rows are too many to list, and are chosen in the form."""
    rows = (
        each
        for each in action.parameters.values()
        if each.rows and not (each.rows.fixed or each.side or each.every)
    )
    return any(each.declared.is_required for each in rows)
