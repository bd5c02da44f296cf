"""Measures Feuillet beside a bare program, in interleaved runs: `python -m tools.benchmark [--runs N]`.

It needs a display, such as `xvfb-run -s "-screen 0 1366x768x24"`, and Linux or macOS for peak memory.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from desktop._game_files import offer_installed_games, shipped_ids
from desktop._storage.examples import example_character
from desktop._storage.file_format import encode
from rules import game_ids

PYTHON = sys.executable
MEGABYTE = 1024 * 1024 if sys.platform == "darwin" else 1024

GAMES = (*game_ids(), *shipped_ids())


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.samples: dict[str, list[float]] = defaultdict(list)
        for game_id in GAMES:
            (folder / f"{game_id}.json").write_bytes(encode(example_character(game_id)))
        for count in (10, 1000):
            (library := folder / f"home-{count}" / "library").mkdir(parents=True)
            for index in range(count):
                (library / f"{index}.json").write_bytes(encode(example_character(game_ids()[index % 5])))

    def run(self, name: str, *words: object, home: str = "") -> str:
        """Times the whole process, and notes its peak memory."""
        with tempfile.TemporaryDirectory(dir=self.folder) as fresh:
            environment = os.environ | {"FEUILLET_HOME": str(self.folder / (home or fresh)), "LANGUAGE": "fr"}
            environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
            start = time.perf_counter()
            with subprocess.Popen(
                [PYTHON, *map(str, words)], env=environment, stdout=subprocess.PIPE, text=True
            ) as process:
                assert process.stdout
                printed = process.stdout.read()
                _pid, status, usage = os.wait4(process.pid, 0)
            self.samples[name].append((time.perf_counter() - start) * 1000)
        if status:
            raise SystemExit(f"{name} failed")
        self.samples[f"{name} memory"].append(usage.ru_maxrss / MEGABYTE)
        return printed

    def processes(self) -> None:
        self.run("floor", "-m", "tools.floor")
        for game_id in GAMES:
            file = self.folder / f"{game_id}.json"
            self.run(f"start {game_id}", "-m", "tools.first_paint", file, home=f"home-{game_id}")
            self.run(f"pdf {game_id}", "-m", "desktop", "pdf", file, "-o", self.folder / "sheet.pdf")
            self.run(f"get {game_id}", "-m", "desktop", "get", file, "name", "states", "derived")
        for count in (10, 1000):
            file = self.folder / f"home-{count}" / "library" / "0.json"
            self.run(f"library {count}", "-m", "tools.first_paint", file, home=f"home-{count}")

    def windows(self) -> None:
        self.samples["repaint"].append(float(self.run("", "-m", "tools.floor", "--repaint")))
        for kind, argument in [*(("sheet", each) for each in GAMES), ("scale", "1"), ("scale", "10")]:
            for name, value in json.loads(self.run("", "-m", "tools.in_the_window", kind, argument)).items():
                self.samples[f"{name} {argument}"].append(value)

    def rows(self) -> list[tuple[str, str, str, float, str]]:
        """Each measure's title, its samples' name, that of its reference, its target and its unit."""
        per_game = [
            ("Start to a painted sheet", "start {}", "floor", 1.6, "ms"),
            ("Peak memory then", "start {} memory", "floor memory", 1.6, "MB"),
            ("An edit, repainted (95th percentile)", "edit {}", "repaint", 3, "ms"),
            ("Odds after changing a modifier", "odds {}", "repaint", 3, "ms"),
            ("`feuillet pdf`", "pdf {}", "floor", 1.5, "ms"),
            ("`feuillet get`", "get {}", "floor", 0.7, "ms"),
        ]
        sizes = {
            "party": "80 members against 8",
            "rows": "500 rows against 50",
            "log": "10,000 records against 1,000",
        }
        return [
            *(
                (f"{title}, {each}", name.format(each), reference, target, unit)
                for title, name, reference, target, unit in per_game
                for each in GAMES
            ),
            *(
                (
                    f"{title}, {each} against the five's median",
                    f"{name} {each}",
                    f"{name} of the five",
                    1.1,
                    "ms",
                )
                for title, name in (("Start", "start"), ("An edit", "edit"))
                for each in shipped_ids()
            ),
            ("Start with 1,000 characters against 10", "library 1000", "library 10", 1.2, "ms"),
            *(
                (f"Opening {words}", f"{name} open 10", f"{name} open 1", 3 if name == "log" else 10, "ms")
                for name, words in sizes.items()
            ),
            (f"Saving an action, {sizes['log']}", "log save 10", "log save 1", 3, "ms"),
            *(
                (f"Slowest key, {words}", f"{name} typing 10", f"{name} typing 1", 10, "ms")
                for name, words in sizes.items()
            ),
        ]

    def report(self) -> None:
        for name in ("start", "edit"):
            self.samples[f"{name} of the five"] = [
                one for each in game_ids() for one in self.samples.get(f"{name} {each}", ())
            ]
        print("| Measure | Median | Reference | Ratio | Target |\n|---|--:|--:|--:|--:|")
        for title, name, reference, target, unit in self.rows():
            if name in self.samples:
                ours, theirs = (
                    statistics.median(self.samples[name]),
                    statistics.median(self.samples[reference]),
                )
                missed = " **missed**" if ours / theirs > target else ""
                cells = [title, f"{ours:.1f} {unit}", f"{theirs:.1f} {unit}", f"{ours / theirs:.2f}{missed}"]
                print(f"| {' | '.join(cells)} | {target:g} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--only", choices=["processes", "windows"])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        bench.processes()  # fills the caches of bytecode and fonts
        bench.samples.clear()
        for _run in range(arguments.runs):
            for part in [arguments.only] if arguments.only else ["processes", "windows"]:
                getattr(bench, part)()
        bench.report()


if __name__ == "__main__":
    offer_installed_games()
    main()
