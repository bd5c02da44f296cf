"""Lays out the pages of a character of any game."""

from importlib import import_module

from rules._core.game import Game
from rules._core.withholding import choices_in_arrangement, for_printing
from rules._model.character import Character, lore_of
from rules._model.text import Text, one_line
from ui._language import translate
from ui._paper.common_sections import OWN_SECTIONS, companions
from ui._paper.containers import stack
from ui._paper.layout import Block, PageContext, Paper, PaperSection
from ui._paper.pagination import PrintedPage, PrintOptions, printed_pages


def paper_of(game: Game[Character]) -> Paper:
    if game.file:
        from ui._arranged.paper import paper_for

        return paper_for(game)
    paper: Paper = import_module(f"ui._games.{game.id}.paper").PAPER
    return paper


def sections_of(game: Game[Character]) -> list[PaperSection]:
    return [*paper_of(game).sections, *OWN_SECTIONS]


def choices_of(game: Game[Character]) -> dict[str, Text]:
    """List by id all that can be left out of the pages."""
    printed = {"portrait", "player", "rules", *(section.id for section in sections_of(game))}
    return {key: label for key, label in choices_in_arrangement(game).items() if key in printed}


def character_pages(game: Game[Character], character: Character, job: PrintOptions) -> list[PrintedPage]:
    paper = paper_of(game)
    character = game.character() if job.kind == "blank" else for_printing(character, job.without, translate)
    is_faceless = job.kind != "blank" and not character.portrait
    without = (*job.without, "portrait") if is_faceless else job.without
    page = PageContext(game, character, job.kind, paper.ornament, game.info.accent, without)
    chosen = [section for section in sections_of(game) if section.id not in job.without]
    gear = (each.build(page) for each in chosen if each.id in paper.gear)
    first = stack(paper.play(page), *gear, paper.rules(page), gap=5)
    others = (each.build(page) for each in chosen if each.id not in paper.gear)
    further = stack(companions(page), *others, _notebook(character))
    if paper.runs_on:
        first, further = stack(first, further), stack()
    return printed_pages(page, first, further, one_line(character.name).strip() or game.info.title, job)


def _notebook(character: Character) -> Block | None:
    if not lore_of(character):
        return None
    from ui._paper.notebook_pages import notebook_sections

    return notebook_sections(lore_of(character))
