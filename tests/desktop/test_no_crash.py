"""Long work never runs inside a dialog's signal, and a change of look leaves nothing of the old window."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QMetaMethod, QObject
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from tests.using import button, click, dialog_of, settle

# It needs the real event loop, which alone destroys a closed dialog, and a process that may crash.
EXPORTING = """
import sys, time
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog
from desktop._settings import Settings
from desktop._window.application import Application
from ui._paper.pagination import PrintedPage

file, out, way = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]
app, paint = QApplication([]), PrintedPage.paint
application = Application(Settings(), "en")
application.start([file])
window, told = application.window, []
window.workspace.noticed.connect(told.append)

def user():
    if way == "preview":
        window.commands.sharing.print_preview()
        yield
        preview = window.findChild(QDialog)
        preview.kind.pick("fillable")
        yield
        preview.export.click()
    elif way == "send":
        window.menus.send.trigger()
        window.findChild(QDialog).write.click()
    else:
        window.commands.sharing.export_pdf()
    yield
    PrintedPage.paint = lambda page, painter: (time.sleep(0.15), paint(page, painter))
    chooser = window.findChild(QFileDialog)
    chooser.selectedFiles = lambda: [str(out.parent if way == "send" else out)]
    QTimer.singleShot(0, chooser, lambda: chooser.done(QDialog.DialogCode.Accepted))
    QTimer.singleShot(600, lambda: application.state.zoom(1))
    while not told or application.window is window:
        yield
    application.state.stop()
    app.exit(0)

steps, timer = user(), QTimer(interval=100)
timer.timeout.connect(lambda: next(steps, None))
timer.start()
sys.exit(app.exec())
"""


@pytest.mark.parametrize("way", ["preview", "menu", "send"])
def test_a_slow_export_ends_with_its_file_even_if_the_look_changes_meanwhile(party_of, tmp_path, way):
    party, _files = party_of("terry", ["Ana", "Bor"])
    (out := tmp_path / "out").mkdir()
    done = subprocess.run(
        [sys.executable, "-c", EXPORTING, party, out / "Ana.pdf", way],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"MALLOC_PERTURB_": "165"},
        capture_output=True,
        text=True,
        timeout=180,
    )
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr
    assert (out / "Ana.pdf").read_bytes().startswith(b"%PDF")


def listeners(state):
    """How many slots each signal has, on all that outlives a window."""
    lasting = [state, state.workspace, state.workspace.stack, state.files, state.index, *state.files.all]
    methods = (
        (at, each, each.metaObject().method(number))
        for at, each in enumerate(lasting)
        for number in range(QObject.staticMetaObject.methodCount(), each.metaObject().methodCount())
    )
    return {
        (at, name := bytes(method.methodSignature().data()).decode()): each.receivers(f"2{name}")
        for at, each, method in methods
        if method.methodType() == QMetaMethod.MethodType.Signal
    }


def change_look(application, qtbot, **look):
    old = application.window
    application.state.change_look(**look)
    qtbot.waitUntil(lambda: application.window is not old)
    application.window.activateWindow()
    for _round in range(3):
        settle()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not isValid(old)
    return application.window


@pytest.fixture
def board(party_of, cli, launch):
    party, files = party_of("terry", ["Ana"])
    cli("do", party, "add_foe", "game=terry", "name=Loup", "count=2")
    window = launch(files[0], party)
    window.view.show_table()
    click(button(window, "Players' screen"))
    return window


def test_a_change_of_look_leaves_nothing_listening_and_keeps_the_players_screen(board, qtbot):
    application, screen = board.application, board.view.controller.players_screen
    change_look(application, qtbot, text_size=110)
    before = listeners(application.state)
    change_look(application, qtbot, theme="dark")
    window = change_look(application, qtbot, language="fr")
    assert listeners(application.state) == before
    assert window.view.view.isVisible(), "the table is still the part in view"
    window.view.controller.play("remove", [window.file.value.foes[0].id])
    assert screen.isVisible() and screen is window.view.controller.players_screen
    assert [row.name for row in screen.seen.rows] == ["Ana", "Loup 2"]


def test_a_change_of_look_waits_for_an_open_question(board, qtbot):
    board.commands.files.show_bin()
    board.state.change_look(theme="dark")
    settle()
    assert board.application.window is board
    dialog_of(board).activateWindow()
    click(dialog_of(board).leave)
    qtbot.waitUntil(lambda: board.application.window is not board)


def test_the_players_screen_steps_aside_while_its_monitor_is_unplugged(board, qapp):
    screen = board.view.controller.players_screen
    screen.showFullScreen()
    qapp.screenRemoved.emit(screen.screen())
    assert not screen.isVisible()
    qapp.screenAdded.emit(screen.screen())
    assert screen.isVisible() and screen.isFullScreen()
