"""Scores to raise and lower, each with its meaning and the chance that it gives."""

from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QLayout

from rules._core.creation import ScoreEntry, Scores
from rules._model.errors import FeuilletError
from rules._model.parsing import read_value
from ui._blocks.binding import edits, show_in
from ui._fonts import Face
from ui._guide.guide_state import GuideState, chance_of
from ui._language import percent, tr, translate
from ui._widgets.buttons import Button
from ui._widgets.drawing import RIGHT
from ui._widgets.editors import make_editor
from ui._widgets.labels import Label, hint, set_tip
from ui._widgets.layouts import column, row
from ui._widgets.panels import Surface
from ui._widgets.theme import colours, legible, px


def scores_grid(state: GuideState, scores: Scores) -> QLayout:
    grid = QGridLayout()
    grid.setSpacing(px(6))
    for at, score in enumerate(scores.lines):
        grid.addWidget(ScoreLine(state, score), *divmod(at, scores.across))
        grid.setColumnStretch(at % scores.across, 1)
    return column(Label(scores.typical, wrap=True), grid)


class ScoreLine(Surface):
    def __init__(self, state: GuideState, score: ScoreEntry) -> None:
        view_model = state.view_model
        self._state, self._score, field_type = state, score, view_model.field_type(score.path)
        self._name = name = translate(score.label or field_type.meta.label)
        self._ladder = [read_value(field_type, each, score.path) for each in score.ladder]
        self.editor = edits(make_editor(field_type, view_model.model), score.path)
        self.editor.setAccessibleName(name)
        self.editor.edited.connect(lambda value: self._put(value, getattr(self.editor, "visit", None)))
        self.minus = Button("", partial(self._step, -1), icon="minus", tip=tr("Lower {name}", name=name))
        self.plus = Button("", partial(self._step, 1), icon="plus", tip=tr("Raise {name}", name=name))
        self.chance = Label(face=Face.STRONG, colour=colours().good)
        self.chance.setFixedWidth(px(52))
        self.chance.setAlignment(RIGHT)
        title = Label(name, face=view_model.heading, size=15, colour=legible(view_model.accent), wrap=True)
        controls = (self.minus, self.editor, self.plus, self.chance)
        if score.roll:
            set_tip(self.chance, tr("{test}: chance of succeeding", test=score.roll.label))
        else:
            self.chance.hide()
        line = row((column(title, hint(score.about), None, gap=0), 1), *controls, gap=4)
        line.setContentsMargins(px(11), px(5), px(9), px(5))
        super().__init__(line, edge=colours().line)
        view_model.watch(
            self.editor, partial(view_model.get, score.path), partial(show_in, view_model, self.editor)
        )
        state.watch(self, self._show)

    def _show(self) -> None:
        self.minus.setEnabled(self._next(-1) is not None)
        self.plus.setEnabled(self._next(1) is not None)
        chance = chance_of(self._state.view_model.model, self._score.roll) if self._score.roll else None
        self.chance.setText("—" if chance is None else percent(chance))

    def _next(self, step: int) -> Any:
        """From a value typed off the ladder, the nearest on it in that direction."""
        value, ladder = self._state.view_model.get(self._score.path), self._ladder[::step]
        if value in ladder:
            return next(iter(ladder[ladder.index(value) + 1 :]), None)
        with suppress(TypeError):
            return next((each for each in ladder if (each > value if step > 0 else each < value)), None)
        return ladder[-1] if step < 0 else None

    def _step(self, step: int) -> None:
        self.editor.clearFocus()
        self._put(self._next(step), None)

    def _put(self, value: object, visit: object) -> None:
        view_model, put = self._state.view_model, self._score.put
        key = None if visit is None else (id(self), visit)
        try:
            if put is None:
                stored = view_model.set(self._score.path, value, key)
            else:
                stored = view_model.change(self._name, lambda character: put(character, value), key)
        except FeuilletError as error:
            stored = view_model.refuse(error)
        if not stored:
            self.editor.set_value(view_model.get(self._score.path))
