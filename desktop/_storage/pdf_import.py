"""Gets back the characters that one of our PDFs carries."""

import logging
import os
import re
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from desktop._storage.disk import FileError, read_bytes, too_large
from desktop._storage.file_format import FileContent, decode
from desktop._storage.history import digest
from rules._model import limits
from rules._model.character import Character
from rules._model.text import _
from ui._form_field import MANIFEST, TICKED

if TYPE_CHECKING:
    from pypdf import PdfReader

_MOST_BYTES, _TAIL_BYTES = 200_000_000, 65_536
SEAL_KEY = b"/FeuilletSeal"
BLANK_SEAL = SEAL_KEY + b" /" + b"0" * 32
_SEAL = re.compile(SEAL_KEY + rb" /[0-9a-f]{32}")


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
    # By field, what it holds in each place where a viewer may have put it, the pages' first.
    # A box that is not ticked holds nothing, and None is something that is not text.
    answers: dict[str, list[str | None]]
    digest: str
    as_exported: bool  # No program has saved it since.


def read_pdf(path: Path) -> CarryingPdf:
    data = read_bytes(path, _MOST_BYTES, pipe=True)
    files, ours, answers = _attachments(path, data)
    characters = _characters(path, [each for each in files if each[0] != MANIFEST], ours=ours)
    return CarryingPdf(
        characters,
        dict(files).get(MANIFEST),
        answers,
        digest(data),
        bool(_SEAL.search(data)) and seal(data) == data,
    )


def seal(data: bytes) -> bytes:
    """Write into a form the digest of the rest of it, which tells it from a copy that was saved again."""
    blank = _SEAL.sub(BLANK_SEAL, data, count=1)
    return blank.replace(BLANK_SEAL, b"%b /%b" % (SEAL_KEY, digest(blank).encode()), 1)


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


def _attachments(
    path: Path, data: bytes
) -> tuple[list[tuple[str, bytes]], bool, dict[str, list[str | None]]]:
    """Its files by name, whether it is as Feuillet wrote it, and what its fields hold."""
    from pypdf import PdfReader
    from pypdf.errors import FileNotDecryptedError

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
        answers = _answers(reader) if MANIFEST in attached else {}
        return (
            files,
            bool(about and about.creator == "Feuillet" and str(about.producer).startswith("Qt")),
            answers,
        )
    except FileNotDecryptedError:
        raise FileError(path, _("this PDF needs a password; ask for one without")) from None
    except Exception:  # pypdf raises errors of every kind on a damaged file
        raise FileError(path, _("this is not a PDF that can be read")) from None


def _answers(reader: "PdfReader") -> dict[str, list[str | None]]:
    """macOS Preview is reported to write in the pages' widgets only, and to leave the fields stale."""
    answers: dict[str, list[str | None]] = {}
    on_pages = [each.get_object() for page in reader.pages for each in page.annotations or ()]
    widgets = [_ancestry(each) for each in on_pages if each and each.get("/Subtype") == "/Widget"]
    for ancestry in widgets:
        name = ".".join(str(each["/T"]) for each in reversed(ancestry) if "/T" in each)
        answers.setdefault(name, []).extend(_held_by(ancestry))
    for name, field in (reader.get_fields() or {}).items():
        if "/FT" in field:
            answers.setdefault(name, []).extend(_held_by([field]))
    return answers


def _ancestry(widget: Any) -> list[Any]:
    ancestry = [widget]
    while "/Parent" in ancestry[-1] and len(ancestry) < limits.NESTING:
        ancestry.append(ancestry[-1]["/Parent"])
    return ancestry


def _held_by(ancestry: list[Any]) -> list[str | None]:
    from pypdf.generic import NullObject, StreamObject, create_string_object

    def inherited(key: str) -> Any:
        return next((each[key].get_object() for each in ancestry if key in each), None)

    value = inherited("/V")
    if inherited("/FT") == "/Btn":
        states = [each for each in (inherited("/AS"), value) if isinstance(each, str)] or [""]
        return [TICKED * (each not in ("", "/Off", "Off")) for each in states]
    if isinstance(value, StreamObject):
        value = create_string_object(value.get_data())
    if value is None or isinstance(value, NullObject):
        return [""]
    return [str(value) if isinstance(value, str | int) else None]
