"""The Tab key follows the layout. Qt's own order is that of creation, which puts rebuilt widgets last."""

from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QSplitter, QWidget

_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly


def move_focus(root: QWidget, *, forward: bool) -> bool:
    """False when the focus is somewhere that keeps its own order, such as a cell being edited."""
    shown, focus = list(_in_order(root)), root.window().focusWidget()
    if focus not in shown:
        return False
    place = shown.index(focus)
    others = [*shown[place + 1 :], *shown[:place]]
    for widget in others if forward else reversed(others):
        if _is_stop(widget):
            widget.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
            break
    return True


def first_stop(root: QWidget) -> QWidget | None:
    return next(filter(_is_stop, _in_order(root)), None)


def _is_stop(widget: QWidget) -> bool:
    return (
        bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus)
        and widget.isEnabled()
        and not widget.focusProxy()
    )


def _in_order(widget: QWidget) -> Iterator[QWidget]:
    yield widget
    if isinstance(widget, QScrollArea):
        children = [widget.widget()]
    elif isinstance(widget, QSplitter):
        children = [widget.widget(index) for index in range(widget.count())]
    else:
        found = widget.findChildren(QWidget, options=_DIRECT)
        places = dict(_places(layout, found)) if (layout := widget.layout()) else {}
        children = sorted(places, key=lambda child: places[child])
    for child in children:
        if child and child.isVisibleTo(widget) and not child.isWindow():
            yield from _in_order(child)


def _places(layout: QLayout, widgets: list[QWidget]) -> Iterator[tuple[Any, tuple[int, ...]]]:
    """Not by `itemAt`, whose Python wrappers outlive the items that Qt deletes."""
    yield from ((widget, (index,)) for widget in widgets if (index := layout.indexOf(widget)) >= 0)
    for inner in layout.findChildren(QLayout, options=_DIRECT):
        yield from ((widget, (layout.indexOf(inner), *place)) for widget, place in _places(inner, widgets))
