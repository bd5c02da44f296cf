"""Brings a character that was made with another version of a game into line with this one's catalogue."""

from typing import Any

from rules._game_files.entries import Entries
from rules._game_files.grants import Grants
from rules._game_files.settling import settle
from rules._model.character import Character
from rules._model.fields import Model


def adopt(grants: Grants, character: Character) -> Character:
    """A row that bears an entry's name becomes that entry, and gets its rules. Its own figures stay."""
    sheet, entries = grants.rules.sheet, grants.rules.entries
    if not sheet.is_new:
        return character
    lists = {
        name: [_linked(entries, name, row) for row in each.rows(character)]
        for name, each in sheet.lists.items()
    }
    linked = Model.replace(
        character, **lists
    )  # The character's own `replace` would give it a beginner's gear.
    return settle(grants, linked, linked, is_adopted=True)


def _linked(entries: Entries, list_id: str, row: Any) -> Any:
    entry = entries.find(list_id, row.entry or row.name) if row.entry or row.name.strip() else None
    if entry is None:
        return row
    fresh = entries.row(entry)
    linked = row.replace(entry=entry.id, rule=fresh.rule)
    return linked.replace(id=entry.id) if entry.origin == "fixed" and not row.entry else linked
