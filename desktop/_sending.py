"""What a friend without Feuillet gets: a character's page for a phone, its form, or its file."""

import os
from collections.abc import Collection, Sequence
from datetime import date
from pathlib import Path

from desktop._outgoing import as_sent
from desktop._storage import disk
from desktop._storage.exchanges import note_exchange
from desktop._storage.file_format import FileContent, encode
from desktop._storage.library import free_path
from rules._core.withholding import UNLESS_ASKED
from rules._model.character import Character
from rules._model.text import _
from ui._language import translate
from ui._steps import Steps, run_to_end

SUFFIXES = {"file": ".json", "form": ".pdf", "page": ".html"}


def write_page(character: Character, without: Collection[str], path: Path) -> None:
    """It never replaces a file that is not a web page: that could be a character."""
    from ui._text.phone_page import phone_page

    if os.path.isfile(path) and path.stat().st_size and not disk.read_bytes(path).lstrip().startswith(b"<"):
        raise disk.FileError(path, _("it exists and is not a web page, so it is left as it is"))
    disk.write(path, phone_page(character, without, date.today().isoformat()).encode(errors="replace"))


def send(
    sheets: Sequence[FileContent], kinds: Collection[str], folder: Path, paper: str
) -> Steps[list[Path]]:
    """Nothing in the folder is replaced, because a file there may be one that came back."""
    written = []
    for done, stored in enumerate(sheets):
        assert isinstance(stored.value, Character)
        yield done / len(sheets)
        for kind in kinds:
            path = free_path(folder, translate(stored.value.title), SUFFIXES[kind])
            if kind == "page":
                write_page(stored.value, UNLESS_ASKED, path)
            elif kind == "file":
                disk.write(path, encode(as_sent(stored, UNLESS_ASKED)), overwrite=False)
                note_exchange(stored)
            else:
                _write_form(stored, paper, path)
            written.append(path)
    return written


def _write_form(stored: FileContent, paper: str, path: Path) -> None:
    from desktop import _printing
    from ui._paper.output import usual_paper
    from ui._paper.pagination import PrintOptions

    packs = [_printing.Pack([stored])]
    job = PrintOptions("fillable", paper or usual_paper(), date=date.today().isoformat())
    run_to_end(_printing.export(packs, run_to_end(_printing.lay_out(packs, job)), job, path, attach=True))
