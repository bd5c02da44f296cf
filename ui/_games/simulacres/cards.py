"""Items, talents and spells, laid out as cards."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from rules._core.actions import FollowUp
from rules._core.change_text import effects_text
from rules._model.text import Catalogue, Text, joined, signed
from rules.games.simulacres._character import Item, Spell, Talent
from rules.games.simulacres._enums import TRACKS, Track
from rules.games.simulacres._places import Place, places
from ui._blocks.binding import repeat
from ui._fonts import Face
from ui._games.simulacres.drawings import draw_level
from ui._games.simulacres.place_pips import PlacePips
from ui._language import translate
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.drawing import CENTRE, RIGHT, accent_of, painter_on, rounded, write
from ui._widgets.labels import Label, OneLine, set_tip
from ui._widgets.layouts import column, row
from ui._widgets.theme import colours, font, legible, px, wash

_ = Catalogue("simulacres")
R = TypeVar("R", Item, Talent, Spell)

MAX_CARDS = 12  # the tab of cards lists them all
_BAND, _MAX_PIPS = 22, 4


class CardText(NamedTuple):
    name: Text
    kind: Text
    text: str
    level: int = 0
    cost: str = ""


class PlayingCard(QWidget):
    """The row at `path`, as `read` puts it. What does not fit is in its tooltip."""

    accessible_role = "Grouping"

    def __init__(
        self, view_model: CharacterViewModel, path: str, read: Callable[[R], CardText], footer: int = 0
    ) -> None:
        super().__init__()
        self._footer, self.corner = px(footer), 0
        self.setMinimumSize(QSize(px(130), px(44 + footer)))
        self.setMaximumHeight(px(110))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        view_model.watch(self, lambda: read(view_model.get(path)), self._show)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, accent, card = colours(), accent_of(self), self.card_text
        band = QRect(px(8), 0, self.width() - px(16) - self.corner, px(_BAND))
        with painter_on(self) as painter:
            rounded(painter, self.rect(), c.card, radius=px(7))
            painter.setClipRect(0, 0, self.width(), band.height())
            rounded(painter, self.rect(), wash(accent, 0.15), radius=px(7))
            painter.setClipping(False)
            rounded(painter, self.rect(), None, wash(accent, 0.55), px(7))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(accent)
            draw_level(painter, QPointF(band.right() + 1, px(11)), card.level, px(10))
            small = font(Face.STRONG, 12)
            taken = (
                px(10) * card.level
                if card.level
                else min(px(60), QFontMetrics(small).horizontalAdvance(card.cost) + 2)
            )
            write(painter, band.adjusted(band.width() - taken, 0, 0, 0), card.cost, accent, small, RIGHT)
            write(painter, band.adjusted(0, 0, -taken - 2, 0), translate(card.name), c.ink, font(Face.STRONG))
            body = QRect(
                px(8), px(_BAND + 1), self.width() - px(14), self.height() - px(_BAND + 2) - self._footer
            )
            self._write_body(painter, body)

    def _write_body(self, painter: QPainter, body: QRect) -> None:
        """As many lines as there is room for; the last is shortened."""
        plain, pitch, kind = font(size=12), px(14), translate(self.card_text.kind)
        metrics, count = QFontMetrics(plain), max(1, body.height() // pitch)
        own_line = bool(kind) and count > 1 and not self._footer
        words = (
            self.card_text.text
            if own_line or self._footer
            else translate(joined([kind, self.card_text.text], " · "))
        ).split()
        if own_line:
            write(
                painter,
                QRect(body.topLeft(), QSize(body.width(), pitch)),
                kind,
                colours().muted,
                font(Face.ITALIC, 12),
            )
        for line in range(own_line, count):
            fit = len(words)
            while (
                line < count - 1
                and fit > 1
                and metrics.horizontalAdvance(" ".join(words[:fit])) > body.width()
            ):
                fit -= 1
            area = QRect(body.x(), body.y() + line * pitch, body.width(), pitch)
            write(painter, area, " ".join(words[:fit]), colours().ink, plain)
            words = words[fit:]

    def _show(self, card_text: CardText) -> None:
        self.card_text = card_text
        level = _("Level {level}", level=card_text.level) if card_text.level else card_text.cost
        description = joined([card_text.name, joined([card_text.kind, level], " · "), card_text.text], "\n")
        self.setAccessibleName(translate(description))
        set_tip(self, description)
        self.update()


def _text(view_model: CharacterViewModel, card: Item | Talent | Spell) -> str:
    return translate(joined([effects_text(card, view_model.model), card.text], ". "))


def _corner_button(card: PlayingCard, button: Button, *footer: QWidget) -> PlayingCard:
    button.setFixedHeight(px(_BAND))
    card.corner = button.sizeHint().width() - px(5)
    card.setLayout(column(row(None, button), None, *footer, gap=0))
    return card


def item_card(view_model: CharacterViewModel, index: int) -> PlayingCard:
    def read(item: Item) -> CardText:
        return CardText(
            item.title, joined([item.family, item.price], " · "), _text(view_model, item), item.level
        )

    def pips() -> tuple[str, list[tuple[Track, int, bool]]]:
        item: Item = view_model.get(path)
        amounts = {track: item.pips(track) for track in Track if item.pips(track)}
        few = sum(map(abs, amounts.values())) <= _MAX_PIPS
        # Another card may have cancelled a pip: then there is only a number to show.
        return item.family, [
            (track, amount, few and sum(map(is_mine, places(view_model.model, track))) == amount)
            for track, amount in amounts.items()
        ]

    def is_mine(place: Place) -> bool:
        return place.item == index

    def footer(shown: tuple[str, list[tuple[Track, int, bool]]]) -> Iterator[QLayout]:
        family, amounts = shown
        name = OneLine(family, face=Face.ITALIC, size=12)
        name.set_colour(colours().muted)
        line = row((name, 1), gap=2)
        line.setContentsMargins(px(8), 0, px(2), px(1))
        for track, amount, as_pips in amounts:
            text = track.short if as_pips else f"{track.short} {signed(amount)}"
            line.addWidget(Label(text, face=Face.STRONG, size=12, colour=legible(TRACKS[track].colour)))
            if as_pips:
                line.addWidget(PlacePips(view_model, track, 12, is_mine))
            line.addSpacing(px(3))
        yield line

    def discard() -> None:
        item: Item = view_model.get(path)
        if item.use:
            view_model.use_item("items", item.id)
        else:
            view_model.prepare("discard", item=item.id or item.name)

    path = f"items.{index}"
    button = Button("", discard, look="quiet", icon="trash-2", tip=_("Discard an item"))

    def show(usable: bool) -> None:
        button.glyph = "flask-round" if usable else "trash-2"
        button.setAccessibleName(translate(_("Use") if usable else _("Discard an item")))
        set_tip(button, button.accessibleName())

    view_model.watch(button, lambda: bool(view_model.get(path).use), show)
    return _corner_button(PlayingCard(view_model, path, read, 17), button, repeat(view_model, pips, footer))


def _use_or(view_model: CharacterViewModel, path: str, index: int, otherwise: FollowUp) -> None:
    if (card := view_model.get(path)[index]).use:
        view_model.use_item(path, card.id)
    else:
        view_model.offer(otherwise)


def talent_card(view_model: CharacterViewModel, index: int) -> PlayingCard:
    def read(talent: Talent) -> CardText:
        return CardText(talent.name, talent.speciality, _text(view_model, talent), talent.level)

    tip = _("Prepare a test. A Talent without effects goes in its modifier.")
    button = Button(
        "",
        partial(_use_or, view_model, "talents", index, FollowUp("", "test")),
        look="quiet",
        icon="dices",
        tip=tip,
    )
    return _corner_button(PlayingCard(view_model, f"talents.{index}", read), button)


def spell_card(view_model: CharacterViewModel, index: int) -> PlayingCard:
    def read(spell: Spell) -> CardText:
        return CardText(spell.name, spell.energy, _text(view_model, spell), cost=spell.cost)

    button = Button(
        "",
        partial(_use_or, view_model, "spells", index, FollowUp("", "damage", {"track": Track.PM})),
        look="quiet",
        icon="play",
        tip=_("Cast it"),
    )
    return _corner_button(PlayingCard(view_model, f"spells.{index}", read), button)


class EmptySlot(Button):
    """A placeholder button, shown when the list has no card."""

    def __init__(self, text: Text, on_click: Callable[[], object]) -> None:
        super().__init__(text, on_click)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paintEvent(self, event: QPaintEvent) -> None:
        accent = accent_of(self)
        with painter_on(self) as painter:
            painter.setPen(
                QPen(QColor(colours().ink) if self.hasFocus() else accent, 1, Qt.PenStyle.DashLine)
            )
            painter.setBrush(wash(accent, 0.12 if self.underMouse() else 0.03))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), px(7), px(7))
            write(painter, self.rect(), self.words, accent, align=CENTRE)


def card_grid(
    view_model: CharacterViewModel,
    path: str,
    make: Callable[[CharacterViewModel, int], QWidget],
    empty: Text,
    across: int = 1,
) -> QWidget:
    """The cards of that list. With none, a slot offers the catalogue."""

    def add_one() -> None:
        from ui._blocks.catalogue_picker import pick_from_catalogue

        pick_from_catalogue(view_model, path, grid)

    def rows(count: int) -> Iterator[QWidget | QLayout]:
        if not count:
            yield EmptySlot(empty, add_one)
        for first in range(0, min(count, MAX_CARDS), across):
            cards = (make(view_model, at) if at < count else QWidget() for at in range(first, first + across))
            yield row(*((card, 1) for card in cards))
        if count > MAX_CARDS:
            yield Button(
                _("See all {count} cards", count=count), partial(view_model.go_to, path), look="quiet"
            )

    grid = repeat(view_model, lambda: len(view_model.get(path)), rows, gap=5)
    return grid
