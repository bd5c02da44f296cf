"""Gets back the characters that one of our PDFs carries."""

import logging
from io import BytesIO
from pathlib import Path

from desktop._storage.disk import FileError, read_bytes, too_large
from desktop._storage.file_format import Stored, decode
from rules._core import limits
from rules._core.text import _

_MOST_BYTES = 200_000_000


def is_pdf(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(5) == b"%PDF-"
    except OSError:
        return False


def characters_in(path: Path) -> list[Stored]:
    from pypdf import PdfReader

    data = read_bytes(path, _MOST_BYTES)
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        attached = PdfReader(BytesIO(data)).attachments
        files = [content for name in attached if name.lower().endswith(".json") for content in attached[name]]
    except Exception:  # pypdf raises errors of every kind on a damaged file
        raise FileError(path, _("this is not a PDF that can be read")) from None
    if any(len(content) > limits.FILE_BYTES for content in files):
        raise too_large(path)
    found = [
        stored for content in files if b"feuillet-" in content and (stored := decode(content, path)).game
    ]
    if not found:
        cause = _(
            "this PDF carries no character: it is blank, was exported without one, or is not from Feuillet"
        )
        raise FileError(path, cause)
    return found
