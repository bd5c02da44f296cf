"""The first tab: all that a fight needs."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QMenu, QWidget

from rules._model.text import Catalogue, Text, joined
from rules.games.terry._condition_rules import RULES
from rules.games.terry._enums import Capability, Condition, Reaction, Stat, Talent
from rules.games.terry._reactions import ban, hindered
from ui._blocks.action_buttons import action_button
from ui._blocks.binding import catalogue_button, field, live, repeat, shown_when
from ui._blocks.card import Card
from ui._blocks.derived import DerivedBadge
from ui._blocks.pips import Pips
from ui._fonts import Face
from ui._games.terry import button_contents
from ui._games.terry.condition_order import sorted_conditions
from ui._games.terry.creation import budgets_card, talents_card
from ui._games.terry.list_buttons import ButtonList, Chip, HexagonFrame
from ui._language import translate
from ui._model.view_model import CharacterViewModel
from ui._pips import Pip
from ui._sheet.own_cards import powers_card
from ui._widgets.balloon import Balloon
from ui._widgets.buttons import Button
from ui._widgets.labels import as_tip, hint, set_tip
from ui._widgets.layouts import Columns, FlowLayout, Item, boxed, column, row
from ui._widgets.menu_button import menu_button
from ui._widgets.theme import colours, font, px

_ = Catalogue("terry")
_MOST_REACTION_PIPS, _CHIP_HEIGHT = 6, 44


def _compact(button: Button) -> Button:
    """As high as a card's title."""
    button.setFixedHeight(px(24))
    return button


def _conditions(view_model: CharacterViewModel) -> Card:
    def offer(menu: QMenu) -> None:
        for condition in sorted_conditions():
            entry = menu.addAction(
                translate(condition), partial(view_model.act, "afflict", condition=condition)
            )
            entry.setToolTip(as_tip(RULES[condition].effect))

    def end_turn() -> None:
        # Those two hurt more according to what the player did, which only the player knows.
        asks = view_model.model.has(Condition.SAIGNEMENT) or view_model.model.has(Condition.TOURMENT)
        (view_model.prepare if asks else view_model.act)("end_turn")

    def nothing() -> Text:
        return "" if chips.buttons else _("No condition, and no skill under way.")

    tip = _("Conditions deal their damage, durations fall by one, and reactions come back.")
    tools = row(
        hint(view_model.derived["turn_damage"].label, wrap=False),
        DerivedBadge(view_model, "turn_damage"),
        _compact(menu_button(_("Add a condition"), offer, text=_("Condition"), icon="plus")),
        _compact(Button(_("End the turn"), end_turn, look="primary", tip=tip)),
    )
    chips = ButtonList(view_model, partial(button_contents.conditions, view_model), FlowLayout(gap=6), Chip)
    empty = live(view_model, nothing, size=13, colour=colours().muted)
    line = row((column(chips, empty, gap=0), 1))
    line.addStrut(px(_CHIP_HEIGHT))  # the first condition must not push the sheet down
    return Card(
        view_model, view_model.label("conditions"), line, beside=row(_prohibitions(view_model), tools)
    )


def _prohibitions(view_model: CharacterViewModel) -> QWidget:
    def forbidden() -> list[Capability]:
        return [each for each in Capability if not view_model.derived[f"can.{each}"].value]

    chip = _compact(Button(_("Hindered"), lambda: Balloon(chip, chip.toolTip(), seconds=8), look="warning"))
    view_model.watch(
        chip,
        lambda: joined((_("{label}: no", label=each.label) for each in forbidden()), "\n"),
        partial(set_tip, chip),
    )
    return shown_when(view_model, forbidden, chip)


def _stat(view_model: CharacterViewModel, stat: Stat, caption: QWidget, figure: str) -> QLayout:
    score = field(view_model, f"stats.{stat}", stat.label)
    score.bare = True
    name = Button(stat.label, partial(view_model.prepare, "test", stat=stat), look="link", tip=stat.about)
    name.setFont(font(Face.CINZEL, 15))
    name.setFixedHeight(px(22))
    about = column(None, name, row(caption, None, DerivedBadge(view_model, figure, 13), gap=0), None, gap=0)
    return row(HexagonFrame(score), (about, 1), gap=4)


def _stats(view_model: CharacterViewModel) -> Card:
    limit = hint(_("Bears up to"), wrap=False)
    limit.setContentsMargins(px(4), 0, 0, 0)
    enquete, social = (
        _compact(action_button(view_model, each, look="link")) for each in ("enquete", "social")
    )
    for button in (enquete, social):
        button.setFont(font(size=13))
    return Card(
        view_model,
        view_model.label("stats"),
        (_stat(view_model, Stat.PHYSIQUE, limit, "heaviest_armour"), 1),
        (_stat(view_model, Stat.MENTAL, enquete, "enquete_bonus"), 1),
        (_stat(view_model, Stat.SOCIAL, social, "social_bonus"), 1),
        gap=2,
    )


def _reactions(view_model: CharacterViewModel) -> Card:
    def pips(reaction: Reaction) -> list[Pip]:
        left, used = (
            view_model.derived[f"reactions_left.{reaction}"].value,
            getattr(view_model.model.turn, reaction),
        )
        assert isinstance(left, int)
        full = [Pip("full", "diamond")] * min(left, _MOST_REACTION_PIPS)
        return [*full, *[Pip("crossed", "diamond")] * min(used, _MOST_REACTION_PIPS - len(full))]

    grid = QGridLayout()
    grid.setVerticalSpacing(px(2))
    grid.setColumnStretch(1, 1)
    for line, reaction in enumerate(Reaction):
        name = _compact(action_button(view_model, "damage", reaction.label, look="link", reaction=reaction))
        figure = DerivedBadge(view_model, f"reactions_left.{reaction}")
        marks = Pips(view_model, figure.value.label, partial(pips, reaction), size=12)
        barred = hint(_("not allowed"), wrap=False)
        why = partial(lambda each: ban(view_model.model, each) or hindered(view_model.model, each), reaction)
        view_model.watch(barred, why, partial(set_tip, barred))
        grid.addWidget(name, line, 0)
        grid.addWidget(marks, line, 1)
        grid.addWidget(shown_when(view_model, why, barred), line, 1, Qt.AlignmentFlag.AlignRight)
        grid.addWidget(figure, line, 2)
    return Card(view_model, _("Reactions"), grid, beside=hint(_("left this turn"), wrap=False), gap=3)


def _attacks(view_model: CharacterViewModel) -> Card:
    def spent() -> bool:
        return any(weapon.cartridges < weapon.max_cartridges for weapon in view_model.model.weapons)

    def reload() -> None:
        gun = next(one for one in view_model.model.weapons if one.cartridges < one.max_cartridges)
        view_model.prepare("reload", weapon=gun.id)

    return Card(
        view_model,
        _("Attacks"),
        (ButtonList(view_model, partial(button_contents.attacks, view_model), column(gap=0)), 100),
        None,
        roll_line(view_model, "initiative", "initiative_bonus"),
        beside=shown_when(view_model, spent, _compact(Button(_("Reload"), reload, look="quiet"))),
        gap=2,
    )


def roll_line(view_model: CharacterViewModel, action: str, bonus: str, label: Text = "") -> QLayout:
    """A roll's name, to click, beside its bonus."""
    return row(
        (_compact(action_button(view_model, action, label, look="link")), 1), DerivedBadge(view_model, bonus)
    )


def _talents(view_model: CharacterViewModel) -> Card:
    def meanings() -> Text:
        known = (each for each in view_model.model.talents if isinstance(each, Talent))
        return joined((_("{name}: {effect}", name=each, effect=each.about) for each in known), "\n")

    names = live(view_model, lambda: joined(view_model.model.talents, " · "), face=Face.STRONG, wrap=True)
    view_model.watch(names, meanings, partial(set_tip, names))
    card = Card(
        view_model,
        view_model.label("talents"),
        names,
        shown_when(
            view_model,
            lambda: view_model.model.daeva,
            boxed(roll_line(view_model, "intervention", "intervention_bonus")),
        ),
        gap=2,
    )
    return shown_when(
        view_model,
        lambda: view_model.model.daeva or (view_model.model.talents and not view_model.model.creating),
        card,
    )


def _skills(view_model: CharacterViewModel) -> Card:
    def nothing() -> Text:
        return (
            ""
            if view_model.model.skills or view_model.model.eveil
            else _("Add a skill: a click here will then pay its PM.")
        )

    return Card(
        view_model,
        _("Skills"),
        live(view_model, nothing, size=13, colour=colours().muted, wrap=True),
        (ButtonList(view_model, partial(button_contents.skills, view_model), column(gap=0)), 100),
        None,
        beside=catalogue_button(view_model, "skills"),
        gap=2,
    )


def play_tab(view_model: CharacterViewModel) -> list[Item]:
    def creating() -> bool:
        return bool(view_model.model.creating)

    choice = repeat(view_model, creating, lambda wanted: [talents_card(view_model)] if wanted else [])
    columns = Columns(
        [(_stats(view_model), 1), _reactions(view_model)],
        [budgets_card(view_model), (_attacks(view_model), 1), _talents(view_model)],
        [
            shown_when(view_model, creating, choice),
            (_skills(view_model), 1),
            powers_card(view_model, "inventory"),
        ],
    )
    return [_conditions(view_model), (columns, 1)]
