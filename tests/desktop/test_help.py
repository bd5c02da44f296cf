"""The manual in the window, the licences, and menus that stay short."""

import re
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from desktop._licences import licences
from desktop._window.dialogs.manual import ManualWindow, anchor, pages
from rules import game_ids
from tests.using import click, dialog_of, press, type_in
from ui._board.board import Board
from ui._resources import MANUAL

ROOT = Path(__file__).parents[2]


def shown_by_f1(window):
    """The page, and the line that it opened at."""
    window.activateWindow()
    press("F1")
    manual = next(each for each in window.findChildren(ManualWindow) if each.isVisible())
    found = manual.page.relative_to(MANUAL).as_posix(), manual.text.textCursor().block().text()
    assert manual.text.viewport().rect().contains(manual.text.cursorRect())
    manual.close()
    window.activateWindow()
    return found


def test_f1_opens_the_page_of_what_is_in_view(launch, qtbot):
    window = launch(guided=True)
    assert shown_by_f1(window) == ("premiers-pas.md", "Premiers pas")
    window.commands.opening.new_character("verne")
    assert shown_by_f1(window) == ("playing.md", "Un personnage")
    for game_id in game_ids():
        window.commands.opening.new_character(game_id, example=True)
        assert shown_by_f1(window)[0] == f"jeux/{game_id}.md"
    qtbot.waitUntil(window.isActiveWindow)
    press("Ctrl+R")
    assert shown_by_f1(window) == ("playing.md", "Les dés")
    window.commands.opening.example_party()
    assert isinstance(window.view, Board)
    pages = [("party.md", each) for each in ("La soirée", "La table", "Les adversaires")]
    pages += [("carnet.md", "Le carnet"), ("party.md", "Qui a quoi"), ("party.md", "La campagne")]
    for place, page in enumerate(pages):
        window.view.tabs.bar.setCurrentIndex(place)
        window.view.tabs.focus_page()
        assert shown_by_f1(window) == page
    window.commands.files.history()
    qtbot.waitUntil(dialog_of(window).isActiveWindow)
    assert shown_by_f1(dialog_of(window)) == ("fichiers.md", "Historique")


def test_links_search_and_going_back(launch, qtbot):
    window = launch()
    press("F1")
    manual = window.findChild(ManualWindow)
    manual.text.anchorClicked.emit(QUrl("fichiers.md#à-plusieurs-ordinateurs"))
    assert manual.text.textCursor().block().text() == "À plusieurs ordinateurs"
    click(manual._back)
    assert manual.page.name == "premiers-pas.md"
    click(manual.search)
    type_in("BOUSSOLE")
    assert manual.page.name == "verne.md" and "Boussole" in manual.text.textCursor().selectedText()


def test_every_section_that_is_pointed_to_exists():
    sources = [file for top in ("desktop", "ui") for file in (ROOT / top).rglob("*.py")]
    wanted = [
        (MANUAL, each)
        for file in sources
        for each in re.findall(r'"(\S+\.md#[\w-]+)"', file.read_text("utf-8"))
    ]
    for page in [ROOT / "README.md", *MANUAL.parent.rglob("*.md")]:
        links = re.findall(r"\]\(([^):]*#[^)]+)\)", page.read_text("utf-8"))
        wanted += [(page.parent, page.name * link.startswith("#") + link) for link in links]

    def exists(folder, link):
        name, section = link.split("#")
        return section in map(anchor, re.findall(r"(?m)^#+ (.*)", (folder / name).read_text("utf-8")))

    assert len(wanted) > 20 and [each for each in wanted if not exists(*each)] == []


@pytest.mark.parametrize("page", pages(), ids=lambda page: page.stem)
def test_the_players_pages_are_in_french(page):
    prose = re.sub(r"(?s)```.*?```|`.*?`", "", page.read_text("utf-8"))
    assert len(re.findall(r"\b(le|la|les)\b", prose)) > 5 * len(re.findall(r"\bthe\b", prose))


def test_about_shows_the_licence_of_everything_that_comes_with_feuillet(launch):
    texts = {name.lower().replace("-", "_"): text for name, text in licences().items()}
    libraries = (
        "pydantic pydantic_core typing_extensions platformdirs filelock jinja2 markupsafe pypdf pycryptodome"
    )
    for name in [
        "feuillet",
        "python",
        "openssl",
        "cinzel",
        "lucide",
        "charset_normalizer",
        *libraries.split(),
    ]:
        assert len(texts[name]) > 500, name
    assert all(texts.values()) and "pytest" not in texts
    window = launch()
    window.commands.program.about()
    about = dialog_of(window)
    about.parts.edited.emit("Qt")
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in about.text.toPlainText()


def test_menus_are_short_and_no_key_does_two_things(launch):
    bar = launch().menuBar()
    assert (
        max(sum(not each.isSeparator() for each in menu.actions()) for menu in bar.findChildren(QMenu)) <= 11
    )
    keys = Counter(key.toString() for action in bar.findChildren(QAction) for key in action.shortcuts())
    assert keys["Ctrl+,"] == max(keys.values()) == 1


def test_a_newcomer_sees_the_games_alone_until_there_is_something_to_list_or_roll(launch):
    window = launch()
    assert (window.library.isVisible(), window.dice.isVisible()) == (False, False)
    window.commands.opening.new_character("terry", example=True)
    assert (window.library.isVisible(), window.dice.isVisible()) == (True, True)
    window.commands.opening.welcome()
    assert (window.library.isVisible(), window.dice.isVisible()) == (True, False)
    press("Ctrl+R")
    assert window.dice.prepared.isVisible()


def test_the_menu_entries_that_the_manual_names_are_there(launch):
    def entries(menu, above=()):
        # Not by `action.menu()`, whose result PySide6 6.8 destroys.
        below = {each.title(): each for each in menu.findChildren(QMenu)}
        for action in menu.actions():
            yield (path := (*above, action.text().replace("&", "").removesuffix("…")))
            yield from entries(below[action.text()], path) if action.text() in below else ()

    window, offered = launch(language="fr"), set()
    for show in (
        lambda: window.commands.opening.new_character("ami", example=True),
        window.commands.opening.example_party,
    ):
        show()
        offered |= set(entries(window.menuBar()))
    text = "".join(page.read_text("utf-8") for page in MANUAL.rglob("*.md"))
    bold = re.findall(r"\*\*((?:Fichier|Édition|Jeu|Affichage|Aide) [›→].*?)…?\*\*", text)
    # What follows Réglages is in its dialog.
    named = {tuple(re.sub("(?<=Réglages).*", "", each).split(" › ")) for each in bold}
    assert len(named) > 10 and named - offered == set()


def test_each_rust_crate_is_named_with_a_licence_whose_terms_are_there():
    text = licences()["Rust crates"]
    terms = set(re.findall(r"---- (\S+) ----", text))
    crates = dict(re.findall(r"(?m)^(\S+) \d\S* \((.*)\), copyright ", text))
    assert "jiter" in crates and "Stefan Krah" in licences()["libmpdec"]
    assert [
        name for name, offered in crates.items() if terms.isdisjoint(re.findall(r"[\w.-]+", offered))
    ] == []
