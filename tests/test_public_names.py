from pathlib import Path

import desktop
import rules
from rules._game_files import models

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


def test_no_name_that_a_released_game_file_may_use_is_taken_since():
    """A new method or field of these classes would shut out the files that have a field of its name."""
    released = """
        allowed_warnings building caption construct copy counters creating dict form_answers from_action
        from_orm id implied json lasting modifiers name notes options parse_file parse_obj parse_raw player
        portrait portrait_framing read_in_bulk replace schema schema_json steps_done suspends
        temporary_states title update_forward_refs validate validated without_effects active
    """
    for model in (models.FileCharacter, models.NamedRow, models.BagRow):
        names = {each for each in (*dir(model), *model.model_fields) if not each.startswith(("_", "model_"))}
        assert names - {*released.split(), *models.TAKEN_LATER} == set()
