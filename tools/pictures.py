"""Pictures of a game's sheet, to judge it by eye: `python -m tools.pictures GAME FOLDER`.

It saves the window on each step of a new character, on each tab and with the main test prepared, then each
page of each kind of PDF (through pdftoppm). Run it under a display, such as
`xvfb-run -s "-screen 0 1366x768x24"`.
"""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import desktop
from desktop._game_files import offer_installed_games
from desktop._settings import Settings
from desktop._window.application import Application
from rules._core import engine
from rules._core.actions import ActionKind
from ui._guide.choice_cards import ChoiceCard


def save_screens(file: Path, stem: Path, arguments: argparse.Namespace) -> None:
    settings = Settings()
    settings.update(theme="dark" if arguments.dark else "light", text_size=arguments.text)
    application = Application(settings, arguments.lang)
    application.start([file])
    window = application.window
    window.resize(arguments.width, 740)  # what a title bar leaves of 768
    sheet: Any = window.view
    if guide := sheet.guide:
        guide.page(0).findChild(ChoiceCard).click()
        for index in range(len(guide.steps)):
            guide.show_step(index)
            QTest.qWait(300)
            window.grab().save(f"{stem}-step{index + 1}.png")
        guide.next.click()
    for index in range(sheet.tabs.bar.count()):
        sheet.tabs.bar.setCurrentIndex(index)
        if index == 0 and (test := engine.action_for(sheet.view_model.game, ActionKind.TEST)):
            sheet.view_model.prepare(arguments.action or test.id)
        QTest.qWait(400)
        window.grab().save(f"{stem}-tab{index + 1}.png")
        hidden = sheet.tabs.page(index).verticalScrollBar().maximum()
        print(f"{stem}-tab{index + 1}.png", f"(scrolls by {hidden} pixels)" if hidden else "")
    window.close()


def save_pages(file: Path, stem: Path, arguments: argparse.Namespace) -> None:
    kinds = {"filled": [str(file)], "pencil": [str(file), "--pencil"], "blank": ["--blank", arguments.game]}
    for kind, words in kinds.items():
        pdf = f"{stem}-{kind}.pdf"
        if (
            desktop.main(["pdf", *words, "-o", pdf, "--paper", arguments.paper, "--lang", arguments.lang])
            == 0
        ):
            for old in stem.parent.glob(f"{stem.name}-{kind}-*.png"):
                old.unlink()
            subprocess.run(
                ["pdftoppm", "-r", "90", "-png", *["-gray"] * arguments.dark, pdf, f"{stem}-{kind}"],
                check=True,
            )
            print(*sorted(stem.parent.glob(f"{stem.name}-{kind}-*.png")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=["screen", "paper"])
    parser.add_argument("--new", action="store_true", help="a new character rather than the example")
    parser.add_argument("--set", nargs="+", default=[], metavar="PATH=VALUE")
    parser.add_argument("--action", help="the action to prepare")
    parser.add_argument("--dark", action="store_true", help="the dark theme, and pages in grey")
    parser.add_argument("--lang", default="fr")
    parser.add_argument("--paper", default="a4")
    parser.add_argument("--width", type=int, default=1366)
    parser.add_argument("--text", type=int, default=100, help="the size of text, as a percentage")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    _application = QApplication(["feuillet", "-style", "Fusion"])
    with tempfile.TemporaryDirectory() as home:
        os.environ["FEUILLET_HOME"] = home
        file = Path(home, "library", "sheet.json")
        file.parent.mkdir()
        desktop.main(["new", arguments.game, str(file), *([] if arguments.new else ["--example"])])
        if arguments.set:
            desktop.main(["set", str(file), *arguments.set])
        if arguments.only != "paper":
            save_screens(file, arguments.folder / arguments.game, arguments)
        if arguments.only != "screen":
            save_pages(file, arguments.folder / arguments.game, arguments)


if __name__ == "__main__":
    offer_installed_games()
    main()
