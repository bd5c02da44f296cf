"""The form of a power, or of a rule with several targets. A click on the board picks a target."""

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLayout

from rules._model.text import Text, _, joined
from rules._model.uses import Targets
from rules._party import fight
from ui._dice.form import NotYet, ParamForm
from ui._language import tr
from ui._model.prepared_action import PreparedAction
from ui._model.scope import Aim
from ui._model.workspace import Workspace
from ui._widgets.labels import Label
from ui._widgets.layouts import column
from ui._widgets.pickers import CheckBoxes

_NOBODY = ""  # Among the targets, it stands for somebody who is not at the table.


class PowerForm(ParamForm):
    def __init__(self, workspace: Workspace, action: PreparedAction) -> None:
        assert action.aiming
        self._workspace, self._scope, self._aiming = workspace, action.scope, action.aiming
        self._user, self._asks = action.request.on[0], action.asks_for_targets
        self._aim: Aim | None = None
        self._is_a_power = "item" in action.request.params and "elsewhere" in action.spec.field_types
        self._offered = self._candidates()
        self._targets = action.request.on[1:] or self._usual_targets()
        self.boxes: CheckBoxes | None = None
        if self._is_a_power:
            super().__init__(
                action.spec._replace(field_types={"elsewhere": action.spec.field_types["elsewhere"]})
            )
            self.values["item"] = action.request.params["item"]
        else:
            super().__init__(action.spec)

    def arrange(self) -> QLayout:
        layout = column(
            Label(joined([self._aiming.sentence, "."], ""), wrap=True)
            if self._is_a_power
            else super().arrange()
        )
        if self._asks and len(self._offered) > self._is_a_power:
            self.boxes = CheckBoxes(tr("Targets"), self._offered)
            self.boxes.set_value(self._targets)
            self.boxes.edited.connect(self._choose)
            layout.addWidget(self.boxes)
        return layout

    def rows(self, asked: tuple[str, ...]) -> tuple[str, ...]:
        return (self._user, *(each for each in self._targets if each != _NOBODY))

    def raw(self) -> dict[str, object]:
        """At the table, whoever can react is asked how."""
        if not self._is_a_power:
            return super().raw()
        return {
            **super().raw(),
            "elsewhere": _NOBODY in self._targets,
            **({"ask": True} if self._asks else {}),
        }

    def check(self) -> None:
        if self._asks and not self._targets:
            is_one = self._aiming.reach is Targets.ONE
            raise NotYet(_("Choose its target.") if is_one else _("Choose its targets."))

    def showEvent(self, event: QShowEvent) -> None:
        self._show_aim()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._aim:
            self._scope.set_aim(None, instead_of=self._aim)

    def _candidates(self) -> list[tuple[str, Text]]:
        """List the likeliest side first. Only a foe knows of hidden ones."""
        loaded, harms = self._scope.loaded, self._aiming.is_harmful
        user = loaded.stored(self._user)
        unknown = loaded.away() | {foe.id for foe in loaded.party.foes if foe.hidden and not user.hostile}
        rows = [
            each
            for each in loaded.participants()
            if each.id not in unknown
            and not each.dead
            and not (harms and (each.id == user.id or fight.is_out(loaded, each.id)))
        ]
        rows.sort(key=lambda each: (each.hostile == user.hostile) == harms)
        if not self._is_a_power:
            return [
                (each.id, each.character.title)
                for each in rows
                if each.game is user.game and each.id != user.id
            ]
        nobody = _("No target for now") if loaded.party.members else _("Someone else")
        return [*((each.id, each.character.title) for each in rows), (_NOBODY, nobody)]

    def _usual_targets(self) -> tuple[str, ...]:
        if len(self._offered) == 1 and self._is_a_power:
            return (_NOBODY,) if self._asks else ()
        is_for_oneself = self._aiming.reach is Targets.ONE and not self._aiming.is_harmful
        return (self._user,) if is_for_oneself else ()

    def _choose(self, ticked: tuple[str, ...]) -> None:
        is_exclusive = self._aiming.reach is Targets.ONE or _NOBODY in ticked
        self._targets = ticked[-1:] if is_exclusive else ticked
        if self.boxes:
            self.boxes.set_value(self._targets)
        self._show_aim()
        self.changed.emit()
        self._workspace.dice_wanted.emit()

    def _pick(self, row_id: str) -> None:
        """The GM may click a row that is not offered, such as a hidden foe caught in a blast."""
        if not self._scope.loaded.has(row_id):
            self._workspace.dice_wanted.emit()
            return
        if row_id not in dict(self._offered) and self.boxes:
            self._offered.insert(
                -1 if self._is_a_power else len(self._offered), (row_id, self._scope.loaded.name_of(row_id))
            )
            self.boxes.set_options(self._offered)
        others = tuple(each for each in self._targets if each != row_id)
        unticks = row_id in self._targets and self._aiming.reach is Targets.SEVERAL
        self._choose(others if unticks else (*others, row_id))

    def _show_aim(self) -> None:
        if self._asks:
            self._aim = Aim(self._user, self._targets, self._pick)
            self._scope.set_aim(self._aim)
