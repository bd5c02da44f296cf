from pathlib import Path

import desktop
import rules

ROOT = Path(__file__).parent.parent


def test_the_public_python_names():
    assert (desktop.__all__, rules.__all__) == (["main"], ["game_ids"])
    assert {"ami", "arthur", "simulacres", "terry", "verne"} <= set(rules.game_ids())
    assert desktop.main(["--help"]) == 0


def test_every_other_module_is_marked_internal():
    files = [
        file.relative_to(ROOT) for top in ("desktop", "ui", "rules") for file in (ROOT / top).rglob("*.py")
    ]
    unmarked = [file for file in files if not any(part.startswith("_") for part in file.parts)]
    assert files and unmarked == []
