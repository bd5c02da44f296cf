"""A request that waits in the dice panel for its parameters and its dice."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from rules._core.actions import FollowUp, ReportEntry
from rules._model.character import Character
from rules._model.errors import FeuilletError
from rules._model.field_types import field_types_of
from rules._model.fields import FieldMeta
from rules._model.text import Text, joined
from rules._party.acting import TargetRefused
from rules._party.loaded_party import LoadedParty
from rules._registry import game_info
from rules._runner import character_actions, fight_actions, lookup
from rules._runner.request import Playable, Request
from rules._runner.runner import Played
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
    def _playable(self) -> Playable:
        try:
            return lookup.playable(self.scope.loaded, self.request)
        except FeuilletError:  # playing it will say why
            return Playable(self.title, {}, lambda loaded, *_rest: (loaded, []))

    @property
    def label(self) -> Text:
        return self.title or self._playable.label

    @property
    def hint(self) -> Text:
        return self.explanation or self._playable.hint

    @property
    def who(self) -> Text:
        ids = self.request.on
        if self.is_pair:
            return "" if self.forms else joined(map(self.scope.loaded.name_of, ids), " → ")
        names = map(self.scope.loaded.name_of, ids[:_MOST_NAMES])
        return joined([*names, "…" if len(ids) > _MOST_NAMES else ""]) if ids else ""

    @property
    def is_pair(self) -> bool:
        return self.request.mode == "group" and character_actions.group_action(self.request).who == "pair"

    @cached_property
    def spec(self) -> FormSpec:
        spec = form_spec(lambda: self.scope.loaded, self.request, self._playable)
        return spec._replace(field_types={}) if self.fixed else spec

    def with_params(self, raw: Mapping[str, object]) -> "PreparedAction":
        return replace(self, request=filled(self.request, self.spec, raw))

    def without(self, error: FeuilletError) -> "PreparedAction | None":
        """The same, for the targets other than the one that refused."""
        others = tuple(
            each for each in self.request.on if isinstance(error, TargetRefused) and each != error.row_id
        )
        return (
            replace(self, request=self.request._replace(on=others))
            if others and self.request.mode != "group"
            else None
        )

    def apart(self) -> Sequence["PreparedAction"]:
        """Where each rolls their own dice: the same for each alone."""
        request, ids = self.request, list(self.request.on)
        if request.mode == "group" and not character_actions.group_action(request).rolled_apart:
            return []
        if (request.mode, request.action) == ("party", "initiative"):
            ids = fight_actions.rolling(self.scope.loaded, request)
        return [replace(self, request=request._replace(on=(each,))) for each in ids]

    def follow(self, entry: ReportEntry, follow_up: FollowUp) -> "PreparedAction":
        row_id = entry.participants[follow_up.subject]
        game, others = (
            self.scope.loaded.participant(row_id).game,
            [each for each in entry.participants if each != row_id],
        )
        request = Request(
            "character", follow_up.action, (row_id,), follow_up.params, secret=self.request.secret
        )
        for action in game.group_actions if len(others) == 1 else ():
            if (
                action.id == follow_up.action and action.who == "pair"
            ):  # a riposte: the same, the other way round
                known = {
                    name: each
                    for name, each in follow_up.params.items()
                    if name in field_types_of(action.params)
                }
                request = Request("group", action.id, (row_id, *others), known, game.key)
                request = request._replace(params={**action.at_the_table, **known})
        forms = None if self.is_pair else self.forms  # a pair's form names the earlier pair
        return PreparedAction(
            self.scope, request, self.home, follow_up.label, forms=forms, fixed=entry.report.waits, once=True
        )


class ActionResult(NamedTuple):
    action: PreparedAction
    played: Played

    @property
    def waits(self) -> bool:
        return any(entry.report.waits for entry in self.played.entries)


def form_spec(loaded: Callable[[], LoadedParty], request: Request, playable: Playable) -> FormSpec:
    def character(meta: FieldMeta) -> Character | None:
        row_id = request.on[-1 if meta.of_target else 0] if request.on else ""
        if row_id not in loaded().ids():
            return None
        participant = loaded().participant(row_id)
        several = request.mode != "group" and len(request.on) > 1  # then nobody's own rows apply to all
        return participant.game.character() if several else participant.character

    games = {loaded().stored(each).game.key for each in request.on if each in loaded().ids()}
    field_types = {name: each for name, each in playable.field_types.items() if not each.meta.internal}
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
