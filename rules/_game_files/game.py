"""Puts the parts of a game file together."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal, cast

from rules._core.actions import ActionKind, NothingShared
from rules._core.creation import Creation
from rules._core.game import Experience, Game, GameFile, GameInfo, checksum_of
from rules._game_files import keys
from rules._game_files.action_book import ActionBook
from rules._game_files.adoption import adopt
from rules._game_files.bonuses import targets_of
from rules._game_files.checking import check_entries
from rules._game_files.circles import check_circles
from rules._game_files.content import Content
from rules._game_files.entries import Entries
from rules._game_files.foes import foe_form
from rules._game_files.formulas import read_formula
from rules._game_files.glance import Glance
from rules._game_files.grants import Grants
from rules._game_files.heading import read_heading
from rules._game_files.kinds import kinds_in
from rules._game_files.layout import Layout
from rules._game_files.models import HOOKS, Hooks
from rules._game_files.scene import Rules
from rules._game_files.settling import settle, without_list
from rules._game_files.sheet import SheetRules
from rules._game_files.source import TomlTable, gathering, read_source
from rules._game_files.states import StateRules
from rules._game_files.steps import Steps
from rules._model import fields
from rules._model.caching import cached_by_identity
from rules._model.character import Character
from rules._model.installation import SHARED_SHEET
from rules._model.modifiers import Target
from rules._model.text import _, both_languages, in_two_languages

_ASSEMBLED: dict[Game[Character], "_Assembly"] = {}


def compile_game(text: str, included: Mapping[str, str] | None = None) -> Game[Character]:
    """Raises `Invalid`, with the line and the cause of every fault, those of the `included` texts too."""
    root = read_source(text)
    with gathering(root):
        game_id, info = read_heading(root)
        root.reading.kinds.update(kinds_in(root.raw))
        assembly = _Assembly(root, text, game_id, info)
        if included is not None:
            assembly.rules.entries.include(included)
        if root.reading.faults and (included is not None or not assembly.rules.entries.included):
            assembly.check()
    _ASSEMBLED[assembly.game] = assembly
    return assembly.game


def check_whole(game: Game[Character]) -> None:
    """Read what `compile_game` leaves for later."""
    assembly = _ASSEMBLED[game]
    assembly.root.reading.faults.clear()
    with gathering(assembly.root):
        assembly.check()


class _Assembly:
    """It builds the game of a file or, within it, that of the sheet which a party shares."""

    def __init__(
        self, root: TomlTable, text: str, game_id: str, info: GameInfo, whole: "_Assembly | None" = None
    ) -> None:
        self.root, self._whole, checksum = root, whole, checksum_of(text)
        self._top: TomlTable = whole.root if whole else root
        self.sheet: SheetRules = SheetRules(
            root, checksum, whole.sheet.names.tables if whole else None, **self._own_fields(info)
        )
        self._shared: _Assembly | None = None
        if root.is_new and "shared" in root and not whole:
            table = root.table("shared").only(keys.SHARED)
            label = both_languages(table.get("label", str, "Groupe | Party"))[0]
            self._shared = _Assembly(
                table, text, game_id + SHARED_SHEET, info._replace(short_title=label), self
            )
        states, entries = StateRules(root, self.sheet), Entries(root, self.sheet, game_id)
        self.rules: Rules = Rules(self.sheet, states, entries, self._shared.rules if self._shared else None)
        self.sheet.compile()
        states.compile()
        self._grants = Grants(root, self.rules)
        self.book: ActionBook = ActionBook(root, self.rules, self._shared.book if self._shared else None)
        check_circles(self.sheet, root, ())
        self.game: Game[Character] = self._game(text, game_id, info)
        self._content = Content(root, self.rules, self.game)
        if not root.reading.faults:
            HOOKS[self.sheet.model] = Hooks(partial(settle, self._grants), self._grants.suspends)

    def check(self) -> None:
        check_entries(self.root, self._grants, self.game)
        if not self.root.reading.faults or not self.sheet.is_new:
            self._content.starts()
            self._content.__dict__.pop("example", None)
            example = self._content.example
            if not self.root.reading.faults:
                self._content.catalogue()
                self.game.derive(example)
        if self._shared:
            self._shared.check()

    def _own_fields(self, info: GameInfo) -> dict[str, Any]:
        if self._whole is None:
            return {}
        return {
            "name": (str, fields.line(_("Name"), info.short_title, story=True)),
            "creating": (bool, fields.flag(_("Show what is left to do"), "steps" in self.root, story=True)),
        }

    def _game(self, text: str, game_id: str, info: GameInfo) -> Game[Character]:
        root, top, sheet, states = self.root, self._top, self.sheet, self.rules.states
        actions = list(self.book.actions.values())
        foe = foe_form(sheet.foe_table, self.rules, list(self.book.actions))
        layout = Layout(root, self._grants, actions)
        steps, glance = Steps(root, self._grants, layout), Glance(root, sheet, layout, actions)
        dice = {
            name: sheet.names.values[name].label for name, kind in targets_of(sheet).items() if kind == "dice"
        }
        return Game(
            game_id,
            info,
            Creation(steps.steps, glance.creation_figures, glance.usual_rolls, reopens=True),
            layout.arrangement,
            sheet.model,
            sheet.derive,
            states.of,
            lambda character: [*states.warnings(character), *steps.warnings(character)],
            steps.todo,
            cached_by_identity(glance.summary),
            [*self.book.for_one(), *states.actions()],
            foe,
            [(in_two_languages(key), root.table("rules").text(key)) for key in root.table("rules").raw],
            list(self.book.for_several()),
            self._shared.sheet.model if self._shared else NothingShared,
            stat_block=glance.stat_block,
            # In a game without turns, foes do not strike back by the same rule.
            tactic=glance.tactic if ActionKind.INITIATIVE in (each.kind for each in actions) else None,
            money=sheet.money,
            belongings=sheet.bags,
            consumables=[
                name for name, each in sheet.lists.items() if each.declared.table.get("usable", bool, False)
            ],
            targets=[Target(name, label, label) for name, label in dice.items()],
            experience=_experience(root.table("experience"), sheet),
            file=GameFile(
                text,
                checksum_of(text),
                top.option("font", ("cinzel", "garamond", "sans"), "cinzel"),
                top.option("frame", ("corners", "steps", "bands"), "corners"),
                lambda: self._content.catalogue(),
                lambda: self._content.example,
                top.get("version", int, 0),
                {
                    name: each.path
                    for name, each in (sheet.declared | sheet.stand_ins).items()
                    if each.type != "group"
                },
                partial(adopt, self._grants),
                self.rules.entries.included,
                self.rules.entries.include,
                self.rules.entries.texts,
                without_list,
            ),
            turns=cast(
                Literal["order", "chosen", "none"], top.option("turns", ("order", "chosen", "none"), "order")
            ),
        )


def _experience(table: TomlTable, sheet: SheetRules) -> Callable[[Character], Experience] | None:
    if not table.only(keys.EXPERIENCE).raw:
        return None
    label = table.text("label")
    formulas = [read_formula(sheet.names, table, "earned"), read_formula(sheet.names, table, "spent", 0)]
    return lambda character: Experience(label, *(each.whole(sheet.situation(character)) for each in formulas))
