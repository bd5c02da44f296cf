"""Work that our libraries do as they load, and that Feuillet has no use for.

Each step changes the whole process, so none is taken when another program calls `desktop.main`.
"""

import builtins
import re
import sys
from collections.abc import Callable
from types import ModuleType

_HUGE = 2000  # characters


def skip_pydantic_plugins() -> None:
    """Their loader searches every installed package. If pydantic renames it, it just does so again."""
    loader = ModuleType("pydantic.plugin._loader")
    loader.__dict__["get_plugins"] = tuple
    sys.modules.setdefault(loader.__name__, loader)


def load_pyside() -> None:
    """Without its import hook, which reads the source of every later module to offer snake_case names.

    Its few huge regular expressions, which only word a wrong call's error, are compiled when used.
    """
    plain_import, plain_compile = builtins.__import__, re.compile

    def compile_later(pattern: str, flags: int = 0) -> object:
        return _LaterPattern(pattern, flags) if len(pattern) > _HUGE else plain_compile(pattern, flags)

    re.compile = compile_later  # type: ignore[assignment]
    try:
        import PySide6  # noqa: F401
    finally:
        builtins.__import__, re.compile = plain_import, plain_compile


class _LaterPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self._source = pattern, flags

    def __getattr__(self, method: str) -> Callable[..., object]:
        return lambda *values, **named: getattr(re.compile(*self._source), method)(*values, **named)
