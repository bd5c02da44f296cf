"""What the command line takes, and its help in the user's language."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ui._language import LANGUAGES, tr


@contextmanager
def argparse_translated() -> Iterator[None]:
    """Python ships no French for argparse, which looks its words up through a global of its own."""
    own_words = {
        "usage: ": tr("usage:") + " ",
        "positional arguments": tr("positional arguments"),
        "options": tr("options"),
        "show this help message and exit": tr("show this help message and exit"),
        "%(prog)s: error: %(message)s\n": tr("%(prog)s: error: %(message)s") + "\n",
        "argument %(argument_name)s: %(message)s": tr("argument %(argument_name)s: %(message)s"),
        "the following arguments are required: %s": tr("the following arguments are required: %s"),
        "unrecognized arguments: %s": tr("unrecognized arguments: %s"),
        "expected one argument": tr("expected one argument"),
        "ignored explicit argument %r": tr("ignored explicit argument %r"),
        "invalid choice: %(value)r (choose from %(choices)s)": tr(
            "invalid choice: %(value)r (choose from %(choices)s)"
        ),
    }
    globals_, usual = vars(argparse), vars(argparse)["_"]
    globals_["_"] = lambda words: own_words.get(words, words)
    try:
        yield
    finally:
        globals_["_"] = usual


def language_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="feuillet", add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", choices=LANGUAGES)
    return parser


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


def window_parser() -> argparse.ArgumentParser:
    commands = "\n".join(f"  {name:9}{summary}" for name, summary in _summaries().items())
    about = tr("Character sheets for five French tabletop games. Without a command, opens the window.")
    parser = _parser("feuillet", about, f"{tr('commands')}\n{commands}")
    parser.add_argument("files", nargs="*", type=Path, metavar=tr("FILE"))
    return parser


def command_parser(command: str) -> argparse.ArgumentParser:
    parser = _parser(f"feuillet {command}", _summaries()[command])
    add = parser.add_argument
    if command == "new":
        add("game", metavar=tr("GAME"))
    if command == "party":
        add("verb", choices=["new"])
    if command in ("check", "pdf"):
        add("files", nargs="+" if command == "check" else "*", type=Path, metavar=tr("FILE"))
    elif command != "menu":
        add("file", type=Path, metavar="PDF" if command == "import" else tr("FILE"))
    match command:
        case "new":
            add("--name", metavar=tr("NAME"), help=tr("the character's name"))
            add("--example", action="store_true", help=tr("copy the game's example"))
        case "get":
            add("paths", nargs="+", metavar=tr("PATH"))
        case "set":
            add("pairs", nargs="+", metavar=tr("PATH=VALUE"))
        case "explain":
            add("path", metavar=tr("PATH"))
        case "do" | "odds":
            add("action", nargs="?" if command == "do" else None, metavar="ACTION")
            add("pairs", nargs="*", metavar=tr("NAME=VALUE"), default=[])
            add("--anyway", action="store_true", help=tr("the GM allows it, even against the rules"))
        case "import":
            add("--name", metavar=tr("NAME"), help=tr("which character, when the PDF carries several"))
        case "party":
            add("members", nargs="*", type=Path, metavar=tr("MEMBER"), default=[])
        case "pdf":
            add("--blank", metavar=tr("GAME"), help=tr("an empty sheet of that game"))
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
        add("-o", "--output", type=Path, required=True, metavar=tr("OUT"))
    return parser
