"""All of a game file's actions and consequences, in the shapes that the engine plays."""

from collections.abc import Iterator, Mapping
from functools import partial
from graphlib import CycleError, TopologicalSorter
from typing import Any

from rules._core.actions import (
    Action,
    ActionKind,
    Amount,
    FollowUp,
    GroupAction,
    Participants,
    Phrase,
    Report,
    Verb,
    damage_words,
)
from rules._core.context import ActionContext
from rules._game_files import keys
from rules._game_files.actions import FileAction
from rules._game_files.assignments import places_in
from rules._game_files.changes import Changes, Scope
from rules._game_files.inheritance import with_inheritance
from rules._game_files.models import kept_name
from rules._game_files.parameters import names_for_actions
from rules._game_files.pools import Roller
from rules._game_files.scene import SHARED, Rules, Scene, Turn
from rules._game_files.source import TomlTable
from rules._game_files.states import GIVE, LIFT
from rules._model import paths
from rules._model.character import Character
from rules._model.fields import Params
from rules._model.rows import find_row
from rules._model.text import Choice, Text, _, joined


class ActionBook:
    def __init__(self, root: TomlTable, rules: Rules, of_shared: "ActionBook | None" = None) -> None:
        self._rules, self._of_shared = rules, of_shared
        tables = dict(root.table("actions").entries())
        of_foes = dict(rules.sheet.foe_table.table("actions").entries()) if root.is_new else {}
        for name in tables.keys() & of_foes.keys():
            of_foes.pop(name).note(_("this name is given twice"))
        self.actions: dict[str, FileAction] = {}
        for name, table in list(with_inheritance(tables | of_foes)):
            with table.noting(name=name):
                if table.is_new and name in (GIVE, LIFT):
                    raise table.error(kept_name(name))
                self.actions[name] = FileAction(name, table, rules, is_a_foes=name in of_foes)
        self._compile()
        names = names_for_actions(rules, has_target=False)
        names = names if root.is_new else names.steady()
        self._reads_shared = rules.shared is not None and "shared" in repr(root.raw.get("consequences"))
        scope = Scope(rules, names, places_in(rules, {}, has_target=False), {}, self.actions)
        self._consequences = [
            Changes(each.only(keys.THEN), scope, is_conditional=True) for each in root.tables("consequences")
        ]

    def for_one(self) -> Iterator[Action[Character]]:
        """In format 2, an action that has a target can also be played without one."""
        for each in (each for each in self.actions.values() if each.table.is_new or not each.target):
            yield Action(
                each.id,
                each.label,
                each.params_alone,
                partial(self._run_alone, each),
                each.hint,
                each.kind,
                "amount" if each.has_amount else "",
                "rolls",
                each.allows_dead,
                phrase=partial(_phrase, each) if each.kind in (ActionKind.DAMAGE, ActionKind.HEAL) else None,
                listed=not each.is_hidden,
                is_for=each.is_for,
                icon=each.icon,
                topic=each.topic,
            )

    def for_several(self) -> Iterator[GroupAction[Character]]:
        for each in (each for each in self.actions.values() if each.target):
            yield GroupAction(
                each.id,
                each.label,
                each.params,
                partial(self._run_on_targets, each),
                "aimed" if each.has_several_targets else "pair",
                each.hint,
                each.target.startswith("friend"),
                listed=not each.is_hidden,
                public="rolls",
                allows_dead=each.allows_dead,
                alone=FollowUp(each.label, each.id) if each.table.is_new else None,
                is_for=each.is_for,
            )

    def _compile(self) -> None:
        names = {each: names_for_actions(self._rules, has_target=each) for each in (False, True)}
        kinds: set[ActionKind] = set()
        for name, action in list(self.actions.items()):
            if action.kind in kinds:
                action.table.note(_("another action has that kind already"), "kind")
            kinds.update(filter(None, [action.kind]))
            callers = (
                [each.table for each in self.actions.values() if _leads_to(each.table.raw, name)]
                if action.reads_previous
                else []
            )
            action.compile(names[bool(action.target)], self.actions, callers)
        done = {
            name: [one.action.id for changes in each.changes for one in changes.done]
            for name, each in self.actions.items()
        }
        try:
            TopologicalSorter(done).prepare()
        except CycleError as error:
            circle = error.args[1][::-1]
            cause = _("these actions refer to each other in a circle: {names}", names=" → ".join(circle))
            raise self.actions[circle[0]].table.error(cause) from None

    def _run_alone(
        self, action: FileAction, character: Character, params: Params, context: ActionContext
    ) -> tuple[Character, Report]:
        scene = Scene(self._rules, [character], context, self._if_shared(context.shared))
        report = self._play(action, scene, [], params)
        if self._if_shared(context.shared):
            context.shared = scene.sheet(SHARED)
        return scene.sheet(0), report

    def _run_on_targets(
        self, action: FileAction, before: Participants[Character], params: Params, context: ActionContext
    ) -> tuple[Participants[Character], Report]:
        scene = Scene(self._rules, list(before.characters), context, self._if_shared(before.shared))
        places = range(len(before.characters))
        report = self._play(action, scene, list(places[1:]), params)
        if action.target == "foe" and scene.sheet(1) != before.characters[1]:
            report = report._replace(hit_by=0)
        shared = scene.sheet(SHARED) if self._if_shared(before.shared) else before.shared
        return Participants(tuple(map(scene.sheet, places)), shared), report

    def _if_shared(self, sheet: Any) -> Character | None:
        return sheet if self._rules.shared and type(sheet) is self._rules.shared.sheet.model else None

    def _play(self, action: FileAction, scene: Scene, targets: list[int], params: Params) -> Report:
        thing, shared = _row_in_hand(action, scene.sheet(0), params), scene.sheets.get(SHARED)
        result = action.play(scene, 0, targets, params)
        if scene.followed and not (result.facts or result.outcome):
            result = scene.followed
        for place in (0, *targets):
            self._follow_through(scene, place)
        if self._of_shared and shared is not None and scene.sheet(SHARED) != shared:
            self._of_shared._follow_through(scene, SHARED)
        nothing: list[Text] = [action.label if result.outcome else _("No change.")]
        return Report(
            scene.lines or nothing, result.facts, result.outcome, scene.offers, waits=scene.waits, thing=thing
        )

    def _follow_through(self, scene: Scene, place: int) -> None:
        for each in self._consequences:
            turn = Turn(scene, Roller(scene.context, ""), place, reads_shared=self._reads_shared)
            offers = len(scene.offers)
            each.apply(turn, is_personal=True)
            if place == SHARED:  # Nobody at the table could be asked.
                del scene.offers[offers:]


def _leads_to(raw: object, name: str) -> bool:
    """Tell whether an action's table has a `do` or an `offer` of that action, at any depth."""
    if isinstance(raw, list):
        return any(_leads_to(each, name) for each in raw)
    if not isinstance(raw, Mapping):
        return False
    sequels = [
        each
        for key in ("do", "offer")
        for each in (raw[key] if isinstance(raw.get(key), list) else [raw.get(key)])
    ]
    named = (each.get("action") if isinstance(each, Mapping) else each for each in sequels)
    return name in named or any(_leads_to(each, name) for each in raw.values())


def _row_in_hand(action: FileAction, character: Character, params: Params) -> Text:
    """The log names an action by its row: a weapon, a skill or a spell."""
    for name, each in action.parameters.items():
        is_its_own = each.rows and not (each.side or each.every) and each.declared.is_required
        if is_its_own and each.rows and (row := find_row(each.rows.rows(character), getattr(params, name))):
            return paths.row_name(row)
    return ""


def _phrase(action: FileAction, _character: Character, params: Params, amount: Amount) -> Phrase:
    """The file words only its parameters, so those that are set follow in brackets."""
    harms = action.kind is ActionKind.DAMAGE
    what = (
        damage_words(amount)
        if harms
        else joined([amount.text, action.parameters["amount"].declared.label], " ")
    )
    details: list[Text] = []
    for name, each in action.parameters.items():
        if name != "amount" and (value := getattr(params, name, None)):
            label = each.declared.label
            details.append(
                label
                if value is True
                else value.label
                if isinstance(value, Choice)
                else joined([label, value], " ")
            )
    if details:
        what = _("{label} ({name})", label=what, name=joined(details))
    return Phrase(Verb.INFLICT if harms else Verb.RESTORE, what)
