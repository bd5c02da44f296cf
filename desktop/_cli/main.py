"""Reads the command line and runs one command. Each command imports only what it needs."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from desktop._settings import Settings
from rules._core.errors import FeuilletError, Misuse
from ui._language import LANGUAGES, say, set_language, tr

# The module that holds each command's function, `run_<command>`.
_MODULES = {
    **dict.fromkeys(["show", "get", "explain", "check"], "inspecting"),
    **dict.fromkeys(["new", "set", "party"], "editing"),
    **dict.fromkeys(["do", "odds"], "playing"),
    **dict.fromkeys(["pdf", "import"], "printing"),
    "menu": "menu_entry",
}


def run(argv: Sequence[str] | None) -> int:
    _prepare_streams()
    # A command makes many objects and frees few: collecting meanwhile is wasted time.
    gc.disable()
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except SystemExit as stop:  # argparse's, after the help or a wrong usage
        return stop.code if isinstance(stop.code, int) else 2
    except FeuilletError as error:
        print(say(error.message), file=sys.stderr)
        return 2 if isinstance(error, Misuse) else 1
    except BrokenPipeError:  # the reader, such as `head`, has all it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        from desktop._error_log import write_error_log

        print(write_error_log(error), file=sys.stderr)
        return 1
    finally:
        if argv is None:  # the process is ending, so one last collection would be wasted too
            gc.freeze()
        gc.enable()


def _run(words: list[str]) -> int:
    first = argparse.ArgumentParser(prog="feuillet", add_help=False, allow_abbrev=False)
    first.add_argument("--lang", choices=LANGUAGES)
    chosen, words = first.parse_known_args(words)
    settings = Settings()
    set_language(chosen.lang or settings.language())
    if words and words[0] in _MODULES:
        command = words[0]
        arguments = _command_parser(command).parse_intermixed_args(words[1:])
        status: int | None = getattr(import_module(f"desktop._cli.{_MODULES[command]}"), f"run_{command}")(
            arguments
        )
        return status or 0
    files: list[Path] = _window_parser().parse_args(words).files
    if files and not files[0].exists() and not files[0].suffix and len(files[0].parts) == 1:
        raise Misuse(tr("“{word}” is neither a command nor a file; see feuillet --help.", word=words[0]))
    from desktop._window.start import open_window

    return open_window(files, settings, chosen.lang)


def _summaries() -> dict[str, str]:
    return {
        "new": tr("make a character"),
        "show": tr("show a character or a party"),
        "get": tr("print fields, derived values, states or warnings as JSON"),
        "set": tr("change fields, all or nothing"),
        "explain": tr("show a derived value with its terms"),
        "do": tr("apply an action or roll a test; without one, list them"),
        "odds": tr("give the exact odds of a roll"),
        "check": tr("report unreadable files and broken rules"),
        "pdf": tr("print characters or a party to PDF"),
        "import": tr("get back the character that a PDF carries"),
        "party": tr("make a party of character files"),
        "menu": tr("add Feuillet to the Linux applications menu"),
    }


def _parser(name: str, description: str, epilog: str | None = None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        name,
        description=description,
        epilog=epilog,
        allow_abbrev=False,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--lang", choices=LANGUAGES, help=tr("the language of messages"))
    return parser


def _window_parser() -> argparse.ArgumentParser:
    commands = "\n".join(f"  {name:9}{summary}" for name, summary in _summaries().items())
    about = tr("Character sheets for five French tabletop games. Without a command, opens the window.")
    parser = _parser("feuillet", about, f"{tr('commands')}\n{commands}")
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
    return parser


def _command_parser(command: str) -> argparse.ArgumentParser:
    parser = _parser(f"feuillet {command}", _summaries()[command])
    add = parser.add_argument
    if command == "new":
        add("game", metavar="GAME")
    if command == "party":
        add("verb", choices=["new"])
    if command in ("check", "pdf"):
        add("files", nargs="+" if command == "check" else "*", type=Path, metavar="FILE")
    elif command != "menu":
        add("file", type=Path, metavar="PDF" if command == "import" else "FILE")
    match command:
        case "new":
            add("--name", help=tr("the character's name"))
            add("--example", action="store_true", help=tr("copy the game's example"))
        case "get":
            add("paths", nargs="+", metavar="PATH")
        case "set":
            add("pairs", nargs="+", metavar="PATH=VALUE")
        case "explain":
            add("path", metavar="PATH")
        case "do" | "odds":
            add("action", nargs="?" if command == "do" else None, metavar="ACTION")
            add("pairs", nargs="*", metavar="NAME=VALUE", default=[])
            add("--anyway", action="store_true", help=tr("the GM allows it, even against the rules"))
        case "import":
            add("--name", help=tr("which character, when the PDF carries several"))
        case "party":
            add("members", nargs="*", type=Path, metavar="MEMBER", default=[])
        case "pdf":
            add("--blank", metavar="GAME", help=tr("an empty sheet of that game"))
            add("--pencil", action="store_true", help=tr("leave room to write what changes in play"))
            add("--paper", choices=["a4", "letter"], type=str.lower)
            add("--without", action="append", default=[], metavar="SECTION", help=tr("leave a section out"))
            add("--no-attachment", action="store_true", help=tr("do not put the character's file in the PDF"))
    if command == "do":
        add("--dice", metavar="3,5,6", help=tr("what real dice showed"))
    if command in ("do", "set"):
        add("--keep", choices=["mine", "theirs", "both"], help=tr("settle a conflict with another computer"))
    if command in ("show", "do", "odds"):
        add("--json", action="store_true", help=tr("answer in JSON"))
    if command in ("pdf", "import"):
        add("-o", "--output", type=Path, required=True, metavar="OUT")
    return parser


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # a windowed program on Windows has no console
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")
