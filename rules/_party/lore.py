"""What follows from the links to a notebook's entries: their names, and where each is mentioned."""

from collections.abc import Iterator
from typing import NamedTuple

from rules._model import paths
from rules._model.caching import cached_by_identity
from rules._model.character import Character, key_of, lore_names, lore_of
from rules._model.links import linked_ids, long_texts, without_links
from rules._model.lore import Lore
from rules._model.text import Text, _
from rules._party import evenings
from rules._party.loaded_party import LoadedParty
from rules._party.party import Party


class Mention(NamedTuple):
    where: Text
    text: str  # the whole of it, with its links
    evening: str = ""  # if it is an evening's
    entry: str = ""  # if it is another entry's
    is_meeting: bool = False  # It is in the account of an evening, or the entry played a part in it.


def entries_of(owner: Party | Character) -> tuple[Lore, ...]:
    return owner.lore if isinstance(owner, Party) else lore_of(owner)


def lore_path(owner: Party | Character) -> str:
    return "lore" if isinstance(owner, Party) else key_of(owner, "lore")


@cached_by_identity
def _names(entries: tuple[Lore, ...]) -> dict[str, str]:
    return {each.id: each.name for each in entries}


def names_in(owner: Party | Character) -> dict[str, str]:
    """Give today's name of all that its texts can link to."""
    if isinstance(owner, Character):
        return lore_names(owner)
    return _names(owner.lore) | {each.id: each.name for each in owner.members}


def names_for_players(party: Party) -> dict[str, str]:
    """A hidden entry may have been renamed for the GM's eyes, so its links keep their words."""
    revealed = {each.id: each.name for each in party.lore if each.revealed}
    return revealed | {each.id: each.name for each in party.members}


def in_plain_words(loaded: LoadedParty, *, private: bool) -> LoadedParty:
    names = names_in(loaded.party) if private else names_for_players(loaded.party)
    return loaded._replace(party=without_links(loaded.party, names))


def mentions_of(owner: Party | Character, entry_id: str) -> list[Mention]:
    """List the evenings first, from the latest."""
    found = [*_in_texts(owner, entry_id), *(_in_play(owner, entry_id) if isinstance(owner, Party) else ())]
    return sorted(found, key=lambda each: evenings.day_and_sitting(each.evening), reverse=True)


def meetings(mentions: list[Mention]) -> list[str]:
    """List the evenings in which it was seen, from the latest."""
    return list(dict.fromkeys(each.evening for each in mentions if each.is_meeting))


def _in_texts(owner: Party | Character, entry_id: str) -> Iterator[Mention]:
    for path, text in long_texts(owner):
        if entry_id not in linked_ids(text):
            continue
        top, row_id = [*path.split("."), ""][:2]
        field_type = paths.field_type_at(owner, path)
        if top == "evenings" and isinstance(owner, Party):
            yield Mention(field_type.meta.label, text, evening=row_id, is_meeting=field_type.meta.public)
        elif top == lore_path(owner):
            if row_id != entry_id:
                yield Mention(paths.get(owner, f"{top}.{row_id}").caption, text, entry=row_id)
        else:
            yield Mention(paths.label_at(owner, path), text)


def _in_play(party: Party, entry_id: str) -> Iterator[Mention]:
    shown = (each.evening_id for each in party.records if each.lore == entry_id)
    for evening_id in dict.fromkeys(shown):
        yield Mention(_("In play"), "", evening=evening_id, is_meeting=True)
