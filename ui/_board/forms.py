"""The forms that only the board needs."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QLayout

from rules._core.text import Text
from ui._dice.form import ParamForm
from ui._language import tr, translate
from ui._model.prepared_action import PreparedAction
from ui._widgets.entries import Entry
from ui._widgets.labels import hint, set_tip
from ui._widgets.layouts import column, row
from ui._widgets.pickers import CheckBoxes, Combo, Options
from ui._widgets.theme import px


class PairForm(ParamForm):
    """Who acts and on whom, above the action's own parameters."""

    def __init__(
        self,
        participants: Options,
        pair: Sequence[str],
        recast: Callable[[Sequence[str], Mapping[str, object]], object],
        prepared_action: PreparedAction,
    ) -> None:
        self._participants, self._pair, self._recast = participants, pair, recast
        super().__init__(prepared_action)

    def arrange(self) -> QLayout:
        self.who = [Combo(name, self._participants) for name in (tr("Who acts"), tr("Target"))]
        for place, combo in enumerate(self.who):
            combo.set_value(self._pair[place])
            combo.edited.connect(partial(self._choose, place))
            set_tip(combo, combo.accessibleName())
        return column(
            row((self.who[0], 1), hint("→", wrap=False), (self.who[1], 1), gap=4), super().arrange()
        )

    def _choose(self, place: int, row_id: str) -> None:
        other = self._pair[place] if row_id == self._pair[1 - place] else self._pair[1 - place]
        self._recast([other, row_id] if place else [row_id, other], self.raw())


class WhoForm(ParamForm):
    """For each yes-or-no parameter, such as surprise, the characters to whom it applies."""

    def __init__(self, flags: Mapping[str, tuple[Text, Options]], prepared_action: PreparedAction) -> None:
        self._flags = flags
        self.ticks: dict[str, CheckBoxes] = {}
        super().__init__(prepared_action)

    def arrange(self) -> QLayout:
        layout = column(gap=2)
        for name, (label, participants) in self._flags.items():
            self.ticks[name] = CheckBoxes(label, participants)
            self.ticks[name].edited.connect(partial(self.set, name))
            layout.addWidget(hint(label))
            layout.addWidget(self.ticks[name])
        return layout


class InlineForm(ParamForm):
    """An action's usual parameters on one line, each named by its placeholder or its tooltip."""

    def __init__(self, prepared_action: PreparedAction, leave_out: Sequence[str] = ()) -> None:
        self._leave_out = leave_out
        super().__init__(prepared_action)
        for name in leave_out:
            self.values.pop(name, None)

    def arrange(self) -> QLayout:
        layout = row(gap=4)
        for name, field_type in self.field_types.items():
            if name not in self._leave_out and not field_type.meta.advanced and not self.is_moot(name):
                editor, label = self.editor(name), translate(field_type.meta.label)
                set_tip(editor, label)
                if isinstance(editor, Entry):
                    editor.setPlaceholderText(label)
                    editor.setFixedWidth(max(px(46), editor.fontMetrics().horizontalAdvance(label) + px(18)))
                elif isinstance(editor, Combo):
                    editor.placeholder = label
                layout.addWidget(editor)
        return layout
