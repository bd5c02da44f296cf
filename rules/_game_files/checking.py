"""Checks every entry of a catalogue, and what formulas say of them. Play reads only those that it needs."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules._core import catalogue, engine, powers
from rules._core.game import Game
from rules._dice.notation import parse_dice
from rules._game_files import keys
from rules._game_files.bonuses import read_bonuses, targets_of
from rules._game_files.circles import check_circles
from rules._game_files.entries import Entry, in_both, in_one
from rules._game_files.evaluation import Formula
from rules._game_files.figures import Bonus
from rules._game_files.grants import Grants
from rules._game_files.keys import Keys
from rules._game_files.source import Reading, TomlTable
from rules._model.character import Character
from rules._model.field_types import field_types_of
from rules._model.parsing import read
from rules._model.uses import Use


def check_entries(root: TomlTable, grants: Grants, game: Game[Character]) -> None:
    grants.rules.entries.read_again()
    check_circles(grants.rules.sheet, root, list(_read_each(grants, game)))
    _check_mentions(grants)


def _read_each(
    grants: Grants, game: Game[Character]
) -> Iterator[tuple[str, str, Mapping[str, Formula], list[Bonus]]]:
    sheet, entries, lists = grants.rules.sheet, grants.rules.entries, catalogue.lists_of(game)
    targets = targets_of(sheet)
    for list_id, of_list in entries.all().items():
        fields = entries.keys_of(list_id, lists[list_id].type) if of_list else []
        allowed = (
            Keys("about", "name")
            if list_id == catalogue.FOES
            else keys.ENTRY
            if list_id in sheet.lists
            else Keys("about effects", "name")
        )
        for entry in of_list.values():
            table, faults = entry.table, len(entry.table.reading.faults)
            with table.noting():
                table.only(allowed, *fields)
                if table.is_new and list_id in sheet.lists:
                    rule = grants.read_rule(list_id, table)
                    table.word("action", engine.actions_of(game), "")
                    yield list_id, entry.id, rule.formulas, list(rule.gifts.bonuses)
                else:
                    read_bonuses(targets, sheet.names, table, with_plain=False)
                if faults == len(table.reading.faults):
                    _check_row(entry, in_one(entries.values(entry)), game)


def _check_row(entry: Entry, values: dict[str, Any], game: Game[Character]) -> None:
    if "use" in values:
        with entry.table.noting("use"):
            _check_use(read(Use, values["use"]), entry.table.table("use"), game)
    if entry.list_id == catalogue.FOES:
        _check_rows_of_a_foe(entry.table, game)
    catalogue.check(game, catalogue.CatalogueEntry(entry.list_id, in_one(in_both(entry.name)), values=values))


def _check_rows_of_a_foe(table: TomlTable, game: Game[Character]) -> None:
    for name, field_type in field_types_of(game.foe.params).items():
        for row in table.tables(name) if field_type.kind == "many" else ():
            row.only(
                Keys(""),
                *(each for each in field_types_of(field_type.type) if each not in ("id", "entry", "rule")),
            )


def _check_use(use: Use, table: TomlTable, game: Game[Character]) -> None:
    for step in use.steps:
        if step.action not in engine.actions_of(game):
            raise table.unknown(step.action, engine.actions_of(game), "action")
        action = engine.action_named(game, step.action)
        amount = {action.amount: max(1, parse_dice(step.dice).bounds[0])} if step.dice else {}
        engine.read_params(action.params, powers.with_names(action, step.params | amount, "?", ""))


def _check_mentions(grants: Grants) -> None:
    sheet, entries = grants.rules.sheet, grants.rules.entries
    if not sheet.names.mentions:
        return
    shared = grants.rules.shared.entries.all() if grants.rules.shared else {}
    index = entries.all() | {f"shared.{name}": each for name, each in shared.items()}
    every = [entry for of_list in index.values() for entry in of_list.values()]
    tags = {tag for entry in every for tag in entry.table.words("tags")}
    ids = {entry.id for entry in every}
    for mention, note in list(sheet.names.mentions.items()):
        known = tags if mention.is_tag else index.get(mention.list_id, ids)
        if mention.word not in known and not (
            mention.is_taken and entries.find(mention.list_id, mention.word)
        ):
            note(Reading(True).unknown(mention.word, sorted(known)))
