"""A request that waits in the dice panel for its parameters and its dice."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from PySide6.QtWidgets import QWidget

from rules._core.actions import NOTHING, NoParams
from rules._model.character import Character
from rules._model.errors import FeuilletError
from rules._model.field_types import FieldType
from rules._model.fields import FieldMeta
from rules._model.text import Text, joined
from rules._model.uses import Targets
from rules._party.acting import TargetRefused
from rules._party.loaded_party import LoadedParty
from rules._party.pending import Answer, Pending, Waiting
from rules._play import lookup
from rules._play.action import Aiming, PartyAction, Request
from rules._play.actions.waiting import request_for_answer
from rules._play.runner import Played
from rules._registry import game_info
from ui._model.document import Document
from ui._model.form_spec import FormSpec
from ui._model.scope import Scope

_MOST_NAMES = 6


@dataclass(frozen=True)
class PreparedAction:
    scope: Scope
    request: Request
    home: Document | None = None  # whose tab it belongs to
    title: Text = ""  # in place of the action's own label
    explanation: Text = ""  # in place of its hint
    forms: Mapping[str, Callable[[FormSpec], QWidget]] | None = None  # a sheet's designed forms, by action
    fixed: bool = False  # its parameters were chosen elsewhere, so it needs no form
    once: bool = False  # it cannot be repeated
    quiet: bool = False  # its result is plain to see, and needs no telling

    @cached_property
    def declared(self) -> PartyAction[Any]:
        try:
            return lookup.action_of(self.scope.loaded, self.request)
        except FeuilletError:  # Playing it will say why.
            return PartyAction("", self.title, NoParams, lambda loaded, *_rest: (loaded, []), "any")

    @cached_property
    def label(self) -> Text:
        with suppress(FeuilletError):
            return self.title or self.declared.label_for(self.scope.loaded, self.request)
        return self.declared.label

    @property
    def hint(self) -> Text:
        return self.explanation or self.declared.hint

    @property
    def who(self) -> Text:
        ids = self.request.on
        if self.is_pair:
            return "" if self.forms else joined(map(self.scope.loaded.name_of, ids), " → ")
        if self.declared.subjects == "aimed":
            ids = ids[:1]
        names = map(self.scope.loaded.name_of, ids[:_MOST_NAMES])
        return joined([*names, "…" if len(ids) > _MOST_NAMES else ""]) if ids else ""

    @property
    def is_pair(self) -> bool:
        return self.declared.subjects == "pair"

    @cached_property
    def aiming(self) -> Aiming | None:
        with suppress(FeuilletError):  # Playing it will say why.
            return self.declared.aiming(self.scope.loaded, self.request) if self.declared.aiming else None
        return None

    @property
    def asks_for_targets(self) -> bool:
        return self.aiming is not None and self.aiming.reach is not Targets.SELF

    @cached_property
    def spec(self) -> FormSpec:
        spec = form_spec(lambda: self.scope.loaded, self.request, self.declared)
        return spec._replace(field_types={}) if self.fixed else spec

    def with_params(self, raw: Mapping[str, object]) -> "PreparedAction":
        return replace(self, request=filled(self.request, self.spec, raw))

    def without(self, error: FeuilletError) -> "PreparedAction | None":
        """Return the same, for the targets other than the one that refused."""
        others = tuple(
            each for each in self.request.on if isinstance(error, TargetRefused) and each != error.row_id
        )
        return (
            replace(self, request=self.request._replace(on=others))
            if others and self.declared.one_by_one
            else None
        )

    def apart(self) -> Sequence["PreparedAction"]:
        """Where each rolls their own dice, return the same for each alone."""
        ids = self.declared.rollers(self.scope.loaded, self.request) if self.declared.rollers else ()
        return [replace(self, request=self.request._replace(on=(each,))) for each in ids]


def prepare_answer(
    scope: Scope,
    home: Document | None,
    row: Pending,
    answer: Answer,
    forms: Mapping[str, Callable[[FormSpec], QWidget]] | None = None,
) -> PreparedAction:
    """A reaction and a secret outcome have all their parameters. Any other answer opens its form."""
    request = request_for_answer(scope.loaded, row, answer)
    if answer.target:
        rules = scope.loaded.stored(row.on).game.group_actions
        usual = next((each.at_the_table for each in rules if each.id == answer.action), NOTHING)
        request, forms = request._replace(params={**usual, **answer.params}), None
    fixed = row.kind in (Waiting.REACTION, Waiting.SECRET_OUTCOME)
    return PreparedAction(scope, request, home, answer.label, forms=forms, fixed=fixed, once=True)


class ActionResult(NamedTuple):
    action: PreparedAction
    played: Played

    @property
    def waits(self) -> bool:
        return any(entry.report.waits for entry in self.played.entries)

    @property
    def offered(self) -> list[Pending]:
        """List the rows that it left waiting, and that still wait."""
        rows = self.action.scope.loaded.party.pending
        return [
            row for row in rows if row.record == self.played.record.id and row.kind is not Waiting.DUE_TEST
        ]


def form_spec(loaded: Callable[[], LoadedParty], request: Request, action: PartyAction[Any]) -> FormSpec:
    def character(meta: FieldMeta) -> Character | None:
        row_id = request.on[-1 if meta.of_target else 0] if request.on else ""
        if not loaded().has(row_id):
            return None
        participant = loaded().participant(row_id)
        if meta.of_shared:
            return loaded().shared_for(participant.game) or participant.character
        several = action.one_by_one and len(request.on) > 1  # then nobody's own rows apply to all
        return participant.game.character() if several else participant.character

    games = {loaded().stored(each).game.key for each in request.on if loaded().has(each)}
    field_types: dict[str, FieldType] = {}
    with suppress(FeuilletError):  # Playing it will say why.
        parameters = action.parameters(loaded(), request)
        field_types = {name: each for name, each in parameters.items() if not each.meta.internal}
    return FormSpec(
        field_types, request.params, character, game_info(*games).accent if len(games) == 1 else ""
    )


def filled(request: Request, spec: FormSpec, raw: Mapping[str, object]) -> Request:
    """With a form's values. Those left at their default are not worth recording."""
    kept = {name: value for name, value in request.params.items() if name not in spec.field_types}
    given = {
        name: value
        for name, value in raw.items()
        if name not in spec.field_types or value != spec.field_types[name].default
    }
    return request._replace(params=kept | given)
