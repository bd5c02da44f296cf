"""What the command line takes, and its help in the user's language."""

import argparse
import os
import re
from pathlib import Path
from typing import Any, NoReturn

from rules._dice.help import DICE_HELP
from ui._language import LANGUAGES, tr, translate


class Parser(argparse.ArgumentParser):
    """Python ships no French for argparse, so this gives it its headings and its commonest errors."""

    def __init__(self, name: str, description: str | None = None, epilog: str | None = None) -> None:
        super().__init__(
            name, None, description, epilog, formatter_class=_Formatter, add_help=False, allow_abbrev=False
        )
        self.positionals = self.add_argument_group(tr("positional arguments"))
        self.options = self.add_argument_group(tr("options"))

    def add(self, *names: str, **details: Any) -> None:
        (self.options if names[0].startswith("-") else self.positionals).add_argument(*names, **details)

    def parse_words(self, words: list[str]) -> argparse.Namespace:
        # Left unset, argparse would make it by cutting seven letters off the usage line.
        self.usage = self.format_usage().removeprefix(_usage_word()).rstrip().replace("%", "%%")
        arguments = self.parse_intermixed_args(words)
        for name in {"files", "members"} & vars(arguments).keys():
            setattr(arguments, name, [each for path in getattr(arguments, name) for each in _matching(path)])
        return arguments

    def error(self, message: str) -> NoReturn:
        for english, translated in {
            "the following arguments are required": tr("the following arguments are required"),
            "unrecognized arguments": tr("unrecognized arguments"),
            "expected one argument": tr("expected one argument"),
            "ignored explicit argument": tr("ignored explicit argument"),
            "invalid choice": tr("invalid choice"),
            "choose from": tr("choose from"),
        }.items():
            message = message.replace(english, translated)
        self.exit(
            2, f"{self.format_usage()}{tr('{command}: error: {why}', command=self.prog, why=message)}\n"
        )


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def add_usage(self, usage: str | None, actions: Any, groups: Any, prefix: str | None = None) -> None:
        super().add_usage(usage, actions, groups, _usage_word())


def _matching(path: Path) -> list[Path]:
    """The shells of Windows leave `*.json` to the program."""
    if not {"*", "?"} & set(str(path)) or os.path.exists(path):
        return [path]
    from glob import glob

    return sorted(map(Path, glob(str(path).replace("[", "[[]")))) or [path]  # noqa: PTH207


def _usage_word() -> str:
    return f"{tr('usage:')} "


def with_minus_as_text(words: list[str]) -> list[str]:
    """Argparse would take -1d6, or the dice -1,0,1, for an option. A space before them prevents it."""
    rolls = "roll" in words[:3] and not {"do", "odds"} & {*words[: words.index("roll")]}
    kept: list[str] = []
    for word in words:
        faces = re.fullmatch(r"[-+−0-9,;\s]+", word)
        if faces and kept[-1:] == ["--dice"]:
            kept.append(f" {word}")
        elif faces and rolls and kept[-2:-1] == ["--dice"]:  # they were not put in quotes
            kept[-1] += f" {word}"
        elif word.startswith("--dice="):
            kept += ["--dice", f" {word.removeprefix('--dice=')}"]
        else:
            kept.append(f" {word}" if rolls and re.match(r"-+[0-9(]|-[dD]", word) else word)
    return kept


def language_parser() -> Parser:
    parser = Parser("feuillet")
    parser.add("--lang", choices=LANGUAGES)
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
        "roll": tr("roll dice such as 4d6kh3, or give their exact odds"),
        "forecast": tr("play an encounter many times, to estimate how it would go"),
        "log": tr("list the records of a character or a party"),
        "correct": tr("correct or remove a record of this evening"),
        "catalogue": tr("list what there is to pick in a game, or import a table"),
        "check": tr("report unreadable files and broken rules"),
        "pdf": tr("print characters or a party to PDF"),
        "html": tr("write a character's page for a phone"),
        "import": tr("get back the character that a PDF carries, or merge what comes back"),
        "party": tr("make a party of character files"),
        "game": tr("write, check, add and list game files"),
        "menu": tr("add Feuillet to the Linux applications menu"),
    }


def _parser(name: str, description: str, epilog: str | None = None) -> Parser:
    parser = Parser(name, description, epilog)
    parser.add("-h", "--help", action="help", help=tr("show this help message and exit"))
    parser.add("--lang", choices=LANGUAGES, help=tr("the language of messages"))
    return parser


def window_parser() -> Parser:
    commands = "\n".join(f"  {name:11}{summary}" for name, summary in _summaries().items())
    about = tr("Character sheets for five French tabletop games. Without a command, opens the window.")
    parser = _parser("feuillet", about, f"{tr('commands')}\n{commands}")
    parser.add("files", nargs="*", type=Path, metavar=tr("FILE"))
    parser.add("--version", action="store_true", help=tr("show Feuillet's version"))
    return parser


def command_parser(command: str) -> Parser:
    notation = translate(DICE_HELP) if command == "roll" else None
    parser = _parser(f"feuillet {command}", _summaries()[command], notation)
    add = parser.add
    if command in ("new", "catalogue"):
        add("game", metavar=tr("GAME"))
    if command == "party":
        add("verb", choices=["new"])
    if command in ("check", "pdf"):
        add("files", nargs="+" if command == "check" else "*", type=Path, metavar=tr("FILE"))
    elif command not in ("menu", "roll", "catalogue", "game"):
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

        case "roll":
            add("expression", nargs="+", metavar="EXPRESSION")
            add("--odds", action="store_true", help=tr("give the exact odds of a roll"))
        case "forecast":
            add("--encounter", required=True, metavar=tr("NAME"), help=tr("the foes of that encounter"))
            add("--fights", type=int, metavar="N", help=tr("how many fights to play"))
            add("--seed", type=int, metavar="N", help=tr("the same number gives the same dice"))
        case "correct":
            add("record", metavar=tr("RECORD"))
            add("pairs", nargs="*", metavar=tr("NAME=VALUE"), default=[])
            add("--remove", action="store_true", help=tr("as if it had never been played"))
            add("--drop", action="store_true", help=tr("also remove the later records that no longer apply"))
        case "catalogue":
            add("list", nargs="?", metavar=tr("LIST"))
            add(
                "--import",
                dest="table",
                type=Path,
                metavar=tr("FILE"),
                help=tr("add its rows to your catalogue"),
            )
            add(
                "--columns", metavar=tr("FIELD,FIELD…"), help=tr("the field of each column; - leaves one out")
            )
        case "import":
            add("--name", metavar=tr("NAME"), help=tr("which character, when the PDF carries several"))
            add(
                "--into",
                type=Path,
                metavar=tr("FILE"),
                help=tr("merge what it brings into that character"),
            )
        case "show":
            add("--all", action="store_true", help=tr("every field and every derived value"))
        case "game":
            add("verb", choices=["new", "check", "add", "list", "update"])
            add("file", nargs="?", type=Path, metavar=tr("FILE"))
            add(
                "--from",
                dest="model",
                metavar=tr("GAME"),
                help=tr("copy that game file instead of the template"),
            )
        case "party":
            add("members", nargs="*", type=Path, metavar=tr("MEMBER"), default=[])
        case "pdf":
            add("--blank", metavar=tr("GAME"), help=tr("an empty sheet of that game"))
            add("--pencil", action="store_true", help=tr("leave room to write what changes in play"))
            add("--paper", choices=["a4", "letter"], type=str.lower)
            add(
                "--fillable",
                action="store_true",
                help=tr("a form to fill in on screen, which can be imported back"),
            )
            add("--only", action="append", default=[], metavar=tr("WHO"), help=tr("only these members"))
            add("--duplex", action="store_true", help=tr("start each character on a new leaf"))
            add("--foes", action="store_true", help=tr("the foes on the table"))
            add("--encounter", metavar=tr("NAME"), help=tr("the foes of that encounter"))
            add("--journal", action="store_true", help=tr("the party's chronicle"))
            add("--no-attachment", action="store_true", help=tr("do not put the character's file in the PDF"))
    if command in ("do", "odds", "correct"):
        add(
            "--on",
            action="append",
            default=[],
            metavar=tr("WHO"),
            help=tr("a row of the party, by name or id"),
        )
        add(
            "--target",
            action="append",
            default=[],
            metavar=tr("WHO"),
            help=tr("the other row, in a rule between two; each target of a power"),
        )
        add("--anyway", action="store_true", help=tr("the GM allows it, even against the rules"))
    if command in ("pdf", "html"):
        add("--without", action="append", default=[], metavar="SECTION", help=tr("leave a section out"))
        add(
            "--notebook", action="store_true", help=tr("a party's notebook; or a character's, with its sheet")
        )
    if command in ("show", "pdf"):
        add("--players", action="store_true", help=tr("only what the players may see of a party"))
    if command == "do":
        add("--secret", action="store_true", help=tr("for the GM alone"))
    if command in ("do", "correct", "roll"):
        add("--dice", metavar="3,5,6", help=tr("what real dice showed"))
    if command in ("do", "set", "correct", "import"):
        add("--keep", choices=["mine", "theirs", "both"], help=tr("settle a conflict with another computer"))
    if command in ("show", "do", "odds", "log", "correct", "roll", "catalogue", "game", "forecast"):
        add("--json", action="store_true", help=tr("answer in JSON"))
    if command in ("pdf", "html", "import"):
        add("-o", "--output", type=Path, required=command != "import", metavar=tr("OUT"))
    return parser
