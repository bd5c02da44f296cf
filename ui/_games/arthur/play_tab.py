"""The first tab: all that makes up a pool of dice."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from rules._core.change_text import effects_text
from rules._core.powers import counted_name
from rules._model.text import Catalogue, Text, joined
from rules.games.arthur._character import Hero, Power, virtue_options
from rules.games.arthur._derived import favoured_gift
from rules.games.arthur._enums import REMARKABLE, Gift, Magic, Virtue, level_text, magic_named
from rules.games.arthur._lookup import asset_level, asset_note
from ui._blocks.action_buttons import action_button
from ui._blocks.binding import catalogue_button, edits, field, repeat, shown_when
from ui._blocks.card import Card
from ui._blocks.derived import DerivedBadge
from ui._blocks.table import TableBlock
from ui._games.arthur.gift_rows import gift_rows
from ui._games.arthur.ratings import rating_line
from ui._language import translate
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, OneLine, hint
from ui._widgets.layouts import Columns, FlowLayout, Item, boxed, column, row
from ui._widgets.theme import colours, px

_ = Catalogue("arthur")


def play(view_model: CharacterViewModel) -> list[Item]:
    first: list[Item] = [
        (_gifts(view_model), 1),
        shown_when(view_model, lambda: bool(view_model.model.powers), _powers(view_model)),
    ]
    return [(Columns(first, [(_virtues(view_model), 1), (_assets(view_model), 1)], shares=(5, 4)), 1)]


def _prepare(view_model: CharacterViewModel, action: str, **params: object) -> None:
    """A roll needs a Gift, and the favoured one is the best guess."""
    view_model.prepare(action, **{"gift": favoured_gift(view_model.model).value or Gift.ARTS, **params})


def _tab_link(view_model: CharacterViewModel, path: str, words: Text, icon: str = "") -> Button:
    """Leads to the table of another tab."""
    button = Button(words, partial(view_model.go_to, path), look="quiet", icon=icon)
    button.setFixedHeight(px(22))
    return button


def _known_magic(hero: Hero) -> Magic | None:
    return next(filter(None, map(magic_named, hero.specialities)), None)


def _gifts(view_model: CharacterViewModel) -> Card:
    cast = Button(_("Magic"), lambda: view_model.prepare("cast", magic=_known_magic(view_model.model)))
    actions = FlowLayout(
        Button(_("Without stress"), partial(_prepare, view_model, "unhurried")),
        action_button(view_model, "oppose", gift=Gift.COMBAT),
        action_button(view_model, "resist", _("Resist")),
        action_button(view_model, "damage", _("Redirect a loss"), gift=Gift.COMBAT),
        shown_when(view_model, lambda: _known_magic(view_model.model), cast),
    )
    return Card(
        view_model,
        view_model.label("gifts"),
        (gift_rows(view_model), 1),
        row(hint(view_model.label("specialities"), wrap=False), (field(view_model, "specialities"), 1)),
        boxed(actions),
        beside=row(hint(_("Favoured Gift"), wrap=False), DerivedBadge(view_model, "favoured_gift", 14)),
    )


def _virtues(view_model: CharacterViewModel) -> Card:
    def line(key: str, path: str, name: Text) -> QLayout:
        return rating_line(view_model, path, name, partial(_prepare, view_model, "test", virtue=key))

    def lines(offered: list[tuple[str, Text]]) -> Iterator[QLayout]:
        for key, name in offered[len(Virtue) :]:
            yield line(key, f"other_virtues.{key}.level", name)

    listed = [line(virtue.value, f"virtues.{virtue}", virtue.label) for virtue in Virtue]
    own = repeat(view_model, lambda: virtue_options(view_model.model), lines, gap=2)
    oaths = TableBlock(
        view_model, "oaths", empty=_("No Oath is sworn. One that applies gives +1 to the Virtue.")
    )
    oaths.add.set_words(_("Oath"))
    return Card(
        view_model,
        view_model.label("virtues"),
        column(*listed, own, gap=2),
        oaths,
        beside=row(_tab_link(view_model, "other_virtues.*", _("Virtue"), "plus"), oaths.add, gap=0),
    )


def _asset_line(view_model: CharacterViewModel, key: str, name: Text, magical: bool) -> QLayout:
    path = f"assets.{key}"
    link = Button(name, partial(_prepare, view_model, "test", assets=[key]), look="link", tip=name)
    link.setMinimumWidth(px(60))
    view_model.watch(link, lambda: view_model.get(path).active, link.setEnabled)
    level = Label()
    level.setMinimumWidth(level.fontMetrics().horizontalAdvance(translate(level_text(REMARKABLE))))
    view_model.watch(
        level,
        lambda: translate(level_text(asset_level(view_model.model, view_model.get(path)))),
        level.setText,
    )
    # It declares no path, so that links to the Assets lead to their full table.
    sacrificed = edits(field(view_model, f"{path}.sacrificed", joined([name, _("Sacrificed")])))
    sacrificed.words = ""
    sacrificed.setFixedWidth(px(44))
    use = Button(_("Use"), partial(view_model.use_item, "assets", key), look="chip")
    usable = shown_when(view_model, lambda: view_model.get(path).use, use)
    layout = column(row((link, 1), usable, level, sacrificed), gap=0)
    if magical:
        layout.addWidget(note := OneLine(size=12))
        note.set_colour(colours().muted)
        note.setContentsMargins(px(4), 0, 0, 0)
        view_model.watch(
            note, lambda: translate(asset_note(view_model.model, view_model.get(path))), note.setText
        )
    return layout


def _assets(view_model: CharacterViewModel) -> Card:
    def lines(listed: list[tuple[str, Text, bool]]) -> Iterator[QWidget | QLayout]:
        if not listed:
            yield hint(_("A weapon, a mount, a tool: each Asset used adds a die of its level."))
        for asset in listed:
            yield _asset_line(view_model, *asset)

    rows = repeat(
        view_model,
        lambda: [
            (each.id, counted_name(each) if each.name.strip() else each.title, bool(each.virtue))
            for each in view_model.model.assets
        ],
        lines,
        gap=2,
    )
    heading = shown_when(view_model, lambda: view_model.model.assets, hint(_("Sacrificed"), wrap=False))
    heading.setContentsMargins(0, 0, px(10), 0)
    return Card(
        view_model,
        view_model.label("assets"),
        rows,
        beside=row(
            catalogue_button(view_model, "assets"), _tab_link(view_model, "assets", _("Edit")), heading, gap=0
        ),
    )


def _power(view_model: CharacterViewModel, power: Power) -> QLayout:
    gift = {"gift": power.gift} if power.gift else {}
    name = joined([power.name, power.gift.label if power.gift else ""], " · ")
    link = Button(name or _("Power"), partial(_prepare, view_model, "test", **gift), look="link", tip=name)
    link.setFixedHeight(px(20))
    text = hint()
    text.tell(joined([power.effect, power.flaw and _("Flaw: {flaw}", flaw=power.flaw)], " "))
    text.setContentsMargins(px(4), 0, 0, 0)
    if power.use is None:
        return column(link, text, gap=0)
    use = partial(view_model.use_item, "powers", power.id)
    tip = effects_text(power, view_model.model)
    return column(row((link, 1), Button(_("Use"), use, look="chip", tip=tip)), text, gap=0)


def _powers(view_model: CharacterViewModel) -> Card:
    def lines(powers: tuple[Power, ...]) -> list[QWidget | QLayout]:
        return [_power(view_model, power) for power in powers]

    listed = repeat(view_model, lambda: view_model.model.powers, lines)
    return Card(
        view_model,
        view_model.label("powers"),
        listed,
        beside=_tab_link(view_model, "powers", _("Edit")),
        gap=2,
    )
