"""Remakes the pictures in docs/fr/pictures, from the examples: `python -m tools.manual_pictures`."""

import os
import subprocess
import tempfile
from datetime import datetime
from pathlib import Path
from typing import cast

from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import desktop
from desktop._settings import Settings
from desktop._window.application import Application
from desktop._window.documents.open_file import OpenFile
from desktop._window.main_window import MainWindow
from rules._play.action import Request
from ui._board.board import Board
from ui._sheet.sheet import Sheet

FOLDER = Path(__file__).parent.parent / "docs" / "fr" / "pictures"


def save(window: MainWindow, name: str) -> None:
    QCursor.setPos(0, 760)
    QTest.qWait(2000)  # until it is saved, and nothing is marked as just changed
    window.grab().save(str(FOLDER / f"{name}.png"), quality=0)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    _application = QApplication(["feuillet", "-style", "Fusion"])
    with tempfile.TemporaryDirectory() as home:
        os.environ["FEUILLET_HOME"] = home
        application = Application(Settings(), "fr")
        application.start()
        window, workspace = application.window, application.state.workspace
        workspace.random.seed(4)
        workspace.now = lambda: datetime(2026, 3, 14, 21, 4)
        window.resize(1366, 740)
        window.commands.opening.example_party()
        board = cast(Board, window.view)
        controller = board.controller

        controller.show_sheet("ami")
        sheet = cast(Sheet, window.view)
        sheet.view_model.act("damage", amount=12)
        sheet.view_model.prepare("test", talent="geologie", difficulty=-2)
        save(window, "sheet")

        window.tabs.show_tab(cast(OpenFile, controller.document))
        controller.play("start_encounter", encounter=controller.party.encounters[0].id)
        rats = controller.party.foes
        board.fight.roll_initiative()
        assert window.dice.prepared
        window.dice.prepared.run()
        for rat, action, params in ((0, "afflict", {"condition": "brulure"}), (1, "damage", {"amount": 20})):
            workspace.attempt(controller.action(Request("character", action, (rats[rat].id,), params)))
        board.show_table()
        board.view.select(["terry"])
        board.type_amount()
        QTest.keyClicks(board.view, "21")
        save(window, "board")

        pdf = str(Path(home, "page.pdf"))
        desktop.main(
            [
                "pdf",
                str(cast(OpenFile, controller.documents["arthur"]).path),
                "-o",
                pdf,
                "--lang",
                "fr",
                "--paper",
                "a4",
            ]
        )
        subprocess.run(["pdftoppm", "-r", "80", "-png", "-singlefile", pdf, FOLDER / "page"], check=True)
        window.close()


if __name__ == "__main__":
    main()
