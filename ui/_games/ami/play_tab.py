"""The first tab: talents, Morale, reserves and weapons."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from rules._core.powers import is_harmful, powers_of, sentence_of
from rules._model.roles import quantity_of
from rules._model.text import Catalogue, Text, joined
from rules.games.ami._combat import total_armour
from rules.games.ami._enums import Reserve
from rules.games.ami._lookup import all_weapons, weapon_title
from rules.games.ami._specialities import is_speciality
from rules.games.ami._status import BRASS
from rules.games.ami._talents import ABOUT, TALENTS_OF, Domain
from ui._blocks.action_buttons import Rated, action_button, rated_list
from ui._blocks.binding import field, repeat
from ui._blocks.gauges import Bar
from ui._blocks.pips import Pips
from ui._fonts import Face
from ui._games.ami.cards import EmblemCard, expanding, framed_while_creating
from ui._language import translate
from ui._model.view_model import CharacterViewModel
from ui._pips import Pip
from ui._widgets.buttons import Button
from ui._widgets.drawing import CENTRE, accent_of, painter_on, rounded, write
from ui._widgets.labels import Label, hint, set_tip
from ui._widgets.layouts import Columns, Item, column, row
from ui._widgets.theme import colours, font, legible, px, wash

_ = Catalogue("ami")


class WeaponButton(Button):
    """A weapon or the armour: its potential in a badge, then its name over a caption."""

    def __init__(
        self, name: Text, potential: str, caption: Text, use: Callable[[], object], tip: Text
    ) -> None:
        super().__init__(name, use, tip=tip)
        self.potential, self.caption, self.colour = potential, translate(caption), ""
        self.setAccessibleDescription(translate(joined([potential, caption, tip])))

    def sizeHint(self) -> QSize:
        name = QFontMetrics(font(Face.STRONG)).horizontalAdvance(self.words)
        caption = QFontMetrics(font(size=12)).horizontalAdvance(self.caption)
        return QSize(self._badge_width() + min(px(200), max(name, caption)) + px(18), px(42))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, lit, focused = colours(), self.underMouse(), self.hasFocus()
        colour = legible(self.colour) if self.colour else accent_of(self)
        badge = QRect(px(4), px(4), self._badge_width() - px(4), self.height() - px(8))
        name = QRect(self._badge_width() + px(7), px(3), self.width() - self._badge_width() - px(12), px(19))
        with painter_on(self) as painter:
            edge = c.ink if focused else wash(colour, 1 if lit else 0.35)
            rounded(painter, self.rect(), wash(colour, 0.12 if lit else 0.04), edge, 6, 1 + focused)
            rounded(painter, badge, colour, radius=4)
            write(painter, badge, self.potential, c.card, font(Face.STRONG), CENTRE)
            write(painter, name, self.words, c.ink)
            write(painter, name.translated(0, px(17)), self.caption, c.muted, font(size=12))

    def _badge_width(self) -> int:
        return max(px(38), QFontMetrics(font(Face.STRONG)).horizontalAdvance(self.potential) + px(14))


def _domain(view_model: CharacterViewModel, domain: Domain) -> EmblemCard:
    lines, scores = [], []
    for talent in TALENTS_OF[domain]:
        score = field(view_model, f"talents.{talent}")
        score.setFont(font(Face.STRONG, 15))
        score.setFixedWidth(px(74))
        scores.append(score)
        lines.append(
            Rated(talent.label, partial(view_model.prepare, "test", talent=talent), score, ABOUT[talent])
        )
    framed_while_creating(view_model, *scores)
    card = EmblemCard(view_model, domain.label, domain, expanding(rated_list(lines)))
    card.leaders = list(card.findChildren(Button))
    return card


def _reserve_pips(view_model: CharacterViewModel, reserve: Reserve) -> Pips:
    def pips() -> list[Pip]:
        points = view_model.model.reserve(reserve)
        return [
            Pip("full" if at < points.left else "empty", "diamond", BRASS)
            for at in range(max(points.max, points.left))
        ]

    def pick(index: int) -> None:
        path = f"reserves.{reserve}.left"
        view_model.set(path, index if index < view_model.get(path) else index + 1)

    row = Pips(view_model, reserve.label, pips, pick, size=13)
    row.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keyboard has the number beside them
    return row


def _morale_and_reserves(view_model: CharacterViewModel) -> EmblemCard:
    grid = QGridLayout()
    grid.setHorizontalSpacing(px(5))
    grid.setVerticalSpacing(px(2))
    grid.setColumnStretch(1, 1)
    lines = [("morale", "current"), *((f"reserves.{reserve}", "left") for reserve in Reserve)]
    for line, (path, now) in enumerate(lines):
        name = Label(view_model.label(path))
        left, most = field(view_model, f"{path}.{now}"), field(view_model, f"{path}.max")
        level: QWidget = (
            _reserve_pips(view_model, list(Reserve)[line - 1])
            if line
            else Bar(view_model, lambda: (view_model.model.morale.current, view_model.model.morale.max), left)
        )
        name.setIndent(px(4))
        set_tip(name, view_model.field_type(path).meta.hint)
        framed_while_creating(view_model, most)
        left.setFixedWidth(px(36))
        most.setFixedWidth(px(34))
        for place, widget in enumerate([name, level, left, hint("/", wrap=False), most]):
            grid.addWidget(widget, line, place)
    grid.addWidget(hint(_("left"), wrap=False), len(lines), 2, Qt.AlignmentFlag.AlignCenter)
    grid.addWidget(hint(_("max"), wrap=False), len(lines), 4, Qt.AlignmentFlag.AlignCenter)
    refill = action_button(view_model, "new_scenario", look="quiet", icon="history")
    refill.setFixedHeight(px(22))
    grid.addWidget(refill, len(lines), 0, 1, 2, Qt.AlignmentFlag.AlignLeft)
    return EmblemCard(view_model, _("Morale and reserves"), "compass", expanding(grid))


def _combat(view_model: CharacterViewModel) -> EmblemCard:
    def carried() -> object:
        explorer = view_model.model
        return explorer.weapons, explorer.protections, explorer.specialities, list(powers_of(explorer))

    def weapon_buttons(_carried: object) -> Iterator[WeaponButton]:
        for weapon in all_weapons(view_model.model):
            caption = joined(
                [weapon.reach, _("speciality") if is_speciality(view_model.model, weapon) else ""], " · "
            )
            attack = partial(view_model.prepare, "attack", weapon=weapon.id)
            yield WeaponButton(weapon_title(weapon), str(weapon.potential), caption, attack, _("Attack"))
        hit = partial(view_model.prepare, "take_hit")
        armour = WeaponButton(
            _("Protection"), total_armour(view_model.model), _("Take a hit"), hit, _("Suffer a damage roll")
        )
        armour.colour = BRASS
        yield armour
        for power in (each for each in powers_of(view_model.model) if quantity_of(each.row) > 0):
            is_used_up = power.path in view_model.game.belongings and not power.use.kept
            use = partial(view_model.use_item, power.path, power.row.id)
            does = sentence_of(view_model.model, power.use.steps)
            button = WeaponButton(
                power.name, f"×{quantity_of(power.row)}" if is_used_up else "∞", _("Use"), use, does
            )
            button.colour = "" if is_harmful(view_model.model, power.use) else colours().good
            yield button

    buttons = [
        action_button(view_model, action, look="quiet")
        for action in ("initiative", "defend", "damage_roll", "end_turn")
    ]
    for button in buttons:
        button.setFixedHeight(px(22))
    weapons = repeat(view_model, carried, weapon_buttons, wrap=True, gap=6)
    return EmblemCard(
        view_model, _("Combat"), "sabres", expanding(column(weapons)), beside=row(*buttons, gap=0)
    )


def play_tab(view_model: CharacterViewModel) -> list[Item]:
    erudition, science, social, physique, technique = (_domain(view_model, domain) for domain in Domain)
    return [
        (Columns([erudition], [science], [social]), 7),
        (Columns([physique], [technique], [_morale_and_reserves(view_model)]), 6),
        _combat(view_model),
    ]
