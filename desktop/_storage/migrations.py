"""Turns a file of each earlier version into one of the next, before it is validated.

They work on JSON as people may have saved it, and leave whatever they do not understand to the reader.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from rules._model.parsing import search_key, with_known_keys

Json = dict[str, Any]


def from_version_2(envelope: Json) -> Json:
    """Version 2 stored some things twice, or apart, so that version 1.0 could read them."""
    _join_twins(envelope.get("character"), envelope.get("game"))
    if not isinstance(envelope.get("party"), dict):
        return envelope
    party: Json = with_known_keys(envelope["party"], dict.fromkeys(["log", "records", "fight"]), "party")
    lines, records = party.pop("log", []), party.pop("records", [])
    if isinstance(fight := party.get("fight"), dict):
        # `played` held only for the round and the turn that `played_at` named.
        holds = fight.pop("played_at", "") == f"{fight.get('round')} {fight.get('turn')}"
        fight["played"] = fight.get("played", []) if holds else None
    _join_all_twins(party)
    if _are_rows(lines) and _are_rows(records):
        members = [each.get("id") for each in _rows(party.get("members"))]
        records = list(_merge_log(lines, [_type_record(each, members) for each in records]))
    elif _are_rows(records):
        records = lines  # The reader then says what is wrong with it.
    return envelope | {"party": party | {"records": records}}


def migrate_entry(game_id: str, values: Json) -> Json:
    """A catalogue has no version, and its entries hold rows as a file of version 2 did."""
    return _join_damage_roll(dict(values)) if game_id == "verne" else values


def _join_damage_roll(weapon: Json) -> Json:
    """Verne's weapons kept any roll but a plain sum in `damage_roll`, beside an empty `damage`."""
    if "damage_roll" in weapon:
        roll = weapon.pop("damage_roll")
        weapon["damage"] = weapon["damage"] if str(weapon.get("damage", "")).strip() else roll or ""
    return weapon


def _are_rows(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _rows(value: object) -> list[Json]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _join_twins(character: object, game: object) -> None:
    if not isinstance(character, dict):
        return
    if search_key(str(game)) == "verne":
        for weapon in _rows(character.get("weapons")):
            _join_damage_roll(weapon)
    talents, others = character.get("talents", []), character.get("other_talents")
    if search_key(str(game)) == "terry" and isinstance(talents, list) and isinstance(others, list):
        character["talents"] = [*talents, *character.pop("other_talents")]


def _join_all_twins(value: object) -> None:
    """Reach every foe, and every weapon that lies in the common bag or in a record's changes."""
    if isinstance(value, dict):
        _join_twins(value.get("character"), value.get("game"))
        if value.get("game") == "verne" and isinstance(value.get("values"), dict):
            _join_damage_roll(value["values"])
        if value.get("damage") == "" and "definition" not in value and "bonus" in value:
            _join_damage_roll(value)
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _join_all_twins(each)


def _merge_log(lines: list[Json], records: list[Json]) -> Iterator[Json]:
    """Give each record its line's text, and make a record of each line that has none, in their order."""
    places = {each.get("id"): at for at, each in enumerate(records) if isinstance(each.get("id"), str)}
    done = 0
    for line in lines:
        place = places.get(line["id"]) if isinstance(line.get("id"), str) else None
        if place is None:
            yield line
        else:
            records[place].update(line)
            yield from records[done : place + 1]
            done = max(done, place + 1)
    yield from records[done:]


def _type_record(record: Json, members: list[object]) -> Json:
    """Name the parts of its summary and of its replay. What was damaged by hand keeps only its text."""
    shown, replay = record.pop("shown", ""), record.pop("replay", None)
    with suppress(ValueError, TypeError, RecursionError):
        headline, tone, who, label, lines, _listed, public, dealt = [*json.loads(shown), "", ""][:8]
        # No words were kept for the players, so they get none once a message is reworded.
        told = {name: [text, ""] for name, text in (("public", public), ("dealt", dealt)) if text}
        summary = {"headline": [headline, ""], "tone": tone, "who": who, "label": label, "lines": lines}
        summary |= told | {"is_open": not record.get("secret")}
        record["shown"] = json.dumps(summary, ensure_ascii=False, separators=(",", ":"))
    with suppress(ValueError, TypeError, KeyError, AttributeError):
        if replay:
            record["replay"] = _type_replay(replay, members)
    return record


def _without_played_at(changes: list[Json]) -> list[Json]:
    """Where `played_at` was empty, `played` is now None."""
    by_path = {tuple(each["path"]): each for each in changes}
    moment = by_path.pop(("fight", "played_at"), None)
    if moment and not (moment["before"] and moment["after"]):
        played = by_path.setdefault(
            ("fight", "played"), {"path": ["fight", "played"], "before": [], "after": []}
        )
        played |= {side: None for side in ("before", "after") if not moment[side]}
    return list(by_path.values())


def _type_replay(replay: Json, members: list[object]) -> object:
    """Its checksums mean nothing now. Left empty, they make a correction check each record's numbers."""
    from rules._party.record import PARTY, Replay

    _join_all_twins(replay)
    changes = {
        key: [
            {**each, "added": "before" not in each, "removed": "after" not in each}
            for each in _without_played_at(stored)
        ]
        for key, stored in replay["changes"].items()
    }
    read = [key for key in members if replay["everyone"] or key in replay["left"]]
    left = dict.fromkeys([PARTY, *(read if members else replay["left"]), *changes], "")
    return Replay.model_validate(replay | {"changes": changes, "left": left})


MIGRATIONS: dict[int, Callable[[Json], Json]] = {1: lambda envelope: envelope, 2: from_version_2}
