"""The user's preferences. A damaged settings file gives the defaults, and never stops the start."""

import json
import locale
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from desktop._folders import Folders, default_gm_folder, default_library, settings_file
from desktop._storage.decoding import decode
from rules._model.errors import Invalid
from ui._language import LANGUAGES

DEFAULTS: dict[str, object] = {
    "language": "",  # empty: the system's
    "theme": "",
    "text_size": 100,
    "library": "",
    "gm_folder": "",
    "move_offered": [],  # the ids of the parties that were offered the move to that folder
    "paper": "",
    "attach": True,
    "withheld": {},  # by character, the sections that its player last kept from the GM
    "recent": [],
    "outside": [],  # files moved out of both folders, which the panel still lists
    "tabs": [],
    "tab_names": {},  # by path, so that a tab has its name before its file is read
    "current_tab": "",
    "window": "",
    "panels": "",
}


class Settings:
    def __init__(self) -> None:
        self._values = self._stored()

    def __getitem__(self, name: str) -> Any:
        value, default = self._values.get(name), DEFAULTS[name]
        if isinstance(value, list):
            value = [item for item in value if isinstance(item, str) and _can_be_a_path(item)]
        usable = type(value) is type(default) and (not isinstance(value, str) or _can_be_a_path(value))
        return value if usable else default

    def update(self, **values: Any) -> None:
        from desktop._storage.disk import write_whole

        self._values |= values
        # A preference that cannot be kept is not worth interrupting a game for.
        with suppress(OSError):
            settings_file().parent.mkdir(parents=True, exist_ok=True)
            write_whole(settings_file(), json.dumps(self._stored() | values, indent=2).encode())

    @property
    def library(self) -> Path:
        return Path(self["library"]) if self["library"] else default_library()

    @property
    def gm_folder(self) -> Path:
        return Path(self["gm_folder"]) if self["gm_folder"] else default_gm_folder()

    @property
    def folders(self) -> Folders:
        return Folders(self.library, self.gm_folder)

    def holds(self, path: Path) -> bool:
        """Tell whether it lies in the library or in the GM's folder."""
        return any(map(path.is_relative_to, self.folders))

    def listed_files(self) -> "Iterator[os.DirEntry[str] | Path]":
        from desktop._storage.library import json_files

        yield from map(Path, self["outside"])
        for folder in self.folders:
            yield from json_files(folder)

    @property
    def library_missing(self) -> bool:
        """It was there once, so it is on a drive that is unplugged, or it was moved."""
        folder = self.library
        used = self["library"] or any(
            Path(each).is_relative_to(folder) for each in self["recent"] + self["tabs"]
        )
        return bool(used) and not os.path.isdir(folder)

    def follow_move(self, old: Path, new: Path) -> None:
        outside = [] if self.holds(new) else [str(new)]
        self.update(
            recent=list(dict.fromkeys(str(new) if each == str(old) else each for each in self["recent"])),
            outside=[*(each for each in self["outside"] if each not in (str(old), str(new))), *outside],
        )

    @property
    def paper(self) -> str:
        """Empty when the locale is to decide."""
        return str(self["paper"]) if self["paper"] in ("a4", "letter") else ""

    def language(self, system: str = "") -> str:
        """The chosen language, else French on a French system, else English."""
        if self["language"] in LANGUAGES:
            return str(self["language"])
        return system_language(system)

    @staticmethod
    def _stored() -> dict[str, Any]:
        try:
            values = json.loads(decode(settings_file().read_bytes()))
        except (OSError, Invalid, ValueError, RecursionError):
            return {}
        return values if isinstance(values, dict) else {}


def _can_be_a_path(text: str) -> bool:
    try:
        return b"\0" not in os.fsencode(text)
    except UnicodeEncodeError:
        return False


def system_language(system: str = "") -> str:
    return "fr" if (system or _system_locale()).lower().startswith("fr") else "en"


def _system_locale() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if os.environ.get(variable):
            return os.environ[variable]
    try:
        return locale.getlocale()[0] or ""
    except ValueError:
        return ""
