"""The first tab: the mat, then items, Talents and spells as cards."""

from PySide6.QtWidgets import QLayout, QWidget

from rules._model.text import Catalogue, Text, joined
from rules.games.simulacres._enums import TRACKS, Coin, Track
from ui._blocks.binding import catalogue_button, field, shown_when
from ui._fonts import Face
from ui._games.simulacres.cards import card_grid, item_card, spell_card, talent_card
from ui._games.simulacres.mat import Mat
from ui._language import translate
from ui._model.view_model import CharacterViewModel
from ui._widgets.drawing import accented
from ui._widgets.labels import Label, OneLine, hint
from ui._widgets.layouts import GAP, Columns, Item, boxed, column, row
from ui._widgets.panels import Surface
from ui._widgets.theme import colours, legible, px

_ = Catalogue("simulacres")


def _card_section(title: Text, colour: str, cards: QWidget, *beside: Item) -> QWidget:
    heading = Label(title, face=Face.STRONG, size=15, colour=legible(colour))
    heading.setFixedHeight(px(24))
    section = boxed(column(row(heading, None, *beside, gap=8), (cards, 1), gap=4))
    accented(section, colour)
    return section


def _counted(view_model: CharacterViewModel, label: Text, path: str) -> QLayout:
    return row(hint(label, wrap=False), field(view_model, path), gap=4)


def play_tab(view_model: CharacterViewModel) -> list[Item]:
    def energies() -> Text:
        return joined((f"{each.name} {each.level}" for each in view_model.model.energies), " · ")

    items = _card_section(
        view_model.label("items"),
        view_model.accent,
        card_grid(view_model, "items", item_card, _("Add a first item"), across=2),
        *(_counted(view_model, coin.label, f"coins.{coin}") for coin in Coin),
        catalogue_button(view_model, "items"),
    )
    talents = _card_section(
        view_model.label("talents"),
        "#8a5a12",
        card_grid(view_model, "talents", talent_card, _("Add a first Talent")),
        _counted(view_model, "PA", "adventure_points"),
    )
    known = OneLine(size=13)
    known.set_colour(colours().muted)
    view_model.watch(known, lambda: translate(energies()), known.setText)
    spells = _card_section(
        view_model.label("spells"),
        TRACKS[Track.PM].colour,
        card_grid(view_model, "spells", spell_card, _("Add a first spell")),
        (known, 20),
    )
    magic = shown_when(
        view_model, lambda: bool(view_model.model.spells or view_model.model.energies), boxed(column(spells))
    )
    return [
        Surface(column(Mat(view_model), margin=6), edge=colours().line),
        (Columns([items], [row((talents, 1), (magic, 1), gap=GAP)]), 1),
    ]
