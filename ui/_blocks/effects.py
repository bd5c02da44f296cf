"""Editing what a row does and what it holds aside: its use, its modifiers, its price and the like."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from rules._core.change_text import aside_fields, effects_text
from rules._model import paths
from rules._model.modifiers import HasModifiers
from rules._model.roles import key_in_role
from rules._model.text import Text
from ui._blocks.binding import bind, edits, field, fields
from ui._fonts import Face
from ui._language import tr
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import Item, boxed, column, row, scrolling


def effects_button(view_model: CharacterViewModel, path: str) -> Button:
    """For a row that is not shown in a table, or a part such as the armour worn."""
    button = Button("", lambda: edit_effects(view_model, path, button), look="quiet", icon="sparkles")

    def show(text: Text) -> None:
        button.set_words(text or tr("Effects"))

    view_model.watch(button, lambda: effects_text(view_model.get(path), view_model.model), show)
    return edits(button, *(f"{path}.{name}" for name in aside_fields(type(view_model.get(path)))))


def edit_effects(
    view_model: CharacterViewModel, path: str, anchor: QWidget, at: QPoint | None = None
) -> None:
    owner = view_model.get(path)
    name = getattr(owner, "title", "") or paths.row_name(owner)
    items: list[Item] = []
    if use_key := key_in_role(type(owner), "use"):
        from ui._blocks.power_editor import PowerEditor

        list_path = path.partition(".")[0]
        is_used_up = list_path in (*view_model.game.belongings, *view_model.game.consumables)
        editor = bind(view_model, f"{path}.{use_key}", PowerEditor(view_model.model, is_used_up=is_used_up))
        items += [Label(tr("When used"), face=Face.STRONG), editor]
    if isinstance(owner, HasModifiers):
        about = tr("Each of these shows by its name in the value's explanation.")
        items += [
            Label(tr("While it counts"), face=Face.STRONG),
            hint(about),
            field(view_model, f"{path}.modifiers"),
        ]
    if others := [each for each in aside_fields(type(owner)) if each not in (use_key, "modifiers")]:
        items.append(fields(view_model, *(f"{path}.{each}" for each in others)))
    done = Button(tr("Close"), lambda: popup.close())
    title = Label(name, face=Face.STRONG, size=16, wrap=True)
    body = scrolling(boxed(column(*items, None)))
    from ui._widgets.popups import Popup  # Qt's lists are slow to load, and the first tab needs none.

    popup: Popup = Popup(anchor, column(title, (body, 1), row(None, done), margin=10))
    popup.open(*((500, 560) if use_key else (420, 330)), at)
    popup.focusNextChild()
