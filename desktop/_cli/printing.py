"""The commands for paper: pdf and import."""

import os
import sys
from argparse import Namespace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from desktop._cli.editing import game_named
from desktop._cli.files import read_file, read_members
from desktop._linux_libraries import explaining_missing_libraries
from desktop._settings import Settings
from desktop._storage.disk import FileError
from desktop._storage.examples import blank_character
from desktop._storage.file_format import FileContent
from desktop._storage.pdf_import import characters_in
from desktop._storage.saving import SavedFile
from rules._core.character import Character
from rules._core.errors import Misuse
from rules._core.parsing import not_among, search_key
from rules._core.text import _, joined
from ui._language import translate

if TYPE_CHECKING:
    from desktop._printing import Pack
    from ui._paper.layout import Kind


def run_pdf(arguments: Namespace) -> None:
    if bool(arguments.files) == bool(arguments.blank):
        raise Misuse(_("Give either files to print or --blank GAME."))
    with explaining_missing_libraries():
        from PySide6.QtGui import QGuiApplication

        from desktop import _printing
        from ui._paper.output import usual_paper
        from ui._paper.pagination import PrintOptions, undrawable_text

    # No display is needed. Elsewhere than on Linux there always is one, and only its platform has fonts.
    platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
    _application = QGuiApplication.instance() or QGuiApplication(["feuillet", *platform])
    if arguments.blank:
        packs = [_printing.Pack([blank_character(game_named(arguments.blank))])]
    else:
        packs = [_pack(path, read_file(path)) for path in arguments.files]
    choices = _printing.choices_in(packs)
    if unknown := [name for name in arguments.without if name not in choices]:
        raise Misuse(not_among(unknown[0], list(choices)))
    paper = arguments.paper or Settings().paper or usual_paper(os.environ.get("LC_PAPER", ""))
    kind: Kind = "blank" if arguments.blank else "pencil" if arguments.pencil else "filled"
    job = PrintOptions(kind, paper, arguments.without, date.today().isoformat())
    pages = [printed for sheet in _printing.lay_out(packs, job) for printed in sheet]
    _printing.export(packs, pages, job, arguments.output, attach=not arguments.no_attachment)
    for remark in [
        *(why for pack in packs for why in (pack.problems or {}).values()),
        undrawable_text(pages),
    ]:
        if remark:
            print(translate(remark), file=sys.stderr)


def run_import(arguments: Namespace) -> None:
    carried = characters_in(arguments.file)
    found = [
        each
        for each in carried
        if arguments.name is None or search_key(each.value.name) == search_key(arguments.name)
    ]
    if not found or (len(found) > 1 and arguments.name is None):
        names = joined(each.value.title for each in carried)
        raise FileError(arguments.file, _("choose one of its characters with --name: {names}", names=names))
    SavedFile.create(arguments.output, found[0])


def _pack(path: Path, stored: FileContent) -> "Pack":
    from desktop._printing import Pack

    if isinstance(stored.value, Character):
        return Pack([stored])
    from desktop._storage.parties import loaded_party

    files, problems = read_members(path, stored.value)
    return Pack([each.stored for each in files.values()], loaded_party(stored.value, files), problems)
