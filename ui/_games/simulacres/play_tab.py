"""The first tab: the mat, then items, Talents and spells as cards."""

from PySide6.QtWidgets import QLayout, QWidget

from rules._core.text import Catalogue, Text, joined
from rules.games.simulacres._enums import TRACKS, Coin, Track
from ui._blocks.binding import field
from ui._fonts import Face
from ui._games.simulacres.cards import card_grid, item_card, spell_card, talent_card
from ui._games.simulacres.mat import Mat
from ui._language import translate
from ui._model.subject import Subject
from ui._widgets.drawing import accented
from ui._widgets.labels import Label, OneLine, hint
from ui._widgets.layouts import Columns, Item, boxed, column, row
from ui._widgets.panels import Ground
from ui._widgets.theme import colours, legible, px

_ = Catalogue("simulacres")


def _card_section(title: Text, colour: str, cards: QWidget, *beside: Item) -> QWidget:
    heading = Label(title, face=Face.STRONG, size=15, colour=legible(colour))
    heading.setFixedHeight(px(24))
    section = boxed(column(row(heading, None, *beside, gap=8), (cards, 1), gap=4))
    accented(section, colour)
    return section


def _counted(subject: Subject, label: Text, path: str) -> QLayout:
    return row(hint(label, wrap=False), field(subject, path), gap=4)


def play_tab(subject: Subject) -> list[Item]:
    def energies() -> Text:
        return joined((f"{each.name} {each.level}" for each in subject.model.energies), " · ")

    items = _card_section(
        subject.label("items"),
        subject.accent,
        card_grid(subject, "items", item_card, _("Write a first item card"), across=2),
        *(_counted(subject, coin.label, f"coins.{coin}") for coin in Coin),
    )
    talents = _card_section(
        subject.label("talents"),
        "#8a5a12",
        card_grid(subject, "talents", talent_card, _("Write a first Talent")),
        _counted(subject, "PA", "adventure_points"),
    )
    known = OneLine(size=13)
    known.set_colour(colours().muted)
    subject.watch(known, lambda: translate(energies()), known.setText)
    spells = _card_section(
        subject.label("spells"),
        TRACKS[Track.PM].colour,
        card_grid(subject, "spells", spell_card, _("Write a first spell")),
        (known, 20),
    )
    return [
        Ground(column(Mat(subject), margin=6), edge=colours().line),
        (Columns([items], [talents], [spells], shares=(2, 1, 1)), 1),
    ]
