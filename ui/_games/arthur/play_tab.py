"""The first tab: all that makes up a pool of dice."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from rules._core.text import Catalogue, Text, joined
from rules.games.arthur._character import Hero, Power, virtue_options
from rules.games.arthur._derived import favoured_gift
from rules.games.arthur._enums import REMARKABLE, Gift, Magic, Virtue, level_text, magic_named
from rules.games.arthur._lookup import asset_level, asset_note
from ui._blocks.acting import action_button
from ui._blocks.binding import edits, field, repeat, shown_when
from ui._blocks.card import Card
from ui._blocks.derived import Figure
from ui._blocks.table import TableBlock
from ui._games.arthur.gift_rows import gift_rows
from ui._games.arthur.ratings import rating_line
from ui._language import translate
from ui._model.subject import Subject
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, OneLine, hint
from ui._widgets.layouts import Columns, Flow, Item, boxed, column, row
from ui._widgets.theme import colours, px

_ = Catalogue("arthur")


def play(subject: Subject) -> list[Item]:
    first: list[Item] = [(_gifts(subject), 1), _powers(subject)]
    return [(Columns(first, [(_virtues(subject), 1), (_assets(subject), 1)], shares=(5, 4)), 1)]


def _prepare(subject: Subject, action: str, **params: object) -> None:
    """A roll needs a Gift, and the favoured one is the best guess."""
    subject.prepare(action, **{"gift": favoured_gift(subject.model).value or Gift.ARTS, **params})


def _tab_link(subject: Subject, path: str, words: Text, icon: str = "") -> Button:
    """Leads to the table of another tab."""
    button = Button(words, partial(subject.go_to, path), look="quiet", icon=icon)
    button.setFixedHeight(px(22))
    return button


def _known_magic(hero: Hero) -> Magic | None:
    return next(filter(None, map(magic_named, hero.specialities)), None)


def _gifts(subject: Subject) -> Card:
    cast = Button(_("Magic"), lambda: subject.prepare("cast", magic=_known_magic(subject.model)))
    actions = Flow(
        Button(_("Without stress"), partial(_prepare, subject, "unhurried")),
        action_button(subject, "oppose", gift=Gift.COMBAT),
        action_button(subject, "resist", _("Resist")),
        action_button(subject, "damage", _("Redirect a loss"), gift=Gift.COMBAT),
        shown_when(subject, lambda: _known_magic(subject.model), cast),
    )
    return Card(
        subject,
        subject.label("gifts"),
        (gift_rows(subject), 1),
        row(hint(subject.label("specialities"), wrap=False), (field(subject, "specialities"), 1)),
        boxed(actions),
        beside=row(hint(_("Favoured Gift"), wrap=False), Figure(subject, "favoured_gift", 14)),
    )


def _virtues(subject: Subject) -> Card:
    def line(key: str, path: str, name: Text) -> QLayout:
        return rating_line(subject, path, name, partial(_prepare, subject, "test", virtue=key))

    def lines(offered: list[tuple[str, Text]]) -> Iterator[QLayout]:
        for key, name in offered[len(Virtue) :]:
            yield line(key, f"other_virtues.{key}.level", name)

    listed = [line(virtue.value, f"virtues.{virtue}", virtue.label) for virtue in Virtue]
    own = repeat(subject, lambda: virtue_options(subject.model), lines, gap=2)
    oaths = TableBlock(
        subject, "oaths", empty=_("No Oath is sworn. One that applies gives +1 to the Virtue.")
    )
    oaths.add.set_words(_("Oath"))
    return Card(
        subject,
        subject.label("virtues"),
        column(*listed, own, gap=2),
        oaths,
        beside=row(_tab_link(subject, "other_virtues.*", _("Virtue"), "plus"), oaths.add, gap=0),
    )


def _asset_line(subject: Subject, key: str, name: Text, magical: bool) -> QLayout:
    path = f"assets.{key}"
    link = Button(name, partial(_prepare, subject, "test", assets=[key]), look="link", tip=name)
    link.setMinimumWidth(px(60))
    subject.watch(link, lambda: not subject.get(path).sacrificed, link.setEnabled)
    level = Label()
    level.setMinimumWidth(level.fontMetrics().horizontalAdvance(translate(level_text(REMARKABLE))))
    subject.watch(
        level, lambda: translate(level_text(asset_level(subject.model, subject.get(path)))), level.setText
    )
    # It declares no path, so that links to the Assets lead to their full table.
    sacrificed = edits(field(subject, f"{path}.sacrificed", joined([name, _("Sacrificed")])))
    sacrificed.words = ""
    sacrificed.setFixedWidth(px(44))
    layout = column(row((link, 1), level, sacrificed), gap=0)
    if magical:
        layout.addWidget(note := OneLine(size=12))
        note.set_colour(colours().muted)
        note.setContentsMargins(px(4), 0, 0, 0)
        subject.watch(note, lambda: translate(asset_note(subject.model, subject.get(path))), note.setText)
    return layout


def _assets(subject: Subject) -> Card:
    def lines(listed: list[tuple[str, Text, bool]]) -> Iterator[QWidget | QLayout]:
        if not listed:
            yield hint(_("A weapon, a mount, a tool: each Asset used adds a die of its level."))
        for asset in listed:
            yield _asset_line(subject, *asset)

    rows = repeat(
        subject,
        lambda: [(each.id, each.title, bool(each.virtue)) for each in subject.model.assets],
        lines,
        gap=2,
    )
    heading = shown_when(subject, lambda: subject.model.assets, hint(_("Sacrificed"), wrap=False))
    heading.setContentsMargins(0, 0, px(10), 0)
    return Card(
        subject, subject.label("assets"), rows, beside=row(_tab_link(subject, "assets", _("Edit")), heading)
    )


def _power(subject: Subject, power: Power) -> QLayout:
    gift = {"gift": power.gift} if power.gift else {}
    name = joined([power.name, power.gift.label if power.gift else ""], " · ")
    link = Button(name or _("Power"), partial(_prepare, subject, "test", **gift), look="link", tip=name)
    link.setFixedHeight(px(20))
    text = hint()
    text.tell(joined([power.effect, power.flaw and _("Flaw: {flaw}", flaw=power.flaw)], " "))
    text.setContentsMargins(px(4), 0, 0, 0)
    return column(link, text, gap=0)


def _powers(subject: Subject) -> Card:
    def lines(powers: tuple[Power, ...]) -> list[QWidget | QLayout]:
        return [_power(subject, power) for power in powers] or [
            hint(_("A Power goes with a Gift, and has its Flaw."))
        ]

    listed = repeat(subject, lambda: subject.model.powers, lines)
    return Card(
        subject, subject.label("powers"), listed, beside=_tab_link(subject, "powers", _("Edit")), gap=2
    )
