"""The entries that a character has yet to choose, as cards for the steps, and the rows that break a rule."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from rules._core.catalogue import Origin
from rules._core.creation import Option, Question
from rules._core.game import Notice
from rules._game_files.grants import Grants
from rules._game_files.models import MEMORY
from rules._game_files.settling import (
    CHOSEN,
    OpenQuestion,
    memory_of,
    questions_of,
    stored_key,
    suits,
    with_free_id,
)
from rules._model.caching import cached_by_identity
from rules._model.character import Character
from rules._model.errors import Refused
from rules._model.text import Text, _, in_two_languages, joined


class OpenQuestions:
    def __init__(self, grants: Grants) -> None:
        self._grants = grants
        self.of = cached_by_identity(self._by_key)

    def _by_key(self, character: Character) -> dict[str, OpenQuestion]:
        return {stored_key(each): each for each in questions_of(self._grants, character)}

    def left(self, character: Character, key: str) -> int:
        return self.of(character)[key].how_many - len(_chosen(character, key))

    def pending(self, character: Character, key: str) -> Text:
        if (left := self.left(character, key)) <= 0:
            return ""
        return _("{what}: {count} to choose", what=self.of(character)[key].ask.label, count=left)

    def question(self, key: str) -> Question:
        return Question(key, partial(self._title, key), partial(self._options, key))

    def warnings(self, character: Character) -> Iterator[Notice]:
        """A row that was added by hand stays, whatever it requires: the GM may have allowed it."""
        for list_id, rules in self._grants.rules.sheet.lists.items():
            for row in (each for each in rules.rows(character) if each.__dict__.get("entry")):
                if not self._grants.is_allowed(list_id, row, character):
                    text = _("What “{name}” requires is missing.", name=row.name)
                    yield Notice(f"requires_{row.entry}", text, f"{list_id}.{row.id}")

    def _title(self, key: str, character: Character) -> Text:
        if (question := self.of(character).get(key)) is None:
            return ""
        return joined([question.ask.label, f"{len(_chosen(character, key))}/{question.how_many}"], " · ")

    def _options(self, key: str, character: Character) -> list[Option]:
        if (question := self.of(character).get(key)) is None:
            return []
        list_id, entries = question.ask.list_id, self._grants.rules.entries
        rows, own = character.__dict__[list_id], _chosen(character, key)
        chosen = {each.entry: each for each in rows if each.id in own}
        is_gear = list_id in self._grants.rules.sheet.bags
        others = set() if is_gear else {each.entry for each in rows}
        options = []
        for entry in entries.all().get(list_id, {}).values():
            held = chosen.pop(entry.id, None)
            if held or (
                entry.id not in others and suits(self._grants, question, entries.row(entry), character)
            ):
                choose = (
                    partial(self._give_up, question, held.id)
                    if held
                    else partial(self._take, question, entries.row(entry))
                )
                about = entry.table.text("about", "")
                options.append(
                    Option(
                        in_two_languages(entry.name),
                        about,
                        choose,
                        bool(held),
                        ours=Origin.SUGGESTION.label if entry.origin == "suggestion" else "",
                    )
                )
        return options + [
            Option(each.name, "", partial(self._give_up, question, each.id), True) for each in chosen.values()
        ]

    def _take(self, question: OpenQuestion, row: Any, character: Character) -> Character:
        """Where only one is asked for, another takes its place."""
        key, list_id = stored_key(question), question.ask.list_id
        rows, own = character.__dict__[list_id], _chosen(character, key)
        if len(own) >= question.how_many > 1:
            raise Refused(_("All {count} are chosen. Untick one first.", count=question.how_many))
        if question.how_many == 1:
            rows, own = tuple(each for each in rows if each.id not in own), []
        row, memory = with_free_id(row, rows), memory_of(character)
        memory = memory | {"chosen": memory.get("chosen", {}) | {key: [*own, row.id]}}
        return character.replace(**{list_id: (*rows, row), MEMORY: memory})

    def _give_up(self, question: OpenQuestion, row_id: str, character: Character) -> Character:
        """The player wants to choose afresh, so no earlier choice may come back by itself."""
        list_id, memory = question.ask.list_id, memory_of(character)
        asleep = [each for each in memory.get("asleep", ()) if each[:2] != [CHOSEN, list_id]]
        rows = [each for each in character.__dict__[list_id] if each.id != row_id]
        return character.replace(**{list_id: rows, MEMORY: memory | {"asleep": asleep}})


def _chosen(character: Character, key: str) -> list[str]:
    held = {each.id for each in character.__dict__[key.rpartition("@")[2]]}
    return [each for each in memory_of(character).get("chosen", {}).get(key, ()) if each in held]
