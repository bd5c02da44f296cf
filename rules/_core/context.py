"""All that an action may use beyond its subjects: dice, the date, new ids, and the GM's permission."""

import re
from collections.abc import Callable, Iterable
from itertools import count
from typing import Any, Protocol

from rules._dice.dice import Check, Dice, Rolled, S
from rules._dice.expressions import DicePool, Expression, check_dice
from rules._dice.rolling import roll_expression, roll_pool
from rules._model.character import Character
from rules._model.errors import AgainstTheRules, Misuse
from rules._model.parsing import tidy_arithmetic
from rules._model.text import Text, _, joined
from rules._model.validation_messages import excerpt


class DiceSource(Protocol):
    def faces(self, dice: Dice) -> tuple[int, ...]: ...

    def finish(self) -> None:
        """Called once every roll is made."""


class RandomDice:
    def __init__(self, between: Callable[[int, int], int]) -> None:
        self._between = between

    def faces(self, dice: Dice) -> tuple[int, ...]:
        low, high = (-1, 1) if dice.fate else (1, dice.faces)
        return tuple(self._between(low, high) for _die in range(dice.number))

    def finish(self) -> None:
        """Random dice are never left over."""


class MoreDice(Misuse):
    """The typed dice ran out; `dice` says what is still wanted."""

    def __init__(self, dice: Dice) -> None:
        labelled = _("Still needed: {dice} ({label}).", dice=str(dice), label=dice.label)
        super().__init__(labelled if dice.label else _("Still needed: {dice}.", dice=str(dice)))
        self.dice = dice


class TypedDice:
    """What real dice showed, in the order that they are asked for."""

    def __init__(self, typed: str | Iterable[int], *, run_together: bool = False) -> None:
        """With `run_together`, 356 is three dice wherever a die has a single digit."""
        text = typed if isinstance(typed, str) else " ".join(map(str, typed))
        self._words = [word for word in re.split(r"[\s,;]+", text) if word]
        self._run_together = run_together
        self._after_fate = False

    def faces(self, dice: Dice) -> tuple[int, ...]:
        shown: list[int] = []
        self._after_fate = dice.fate
        while len(shown) < dice.number:
            if not dice.fate:
                self._skip_plus()
            if not self._words:
                raise MoreDice(dice._replace(number=dice.number - len(shown)))
            shown.append(self._fate_face() if dice.fate else self._face(dice))
        return tuple(shown)

    def finish(self) -> None:
        if not self._after_fate:
            self._skip_plus()
        if self._words:
            raise Misuse(_("Too many dice; left over: {left}.", left=excerpt(", ".join(self._words))))

    def _face(self, dice: Dice) -> int:
        word, faces = self._words[0].partition("+")[0], dice.faces
        word = self._take(1 if self._run_together and faces < 10 else len(word))
        if faces == 100 and word == "00":
            return 100
        if not (word.isdecimal() and len(word) < 9 and 1 <= int(word) <= faces):
            cause = _("A D{faces} cannot show “{face}”.", faces=faces, face=excerpt(word))
            may_be_a_sum = dice.number > 1 and word.isdecimal()
            raise Misuse(joined([cause, _("Type each die, and not their sum.") if may_be_a_sum else ""], " "))
        return int(word)

    def _fate_face(self) -> int:
        word = tidy_arithmetic(self._words[0])
        found = re.match(r"[+-]?1|[+-](?![2-9])|0", word)
        if not found or (re.match(r"[+-]?1[0-9]", word) and not self._run_together):
            raise Misuse(_("A Fate die shows −, 0 or +, not “{face}”.", face=excerpt(self._words[0])))
        self._take(found.end())
        return {"-": -1, "0": 0}.get(word[0], 1)

    def _take(self, length: int) -> str:
        word = self._words.pop(0)
        if word[length:]:
            self._words.insert(0, word[length:])
        return word[:length]

    def _skip_plus(self) -> None:
        """Between numbered dice, it only separates."""
        while self._words and self._words[0].startswith("+"):
            self._take(1)


class ActionContext:
    def __init__(
        self,
        dice: DiceSource,
        *,
        today: str = "",
        new_id: Callable[[], str] | None = None,
        anyway: bool = False,
    ) -> None:
        serial = count(1)
        self.dice = dice
        self.today = today  # 2026-03-14
        self.new_id = new_id or (lambda: f"new{next(serial)}")
        self.anyway = anyway
        self.rolled: list[Rolled] = []
        self.overruled: list[Text] = []
        self.ordinary_foes: set[str] = set()  # characters' ids: they just fall, so no test is to be announced
        self.hidden_foes: set[str] = set()  # characters' ids
        self.false_names: dict[str, str] = {}  # by character's id, the name that the players know
        self.shared: Character | None = None  # the sheet that the acting character's party shares, if any
        self.tests: list[Text] = []  # the labels of those rolled

    def unless_hidden(self, character: Character, words: str) -> str:
        """Return words of this character's that may be written on another's sheet: none, for a hidden foe."""
        return "" if character.id in self.hidden_foes else words

    def name_for_players(self, character: Character) -> str:
        return self.unless_hidden(character, self.false_names.get(character.id, character.name))

    def roll(self, dice: Dice) -> tuple[int, ...]:
        """The faces of a group of dice."""
        if dice.number <= 0:
            return ()
        check_dice([(dice.number, dice.faces)])
        faces = self.dice.faces(dice)
        self.rolled.append(Rolled(dice, faces))
        return faces

    def total(self, label: Text, expression: Expression) -> int:
        """The total of a roll that has no outcomes, such as damage."""
        for group in expression.dice:
            check_dice([group])
        total, rolled = roll_expression(expression, label, self.dice.faces)
        self.rolled += rolled
        return total

    def values(self, label: Text, pool: DicePool) -> list[int]:
        """Roll a pool, and return what each die that it keeps is worth."""
        check_dice([(pool.number, pool.faces)])
        values, rolled = roll_pool(pool, label, self.dice.faces)
        self.rolled += rolled
        return values

    def test(self, check: Check[S]) -> S:
        """Roll a test and return its final state. An action's odds are those of its first roll."""
        state = check.start
        self.tests.append(check.label)
        for dice in check.pool:
            for face in self.roll(dice):
                state = check.step(state, dice, face)
        return state

    def forbid(self, why: Text) -> None:
        """Refuse what is merely against the rules. This returns when the GM has allowed it anyway."""
        if not self.anyway:
            raise AgainstTheRules(why)
        if why not in self.overruled:
            self.overruled.append(why)


class FirstRoll(Exception):
    """Stops a dry run at the roll that the action would make first."""

    def __init__(self, label: Text, roll: Check[Any] | Expression) -> None:
        self.label = label
        self.roll = roll


class DryRun(ActionContext):
    """A context without dice, in which an action shows what it would do, or what it would roll."""

    def __init__(self, *, today: str = "", anyway: bool = False) -> None:
        super().__init__(TypedDice(""), today=today, anyway=anyway)

    def roll(self, dice: Dice) -> tuple[int, ...]:
        if dice.number > 0:
            self.total(dice.label, Expression(((dice.number, dice.faces),)))
        return ()

    def total(self, label: Text, expression: Expression) -> int:
        if not expression.pools:
            return super().total(label, expression)
        check_dice(expression.dice)
        raise FirstRoll(label, expression)

    def values(self, label: Text, pool: DicePool) -> list[int]:
        return [self.total(label, Expression.of([pool]))]

    def test(self, check: Check[S]) -> S:
        check_dice((dice.number, dice.faces) for dice in check.pool)
        raise FirstRoll(check.label, check)
