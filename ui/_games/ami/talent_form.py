"""The form of a talent test: every usual choice is one click."""

from PySide6.QtWidgets import QBoxLayout, QLayout, QSizePolicy

from rules._core.text import signed
from rules.games.ami._attempts import DIFFICULTIES
from rules.games.ami._character import Reserve
from rules.games.ami._talents import Talent
from ui._dice.form import ParamForm
from ui._fonts import Face
from ui._language import say
from ui._widgets.entries import NumberEntry
from ui._widgets.labels import OneLine, hint, set_tip
from ui._widgets.layouts import column, row
from ui._widgets.pickers import Segments
from ui._widgets.theme import font


def _across(segments: Segments, gap: int) -> Segments:
    """Its buttons share the panel's whole width."""
    layout = segments.layout()
    assert isinstance(layout, QBoxLayout)
    layout.setStretch(layout.count() - 1, 0)
    layout.setSpacing(gap)
    for place, button in enumerate(segments.buttons.values()):
        layout.setStretch(place, 1)
        button.setFont(font(size=13))
        button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return segments


class TalentForm(ParamForm):
    def arrange(self) -> QLayout:
        difficulty, reserve, assured = (
            self.shapes[name].about for name in ("difficulty", "reserve", "assured")
        )
        talent = self.editor("talent")
        self._held: dict[Reserve, int] = {}
        self.named = OneLine(face=Face.STRONG)
        number = self.attach("difficulty", NumberEntry(difficulty.label, sign=True))
        self.ladder = _across(Segments(difficulty.label, [(step, signed(step)) for step in DIFFICULTIES]), 1)
        for step, button in self.ladder.buttons.items():
            set_tip(button, DIFFICULTIES[step])
            button.setAccessibleName(f"{say(DIFFICULTIES[step])} {button.words}")
        self.ladder.edited.connect(lambda step: self.set("difficulty", step))
        reserves = Segments(reserve.label, [(each, each.label) for each in Reserve], optional=True)
        set_tip(reserves, reserve.hint)
        dice = Segments(assured.label, [(count, str(count)) for count in range(assured.high + 1)])
        set_tip(dice, assured.hint)
        return column(
            talent,
            row(hint(difficulty.label, wrap=False), (self.named, 1), number),
            self.ladder,
            self.attach("reserve", _across(reserves, 3)),
            row((hint(assured.label, wrap=False), 1), (self.attach("assured", _across(dice, 3)), 1)),
            self.editor("outside_speciality"),
            gap=4,
        )

    def refresh_options(self) -> None:
        """Called after each change to the form or to the character."""
        explorer, difficulty = self.task.character(self.shapes["reserve"].about), self.values["difficulty"]
        self.ladder.set_value(difficulty)
        self.named.setText(say(DIFFICULTIES.get(difficulty, "")))
        for reserve, button in self.editors["reserve"].buttons.items():
            left = explorer.reserve(reserve).left
            button.set_words(f"{say(reserve.label)} ({left})")
            if self.values["reserve"] is reserve and left < self._held.get(reserve, 0):
                self.values["reserve"] = None  # a point is for one roll: Enter must not spend another
                self.editors["reserve"].set_value(None)
            self._held[reserve] = left
        self.editors["outside_speciality"].setVisible(self.values["talent"] is Talent.SE_BATTRE)
