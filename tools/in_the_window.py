"""The benchmark's measures that need an open window. It prints them as JSON, in milliseconds.

It takes `sheet GAME`, `lists GAME TIMES`, `campaign TIMES`, `notebook TIMES` or `forecast`.
"""

import base64
import json
import random
import statistics
import sys
import time
from collections.abc import Callable
from datetime import datetime
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

import desktop
from desktop._game_files import offer_installed_games
from desktop._settings import Settings
from desktop._storage import examples, library, party_pictures
from desktop._storage.file_format import FileContent, encode
from desktop._storage.parties import load_members, loaded_party, new_party
from desktop._window.application import Application
from rules import game_ids
from rules._core import engine
from rules._core.actions import ActionKind
from rules._core.context import RandomDice
from rules._model.character import Character
from rules._model.field_types import field_types_of
from rules._party.loaded_party import Participant
from rules._party.party import Party, PartyLore
from rules._play.action import Request
from rules._play.forecast import Forecaster
from tools.samples import with_rows
from ui._blocks.binding import paths_under
from ui._board.board import FOES
from ui._board.forecast_panel import ForecastPanel
from ui._clock import runner_at
from ui._notebook.notebook_tab import NotebookTab
from ui._widgets.editors import usual_value
from ui._widgets.number_entry import NumberEntry


def timed(step: Callable[[], object]) -> float:
    """Until the step's effects are laid out and painted."""
    start = time.perf_counter()
    step()
    for _round in range(3):
        QApplication.processEvents()
    return (time.perf_counter() - start) * 1000


def percentile(times: list[float], share: float = 0.95) -> float:
    return sorted(times)[round(share * (len(times) - 1))]


def opened(stored: FileContent) -> Any:
    application = Application(Settings(), "fr")
    application.start([library.add(application.state.settings.library, "sheet", stored).path])
    application.window.resize(1366, 768)
    application.window.activateWindow()
    QTest.qWait(500)
    return application.window


def stepping(entry: QWidget, count: int) -> list[float]:
    keys = [Qt.Key.Key_Up, Qt.Key.Key_Down] * (count // 2)
    entry.setFocus()
    return [timed(lambda key=key: QTest.keyClick(entry, key)) for key in keys]  # type: ignore[misc]


def _numbers_in(sheet: QWidget) -> list[NumberEntry]:
    found = (each for _path, each in paths_under(sheet) if isinstance(each, NumberEntry) and each.isVisible())
    return list(islice(found, 10))


def _save(window: Any, entry: QWidget, key: Qt.Key) -> float:
    """What a save takes of the window's thread: to start it, then to take its result and show it."""
    QTest.keyClick(entry, key)
    QTest.qWait(20)
    starting = timed(window.file.save_due.emit)
    time.sleep(0.05)
    return starting + timed(window.state.files.saver.finish)


def measure_sheet(game_id: str) -> dict[str, float]:
    window = opened(examples.example_character(game_id))
    view_model, entries = window.view.view_model, _numbers_in(window.view)
    edits = [each for entry in entries for each in stepping(entry, 20)]
    saves = [_save(window, entries[-1], key) for key in [Qt.Key.Key_Up, Qt.Key.Key_Down] * 4]
    test = engine.action_for(view_model.game, ActionKind.TEST)
    assert test
    form = _largest_pool(window, test)
    name = next(
        name for name, field_type in field_types_of(test.params).items() if field_type.kind == "number"
    )
    base = form.values[name] or 2
    odds = [timed(lambda step=step: form.set(name, base + step % 2)) for step in range(1, 31)]  # type: ignore[misc]
    assert window.dice.prepared.preview.chart.isVisible()
    window.close()
    return {
        "edit": percentile(edits),
        "usual edit": statistics.median(edits),
        "save": statistics.median(saves),
        "odds": statistics.median(odds),
    }


def _largest_pool(window: Any, test: Any) -> Any:
    """The main test, with ten dice in the games whose pools can grow."""
    view_model, field_types = window.view.view_model, field_types_of(test.params)
    if "talent" in field_types and field_types["talent"].kind == "choice":
        view_model.set(f"talents.{next(iter(field_types['talent'].type))}.dice", 7)
    extra = {"bonus": [3] * 9} if "bonus" in field_types and field_types["bonus"].kind == "many" else {}
    view_model.prepare(test.id, **extra)
    QTest.qWait(50)
    return window.dice.prepared.form


def _typing(entry: QWidget) -> float:
    """The longest wait for a key, with the saves that typing brings about."""
    entry.setFocus()
    waits = []
    for _key in range(30):
        waits.append(timed(lambda: QTest.keyClick(entry, Qt.Key.Key_A)))
        time.sleep(0.03)
    return max(waits)


def _long_campaign(path: Path, members: list[Path], count: int) -> FileContent:
    """A hundred real records of this evening, after copies of them from earlier ones."""
    party = new_party(path, "Log", members)
    loaded, runner = loaded_party(party, load_members(path, party, list)[0]), runner_at(datetime.now())
    for row_id in islice(cycle(loaded.members), 100):
        request = Request("kind", "test", (row_id,), _usual_test(loaded.participant(row_id)))
        loaded = runner.run(loaded, request, RandomDice(random.Random(1).randint)).loaded
    tonight = loaded.party.records
    past = [
        record.without_replay().replace(id=f"e{at}", evening=f"2020-01-{at * 28 // count + 1:02}")
        for at, record in enumerate(islice(cycle(tonight), count - 100))
    ]
    return FileContent(party.replace(records=(*past, *tonight)))


def _usual_test(participant: Participant) -> dict[str, object]:
    test = engine.action_for(participant.game, ActionKind.TEST)
    assert test
    required = {name: each for name, each in field_types_of(test.params).items() if each.required}
    return {name: usual_value(each, participant.character) or 3 for name, each in required.items()}


def _action_saved(window: Any) -> float:
    """A blow on the board, until the member and the party are on disk and the window shows it."""

    def blow() -> None:
        row_id = window.view.controller.loaded.ids()[0]
        window.workspace.perform(
            window.view.controller.action(Request("kind", "damage", (row_id,), {"amount": 1}))
        )
        assert not window.state.files.save_all()

    return statistics.median(timed(blow) for _blow in range(9))


def measure_lists(game_id: str, times: int) -> dict[str, float]:
    def added(character: Character) -> Path:
        return library.add(
            Settings().library, "large", library.as_new(example._replace(value=character))
        ).path

    def printed(path: Path) -> float:
        return timed(lambda: desktop.main(["pdf", str(path), "-o", str(path.with_suffix(".pdf"))]))

    example = examples.example_character(game_id)
    character = example.value
    assert isinstance(character, Character)
    window, rows = opened(example), added(with_rows(character, 50 * times))
    printed(added(character))  # loads the fonts and the code, which would flatter the ratio
    opening = timed(lambda: window.opener.open(rows))
    tabs = window.view.tabs
    opening += sum(timed(lambda: tabs.step(1)) for _tab in range(tabs.bar.count()))
    edits = [each for entry in _numbers_in(window.view) for each in stepping(entry, 2)]
    window.close()
    return {
        "rows open": opening,
        "rows edit": statistics.median(edits),
        "rows pdf": printed(rows),
        "word pdf": printed(added(character.replace(notes="m" * 50_000 * times))),
    }


def measure_campaign(times: int) -> dict[str, float]:
    folder, results = Settings().library, {}
    members = [
        library.add(folder, "member", examples.example_character(game_ids()[index % 5])).path
        for index in range(8 * times)
    ]
    cases = {
        "party": FileContent(new_party(folder / "party.json", "Party", members)),
        "log": _long_campaign(folder / "log.json", members[:5], 1000 * times),
    }
    window = opened(examples.example_character(game_ids()[0]))
    for name, stored in cases.items():
        path = library.add(folder, name, stored).path
        results[f"{name} open"] = timed(lambda path=path: window.opener.open(path))  # type: ignore[misc]
        view = window.view
        results[f"{name} open"] += timed(view.show_table)
        QTest.qWait(700)
        if name == "log":
            results["log save"] = _action_saved(window)
        results[f"{name} typing"] = _typing(view.name)
    window.close()
    return results


def _terry_party(name: str) -> tuple[Path, Party]:
    folder = Settings().library
    members = [
        library.add(folder, "member", examples.example_character("terry")).path for _member in range(4)
    ]
    return (path := folder / f"{name}.json"), new_party(path, name, members)


def measure_notebook(times: int) -> dict[str, float]:
    (path, party), words = (
        _terry_party("notebook"),
        "Une longue journée près de la rivière, à compter les bateaux. ",
    )
    lore = [
        PartyLore(id=f"e{at}", name=f"Personne {at}", text=f"{words * 3}@[Ami](e{at // 2})", secret=words)
        for at in range(200 * times)
    ]
    face = examples.example_portrait("terry")[0]
    for at in range(0, len(lore), 10):  # A few more bytes make each picture a file of its own.
        picture = base64.b64encode(base64.b64decode(face) + str(at).encode()).decode()
        lore[at] = lore[at].replace(picture=party_pictures.keep(path, picture))
    path.write_bytes(encode(FileContent(party.replace(lore=lore))))
    window = opened(examples.example_character("terry"))
    opening = timed(lambda: window.opener.open(path)) + timed(lambda: window.view.show_entry("e0"))
    QTest.qWait(700)
    search = window.view.findChild(NotebookTab).search
    search.setFocus()
    keys = [timed(lambda key=key: QTest.keyClicks(search, key)) for key in "riviere personne 1"]  # type: ignore[misc]
    window.view.show_table()
    QTest.qWait(300)
    saving = _action_saved(window)
    window.close()
    return {"lore open": opening, "lore search": statistics.median(keys), "lore save": saving}


def measure_forecast() -> dict[str, float]:
    (path, party), between = _terry_party("forecast"), random.Random(1).randint
    loaded, runner = loaded_party(party, load_members(path, party, list)[0]), runner_at(datetime.now())
    goblins = {"game": "terry", "name": "Gobelin", "count": 6, "encounter": "Gué"}
    loaded = runner.run(
        loaded, Request("party", "add_to_encounter", params=goblins), RandomDice(between)
    ).loaded
    path.write_bytes(encode(FileContent(loaded.party)))
    forecaster = Forecaster(loaded, loaded.party.encounters[0].foes, between)
    start = Request("party", "start_encounter", params={"encounter": "Gué"})
    loaded = runner.run(loaded, start, RandomDice(between)).loaded
    pair = (loaded.ids()[0], loaded.ids()[-1])
    attack = Request("group", "attack", pair, game="terry")
    forecast = timed(lambda: [forecaster.attack(loaded, *pair) for _attack in range(300)]) / 300
    recorded = (
        timed(lambda: [runner.run(loaded, attack, RandomDice(between)) for _attack in range(300)]) / 300
    )
    window = opened(examples.example_character("terry"))
    window.opener.open(path)
    window.view.tabs.bar.setCurrentIndex(FOES)
    QTest.qWait(300)

    def usual_key() -> float:
        window.view.name.setFocus()
        return statistics.median(
            timed(lambda: QTest.keyClick(window.view.name, Qt.Key.Key_A)) for _key in range(40)
        )

    usual, panel = usual_key(), window.view.findChild(ForecastPanel)
    panel.button.click()
    meanwhile = usual_key()
    assert panel.is_running
    window.close()
    return {
        "forecast attack": forecast,
        "usual attack": recorded,
        "forecast typing": meanwhile,
        "usual typing": usual,
    }


def main() -> None:
    _application = QApplication(["feuillet", "-style", "Fusion"])
    match sys.argv[1:]:
        case ["sheet", game_id]:
            print(json.dumps(measure_sheet(game_id)))
        case ["lists", game_id, times]:
            print(json.dumps(measure_lists(game_id, int(times))))
        case ["notebook", times]:
            print(json.dumps(measure_notebook(int(times))))
        case ["forecast"]:
            print(json.dumps(measure_forecast()))
        case ["campaign", times]:
            print(json.dumps(measure_campaign(int(times))))


if __name__ == "__main__":
    offer_installed_games()
    main()
