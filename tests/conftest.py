import os
from contextlib import contextmanager
from types import SimpleNamespace

from desktop._folders import state_folder

# Before Qt loads: the tests need no display, and give the same results on any desktop.
os.environ["QT_QPA_PLATFORM"] = "offscreen"

import pytest
from hypothesis import settings
from PySide6.QtCore import QEvent

import desktop
from desktop._game_files import offer_installed_games
from desktop._settings import Settings
from desktop._storage.examples import example_character
from desktop._window.application import Application
from ui._dice.panel import DicePanel
from ui._language import set_language
from ui._layouts.screen import build_sheet
from ui._model import view_model as view_models
from ui._model.document import CharacterDocument
from ui._model.view_model import CharacterViewModel
from ui._model.workspace import Workspace
from ui._widgets.layouts import boxed, row
from ui._widgets.theme import apply_theme

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")
offer_installed_games()


@pytest.fixture(scope="session")
def qapp_args():
    return ["feuillet", "-style", "Fusion"]


@pytest.fixture(autouse=True)
def no_widget_is_left(home, qapp):
    """Python may destroy a widget without a parent at any moment, even while Qt goes through them all.

    With `qapp` in every test, `feuillet pdf` never starts an application that cannot have widgets.
    """
    yield
    for _round in range(2):  # the players' screen goes after its board
        qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    left = [each for each in qapp.topLevelWidgets() if each.parent() is None]
    names = [(type(each).__name__, each.accessibleName()) for each in left]
    for each in left:  # so that only this test fails
        each.deleteLater()
    assert names == [], "widgets that were made but never given a parent"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has its own library, settings and state, in English."""
    monkeypatch.setenv("FEUILLET_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    set_language("en")
    return tmp_path / "home"


@pytest.fixture
def allow_steps(monkeypatch):
    """Most tests play a blank character on its sheet: it opens on the steps only with `guided=True`."""
    real = view_models.is_untouched
    return lambda guided: monkeypatch.setattr(view_models, "is_untouched", lambda each: guided and real(each))


@pytest.fixture
def sheet_of(qtbot, qapp, allow_steps):
    """`sheet_of("ami")` shows the example's sheet, or that of a given character, beside the dice panel.

    It returns `.sheet`, `.view_model` (with the character as `.model`), `.panel`, `.workspace` and `.window`.
    """
    shown = []

    def show(game_id, character=None, *, guided=False):
        allow_steps(guided)
        apply_theme(qapp)
        workspace = Workspace()
        view_model = CharacterViewModel(
            workspace, CharacterDocument(character or example_character(game_id).value)
        )
        sheet, panel = build_sheet(view_model), DicePanel(workspace)
        panel.setFixedWidth(290)
        window = boxed(row((sheet, 1), panel, gap=0))
        qtbot.addWidget(window)
        window.resize(1366 - 192, 684)  # what the library, the menus and the tabs leave
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        shown.append(
            SimpleNamespace(
                sheet=sheet, view_model=view_model, panel=panel, workspace=workspace, window=window
            )
        )
        return shown[-1]

    yield show


@pytest.fixture
def launch(qtbot, allow_steps):
    """`launch(*files)` starts the whole application and returns its window."""
    started = []

    def start(*files, language=None, guided=False):
        allow_steps(guided)
        application = Application(Settings(), language)
        started.append(application)
        application.start(files)
        application.window.resize(1366, 740)
        application.window.activateWindow()
        qtbot.waitUntil(lambda: application.state.index.scanned and application.window.isActiveWindow())
        application.window.application = application
        return application.window

    yield start
    for application in started:
        application.state.stop()
        application.window.hide()
        application.window.deleteLater()
        application.deleteLater()


@pytest.fixture
def cli(capsys):
    """`cli("get", file, "name")` runs a command, checks its status, and returns what it printed."""

    def run(*words, status=0):
        found = desktop.main([str(word) for word in words])
        printed = capsys.readouterr()
        assert "unexpected" not in printed.err, (state_folder("logs") / "errors.log").read_text("utf-8")[
            -900:
        ]
        assert found == status, printed.err
        assert printed.err or not status
        return printed.err if status else printed.out

    return run


@pytest.fixture
def ida(cli, home):
    """The file of a new AMI character, in the library."""
    (home / "library").mkdir(parents=True, exist_ok=True)
    cli("new", "ami", home / "library" / "Ida.json", "--name", "Ida")
    return home / "library" / "Ida.json"


@pytest.fixture
def elsewhere(monkeypatch, tmp_path):
    """`with elsewhere():` runs as another computer, with its own history."""

    @contextmanager
    def other_computer():
        with monkeypatch.context() as patch:
            patch.setenv("FEUILLET_HOME", str(tmp_path / "other-home"))
            yield

    return other_computer
