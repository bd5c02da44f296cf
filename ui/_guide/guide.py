"""The frame: the steps above, one decision in the middle, and the sheet in brief beside it."""

from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from rules._core import engine
from rules._core.creation import Step
from rules._model.text import _
from ui._blocks.binding import paths_under, related
from ui._fonts import Face
from ui._guide.guide_state import GuideState
from ui._guide.own_steps import LAST_STEP, START, first_steps, last_page
from ui._guide.parts import build_part
from ui._guide.side_panel import SidePanel
from ui._guide.step_bar import StepButton
from ui._language import tr, translate
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.entries import Entry
from ui._widgets.labels import Label, OneLine, hint
from ui._widgets.layouts import GAP, boxed, column, flow, row, scrolling
from ui._widgets.panels import Surface
from ui._widgets.tab_order import enter, first_stop
from ui._widgets.theme import colours, legible, px


class Guide(QWidget):
    def __init__(self, view_model: CharacterViewModel) -> None:
        super().__init__()
        self.view_model, self.state = view_model, GuideState(view_model)
        self.state.setParent(self)
        self.steps = [
            *(first_steps(self.state) if view_model.model.creating else ()),
            *self.state.creation.steps,
            LAST_STEP,
        ]
        self.current = 0
        self._pages: dict[int, QWidget] = {}
        self._stack = QStackedWidget()
        self._edited_at: dict[int, int] = {}  # for each place in the undo stack, the step then in view
        self.buttons = [
            StepButton(at + 1, step.label, partial(self.show_step, at)) for at, step in enumerate(self.steps)
        ]
        self.side, self.left = SidePanel(self.state), OneLine(face=Face.STRONG, size=15)
        self.left.set_colour(legible(view_model.accent))
        self.back = Button(tr("Back"), partial(self.step, -1), icon="chevron-left")
        self.next = Button(tr("Next"), self._pass, look="primary")
        self.next.setFixedSize(px(170), px(32))
        self.back.setFixedHeight(px(32))
        main = column((self._stack, 1), row((self.left, 1), self.back, self.next))
        body = row((main, 1), self.side, gap=GAP + 4, margin=GAP + 2)
        self.setLayout(column(self._top(), (body, 1), gap=0))
        self.show_step(
            next(
                (at for at in self._open_steps() if not self._is_done(self.steps[at])),
                0 if not view_model.model.creating else -1,
            )
        )
        self.state.watch(self, self._mark)
        view_model.workspace.changed_together.connect(self._follow_undo)
        self._undo_place = view_model.workspace.stack.index()

    def show_step(self, index: int) -> None:
        self.view_model.workspace.finish_typing()
        self.current = index % len(self.steps)
        self._stack.setCurrentWidget(self.page(self.current))
        self.state.refresh()
        self.state.consider(None)
        self._mark()
        self.take_focus()

    def step(self, step: int) -> None:
        places = sorted({*self._open_steps(), self.current})
        self.show_step(places[(places.index(self.current) + step) % len(places)])

    def _open_steps(self) -> list[int]:
        return [at for at, each in enumerate(self.steps) if each.when(self.view_model.model)]

    def _is_done(self, step: Step) -> bool:
        character = self.view_model.model
        if step.pending(character) or not character.creating:
            return not step.pending(character)
        if step.id not in character.steps_done or step.id == START:
            return step.id in character.steps_done
        own = [path for path, _widget in paths_under(self.page(self.steps.index(step)))]
        left = engine.todo_of(self.view_model.game, character)
        return not any(related(path, notice.path) for notice in left for path in own)

    def show_last(self) -> None:
        self.show_step(-1)

    def take_focus(self) -> None:
        """In a name that is still to type; else on Next, where a stray key changes nothing."""
        first = next(
            (each for _path, each in paths_under(self.page(self.current)) if isinstance(each, Entry)), None
        )
        (first if first and not first.text() else self.next).setFocus()

    def go_to(self, path: str) -> bool:
        """False if no step has that field."""
        for index in (each for each in self._open_steps() if self.steps[each].id != START):
            for each, widget in paths_under(self.page(index)):
                if related(each, path):
                    self.show_step(index)
                    enter(first_stop(widget) or widget)
                    return True
        return False

    def page(self, index: int) -> QWidget:
        if index not in self._pages:
            step, view_model = self.steps[index], self.view_model
            question = Label(
                step.question, face=view_model.heading, size=21, colour=legible(view_model.accent), wrap=True
            )
            intro = column(
                question, Label(step.explanation, wrap=True), *[hint(step.ours)] * bool(step.ours), gap=3
            )
            parts = (
                [last_page(self.state)]
                if step is LAST_STEP
                else [build_part(self.state, each) for each in step.parts]
            )
            layout = column(intro, *parts, None, gap=GAP)
            layout.setContentsMargins(0, 0, px(4), 0)
            self._pages[index] = scrolling(boxed(layout))
            self._stack.addWidget(self._pages[index])
        return self._pages[index]

    def _top(self) -> QWidget:
        view_model, name = self.view_model, OneLine(face=self.view_model.heading, size=19)
        new = tr("New character — {game}", game=view_model.game.info.title)
        view_model.watch(name, lambda: view_model.model.name.strip() or new, name.setText)
        self.by_hand = Button(
            tr("Type everything by hand") if view_model.model.creating else tr("Back to the sheet"),
            self._leave,
            look="quiet",
            icon="pencil",
        )
        layout = column(row((name, 1), self.by_hand), flow(*self.buttons, gap=3), gap=6)
        layout.setContentsMargins(px(12), px(9), px(12), px(8))
        return Surface(layout, colours().card, radius=0)

    def _leave(self) -> None:
        if self.view_model.model.creating:
            self.view_model.change(_("Type everything by hand"), lambda each: each.replace(building="hand"))
        else:
            self.view_model.start_playing()

    def _mark(self) -> None:
        character, step = self.view_model.model, self.steps[self.current]
        places = sorted({*self._open_steps(), self.current})
        for at, button in enumerate(self.buttons):
            button.setHidden(at not in places)
            button.number = places.index(at) + 1 if at in places else 0
            button.mark(current=at == self.current, done=self._is_done(self.steps[at]))
        self.left.setText(translate(step.left(character)))
        self.back.setEnabled(self.current > 0)
        last = tr("Start playing") if character.creating else tr("Back to the sheet")
        self.next.set_words(last if step is LAST_STEP else tr("Next"))

    def _pass(self) -> None:
        step = self.steps[self.current]
        if step is LAST_STEP:
            self.view_model.start_playing()
            return
        if not self.view_model.model.creating:  # Only what is still to choose is worth a stop.
            later = (
                at for at in self._open_steps() if at > self.current and not self._is_done(self.steps[at])
            )
            self.show_step(next(later, -1))
            return
        done = list(dict.fromkeys([*self.view_model.model.steps_done, step.id]))
        self.view_model.change(
            _("Step “{step}” done", step=step.label), lambda each: each.replace(steps_done=done)
        )
        self.step(1)

    def _follow_undo(self, documents: list[object]) -> None:
        """What is undone comes into view."""
        before, self._undo_place = self._undo_place, self.view_model.workspace.stack.index()
        if self.view_model.document not in documents:
            return
        if self._undo_place >= before:
            self._edited_at[self._undo_place] = self.current
        elif (step := self._edited_at.get(before, self.current)) != self.current:
            self.show_step(step)
