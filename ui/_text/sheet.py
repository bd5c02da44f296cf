"""A sheet, a party or a log as plain text: for the terminal, forums and chat. It needs no Qt."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules._core import engine
from rules._core.actions import ReportEntry
from rules._core.change_text import shown
from rules._core.game import Game, Gauge
from rules._core.report_text import entry_text, gauge_text, state_name
from rules._model.character import Character, in_plain_words
from rules._model.field_types import FieldType, field_types_of
from rules._model.fields import Model
from rules._model.text import Text
from rules._model.uses import Use
from rules._model.values import rulings_apart
from ui._language import tr, translate

_NOT_LISTED = ("id", "name", "creating", "allowed_warnings")

_MOST_ENTRIES = 12


def labelled(label: object, value: object) -> str:
    return tr("{label}: {value}", label=label, value=value)


def gauge_figure(gauge: Gauge) -> str:
    return translate(gauge.text) or f"{translate(gauge.figure)}/{gauge.max}"


def outcome_text(entries: Sequence[ReportEntry], separator: str = "\n") -> str:
    if len(entries) == 1:
        return separator.join(map(translate, entries[0].report.lines))
    lines = [(one.about, " ".join(map(translate, one.report.lines))) for one in entries[:_MOST_ENTRIES]]
    more = ["…"] if len(entries) > _MOST_ENTRIES else []
    return separator.join([*(labelled(about, text) if about else text for about, text in lines), *more])


def without_rulings(entries: Sequence[ReportEntry]) -> tuple[list[ReportEntry], list[Text]]:
    plain, rulings = [], list[Text]()
    for entry in entries:
        lines = list(map(rulings_apart, entry.report.lines))
        rulings += (each for _line, found in lines for each in found)
        plain.append(
            entry._replace(report=entry.report._replace(lines=[line for line, _found in lines if line]))
        )
    return plain, rulings


def entry_line(entry: ReportEntry) -> str:
    return labelled(entry.about, entry_text(entry)) if entry.about else translate(entry_text(entry))


def condition_line(game: Game[Character], character: Character) -> str:
    summary = game.summary(character)
    figures = (f"{translate(label)} {translate(value)}" for label, value in summary.figures)
    states = map(state_name, engine.states_of(game, character))
    return " · ".join(map(translate, [*map(gauge_text, summary.gauges), *figures, *states]))


def full_text(game: Game[Character], character: Character) -> str:
    character = in_plain_words(character)
    lines = [
        f"{translate(character.title)} — {game.info.title}",
        condition_line(game, character),
        "",
    ]
    for name, field_type in field_types_of(type(character)).items():
        if name not in (*_NOT_LISTED, "notes") and not field_type.meta.internal:
            lines += _field_lines(field_type, getattr(character, name), character)
    lines += ["", tr("Derived values")]
    lines += [f"  {labelled(value.label, value.shown)}" for value in game.derive(character).values()]
    lines += [f"⚠ {translate(notice.text)}" for notice in engine.warnings_of(game, character)]
    if character.notes:
        lines += ["", tr("Notes"), character.notes]
    return "\n".join(lines)


def _field_lines(field_type: FieldType, value: Any, root: Character) -> Iterator[str]:
    if field_type.kind == "picture" or value in ("", None, ()):
        return
    if field_type.kind == "many" and issubclass(field_type.type, Model):
        yield translate(field_type.meta.label)
        yield from (f"  – {_inline(row, root)}" for row in value)
    elif field_type.kind == "part" and not field_type.is_parsed:
        if text := _inline(value, root):
            yield labelled(field_type.meta.label, text)
    else:
        yield labelled(field_type.meta.label, shown(field_type, value, root))


def _inline(model: Model, root: Character) -> str:
    parts = []
    for name, field_type in sorted(field_types_of(type(model)).items(), key=lambda each: each[0] != "name"):
        value, label = getattr(model, name), translate(field_type.meta.label)
        if (
            name == "id"
            or field_type.meta.internal
            or field_type.kind == "picture"
            or value in ("", None, ())
        ):
            continue
        if field_type.kind == "part" and not (field_type.is_parsed or isinstance(value, Use)):
            parts.append(f"{label} ({_inline(value, value if isinstance(value, Character) else root)})")
        else:
            parts.append(value if name == "name" else f"{label} {translate(shown(field_type, value, root))}")
    return ", ".join(parts)
