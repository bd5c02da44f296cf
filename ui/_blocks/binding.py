"""Editors bound to stored fields, and widgets that follow the character."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeAlias, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from rules._core.catalogue import lists_of
from ui._fonts import Face
from ui._language import tr, translate
from ui._model.model_binding import ModelBinding
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.editors import make_editor, options_for
from ui._widgets.entries import Entry, ProseEntry
from ui._widgets.labels import Label, hint, set_tip
from ui._widgets.layouts import FlowLayout, add_to, boxed, clear, column
from ui._widgets.suggestions import Tags
from ui._widgets.tab_order import stops
from ui._widgets.theme import BODY_SIZE, px

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)
Put: TypeAlias = Callable[[Any, Any], Any]


def edits(widget: W, *paths: str) -> W:
    """Declare the stored fields that a widget edits: links and warnings find it by them."""
    widget.__dict__["paths"] = paths
    return widget


def paths_under(widget: QWidget) -> list[tuple[str, QWidget]]:
    found = [widget, *widget.findChildren(QWidget)]
    return [(path, each) for each in found for path in each.__dict__.get("paths", ())]


def related(one: str, other: str) -> bool:
    """Whether one path is the other, or lies within it."""
    return f"{one}.".startswith(f"{other}.") or f"{other}.".startswith(f"{one}.")


def show_in(binding: ModelBinding, editor: Any, value: object) -> None:
    binding.workspace.mark_unsaved(editor, False)
    (editor.follow if binding.document.reloading and isinstance(editor, Entry) else editor.set_value)(value)


def bind(binding: ModelBinding, path: str, editor: Any, put: Put | None = None) -> Any:
    """`editor` has `set_value` and `edited`. `put` stores its value, when other fields follow it."""

    def store(value: object) -> None:
        visit = getattr(editor, "visit", None)
        key = None if visit is None else (id(editor), visit)
        if put:
            stored = binding.change(binding.label(path), lambda model: put(model, value), key)
        else:
            stored = binding.set(path, value, key)
        if isinstance(editor, ProseEntry):  # a long text is left on screen, to be shortened
            binding.workspace.mark_unsaved(editor, not stored)
        elif not stored and isinstance(editor, Entry) and value != editor.before:
            editor.refuse(binding.refusal)
        elif not stored:
            editor.set_value(binding.get(path))

    binding.watch(editor, lambda: binding.get(path), partial(show_in, binding, editor))
    editor.edited.connect(store)
    return edits(editor, path)


def field(binding: ModelBinding, path: str, name: object = "", *, put: Put | None = None) -> Any:
    """The editor of a stored field, without a label: a number, text, notes, a choice, a tick or tags."""
    field_type = binding.field_type(path)
    if (
        field_type.kind == "many"
        and isinstance(binding, CharacterViewModel)
        and path in lists_of(binding.game)
    ):
        tags = Tags(name or field_type.meta.label, None, add=catalogue_button(binding, path))
        return bind(binding, path, tags)
    if field_type.kind == "prose":
        from ui._links.linked_entry import LinkedEntry

        editor: Any = LinkedEntry(field_type.meta.label, binding)
        set_tip(editor, field_type.meta.hint)
    else:
        editor = make_editor(field_type, binding.model)
    if (field_type.meta.among or field_type.meta.suggest) and hasattr(editor, "set_options"):
        binding.watch(editor, lambda: options_for(field_type, binding.model), editor.set_options)
    if name:
        editor.setAccessibleName(translate(name))
    elif "." in path and not field_type.is_parsed:
        editor.setAccessibleName(
            f"{translate(binding.label(path.rpartition('.')[0]))} {translate(field_type.meta.label)}"
        )
    return bind(binding, path, editor, put)


def catalogue_button(
    view_model: CharacterViewModel,
    path: str,
    paste: Callable[[], object] | None = None,
    enter_row: Callable[[int], object] | None = None,
) -> Button:
    """Adds to a list, through a search of its catalogue."""

    def pick() -> None:
        from ui._blocks.catalogue_picker import pick_from_catalogue

        pick_from_catalogue(view_model, path, button, paste=paste, enter_row=enter_row)

    button = Button(
        tr("Add"), pick, look="quiet", icon="plus", tip=tr("{list}: add a row", list=view_model.label(path))
    )
    button.setFixedHeight(px(22))
    return button


def fields(binding: ModelBinding, *paths: str, across: int = 1) -> QGridLayout:
    """Editors with their labels to the left."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(px(8))
    grid.setVerticalSpacing(px(5))
    for index, path in enumerate(paths):
        line, place, editor = index // across, index % across * 2, field(binding, path)
        if binding.field_type(path).kind == "flag":
            grid.addWidget(editor, line, place, 1, 2)
            continue
        narrow = editor.maximumWidth() < px(100)
        grid.addWidget(hint(binding.label(path), wrap=False), line, place)
        grid.addWidget(editor, line, place + 1, Qt.AlignmentFlag.AlignLeft if narrow else Qt.AlignmentFlag(0))
        grid.setColumnStretch(place + 1, 1)
    return grid


def live(
    binding: ModelBinding,
    text: Callable[[], object],
    *,
    face: Face = Face.BODY,
    size: float = BODY_SIZE,
    **look: Any,
) -> Label:
    """A label that follows the character, and hides while it has nothing to say."""
    label = Label(face=face, size=size, **look)
    binding.watch(label, text, label.tell)
    return label


def repeat(
    binding: ModelBinding,
    key: Callable[[], T],
    build: Callable[[T], Iterable[QWidget | QLayout]],
    *,
    wrap: bool = False,
    gap: int = 4,
) -> QWidget:
    """Widgets rebuilt whenever `key` changes, in a column, or with `wrap` as chips.

    An editor built here is replaced with the rest, so its own value must not be part of the key.
    """
    layout = FlowLayout(gap=gap) if wrap else column(gap=gap)
    holder = boxed(layout)

    def refocus(place: int, strayed_to: QWidget | None) -> None:
        if (after := stops(holder)) and holder.window().focusWidget() is strayed_to:
            after[min(place, len(after) - 1)].setFocus()

    def rebuild(value: T) -> None:
        focus = holder.window().focusWidget()
        before = stops(holder) if focus and holder.isAncestorOf(focus) else []
        clear(layout)
        fill(value)
        if focus is None or focus not in before:
            return
        if isinstance(focus, Entry | ProseEntry) and (edited := focus.__dict__.get("paths")):
            _resume_typing(
                focus, [each for path, each in paths_under(holder) if path in edited and each is not focus]
            )
        else:  # the keyboard comes back to where it was, once the new widgets are shown
            QTimer.singleShot(0, holder, partial(refocus, before.index(focus), holder.window().focusWidget()))

    def fill(value: T) -> None:
        for item in build(value):
            if isinstance(layout, FlowLayout):
                layout.addWidget(item if isinstance(item, QWidget) else boxed(item))
            else:
                add_to(layout, item)

    binding.watch(holder, key, rebuild)
    return holder


def _resume_typing(old: Entry | ProseEntry, successors: list[QWidget]) -> None:
    """In the new editor of the same field, at the same letter. If that field is gone, keys go nowhere."""
    new = successors[-1] if successors else old.window()
    new.setFocus()
    if isinstance(old, Entry) and isinstance(new, Entry):
        new.setCursorPosition(len(new.text()))
    elif isinstance(old, ProseEntry) and isinstance(new, ProseEntry):
        new.place_cursor(old.textCursor().position())


def shown_when(binding: ModelBinding, condition: Callable[[], object], widget: W) -> W:
    def show(wanted: bool) -> None:
        if widget.parentWidget() or not wanted:  # shown without a parent, it would be a window
            widget.setVisible(wanted)

    binding.watch(widget, lambda: bool(condition()), show)
    return widget
