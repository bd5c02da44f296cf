"""What screen readers and voice control are told of the controls that Feuillet paints itself."""

from functools import cache
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QWidget


@cache
def install() -> None:
    QAccessible.installFactory(_interface_for)


def announce(widget: QWidget, text: str) -> None:
    """For news that the focus does not go to: a result, a refusal, a notice."""
    if text and QAccessible.isActive():
        from PySide6.QtGui import QAccessibleAnnouncementEvent

        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def _interface_for(_class_name: str, target: QObject) -> Any:
    """A widget with an `accessible_role` gets ours, and any other Qt's."""
    if not isinstance(target, QWidget) or not hasattr(target, "accessible_role"):
        return None
    from ui._widgets.accessible_controls import interface_for

    return interface_for(target)
