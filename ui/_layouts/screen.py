"""Builds the sheet of any game."""

from importlib import import_module
from typing import TYPE_CHECKING

from rules._core.game import Game
from rules._model.character import Character
from ui._model.view_model import CharacterViewModel
from ui._sheet.layout import Screen
from ui._sheet.sheet import Sheet

if TYPE_CHECKING:  # Paper loads at the first printing, not at the start.
    from ui._paper.pagination import PrintedPage, PrintOptions


def screen_of(game: Game[Character]) -> Screen:
    if game.file:
        from ui._arranged.screen import screen_for

        return screen_for(game)
    screen: Screen = import_module(f"ui._games.{game.id}.screen").SCREEN
    return screen


def build_sheet(view_model: CharacterViewModel) -> Sheet:
    def lay_out_pages(options: "PrintOptions") -> "list[PrintedPage]":
        from ui._layouts.paper import character_pages

        return character_pages(view_model.game, view_model.model, options)

    view_model.lay_out_pages = lay_out_pages
    return Sheet(view_model, screen_of(view_model.game))
