"""What an action will do, before it does it: its pool and odds, its effects, or why it is refused."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from rules._core.actions import ReportEntry
from rules._core.context import FirstRoll
from rules._core.report_text import explanation
from rules._dice.dice import Check, Dice
from rules._dice.expressions import Expression
from rules._model.values import rulings_apart
from ui._dice.odds import OddsChart
from ui._dice.odds_list import Chances, OddsList
from ui._fonts import Face
from ui._language import percent, tr, translate, trn
from ui._text.odds import chance_of_success, pool_text
from ui._text.sheet import outcome_text, without_rulings
from ui._widgets.labels import Label, hint, set_tip
from ui._widgets.layouts import column, row
from ui._widgets.ours_sign import OursSign
from ui._widgets.theme import colours


def first_dice(first: FirstRoll) -> Sequence[Dice]:
    return first.roll.pool if isinstance(first.roll, Check) else [pool.dice("") for pool in first.roll.pools]


def typing_example(first: FirstRoll) -> str:
    """How the first few dice of this roll would be typed: 3 5 6."""
    few = [dice for dice in first_dice(first) for _die in range(dice.number)][:4]
    faces = [
        sign if dice.fate else str(max(1, round(dice.faces * share)))
        for dice, share, sign in zip(few, (0.47, 0.83, 1, 0.3), "+0-+", strict=False)
    ]
    return " ".join(faces)


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.pool = Label(face=Face.STRONG, size=19, wrap=True)
        self.chance = Label(face=Face.STRONG, size=19, colour=colours().good)
        set_tip(self.chance, tr("Chance of succeeding"))
        self.details, self.text, self.chart = hint(), Label(wrap=True), OddsChart()
        self.each = OddsList()
        self.ours = OursSign()
        heading = row((self.pool, 1), self.chance)
        self.setLayout(
            column(
                heading,
                self.details,
                self.chart,
                self.each,
                row((self.text, 100), None, column(self.ours, None), gap=0),
                gap=3,
            )
        )

    def show_text(self, text: object, colour: str = "") -> None:
        for widget in (self.pool, self.chance, self.details, self.chart, self.each):
            widget.hide()
        self.text.set_colour(colour or colours().ink)
        self.text.tell(text)
        self.ours.show_reasons(())

    def show_effects(self, entries: Sequence[ReportEntry]) -> None:
        plain, rulings = without_rulings(entries)
        self.show_text(outcome_text(plain))
        self.ours.show_reasons(rulings)

    def show_rolls(self, lines: Sequence[Chances], unlisted: int) -> None:
        more = trn("And {count} more.", "And {count} more.", unlisted)
        self.show_text(more if unlisted else "", colours().muted)
        self.each.show_lines(lines)

    def show_roll(self, first: FirstRoll) -> None:
        roll = first.roll
        self.each.hide()
        self.text.hide()
        apart = list(map(rulings_apart, roll.notes))
        notes = [note for note, _rulings in apart]
        self.ours.show_reasons([each for _note, rulings in apart for each in rulings])
        self.chart.show_odds(roll)
        self.chart.show()
        chance = chance_of_success(self.chart.odds)
        self.chance.tell("" if chance is None else percent(chance))
        if isinstance(roll, Expression):
            self.pool.tell(str(roll))
            notes = [first.label, *notes, self.chart.why_none]
            self.details.tell("\n".join(filter(None, map(translate, notes))))
            return
        self.pool.tell(pool_text(roll))
        groups = [f"{dice} {translate(dice.label)}" for dice in roll.pool if dice.number]
        bonus = roll.bonus and roll.bonus._replace(
            terms=tuple(term for term in roll.bonus.terms if term.amount)
        )
        parts = [
            *(groups if len({dice.label for dice in roll.pool if dice.number}) > 1 else []),
            *map(translate, explanation(bonus) if bonus else []),
        ]
        lines = [" · ".join(parts), *map(translate, notes)]
        self.details.tell("\n".join(filter(None, lines)))
