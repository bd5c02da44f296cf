"""A sheet, a party or a log as plain text: for the terminal, forums and chat. It needs no Qt."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import TYPE_CHECKING, Any

from rules._core import engine
from rules._core.actions import Told
from rules._core.character import Character
from rules._core.describing import shown
from rules._core.fields import Model
from rules._core.game import Game
from rules._core.registry import card_of
from rules._core.shapes import Shape, shapes_of
from rules._core.text import Text
from rules._core.wording import gauge_text, state_name, told_text
from ui._language import say, tr

if TYPE_CHECKING:
    from rules._party.party import LogEntry
    from rules._party.troupe import Troupe

_NOT_LISTED = ("id", "name", "creating", "allowed_warnings")


def labelled(label: object, value: object) -> str:
    return tr("{label}: {value}", label=label, value=value)


def told_line(told: Told) -> str:
    return labelled(told.about, told_text(told)) if told.about else say(told_text(told))


def condition_line(game: Game[Any], character: Character) -> str:
    summary = game.summary(character)
    figures = (f"{say(label)} {say(value)}" for label, value in summary.figures)
    states = map(state_name, engine.states_of(game, character))
    return " · ".join(map(say, [*map(gauge_text, summary.gauges), *figures, *states]))


def character_text(game: Game[Any], character: Character) -> str:
    lines = [f"{say(character.title)} — {card_of(game.id).title}", condition_line(game, character), ""]
    for name, shape in shapes_of(type(character)).items():
        if name not in (*_NOT_LISTED, "notes"):
            lines += _field_lines(shape, getattr(character, name))
    lines += ["", tr("Derived values")]
    lines += [f"  {labelled(value.label, value.shown)}" for value in game.derive(character).values()]
    lines += [f"⚠ {say(notice.text)}" for notice in engine.warnings_of(game, character)]
    if character.notes:
        lines += ["", tr("Notes"), character.notes]
    return "\n".join(lines)


def party_text(troupe: "Troupe", problems: Mapping[str, Text]) -> str:
    """Without the GM's notes, since it is made to be shared."""
    party = troupe.party
    lines = [say(party.title)]
    if party.fight.round:
        lines.append(tr("Round {round}", round=party.fight.round))
    for seat in troupe.seats():
        mark = "▶" if seat.id == party.fight.turn else "–"
        lines.append(f"{mark} {labelled(seat.character.title, condition_line(seat.game, seat.character))}")
    lines += [f"⚠ {labelled(party.row_name(row_id), why)}" for row_id, why in problems.items()]
    return "\n".join(lines)


def log_text(entries: Iterable["LogEntry"]) -> str:
    evenings = groupby(entries, lambda entry: entry.evening)
    return "\n\n".join(
        "\n".join([evening, *(f"{entry.time}  {entry.text}" for entry in group)])
        for evening, group in evenings
    )


def _field_lines(shape: Shape, value: Any) -> Iterator[str]:
    if shape.kind == "picture" or value in ("", None, ()):
        return
    if shape.kind == "many" and issubclass(shape.type, Model):
        yield say(shape.about.label)
        yield from (f"  – {_inline(row)}" for row in value)
    elif shape.kind == "part" and not shape.is_written:
        if text := _inline(value):
            yield labelled(shape.about.label, text)
    else:
        yield labelled(shape.about.label, shown(shape, value))


def _inline(model: Model) -> str:
    parts = []
    for name, shape in shapes_of(type(model)).items():
        value = getattr(model, name)
        if name == "id" or shape.kind == "picture" or value in ("", None, ()):
            continue
        if shape.kind == "part" and not shape.is_written:
            parts.append(f"{say(shape.about.label)} ({_inline(value)})")
        else:
            parts.append(value if name == "name" else f"{say(shape.about.label)} {say(shown(shape, value))}")
    return ", ".join(parts)
