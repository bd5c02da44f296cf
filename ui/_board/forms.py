"""The forms that only the board needs."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLayout

from ui._board.party_controller import PartyController
from ui._dice.form import ParamForm
from ui._language import tr, translate
from ui._model.form_spec import FormSpec
from ui._model.scope import Aim
from ui._widgets.entries import Entry
from ui._widgets.labels import hint, set_tip
from ui._widgets.layouts import column, row
from ui._widgets.pickers import Combo
from ui._widgets.theme import px


class PairForm(ParamForm):
    """Who acts and on whom, above the action's own parameters. While it shows, a row's click aims it."""

    def __init__(
        self,
        controller: PartyController,
        pair: Sequence[str],
        prepare_again: Callable[[Sequence[str], Mapping[str, object]], object],
        spec: FormSpec,
    ) -> None:
        self._controller, self._pair, self._prepare_again = controller, pair, prepare_again
        loaded = controller.loaded
        game, unseen = loaded.stored(pair[0]).game, loaded.away() - set(pair)
        order = dict.fromkeys([*(each.id for each in loaded.party.fight.order), *loaded.ids()])
        self._participants = [
            (each, loaded.name_of(each))
            for each in order
            if each in loaded.ids() and each not in unseen and loaded.stored(each).game is game
        ]
        self._aim = Aim(pair[0], (pair[1],), self._retarget)
        super().__init__(spec)

    def showEvent(self, event: QShowEvent) -> None:
        self._controller.set_aim(self._aim)

    def hideEvent(self, event: QHideEvent) -> None:
        self._controller.set_aim(None, instead_of=self._aim)

    def step(self, step: int) -> None:
        ids = [each for each, _name in self._participants if each != self._pair[0]]
        self._retarget(ids[(ids.index(self._pair[1]) + step) % len(ids)])

    def _retarget(self, row_id: str) -> None:
        if row_id not in self._pair and row_id in dict(self._participants):
            self._choose(1, row_id)
        else:
            self._controller.workspace.dice_wanted.emit()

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
        self._prepare_again([other, row_id] if place else [row_id, other], self.raw())


class InlineForm(ParamForm):
    """An action's usual parameters on one line, each named by its placeholder or its tooltip."""

    def __init__(self, spec: FormSpec, leave_out: Sequence[str] = ()) -> None:
        self._leave_out = leave_out
        super().__init__(spec)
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
