"""Gets back the characters that one of our PDFs carries."""

import logging
import os
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from desktop._storage.disk import FileError, read_bytes, too_large
from desktop._storage.file_format import FileContent, decode
from rules._core import limits
from rules._core.character import Character
from rules._core.text import _
from ui._form_field import MANIFEST, TICKED

_MOST_BYTES, _TAIL_BYTES = 200_000_000, 65_536


def is_pdf(path: Path) -> bool:
    if not os.path.isfile(path):  # opening a pipe would wait for ever
        return False
    try:
        with path.open("rb") as file:
            return file.read(5) == b"%PDF-"
    except OSError:
        return False


class CarryingPdf(NamedTuple):
    characters: list[FileContent]
    manifest: bytes | None  # a form's
    answers: dict[str, str]  # by field; a box that is not ticked holds nothing


def read_pdf(path: Path) -> CarryingPdf:
    files, ours, answers = _attachments(path)
    manifest = dict(files).get(MANIFEST)
    return CarryingPdf(
        _characters(path, [each for each in files if each[0] != MANIFEST], ours=ours), manifest, answers
    )


def _characters(path: Path, files: list[tuple[str, bytes]], *, ours: bool) -> list[FileContent]:
    found = []
    for name, content in files:
        try:
            if len(content) > limits.FILE_BYTES:
                raise too_large(path)
            found.append(decode(content, path))
        except FileError:
            if name.startswith("feuillet-"):  # any other is some other program's
                raise
    if characters := [stored for stored in found if isinstance(stored.value, Character)]:
        return characters
    if ours:
        raise FileError(path, _("this PDF carries no character: it is blank, or was exported without one"))
    cause = _(
        "this PDF carries no character: another program wrote it. A sheet that is printed again as a PDF "
        "loses its character, so ask for the PDF that Feuillet made"
    )
    raise FileError(path, cause)


def _attachments(path: Path) -> tuple[list[tuple[str, bytes]], bool, dict[str, str]]:
    """Its files by name, whether it is as Feuillet wrote it, and what its fields hold."""
    from pypdf import PdfReader
    from pypdf.errors import FileNotDecryptedError

    data = read_bytes(path, _MOST_BYTES, pipe=True)
    if b"startxref" not in data[-_TAIL_BYTES:]:  # pypdf would look for it a line at a time
        raise FileError(path, _("this is not a PDF, or it is cut short"))
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        reader = PdfReader(BytesIO(data))
        attached, about = reader.attachments, reader.metadata
        files = [
            (name, each)
            for name in attached
            if name.lower().endswith((".json", MANIFEST))
            for each in attached[name]
        ]
        fields = (reader.get_fields() or {}) if MANIFEST in attached else {}
        answers = {name: _answer(each) for name, each in fields.items() if "/FT" in each}
        return (
            files,
            bool(about and about.creator == "Feuillet" and str(about.producer).startswith("Qt")),
            answers,
        )
    except FileNotDecryptedError:
        raise FileError(path, _("this PDF needs a password; ask for one without")) from None
    except Exception:  # pypdf raises errors of every kind on a damaged file
        raise FileError(path, _("this is not a PDF that can be read")) from None


def _answer(field: Any) -> str:
    text = str(field.get("/V") or "")
    return TICKED * (text not in ("", "/Off", "Off")) if field["/FT"] == "/Btn" else text
