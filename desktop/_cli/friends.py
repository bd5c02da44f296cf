"""The commands for friends without Feuillet: html and import."""

from argparse import Namespace

from desktop._cli.files import held, read_file, save, warn
from desktop._forms.merging import answers_to, with_answers
from desktop._forms.reading import Returned, returned_in
from desktop._sending import write_page
from desktop._storage.disk import FileError
from desktop._storage.file_format import character_in
from desktop._storage.lineage import same_subject
from desktop._storage.saving import SavedFile
from rules._core.arranging import choices_in_arrangement
from rules._core.errors import Misuse
from rules._core.game import game_of
from rules._core.parsing import not_among, search_key
from rules._core.text import _, joined
from ui._language import translate


def run_html(arguments: Namespace) -> None:
    character = character_in(arguments.file, read_file(arguments.file))
    choices = choices_in_arrangement(game_of(character))
    if unknown := [name for name in arguments.without if name not in choices]:
        raise Misuse(not_among(unknown[0], list(choices)))
    write_page(character, arguments.without, arguments.output)


def run_import(arguments: Namespace) -> None:
    if bool(arguments.output) == bool(arguments.into):
        raise Misuse(_("Give either -o OUT or --into FILE."))
    carried = returned_in(arguments.file)
    if arguments.into:
        returned = _merge(carried, arguments)
    else:
        name = arguments.name
        found = [
            each
            for each in carried
            if name is None or search_key(each.printed.value.name) == search_key(name)
        ]
        if not found or (len(found) > 1 and name is None):
            names = joined(each.printed.value.title for each in carried)
            raise FileError(
                arguments.file, _("choose one of its characters with --name: {names}", names=names)
            )
        SavedFile.create(arguments.output, (returned := found[0]).filled)
    for why in returned.unread:
        warn(_("Not read: {why}", why=why))


def _merge(carried: list[Returned], arguments: Namespace) -> Returned:
    with held(arguments.into, arguments.keep) as file:
        mine = character_in(arguments.into, file.known)
        same = (each for each in carried if same_subject(each.printed, file.known))
        if (returned := next(same, None)) is None:
            names = joined(each.printed.value.title for each in carried)
            raise FileError(
                arguments.file, _("it is the sheet of {names}, not this {name}", names=names, name=mine.title)
            )
        answers = answers_to(mine, returned)
        if (clashing := [each for each in answers if each.clash]) and arguments.keep not in (
            "mine",
            "theirs",
        ):
            cause = _(
                "it was changed both here ({mine}) and elsewhere ({theirs}). Choose with --keep {choices}.",
                mine=joined((each.clash for each in clashing), "; "),
                theirs=joined((each.text for each in clashing), "; "),
                choices="mine|theirs",
            )
            raise FileError(arguments.into, cause)
        taken = [each for each in answers if not each.clash or (arguments.keep == "theirs" and each.possible)]
        save(file, with_answers(mine, answers, taken))
    print("\n".join(translate(each.text) for each in taken) or translate(_("No change.")))
    return returned
