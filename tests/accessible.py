"""The window as a screen reader meets it: through QAccessible alone."""

import re

from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication, QWidget

from ui._widgets.panels import Surface

Role, Text = QAccessible.Role, QAccessible.Text
CONTROLS = {
    Role[name]
    for name in [
        "Button",
        "CheckBox",
        "RadioButton",
        "ComboBox",
        "EditableText",
        "Slider",
        "Table",
        "List",
        "PageTab",
        "ListItem",
        "Graphic",
    ]
}
_MARKUP = re.compile(r"</?(qt|b|i|br|table|tr|td|p)\b")


def interface_of(widget):
    QApplication.processEvents()
    return QAccessible.queryAccessibleInterface(widget)


def walk(interface):
    yield interface
    for child in map(interface.child, range(interface.childCount())):
        if child and child.isValid() and not child.state().invisible:
            yield from walk(child)


def find(widget, role, name):
    found = [each for each in walk(interface_of(widget)) if each.role() == role]
    return next(each for each in found if name in each.text(Text.Name))


def faults_in(widget):
    return sorted({fault for each in walk(interface_of(widget)) for fault in _faults(each)})


def _faults(interface):
    target, role, name = interface.object(), interface.role(), interface.text(Text.Name).strip()
    where = f"{type(target).__name__} {role.name} {name[:40]!r}"
    if any(_MARKUP.search(interface.text(kind)) for kind in (Text.Name, Text.Description, Text.Value)):
        yield f"markup: {where}"
    if role in CONTROLS and not name:
        yield f"no name: {where} in {type(interface.parent().object()).__name__}"
    if role == Role.ComboBox and name != target.accessibleName():
        yield f"named by its value: {where}"
    if role == Role.Button and not interface.state().disabled:
        actions = interface.actionInterface()
        if not actions or "Press" not in actions.actionNames():
            yield f"cannot be pressed: {where}"
    if role == Role.Client and isinstance(target, QWidget):
        painted = (
            type(target).paintEvent not in (QWidget.paintEvent, Surface.paintEvent)
            and not interface.childCount()
        )
        if name or painted or interface.state().focusable:
            yield f"no role: {where}"
