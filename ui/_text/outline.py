"""A character as titled lines, after its game's arrangement, for the phone and for a chat."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from rules._core import engine
from rules._core.actions import FollowUp
from rules._core.arrangement import (
    Actions,
    Block,
    Fields,
    Gauges,
    Meter,
    Prose,
    Rolls,
    Score,
    Scores,
    States,
    Table,
    Track,
)
from rules._core.change_text import column_fields, effects_text, shown
from rules._core.context import FirstRoll
from rules._core.game import game_of
from rules._core.goals import progress_of
from rules._core.modifier_text import modifiers_text
from rules._core.powers import stat_block_of
from rules._core.report_text import explanation, state_name
from rules._core.row_text import cell_text, level_text
from rules._dice.dice import Check
from rules._model import paths
from rules._model.character import Character, changed_options, companions_of, in_plain_words
from rules._model.errors import FeuilletError
from rules._model.field_types import field_types_of
from rules._model.fields import Model
from rules._model.roles import key_in_role, value_in_role
from rules._model.text import Text, _, joined, one_line
from rules._registry import game_info
from ui._language import percent, short_date, tr, translate
from ui._text.odds import chance_of_success, pool_text
from ui._text.sheet import gauge_figure, labelled

_SHORT = 24  # letters; a longer text is a row's description


class Chance(NamedTuple):
    label: str
    percent: str
    tone: str
    share: int  # in thousandths


class Odds(NamedTuple):
    pool: str
    chance: str  # of succeeding
    outcomes: Sequence[Chance] = ()
    notes: Sequence[str] = ()
    against: str = ""  # the difficulty that they suppose


class Line(NamedTuple):
    label: str  # none for a text
    value: str = ""
    detail: str = ""
    why: Sequence[str] = ()
    odds: Odds | None = None
    share: int | None = None  # of a gauge, in percent
    colour: str = ""
    is_row: bool = False
    look: Literal["", "state", "boon", "grave", "spent"] = ""


class Part(NamedTuple):
    title: str
    lines: Sequence[Line]
    play: bool = False


class Outline:
    def __init__(self, character: Character, *, with_odds: bool) -> None:
        self._character, self._game, self._with_odds = character, game_of(character), with_odds
        self._derived, self._arrangement = self._game.derive(character), self._game.arrangement.of(character)
        self._is_dead = any(each.is_death for each in self._game.states(character))

    def identity(self) -> str:
        values = [line.value for path in self._arrangement.identity for line in self._field(path)]
        return " · ".join(filter(None, [*values, self._character.player.strip()]))

    def parts(self, without: Collection[str] = (), *, archives: bool = True) -> list[Part]:
        sections = (each for each in self._arrangement.sections if each.play or each.id not in without)
        parts = (
            Part(
                translate(each.label),
                [line for block in each.blocks for line in self._lines(block)],
                each.play,
            )
            for each in sections
            if archives or not each.archive
        )
        found = [each for each in parts if each.lines]
        in_play = sum(each.play for each in found)
        companions = (
            _companion(each.character, with_odds=self._with_odds) for each in companions_of(self._character)
        )
        return [*found[:in_play], *companions, *found[in_play:]]

    def stat_block(self) -> list[Line]:
        """Give a companion's health, attacks and notes."""
        block, vital = (
            stat_block_of(self._character),
            (each.label for each in self._game.summary(self._character).gauges if each.vital),
        )
        shown_gauges = set(map(translate, vital))
        lines = [each for each in self._gauges() if each.label in shown_gauges]
        lines += [Line(translate(state_name(each))) for each in engine.states_of(self._game, self._character)]
        lines += [Line(translate(label), translate(value)) for label, value in block.defences]
        for move in (*block.attacks, *block.powers):
            roll = None if move.of_party else engine.without_target(self._game, move)
            lines.append(
                Line(
                    translate(move.label), detail=translate(move.figures), odds=self._odds(roll), is_row=True
                )
            )
        notes = self._character.notes.strip()
        return [*lines, Line("", notes)] if notes else lines

    def _lines(self, block: Block) -> Iterator[Line]:
        character = self._character
        match block:
            case Fields():
                for path in block.paths if block.when(character) else ():
                    yield from self._changed(path) if block.if_set else self._field(path)
            case Scores():
                yield from map(self._score, block.scores)
            case Gauges():
                yield from self._gauges()
            case Track():
                most = block.most if isinstance(block.most, int) else self._score(Score(block.most)).value
                line = self._score(Score(block.path, block.label))
                yield line._replace(value=f"{line.value}/{most}")
            case Meter():
                gauge = block.gauge(character)
                yield Line(translate(paths.label_at(character, block.path)), level_text(gauge))
            case Actions() if self._with_odds:
                for action in (engine.action_named(self._game, each) for each in block.ids):
                    odds = self._odds(FollowUp(action.label, action.id))
                    yield Line(
                        translate(action.label),
                        why=[translate(action.hint)] * bool(action.hint),
                        odds=odds,
                        is_row=True,
                    )
            case States():
                for state in engine.states_of(self._game, character):
                    why = [translate(state.hint)] * bool(state.hint)
                    yield Line(
                        translate(state_name(state)),
                        why=why,
                        look="grave" if state.grave else "boon" if state.boon else "state",
                    )
                for currency in (each for each in self._game.money if each.is_ours):
                    if paths.get(character, currency.path):
                        yield self._score(Score(currency.path))
                if goal := progress_of(character):
                    yield Line(tr("Saving for"), detail=translate(goal.text))
                for each in (each for each in character.counters if each.name.strip()):
                    yield Line(
                        each.name, translate(joined([each.value, "" if each.max is None else each.max], "/"))
                    )
            case Table():
                yield from (self._row(block, row) for row in paths.get(character, block.path))
            case Prose() if text := paths.get(character, block.path).strip():
                yield Line("", text)
            case Rolls() if self._with_odds:
                for roll in block.rolls(character):
                    odds = self._odds(roll)
                    yield Line(translate(roll.label), odds.pool if odds else "", odds=odds)

    def _gauges(self) -> Iterator[Line]:
        for gauge in self._game.summary(self._character).gauges:
            share = round(100 * max(0, min(gauge.figure, gauge.max)) / gauge.max) if gauge.max > 0 else 0
            yield Line(translate(gauge.label), gauge_figure(gauge), share=share, colour=gauge.colour)

    def _score(self, score: Score) -> Line:
        name = score.path.removeprefix("derived.")
        derived = self._derived.get(name if name != score.path else score.explained_by)
        why = [translate(each) for each in explanation(derived)] if derived else []
        if derived and name != score.path:
            label, value = derived.label, derived.shown
        else:
            field_type = paths.field_type_at(self._character, name)
            label, value = (
                field_type.meta.label,
                shown(field_type, paths.get(self._character, name), self._character),
            )
        if score.as_dice and (odds := self._odds_of(score.roll)):
            value = odds.pool
        return Line(translate(score.label or label), translate(value), why=why, odds=self._odds(score.roll))

    def _changed(self, path: str) -> Iterator[Line]:
        if paths.get(self._character, path) != paths.get(_blank(type(self._character)), path):
            label = paths.label_at(self._character, path)
            yield self._score(Score(path, label))

    def house_rules(self) -> list[Line]:
        """List those that the table has changed, then the character's own modifiers."""
        character = self._character
        changed = (self._score(Score(f"options.{name}")) for name in changed_options(character))
        own = (
            Line(each.name or tr("Modifier"), detail=translate(modifiers_text([each], character)))
            for each in character.modifiers
        )
        return [*changed, *own]

    def _field(self, path: str) -> Iterator[Line]:
        value = None if path.startswith("derived.") else paths.get(self._character, path)
        if (
            isinstance(value, Model)
            and not (field_type := paths.field_type_at(self._character, path)).is_parsed
        ):
            if key_in_role(type(value), "left"):
                figures = (value_in_role(value, "left"), value_in_role(value, "most"))
                yield Line(translate(field_type.meta.label), translate(joined(figures, "/")))
            elif words := [
                *self._words(value, column_fields(type(value))),
                *filter(None, [translate(effects_text(value, self._character))]),
            ]:
                yield Line(translate(field_type.meta.label), detail=" · ".join(words))
        elif value is not False and (line := self._score(Score(path))).value.strip():
            yield line

    def _row(self, table: Table, row: Model) -> Line:
        first, *others = table.columns or column_fields(type(row))
        if not table.columns and "name" in field_types_of(type(row)):
            first, others = "name", [each for each in (first, *others) if each != "name"]
        others = [name for name in others if table.applies(self._character, row, name)]
        texts = [
            name
            for name in others
            if type(row.__dict__.get(name)) is str and len(row.__dict__[name]) > _SHORT
        ]
        words = self._words(row, [name for name in others if name not in (*texts, *table.cells)])
        cells = (name for name in others if name in table.cells)
        words += [
            translate(joined([table.cells[name].label, cell_text(table, self._character, row, name)], " "))
            for name in cells
        ]
        label = short_date(
            translate(shown(field_types_of(type(row))[first], getattr(row, first), self._character))
        )
        return Line(
            label.strip() or translate(paths.row_name(row)),
            detail=" · ".join(filter(None, [*words, translate(effects_text(row, self._character))])),
            why=[getattr(row, name) for name in texts],
            odds=self._odds(table.roll(self._character, row) if table.roll else None),
            is_row=True,
            look="spent"
            if key_in_role(type(row), "quantity") and value_in_role(row, "quantity") == 0
            else "",
        )

    def _words(self, model: Model, names: Sequence[str]) -> list[str]:
        """Those of its fields that hold something."""
        words: list[Text] = []
        for name in names:
            field_type, value = field_types_of(type(model))[name], getattr(model, name)
            role = field_type.meta.role
            if role == "quantity" and value == 0:
                words.append(_("None left"))
            elif role == "left" and (value or value_in_role(model, "most")):
                words.append(joined([field_type.meta.label, f"{value}/{value_in_role(model, 'most')}"], " "))
            is_told = role in ("left", "most") or (role == "quantity" and value == 1 == field_type.default)
            if field_type.kind == "picture" or not value or is_told:
                continue
            text = short_date(translate(shown(field_type, value, self._character)))
            plain = name == "name" or field_type.meta.role == "note" or field_type.kind == "choice"
            words.append(
                field_type.meta.label
                if value is True
                else text
                if plain
                else joined([field_type.meta.label, text], " ")
            )
        return list(map(translate, words))

    def _odds(self, roll: FollowUp | None) -> Odds | None:
        return self._odds_of(roll) if self._with_odds and not self._is_dead else None

    def _odds_of(self, roll: FollowUp | None) -> Odds | None:
        if roll is None:
            return None
        action = engine.action_named(self._game, roll.action)
        try:
            first = engine.dry_run(
                lambda context: engine.perform(action, self._character, roll.params, context), anyway=True
            )
        except FeuilletError:
            return None
        if not isinstance(first, FirstRoll):
            return None
        if not isinstance(check := first.roll, Check):
            return Odds(str(check), "")
        asked = field_types_of(action.params)
        numbers = (
            joined([asked[name].meta.label, each], " ")
            for name, each in roll.params.items()
            if asked[name].kind == "number"
        )
        odds, terms = dict(reversed(check.odds().items())), explanation(check.bonus) if check.bonus else []
        chance = chance_of_success(odds)
        return Odds(
            pool_text(check),
            "" if chance is None else percent(chance),
            [
                Chance(translate(each), percent(share), each.tone, round(share * 1000))
                for each, share in odds.items()
            ],
            [translate(each) for each in (*terms, *check.notes)],
            translate(joined(numbers, " · ")),
        )


@cache
def _blank(model: type[Character]) -> Character:
    return model()


def _companion(character: Character, *, with_odds: bool) -> Part:
    return Part(translate(character.title), Outline(character, with_odds=with_odds).stat_block(), play=True)


def chat_text(character: Character) -> str:
    """What a player would read out: a line for each group of figures, and one for each row used in play."""
    outline = Outline(in_plain_words(character), with_odds=False)
    lines = [f"{translate(character.title)} — {game_info(game_of(character).key).title}", outline.identity()]
    for part in (
        *outline.parts(archives=False),
        Part(tr("House rules and modifiers"), outline.house_rules()),
    ):
        if not part.lines:
            continue
        rows = [each for each in part.lines if each.is_row and part.play]
        figures = " · ".join(_in_brief(each) for each in part.lines if each not in rows)
        lines.append(labelled(part.title, figures) if figures else part.title)
        lines += [f"  – {labelled(each.label, each.detail) if each.detail else each.label}" for each in rows]
    lines += [f"⚠ {translate(notice.text)}" for notice in engine.warnings_of(game_of(character), character)]
    return "\n".join(map(one_line, filter(None, lines)))


def _in_brief(line: Line) -> str:
    return " ".join(filter(None, [line.label, line.value, f"({line.detail})" if line.detail else ""]))
