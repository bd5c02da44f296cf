"""The folders that Feuillet uses. `FEUILLET_HOME`, when set, holds them all."""

import os
from pathlib import Path
from typing import NamedTuple


class Folders(NamedTuple):
    library: Path  # A table may share it.
    gm: Path  # It holds the parties and the user's own foes.


def _home() -> Path | None:
    home = os.environ.get("FEUILLET_HOME")
    return Path(home).absolute() if home else None


def default_library() -> Path:
    if home := _home():
        return home / "library"
    import platformdirs

    return platformdirs.user_documents_path() / "Feuillet"


def default_gm_folder() -> Path:
    """It lies beside the library, so that sharing that one with the players does not share this one."""
    return home / "gm" if (home := _home()) else default_library().with_name("Feuillet MJ")


def settings_file() -> Path:
    if home := _home():
        return home / "settings.json"
    import platformdirs

    return platformdirs.user_config_path("Feuillet", appauthor=False) / "settings.json"


def state_folder(name: str) -> Path:
    """History, locks and logs stay on this computer, away from any folder that is synced."""
    if home := _home():
        return home / "state" / name
    import platformdirs

    return platformdirs.user_state_path("Feuillet", appauthor=False) / name
