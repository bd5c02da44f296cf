"""The character that a sheet shows, with its derived values and its actions."""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QWidget

from rules._core import engine
from rules._core.actions import NOTHING, FollowUp
from rules._core.context import TypedDice
from rules._core.game import Notice, State, game_of
from rules._model import paths
from rules._model.changes import diff
from rules._model.character import Character
from rules._model.errors import FeuilletError
from rules._model.fields import Model
from rules._model.roles import key_in_role, value_in_role
from rules._model.text import _, joined
from rules._model.values import Derived
from ui._fonts import Face
from ui._model.document import Document
from ui._model.form_spec import FormSpec
from ui._model.model_binding import ModelBinding
from ui._model.workspace import Workspace

if TYPE_CHECKING:  # the runner loads at the first action, not at the start
    from rules._party.loaded_party import LoadedParty
    from ui._model.prepared_action import PreparedAction
    from ui._paper.pagination import PrintedPage, PrintOptions


REOPENED = "again"  # the way of building of a character that is back in the steps, for a new level


class _GaugeTyping(NamedTuple):
    key: Hashable
    record_id: str
    before: "LoadedParty"
    after: "LoadedParty"


def is_untouched(character: Character) -> bool:
    """Whether nothing that a rule reads has been filled in."""
    return all(each.story for each in diff(type(character)(id=character.id), character))


class CharacterViewModel(ModelBinding):
    def __init__(self, workspace: Workspace, document: Document, prefix: str = "") -> None:
        super().__init__(workspace, document, prefix)
        self.game = game_of(self.model)
        self.accent = self.game.info.accent
        self.heading = Face.STRONG
        # Shows the field at a path, once there is a sheet.
        self.go_to: Callable[[str], None] = lambda _path: None
        self.lay_out_pages: Callable[[PrintOptions], list[PrintedPage]] = lambda _options: []
        self.forms: Mapping[str, Callable[[FormSpec], QWidget]] = {}
        self._gauge_paths: dict[str, bool] = {}
        self._typing: _GaugeTyping | None = None

    @cached_property
    def derived(self) -> Mapping[str, Derived]:
        return self.game.derive(self.model)

    @cached_property
    def states(self) -> list[State]:
        return engine.states_of(self.game, self.model)

    @cached_property
    def warnings(self) -> list[Notice]:
        return engine.warnings_of(self.game, self.model)

    @cached_property
    def guided(self) -> bool:
        """Whether the steps are shown. A sheet that was filled in some other way stays a sheet."""
        character = self.model
        if character.building == REOPENED:
            return True
        if not character.creating or character.building:
            return bool(character.creating and character.building == "steps")
        return is_untouched(character)

    def start_playing(self) -> None:
        self.change(_("Start playing"), lambda each: each.replace(creating=False, building="", steps_done=()))

    def reopen_steps(self) -> None:
        self.change(_("Go over the steps again"), lambda each: each.replace(building=REOPENED))

    def edits_for(self, model: Model) -> dict[Document, Model]:
        if (
            self.guided
            and isinstance(model, Character)
            and model.creating
            and not model.building
            and model != self.model
        ):
            model = model.replace(building="steps")
        return super().edits_for(model)

    def forget(self) -> None:
        for name in ("derived", "states", "warnings", "guided"):
            self.__dict__.pop(name, None)

    def set(self, path: str, value: object, merge_key: Hashable = None) -> bool:
        """While a character is being made, a gauge that is full stays full as its maximum is typed."""
        if self.model.creating and self.field_type(path).meta.role == "most":
            place = path.rpartition(".")[0]
            if value_in_role(gauge := self.get(place), "left") == self.get(path):
                left = f"{place}.{key_in_role(type(gauge), 'left')}"

                def fill(character: Character) -> Character:
                    return paths.put(paths.put(character, path, value), left, value)

                return self.change(paths.label_at(self.model, path), fill, merge_key)
        if isinstance(value, int) and self._is_gauge(path):
            return self._type_over_gauge(path, value, merge_key)
        return super().set(path, value, merge_key)

    def prepared_action(self, action_id: str, initial: Mapping[str, object] = NOTHING) -> "PreparedAction":
        """One of the game's, or one that any character has, such as `add_modifier`."""
        from rules._play.lookup import lone_request
        from ui._model.prepared_action import PreparedAction

        scope, row_id = self.workspace.scope_of(self.document, self.prefix)
        request = lone_request(scope.loaded, action_id, row_id, initial)._replace(params=initial)
        return PreparedAction(scope, request, self.document, forms=self.forms)

    def prepare(self, action_id: str, /, **params: object) -> None:
        """Open the action in the dice panel, with its preview or its odds."""
        self.workspace.prepared.emit(self.prepared_action(action_id, params))

    def act(self, action_id: str, /, **params: object) -> None:
        """Do it at once, unless it needs dice or is refused."""
        self.workspace.attempt(self.prepared_action(action_id, params))

    def offered_action(self, offer: FollowUp, prefix: str = "") -> "PreparedAction":
        """With a `prefix`, it is for the companion whose sheet is there."""
        from rules._play.action import request_of_offer
        from ui._model.prepared_action import PreparedAction

        scope, row_id = self.workspace.scope_of(self.document, prefix or self.prefix)
        forms = None if prefix or offer.of_party else self.forms
        return PreparedAction(scope, request_of_offer(offer, (row_id,)), self.document, forms=forms)

    def offer(self, offer: FollowUp, prefix: str = "") -> None:
        self.workspace.prepared.emit(self.offered_action(offer, prefix))

    def use_item(self, path: str, row_id: str) -> None:
        action = self.offered_action(FollowUp("", "use", {"list": path, "item": row_id}, of_party=True))
        (self.workspace.prepared.emit if action.asks_for_targets else self.workspace.attempt)(action)

    def _is_gauge(self, path: str) -> bool:
        if path not in self._gauge_paths or self.model.creating:
            from rules._play.actions.sheets import moves_a_gauge

            self._gauge_paths[path] = moves_a_gauge(self.model, path)
        return self._gauge_paths[path]

    def _type_over_gauge(self, path: str, value: int, merge_key: Hashable) -> bool:
        """It is a record, so that earlier ones can still be corrected. The keys of one number make one."""
        from rules._play.action import Request

        workspace, typing = self.workspace, self._typing
        scope, row_id = workspace.scope_of(self.document, self.prefix)
        if merge_key is None or typing is None or (typing.key, typing.after) != (merge_key, scope.loaded):
            typing = _GaugeTyping(merge_key, workspace.new_id(), scope.loaded, scope.loaded)
        after, request = typing.before, Request("party", "adjust", (row_id,), {path: value})
        try:
            if value != paths.get(after.stored(row_id).character, path):
                after = workspace.runner.run(after, request, TypedDice(""), typing.record_id).loaded
        except FeuilletError as error:
            return self.refuse(error)
        self._typing = typing._replace(after=after)
        label = joined([paths.label_at(self.model, path), self.title], " — ")
        workspace.commit(label, scope.edits_for(after), self.document, merge_key)
        return True
