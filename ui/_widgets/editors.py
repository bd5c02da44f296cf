"""The editor that suits a field's shape. Sheets, tables and forms all get theirs here."""

from typing import Any

from rules._core.reading import read_value
from rules._core.shapes import Shape
from rules._core.text import Choice
from ui._language import say
from ui._widgets.entries import Entry, ProseEntry
from ui._widgets.labels import set_tip
from ui._widgets.number_entry import NumberEntry
from ui._widgets.pickers import Combo, Flag, Options, Ticks, distinct
from ui._widgets.suggesting import Suggesting, Tags

_MOST_TICKS = 12


def options_for(shape: Shape, character: object) -> Options:
    offer = shape.about.among or shape.about.suggest
    options: Options = []
    if offer and character is not None:
        options = distinct(offer(character))
    elif issubclass(shape.type, Choice):
        options = [(member, member.label) for member in shape.type]
    return [(None, shape.about.empty), *options] if shape.optional and is_closed(shape) else list(options)


def usual_value(shape: Shape, character: object) -> Any:
    """What a form starts with for a parameter that has no default."""
    if shape.about.usual and character is not None:
        return shape.about.usual(character)
    return (
        next((value for value, _label in options_for(shape, character)), None) if is_closed(shape) else None
    )


def is_closed(shape: Shape) -> bool:
    """Whether the editor offers a list and takes nothing else."""
    return shape.kind == "choice" or (shape.kind in ("line", "number") and shape.about.among is not None)


def make_editor(shape: Shape, character: object = None, *, in_form: bool = False) -> Any:
    """A widget with `value`, `set_value` and `edited`; with `set_options` too if it offers values.

    In a form, a box may be left empty, and has no earlier number for a sign to change.
    """
    about, options = shape.about, options_for(shape, character)
    editor: Any
    if shape.kind == "flag":
        editor = Flag(about.label)
    elif shape.kind == "prose":
        editor = ProseEntry(about.label)
    elif is_closed(shape):
        editor = Combo(about.label, options)
    elif shape.kind == "many" and (
        about.among or (issubclass(shape.type, Choice) and len(options) <= _MOST_TICKS)
    ):
        editor = Ticks(about.label, options)
    elif shape.kind == "many":
        editor = Tags(
            about.label, None if issubclass(shape.type, Choice) else _entry(shape.item, True), options
        )
    elif about.suggest:
        editor = Suggesting(_entry(shape, in_form), options, numeric=shape.kind == "number")
    else:
        editor = _entry(shape, in_form)
    if about.hint:
        set_tip(editor, about.hint)
    return editor


def _entry(shape: Shape, in_form: bool) -> Entry:
    about, optional = shape.about, shape.optional or in_form
    if shape.kind == "number":
        return NumberEntry(
            about.label,
            low=about.low,
            high=about.high,
            sign=about.signed,
            optional=optional,
            relative=shape.is_relative and not in_form,
        )
    if shape.is_written:
        return Entry(
            about.label,
            parse=lambda text: read_value(shape, text or "0", say(about.label)),
            width=68,
            digits=True,
        )
    return Entry(about.label, parse=lambda text: text or (None if shape.optional else ""))
