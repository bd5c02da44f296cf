"""The form that an action's parameters give. A game subclasses it to design its main test."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from rules._core.actions import C
from rules._model.errors import Invalid
from rules._model.field_types import FieldType
from rules._model.parsing import read_value
from rules._model.text import Text, _
from ui._language import tr
from ui._model.form_spec import FormSpec
from ui._widgets.buttons import Button
from ui._widgets.editors import make_editor, options_for, usual_value
from ui._widgets.entries import Entry
from ui._widgets.labels import hint
from ui._widgets.layouts import boxed, column, row
from ui._widgets.theme import px


class NotYet(Invalid):
    """The form waits for a choice, and nothing is wrong."""


class ParamForm(QWidget):
    changed = Signal()
    label_width = 82

    def __init__(self, spec: FormSpec) -> None:
        super().__init__()
        self.spec = spec
        self.field_types = spec.field_types
        self.editors: dict[str, Any] = {}
        self.values: dict[str, Any] = {name: self._first_value(name) for name in self.field_types}
        self._options: dict[str, object] = {}
        self._names: dict[tuple[str, object], Text] = {}  # of all that was ever on offer
        self.setLayout(self.arrange())

    def arrange(self) -> QLayout:
        """Override it, with `editor`, `attach`, `lines` and `search_key`, for a designed form."""
        rare = [
            name
            for name, field_type in self.field_types.items()
            if field_type.meta.advanced and name not in self.spec.initial
        ]
        layout = column(self.lines([name for name in self.field_types if name not in rare]), gap=2)
        if rare:
            layout.addLayout(self.collapsed(rare))
        return layout

    def step(self, step: int) -> None:
        """Up or Down was pressed, and no editor wanted it."""

    def rows(self, asked: tuple[str, ...]) -> tuple[str, ...]:
        """Return the rows that the action is for. A form that chooses targets adds them."""
        return asked

    def raw(self) -> dict[str, object]:
        return {name: value for name, value in self.values.items() if value is not None}

    def options(self, name: str) -> Sequence[Any]:
        return options_for(self.field_types[name], self.spec.character(self.field_types[name].meta))

    def editor(self, name: str) -> Any:
        """The usual editor of a parameter."""
        field_type = self.field_types[name]
        return self.attach(name, make_editor(field_type, self.spec.character(field_type.meta), in_form=True))

    def attach(self, name: str, editor: Any) -> Any:
        """Make any widget with `set_value` and `edited` the editor of a parameter."""
        self.editors[name], self._options[name] = editor, self.options(name)
        editor.set_value(self.values[name])
        editor.edited.connect(lambda value: self.set(name, value))
        return editor

    def set(self, name: str, value: object) -> None:
        self.values[name] = value
        if name in self.editors:
            self.editors[name].set_value(value)
        self.changed.emit()

    def character_as(self, model: type[C], name: str = "") -> C:
        """For a designed form: whose it is or, for a parameter of the target's, the target."""
        found = self.spec.character(self.field_types[name or next(iter(self.field_types))].meta)
        assert isinstance(found, model)
        return found

    def lines(self, names: Sequence[str]) -> QLayout:
        """Editors with their labels. A parameter with nothing to choose from is left out."""
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(px(8))
        grid.setVerticalSpacing(px(4))
        grid.setColumnStretch(1, 1)
        for line, name in enumerate(each for each in names if not self.is_moot(each)):
            editor, field_type = self.editor(name), self.field_types[name]
            if field_type.kind == "flag":
                grid.addWidget(editor, line, 0, 1, 2)
                continue
            label = hint(field_type.meta.label)
            label.setFixedWidth(px(self.label_width))
            grid.addWidget(label, line, 0)
            narrow = editor.maximumWidth() < px(100)
            grid.addWidget(editor, line, 1, Qt.AlignmentFlag.AlignLeft if narrow else Qt.AlignmentFlag(0))
        return grid

    def collapsed(self, names: Sequence[str], beside: QWidget | None = None) -> QLayout:
        """Those lines, behind a button that may share its line with another widget."""

        def unfold() -> None:
            layout.addWidget(boxed(self.lines(names)))
            more.hide()
            next((self.editors[name] for name in names if name in self.editors), self).setFocus()

        more = Button(tr("More options"), unfold, look="quiet", icon="chevron-down")
        layout = column(row(beside, None, more) if beside else row(more, None), gap=2)
        return layout

    def refresh_options(self) -> None:
        for name, editor in self.editors.items():
            if hasattr(editor, "set_options") and (options := self.options(name)) != self._options[name]:
                self._options[name] = options
                editor.set_options(options)

    def check(self) -> None:
        """Raises `Invalid` for a box whose text is refused, and for a chosen row that has gone since."""
        if problem := next((box.problem for box in self.findChildren(Entry) if box.problem), ""):
            raise Invalid(problem)
        for name, field_type in self.field_types.items():
            if field_type.meta.among and field_type.type is str:
                offered, chosen = (
                    dict(options_for(field_type, self.spec.character(field_type.meta))),
                    self.values.get(name),
                )
                self._names |= {(name, value): label for value, label in offered.items()}
                for value in chosen if isinstance(chosen, tuple | list) else [chosen]:
                    if value not in offered and (label := self._names.get((name, value))):
                        raise Invalid(_("“{name}” can no longer be chosen.", name=label))

    def first_to_fill(self) -> QWidget | None:
        empty = (
            name
            for name in self.editors
            if self.field_types[name].required and self.values[name] in (None, "")
        )
        return next((self.editors[name] for name in empty), None)

    def is_moot(self, name: str) -> bool:
        field_type = self.field_types[name]
        if (applies := field_type.meta.applies) and not field_type.required:
            character = self.spec.character(field_type.meta._replace(of_target=False, of_shared=False))
            if character is not None and not applies(character):
                return True
        if (
            not field_type.meta.among
            or field_type.required
            or self.values[name]
            or self.spec.character(field_type.meta) is None
        ):
            return False
        return all(value is None for value, _label in self.options(name))

    def _first_value(self, name: str) -> Any:
        field_type: FieldType = self.field_types[name]
        if name in self.spec.initial:
            raw = self.spec.initial[name]
        elif field_type.required:
            return usual_value(field_type, self.spec.character(field_type.meta))
        else:
            raw = field_type.default
        try:
            return read_value(field_type, raw, name)
        except Invalid:
            return None
