"""Gives a built program work for each library that it loads late, since a bundle may lack one unseen."""

import os
import subprocess
import tempfile
from pathlib import Path

from openpyxl import Workbook

from desktop._game_files import shipped_ids
from rules import game_ids


def try_out(program: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def run(*words: str) -> None:
            environment = os.environ | {"FEUILLET_HOME": str(folder / "home")}
            done = subprocess.run([program, *words], cwd=folder, env=environment, capture_output=True)
            if done.returncode:
                logs = (each.read_bytes() for each in folder.rglob("errors.log"))
                cause = b"\n".join([done.stderr, *logs]).decode(errors="replace")
                raise SystemExit(f"The built program failed at `{' '.join(words)}`:\n{cause}")

        for game_id in (*game_ids(), *shipped_ids()):
            run("new", game_id, f"{game_id}.json", "--example")
            run("catalogue", game_id)
        run("html", "terry.json", "-o", "page.html")
        run("pdf", "terry.json", "--fillable", "-o", "form.pdf")
        run("import", "form.pdf", "--into", "terry.json")
        _write_workbook(folder / "items.xlsx")
        run("catalogue", "terry", "inventory", "--import", "items.xlsx")


def _write_workbook(path: Path) -> None:
    book = Workbook()
    for row in (["name"], ["Lantern"]):
        book.worksheets[0].append(row)
    book.save(path)
