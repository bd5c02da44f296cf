"""The first tab: all that is used in play."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from rules._core import engine
from rules._core.change_text import effects_text
from rules._model.text import Catalogue, Text, joined, plain, signed
from rules.games.verne import _checks
from rules.games.verne._character import Talent, Weapon
from rules.games.verne._conditions import BLINDNESS
from rules.games.verne._dice import CheckSpec
from rules.games.verne._enums import Trait
from ui._blocks.action_buttons import action_button
from ui._blocks.binding import catalogue_button, field, repeat, shown_when
from ui._blocks.card import Card
from ui._blocks.derived import DerivedButton
from ui._fonts import Face
from ui._games.verne.compass_card import compass_card
from ui._games.verne.lamp_card import lamp_card
from ui._games.verne.notebook_card import notebook_card
from ui._games.verne.roll_button import RollButton
from ui._model.view_model import CharacterViewModel
from ui._sheet.own_cards import powers_card
from ui._widgets.labels import Label, hint, set_tip
from ui._widgets.layouts import Columns, Item, column, row
from ui._widgets.panels import Surface
from ui._widgets.theme import colours, font, px

_ = Catalogue("verne")


def _traits(view_model: CharacterViewModel) -> Card:
    names, scores = row(gap=4), row(gap=4)
    for trait in Trait:
        score = field(view_model, f"traits.{trait.value}", trait.label)
        score.setFont(font(Face.STRONG, 25))
        score.setFixedSize(px(66), px(46))
        score.returnPressed.connect(partial(view_model.prepare, "test", trait=trait))
        name = action_button(view_model, "test", trait.label, look="quiet", trait=trait)
        name.setFont(font(Face.GARAMOND, 14))
        set_tip(name, trait.about)
        scores.addWidget(score, 1, Qt.AlignmentFlag.AlignHCenter)
        names.addWidget(name, 1, Qt.AlignmentFlag.AlignHCenter)
    return Card(view_model, view_model.label("traits"), scores, names, gap=4)


def _talents(view_model: CharacterViewModel) -> Card:
    def lines(talents: tuple[Talent, ...]) -> Iterator[QWidget]:
        for talent in talents:
            roll = partial(view_model.prepare, "test", talent=talent.id)
            tip = joined([talent.title, talent.text, effects_text(talent, view_model.model)], "\n")
            figures = signed(talent.bonus) if talent.bonus else ""
            yield RollButton(talent.title, figures, roll, caption=talent.text, tip=tip)
        if not talents:
            yield hint(_("What you do well, and the bonus that it adds to a test."))

    return Card(
        view_model,
        view_model.label("talents"),
        repeat(view_model, lambda: view_model.model.talents, lines, gap=1),
        beside=catalogue_button(view_model, "talents"),
        gap=2,
    )


def _check_button(
    view_model: CharacterViewModel, action_id: str, spec: CheckSpec, **params: object
) -> RollButton:
    tip = engine.action_named(view_model.game, action_id).hint
    return RollButton(
        spec.label, plain(spec.difficulty), partial(view_model.prepare, action_id, **params), tip=tip
    )


def _combat(view_model: CharacterViewModel) -> Card:
    def lines(weapons: tuple[Weapon, ...]) -> Iterator[QWidget]:
        for weapon in weapons:
            figures = joined([signed(weapon.bonus), weapon.damage], " · ")
            yield RollButton(weapon.title, figures, partial(view_model.prepare, "attack", weapon=weapon.id))
        if not weapons:
            yield RollButton(_("Without a weapon"), "", partial(view_model.prepare, "attack", unarmed=True))

    initiative = action_button(view_model, "initiative", look="quiet", icon="dices")
    initiative.setFixedHeight(px(22))
    return Card(
        view_model,
        _("Combat"),
        repeat(view_model, lambda: view_model.model.weapons, lines, gap=0),
        *(
            _check_button(view_model, "flee", spec, creature=creature)
            for creature, spec in _checks.FLEE_CHECKS.items()
        ),
        beside=initiative,
        gap=0,
    )


def _threats(view_model: CharacterViewModel) -> Card:
    def threat(path: str) -> QWidget:
        tick: QWidget = field(view_model, path)
        tick.setFont(font(Face.STRONG))
        tick.setFixedHeight(px(24))
        return tick

    def verdict(label: Text, path: str) -> QWidget:
        chip: DerivedButton = DerivedButton(view_model, f"disadvantage.{path}", lambda: chip.explain())
        chip.look = "warning"
        chip.set_words(label)
        chip.setFixedHeight(px(22))
        return shown_when(view_model, lambda: chip.value.value, chip)

    def stacked(*items: Item) -> tuple[QLayout, int]:
        return column(*items, None, gap=1), 1

    def divider() -> QWidget:
        line = Surface(fill=colours().line, radius=0)
        line.setFixedWidth(1)
        return line

    rounds = field(view_model, "blind_rounds")
    rounds.setFixedWidth(px(34))
    blind = action_button(
        view_model, "add_condition", str(BLINDNESS), look="quiet", icon="dices", condition="blinded"
    )
    blind.setAccessibleName(f"{rounds.accessibleName()} {blind.words}")
    blind.setFixedHeight(px(24))
    threats = row(
        stacked(
            threat("thirsty"),
            _check_button(view_model, "find_water", _checks.FIND_WATER),
            _check_button(view_model, "judge_water", _checks.JUDGE_WATER),
        ),
        divider(),
        stacked(
            row(rounds, Label(_("Blindness"), face=Face.STRONG), None, blind, gap=5),
            field(view_model, "roped"),
            _check_button(view_model, "find_bearings", _checks.FIND_BEARINGS),
        ),
        divider(),
        stacked(
            threat("in_darkness"),
            field(view_model, "other_light"),
            _check_button(view_model, "improvise_light", _checks.IMPROVISE_LIGHT),
        ),
        gap=8,
    )
    verdicts = row(
        verdict(_("Disadvantage on Physical"), "physique"),
        verdict(_("Disadvantage on sight"), "sight"),
        gap=4,
    )
    verdicts.addStrut(px(24))
    return Card(view_model, _("Threats"), threats, beside=verdicts)


def play_tab(view_model: CharacterViewModel) -> list[Item]:
    rolls: list[Item] = [_traits(view_model), (_talents(view_model), 1), _combat(view_model)]
    kit = Columns([lamp_card(view_model)], [(notebook_card(view_model), 1), compass_card(view_model)])
    return [
        (
            Columns(rolls, [(kit, 1), _threats(view_model), powers_card(view_model)], shares=(10, 21)),
            1,
        )
    ]
