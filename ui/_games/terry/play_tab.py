"""The first tab: all that a fight needs."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QMenu, QWidget

from rules._core.text import Catalogue, Text, joined
from rules.games.terry._condition_rules import RULES
from rules.games.terry._enums import Condition, Reaction, Stat
from rules.games.terry._reactions import ban, hindered
from ui._blocks.acting import action_button
from ui._blocks.binding import field, live, repeat, shown_when
from ui._blocks.card import Card
from ui._blocks.derived import Figure
from ui._blocks.gauges import Pips
from ui._fonts import Face
from ui._games.terry import button_contents
from ui._games.terry.condition_order import sorted_conditions
from ui._games.terry.creation import budgets_card, talents_card
from ui._games.terry.list_buttons import ButtonList, Chip, HexagonFrame
from ui._language import translate
from ui._model.subject import Subject
from ui._pips import Pip
from ui._widgets.buttons import Button
from ui._widgets.labels import as_tip, hint, set_tip
from ui._widgets.layouts import Columns, Flow, Item, boxed, column, row
from ui._widgets.menu_button import menu_button
from ui._widgets.theme import colours, font, px

_ = Catalogue("terry")
_MOST_REACTION_PIPS = 6


def _compact(button: Button) -> Button:
    """As high as a card's title."""
    button.setFixedHeight(px(24))
    return button


def _conditions(subject: Subject) -> Card:
    def offer(menu: QMenu) -> None:
        for condition in sorted_conditions():
            entry = menu.addAction(translate(condition), partial(subject.act, "afflict", condition=condition))
            entry.setToolTip(as_tip(RULES[condition].effect))

    def end_turn() -> None:
        # Those two hurt more according to what the player did, which only the player knows.
        asks = subject.model.has(Condition.SAIGNEMENT) or subject.model.has(Condition.TOURMENT)
        (subject.prepare if asks else subject.act)("end_turn")

    def nothing() -> Text:
        return "" if chips.buttons else _("No condition, and no skill under way.")

    tip = _("Conditions deal their damage, durations fall by one, and reactions come back.")
    tools = row(
        hint(subject.derived["turn_damage"].label, wrap=False),
        Figure(subject, "turn_damage"),
        _compact(menu_button(_("Add a condition"), offer, text=_("Condition"), icon="plus")),
        _compact(Button(_("End the turn"), end_turn, look="primary", tip=tip)),
    )
    chips = ButtonList(subject, partial(button_contents.conditions, subject), Flow(gap=6), Chip)
    empty = live(subject, nothing, size=13, colour=colours().muted)
    return Card(subject, subject.label("conditions"), column(chips, empty, gap=0), beside=tools)


def _stat(subject: Subject, stat: Stat, caption: QWidget, figure: str) -> QLayout:
    score = field(subject, f"stats.{stat}", stat.label)
    score.bare = True
    name = Button(stat.label, partial(subject.prepare, "test", stat=stat), look="link", tip=_("Stat test"))
    name.setFont(font(Face.CINZEL, 15))
    name.setFixedHeight(px(22))
    about = column(None, name, row(caption, None, Figure(subject, figure, 13), gap=0), None, gap=0)
    return row(HexagonFrame(score), (about, 1), gap=4)


def _stats(subject: Subject) -> Card:
    limit = hint(_("Bears up to"), wrap=False)
    limit.setContentsMargins(px(4), 0, 0, 0)
    enquete, social = (_compact(action_button(subject, each, look="link")) for each in ("enquete", "social"))
    for button in (enquete, social):
        button.setFont(font(size=13))
    return Card(
        subject,
        subject.label("stats"),
        (_stat(subject, Stat.PHYSIQUE, limit, "heaviest_armour"), 1),
        (_stat(subject, Stat.MENTAL, enquete, "enquete_bonus"), 1),
        (_stat(subject, Stat.SOCIAL, social, "social_bonus"), 1),
        gap=2,
    )


def _reactions(subject: Subject) -> Card:
    def pips(reaction: Reaction) -> list[Pip]:
        left, used = (
            subject.derived[f"reactions_left.{reaction}"].value,
            getattr(subject.model.turn, reaction),
        )
        assert isinstance(left, int)
        full = [Pip("full", "diamond")] * min(left, _MOST_REACTION_PIPS)
        return [*full, *[Pip("crossed", "diamond")] * min(used, _MOST_REACTION_PIPS - len(full))]

    grid = QGridLayout()
    grid.setVerticalSpacing(px(2))
    grid.setColumnStretch(1, 1)
    for line, reaction in enumerate(Reaction):
        name = _compact(action_button(subject, "damage", reaction.label, look="link", reaction=reaction))
        figure = Figure(subject, f"reactions_left.{reaction}")
        marks = Pips(subject, figure.value.label, partial(pips, reaction), size=12)
        barred = hint(_("not allowed"), wrap=False)
        why = partial(lambda each: ban(subject.model, each) or hindered(subject.model, each), reaction)
        subject.watch(barred, why, partial(set_tip, barred))
        grid.addWidget(name, line, 0)
        grid.addWidget(marks, line, 1)
        grid.addWidget(shown_when(subject, why, barred), line, 1, Qt.AlignmentFlag.AlignRight)
        grid.addWidget(figure, line, 2)
    return Card(subject, _("Reactions"), grid, beside=hint(_("left this turn"), wrap=False), gap=3)


def _attacks(subject: Subject) -> Card:
    def spent() -> bool:
        return any(weapon.cartridges < weapon.max_cartridges for weapon in subject.model.weapons)

    def reload() -> None:
        gun = next(one for one in subject.model.weapons if one.cartridges < one.max_cartridges)
        subject.prepare("reload", weapon=gun.id)

    return Card(
        subject,
        _("Attacks"),
        (ButtonList(subject, partial(button_contents.attacks, subject), column(gap=0)), 100),
        None,
        roll_line(subject, "initiative", "initiative_bonus"),
        beside=shown_when(subject, spent, _compact(Button(_("Reload"), reload, look="quiet"))),
        gap=2,
    )


def roll_line(subject: Subject, action: str, bonus: str, label: Text = "") -> QLayout:
    """A roll's name, to click, beside its bonus."""
    return row((_compact(action_button(subject, action, label, look="link")), 1), Figure(subject, bonus))


def _talents(subject: Subject) -> Card:
    card = Card(
        subject,
        subject.label("talents"),
        live(subject, lambda: joined(subject.model.talents, " · "), face=Face.STRONG, wrap=True),
        shown_when(
            subject,
            lambda: subject.model.daeva,
            boxed(roll_line(subject, "intervention", "intervention_bonus")),
        ),
        gap=2,
    )
    return shown_when(
        subject, lambda: subject.model.daeva or (subject.model.talents and not subject.model.creating), card
    )


def _skills(subject: Subject) -> Card:
    def nothing() -> Text:
        character = subject.model
        return (
            ""
            if character.skills or character.eveil
            else _("Write your skills in the Progression tab: a click here will then pay their PM.")
        )

    return Card(
        subject,
        _("Skills"),
        live(subject, nothing, size=13, colour=colours().muted, wrap=True),
        (ButtonList(subject, partial(button_contents.skills, subject), column(gap=0)), 100),
        None,
        beside=hint(_("cost in PM"), wrap=False),
        gap=2,
    )


def play_tab(subject: Subject) -> list[Item]:
    def creating() -> bool:
        return bool(subject.model.creating)

    choice = repeat(subject, creating, lambda wanted: [talents_card(subject)] if wanted else [])
    columns = Columns(
        [(_stats(subject), 1), _reactions(subject)],
        [budgets_card(subject), (_attacks(subject), 1), _talents(subject)],
        [shown_when(subject, creating, choice), (_skills(subject), 1)],
    )
    return [_conditions(subject), (columns, 1)]
