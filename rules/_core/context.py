"""All that an action may use beyond its subjects: dice, the date, new ids, and the GM's permission."""

import re
from collections.abc import Callable, Iterable
from itertools import count
from typing import Any, NamedTuple, Protocol

from rules._core.dice import Check, Dice, S
from rules._core.errors import AgainstTheRules, Misuse
from rules._core.expressions import Expression, check_dice
from rules._core.text import Text, _
from rules._core.validation_messages import excerpt


class DiceSource(Protocol):
    def faces(self, dice: Dice) -> tuple[int, ...]: ...

    def finish(self) -> None:
        """Called once every roll is made."""


class RandomDice:
    def __init__(self, between: Callable[[int, int], int]) -> None:
        self._between = between

    def faces(self, dice: Dice) -> tuple[int, ...]:
        return tuple(self._between(1, dice.faces) for _die in range(dice.number))

    def finish(self) -> None:
        """Random dice are never left over."""


class MoreDice(Misuse):
    """The typed dice ran out; `dice` says what is still wanted."""

    def __init__(self, dice: Dice) -> None:
        super().__init__(_("Still needed: {dice} ({label}).", dice=str(dice), label=dice.label))
        self.dice = dice


class TypedDice:
    """What real dice showed, in the order that they are asked for."""

    def __init__(self, typed: str | Iterable[int], *, run_together: bool = False) -> None:
        """With `run_together`, 356 is three dice wherever a die has a single digit."""
        text = typed if isinstance(typed, str) else " ".join(map(str, typed))
        self._words = [word for word in re.split(r"[\s,;+]+", text) if word]
        self._run_together = run_together

    def faces(self, dice: Dice) -> tuple[int, ...]:
        shown: list[int] = []
        while len(shown) < dice.number:
            if not self._words:
                raise MoreDice(dice._replace(number=dice.number - len(shown)))
            word = self._words.pop(0)
            if self._run_together and dice.faces < 10 and len(word) > 1:
                word, self._words = word[0], [word[1:], *self._words]
            if dice.faces == 100 and word == "00":
                word = "100"
            if not (word.isdecimal() and len(word) < 9 and 1 <= int(word) <= dice.faces):
                raise Misuse(_("A D{faces} cannot show “{face}”.", faces=dice.faces, face=excerpt(word)))
            shown.append(int(word))
        return tuple(shown)

    def finish(self) -> None:
        if self._words:
            raise Misuse(_("Too many dice; left over: {left}.", left=excerpt(", ".join(self._words))))


class Rolled(NamedTuple):
    dice: Dice
    faces: tuple[int, ...]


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
        rolls = (dice.tag * sum(self.roll(dice)) for dice in expression.groups(label))
        return expression.bonus + sum(rolls, 0)

    def test(self, check: Check[S]) -> S:
        """Roll a test and return its final state. An action's odds are those of its first roll."""
        state = check.start
        for dice in check.pool:
            for face in self.roll(dice):
                state = check.step(state, dice, face)
        return state

    def forbid(self, why: Text) -> None:
        """Refuse what is merely against the rules. This returns when the GM has allowed it anyway."""
        if not self.anyway:
            raise AgainstTheRules(why)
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
        if not expression.dice:
            return expression.bonus
        check_dice(expression.dice)
        raise FirstRoll(label, expression)

    def test(self, check: Check[S]) -> S:
        check_dice((dice.number, dice.faces) for dice in check.pool)
        raise FirstRoll(check.label, check)
