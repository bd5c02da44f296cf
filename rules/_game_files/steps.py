"""A game file's creation steps. Without any, there is one for each group and each list."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from rules._core.actions import Report
from rules._core.context import ActionContext
from rules._core.creation import (
    Cards,
    Fields,
    Option,
    Part,
    Picks,
    Roll,
    ScoreEntry,
    Scores,
    Step,
    points_text,
)
from rules._core.game import Notice
from rules._game_files.effects import Assignments
from rules._game_files.evaluation import Formula
from rules._game_files.fields import Declared
from rules._game_files.layout import Layout
from rules._game_files.pools import Roller
from rules._game_files.sheet import SheetRules
from rules._game_files.source import TomlTable
from rules._model import paths
from rules._model.character import Character
from rules._model.text import Text, _

_LONGEST_LADDER = 200


class Steps:
    def __init__(self, root: TomlTable, sheet: SheetRules, layout: Layout) -> None:
        self._sheet, self._layout = sheet, layout
        self._budgets: list[tuple[str, Text, Formula, str]] = []
        identity = Fields(["name", *(each for each in layout.arrangement.identity), "player"], portrait=True)
        first = Step(
            "identity",
            _("Identity"),
            _("Who are you?"),
            _("Everything here can be changed later."),
            [identity],
        )
        tables = dict(root.table("steps").entries())
        if "identity" in tables:
            raise tables["identity"].error(
                _("Feuillet keeps the name “{name}” for itself; choose another", name="identity")
            )
        self.steps = [
            first,
            *([self._step(key, each) for key, each in tables.items()] or self._default_steps()),
        ]
        elsewhere = {name for each in tables.values() for name in each.words("show")}
        kept = [each for each in identity.paths if each.rpartition(".")[2] not in elsewhere]
        self.steps[0] = first._replace(parts=[identity._replace(paths=kept)])

    def notices(self, character: Character, *, over: bool) -> Iterator[Notice]:
        """The budgets that are not spent, or those that are overspent."""
        for key, label, left, path in self._budgets if character.creating else ():
            if (points := left.whole(self._sheet.situation(character))) and (points < 0) == over:
                yield Notice(f"budget_{key}", points_text(points, label), path)

    def _default_steps(self) -> Iterator[Step]:
        about = _("Ask your GM what a new character starts with.")
        for each in (each for each in self._sheet.top if each.type in ("group", "list")):
            yield Step(
                f"own_{each.id}", each.label, each.label, each.hint or about, list(self._parts([each], ""))
            )

    def _step(self, key: str, table: TomlTable) -> Step:
        sheet, label = (
            self._sheet,
            table.only("label", "question", "about", "show", "typical", "left", "ours", "roll").text("label"),
        )
        known = [name for name, each in sheet.declared.items() if each.type not in ("gauge", "track")]
        shown = [sheet.declared[name] for name in table.words("show", known)]
        parts = list(self._parts(shown, table.text("typical", "")))
        if "roll" in table.raw:
            effect = Assignments(table, sheet, replace(sheet.names, may_roll=True), key="roll")
            parts.insert(0, Roll(_("Roll for me"), partial(self._roll, effect)))
        step = Step(
            key, label, table.text("question", label), table.text("about", ""), parts, table.text("ours", "")
        )
        if "left" not in table.raw:
            return step
        left = sheet.names.read(table, "left")
        self._budgets.append((key, label, left, shown[0].path if shown else "name"))
        return step._replace(left=lambda character: points_text(left.whole(sheet.situation(character))))

    def _roll(
        self, effect: Assignments, character: Character, context: ActionContext
    ) -> tuple[Character, Report]:
        situation = self._sheet.situation(character)
        situation.read_dice = Roller(situation, context, "").read
        after, lines = effect.apply(situation)
        return after.character, Report(lines)

    def _parts(self, shown: Sequence[Declared], typical: Text) -> Iterator[Part]:
        def kind(each: Declared) -> str:
            cards = each.options and all("about" in option.raw for option in each.options.values())
            return "cards" if cards else each.type if each.type in ("number", "list") else ""

        leaves = [one for each in shown for one in (each.inner if each.type == "group" else [each])]
        for name, group in groupby(leaves, kind):
            run = list(group)
            if name == "number":
                yield Scores([self._score(each) for each in run], typical, across=1 if len(run) < 8 else 2)
            elif name:
                yield from (Picks(each.path) if name == "list" else self._cards(each) for each in run)
            else:
                yield Fields([each.path for each in run])

    def _score(self, declared: Declared) -> ScoreEntry:
        low = declared.table.get("min", int, 0)
        ladder = range(
            low, min(declared.table.get("max", int, low + _LONGEST_LADDER), low + _LONGEST_LADDER) + 1
        )
        return ScoreEntry(declared.path, declared.hint, ladder, roll=self._layout.roll_of(declared.id))

    def _cards(self, declared: Declared) -> Cards:
        def choose(key: str, effect: Assignments, character: Character) -> Character:
            chosen: Character = effect.apply(self._sheet.situation(paths.put(character, declared.path, key)))[
                0
            ].character
            return chosen

        cards = {
            key: Option(
                each.text("label"),
                each.text("about"),
                partial(choose, key, Assignments(each, self._sheet, self._sheet.names)),
            )
            for key, each in declared.options.items()
        }
        return Cards(
            lambda character: [
                each._replace(chosen=paths.get(character, declared.path) == key)
                for key, each in cards.items()
            ],
            declared.label,
        )
