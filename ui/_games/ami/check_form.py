"""The form of a talent test: every usual choice is one click."""

from PySide6.QtWidgets import QLayout

from rules._model.text import Text, signed
from rules.games.ami._attempts import DIFFICULTIES
from rules.games.ami._character import Explorer
from rules.games.ami._enums import Reserve
from rules.games.ami._talents import Talent
from ui._dice.form import ParamForm
from ui._fonts import Face
from ui._language import translate
from ui._widgets.labels import OneLine, hint, set_tip
from ui._widgets.layouts import column, row
from ui._widgets.number_entry import NumberEntry
from ui._widgets.pickers import Options, Segments
from ui._widgets.theme import font


def _across(name: Text, options: Options, *, gap: int = 3, optional: bool = False) -> Segments:
    segments = Segments(name, options, optional=optional, fill=True, gap=gap)
    for button in segments.buttons.values():
        button.setFont(font(size=13))
    return segments


class TalentForm(ParamForm):
    def arrange(self) -> QLayout:
        difficulty, reserve, assured = (
            self.field_types[name].meta for name in ("difficulty", "reserve", "assured")
        )
        talent = self.editor("talent")
        self.named = OneLine(face=Face.STRONG)
        number = self.attach("difficulty", NumberEntry(difficulty.label, sign=True))
        self.difficulties = _across(difficulty.label, [(step, signed(step)) for step in DIFFICULTIES], gap=1)
        for step, button in self.difficulties.buttons.items():
            set_tip(button, DIFFICULTIES[step])
            button.setAccessibleName(f"{translate(DIFFICULTIES[step])} {button.words}")
        self.difficulties.edited.connect(lambda step: self.set("difficulty", step))
        reserves = _across(reserve.label, [(each, each.label) for each in Reserve], optional=True)
        set_tip(reserves, reserve.hint)
        dice = _across(assured.label, [(count, str(count)) for count in range(assured.high + 1)])
        set_tip(dice, assured.hint)
        return column(
            talent,
            row(hint(difficulty.label, wrap=False), (self.named, 1), number),
            self.difficulties,
            self.attach("reserve", reserves),
            row((hint(assured.label, wrap=False), 1), (self.attach("assured", dice), 1)),
            self.editor("outside_speciality"),
            gap=4,
        )

    def refresh_options(self) -> None:
        """Called after each change to the form or to the character."""
        explorer, difficulty = (
            self.character_as(Explorer),
            self.values["difficulty"],
        )
        self.difficulties.set_value(difficulty)
        self.named.setText(translate(DIFFICULTIES.get(difficulty, "")))
        for reserve, button in self.editors["reserve"].buttons.items():
            left = explorer.reserve(reserve).left
            button.set_words(f"{translate(reserve.label)} ({left})")
        self.editors["outside_speciality"].setVisible(self.values["talent"] is Talent.SE_BATTRE)
