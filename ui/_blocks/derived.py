"""Derived values: tinted rather than framed, and always ready to explain themselves."""

from collections.abc import Callable
from dataclasses import replace
from html import escape

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from rules._core.report_text import explanation, term_note
from rules._model.text import Text, signed
from rules._model.values import Derived, Reason, Sum, Verdict
from ui._blocks.binding import repeat
from ui._fonts import Face
from ui._language import tr, translate
from ui._model.view_model import CharacterViewModel
from ui._text.sheet import labelled
from ui._widgets.balloon import Balloon, dismiss
from ui._widgets.buttons import Button
from ui._widgets.drawing import CENTRE, accent_of, painter_on, rounded, write
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import column, row
from ui._widgets.theme import colours, font, px, wash

_MARKED_MS = 1200


def explanation_html(value: Derived, footer: str = "") -> str:
    if isinstance(value, Sum):
        cells = []
        for term in value.terms:
            amount = signed(term.amount) if term.applied else f"<s>{signed(term.amount)}</s>"
            note = f"<br><i>{escape(translate(term_note(term)))}</i>" if term_note(term) else ""
            cells.append(
                f"<td align=right><b>{amount}</b></td><td>{escape(translate(term.label))}{note}</td>"
            )
    else:
        cells = [f"<td>{escape(translate(text))}</td>" for text in explanation(value)]
    context = "".join(f"<tr>{each}</tr>" for each in cells)
    title = escape(labelled(value.label, value.shown))
    return f"<qt><b>{title}</b><table cellspacing=3>{context}</table><i>{escape(footer)}</i></qt>"


class BreakdownButton(Button):
    """A button that gives the terms of its `value` on hover and on keyboard focus."""

    def __init__(self, on_click: Callable[[], object], footer: Text = "") -> None:
        super().__init__("", on_click)
        self._footer = translate(footer)

    @property
    def value(self) -> Derived:
        raise NotImplementedError

    def enterEvent(self, event: QEvent) -> None:
        self._describe()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.explain()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        dismiss(self)

    def accessible_value(self) -> str:
        return translate(self.value.shown)

    def accessible_description(self) -> str:
        return "; ".join(map(translate, explanation(self.value)))

    def explain(self) -> None:
        self._describe()
        Balloon(self, self.toolTip(), seconds=0 if self.hasFocus() else 8)

    def _describe(self) -> None:
        self.setToolTip(explanation_html(self.value, self._footer if isinstance(self.value, Sum) else ""))


class DerivedButton(BreakdownButton):
    """One whose value is the derived value at a path."""

    def __init__(
        self, view_model: CharacterViewModel, path: str, on_click: Callable[[], object], footer: str = ""
    ) -> None:
        super().__init__(on_click, footer)
        self.view_model, self.derived_path = view_model, path

    @property
    def value(self) -> Derived:
        return self.view_model.derived[self.derived_path]


class DerivedBadge(DerivedButton):
    """A derived value. It is marked for a moment when it changes; a click adds a modifier to it."""

    def __init__(self, view_model: CharacterViewModel, path: str, size: float = 15) -> None:
        super().__init__(view_model, path, self._modify, tr("Click to add a modifier."))
        self.marked = 0
        self.setFont(font(Face.STRONG, size))
        view_model.watch(self, lambda: self.value.shown, self._show)

    def sizeHint(self) -> QSize:
        height = max(px(24), self.fontMetrics().height() + px(1))
        return QSize(max(height + px(10), self.fontMetrics().horizontalAdvance(self.words) + px(18)), height)

    def paintEvent(self, event: QPaintEvent) -> None:
        accent, radius = accent_of(self), min(self.height() / 2, px(12))
        edge = colours().ink if self.hasFocus() else accent if self.underMouse() else None
        with painter_on(self) as painter:
            rounded(painter, self.rect(), accent if self.marked else wash(accent), edge, radius, 1.5)
            write(painter, self.rect(), self.words, colours().card if self.marked else accent, align=CENTRE)

    def _show(self, shown: object) -> None:
        if self.words and self.isVisible():
            self._mark(1)
            QTimer.singleShot(_MARKED_MS, self, lambda: self._mark(-1))
        self.set_words(shown)
        self.setAccessibleName(labelled(self.value.label, shown))

    def _mark(self, step: int) -> None:
        self.marked += step
        if self.marked <= 1:  # a run of changes shows as one mark
            self.update()

    def _modify(self) -> None:
        if isinstance(self.value, Sum):
            terms = [labelled(self.value.label, self.value.shown), *map(translate, explanation(self.value))]
            action = self.view_model.prepared_action("add_modifier", {"target": self.derived_path})
            self.view_model.workspace.prepared.emit(replace(action, explanation="\n".join(terms)))
        else:
            self.explain()


def figure_line(view_model: CharacterViewModel, path: str, label: object = "") -> QLayout:
    """A derived value to the right of its label."""
    return row((Label(label or view_model.derived[path].label, wrap=True), 1), DerivedBadge(view_model, path))


def tile(label: object, content: QWidget, caption: QWidget | None = None) -> QLayout:
    """A stat tile: a small label over a large figure or editor."""
    layout = column(gap=1)
    for widget in filter(None, [hint(label, wrap=False), content, caption]):
        layout.addWidget(widget, 0, Qt.AlignmentFlag.AlignHCenter)
    return layout


def checklist(view_model: CharacterViewModel, path: str) -> QWidget:
    """The reasons of a verdict, ticked or crossed."""

    def reasons() -> tuple[Reason, ...]:
        verdict = view_model.derived[path]
        return verdict.reasons if isinstance(verdict, Verdict) else ()

    def reason_line(reason: Reason) -> QLayout:
        mark = Label({True: "✓", False: "✗", None: ""}[reason.met], face=Face.STRONG)
        mark.set_colour(colours().good if reason.met else colours().danger)
        mark.setFixedWidth(px(14))
        return row(mark, (Label(reason.text, wrap=True), 1))

    return repeat(view_model, reasons, lambda listed: map(reason_line, listed), gap=2)
