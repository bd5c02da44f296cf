"""What the parts of the guide share: the character, and the choice under the pointer."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from rules._core import engine
from rules._core.actions import FollowUp
from rules._core.context import FirstRoll
from rules._core.creation import Option
from rules._core.game import game_of
from rules._dice.dice import Check, Outcome
from rules._model.character import Character
from rules._model.errors import FeuilletError
from rules._model.text import Text
from ui._model.view_model import CharacterViewModel
from ui._text.odds import chance_of_success


class GuideState(QObject):
    considered = Signal(object)  # an Option, or None

    def __init__(self, view_model: CharacterViewModel) -> None:
        super().__init__()
        self.view_model, self.creation = view_model, view_model.game.creation
        self._watchers: list[list[Any]] = []
        view_model.watch(self, lambda: view_model.model, lambda _character: self.refresh())
        # A part that an edit brings into view is shown after the watcher above has run.
        view_model.workspace.changed.connect(self.refresh)

    def watch(self, owner: QWidget, show: Callable[[], object]) -> None:
        """Like the binding's, but a step that is out of view waits until it is shown."""
        show()
        self._watchers.append([owner, show, self.view_model.model])

    def refresh(self) -> None:
        self._watchers = [each for each in self._watchers if isValid(each[0])]
        for watcher in list(self._watchers):
            owner, show, last = watcher
            if last is not self.view_model.model and isValid(owner) and owner.isVisibleTo(owner.window()):
                watcher[2] = self.view_model.model
                show()

    def consider(self, option: Option | None) -> None:
        self.considered.emit(option)

    def apply(self, label: Text, change: Callable[[Any], Character]) -> None:
        self.consider(None)
        try:
            self.view_model.change(label, change)
        except FeuilletError as error:
            self.view_model.refuse(error)


def chance_of(character: Character, test: FollowUp) -> Fraction | None:
    return chance_of_success(odds) if (odds := odds_of(character, test)) else None


def odds_of(character: Character, test: FollowUp) -> dict[Outcome, Fraction]:
    action = engine.action_named(game_of(character), test.action)
    try:
        first = engine.dry_run(lambda context: engine.perform(action, character, test.params, context))
    except FeuilletError:
        return {}
    rolled = first.roll if isinstance(first, FirstRoll) else None
    return rolled.odds() if isinstance(rolled, Check) else {}
