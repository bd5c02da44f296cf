"""The commands for friends without Feuillet: html and import."""

from argparse import Namespace
from pathlib import Path

from desktop._cli.files import held, read_file, refuse, save, warn
from desktop._returns.comparison import compare, first_arrival
from desktop._returns.incoming import Incoming, read_incoming
from desktop._sending import write_page
from desktop._storage.disk import FileError
from desktop._storage.file_format import Subject, character_in
from desktop._storage.lineage import same_subject
from desktop._storage.saving import SavedFile
from rules._core.differences import Difference
from rules._core.game import game_of
from rules._core.withholding import NOTEBOOK, SECRETS, UNLESS_ASKED, choices_in_arrangement
from rules._model.errors import Misuse
from rules._model.merging import Side
from rules._model.parsing import not_among, search_key
from rules._model.rows import ambiguous
from rules._model.text import _, joined
from ui._language import translate


def run_html(arguments: Namespace) -> None:
    character = character_in(arguments.file, read_file(arguments.file))
    choices = choices_in_arrangement(game_of(character))
    if unknown := [name for name in arguments.without if name not in (*choices, NOTEBOOK, SECRETS)]:
        raise Misuse(not_among(unknown[0], list(choices)))
    write_page(
        character, [*arguments.without, *(() if arguments.notebook else UNLESS_ASKED)], arguments.output
    )


def run_import(arguments: Namespace) -> None:
    if bool(arguments.output) == bool(arguments.into):
        raise Misuse(_("Give either -o OUT or --into FILE."))
    carried = read_incoming(arguments.file, second_file=bool(arguments.into))
    if arguments.into:
        _merge(carried, arguments.into, arguments.keep)
        return
    stored, remarks = first_arrival(_chosen(carried, arguments.name))
    SavedFile.create(arguments.output, stored)
    for remark in remarks:
        warn(remark)


def _chosen(carried: list[Incoming], name: str | None) -> Incoming:
    def is_wanted(character: Subject) -> bool:
        return name is None or search_key(name) in (character.id, search_key(character.name))

    found = {each.stored.value.id: each for each in carried if is_wanted(each.stored.value)}
    if len(found) == 1:
        return next(iter(found.values()))
    if found and name is not None:
        raise ambiguous(name, list(found))
    names = joined(each.stored.value.title for each in carried)
    raise FileError(carried[0].path, _("choose one of its characters with --name: {names}", names=names))


def _merge(carried: list[Incoming], into: Path, keep: Side | None) -> None:
    with held(into, keep) as file:
        incoming = next((each for each in carried if same_subject(each.stored, file.known)), None)
        if incoming is None:
            names = joined(each.stored.value.title for each in carried)
            cause = _("it is the sheet of {names}, not this {name}", names=names, name=file.known.value.title)
            raise FileError(carried[0].path, cause)
        comparison = compare(file.known, incoming)
        sides = _sides(comparison.differences, into, keep)
        if comparison.differences or not comparison.is_known:
            refuse(file, file.absorb(incoming.stored, comparison.merge(sides)))
        else:
            save(file, comparison.start)
    taken = [each for each, side in zip(comparison.differences, sides, strict=True) if side != "mine"]
    print("\n".join(translate(each.text) for each in taken) or translate(_("No change.")))
    for each in taken:
        if each.remark:
            warn(_("{where}: {cause}", where=each.text, cause=each.remark))
    for remark in [*(_("Not read: {why}", why=why) for why in comparison.unread), *comparison.remarks]:
        warn(remark)


def _sides(differences: list[Difference], into: Path, keep: Side | None) -> list[Side]:
    clashing = [each for each in differences if each.clash]
    choices = ["mine", "theirs", *(["both"] if all(each.both for each in clashing) else [])]
    if clashing and keep not in choices:
        cause = _(
            "it was changed both here ({mine}) and elsewhere ({theirs}). Choose with --keep {choices}.",
            mine=joined((each.clash for each in clashing), "; "),
            theirs=joined((each.text for each in clashing), "; "),
            choices="|".join(choices),
        )
        raise FileError(into, cause)
    return [(keep if keep and each.possible else "mine") if each.clash else "theirs" for each in differences]
