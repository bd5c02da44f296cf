"""A game file's creation steps, which also guide a new level. By default, one for each group and list."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from rules._core.actions import Report
from rules._core.context import ActionContext
from rules._core.creation import (
    Cards,
    Fields,
    Option,
    Part,
    Picks,
    Questions,
    Roll,
    Rows,
    ScoreEntry,
    Scores,
    Shown,
    Step,
    points_text,
)
from rules._core.game import Notice
from rules._game_files import keys
from rules._game_files.assignments import Assignments, own_places
from rules._game_files.evaluation import Formula
from rules._game_files.fields import LEVELS, Declared
from rules._game_files.formulas import read_condition
from rules._game_files.grants import Grants
from rules._game_files.layout import Layout
from rules._game_files.models import kept_name
from rules._game_files.questions import OpenQuestions
from rules._game_files.scene import played_alone
from rules._game_files.settling import without_option_sets
from rules._game_files.source import TomlTable
from rules._model import paths
from rules._model.character import Character
from rules._model.text import Text, _, joined

_LONGEST_LADDER = 200
_OTHER_CHOICES = "feuillet:choices"  # the step for what no other step asks


class _Duties(NamedTuple):
    """This is what one step wants done."""

    key: str
    label: Text
    shown: Sequence[Declared] = ()
    when: Formula | None = None
    left: Formula | None = None
    counts_in_play: bool = False
    share: Sequence[int] = ()

    @property
    def scores(self) -> list[Declared]:
        return [each for each in self.shown if each.type == "number"][: len(self.share) or None]

    @property
    def path(self) -> str:
        return self.shown[0].path if self.shown else "name"


class Steps:
    def __init__(self, root: TomlTable, grants: Grants, layout: Layout) -> None:
        self._rules, self._layout, self._grants = grants.rules, layout, grants
        self._sheet, self.questions = grants.rules.sheet, OpenQuestions(grants)
        self._duties: list[_Duties] = []
        steps = []
        for key, table in root.table("steps").entries():
            with table.noting():
                steps.append(self._step(key, table))
        elsewhere = {each.path for duties in self._duties for each in duties.shown}
        identity = [
            each
            for each in layout.arrangement.identity
            if each not in elsewhere and not each.startswith("derived.")
        ]
        who = Fields(
            ["name", *(each for each in identity if each not in self._sheet.conditions), "player"],
            portrait=True,
        )
        conditional = (
            self._shown(self._sheet.declared[each], Fields([each]))
            for each in identity
            if each in self._sheet.conditions
        )
        first = Step(
            "identity",
            _("Identity"),
            _("Who are you?"),
            _("Everything here can be changed later."),
            [who, *conditional],
        )
        self.steps = [first, *(steps or self._default_steps()), *([self._last_step()] if root.is_new else [])]

    def todo(self, character: Character) -> Iterator[Notice]:
        for duties in self._duties:
            if self._sheet.holds(duties.when, character):
                yield from self._left_in(duties, character)

    def warnings(self, character: Character) -> Iterator[Notice]:
        for duties in (each for each in self._duties if self._sheet.holds(each.when, character)):
            if (points := self._points(duties, character)) < 0:
                yield Notice(f"budget_{duties.key}", points_text(points, duties.label), duties.path)
        yield from self.questions.warnings(character) if self._sheet.is_new else ()

    def _points(self, duties: _Duties, character: Character) -> int:
        counts = (
            duties.left
            and (character.creating or duties.counts_in_play)
            and not self._sheet.is_foe(character)
        )
        return duties.left.whole(self._sheet.situation(character)) if counts and duties.left else 0

    def _left_in(self, duties: _Duties, character: Character) -> Iterator[Notice]:
        sheet = self._sheet
        if (points := self._points(duties, character)) > 0:
            yield Notice(f"budget_{duties.key}", points_text(points, duties.label), duties.path)
        if not sheet.is_new or sheet.is_foe(character):
            return
        if duties.share and character.creating and not self._is_shared_out(duties, character):
            yield Notice(
                f"share_{duties.key}", _("Share out {scores}", scores=joined(duties.share)), duties.path
            )
        for each in (
            each for each in duties.shown if each.type == "choice" and paths.get(character, each.path) is None
        ):
            # In play, only a choice that has opened since can be missing.
            is_due = character.creating or each.id in sheet.conditions or duties.when
            if (
                is_due
                and sheet.applies(each.id, character)
                and any(each.offers(one, character) for one in each.options)
            ):
                yield Notice(f"choose_{each.id}", _("{what}: to be chosen", what=each.label), each.path)
        for key in self._asked_in(duties.key, "", character):
            if text := self.questions.pending(character, key):
                yield Notice(f"choose_{key}", text, self.questions.of(character)[key].ask.list_id)

    def _asked_in(self, step: str, list_id: str, character: Character) -> list[str]:
        """A question goes to the step that it names, or else to the first that shows its list."""
        open_steps = (
            [
                each
                for each in self._duties
                if self._sheet.holds(each.when, character) or each.key == _OTHER_CHOICES
            ]
            if self.questions.of(character)
            else []
        )
        found = []
        for key, question in self.questions.of(character).items():
            ask = question.ask
            homes = (
                each.key
                for each in open_steps
                if (each.key == ask.step if ask.step else any(one.id == ask.list_id for one in each.shown))
            )
            if next(homes, _OTHER_CHOICES) == step and list_id in ("", ask.list_id):
                found.append(key)
        return found

    def _default_steps(self) -> Iterator[Step]:
        about = _("Ask your GM what a new character starts with.")
        for each in (
            each
            for each in self._sheet.top
            if each.type in ("group", "list") and self._sheet.is_a_heros(each.id)
        ):
            self._duties.append(
                duties := _Duties(
                    f"own_{each.id}", each.label, each.inner if each.type == "group" else [each]
                )
            )
            step = Step(duties.key, each.label, each.label, each.hint or about, list(self._parts(duties, "")))
            yield self._with_duties(step, duties)._replace(when=partial(self._sheet.applies, each.id))

    def _last_step(self) -> Step:
        self._duties.append(duties := _Duties(_OTHER_CHOICES, _("Choices")))
        about = _("They follow from your other choices.")
        step = Step(
            duties.key, duties.label, _("What else do you choose?"), about, list(self._parts(duties, ""))
        )
        return self._with_duties(step, duties)._replace(
            when=lambda character: bool(self._asked_in(duties.key, "", character))
        )

    def _step(self, key: str, table: TomlTable) -> Step:
        sheet, label = self._sheet, table.only(keys.STEP).text("label")
        if key == "identity":
            raise table.error(kept_name(key))
        known = [name for name, each in sheet.declared.items() if each.type not in LEVELS]
        named = (sheet.declared[name] for name in table.words("show", known))
        shown = [one for each in named for one in (each.inner if each.type == "group" else [each])]
        when, left = (read_condition(sheet.names, table, each) for each in ("when", "left"))
        duties = _Duties(
            key, label, shown, when, left, table.get("in_play", bool, False), table.get("share", list, [])
        )
        if len(duties.share) > len(duties.scores) or any(
            not _can_hold(one, each) for one in duties.scores for each in duties.share
        ):
            table.note(
                _("it takes whole numbers that the step's scores can hold, one for each score at most"),
                "share",
            )
            duties = duties._replace(share=())
        self._duties.append(duties)
        parts = list(self._parts(duties, table.text("typical", "")))
        if duties.share:
            parts.insert(0, Roll(_("Share them out for me"), partial(self._share_out, duties)))
        if "roll" in table:
            places = own_places(self._rules)
            effect = Assignments(table.table("roll"), self._rules, sheet.names.rolling(), places)
            parts.insert(0, Roll(_("Roll for me"), partial(self._roll, effect)))
        step = Step(
            key, label, table.text("question", label), table.text("about", ""), parts, table.text("ours", "")
        )
        return self._with_duties(step, duties)

    def _with_duties(self, step: Step, duties: _Duties) -> Step:
        def pending(character: Character) -> list[Text]:
            return [each.text for each in self._left_in(duties, character)]

        def left(character: Character) -> Text:
            if duties.left and (character.creating or duties.counts_in_play):
                return points_text(self._points(duties, character))
            return joined(pending(character)[:2], " · ")

        return step._replace(left=left, when=partial(self._sheet.holds, duties.when), pending=pending)

    def _roll(
        self, effect: Assignments, character: Character, context: ActionContext
    ) -> tuple[Character, Report]:
        character, lines = played_alone(self._rules, character, context, effect.apply)
        return character, Report(lines)

    def _shown(self, declared: Declared, part: Part) -> Part:
        return (
            Shown(partial(self._sheet.applies, declared.id), part)
            if declared.id in self._sheet.conditions
            else part
        )

    def _parts(self, duties: _Duties, typical: Text) -> Iterator[Part]:
        def kind(each: Declared) -> tuple[str, str]:
            has_cards = each.options and all("about" in option for option in each.options.values())
            name = "cards" if has_cards else each.type if each.type in ("number", "list") else ""
            return name, each.id if name in ("cards", "list") or each.id in self._sheet.conditions else ""

        for (name, _alone), group in groupby(duties.shown, kind):
            first, *_others = run = list(group)
            if name == "number":
                scores = [self._score(each, duties) for each in run]
                yield self._shown(
                    first,
                    Scores(scores, typical, across=1 if len(run) < 6 + 2 * (not self._sheet.is_new) else 2),
                )
            elif name == "list":
                yield from (self._shown(first, each) for each in self._parts_of_list(first, duties))
            else:
                yield self._shown(first, self._cards(first) if name else Fields([each.path for each in run]))
        shown = {each.id for each in duties.shown}
        for list_id in (each for each in self._sheet.lists if self._sheet.is_new and each not in shown):
            yield Questions(list_id, partial(self._asked_in, duties.key, list_id), self.questions.question)

    def _parts_of_list(self, declared: Declared, duties: _Duties) -> Iterator[Part]:
        """A list that grants fill has no free picks, unless it is a bag."""
        name, gifts = declared.id, [each.gifts for each in self._grants.static]
        filled = {one.list_id for each in gifts for one in each.asks} | {
            one.list_id for each in gifts for one in each.taken
        }
        if self._sheet.is_new:
            yield Questions(
                name, partial(self._asked_in, duties.key, name), self.questions.question, tells_held=True
            )
        if self._sheet.lists[name].fixed:
            yield Rows(self._layout.tables[name])
        elif name in self._sheet.bags or name not in filled:
            yield Picks(declared.path)

    def _score(self, declared: Declared, duties: _Duties) -> ScoreEntry:
        low = declared.table.get("min", int, 0)
        ladder: Sequence[int] = range(
            low, min(declared.table.get("max", int, low + _LONGEST_LADDER), low + _LONGEST_LADDER) + 1
        )
        entry = ScoreEntry(declared.path, declared.hint, ladder, roll=self._layout.roll_of(declared.id))
        if not duties.share or declared not in duties.scores:
            return entry
        return entry._replace(put=partial(self._swap, duties, declared.path))

    def _is_shared_out(self, duties: _Duties, character: Character) -> bool:
        plain = without_option_sets(character)
        return sorted(plain(each.path) for each in duties.scores) == sorted(duties.share)

    def _share_out(
        self, duties: _Duties, character: Character, _context: object = None
    ) -> tuple[Character, Report]:
        plain = without_option_sets(character)
        for each, value in zip(duties.scores, duties.share, strict=True):
            character = paths.add(character, each.path, value - plain(each.path))
        return character, Report([_("Raise a score, and it swaps with the one above it.")])

    def _swap(self, duties: _Duties, path: str, character: Character, value: int) -> Character:
        """During creation a score moves to the next of the set, and swaps with the one that held it."""
        if not character.creating:
            return paths.put(character, path, value)
        step = value - paths.get(character, path)
        if not self._is_shared_out(duties, character):
            character = self._share_out(duties, character)[0]
        plain = without_option_sets(character)
        old, wanted = (
            plain(path),
            plain(path) + step if abs(step) == 1 else value - paths.get(character, path) + plain(path),
        )
        further = [each for each in duties.share if (each - old) * step > 0] if abs(step) == 1 else [wanted]
        new = min(further, key=lambda each: abs(each - old), default=old)
        if other := next(
            (each.path for each in duties.scores if each.path != path and plain(each.path) == new), ""
        ):
            character = paths.add(character, other, old - new)
        return paths.add(character, path, new - old)

    def _cards(self, declared: Declared) -> Cards:
        cards = {
            key: Option(
                each.text("label"),
                each.text("about"),
                partial(paths.put, path=declared.path, value=key),
                icon=each.option("icon", keys.ICONS),
            )
            for key, each in declared.options.items()
        }

        def options(character: Character) -> list[Option]:
            chosen = paths.get(character, declared.path)
            return [
                each._replace(chosen=chosen == key)
                for key, each in cards.items()
                if declared.offers(key, character)
            ]

        return Cards(options, declared.label, path=declared.path)


def _can_hold(declared: Declared, value: object) -> bool:
    meta = declared.definition[1].json_schema_extra
    return type(value) is int and bool(meta.low <= value <= meta.high)
