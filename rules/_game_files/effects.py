"""What an action, an outcome or a consequence changes, and what it says."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from rules._core.change_text import shown
from rules._game_files.evaluation import Formula, Situation
from rules._game_files.fields import Declared
from rules._game_files.formulas import Names
from rules._game_files.parameters import owner_of
from rules._game_files.sheet import SheetRules
from rules._game_files.source import TomlTable, unknown
from rules._model import paths
from rules._model.character import Character
from rules._model.text import Text, _, joined

_SETTABLE = ("number", "flag", "choice", "gauge", "track")


class Assignments:
    """Every formula of one `set` reads the sheet as it was before it."""

    def __init__(
        self,
        table: TomlTable,
        sheet: SheetRules,
        names: Names,
        parameters: Sequence[Declared] = (),
        *,
        key: str = "set",
    ) -> None:
        self._sheet, self.say = sheet, table.text("say", "")
        own = {
            name: each
            for each in sheet.declared.values()
            if each.type in _SETTABLE
            for name in (each.id, each.path)
        }
        self._places = own | {
            f"target.{name}": each for name, each in own.items() if f"target.{name}" in names.values
        }
        self._parameters = {each.id: each for each in parameters if each.type in ("score", "row")}
        for each in self._parameters.values():
            if each.type == "row":
                self._places |= {
                    f"{each.id}.{inner.id}": inner for inner in each.inner if inner.type in _SETTABLE
                }
            elif each.options.keys() <= own.keys():
                self._places[each.id] = each
        self._values: dict[str, Formula | str] = {}
        self.may_revive = False
        for name, holder, last in table.table(key).flattened():
            self.may_revive |= last in sheet.causes_of_death and holder.raw[last] is not True
            if name not in self._places:
                derived = _("“{name}” is worked out by its formula, and cannot be set", name=name)
                raise holder.error(derived if name in sheet.derived else unknown(name, self._places), last)
            place = self._places[name]
            self._values[name] = (
                holder.word(last, place.options) if place.type == "choice" else names.read(holder, last)
            )

    def apply(self, situation: Situation) -> tuple[Situation, list[Text]]:
        values = {
            name: each if isinstance(each, str) else each.whole(situation)
            for name, each in self._values.items()
        }
        sides: list[Any] = [situation.character, situation.target and situation.target.character]
        lines: list[Text] = [self.say] if self.say else []
        for name, value in values.items():
            for side, place, path in self._located(name, situation):
                sides[side], change = self._put(sides[side], place, path, value)
                who = sides[side].title if situation.target else ""
                lines += [joined([joined([who, change], " — "), "."], "")] if change else []
        target = self._sheet.situation(sides[1]) if situation.target else None
        after = replace(
            situation, character=sides[0], values=self._sheet.situation(sides[0]).values, target=target
        )
        return after, lines

    def _located(self, name: str, situation: Situation) -> Iterator[tuple[int, Declared, str]]:
        """Whose it is, and where. Nothing, for a row that was not chosen."""
        place, parameter = self._places[name], self._parameters.get(name.partition(".")[0])
        if parameter is None:
            yield name.startswith("target."), place, place.path
        elif answer := situation.params[parameter.id]:
            side = owner_of(parameter, situation) is not situation
            place = self._sheet.declared[answer] if parameter.type == "score" else place
            yield (
                side,
                place,
                place.path if parameter.type == "score" else f"{parameter.path}.{answer.id}.{place.id}",
            )

    def _put(self, character: Character, place: Declared, path: str, value: Any) -> tuple[Character, Text]:
        """A number stops at its bounds."""
        most = (
            self._sheet.most(place, self._sheet.situation(character))
            if place.type in ("gauge", "track")
            else None
        )
        path = f"{path}.lost" if place.type == "gauge" else path
        field_type, before = paths.field_type_at(character, path), paths.get(character, path)
        if isinstance(value, int):
            low, high = field_type.meta.low, field_type.meta.high if most is None else most
            value = bool(value) if place.type == "flag" else max(low, min(value, high))
        ends: list[Text]
        if place.type == "gauge" and most is not None:
            changed, ends = paths.put(character, path, most - value), [str(max(0, most - before)), str(value)]
        else:
            changed = paths.put(character, path, value)
            ends = [shown(field_type, each) or "—" for each in (before, paths.get(changed, path))]
        told = _("{where} {before} → {after}", where=place.label, before=ends[0], after=ends[1])
        return (character, "") if ends[0] == ends[1] else (changed, told)


class Conditional(Assignments):
    def __init__(
        self, table: TomlTable, sheet: SheetRules, names: Names, parameters: Sequence[Declared] = ()
    ) -> None:
        super().__init__(table.only("when", "set", "say"), sheet, names, parameters)
        self._when = names.read(table, "when", True)

    def apply(self, situation: Situation) -> tuple[Situation, list[Text]]:
        return super().apply(situation) if self._when(situation) else (situation, [])
