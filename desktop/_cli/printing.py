"""The command for paper: pdf."""

import os
import sys
from argparse import Namespace
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from desktop._cli.editing import game_named
from desktop._cli.files import read_file, read_members
from desktop._linux_libraries import explaining_missing_libraries
from desktop._settings import Settings
from desktop._storage.examples import blank_character
from desktop._storage.file_format import FileContent
from rules._core.withholding import NOTEBOOK, SECRETS, UNLESS_ASKED
from rules._model.character import Character
from rules._model.errors import Misuse, Refused
from rules._model.parsing import not_among
from rules._model.text import _
from ui._language import translate
from ui._steps import run_to_end

if TYPE_CHECKING:
    from desktop._printing import Pack
    from ui._paper.layout import Kind


def run_pdf(arguments: Namespace) -> None:
    if bool(arguments.files) == bool(arguments.blank):
        raise Misuse(_("Give either files to print or --blank GAME."))
    others = ("blank", "pencil", "no_attachment", "foes", "encounter", "journal")
    if arguments.fillable and (clash := next((each for each in others if getattr(arguments, each)), "")):
        raise Misuse(_("--fillable does not go with --{option}.", option=clash.replace("_", "-")))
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
        packs = [_pack(path, read_file(path), arguments) for path in arguments.files]
    choices = _printing.choices_in(packs)
    if unknown := [name for name in arguments.without if name not in (*choices, NOTEBOOK, SECRETS)]:
        raise Misuse(not_among(unknown[0], list(choices)))
    paper = arguments.paper or Settings().paper or usual_paper(os.environ.get("LC_PAPER", ""))
    kind: Kind = "blank" if arguments.blank else "pencil" if arguments.pencil else "filled"
    without = [*arguments.without, *(() if arguments.notebook else UNLESS_ASKED)]
    job = PrintOptions("fillable" if arguments.fillable else kind, paper, without, date.today().isoformat())
    pages = run_to_end(_printing.lay_out(packs, job))
    run_to_end(_printing.export(packs, pages, job, arguments.output, attach=not arguments.no_attachment))
    for remark in [
        *(why for pack in packs for why in (pack.problems or {}).values()),
        undrawable_text(pages),
    ]:
        if remark:
            print(translate(remark), file=sys.stderr)


def _pack(path: Path, stored: FileContent, arguments: Namespace) -> "Pack":
    from desktop._printing import Pack, chronicle_pack, foes_pack, notebook_pack

    asked = [bool(each) for each in (arguments.only, arguments.foes, arguments.encounter, arguments.journal)]
    asked.append(arguments.notebook and not isinstance(stored.value, Character))
    if sum(asked) > (0 if isinstance(stored.value, Character) else 1):
        raise Misuse(
            _("--only, --foes, --encounter, --journal and --notebook are for a party, one at a time.")
        )
    if arguments.players and not (arguments.journal or asked[-1]):
        raise Misuse(_("--players goes with a party's --journal or --notebook."))
    if isinstance(party := stored.value, Character):
        return Pack([stored], duplex=arguments.duplex)
    from desktop._cli.catalogues import encounter_named
    from desktop._storage import party_pictures
    from desktop._storage.parties import loaded_party
    from rules._play.lookup import row_id_of

    files, problems = read_members(path, party)
    loaded = loaded_party(party, files)
    if arguments.foes:
        return foes_pack(loaded, party.title, party.foes)
    if arguments.encounter:
        encounter, foes = encounter_named(party, arguments.encounter)
        return foes_pack(loaded, encounter.name, foes, encounter.notes)
    if arguments.notebook:
        is_private = not arguments.players and SECRETS not in arguments.without
        return notebook_pack(loaded, partial(party_pictures.read, path), private=is_private)
    if arguments.journal:
        return chronicle_pack(loaded, private=not arguments.players)
    ids = [row_id_of(loaded, each) for each in arguments.only] or loaded.everyone()
    if missing := next((each for each in ids if each not in files), None):
        raise Refused(problems.get(missing) or _("A foe prints with --foes."))
    sheets = [each.stored for key, each in files.items() if key in ids]
    return Pack(sheets, loaded, {} if arguments.only else problems, arguments.duplex)
