"""Says which system library is missing, where Qt would only print a traceback or abort."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rules._model.errors import Refused
from rules._model.text import _

_LIBRARY = re.compile(r"(lib[\w+.-]+)\.so\.(\d+)(?=: cannot open)")
# Debian names a package after its library and its version, except for these.
_PACKAGES = {
    "libglib-2.0": "libglib2.0-0",
    "libgthread-2.0": "libglib2.0-0",
    "libxcb-render-util": "libxcb-render-util0",
}


def missing_library(error: Exception) -> Refused | None:
    found = _LIBRARY.search(str(error))
    if not found:
        return None
    name, version = found.groups()
    package = _PACKAGES.get(name) or f"{name.lower()}{'-' * name[-1].isdigit()}{version}"
    text = _(
        "Feuillet needs the system library {library}. On Debian or Ubuntu: sudo apt install {package}",
        library=found[0],
        package=package,
    )
    return Refused(text)


@contextmanager
def explaining_missing_libraries() -> Iterator[None]:
    try:
        yield
    except (ImportError, OSError) as error:
        raise missing_library(error) or error from None


def check_display() -> None:
    """Qt aborts when its X11 plug-in cannot load, so that is tried first."""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if (
        sys.platform != "linux"
        or platform not in ("", "xcb")
        or (os.environ.get("WAYLAND_DISPLAY") and not platform)
    ):
        return
    if not os.environ.get("DISPLAY"):
        raise Refused(
            _("There is no display to open the window on; feuillet --help lists what works without.")
        )
    import ctypes

    from PySide6.QtCore import QLibraryInfo

    plugin = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so")
    if plugin.exists():
        ctypes.CDLL(str(plugin))
