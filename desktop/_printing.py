"""From characters and parties to pages and attachments, for the window and the command line alike."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from desktop._storage import disk
from desktop._storage.file_format import FileContent, encode
from desktop._storage.pdf_import import is_pdf
from rules._core.character import Character
from rules._core.game import game_of
from rules._core.text import Text, _
from ui._language import translate
from ui._paper.output import Progress, pdf_bytes
from ui._paper.pagination import PrintedPage, PrintOptions, as_printed, character_pages, choices_of

if TYPE_CHECKING:
    from rules._party.loaded_party import LoadedParty


class Pack(NamedTuple):
    """What is printed together: the GM's page of a party, if any, then these characters' sheets."""

    sheets: Sequence[FileContent]
    loaded: "LoadedParty | None" = None
    problems: Mapping[str, Text] | None = None

    @property
    def characters(self) -> list[Character]:
        return [sheet.value for sheet in self.sheets if isinstance(sheet.value, Character)]

    @property
    def title(self) -> str:
        return translate(self.loaded.party.title if self.loaded else self.sheets[0].value.title)


def choices_in(packs: Sequence[Pack]) -> dict[str, Text]:
    games = dict.fromkeys(game_of(each) for pack in packs for each in pack.characters)
    return {key: label for game in games for key, label in choices_of(game).items()}


def lay_out(packs: Sequence[Pack], job: PrintOptions) -> Iterator[list[PrintedPage]]:
    """A sheet at a time, so that a long job can show its progress."""
    for pack in packs:
        if pack.loaded:
            from ui._paper.party_page import party_pages

            yield party_pages(pack.loaded, pack.problems or {}, job)
        for character in pack.characters:
            yield character_pages(game_of(character), character, job)


def attachments(packs: Sequence[Pack], job: PrintOptions) -> dict[str, bytes]:
    """Characters only: a party's file holds the GM's secrets."""
    files: dict[str, bytes] = {}
    for sheet in (sheet for pack in packs for sheet in pack.sheets if job.kind != "blank"):
        assert isinstance(sheet.value, Character)
        printed = as_printed(game_of(sheet.value), sheet.value, job.without)
        # With its revisions, a merge would take the missing notes for a deletion.
        revisions = sheet.revisions if printed == sheet.value else ()
        # Qt writes these names in Latin-1, so they are kept plain.
        files[f"feuillet-{len(files) + 1:03}.json"] = encode(
            sheet._replace(value=printed, revisions=revisions)
        )
    return files


def export(
    packs: Sequence[Pack],
    pages: Sequence[PrintedPage],
    job: PrintOptions,
    path: Path,
    *,
    attach: bool,
    progress: Progress | None = None,
) -> bool:
    """False if it was stopped. It never replaces a file that is not a PDF: that could be a character."""
    if os.path.isfile(path) and path.stat().st_size and not is_pdf(path):
        raise disk.FileError(path, _("it exists and is not a PDF, so it is left as it is"))
    data = pdf_bytes(pages, job.paper, packs[0].title, attachments(packs, job) if attach else {}, progress)
    if data is not None:
        disk.write(path, data)
    return data is not None
