"""A character's companions, each on a line atop the first tab: health, attacks and notes."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from rules._core import engine
from rules._core.actions import ActionKind, FollowUp
from rules._core.powers import stat_block_of
from rules._core.report_text import gauge_text, state_name
from rules._model import paths
from rules._model.character import Companion, companions_of, key_of
from rules._model.links import plain_text
from rules._model.text import _, joined
from ui._fonts import Face
from ui._language import tr
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, OneLine
from ui._widgets.layouts import row
from ui._widgets.menu_button import menu_button
from ui._widgets.panels import Surface
from ui._widgets.theme import colours, font, px

_MOST_ATTACKS = 2


def companion_lines(view_model: CharacterViewModel) -> Iterator[QWidget]:
    for companion in companions_of(view_model.model):
        yield _line(view_model, companion)


def _line(view_model: CharacterViewModel, companion: Companion) -> QWidget:
    character, game = companion.character, view_model.game
    path = f"{key_of(view_model.model, 'companions')}.{companion.id}"
    sheet = f"{path}.character"
    show_sheet = partial(view_model.workspace.sheet_wanted.emit, view_model.document, sheet)

    def remove() -> None:
        if view_model.change(
            _("Remove “{name}”", name=character.title), lambda each: paths.remove(each, path)
        ):
            view_model.workspace.undo_offered.emit(tr("“{name}” removed.", name=character.title))

    def list_commands(menu: QMenu) -> None:
        menu.addAction(tr("Open the sheet"), show_sheet)
        menu.addAction(tr("Remove"), remove)

    name = Button(character.title, show_sheet, look="quiet", icon="paw-print", tip=tr("Open the sheet"))
    name.setFont(font(Face.STRONG, 15))
    name.setMaximumWidth(px(190))
    vital = [each for each in game.summary(character).gauges if each.vital]
    is_down = any(each.left <= 0 for each in vital)
    health = Label(
        joined(map(gauge_text, vital[:2]), " · "),
        face=Face.STRONG,
        colour=colours().danger if is_down else "",
    )
    notes = OneLine(
        joined(
            [*map(state_name, engine.states_of(game, character)), plain_text(character.notes).strip()], " · "
        ),
        size=13,
    )
    notes.set_colour(colours().muted)
    block = stat_block_of(character)
    buttons = [
        Button(
            joined([move.label, move.figures if move.aimed else ""], " · "),
            partial(view_model.offer, alone, sheet),
            look="chip",
            tip=move.figures,
        )
        for move in [*block.attacks, *block.powers][:_MOST_ATTACKS]
        if (alone := engine.without_target(game, move))
    ]
    for kind in (ActionKind.DAMAGE, ActionKind.HEAL):
        if action := engine.action_for(game, kind):
            buttons.append(
                button := Button(
                    kind.label, partial(view_model.offer, FollowUp("", action.id), sheet), look="quiet"
                )
            )
            button.setAccessibleName(tr("{where}: {cause}", where=character.title, cause=kind))
    more = menu_button(character.title, list_commands, icon="ellipsis-vertical")
    return Surface(row(name, health, (notes, 1), *buttons, more, margin=3), edge=colours().line)
