"""Accessible interfaces for our controls. They load only when an assistive tool asks for one."""

from typing import Any

from PySide6.QtGui import QAccessible, QAccessibleActionInterface, QAccessibleInterface
from PySide6.QtWidgets import QAbstractButton, QAccessibleWidget, QComboBox, QWidget

Text, Actions = QAccessible.Text, QAccessibleActionInterface


def interface_for(widget: QWidget) -> QAccessibleWidget:
    if isinstance(widget, QAbstractButton):
        return _Button(widget)
    return _Combo(widget) if isinstance(widget, QComboBox) else _Control(widget)


class _Control(QAccessibleWidget):
    """Its widget may have `accessible_value` and `accessible_description`, asked only when needed."""

    def __init__(self, widget: Any) -> None:
        super().__init__(widget)
        self.control = widget
        if hasattr(widget, "expose_parts"):
            widget.expose_parts()

    def role(self) -> QAccessible.Role:
        return QAccessible.Role[self.control.accessible_role]

    def text(self, kind: QAccessible.Text) -> str:
        method = {Text.Value: "accessible_value", Text.Description: "accessible_description"}.get(kind, "")
        text = getattr(self.control, method)() if hasattr(self.control, method) else super().text(kind)
        return "" if kind == Text.Description and text == self.control.accessibleName() else str(text)


class _Button(_Control):
    """Qt's own would toggle it without the click that stores the change."""

    def state(self) -> QAccessible.State:
        state: Any = super().state()
        state.checkable, state.checked = self.control.isCheckable(), self.control.isChecked()
        return state  # type: ignore[no-any-return]

    def actionNames(self) -> list[str]:
        own = [Actions.pressAction(), *[Actions.toggleAction()] * self.control.isCheckable()]
        return [*own, *super().actionNames()] if self.control.isEnabled() else []

    def doAction(self, name: str) -> None:
        if name in (Actions.pressAction(), Actions.toggleAction()):
            self.control.click()
        else:
            super().doAction(name)


class _Combo(_Control):
    """Except on Windows, Qt's own is named after its value."""

    def text(self, kind: QAccessible.Text) -> str:
        if kind == Text.Description:  # Linux's screen readers never ask a list for its value
            return " · ".join(filter(None, [self.text(Text.Value), self.control.accessibleDescription()]))
        return self.control.currentText() if kind == Text.Value else super().text(kind)

    def setText(self, kind: QAccessible.Text, text: str) -> None:
        if kind == Text.Value and (index := self.control.findText(text)) >= 0:
            self.control.setCurrentIndex(index)
            self.control.activated.emit(index)

    def state(self) -> QAccessible.State:
        state: Any = super().state()
        state.expandable, state.expanded = True, self.control.view().isVisible()
        return state  # type: ignore[no-any-return]

    def childCount(self) -> int:
        return 1

    def child(self, index: int) -> QAccessibleInterface:
        return QAccessible.queryAccessibleInterface(self.control.view()) if index == 0 else None  # type: ignore[return-value]

    def indexOfChild(self, child: QAccessibleInterface) -> int:
        return 0 if child.object() is self.control.view() else -1

    def actionNames(self) -> list[str]:
        return [Actions.showMenuAction(), Actions.pressAction(), *super().actionNames()]

    def doAction(self, name: str) -> None:
        if name in (Actions.showMenuAction(), Actions.pressAction()):
            (self.control.hidePopup if self.control.view().isVisible() else self.control.showPopup)()
        else:
            super().doAction(name)
