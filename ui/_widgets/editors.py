"""The editor that suits a field's shape. Sheets, tables and forms all get theirs here."""

from typing import Any

from rules._core.modifier_text import targets
from rules._model.character import Character
from rules._model.field_types import FieldType
from rules._model.modifiers import RowModifier
from rules._model.parsing import read_value
from rules._model.text import Choice
from ui._language import translate
from ui._widgets.entries import Entry, ProseEntry
from ui._widgets.labels import set_tip
from ui._widgets.number_entry import NumberEntry
from ui._widgets.pickers import CheckBoxes, Combo, Flag, Options, distinct
from ui._widgets.suggestions import SuggestionEntry, Tags

_MOST_TICKS = 12


def options_for(field_type: FieldType, character: object) -> Options:
    offer = field_type.meta.among or field_type.meta.suggest
    options: Options = []
    if offer and character is not None:
        options = distinct(offer(character))
    elif issubclass(field_type.type, Choice):
        options = [(member, member.label) for member in field_type.type]
    return (
        [(None, field_type.meta.empty), *options]
        if field_type.optional and is_closed(field_type)
        else list(options)
    )


def usual_value(field_type: FieldType, character: object) -> object:
    """What a form starts with for a parameter that has no default."""
    if field_type.meta.usual and character is not None:
        return field_type.meta.usual(character)
    return (
        next((value for value, _label in options_for(field_type, character)), None)
        if is_closed(field_type)
        else None
    )


def is_closed(field_type: FieldType) -> bool:
    """Whether the editor offers a list and takes nothing else."""
    return field_type.kind == "choice" or (
        field_type.kind in ("line", "number") and field_type.meta.among is not None
    )


def make_editor(field_type: FieldType, character: object = None, *, in_form: bool = False) -> Any:
    """A widget with `value`, `set_value` and `edited`; with `set_options` too if it offers values.

    In a form, a box may be left empty, and has no earlier number for a sign to change.
    """
    meta, options = field_type.meta, options_for(field_type, character)
    editor: Any
    if field_type.kind == "flag":
        editor = Flag(meta.label)
    elif field_type.kind == "prose":
        editor = ProseEntry(meta.label)
    elif field_type.type is RowModifier:
        from ui._widgets.modifiers_editor import ModifiersEditor

        editor = ModifiersEditor(targets(character) if isinstance(character, Character) else {})
    elif is_closed(field_type):
        editor = Combo(meta.label, options)
    elif field_type.kind == "many" and (
        meta.among or (issubclass(field_type.type, Choice) and len(options) <= _MOST_TICKS)
    ):
        editor = CheckBoxes(meta.label, options)
    elif field_type.kind == "many":
        editor = Tags(
            meta.label,
            None if issubclass(field_type.type, Choice) else _entry(field_type.item, True),
            options,
        )
    elif meta.suggest:
        editor = SuggestionEntry(_entry(field_type, in_form), options, numeric=field_type.kind == "number")
    else:
        editor = _entry(field_type, in_form)
    if meta.hint:
        set_tip(editor, meta.hint)
    return editor


def _entry(field_type: FieldType, in_form: bool) -> Entry:
    meta, optional = field_type.meta, field_type.optional or in_form
    if field_type.kind == "number":
        return NumberEntry(
            meta.label,
            low=meta.low,
            high=meta.high,
            sign=meta.signed,
            optional=optional,
            relative=field_type.is_relative and not in_form,
        )
    if field_type.is_parsed:
        return Entry(
            meta.label,
            parse=lambda text: read_value(field_type, text or "0", translate(meta.label)),
            width=68,
            digits=True,
        )
    tidy = meta.tidy or str
    return Entry(meta.label, parse=lambda text: tidy(text) or (None if field_type.optional else ""))
