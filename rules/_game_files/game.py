"""Puts the parts of a game file together."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from rules._core.actions import ActionKind, FollowUp
from rules._core.change_text import shown
from rules._core.creation import Creation
from rules._core.game import (
    Defender,
    Experience,
    FoeForm,
    Game,
    GameFile,
    GameInfo,
    Move,
    StatBlock,
    Summary,
    checksum_of,
)
from rules._game_files.actions import FileAction
from rules._game_files.content import Content
from rules._game_files.effects import Assignments, Conditional
from rules._game_files.fields import model_of
from rules._game_files.layout import Layout
from rules._game_files.sheet import SheetRules, colour_in
from rules._game_files.source import TomlTable, read_source
from rules._game_files.steps import Steps
from rules._model import paths
from rules._model.character import Character
from rules._model.fields import Params
from rules._model.text import Text, _, both_languages, in_two_languages, joined

FORMAT = 1
_KEYS = (
    *("format", "id", "title", "short_title", "blurb", "accent", "attribution", "font", "frame", "identity"),
    *("figures", "money", "names", "experience", "fields", "groups", "lists", "tables", "derived", "states"),
    *("warnings", "actions", "consequences", "foe", "sections", "steps", "rules", "catalogue", "suggestions"),
    *("starts", "example"),
)
_MOST_TESTS = 6


def heading_of(text: str) -> tuple[str, GameInfo]:
    """Its id and what is shown of it, without compiling it."""
    return _heading(read_source(text))


def compile_game(text: str) -> Game[Character]:
    """Raises `Invalid`, with the line and the cause."""
    root = read_source(text)
    game_id, info = _heading(root)
    sheet = SheetRules(root.only(*_KEYS), checksum_of(text))
    consequences = [Conditional(each, sheet, sheet.names) for each in root.tables("consequences")]
    actions = [FileAction(name, each, sheet, consequences) for name, each in root.table("actions").entries()]
    for at, action in enumerate(actions):
        if action.kind and action.kind in [each.kind for each in actions[:at]]:
            raise root.error(_("another action has that kind already"), "actions", action.id, "kind")
    layout = Layout(root, sheet, actions)
    steps, board = Steps(root, sheet, layout), _Board(root, sheet, layout, actions)
    content = cache(lambda: Content(root, sheet, game))
    game: Game[Character] = Game(
        game_id,
        info,
        Creation(steps.steps, board.creation_figures, board.usual_rolls),
        layout.arrangement,
        sheet.model,
        sheet.derive,
        sheet.states,
        lambda character: [*sheet.warnings(character), *steps.notices(character, over=True)],
        partial(steps.notices, over=False),
        board.summary,
        [each.for_one() for each in actions if not each.target],
        _foe_form(root.table("foe"), sheet),
        [(in_two_languages(key), root.table("rules").text(key)) for key in root.table("rules").raw],
        [each.for_two() for each in actions if each.target],
        stat_block=board.stat_block,
        # In a game without turns, foes do not strike back by the same rule.
        tactic=board.tactic if ActionKind.INITIATIVE in (each.kind for each in actions) else None,
        money=sheet.money,
        belongings=sheet.bags,
        consumables=[each.id for each in sheet.top if each.table.get("usable", bool, False)],
        experience=_experience(root.table("experience"), sheet),
        file=GameFile(
            text,
            checksum_of(text),
            root.word("font", ("cinzel", "garamond", "sans"), "cinzel"),
            root.word("frame", ("corners", "steps", "bands"), "corners"),
            lambda: content().catalogue,
            lambda: content().example,
        ),
    )
    board.summary(game.character())
    return game


def check_whole(game: Game[Character]) -> None:
    """Reads what `compile_game` leaves for later."""
    assert game.file
    game.file.catalogue()
    game.derive(game.file.example())


def _heading(root: TomlTable) -> tuple[str, GameInfo]:
    if root.get("format", int) != FORMAT:
        raise root.error(
            _(
                "this Feuillet reads format {format} of game files; a later one needs an update",
                format=FORMAT,
            ),
            "format",
        )
    title = both_languages(root.get("title", str))[0]
    info = GameInfo(
        title,
        both_languages(root.get("short_title", str, title))[0],
        root.text("blurb", ""),
        _dark_enough(colour_in(root, "accent", "#3d4f66")),
        root.text("attribution", ""),
    )
    return root.check_id(root.get("id", str), "id"), info


def _dark_enough(colour: str) -> str:
    """Text is printed in it, so it is darkened to a contrast of 6 to 1 on white."""
    parts = list(bytes.fromhex(colour[1:]))
    while (
        sum(
            weight * ((each / 255 + 0.055) / 1.055) ** 2.4
            for weight, each in zip((0.2126, 0.7152, 0.0722), parts, strict=True)
        )
        > 0.122
    ):
        parts = [int(each * 0.96) for each in parts]
    return f"#{bytes(parts).hex()}"


def _foe_form(table: TomlTable, sheet: SheetRules) -> FoeForm[Character]:
    simple = [
        name for name, each in sheet.declared.items() if each.type in ("number", "flag", "choice", "text")
    ]
    names = (
        table.only("fields", "set").words("fields", simple)
        if "fields" in table.raw
        else [each for each in sheet.numbers if each in simple][:8]
    )
    asked, preset = [sheet.declared[name] for name in names], Assignments(table, sheet, sheet.names)

    def make(params: Any) -> Character:
        character: Character = preset.apply(sheet.situation(sheet.model(creating=False)))[0].character
        for each in asked:
            character = paths.put(character, each.path, getattr(params, each.id))
        return character

    return FoeForm(model_of("FoeFigures", Params, asked), make)


def _experience(table: TomlTable, sheet: SheetRules) -> Any:
    if not table.only("label", "earned", "spent").raw:
        return None
    label, formulas = (
        table.text("label"),
        [sheet.names.read(table, "earned"), sheet.names.read(table, "spent", 0)],
    )
    return lambda character: Experience(label, *(each.whole(sheet.situation(character)) for each in formulas))


class _Board:
    """A character at a glance."""

    def __init__(
        self, root: TomlTable, sheet: SheetRules, layout: Layout, actions: Sequence[FileAction]
    ) -> None:
        self._sheet, self._layout, self._actions = sheet, layout, actions
        self._figures = root.words("figures", sheet.numbers) or list(sheet.derived)[:3]
        self._rolls = {name: roll for name in sheet.numbers if (roll := layout.roll_of(name))}

    def summary(self, character: Character) -> Summary:
        identity = (self._shown(character, path) for path in self._layout.arrangement.identity)
        return Summary(
            joined(words, " · ") if (words := [each for each in identity if each]) else "",
            self._sheet.gauges(character),
            self._figures_of(character, self._figures[:3]),
        )

    def creation_figures(self, character: Character) -> list[tuple[Text, Text]]:
        return self._figures_of(character, self._figures[:6])

    def usual_rolls(self, character: Character) -> list[FollowUp]:
        tests = {each.id for each in self._actions if each.is_a_test}
        return [each for each in self._rolls.values() if each.action in tests][:3]

    def stat_block(self, character: Character) -> StatBlock:
        situation, values = self._sheet.situation(character), self._sheet.names.values
        best = sorted(self._rolls, key=lambda name: -values[name](situation))[:_MOST_TESTS]
        tests = [
            Move(roll.label, self._shown(character, self._sheet.path_of(name)), roll.action, roll.params)
            for name, roll in self._rolls.items()
            if name in best
        ]
        attacks, others = list[Move](), list[Move]()
        for action in self._actions:
            rows = [
                Move(paths.row_name(row), action.label, action.id, {each.id: row.id}, aimed=True)
                for each in action.parameters
                if each.type == "row" and not each.table.raw.get("of_target")
                for row in getattr(character, each.path)[:_MOST_TESTS]
            ]
            if action.target == "foe":
                attacks += rows or [Move(action.label, "", action.id, aimed=True)]
            elif action.target or (
                action.rolls
                and action.kind is not ActionKind.INITIATIVE
                and action.id not in (each.action for each in tests)
            ):
                others.append(Move(action.label, "", action.id, aimed=bool(action.target)))
        return StatBlock(self._figures_of(character, self._figures), tests, attacks, others)

    def tactic(self, character: Character, _defender: Defender[Character]) -> Sequence[Move]:
        """A file does not rank its attacks, so they go in the order of the sheet."""
        return self.stat_block(character).attacks

    def _figures_of(self, character: Character, names: Sequence[str]) -> list[tuple[Text, Text]]:
        return [
            (self._sheet.names.values[name].label, self._shown(character, self._sheet.path_of(name)))
            for name in names
        ]

    def _shown(self, character: Character, path: str) -> Text:
        if path.startswith("derived."):
            return self._sheet.derive(character)[path.removeprefix("derived.")].shown
        return shown(paths.field_type_at(character, path), paths.get(character, path))
