"""From characters and parties to pages and attachments, for the window and the command line alike."""

import os
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from desktop._folders import state_folder
from desktop._outgoing import as_sent
from desktop._returns.form_returns import with_returns_of
from desktop._storage import disk
from desktop._storage.exchanges import note_exchange
from desktop._storage.file_format import FileContent, encode
from desktop._storage.history import digest
from desktop._storage.pdf_import import is_pdf
from rules._core.actions import NOTHING
from rules._core.game import game_of
from rules._core.withholding import notebook_choices
from rules._model.character import Character
from rules._model.errors import Refused
from rules._model.links import plain_text, without_links
from rules._model.text import Text, _, joined
from ui._clock import new_row_id
from ui._form_field import MANIFEST
from ui._language import translate
from ui._layouts.paper import character_pages, choices_of
from ui._paper.output import build_pdf
from ui._paper.pagination import PrintedPage, PrintOptions, blank_page, fields_on
from ui._steps import Steps

if TYPE_CHECKING:
    from rules._party.loaded_party import LoadedParty
    from rules._party.party import Foe, Party, PartyLore


class Pack(NamedTuple):
    """What is printed together: the GM's page of a party, if any, then these characters' sheets."""

    sheets: Sequence[FileContent]
    loaded: "LoadedParty | None" = None
    problems: Mapping[str, Text] | None = None
    duplex: bool = False  # each starts on an odd page
    instead: Callable[[PrintOptions], list[PrintedPage]] | None = (
        None  # of the GM's page: foes, or the chronicle
    )
    kind: Text = ""  # It follows the title, so that the GM's copy is not sent for the players'.

    @property
    def characters(self) -> list[Character]:
        return [sheet.value for sheet in self.sheets if isinstance(sheet.value, Character)]

    @property
    def title(self) -> str:
        name = self.loaded.party.title if self.loaded else self.sheets[0].value.title
        return translate(joined([name, self.kind], " - "))


def choices_in(packs: Sequence[Pack]) -> dict[str, Text]:
    games = dict.fromkeys(game_of(each) for pack in packs for each in pack.characters)
    found = {key: label for game in games for key, label in choices_of(game).items()}
    found |= notebook_choices(each for pack in packs for each in pack.characters)
    return found | ({"notes": _("Notes")} if any(pack.instead for pack in packs) else {})


def foes_pack(loaded: "LoadedParty", title: Text, foes: "Sequence[Foe]", notes: str = "") -> Pack:
    from rules._party.lore import names_in
    from ui._paper.foes_pages import foes_pages

    if not any(foe.known for foe in foes):
        raise Refused(_("There is no foe to print."))
    names = names_in(loaded.party)
    plain = [without_links(each, names) for each in foes]
    return Pack([], loaded, instead=partial(foes_pages, title, plain, plain_text(notes, names)))


def chronicle_pack(loaded: "LoadedParty", *, private: bool) -> Pack:
    from ui._paper.chronicle_pages import chronicle_pages

    kind = _("The GM's chronicle") if private else _("Chronicle")
    return Pack([], loaded, instead=partial(chronicle_pages, loaded, private=private), kind=kind)


def notebook_pack(loaded: "LoadedParty", picture_of: Callable[[str], str], *, private: bool) -> Pack:
    """For the players, it has only the entries that were revealed, without their secrets."""
    from rules._party.lore import in_plain_words
    from ui._paper.notebook_pages import notebook_pages

    party = in_plain_words(loaded, private=private).party
    entries = [
        each.replace(picture=picture_of(each.picture), secret=each.secret if private else "")
        for each in party.lore
        if private or each.revealed
    ]
    remarks = {each.id: _remark_on(loaded.party, each) for each in entries} if private else {}
    pages = partial(notebook_pages, party.title, entries, private=private, remarks=remarks)
    return Pack([], loaded, instead=pages, kind=_("The GM's notebook") if private else _("Notebook"))


def _remark_on(party: "Party", entry: "PartyLore") -> Text:
    from rules._party.lore import mentions_of
    from ui._text.meetings import when_met

    return joined(
        [when_met(mentions_of(party, entry.id)), _("Known to the players") if entry.revealed else ""], " "
    )


def lay_out(packs: Sequence[Pack], job: PrintOptions) -> Steps[list[PrintedPage]]:
    laid_out: list[PrintedPage] = []
    back: list[PrintedPage] = []
    for pack in packs:
        for done, pages in enumerate(_sheets_of(pack, job), 1):
            laid_out += [*back, *pages]
            back = [blank_page(pages[-1])] if pack.duplex and len(pages) % 2 else []
            yield done / (len(pack.sheets) + 1)
    return laid_out


def _sheets_of(pack: Pack, job: PrintOptions) -> Iterator[list[PrintedPage]]:
    if pack.instead:
        yield pack.instead(job)
    elif pack.loaded:
        from ui._paper.party_page import party_pages

        printed = {each.id for each in pack.characters}
        ids = [key for key, each in pack.loaded.members.items() if each.character.id in printed]
        yield party_pages(pack.loaded, ids, pack.problems or {}, job)
    for character in pack.characters:
        yield character_pages(game_of(character), character, job)


def note_printed(packs: Sequence[Pack], job: PrintOptions) -> None:
    """On this computer alone, so that printing changes no file."""
    for character in (each for pack in packs for each in pack.characters if job.kind != "blank"):
        with suppress(OSError):
            _printed_file(character).parent.mkdir(parents=True, exist_ok=True)
            _printed_file(character).write_text(digest(character.model_dump_json()), "ascii")


def changed_since_printed(character: Character) -> bool | None:
    """None if it never was."""
    try:
        return _printed_file(character).read_bytes() != digest(character.model_dump_json()).encode()
    except OSError:
        return None


def _printed_file(character: Character) -> Path:
    return state_folder("printed") / digest(character.id)


def attachments(
    packs: Sequence[Pack], job: PrintOptions, kept: Mapping[str, Collection[str]] = NOTHING
) -> dict[str, bytes]:
    """Only characters are attached, since a party's file holds the GM's secrets.

    `kept` gives, by character, the paths that a form's fields are read against.
    """
    files: dict[str, bytes] = {}
    for sheet in (sheet for pack in packs for sheet in pack.sheets if job.kind != "blank"):
        assert isinstance(sheet.value, Character)
        note_exchange(sheet)
        stored = as_sent(sheet, job.without, kept.get(sheet.value.id, ()))
        assert isinstance(stored.value, Character)
        # The answers of earlier forms could quote a section that is left out.
        stored = stored._replace(value=with_returns_of(stored.value, None))
        # Qt writes these names in Latin-1, so they are kept plain.
        files[f"feuillet-{len(files) + 1:03}.json"] = encode(stored)
    return files


def export(
    packs: Sequence[Pack],
    pages: Sequence[PrintedPage],
    job: PrintOptions,
    path: Path,
    *,
    attach: bool,
) -> Steps[None]:
    """An export never replaces a file that is not a PDF: that could be a character."""
    if os.path.isfile(path) and path.stat().st_size and not is_pdf(path):
        raise disk.FileError(path, _("it exists and is not a PDF, so it is left as it is"))
    if job.kind == "fillable":
        data = yield from _build_form(packs, pages, job)
    else:
        data = yield from build_pdf(
            pages, job.paper, packs[0].title, attachments(packs, job) if attach else {}
        )
    disk.write(path, data)
    note_printed(packs, job)


def _build_form(packs: Sequence[Pack], pages: Sequence[PrintedPage], job: PrintOptions) -> Steps[bytes]:
    """It always carries its characters, since its answers are read against them."""
    from desktop._forms.manifest import Manifest, SheetForm
    from desktop._forms.writing import PlacedField, with_fields

    ids = list(dict.fromkeys(each.id for pack in packs for each in pack.characters))
    sheets = {
        key: SheetForm(character=key, prefix=f"sheet{at}." * (len(ids) > 1), fields=[])
        for at, key in enumerate(ids, 1)
    }
    found = [
        (number, printed.page.character, *each)
        for number, printed in enumerate(pages)
        for each in fields_on(printed)
    ]
    groups = {field.name.rpartition(".")[0] for _number, _character, field, _rect in found}
    placed: dict[str, PlacedField] = {}
    for number, character, field, rect in found:
        if field.name in groups:  # In a PDF, one name cannot be both a field and a group of fields.
            field = field._replace(name=f"{field.name}.held")
        sheet = sheets.get(character.id) if character else None
        if sheet and (name := sheet.prefix + field.name) not in placed:
            sheet.fields.append(field._replace(table=()))
            whole = field._replace(name=name, inputs=tuple(sheet.prefix + each for each in field.inputs))
            placed[name] = PlacedField(whole, number, (rect.x(), rect.y(), rect.width(), rect.height()))
    manifest = (
        Manifest(id=new_row_id(), sheets=list(sheets.values()), number_lags=False).model_dump_json().encode()
    )
    kept = {key: [each.path for each in sheet.fields] for key, sheet in sheets.items()}
    data = yield from build_pdf(
        pages, job.paper, packs[0].title, {**attachments(packs, job, kept), MANIFEST: manifest}
    )
    return with_fields(data, list(placed.values()))
