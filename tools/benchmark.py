"""Measures Feuillet beside a bare program: `python -m tools.benchmark [--runs N]`.

It needs a display, such as `xvfb-run -s "-screen 0 1366x768x24"`, and Linux or macOS for peak memory.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import NamedTuple

from desktop._game_files import TEMPLATE, offer_installed_games, shipped_ids
from desktop._storage.examples import example_character
from desktop._storage.file_format import encode
from rules import game_ids

MEGABYTE = 1024 * 1024 if sys.platform == "darwin" else 1024
GAMES = (*game_ids(), *shipped_ids())
# Each measure's title and target. First those made in every game, then those made once.
PER_GAME = {
    "start": ("Start, to the painted sheet", 1.3),
    "memory": ("Peak memory then", 1.35),
    "pdf": ("`feuillet pdf`", 1.2),
    "get": ("`feuillet get`", 0.55),
    "edit": ("An edit (95th percentile)", 2),
    "usual edit": ("An edit (median)", 2),
    "save": ("A save, on the window's thread", 2),
    "odds": ("Odds after a change", 3),
    "rows open": ("500 rows in every list against 50: opening every tab", 10),
    "rows edit": ("The same: an edit", 10),
    "rows pdf": ("The same: `pdf`", 10),
    "word pdf": ("A word of 500,000 letters against 50,000: `pdf`", 10),
}
ONCE = {
    "files start": ("Start: the three game files against the five games", 1.1),
    "files edit": ("An edit: the same", 1.1),
    "library": ("Start with 1,000 characters against 10", 1.2),
    "party open": ("Opening 80 members against 8", 10),
    "party typing": ("Slowest key, the same", 10),
    "log open": ("Opening 10,000 records against 1,000", 3),
    "log save": ("Saving an action, the same", 3),
    "log typing": ("Slowest key, the same", 10),
    "catalogue start": ("A game file with 5,000 entries against 50: the start", 1.2),
    "catalogue edit": ("The same: an edit", 1.2),
    "lore open": ("A notebook of 2,000 entries and 200 pictures against 200 and 20: opening", 3),
    "lore search": ("The same: a key of the search", 3),
    "lore save": ("The same: saving an action", 3),
    "forecast attack": ("A forecast's attack against a recorded one", 0.5),
    "forecast typing": ("A key typed during a forecast against its usual time", 2),
}


class Run(NamedTuple):
    printed: str
    launched: float
    whole: float  # milliseconds, to the process's end
    megabytes: float

    @property
    def to_paint(self) -> float:
        return (float(self.printed) - self.launched) * 1000


class Bench:
    """A machine's speed drifts, so each figure is paired with a reference measured just before it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.pairs: dict[tuple[str, str], list[tuple[float, float]]] = defaultdict(list)
        for game_id in GAMES:
            (folder / f"{game_id}.json").write_bytes(encode(example_character(game_id)))
        for count in (10, 1000):
            (library := folder / f"home-{count}" / "library").mkdir(parents=True)
            for index in range(count):
                (library / f"{index}.json").write_bytes(encode(example_character(game_ids()[index % 5])))

    def run(self, module: str, *words: object, home: str = "") -> Run:
        with tempfile.TemporaryDirectory(dir=self.folder) as fresh:
            environment = os.environ | {"FEUILLET_HOME": str(self.folder / (home or fresh)), "LANGUAGE": "fr"}
            environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
            command, start = [sys.executable, "-m", module, *map(str, words)], time.monotonic()
            with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
                assert process.stdout
                printed = process.stdout.read()
                _pid, status, usage = os.wait4(process.pid, 0)
            whole = (time.monotonic() - start) * 1000
        if status:
            raise SystemExit(f"{' '.join(command)} failed")
        return Run(printed, start, whole, usage.ru_maxrss / MEGABYTE)

    def processes(self) -> None:
        for game_id in GAMES:
            file, floor = self.folder / f"{game_id}.json", self.run("tools.floor")
            start = self.run("tools.first_paint", file, home=f"home-{game_id}")
            self.pairs["start", game_id].append((start.to_paint, floor.to_paint))
            self.pairs["memory", game_id].append((start.megabytes, floor.megabytes))
            pdf, floor = (
                self.run("desktop", "pdf", file, "-o", self.folder / "x.pdf"),
                self.run("tools.floor"),
            )
            get = self.run("desktop", "get", file, "name", "states", "derived")
            self.pairs["pdf", game_id].append((pdf.whole, floor.whole))
            self.pairs["get", game_id].append((get.whole, floor.whole))
        few, many = (
            self.run("tools.first_paint", self.folder / home / "library" / "0.json", home=home).to_paint
            for home in ("home-10", "home-1000")
        )
        self.pairs["library", ""].append((many, few))

    def windows(self) -> None:
        for game_id in GAMES:
            repaint = float(self.run("tools.floor", "--repaint").printed)
            for name, value in self._in_the_window("sheet", game_id).items():
                self.pairs[name, game_id].append((value, repaint))

    def campaigns(self) -> None:
        self._ten_times("", "campaign")

    def notebooks(self) -> None:
        self._ten_times("", "notebook")
        measured = self._in_the_window("forecast")
        for name in ("attack", "typing"):
            self.pairs[f"forecast {name}", ""].append(
                (measured[f"forecast {name}"], measured[f"usual {name}"])
            )

    def catalogues(self) -> None:
        starts, edits = [], []
        for entries in (5000, 50):
            home = f"entries-{entries}"
            if not (hero := self.folder / f"{home}.json").exists():
                self.run(
                    "desktop",
                    "game",
                    "add",
                    _game_of_size(self.folder / f"{home}-source", entries),
                    home=home,
                )
                self.run("desktop", "new", "my_game", hero, "--example", home=home)
            starts.append(self.run("tools.first_paint", hero, home=home).to_paint)
            edits.append(
                json.loads(self.run("tools.in_the_window", "sheet", "my_game", home=home).printed)[
                    "usual edit"
                ]
            )
        self.pairs["catalogue start", ""].append((starts[0], starts[1]))
        self.pairs["catalogue edit", ""].append((edits[0], edits[1]))

    def sizes(self) -> None:
        for game_id in GAMES:
            self._ten_times(game_id, "lists", game_id)

    def report(self) -> None:
        for name in ("start", "edit"):
            if (name, GAMES[0]) in self.pairs:
                files, five = (
                    median(ours for each in games for ours, _floor in self.pairs[name, each])
                    for games in (shipped_ids(), game_ids())
                )
                self.pairs[f"files {name}", ""].append((files, five))
        print(
            f"| Measure | Target | {' | '.join(GAMES)} | Ours | Reference |\n|---|{'--:|' * (len(GAMES) + 3)}"
        )
        self._print_rows(PER_GAME, GAMES)
        print("\n| Measure | Target | Ratio | Ours | Reference |\n|---|--:|--:|--:|--:|")
        self._print_rows(ONCE, ("",))

    def _print_rows(self, measures: dict[str, tuple[str, float]], games: tuple[str, ...]) -> None:
        for name, (title, target) in measures.items():
            if (name, games[0]) in self.pairs:
                ratios = [median(ours / theirs for ours, theirs in self.pairs[name, each]) for each in games]
                cells = [f"{each:.2f}{' **missed**' * (round(each, 2) > target)}" for each in ratios]
                sides = zip(*(pair for each in games for pair in self.pairs[name, each]), strict=True)
                cells += [f"{median(side):.1f} {'MB' if name == 'memory' else 'ms'}" for side in sides]
                print(f"| {title} | {target:g} | {' | '.join(cells)} |")

    def _ten_times(self, game_id: str, *words: str) -> None:
        small, large = (self._in_the_window(*words, times) for times in ("1", "10"))
        for name, value in large.items():
            self.pairs[name, game_id].append((value, small[name]))

    def _in_the_window(self, *words: str) -> dict[str, float]:
        measured: dict[str, float] = json.loads(self.run("tools.in_the_window", *words).printed)
        return measured


def _game_of_size(folder: Path, entries: int) -> Path:
    """Write the template with a catalogue file. Its example holds five entries, each with an effect."""
    folder.mkdir()
    about = "Un long texte. " * 40
    lines = (
        f'item{at} = {{ name = "Objet {at}", about = "{about}", effects.health_max = "body" }}'
        for at in range(entries)
    )
    (folder / "gear.toml").write_text("\n".join(["[catalogue.gear]", *lines]), "utf-8")
    text = TEMPLATE.read_text("utf-8").replace("\nformat = 2", '\nformat = 2\ninclude = ["gear.toml"]')
    (path := folder / "game.toml").write_text(
        f"{text}take.gear = {[f'item{at}' for at in range(5)]}\n", "utf-8"
    )
    return path


def main() -> None:
    parts = ["processes", "windows", "campaigns", "notebooks", "catalogues", "sizes"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=15)
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        bench.run(
            "tools.first_paint", Path(folder) / f"{GAMES[0]}.json"
        )  # It fills the caches of bytecode and fonts.
        if arguments.only in (None, "processes"):
            bench.processes()
        bench.pairs.clear()
        for run in range(arguments.runs):
            for part in [arguments.only] if arguments.only else parts:
                if part != "sizes" or run % 5 == 0:  # it is long
                    getattr(bench, part)()
        bench.report()


if __name__ == "__main__":
    offer_installed_games()
    main()
