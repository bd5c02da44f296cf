"""A game file's actions: refusals, a roll and its outcomes, then what changes."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple, cast, get_args

from rules._core.actions import (
    Action,
    ActionKind,
    Amount,
    GroupAction,
    Participants,
    Phrase,
    Report,
    Verb,
    damage_words,
)
from rules._core.context import ActionContext, DryRun
from rules._dice.dice import Check, Outcome, Tone, add_face
from rules._dice.expressions import DicePool, Expression
from rules._game_files.effects import Assignments, Conditional
from rules._game_files.evaluation import Formula, Situation
from rules._game_files.fields import check_name, model_of
from rules._game_files.formulas import Names
from rules._game_files.parameters import declare_parameter, names_with, owner_of
from rules._game_files.pools import RollCases, Roller, dice_of, pool_name
from rules._game_files.sheet import SheetRules
from rules._game_files.source import TomlTable
from rules._model import fields, limits
from rules._model.character import Character
from rules._model.fields import Params
from rules._model.rows import row_named
from rules._model.text import Choice, Text, _, choice_of, joined, plain, signed
from rules._model.values import Sum

_KEYS = (
    "label",
    "hint",
    "kind",
    "target",
    "params",
    "let",
    "refuse",
    "roll",
    "outcomes",
    "set",
    "say",
    "then",
)
_KINDS = {each.value: each for each in ActionKind if each not in (ActionKind.CONDITION, ActionKind.CURE)}
_UNASKED = ("night_passes", "after_fight", "start_evening", "end_evening", "end_turn", "initiative")
_TONES = get_args(Tone)


class Ending(NamedTuple):
    outcome: Outcome
    when: Formula
    effect: Assignments


class FileAction:
    def __init__(
        self, name: str, table: TomlTable, sheet: SheetRules, consequences: Sequence[Conditional]
    ) -> None:
        self.id, self.label, self._table = name, table.only(*_KEYS).text("label"), table
        self._sheet, self._consequences = sheet, consequences
        self.target = table.word("target", ("foe", "friend"), "")
        self.kind = _KINDS.get(table.word("kind", _KINDS, ""))
        self.parameters = [
            declare_parameter(key, each, sheet) for key, each in table.table("params").entries("label")
        ]
        names = names_with(sheet, self.parameters, has_target=bool(self.target))
        self._shown = self._read_values(names)
        self._values = [names.values[each] for each in table.table("let").raw]
        self._refusals = [
            (self._steady(names, each.only("when", "say")), each.text("say"))
            for each in table.tables("refuse")
        ]
        self._roll = names.read(table, "roll") if "roll" in table.raw else None
        if self._roll:
            names.values["total"] = _remembered("total", self._roll, _("Total"))
        self._endings = self._read_outcomes(names)
        self._effects = [
            Assignments(table, sheet, names, self.parameters),
            *(Conditional(each, sheet, names, self.parameters) for each in table.tables("then")),
        ]
        self._check_kind()

    def for_one(self) -> Action[Character]:
        def run(character: Character, params: Params, context: ActionContext) -> tuple[Character, Report]:
            after, report = self._run(self._sheet.situation(character), params, context)
            return after.character, report

        has_amount = any(each.id == "amount" and each.type == "number" for each in self.parameters)
        amount = "amount" if has_amount else ""
        return Action(
            self.id,
            self.label,
            self._params(),
            run,
            self._table.text("hint", ""),
            self.kind,
            amount,
            "rolls",
            self._may_revive,
            phrase=self._phrase if self.kind in (ActionKind.DAMAGE, ActionKind.HEAL) else None,
        )

    def _phrase(self, _character: Character, params: Params, amount: Amount) -> Phrase:
        """The file words only its parameters, so those that are set follow in brackets."""
        harms = self.kind is ActionKind.DAMAGE
        unit = next(each.label for each in self.parameters if each.id == "amount")
        what = damage_words(amount) if harms else joined([amount.text, unit], " ")
        given = [
            (each, value)
            for each in self.parameters
            if each.id != "amount" and (value := getattr(params, each.id))
        ]
        details = [
            each.label
            if value is True
            else value.label
            if isinstance(value, Choice)
            else joined([each.label, value], " ")
            for each, value in given
        ]
        if details:
            what = _("{label} ({name})", label=what, name=joined(details))
        return Phrase(Verb.INFLICT if harms else Verb.RESTORE, what)

    def for_two(self) -> GroupAction[Character]:
        def run(
            pair: Participants[Character], params: Params, context: ActionContext
        ) -> tuple[Participants[Character], Report]:
            actor, target = map(self._sheet.situation, pair.characters)
            after, report = self._run(replace(actor, target=target), params, context)
            assert after.target
            if self.target == "foe" and after.target.character != target.character:
                report = report._replace(hit_by=0)
            return pair._replace(characters=(after.character, after.target.character)), report

        return GroupAction(
            self.id,
            self.label,
            self._params(),
            run,
            "pair",
            self._table.text("hint", ""),
            self.target == "friend",
            public="rolls",
            allows_dead=self._may_revive,
        )

    @property
    def _may_revive(self) -> bool:
        """Format 1 cannot say that an action allows the dead, so one that can bring them back does."""
        return any(each.may_revive for each in (*self._effects, *(ending.effect for ending in self._endings)))

    @property
    def rolls(self) -> bool:
        return bool(self._roll or self._endings)

    @property
    def is_a_test(self) -> bool:
        return bool(self._endings) and not self.target

    def _params(self) -> Any:
        """The grid of awards needs a choice for its columns, and gives a note."""
        more: dict[str, Any] = {}
        if self.kind is ActionKind.AWARD:
            more["note"] = (str, fields.line(_("Note"), advanced=True))
            if not any(each.type in ("choice", "score") for each in self.parameters):
                unit = next(each.label for each in self.parameters if each.id == "amount")
                more["unit"] = (
                    choice_of({"points": unit}),
                    fields.choice(self.label, "points", advanced=True),
                )
        return model_of("Answers", Params, self.parameters, **more)

    def _check_kind(self) -> None:
        table, ids = self._table, [each.id for each in self.parameters if each.type == "number"]
        if self.kind and self.target:
            raise table.error(_("an action with a target has no kind"), "kind")
        if self.kind in (ActionKind.DAMAGE, ActionKind.HEAL, ActionKind.AWARD) and "amount" not in ids:
            raise table.error(_("“{name}” is missing", name="params.amount"), "kind")
        if self.kind is ActionKind.INITIATIVE and not self._roll:
            raise table.error(_("“{name}” is missing", name="roll"), "kind")
        if self.kind in _UNASKED and any(each.definition[1].is_required() for each in self.parameters):
            raise table.error(_("it is done for everyone at once, so each parameter needs a default"), "kind")

    def _read_values(self, names: Names) -> list[tuple[str, Formula]]:
        """Each may use those above it. One that is only dice names them. Those with a label are reported."""
        shown, entries = [], list(self._table.table("let").entries("formula"))
        if len(entries) > limits.GAME_VALUES:
            raise self._table.error(_("the list has more than {limit} rows", limit=limits.GAME_VALUES), "let")
        for name, table in entries:
            check_name(name, table.only("label", "formula"))
            if name in names.values or name in names.lists:
                raise table.error(_("this name is given twice"))
            formula = names.read(table, "formula")
            names.values[name] = _remembered(name, formula, table.text("label", formula.label))
            if formula.only_dice:
                names.pools[name] = formula.dice[0].pool
            shown += [(name, names.values[name])] * ("label" in table.raw)
        return shown

    @staticmethod
    def _steady(names: Names, table: TomlTable) -> Formula:
        if (formula := names.read(table, "when")).dice:
            raise table.error(_("dice cannot be rolled here"), "when")
        return formula

    def _read_outcomes(self, names: Names) -> list[Ending]:
        """The first whose condition holds is the outcome, so the last needs none."""
        tables = dict(self._table.table("outcomes").entries("label"))
        for at, table in enumerate(tables.values(), 1):
            if ("when" in table.only("label", "tone", "when", "set", "say").raw) == (at == len(tables)):
                raise table.error(_("each outcome needs a “when”, except the last, which takes what is left"))
        members = [
            (f"M{at}", (key, each.text("label"), each.word("tone", _TONES, "mixed")))
            for at, (key, each) in enumerate(tables.items())
        ]
        return [
            Ending(
                outcome,
                names.read(table, "when", True),
                Assignments(table, self._sheet, names, self.parameters),
            )
            for outcome, table in zip(cast(Any, Outcome)("Outcomes", members), tables.values(), strict=True)
        ]

    def _run(self, situation: Situation, params: Params, context: ActionContext) -> tuple[Situation, Report]:
        answers = dict(params)
        for each in (each for each in self.parameters if each.type == "row"):
            rows = getattr(owner_of(each, situation).character, each.path)
            answers[each.id] = row_named(rows, answers[each.id]) if answers[each.id] else None
        situation.params = answers
        roller = Roller(situation, context, self.label)
        situation.read_dice = roller.read
        for when, why in self._refusals:
            if when(situation):
                context.forbid(why)
        self._start_rolling(situation, roller, context)
        lines, facts = self._told(situation)
        for each_value in self._values:  # before anything changes
            if not each_value.dice:
                each_value(situation)
        ending = self._ending(situation) if self._endings else None
        for effect in (*([ending.effect] if ending else []), *self._effects):
            situation, said = effect.apply(situation)
            lines += said
        situation, said = self._after(situation)
        nothing: list[Text] = [self.label if ending else _("No change.")]
        return situation, Report([*lines, *said] or nothing, facts, ending.outcome if ending else None)

    def _after(self, situation: Situation) -> tuple[Situation, list[Text]]:
        sides, lines = [each for each in (situation, situation.target) if each], list[Text]()
        for at, side in enumerate(sides):
            sides[at] = self._sheet.situation(side.character)
            for consequence in self._consequences:
                sides[at], said = consequence.apply(sides[at])
                lines += [joined([side.character.title if self.target else "", each], " — ") for each in said]
        return replace(sides[0], target=sides[1] if self.target else None), lines

    def _ending(self, situation: Situation) -> Ending:
        return next(each for each in self._endings if each.when(situation))

    def _start_rolling(self, situation: Situation, roller: Roller, context: ActionContext) -> None:
        """A dry run stops here, with the odds."""
        formulas = [*filter(None, [self._roll]), *(each.when for each in self._endings)]
        statistics = list(dict.fromkeys(one for each in formulas for one in each.dice))
        chances = RollCases(statistics if self._endings else [], situation)
        if isinstance(context, DryRun) and chances.pools:
            context.test(self._check(situation, chances))
        if (
            isinstance(context, DryRun)
            and self._roll
            and (expression := _as_expression(self._roll, situation))
        ):
            context.total(self.label, expression)
        for each in statistics:
            roller.roll(each.pool)

    def _check(self, situation: Situation, chances: RollCases) -> Check[int]:
        def odds() -> dict[Outcome, Fraction]:
            found = dict.fromkeys(outcomes, Fraction())
            for case, chance in chances:
                found[self._ending(case).outcome] += chance
            return found

        outcomes = sorted(
            (each.outcome for each in reversed(self._endings)), key=lambda each: _TONES.index(each.tone)
        )
        terms = self._roll.explained(situation, with_dice=False) if self._roll else []
        signs = {
            each.dice[0].pool: sign for sign, each in (self._roll.terms if self._roll else ()) if each.dice
        }
        written = "".join(
            f" {'−' if signs.get(each, 1) < 0 else '+'} {pool_name(each, situation)}"
            for each in chances.pools
        )
        return Check(
            self.label,
            [dice_of(each, situation, self.label) for each in chances.pools],
            0,
            add_face,
            lambda _total: outcomes[0],
            outcomes,
            Sum(
                self.label, tuple(each for at, each in enumerate(terms) if each.amount or not at), signed=True
            )
            if terms
            else None,
            [_value_line(each, situation) for _name, each in self._shown if not each.dice],
            written.removeprefix(" +").strip(),
            odds,
        )

    def _told(self, situation: Situation) -> tuple[list[Text], dict[str, int]]:
        facts = {name: each.whole(situation) for name, each in self._shown}
        lines = [_value_line(each, situation) for _name, each in self._shown]
        if self._roll:
            facts["total"] = situation.known["total"] = total = self._roll.whole(situation)
            parts = [
                joined(
                    [
                        pool_name(each.dice[0].pool, situation) if each.only_dice else term.label,
                        (signed if at else plain)(term.amount),
                    ],
                    "\u00a0",
                )
                for at, ((_sign, each), term) in enumerate(
                    zip(self._roll.signed_terms, self._roll.explained(situation), strict=True)
                )
                if term.amount or each.dice or not at
            ]
            in_all = _("{terms}: {total} in all.", terms=joined(parts), total=total)
            lines.insert(0, in_all if len(parts) > 1 else joined([*parts, "."], ""))
        return lines, facts


def _value_line(formula: Formula, situation: Situation) -> Text:
    return joined([_("{where}: {cause}", where=formula.label, cause=formula.whole(situation)), "."], "")


def _remembered(name: str, formula: Formula, label: Text) -> Formula:
    """It keeps its first value, even once the sheet has changed."""

    def run(situation: Situation) -> Any:
        if name not in situation.known:
            situation.known[name] = formula.whole(situation) if name == "total" else formula(situation)
        return situation.known[name]

    return Formula(run, label, dice=formula.dice, only_dice=formula.only_dice)


def _as_expression(roll: Formula, situation: Situation) -> Expression | None:
    """Where it is plain dice and numbers, whose totals the dice panel can chart."""
    pools = [(sign, each.dice[0].pool) for sign, each in roll.signed_terms if each.only_dice]
    if len(pools) < sum(bool(each.dice) for _sign, each in roll.signed_terms) or any(
        each.explosions for _sign, each in pools
    ):
        return None
    dice = [(sign, dice_of(each, situation)) for sign, each in pools]
    parts = [DicePool(each.number, each.faces, sign, each.fate) for sign, each in dice if each.number]
    return (
        Expression.of(parts, sum(each.amount for each in roll.explained(situation, with_dice=False)))
        if parts
        else None
    )
