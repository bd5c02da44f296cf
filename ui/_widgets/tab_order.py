"""The Tab key follows the layout. Qt's own order is that of creation, which puts rebuilt widgets last."""

from collections.abc import Iterator

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QLayout,
    QLineEdit,
    QScrollArea,
    QSplitter,
    QTabBar,
    QWidget,
)

from ui._widgets.damage_focus import park_focus

_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly


def move_focus(root: QWidget, *, forward: bool) -> bool:
    """False when the focus is somewhere that keeps its own order, such as a cell being edited."""
    shown, focus = list(_in_order(root)), root.window().focusWidget()
    if focus and not (focus.isVisibleTo(root.window()) and focus.isEnabled()):
        # Qt asks this when the focused widget goes away, and would choose any other, even a damage box.
        park_focus(focus)
        return True
    if focus not in shown:
        return False
    place = shown.index(focus)
    others = [*shown[place + 1 :], *shown[:place]]
    if forward and getattr(focus, "just_typed", False) and hasattr(focus, "paths"):
        # Someone who is filling a sheet in wants the next box, not the buttons on the way.
        boxes = [each for each in shown[place + 1 :] if hasattr(each, "paths") and hasattr(each, "edited")]
        others = boxes if any(map(_is_stop, boxes)) else others
    for widget in others if forward else reversed(others):
        if _is_stop(widget):
            widget.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
            break
    return True


def stops(root: QWidget) -> list[QWidget]:
    return list(filter(_is_stop, _in_order(root)))


def first_stop(root: QWidget) -> QWidget | None:
    return next(filter(_is_stop, _in_order(root)), None)


def enter(widget: QWidget) -> None:
    """Give it the focus so that what is typed replaces its value, even if it had the focus already."""
    widget.setFocus(Qt.FocusReason.TabFocusReason)
    if isinstance(focus := widget.window().focusWidget(), QLineEdit):
        focus.selectAll()


def show_in_scroll_area(widget: QWidget, place: QRect | None = None) -> None:
    """Scroll the page until that part of the widget is in view."""
    area = widget.parentWidget()
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    if isinstance(area, QScrollArea) and (content := area.widget()):
        centre = widget.mapTo(content, (place or widget.rect()).center())
        area.ensureVisible(centre.x(), centre.y(), 0, 40)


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
    elif isinstance(widget, QAbstractScrollArea | QTabBar):
        children = []  # one stop, with an inside of its own
    else:
        found = widget.findChildren(QWidget, options=_DIRECT)
        places = dict(_places(layout, found)) if (layout := widget.layout()) else {}
        children = sorted(found, key=lambda child: places.get(child, ()))
    for child in children:
        if child and child.isVisibleTo(widget) and not child.isWindow():
            yield from _in_order(child)


def _places(layout: QLayout, widgets: list[QWidget]) -> Iterator[tuple[object, tuple[int, ...]]]:
    """Not by `itemAt`, whose Python wrappers outlive the items that Qt deletes."""
    yield from ((widget, (index,)) for widget in widgets if (index := layout.indexOf(widget)) >= 0)
    for inner in layout.findChildren(QLayout, options=_DIRECT):
        yield from ((widget, (layout.indexOf(inner), *place)) for widget, place in _places(inner, widgets))
