"""The designed forms of the dice panel: a stat test, an attack, and a blow taken."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QSizePolicy, QWidget

from rules._model.text import Catalogue, Text
from rules._model.values import modifier_terms
from rules.games.terry._character import Terry, Weapon
from rules.games.terry._combat import Attack, chosen_weapon, damage_formula
from rules.games.terry._enums import AttackKind, DamageType, DodgeAgainst, Reaction, Stat
from rules.games.terry._targets import AGAINST_HEAVY
from ui._dice.form import ParamForm
from ui._fonts import Face
from ui._games.terry.drawings import bevelled
from ui._games.terry.list_buttons import draw_polygon
from ui._language import translate
from ui._widgets.buttons import Button
from ui._widgets.drawing import CENTRE, accent_of, painter_on, write
from ui._widgets.labels import hint
from ui._widgets.layouts import column, row
from ui._widgets.pickers import Options, Segments
from ui._widgets.theme import colours, font, px, wash

_ = Catalogue("terry")
_MOST_WEAPON_BUTTONS = 6


class ChoiceButton(Button):
    """One choice: a name over its figure."""

    def __init__(self, name: Text) -> None:
        super().__init__(name, tip=name)
        self.figure = ""
        self.setCheckable(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(px(60), px(38))

    def paintEvent(self, event: QPaintEvent) -> None:
        c, accent, box = colours(), accent_of(self), QRectF(self.rect()).adjusted(1, 1, -1, -1)
        chosen = self.isChecked()
        background = accent if chosen else wash(accent, 0.14 if self.underMouse() else 0.05)
        edge, width = (c.ink, 2) if self.hasFocus() else (wash(accent, 0.55), 1)
        with painter_on(self) as painter:
            draw_polygon(painter, bevelled(box, px(6)), background, edge, width)
            top = box.adjusted(1, px(2), -1, -box.height() / 2)
            write(painter, top, self.words, c.card if chosen else c.ink, font(size=13), CENTRE)
            below = top.translated(0, top.height())
            write(painter, below, self.figure, c.card if chosen else accent, font(Face.STRONG), CENTRE)


class ChoiceGrid(QWidget):
    edited = Signal(object)

    def __init__(self, options: Options, across: int) -> None:
        super().__init__()
        self.value: object = None
        self.buttons = {value: ChoiceButton(name) for value, name in options}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(px(2))
        for index, (value, button) in enumerate(self.buttons.items()):
            button.clicked.connect(partial(self._pick, value))
            grid.addWidget(button, *divmod(index, across))
            grid.setColumnStretch(index % across, max(10, len(button.words) + 2) if across > 2 else 1)

    def set_value(self, value: object) -> None:
        self.value = value
        for each, button in self.buttons.items():
            button.setChecked(each == value)

    def show_figures(self, figures: Mapping[object, Text]) -> None:
        for value, button in self.buttons.items():
            button.figure = translate(figures.get(value, "—"))
            button.setAccessibleDescription(button.figure)
            button.update()

    def _pick(self, value: object, _checked: bool = False) -> None:
        self.edited.emit(value)


class _Form(ParamForm):
    @property
    def character(self) -> Terry:
        character: Terry = self.character_as(Terry)
        return character

    def numbers(self, *names: str) -> QLayout:
        """Small entries on one line, each after its label."""
        pairs = (
            row(hint(self.field_types[name].meta.label, wrap=False), self.editor(name), gap=3)
            for name in names
        )
        return row(*pairs, None, gap=5)


class StatForm(_Form):
    def arrange(self) -> QLayout:
        stats = self.attach("stat", ChoiceGrid([(stat, stat.label) for stat in Stat], 3))
        return column(stats, self.numbers("modifier"))

    def refresh_options(self) -> None:
        self.editors["stat"].show_figures({stat: self.character.stat(stat) for stat in Stat})


class AttackForm(_Form):
    """Either a weapon of the sheet, or a plain attack of some kind."""

    def arrange(self) -> QLayout:
        if not (self.values["weapon"] or self.values["kind"]):
            usual = chosen_weapon(self.character, Attack())
            self.values |= {"weapon": usual.id} if usual.id else {"kind": usual.kind}
        weapons = [option for option in self.options("weapon") if option[0] is not None]
        layout = column(gap=3)
        if weapons:
            few = len(weapons) <= _MOST_WEAPON_BUTTONS
            layout.addWidget(self.attach("weapon", ChoiceGrid(weapons, 2)) if few else self.editor("weapon"))
            layout.addWidget(hint(_("Or a basic attack:")))
        short = {AttackKind.MELEE: _("Melee"), AttackKind.RANGED: _("Shot")}
        kinds = ChoiceGrid([(kind, short.get(kind, kind.label)) for kind in AttackKind], 4)
        layout.addWidget(self.attach("kind", kinds))
        layout.addLayout(self.numbers("modifier", "bonus"))
        layout.addWidget(heavy_target := self.editor("heavy_target"))
        if not modifier_terms(self.character, AGAINST_HEAVY):
            heavy_target.hide()  # It would change nothing.
        return layout

    def set(self, name: str, value: object) -> None:
        if other := {"weapon": "kind", "kind": "weapon"}.get(name):
            self.values[other] = None
            if other in self.editors:
                self.editors[other].set_value(None)
        super().set(name, value)

    def refresh_options(self) -> None:
        super().refresh_options()
        character = self.character
        self.editors["kind"].show_figures(
            {kind: damage_formula(character, Weapon(kind=kind)) for kind in AttackKind}
        )
        if isinstance(weapons := self.editors.get("weapon"), ChoiceGrid):
            weapons.show_figures(
                {weapon.id: damage_formula(character, weapon) for weapon in character.weapons}
            )


class DamageForm(_Form):
    def arrange(self) -> QLayout:
        return column(
            self.numbers("amount", "attack_roll"),
            self._segments("type", list(DamageType)),
            self._segments("reaction", list(Reaction)),
            gap=4,
        )

    def first_to_fill(self) -> QWidget | None:
        needs_roll = self.values["reaction"] in (Reaction.PARRY, Reaction.DODGE)
        if needs_roll and self.values["amount"] is not None and self.values["attack_roll"] is None:
            against_score = (
                self.values["reaction"] is Reaction.DODGE
                and self.character.options.dodge_against is DodgeAgainst.DODGE
            )
            return None if against_score else self.editors["attack_roll"]
        return super().first_to_fill()

    def _segments(self, name: str, choices: Sequence[DamageType | Reaction]) -> QWidget:
        about = self.field_types[name]
        segments = Segments(
            about.meta.label, [(each, each.label) for each in choices], optional=about.optional
        )
        self.attach(name, segments)
        return segments
