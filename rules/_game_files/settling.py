"""Keeps a sheet in step with its choices, after every edit: only those that stand count.

What a choice gave leaves with it. A row that the player chose or wrote on is not lost, though: it sleeps in
the sheet's memory, and comes back if the choice does, as when a level is mistyped and then put right.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from contextvars import ContextVar
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json, to_json

from rules._game_files.fields import row_model
from rules._game_files.grants import Ask, Grant, Grants
from rules._game_files.models import MEMORY
from rules._game_files.option_sets import with_option_sets
from rules._game_files.source import id_for
from rules._model import paths
from rules._model.caching import cached_by_identity
from rules._model.character import Character
from rules._model.errors import Invalid
from rules._model.parsing import read

_MOST_PASSES = 8  # A grant may lead to another, but not for ever.
_MOST_ASLEEP = 100
CHOSEN = "@"  # It marks a sleeping row that the player chose, and that any question it suits may wake.
_IS_SETTLING = ContextVar("is_settling", default=False)


class Memory(BaseModel):
    """Its shape is checked, since a file can be edited by hand."""

    options: dict[str, str] = {}
    set: dict[str, tuple[Any, Any]] = {}
    unchosen: dict[str, str] = {}  # by path, an option that is no longer offered
    given: dict[str, list[tuple[str, str]]] = {}  # by grant, the list and the id of each row that it added
    chosen: dict[str, list[str]] = {}  # by question, the ids of its rows
    asleep: list[tuple[str, str, dict[str, Any]]] = []  # its grant or `CHOSEN`, the list, and the row
    former: list[str] = []  # the versions of the game that the character has left


class OpenQuestion(NamedTuple):
    key: str
    grant: Grant
    ask: Ask
    how_many: int


def memory_of(character: Character) -> dict[str, Any]:
    return _checked(character.__dict__[MEMORY])


@cached_by_identity
def _checked(memory: dict[str, Any]) -> dict[str, Any]:
    try:
        Memory.model_validate(memory)
    except ValidationError:
        return {}
    return memory


def questions_of(grants: Grants, character: Character) -> Iterator[OpenQuestion]:
    """Gear is chosen only during creation, since it is then used up, sold and lost."""
    for grant in grants.standing(character):
        for at, ask in enumerate(grant.gifts.asks):
            count = grants.value_at(ask.how_many, grant.row, character)
            if count > 0 and (character.creating or ask.list_id not in grants.rules.sheet.bags):
                yield OpenQuestion(f"{grant.key}#{at}", grant, ask, count)


def suits(grants: Grants, question: OpenQuestion, row: Any, character: Character) -> bool:
    ask = question.ask
    return grants.holds_at(ask.where, row, character) and grants.is_allowed(ask.list_id, row, character)


def settle(
    grants: Grants, before: Character | None, character: Character, *, is_adopted: bool = False
) -> Character:
    if _IS_SETTLING.get() or not (grants.sets or grants.rules.sheet.is_new):
        return character
    token = _IS_SETTLING.set(True)
    try:
        return _Settling(
            grants, character, gives_gear=character.creating or not (is_adopted or before is None)
        ).run(before)
    finally:
        _IS_SETTLING.reset(token)


def without_list(character: Character, list_id: str) -> Character:
    """Empty a list for a sending. Its choices still stand, so nothing follows; its sleeping rows go too."""
    memory = dict(memory_of(character))
    asleep = [each for each in memory.pop("asleep", ()) if each[1] != list_id]
    return Character.replace(
        character, **{list_id: (), MEMORY: memory | ({"asleep": asleep} if asleep else {})}
    )


def _unsent_keys(character: Character) -> set[str]:
    """List the grants and questions whose rows are missing. An edit that removes a row settles it at once,
    so those that were already missing before an edit were left out of a sending.
    """
    memory, rows = memory_of(character), character.__dict__
    unsent = set()
    for key in (*memory.get("given", ()), *memory.get("chosen", ())):
        list_id, has_row, entry = key.partition("#")[0].partition(":")
        if has_row and list_id in rows and all(each.entry != entry for each in rows[list_id]):
            unsent.add(key)
    for key, ids in memory.get("chosen", {}).items():
        if {each.id for each in rows.get(key.rpartition("@")[2], ())}.isdisjoint(ids):
            unsent.add(key)
    return unsent


class _Settling:
    def __init__(self, grants: Grants, character: Character, *, gives_gear: bool) -> None:
        self._grants, self._sheet, self._gives_gear = grants, grants.rules.sheet, gives_gear
        self._character, self._memory = character, from_json(to_json(memory_of(character)))  # a deep copy
        self._unsent: set[str] = set()

    def run(self, before: Character | None) -> Character:
        if before and (unsent := _unsent_keys(before)):
            self._unsent = unsent & _unsent_keys(self._character)
        for _pass in range(_MOST_PASSES):
            start = self._character
            self._check_options()
            with suppress(Invalid):  # Its memory was edited by hand.
                self._character = with_option_sets(self._grants, before, self._character, self._memory)
            if self._sheet.is_new:
                self._restore_fixed_rows()
                self._give()
                self._assign()
            if self._character is start:
                break
        memory = {key: value for key, value in self._memory.items() if value}
        is_same = memory == self._character.__dict__[MEMORY]
        return self._character if is_same else self._character.replace(**{MEMORY: memory})

    def _part(self, key: str) -> Any:
        return self._memory.setdefault(key, [] if key == "asleep" else {})

    def _rows(self, list_id: str) -> tuple[Any, ...]:
        rows: tuple[Any, ...] = self._character.__dict__[list_id]
        return rows

    def _check_options(self) -> None:
        """An option that is no longer offered, or whose field is gone, is set aside."""
        sheet, unchosen = self._sheet, self._part("unchosen")
        for choice in (
            each for each in self._grants.choices if each.available or each.id in sheet.conditions
        ):
            character, default = self._character, paths.field_type_at(self._character, choice.path).default
            value = paths.get(character, choice.path)
            wanted = unchosen.get(choice.path) if value == default else value
            if wanted not in choice.options:
                continue
            if sheet.holds(sheet.conditions.get(choice.id), character) and choice.offers(wanted, character):
                unchosen.pop(choice.path, None)
            else:
                unchosen[choice.path], wanted = str(wanted), default
            if wanted != value:
                self._character = paths.put(character, choice.path, wanted)

    def _restore_fixed_rows(self) -> None:
        entries = self._grants.rules.entries
        for list_id, rules in self._sheet.lists.items():
            if not rules.fixed or (
                self._sheet.is_foe(self._character) and not self._sheet.applies(list_id, self._character)
            ):
                continue
            held = {each.id: each for each in self._rows(list_id)}
            if not held.keys() >= rules.fixed.keys():
                fixed = [held.get(key) or entries.row(entries.own()[list_id][key]) for key in rules.fixed]
                own = (each for key, each in held.items() if key not in rules.fixed)
                self._character = self._character.replace(**{list_id: (*fixed, *own)})

    def _give(self) -> None:
        """A row is given once, as its grant begins to hold, so that it can then be sold or removed."""
        given = self._part("given")
        standing = {each.key: each for each in self._grants.standing(self._character) if each.gifts.taken}
        for key in [each for each in given if each not in standing and each not in self._unsent]:
            rows = given.pop(key)
            for list_id, row_id in (
                each for each in rows if not any(each in others for others in given.values())
            ):
                self._put_to_sleep(key, list_id, row_id, only_if_edited=True)
        for key, grant in standing.items():
            if key not in given:
                situation = self._sheet.situation(self._character)
                if grant.row:
                    situation = situation.at_row(grant.row)
                rows = [(each.list_id, each.row(situation)) for each in grant.gifts.taken]
                if all(row for _list_id, row in rows):  # Otherwise its catalogue is missing, for now.
                    given[key] = [
                        [list_id, row_id]
                        for list_id, row in rows
                        if (row_id := self._add_given(key, list_id, row))
                    ]

    def _add_given(self, key: str, list_id: str, row: Any) -> str:
        """Return the id of the row that is now the grant's. One that the player already had stays theirs."""
        is_gear = list_id in self._sheet.bags
        if is_gear and not self._gives_gear:
            return ""
        held = next((each for each in self._rows(list_id) if row.entry and each.entry == row.entry), None)
        if held and not is_gear:
            return held.id if any([list_id, held.id] in each for each in self._part("given").values()) else ""
        woken = next(
            (
                each
                for each in self._sleepers(key, list_id)
                if each.entry == row.entry and (row.entry or each.name == row.name)
            ),
            None,
        )
        return self._add(list_id, woken or row)

    def _assign(self) -> None:
        """Each question keeps its rows that still suit it, then takes free ones, then wakes those asleep."""
        grants, chosen = self._grants, self._part("chosen")
        questions = list(questions_of(grants, self._character))
        if not (questions or chosen):
            return
        held_back = {key: chosen.pop(key) for key in list(chosen) if key in self._unsent}
        questions = [each for each in questions if stored_key(each) not in held_back]
        lists = {key: key.rpartition("@")[2] for key in chosen}
        before = {(lists[key], row_id): key for key, ids in chosen.items() for row_id in ids}
        taken = {tuple(each) for rows in self._part("given").values() for each in rows}
        taken |= {(key.rpartition("@")[2], row_id) for key, ids in held_back.items() for row_id in ids}
        chosen.clear()
        for is_first_round in (True, False):
            for question in questions:
                list_id, key = question.ask.list_id, stored_key(question)
                ids = chosen.setdefault(key, [])
                for row in self._rows(list_id) if len(ids) < question.how_many else ():
                    place = list_id, row.id
                    is_open = (
                        before.get(place) == key
                        if is_first_round
                        else row.entry and row.id not in self._sheet.lists[list_id].fixed
                    )
                    if (
                        is_open
                        and len(ids) < question.how_many
                        and place not in taken
                        and suits(grants, question, row, self._character)
                    ):
                        ids.append(row.id)
                        taken.add(place)
        for list_id, row_id in before:
            is_gear_in_play = list_id in self._sheet.bags and not self._character.creating
            if (list_id, row_id) not in taken and not is_gear_in_play:
                self._put_to_sleep(CHOSEN, list_id, row_id, only_if_edited=False)
        for question in questions:
            self._wake(question)
        self._memory["chosen"] = {key: ids for key, ids in chosen.items() if ids} | held_back

    def _wake(self, question: OpenQuestion) -> None:
        list_id, key = question.ask.list_id, stored_key(question)
        ids = self._part("chosen")[key]
        for row in self._sleepers(CHOSEN, list_id) if len(ids) < question.how_many else ():
            is_held = any(each.entry == row.entry for each in self._rows(list_id))
            if (
                len(ids) < question.how_many
                and not is_held
                and suits(self._grants, question, row, self._character)
            ):
                ids.append(self._add(list_id, row))

    def _sleepers(self, key: str, list_id: str) -> list[Any]:
        rows = []
        for _key, _list_id, values in (each for each in self._part("asleep") if each[:2] == [key, list_id]):
            with suppress(Invalid):  # Another version of the game wrote it.
                rows.append(read(row_model(self._sheet.declared[list_id]), values))
        return rows

    def _add(self, list_id: str, row: Any) -> str:
        asleep = [each for each in self._part("asleep") if (each[1], each[2].get("id")) != (list_id, row.id)]
        self._memory["asleep"] = asleep
        row = with_free_id(row, self._rows(list_id))
        self._character = paths.append(self._character, list_id, row)
        return str(row.id)

    def _put_to_sleep(self, key: str, list_id: str, row_id: str, *, only_if_edited: bool) -> None:
        rules, entries = self._sheet.lists.get(list_id), self._grants.rules.entries
        if rules is None or (row := rules.row(self._character, row_id)) is None:
            return
        self._character = paths.remove(self._character, f"{list_id}.{row_id}")
        entry = entries.find(list_id, row.entry) if row.entry else None
        if not (only_if_edited and entry and entries.row(entry).replace(id=row.id) == row):
            asleep = [*self._part("asleep"), [key, list_id, row.model_dump(mode="json")]]
            self._memory["asleep"] = asleep[-_MOST_ASLEEP:]


def stored_key(question: OpenQuestion) -> str:
    return f"{question.key}@{question.ask.list_id}"


def with_free_id(row: Any, rows: tuple[Any, ...]) -> Any:
    """Its id comes from its entry, so that a replay and another computer give it the same."""
    row_id, taken = row.id or id_for(row.name), {each.id for each in rows}
    while row_id in taken:
        row_id += "_"
    return row.replace(id=row_id)


def without_option_sets(character: Character) -> Callable[[str], int]:
    """Return what reads a number as it would be without the options that have raised or lowered it."""
    changed = memory_of(character).get("set", {})

    def read_plain(path: str) -> int:
        base, result = changed.get(path, (0, 0))
        return int(paths.get(character, path) - (result - base if type(base) is type(result) is int else 0))

    return read_plain
