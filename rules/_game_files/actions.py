"""A game file's action: refusals, a roll and its outcomes, then what changes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from rules._core import engine
from rules._core.actions import ActionKind, Topic
from rules._core.context import DryRun
from rules._dice.dice import Check, Outcome
from rules._game_files import keys
from rules._game_files.action_values import ActionValues, of_previous, previous_names
from rules._game_files.assignments import places_in
from rules._game_files.changes import Changes, Scope
from rules._game_files.evaluation import Formula
from rules._game_files.fields import model_of
from rules._game_files.follow_ups import PREVIOUS, Followed
from rules._game_files.formulas import read_condition, read_formula
from rules._game_files.models import check_name
from rules._game_files.names import Names
from rules._game_files.parameters import Parameter, asked_key, declare_parameter, names_of
from rules._game_files.pools import RollCases, Roller
from rules._game_files.rolls import Roll, read_outcomes
from rules._game_files.scene import ChosenRow, Rules, Scene, Turn
from rules._game_files.sentences import Sentence, read_sentence
from rules._game_files.source import TomlTable
from rules._model import fields, paths
from rules._model.character import Character
from rules._model.field_types import FieldType, field_types_of
from rules._model.fields import Params
from rules._model.rows import row_named
from rules._model.text import Text, _, choice_of, joined

_KINDS = {each.value: each for each in ActionKind if each not in (ActionKind.CONDITION, ActionKind.CURE)}
UNASKED = ("night_passes", "after_fight", "start_evening", "end_evening", "end_turn", "initiative")
_FOR_FOES_TOO = (*UNASKED, "damage", "heal")


class Result(NamedTuple):
    facts: Mapping[str, int]
    outcome: Outcome | None = None


class FileAction:
    def __init__(self, name: str, table: TomlTable, rules: Rules, *, is_a_foes: bool = False) -> None:
        """This reads what it asks for. `compile` reads the rest, once every action can be named."""
        self.id, self.table, self.rules, self._is_a_foes = (
            name,
            table.only(keys.ACTION.plus(keys.CHANGES)),
            rules,
            is_a_foes,
        )
        self.label, self.hint = table.text("label"), table.text("hint", "")
        self.target = table.option(
            "target", ("foe", "friend", *(("foes", "friends") if table.is_new else ()))
        )
        self.has_several_targets = self.target.endswith("s")
        self.kind = _KINDS.get(table.option("kind", _KINDS))
        self.is_hidden, self.icon = table.get("hidden", bool, False), table.option("icon", keys.ICONS)
        topic = table.option("topic", [each.value for each in Topic])
        self.topic = Topic(topic) if topic else None
        self._when = read_condition(rules.sheet.names, table) if table.is_new else None
        self.parameters: dict[str, Parameter] = {}
        for key, each in table.table("params").entries("label"):
            with each.noting(name=key):
                check_name(key, each, Params)
                self.parameters[key] = declare_parameter(
                    key, each, rules, has_target=self.target in ("foe", "friend")
                )
        self.reads_previous = previous_names(table.raw) if table.is_new else []
        self._reads_shared = rules.shared is not None and "shared" in repr(table.raw)
        self._check_kind()

    def compile(self, names: Names, actions: Mapping[str, Followed], callers: Sequence[TomlTable]) -> None:
        table = self.table
        names = replace(names.plus(names_of(self.parameters.values())), pools={})
        for name in self.reads_previous:
            if formula := of_previous(name, callers):
                names.values[f"{PREVIOUS}.{name}"] = formula
            else:
                table.note(_("no action that leads here by do or offer has a value “{name}”", name=name))
                table.reading.broken.add(name)
        self.values = ActionValues(table, names)
        self._refusals: list[tuple[Formula, Sentence]] = []
        for each in table.tables("refuse"):
            each.only(keys.REFUSAL).text("say")
            self._refusals.append(
                (read_formula(names.steady(), each, "when"), read_sentence(names.steady(), each, "say"))
            )
        formula = read_condition(names, table, "roll")
        total = self.values.remember("total", formula, _("Total")) if formula else None
        places = places_in(self.rules, self.parameters, has_target=bool(self.target))
        scope = Scope(self.rules, names, places, self.parameters, actions)
        self.roll = Roll(formula, total, read_outcomes(table, scope), is_eager=not table.is_new)
        self._own = Changes(table, scope)
        self._then = [
            Changes(each.only(keys.THEN), scope, is_conditional=True) for each in table.tables("then")
        ]
        self.changes = [*(each.changes for each in self.roll.endings), self._own, *self._then]
        read = [*self.roll.formulas, *(one for each in self.changes for one in each.formulas)]
        read += [one for when, why in self._refusals for one in (when, *why.formulas)]
        self._read = frozenset().union(*(each.uses for each in read))
        self._names = names
        if self.has_several_targets and (
            "target" in self._own.sides or any(map(_reads_target, self._own.formulas))
        ):
            table.note(
                _("with several targets, this is done once; what reaches each goes in then or in an outcome")
            )

    @property
    def rolls(self) -> bool:
        return bool(
            self.roll.formula or self.roll.endings or any(each.action.rolls for each in self._own.done)
        )

    @property
    def allows_dead(self) -> bool:
        """Format 1 cannot say that an action allows the dead, so one that can bring them back does."""
        if self.table.is_new:
            return self.table.get("allows_dead", bool, False)
        return any(each.set.may_revive for each in self.changes)

    def is_for(self, character: Character) -> bool:
        sheet = self.rules.sheet
        if sheet.is_foe(character):
            is_its = self._is_a_foes or self.kind in _FOR_FOES_TOO or self.id in sheet.shown_to_foes
        else:
            is_its = not self._is_a_foes
        return (is_its or self.is_hidden) and sheet.holds(self._when, character)

    @cached_property
    def params(self) -> type[Params]:
        return self._params_model({})

    @cached_property
    def params_alone(self) -> type[Params]:
        """With its target away from the table, it asks for the figures of the target's that it reads."""
        if not self.target:
            return self.params
        shown = frozenset().union(*(each.uses for each in self.values.shown.values()))
        read = (
            (name, self._names.values.get(name))
            for name in sorted(self._read | shown)
            if name.startswith("target.")
        )
        asked = {
            asked_key(name): (int, fields.number(each.label)) for name, each in read if each and each.run
        }
        for name, each in self.parameters.items():
            if each.side == "target":
                gone = (str | None, fields.line(each.declared.label, None, internal=True))
                asked[name] = gone if each.rows else (int, fields.number(each.declared.label))  # type: ignore[assignment]
        return self._params_model(asked)

    def field_types(self, *, alone: bool) -> Mapping[str, FieldType]:
        return field_types_of(self.params_alone if alone else self.params)

    def follow(self, scene: Scene, actor: int, targets: list[int], raw: Mapping[str, Any]) -> None:
        """Play it as another action's `do`."""
        place = len(scene.lines)
        result = self.play(
            scene, actor, targets, engine.read_params(self.params if targets else self.params_alone, raw)
        )
        if result.outcome or result.facts:
            scene.lines.insert(
                place,
                _sentence(self.label, result.outcome.label)
                if result.outcome
                else _("{name}:", name=self.label),
            )
            scene.followed = scene.followed or result

    def play(self, scene: Scene, actor: int, targets: list[int], params: Params) -> Result:
        if not self.is_for(scene.sheet(actor)):
            if self.kind in UNASKED:
                return Result({"total": 0} if self.kind is ActionKind.INITIATIVE else {})
            scene.context.forbid(_("“{action}” is not open to this character.", action=self.label))
        if self.is_hidden and self.reads_previous and not getattr(params, PREVIOUS):
            scene.context.forbid(_("“{action}” only follows another roll.", action=self.label))
        results = []
        for answers, row_name in self._answers(scene, actor, targets, params):
            place = len(scene.lines)
            results.append(result := self._play_on_each(scene, actor, targets, answers, row_name))
            if row_name and scene.lines[place:]:
                told = joined(
                    [joined([result.outcome.label, "."], "") if result.outcome else "", *scene.lines[place:]],
                    " ",
                )
                scene.lines[place:] = [joined([row_name, told], " — ")]
        is_single = len(results) == 1 and not any(each.every for each in self.parameters.values())
        return results[0] if is_single else Result({})

    def _answers(
        self, scene: Scene, actor: int, targets: list[int], params: Params
    ) -> Iterator[tuple[dict[str, Any], Text]]:
        """Yield them once or, with `every`, once for each row, with its name."""
        answers, places = dict(params), {"": actor, "target": next(iter(targets), actor), "shared": -1}
        every = None
        for name, parameter in ((key, each) for key, each in self.parameters.items() if each.rows):
            assert parameter.rows
            if parameter.every:
                every, answers[name] = parameter, None
            elif answers[name]:
                owner = scene.sheet(places[parameter.side])
                row = _row_meant(parameter.rows.rows(owner), answers[name])
                if not parameter.accepts(owner, row):
                    scene.context.forbid(
                        _("“{name}” does not suit “{action}”.", name=paths.row_name(row), action=self.label)
                    )
                answers[name] = ChosenRow(places[parameter.side], parameter.rows.path, row)
            else:
                answers[name] = None
        if every is None or every.rows is None:
            yield answers, ""
            return
        for row in every.rows_of(scene.sheet(at := places[every.side])):
            yield answers | {every.id: ChosenRow(at, every.rows.path, row)}, paths.row_name(row)

    def _play_on_each(
        self, scene: Scene, actor: int, targets: list[int], answers: dict[str, Any], row_name: Text
    ) -> Result:
        """A value that does not read the target is worked out once for them all, with its dice."""
        common = {name: each for name, each in self.values.formulas.items() if not _reads_target(each)}
        pools = {one.pool for each in common.values() for one in each.dice}
        places: Sequence[int | None] = targets or (None,)
        roller = Roller(scene.context, self.label, self.values.dice_labels)
        turns = [Turn(scene, roller, actor, each, answers, {}, self._reads_shared) for each in places]
        for turn in turns:
            for when, why in self._refusals:
                if when(situation := turn.situation()):
                    scene.context.forbid(why.said(situation))
        self._start_rolling(turns, joined([self.label, row_name], " · ") if row_name else self.label)
        start, results = len(scene.lines), []
        for turn in turns:
            if len(turns) > 1:
                roller.forget_all_but(pools)
            results.append(self._play_turn(turn, apart=len(turns) > 1))
        if len(turns) == 1:
            return results[0]
        self._own.apply(turns[-1])
        known = {name: turn.known[name] for turn in turns for name in common.keys() & turn.known.keys()}
        shown = {name: int(known[name]) for name in self.values.shown if name in known}
        scene.lines[start:start] = [
            _sentence(self.values.shown[name].label, value) for name, value in shown.items()
        ]
        return Result(shown)

    def _play_turn(self, turn: Turn, *, apart: bool) -> Result:
        """With `apart`, it is one target of several."""
        scene, situation, start = turn.scene, turn.situation(), len(turn.scene.lines)
        ending = self.roll.ending(situation)
        rolled = [self.roll.told(situation)] if self.roll.formula else []
        for name, formula in self.values.formulas.items():
            is_told = name in self.values.shown and (self.roll.is_eager or name not in self._read)
            if is_told or not formula.dice:  # The others are rolled only if something reads them.
                formula(situation)
        for changes in (*([ending.changes] if ending else []), *([] if apart else [self._own]), *self._then):
            changes.apply(turn)
        shown = {name: each for name, each in self.values.shown.items() if name in turn.known}
        facts = {name: each.whole(situation) for name, each in shown.items()}
        told = [
            self.values.told(name, situation)
            for name, each in shown.items()
            if not apart or _reads_target(each)
        ]
        if apart and turn.target is not None and (ending or rolled or told):
            outcome = joined([ending.outcome.label, "."], "") if ending else ""
            scene.lines.insert(
                start, joined([scene.sheet(turn.target).title, joined([outcome, *rolled, *told], " ")], " — ")
            )
        else:
            scene.lines[start:start] = [*rolled, *told]
        return Result(
            facts | ({"total": int(turn.known["total"])} if rolled else {}),
            ending.outcome if ending else None,
        )

    def _start_rolling(self, turns: list[Turn], label: Text) -> None:
        """A dry run stops here, with the odds."""
        context, situation = turns[0].scene.context, turns[0].situation()
        if isinstance(context, DryRun):
            steady = (each for each in self.values.shown.values() if not each.dice)
            roll = self.roll.odds(
                situation, label, [_sentence(each.label, each.whole(situation)) for each in steady]
            )
            if isinstance(roll, Check):
                context.test(replace(roll, notes=[*roll.notes, *self._chances_of_the_others(turns)]))
            elif roll:
                context.total(label, roll)
        if self.roll.is_eager:
            RollCases(self.roll.statistics if self.roll.endings else [], situation).check_size()
            for each in self.roll.statistics:
                turns[0].roller.roll(each.pool, situation)

    def _chances_of_the_others(self, turns: list[Turn]) -> Iterator[Text]:
        for turn in turns if len(turns) > 1 else ():
            if (
                isinstance(check := self.roll.odds(turn.situation(), "", []), Check)
                and turn.target is not None
            ):
                chance = sum(
                    each for outcome, each in check.odds().items() if outcome.tone in ("good", "great")
                )
                yield _(
                    "{name}: {chance}%", name=turn.scene.sheet(turn.target).title, chance=round(100 * chance)
                )

    def _params_model(self, more: dict[str, Any]) -> type[Params]:
        """The grid of awards needs a choice for its columns, and gives a note."""
        declared = [each.declared for each in self.parameters.values()]
        if self.kind is ActionKind.AWARD and "amount" in self.parameters:
            more["note"] = (str, fields.line(_("Note"), advanced=True))
            if not any(each.type in ("choice", "score") for each in declared):
                unit = choice_of({"points": self.parameters["amount"].declared.label})
                more["unit"] = (unit, fields.choice(self.label, "points", advanced=True))
        if self.reads_previous:
            more[PREVIOUS] = (dict[str, Any], fields.data(_("First roll"), dict))
        model: type[Params] = model_of("Answers", Params, declared, **more)
        return model

    def _check_kind(self) -> None:
        table, asked = self.table, self.parameters
        if self.kind and self.target:
            table.note(_("an action with a target has no kind"), "kind")
            self.kind = None
        if self.kind in (ActionKind.DAMAGE, ActionKind.HEAL, ActionKind.AWARD) and not self.has_amount:
            if "amount" not in table.reading.broken:
                table.note(_("“{name}” is missing", name="params.amount"), "kind")
            self.kind = None
        if self.kind is ActionKind.INITIATIVE and "roll" not in table:
            table.note(_("“{name}” is missing", name="roll"), "kind")
        if self.kind in UNASKED and any(each.declared.is_required for each in asked.values()):
            table.note(_("it is done for everyone at once, so each parameter needs a default"), "kind")
        if sum(each.every for each in asked.values()) > (self.kind is not ActionKind.INITIATIVE):
            table.note(_("only one parameter can have every = true"), "params")

    @property
    def has_amount(self) -> bool:
        return "amount" in self.parameters and self.parameters["amount"].type == "number"


def _reads_target(formula: Formula) -> bool:
    return any(each.startswith("target.") for each in formula.uses)


def _row_meant(rows: Sequence[Any], wanted: str) -> Any:
    """A row also answers to the id of its catalogue's entry, which is the same in every language."""
    by_entry = [each for each in rows if wanted in (each.id, each.__dict__.get("entry"))]
    return by_entry[0] if len(by_entry) == 1 else row_named(rows, wanted)


def _sentence(label: Text, value: object) -> Text:
    return joined([_("{where}: {cause}", where=label, cause=value), "."], "")
