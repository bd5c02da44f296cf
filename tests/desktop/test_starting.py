"""One window for each user, and what a failed start says."""

import errno
import json
import os
import subprocess
import sys
from importlib import metadata

import pytest

import desktop
from desktop._cli import inspecting
from desktop._window import one_instance
from desktop._window.one_instance import OneInstance

COMMAND = [sys.executable, "-m", "desktop"]


@pytest.fixture
def started(home, qtbot):
    """Starts the real program on a file, and waits until it has opened it."""
    running = []

    def start(file):
        running.append(subprocess.Popen([*COMMAND, file]))
        qtbot.waitUntil(lambda: str(file) in setting(home, "recent"), timeout=60_000)
        return running[-1]

    yield start
    for process in running:
        process.kill()
        process.wait()


def setting(home, name):
    try:
        return json.loads((home / "settings.json").read_bytes()).get(name, [])
    except OSError:
        return []


def test_a_second_start_opens_a_tab_in_the_first_and_a_crash_blocks_nothing(started, ida, cli, home, qtbot):
    for name in ("Zoé", "Bob"):
        cli("new", "terry", ida.with_name(f"{name}.json"))
    first = started(ida)
    subprocess.run([*COMMAND, "Zoé.json"], cwd=ida.parent, check=True, timeout=60)
    both = [str(ida), str(ida.with_name("Zoé.json"))]
    qtbot.waitUntil(lambda: setting(home, "tabs") == both, timeout=20_000)
    assert first.poll() is None
    first.kill()
    first.wait()
    assert started(ida.with_name("Bob.json")).poll() is None


def test_a_first_instance_that_is_stuck_blocks_nothing(home, ida, monkeypatch, qapp):
    monkeypatch.setattr(one_instance, "PATIENCE", 0.1)
    first, asked = OneInstance(), []
    assert not first.hand_over([], None)
    assert not OneInstance().hand_over([ida], None)
    first.asked.connect(lambda *request: asked.append(request))
    first.listen()
    assert asked == []  # or it would open there too, once the first wakes up
    first.release()


def test_a_second_start_brings_the_window_back_in_its_language(launch, ida):
    application = launch().application
    application.window.showMinimized()
    application.bring_up([ida], None)
    assert application.window.file.path == ida and not application.window.isMinimized()
    application.bring_up([], "fr")
    assert application.window.menuBar().actions()[0].text() == "&Fichier"


@pytest.mark.parametrize("broken", ["PySide6", "pydantic", "charset_normalizer"])
def test_a_failed_start_says_why_and_where_the_log_is(broken, home, tmp_path, ida):
    (home / "settings.json").write_text("{}")
    (tmp_path / f"{broken}.py").write_text("raise ImportError('DLL load failed')")
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "LANGUAGE": "fr"}
    done = subprocess.run(COMMAND, env=environment, capture_output=True, encoding="utf-8", timeout=60)
    log = home / "state" / "logs" / "errors.log"
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert all(each in done.stderr for each in ("n’a pas pu démarrer", "DLL load failed", str(log)))
    assert f"{broken}.py" in log.read_text("utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="there, Qt then waits on a message box of its own")
def test_so_does_a_qt_that_aborts(home):
    environment = os.environ | {"QT_QPA_PLATFORM": "none-such"}
    done = subprocess.run(COMMAND, env=environment, capture_output=True, encoding="utf-8", timeout=60)
    assert done.returncode and "could not start" in done.stderr
    assert "platform plugin" in (home / "state" / "logs" / "errors.log").read_text("utf-8")


def test_the_version_is_printed_without_a_window(capsys):
    assert desktop.main(["--version"]) == 0
    assert capsys.readouterr().out == f"Feuillet {metadata.version('feuillet')}\n"


def test_a_pipe_that_its_reader_closed_is_no_error(ida):
    with subprocess.Popen([*COMMAND, "show", ida], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_nor_is_it_as_windows_reports_it(ida, cli, monkeypatch):
    def write(_arguments):
        monkeypatch.setattr(sys, "platform", "win32")
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(inspecting, "run_show", write)
    monkeypatch.setattr("desktop._cli.main._discard_output", lambda: None)
    cli("show", ida)


def test_wildcards_that_the_shell_left_are_expanded(cli, tmp_path):
    (folder := tmp_path / "[table]").mkdir()
    for name in ("Ana", "Bob"):
        cli("new", "terry", folder / f"{name}.json")
    assert all(name in cli("check", folder / "*.json") for name in ("Ana.json", "Bob.json"))
    assert "*.txt" in cli("check", folder / "*.txt", status=1)
