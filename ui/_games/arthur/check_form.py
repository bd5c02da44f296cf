"""The form of every action that rolls a pool: tick what the hero brings to it."""

from collections.abc import Sequence
from functools import partial
from typing import TypeAlias

from PySide6.QtCore import QRect, QSize, Signal
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from rules._model.text import Catalogue, Text
from rules.games.arthur._character import Hero
from rules.games.arthur._derived import left
from rules.games.arthur._enums import LEVEL_WORDS, PERFECT, Gift
from rules.games.arthur._lookup import asset_level, asset_named, virtue_named
from ui._dice.form import ParamForm
from ui._fonts import Face
from ui._language import translate
from ui._widgets.drawing import RIGHT, accent_of, painter_on, tick_box, write
from ui._widgets.labels import OneLine, hint, set_tip
from ui._widgets.layouts import FlowLayout, Item, column, row
from ui._widgets.number_entry import NumberEntry
from ui._widgets.pickers import Combo, Flag
from ui._widgets.theme import colours, font, px

_ = Catalogue("arthur")
Ticked: TypeAlias = str | tuple[str, ...] | None
_GROUPED = ("speciality", "virtue", "assets")
_TICKED = (*_GROUPED, "oath", "risk")
_LINE, _WIDEST = 18, 256  # the widest fits across the dice panel, even beside its scroll bar


class CompactCheckBox(Flag):
    """One line, shortened if need be, that ends with what it brings: a level, or a bonus."""

    def __init__(self, name: Text, worth: str = "", tip: Text = "") -> None:
        super().__init__(name)
        self._worth = worth
        self.setFont(font(size=13))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setAccessibleDescription(worth)
        set_tip(self, tip or name)

    def sizeHint(self) -> QSize:
        text = self.fontMetrics().horizontalAdvance(f"{self.words} {self._worth}".strip())
        return QSize(min(px(18) + text, px(_WIDEST)), px(_LINE))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, accent = colours(), accent_of(self)
        box = QRect(1, (self.height() - px(13)) // 2, px(13), px(13))
        worth = self.fontMetrics().horizontalAdvance(self._worth)
        with painter_on(self) as painter:
            tick_box(painter, box, accent, ticked=self.isChecked(), focused=self.hasFocus())
            write(painter, self.rect().adjusted(px(17), 0, -worth, 0), self.words, c.ink)
            write(painter, self.rect(), self._worth, accent, font(Face.STRONG, 13), RIGHT)


class CheckBoxGroup(QWidget):
    """Ticks under a ruled caption: any number with `several`, or else one at most."""

    accessible_role = "Grouping"
    edited = Signal(object)

    def __init__(self, caption: Text, *, several: bool = False, last: QWidget | None = None) -> None:
        super().__init__()
        self.value: Ticked = None
        self.ticks: dict[str, CompactCheckBox] = {}
        self._caption, self._several = translate(caption), several
        self._flow = FlowLayout(*filter(None, [last]), gap=7, line_gap=0)
        self.setLayout(column(self._flow))
        self.setContentsMargins(0, px(13), 0, 0)
        self.setAccessibleName(self._caption)

    def set_options(self, options: Sequence[tuple[str, tuple[Text, str]]]) -> None:
        for tick in self.ticks.values():
            self._flow.removeWidget(tick)
            tick.hide()
            tick.deleteLater()
        self.ticks = {key: CompactCheckBox(*shown) for key, shown in options}
        for place, (key, tick) in enumerate(self.ticks.items()):
            tick.edited.connect(partial(self._toggle, key))
            self._flow.insert(place, tick)
        self.set_value(self.value)

    def set_value(self, value: Ticked) -> None:
        self.value = value
        for key, tick in self.ticks.items():
            tick.setChecked(key in (value or ()) if self._several else key == value)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            write(
                painter,
                QRect(0, 0, self.width(), px(14)),
                self._caption,
                accent_of(self),
                font(Face.CINZEL, 11),
            )
            start = painter.fontMetrics().horizontalAdvance(self._caption) + px(6)
            painter.fillRect(start, px(7), self.width() - start, 1, QColor(colours().line))

    def _toggle(self, key: str, ticked: bool) -> None:
        if self._several:
            self.edited.emit(tuple(each for each, tick in self.ticks.items() if tick.isChecked()))
        else:
            self.edited.emit(key if ticked else None)


class PoolForm(ParamForm):
    def arrange(self) -> QLayout:
        rest = [name for name in self.field_types if name not in _TICKED]
        rare = [name for name in rest if self.field_types[name].meta.advanced and not self.values[name]]
        aim = ["gift", "difficulty"] if {"gift", "difficulty"} <= set(rest) else []
        items: list[Item] = [self._gift_and_difficulty()] if aim else []
        if lined := [name for name in rest if name not in (*aim, *rare)]:
            items.append(self.lines(lined))
        if "speciality" in self.field_types and self.options("speciality"):
            items.append(self._group("speciality", CheckBoxGroup(_("Speciality"))))
        oath = self.attach("oath", CompactCheckBox(_("Oath"), "+1", super().options("oath")[-1][1]))
        items.append(self._group("virtue", CheckBoxGroup(_("Virtue"), last=oath)))
        if "assets" in self.field_types and self.options("assets"):
            items.append(self._group("assets", CheckBoxGroup(_("Assets"), several=True)))
        if "risk" in self.field_types:
            risk = self.attach("risk", CompactCheckBox(_("Risk die"), tip=self.field_types["risk"].meta.hint))
            items.append(self._with_folded(risk, rare))
        return column(*items, gap=1)

    def editor(self, name: str) -> QWidget:
        if name == "gift":
            editor: QWidget = self.attach(
                name, Combo(self.field_types[name].meta.label, self._gift_options())
            )
        else:
            editor = super().editor(name)
        return editor

    def options(self, name: str) -> Sequence[tuple[object, object]]:
        """With the level of each die, so that `refresh_options` follows it too."""
        if name == "gift":
            return self._gift_options()
        return self._tick_options(name) if name in _GROUPED else super().options(name)

    def _gift_options(self) -> list[tuple[Gift, Text]]:
        hero: Hero = self.character_as(Hero)
        return [(gift, f"{translate(gift.label)} {left(hero, gift)}") for gift in Gift]

    def _tick_options(self, name: str) -> list[tuple[str, tuple[Text, str]]]:
        hero: Hero = self.character_as(Hero, name)
        offered = [option for option in super().options(name) if option[0] is not None]
        if name == "virtue":
            return [(key, (label, str(virtue_named(hero, key).level))) for key, label in offered]
        if name == "assets":
            return [(key, (label, str(asset_level(hero, asset_named(hero, key))))) for key, label in offered]
        return [(key, (label, "")) for key, label in offered]

    def refresh_options(self) -> None:
        """What has left the sheet, or is sacrificed, leaves the pool: it has no tick left to clear."""
        super().refresh_options()
        for name in self.field_types.keys() & _GROUPED:
            offered, value = {option[0] for option in self.options(name)}, self.values[name]
            if name == "assets":
                self.values[name] = tuple(key for key in value or () if key in offered)
            elif value not in offered:
                self.values[name] = None
            if name in self.editors:
                self.editors[name].set_value(self.values[name])

    def _group(self, name: str, group: CheckBoxGroup) -> CheckBoxGroup:
        group.set_options(self._tick_options(name))
        self.attach(name, group)
        return group

    def _gift_and_difficulty(self) -> QLayout:
        about = self.field_types["difficulty"].meta
        entry, word = NumberEntry(about.label, low=about.low, high=about.high, width=30), OneLine(size=13)

        def name_it() -> None:
            level = self.values["difficulty"]
            word.setText(translate(LEVEL_WORDS[level]) if level and level <= PERFECT else "")

        self.changed.connect(name_it)
        name_it()
        gift = self.editor("gift")
        gift.setFixedWidth(px(98))
        return row(gift, hint(about.label, wrap=False), self.attach("difficulty", entry), (word, 1), gap=4)

    def _with_folded(self, risk: QWidget, rare: Sequence[str]) -> QLayout:
        """The risk die shares its line with the button that unfolds the rare options."""
        if not rare:
            return row(risk, None)
        return self.collapsed(rare, risk)
