"""The form of a test, which shows the Avantage or Désavantage that follows from the sheet."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from rules._core import engine
from rules._model.text import Catalogue, Text, joined
from rules._model.values import Sum
from rules.games.verne._bonuses import check_terms
from rules.games.verne._character import Naturalist
from rules.games.verne._checks import PlainCheck, examples_of, spec_of
from rules.games.verne._dice import AdvantageCauses, advantage_causes
from rules.games.verne._enums import Trait
from ui._dice.form import ParamForm
from ui._fonts import Face
from ui._games.verne.drawings import set_pen
from ui._language import translate
from ui._widgets.drawing import CENTRE, painter_on, rounded, write
from ui._widgets.entries import Entry
from ui._widgets.labels import Label, hint, set_tip
from ui._widgets.layouts import column, row
from ui._widgets.pickers import Segments
from ui._widgets.theme import colours, font, px, wash

_ = Catalogue("verne")

_FIRST_DIFFICULTY = 9  # so that a click and Enter are enough to roll


class AdvantageIndicator(QWidget):
    """The dice to roll, with the one that will not count struck out, and the causes."""

    accessible_role = "StaticText"

    def __init__(self) -> None:
        super().__init__()
        self.sign, self.words = 0, ""
        self.setFixedHeight(px(24))

    def show_causes(self, causes: AdvantageCauses) -> None:
        verdict: Text = _("No Advantage or Disadvantage")
        if causes.sign > 0:
            verdict = joined([_("Advantage"), joined(causes.advantages)], " · ")
        elif causes.sign < 0:
            verdict = joined([_("Disadvantage"), joined(causes.disadvantages)], " · ")
        elif causes.advantages:
            verdict = _("They cancel out")
        self.sign, self.words = causes.sign, translate(verdict)
        self.setAccessibleName(self.words)
        set_tip(self, joined(causes.notes, "\n"))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        colour = QColor({1: c.good, 0: c.muted, -1: c.danger}[self.sign])
        marks = {1: "▲▲ ", 0: "••", -1: "▼▼ "}[self.sign]
        with painter_on(self) as painter:
            rounded(painter, self.rect(), wash(colour, 0.1))
            for index, mark in enumerate(marks):
                die, kept = QRectF(px(6 + 19 * index), px(4), px(16), px(16)), index < 2
                rounded(painter, die, colour if kept else None, colour, 3)
                if kept:
                    write(painter, die, mark, c.card, font(size=10), CENTRE)
                else:
                    set_pen(painter, colour, 1.2)
                    painter.drawLine(die.bottomLeft(), die.topRight())
            rest = self.rect().adjusted(px(9 + 19 * len(marks)), 0, -px(3), 0)
            write(painter, rest, self.words, colour, font(Face.STRONG if self.sign else Face.BODY, 13))


class CheckForm(ParamForm):
    def arrange(self) -> QLayout:
        if self.values["difficulty"] is None:
            self.values["difficulty"] = _FIRST_DIFFICULTY
        self.indicator = AdvantageIndicator()
        self._traits = Segments(_("Trait"), [(trait, trait.label) for trait in Trait], fill=True)
        self.examples = Label(face=Face.GARAMOND_ITALIC, size=13, colour=colours().muted, wrap=True)
        self.examples.setFixedHeight(px(36))
        return column(
            self.attach("trait", self._traits),
            row(self._label("difficulty"), (self.editor("difficulty"), 1), gap=4),
            self.examples,
            row(self._label("talent"), (self.editor("talent"), 1), gap=4),
            row(self._label("science"), (self.editor("science"), 1), gap=4),
            row(self.editor("perception"), self.editor("close"), self.editor("parry"), gap=4),
            row(self.editor("advantage"), self.editor("disadvantage"), self._bonus(), gap=4),
            self.indicator,
            gap=3,
        )

    def refresh_options(self) -> None:
        """The panel calls this whenever the form or the character changes."""
        super().refresh_options()
        naturalist = self.character_as(Naturalist)
        assert isinstance(naturalist, Naturalist)
        for trait, button in self._traits.buttons.items():
            bonus = Sum(trait.label, tuple(check_terms(naturalist, trait)), signed=True)
            button.set_words(joined([trait.label, bonus.shown], " "))
        self.examples.tell(examples_of(self.values["difficulty"] or _FIRST_DIFFICULTY))
        # The difficulty may be half typed, and has no bearing on the dice.
        params = engine.read_params(PlainCheck, {**self.raw(), "difficulty": 0, "talent": None})
        assert isinstance(params, PlainCheck)
        self.indicator.show_causes(advantage_causes(naturalist, spec_of(params), params))

    def _label(self, name: str) -> QWidget:
        label = hint(self.field_types[name].meta.label, wrap=False)
        label.setFixedWidth(px(58))
        return label

    def _bonus(self) -> QWidget:
        self.values["bonus"] = self.values["bonus"] or None  # left empty, it shows its name
        bonus: Entry = self.editor("bonus")
        bonus.setPlaceholderText(bonus.accessibleName())
        bonus.setFixedWidth(px(60))
        set_tip(bonus, _("Any other bonus"))
        return bonus
