"""Reads the command line and runs one command. Each command imports only what it needs."""

import errno
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from desktop import _collector as collector
from desktop._cli import usage
from desktop._game_files import offer_installed_games
from desktop._settings import Settings, system_language
from rules._model.errors import FeuilletError, Misuse
from ui._language import set_language, tr, translate

# The module that holds each command's function, `run_<command>`.
_MODULES = {
    **dict.fromkeys(["show", "get", "explain", "check"], "inspecting"),
    **dict.fromkeys(["new", "set", "party"], "editing"),
    **dict.fromkeys(["do", "odds"], "playing"),
    **dict.fromkeys(["log", "correct"], "records"),
    **dict.fromkeys(["html", "import"], "friends"),
    "pdf": "printing",
    "roll": "rolling",
    "forecast": "forecasting",
    "game": "games",
    "catalogue": "catalogues",
    "menu": "menu_entry",
}


def run(argv: Sequence[str] | None) -> int:
    _prepare_streams()
    if argv is None:  # Otherwise pydantic searches every installed package for plugins.
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        with collector.paused():
            status = _run(words)
            if argv is None:
                collector.keep_what_exists()
        sys.stdout.flush()
        return status
    except SystemExit as stop:  # argparse's, after the help or a wrong usage
        return stop.code if isinstance(stop.code, int) else 2
    except Exception as error:
        return _report(error, starting=_MODULES.keys().isdisjoint(words[:3]))


def _report(error: Exception, *, starting: bool) -> int:
    if _is_closed_pipe(error):  # the reader, such as `head`, has all it wants
        _discard_output()
        return 0
    if starting and not isinstance(error, Misuse):
        from desktop._failed_start import report_failed_start

        report_failed_start(error)
    elif isinstance(error, FeuilletError):
        print(translate(error.message), file=sys.stderr)
    else:
        from desktop._error_log import write_error_log

        print(write_error_log(error), file=sys.stderr)
    return 2 if isinstance(error, Misuse) else 1


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls it an invalid argument."""
    invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (invalid and sys.platform == "win32")


def _discard_output() -> None:
    """Or Python would fail again as it flushes at its exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run(words: list[str]) -> int:
    set_language(system_language())  # until the settings are read
    offer_installed_games()
    settings = Settings()
    set_language(settings.language())
    chosen, words = usage.language_parser().parse_known_args(usage.with_minus_as_text(words))
    set_language(chosen.lang or settings.language())
    command = words[0] if words and words[0] in _MODULES else ""
    parser = usage.command_parser(command) if command else usage.window_parser()
    arguments = parser.parse_words(words[1:] if command else words)
    if not command and arguments.version:
        from importlib.metadata import version  # slow to import, which argparse's own action would force

        print("Feuillet", version("feuillet"))
        return 0
    if command:
        from desktop._cli.files import finish_saves

        finish_saves()
        status: int | None = getattr(import_module(f"desktop._cli.{_MODULES[command]}"), f"run_{command}")(
            arguments
        )
        return status or 0
    files: list[Path] = arguments.files
    if files and not os.path.exists(files[0]) and not files[0].suffix and len(files[0].parts) == 1:
        raise Misuse(tr("“{word}” is neither a command nor a file; see feuillet --help.", word=words[0]))
    from desktop._window.start import open_window

    return open_window(files, settings, chosen.lang)


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # a windowed program on Windows has no console
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")
