import errno
import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from desktop._storage import disk
from desktop._window.documents import open_file, open_files
from ui._board import party_controller

FIRST_RELEASE = "42c4dde"


@pytest.fixture
def brisk(monkeypatch):
    monkeypatch.setattr(open_file, "SAVE_DELAY_MS", 20)
    monkeypatch.setattr(open_file, "GRACE_SECONDS", 0.3)
    monkeypatch.setattr(open_files, "WATCH_MS", 20)
    monkeypatch.setattr(party_controller, "_RETRY_MS", 20)


@pytest.fixture
def full_disk(monkeypatch, ida):
    """Writes to the library fail while the list that it returns is not empty."""
    real, full = disk.write_whole, [True]

    def write(path, *args, **options):
        if full and path.parent == ida.parent:
            raise OSError(errno.ENOSPC, "full")
        real(path, *args, **options)

    monkeypatch.setattr(disk, "write_whole", write)
    return full


@pytest.fixture
def party_of(cli, tmp_path):
    """Makes a file for each name with these settings, and returns the party's file and theirs."""

    def make(game, names, *settings):
        (tmp_path / "players").mkdir(exist_ok=True)
        files = [tmp_path / "players" / f"{name}.json" for name in names]
        for file in files:
            cli("new", game, file, "--name", file.stem)
            cli("set", file, "creating=false", *settings)
        cli("party", "new", party := tmp_path / "party.json", *files)
        return party, files

    return make


@pytest.fixture(scope="session")
def first_release_source(tmp_path_factory):
    command = ["git", "archive", FIRST_RELEASE, "desktop", "ui", "rules", "resources"]
    try:
        archive = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("it needs git and the project's history")
    folder = tmp_path_factory.mktemp("first-release")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


@pytest.fixture
def first_release(first_release_source, tmp_path):
    """Runs a command of the first release, on another computer; or a script of its, with `script`."""

    def run(*words, script=None, home=tmp_path / "old-home"):
        program = ["-c", script] if script else ["-m", "desktop"]
        done = subprocess.run(
            [sys.executable, *program, *map(str, words)],
            cwd=first_release_source,
            env=os.environ | {"FEUILLET_HOME": str(home), "PYTHONPATH": str(first_release_source)},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run
