"""`set`: the fields, the cells and the states that an action, an option or a consequence changes."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from rules._core.change_text import shown
from rules._game_files.evaluation import Formula, RowAt, Situation
from rules._game_files.fields import LEVELS, Declared
from rules._game_files.formulas import read_formula
from rules._game_files.given_values import GivenValue, fitted, read_given
from rules._game_files.lists import ListRules
from rules._game_files.names import Names
from rules._game_files.parameters import Parameter, asked_key
from rules._game_files.scene import Rules, Scene, Turn
from rules._game_files.source import TomlTable
from rules._model import paths
from rules._model.text import Text, _, joined, plain, signed

_SETTABLE = ("number", "flag", "choice", *LEVELS)
_SETTABLE_LATER = (*_SETTABLE, "text", "prose", "dice")
_PLENTY = 1000  # A target that is not at the table has this much of what it loses, so that it loses it all.


class Place(NamedTuple):
    side: str  # "", "target" or "shared"
    field: Declared | None  # None for a state
    name: str = ""  # a state's id, or a fixed row's
    rows: ListRules | None = None
    parameter: Parameter | None = None

    @property
    def is_every_row(self) -> bool:
        return self.rows is not None and not (self.name or self.parameter)


def places_in(rules: Rules, parameters: Mapping[str, Parameter], *, has_target: bool) -> dict[str, Place]:
    places = own_places(rules)
    if has_target:
        places |= {f"target.{name}": each._replace(side="target") for name, each in places.items()}
    if rules.shared:
        places |= {f"shared.{name}": each for name, each in own_places(rules.shared, "shared").items()}
    for name, each in parameters.items():
        if each.rows:
            columns = (one for one in each.rows.columns.values() if _is_settable(one))
            places |= {f"{name}.{one.id}": Place(each.side, one, "", each.rows, each) for one in columns}
        elif each.type == "score" and each.declared.options.keys() <= each.sheet.declared.keys():
            places[name] = Place(each.side, each.declared._replace(type="number"), parameter=each)
    return places


def own_places(rules: Rules, side: str = "") -> dict[str, Place]:
    """Give those of one sheet alone, with no target, parameter or party."""
    sheet = rules.sheet
    own = (each for each in (*sheet.declared.values(), *sheet.stand_ins.values()) if _is_settable(each))
    places = {name: Place(side, each) for each in own for name in (each.id, each.path)}
    for rows in sheet.lists.values() if sheet.is_new else ():
        for column in filter(_is_settable, rows.columns.values()):
            places[f"{rows.id}.{column.id}"] = Place(side, column, "", rows)
            places |= {f"{rows.id}.{key}.{column.id}": Place(side, column, key, rows) for key in rows.fixed}
    return places | {name: Place(side, None, name) for name in rules.states.given}


def _is_settable(declared: Declared) -> bool:
    return declared.type in (_SETTABLE_LATER if declared.table.is_new else _SETTABLE)


class Assignments:
    """Every formula of one `set` reads the sheet as it was before it."""

    def __init__(self, table: TomlTable, rules: Rules, names: Names, places: Mapping[str, Place]) -> None:
        self._given: dict[str, tuple[Place, GivenValue]] = {}
        self.may_revive = False
        for name, holder, last in table.flattened():
            self.may_revive |= last in rules.states.causes_of_death and holder.raw[last] is not True
            with holder.noting(last):
                if name not in places:
                    if name.removeprefix("target.") in (*rules.sheet.derived, *rules.states.states):
                        raise holder.error(
                            _("“{name}” is worked out by its formula, and cannot be set", name=name), last
                        )
                    if name.startswith("target.") and name.removeprefix("target.") in places:
                        raise holder.error(_("“{name}” needs an action that has a target", name=name), last)
                    raise holder.unknown(name, places, last)
                self._given[name] = places[name], _read(places[name], names, holder, last)

    @property
    def formulas(self) -> list[Formula]:
        """What `set.target.hp` reads of itself is left out, since its change can be told without it."""
        given = self._given.items()
        return [
            each._replace(uses=each.uses - {name})
            for name, (_place, value) in given
            for each in value.formulas
        ]

    @property
    def sides(self) -> set[str]:
        return {place.side for place, _value in self._given.values()}

    @property
    def stored(self) -> dict[str, bool]:
        """Give the paths that it writes on its own sheet, each with whether it adds to what was there."""
        found = {}
        for place, value in self._given.values():
            if (field := place.field) and not (place.side or place.rows or place.parameter):
                found[f"{field.path}.lost" if field.type == "gauge" else field.path] = field.id in value.uses
        return found

    def apply(self, turn: Turn) -> None:
        situation = turn.situation() if self._given else None
        changes = [
            each for name in self._given if situation for each in self._worked_out(name, turn, situation)
        ]
        before = {
            (at, place.field.path, row and row.id): _number_at(turn.scene, at, place, row)
            for place, at, row, _value in changes
            if at is not None and place.field and place.parameter
        }
        for place, at, row, value in changes:
            if (
                at is not None
                and place.field
                and (old := before.get((at, place.field.path, row and row.id))) is not None
            ):
                # Two parameters may name the same score. Each then adds what it meant to.
                value += (_number_at(turn.scene, at, place, row) or 0) - old
            if at is None:
                turn.scene.lines += [_("For the target: {change}.", change=value)] if value else []
            elif place.field:
                _put(turn.scene, at, place, row, value)
            else:
                _put_state(turn.scene, at, place.name, value)

    def _worked_out(
        self, name: str, turn: Turn, situation: Situation
    ) -> Iterator[tuple[Place, int | None, Any, Any]]:
        """Yield whose it is, its row if any, and its value. A row that was not chosen gives nothing."""
        place, value = self._given[name]
        at = turn.place_of(place.side)
        if at is None:
            yield place, None, None, _for_an_absent_target(name, place, value, turn, situation)
        elif place.parameter:
            if answer := situation.params[place.parameter.id]:
                score = place if place.rows else place._replace(field=place.parameter.sheet.declared[answer])
                yield score, at, answer.row if place.rows else None, value.get(situation)
        elif place.rows:
            owner = turn.scene.situation(at)
            for row in (each for each in place.rows.rows(owner.character) if place.name in ("", each.id)):
                yield (
                    place,
                    at,
                    row,
                    value.get(situation if place.name else situation.at(RowAt(row, owner.values))),
                )
        else:
            yield place, at, None, value.get(situation)


def _read(place: Place, names: Names, table: TomlTable, key: str) -> GivenValue:
    if place.field:
        return read_given(
            place.field,
            names.plus(place.rows.names) if place.rows and place.is_every_row else names,
            table,
            key,
        )
    if isinstance(is_given := table.raw[key], bool):
        return GivenValue(lambda _situation: is_given)
    turns = read_formula(names, table, key)
    return GivenValue(turns.whole, (turns,))


def _for_an_absent_target(
    name: str, place: Place, value: GivenValue, turn: Turn, situation: Situation
) -> Text:
    if place.field is None:
        label = turn.scene.rules.states.states[place.name].label
        return label if value.get(situation) else _("no longer {state}", state=label)
    if name not in value.uses:
        given = value.get(situation)
        return (
            place.field.label
            if place.field.type == "flag" and given
            else joined([place.field.label, given], " → ")
        )
    supposed = replace(situation, params={**situation.params, asked_key(name): _PLENTY})
    change = value.get(supposed)
    return (
        joined([place.field.label, signed(change - _PLENTY)], " ")
        if isinstance(change, int) and change != _PLENTY
        else ""
    )


def _number_at(scene: Scene, at: int, place: Place, row: Any) -> int | None:
    assert place.field
    if place.field.type not in ("number", "track"):
        return None
    holder = place.rows.row(scene.sheet(at), row.id) if place.rows else scene.sheet(at)
    return int(paths.get(holder, place.field.id if place.rows else place.field.path)) if holder else None


def _put_state(scene: Scene, at: int, name: str, value: bool | int) -> None:
    states = scene.rules_at(at).states
    if value is False:
        scene.sheets[at], told = states.lift(scene.sheet(at), name)
    elif value > 0:
        scene.sheets[at], told = states.give(
            scene.sheet(at), name, None if value is True else value, scene.context
        )
    else:
        return
    scene.tell(at, told)


def _put(scene: Scene, at: int, place: Place, row: Any, value: Any) -> None:
    assert place.field
    character, situation, path, label = (
        scene.sheet(at),
        scene.situation(at),
        place.field.path,
        place.field.label,
    )
    meters = scene.rules_at(at).sheet.meters
    if place.rows:
        if (row := place.rows.row(character, row.id)) is None:  # The action has already dropped it.
            return
        situation, meters = situation.at_row(row), place.rows.meters
        path = f"{place.rows.path}.{row.id}.{place.field.id}"
        is_named_already = not place.field.table.is_new or (place.parameter and place.parameter.every)
        label = label if is_named_already else joined([paths.row_name(row), label], " · ")
    ends: list[Text]
    if meter := meters.get(place.field.id):
        stored, gauge = meter.stored_for(value, situation), meter.gauge(situation)
        changed = paths.put(character, path if meter.is_track else f"{path}.lost", stored)
        ends = [
            plain(meter.value(situation)),
            plain(stored if meter.is_track else (gauge.start or 0) - stored),
        ]
    else:
        field_type, before = paths.field_type_at(character, path), paths.get(character, path)
        changed = paths.put(character, path, value := fitted(field_type, value))
        if field_type.kind == "choice" and value:
            value = field_type.type(value)
        ends = [shown(field_type, each) or "—" for each in (before, value)]
    if ends[0] != ends[1]:
        scene.sheets[at] = changed
        if not place.field.table.raw.get("hidden"):
            scene.tell(at, _("{name}: {before} → {after}.", name=label, before=ends[0], after=ends[1]))
