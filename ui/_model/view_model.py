"""The character that a sheet shows, with its derived values and its actions."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from rules._core import engine, paths
from rules._core.actions import FollowUp, ReportEntry
from rules._core.context import ActionContext
from rules._core.game import Notice, State, game_of
from rules._core.registry import game_info
from rules._core.values import Derived
from ui._fonts import Face
from ui._model.document import Document
from ui._model.model_binding import ModelBinding
from ui._model.prepared_action import ActionEffect, PreparedAction
from ui._model.workspace import Workspace


class CharacterViewModel(ModelBinding):
    def __init__(self, workspace: Workspace, document: Document, prefix: str = "") -> None:
        super().__init__(workspace, document, prefix)
        self.game = game_of(self.model)
        self.accent = game_info(self.game.id).accent
        self.heading = Face.STRONG
        self.go_to: Callable[[str], None] = lambda _path: (
            None
        )  # shows the field at a path, once there is a sheet
        self.forms: Mapping[str, Callable[[PreparedAction], Any]] = {}

    @cached_property
    def derived(self) -> Mapping[str, Derived]:
        return self.game.derive(self.model)

    @cached_property
    def states(self) -> list[State]:
        return engine.states_of(self.game, self.model)

    @cached_property
    def warnings(self) -> list[Notice]:
        return engine.warnings_of(self.game, self.model)

    def forget(self) -> None:
        for name in ("derived", "states", "warnings"):
            self.__dict__.pop(name, None)

    def set(self, path: str, value: object, merge_key: Hashable = None) -> bool:
        """While a character is being made, a gauge that is full stays full as its maximum is typed."""
        gauge, _dot, name = path.rpartition(".")
        if gauge and name == "max" and self.model.creating:
            held = self.get(gauge).__dict__
            full = {each: value for each in ("current", "left") if held.get(each, "") == held["max"]}
            label = paths.label_at(self.model, path)
            return self.change(
                label,
                lambda each: paths.put(each, gauge, self.get(gauge).replace(max=value, **full)),
                merge_key,
            )
        return super().set(path, value, merge_key)

    def prepared_action(self, action_id: str, initial: Mapping[str, object] | None = None) -> PreparedAction:
        action = engine.action_named(self.game, action_id)

        def play(raw: Mapping[str, object], context: ActionContext) -> ActionEffect:
            character, report = engine.perform(action, self.model, raw, context)
            return ActionEffect(
                self.edits_for(character), [ReportEntry(self.model.title, report, context.rolled)]
            )

        def follow(_told: ReportEntry, follow_up: FollowUp) -> PreparedAction:
            return replace(
                self.prepared_action(follow_up.action, follow_up.params), label=follow_up.label, once=True
            )

        return PreparedAction(
            action.label,
            play,
            self.document,
            self.model.title,
            action.hint,
            action.params,
            initial or {},
            character=lambda _about: self.model,
            follow=follow,
            form=self.forms.get(action_id),
            accent=self.accent,
            on_sheet=self.prefix,
        )

    def prepare(self, action_id: str, /, **params: object) -> None:
        """Open the action in the dice panel, with its preview or its odds."""
        self.workspace.prepared.emit(self.prepared_action(action_id, params))

    def act(self, action_id: str, /, **params: object) -> None:
        """Do it at once, unless it needs dice or is refused."""
        self.workspace.attempt(self.prepared_action(action_id, params))
