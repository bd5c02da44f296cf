"""Reads `effects`: what an option, a grant, a state or an entry does to derived values."""

from rules._game_files import keys
from rules._game_files.calculations import kind_of
from rules._game_files.figures import Bonus
from rules._game_files.formulas import read_condition, read_dice, read_formula
from rules._game_files.names import Names
from rules._game_files.sheet import SheetRules
from rules._game_files.source import TomlTable


def targets_of(sheet: SheetRules) -> dict[str, str]:
    """Give the kind of each value that an effect can reach."""
    kinds = {name: kind_of(table) for name, table in sheet.derived.items()}
    kinds |= {
        f"{rules.id}.{row}.{column.id}": kind_of(column.table) for rules, row, column in sheet.fixed_cells()
    }
    return {name: kind for name, kind in kinds.items() if kind in ("number", "dice")}


def effects_in(table: TomlTable, prefix: str = "") -> list[tuple[str, TomlTable, str]]:
    """List them by dotted target, each with the table that holds it and its key there."""
    found = []
    for key, value in table.raw.items():
        if (
            isinstance(value, dict)
            and value
            and not value.keys() & set(keys.EFFECT.second.split())
            and prefix.count(".") < 2
        ):
            found += effects_in(table.table(key), f"{prefix}{key}.")
        else:
            found.append((prefix + key, table, key))
    return found


def plain_modifiers(table: TomlTable) -> list[dict[str, object]]:
    """An effect that is only a number is copied on the row, where the player sees it and can change it."""
    effects = effects_in(table.table("effects"))
    plain = (each for each in effects if type(each[1].raw[each[2]]) is int or not table.is_new)
    return [{"target": name, "amount": holder.get(key, int)} for name, holder, key in plain]


def read_bonuses(targets: dict[str, str], names: Names, table: TomlTable, *, with_plain: bool) -> list[Bonus]:
    found = []
    for name, holder, key in effects_in(table.table("effects")):
        with holder.noting(key):
            if name not in targets:
                raise holder.unknown(name, targets, key)
            read = read_dice if targets[name] == "dice" else read_formula
            if not table.is_new or (type(holder.raw[key]) is int and not with_plain):
                holder.get(key, int)
            elif not isinstance(holder.raw[key], dict):
                found.append(Bonus(name, read(names, holder, key), None, None, None))
            else:
                effect = holder.table(key).only(
                    keys.EFFECT if targets[name] == "number" else keys.DICE_EFFECT
                )
                when, least, most = (read_condition(names, effect, each) for each in ("when", "min", "max"))
                found.append(
                    Bonus(name, read(names, effect, "add") if "add" in effect else None, when, least, most)
                )
    return found
