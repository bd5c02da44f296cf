"""A version of a character that someone has sent back."""

import os
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from desktop._forms.manifest import Manifest, SheetForm
from desktop._forms.reading import FilledForm
from desktop._storage.disk import FileError
from desktop._storage.file_format import FileContent, load
from desktop._storage.pdf_import import is_pdf, read_pdf
from rules._model.text import _


class Incoming(NamedTuple):
    stored: FileContent  # as it was sent; for a form, as it was printed
    path: Path
    in_pdf: bool = False
    form: FilledForm | None = None


def read_incoming(path: Path, *, second_file: bool) -> list[Incoming]:
    """A PDF may carry several characters. With `second_file`, a file of ours is taken too."""
    if second_file and os.path.isfile(path) and path.suffix.lower() != ".pdf" and not is_pdf(path):
        return [Incoming(load(path), path)]
    pdf = read_pdf(path)
    if pdf.manifest is None:
        return [Incoming(each, path, in_pdf=True) for each in pdf.characters]
    try:
        manifest = Manifest.model_validate_json(pdf.manifest)
    except ValidationError:
        raise FileError(path, _("this form is damaged")) from None
    if not pdf.answers:
        cause = _(
            "this form was flattened: its fields became plain ink. Ask for it saved as it is, not printed "
            "or flattened"
        )
        raise FileError(path, cause)
    sheets, blank = (
        {each.character: each for each in manifest.sheets},
        SheetForm(character="", prefix="", fields=[]),
    )
    return [
        Incoming(each, path, True, FilledForm(manifest, sheets.get(each.value.id, blank), pdf))
        for each in pdf.characters
    ]
