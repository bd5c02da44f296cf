"""The catalogue command, and the entries and foes that other commands take."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from desktop._catalogue_import import import_rows, likeliest, read_grids
from desktop._cli.files import warn
from desktop._settings import Settings
from desktop._storage.disk import FileError
from desktop._storage.file_format import as_json
from desktop._storage.library import read_entry
from desktop._storage.own_catalogue import own_entries
from desktop._storage.parties import other_parties
from rules._core import catalogue, money
from rules._core.catalogue import CatalogueEntry
from rules._core.change_text import fields_text
from rules._core.game import Game
from rules._model.character import Character
from rules._model.errors import Invalid, Misuse, Refused
from rules._model.fields import Model
from rules._model.parsing import not_among, read, search_key
from rules._model.rows import find_row, row_named
from rules._model.text import Text, _, joined
from rules._model.validation_messages import excerpt
from rules._party import foes
from rules._party.party import Encounter, Foe, Party
from rules._registry import game_ids, is_known, load_game
from ui._bestiary import known_foes
from ui._catalogues import built_in
from ui._language import translate
from ui._text import tables


def run_catalogue(arguments: Namespace) -> None:
    try:
        game = load_game(search_key(arguments.game))
    except Invalid as error:
        raise Misuse(error.message) from None
    lists = catalogue.lists_of(game)
    if arguments.list:
        lists = {arguments.list: catalogue.list_named(game, arguments.list)}
    elif arguments.table:
        raise Misuse(_("Say which list to import into: {known}.", known=", ".join(lists)))
    if arguments.table:
        done = _import(game, arguments.list, arguments.table, arguments.columns)
        warn(done) if arguments.json else print(translate(done))
    entries = _entries(game)
    by_list = {path: [each for each in entries if each.list == path] for path in lists}
    if arguments.json:
        print(
            as_json({"lists": {path: [_as_values(game, each) for each in by_list[path]] for path in lists}})
        )
        return
    for path in () if arguments.table else filter(by_list.get, lists):
        print(f"{translate(lists[path].meta.label)} ({path})")
        print(*(f"  {_as_line(game, each)}" for each in by_list[path]), sep="\n")


def _import(game: Game[Character], path: str, file: Path, columns: str | None) -> Text:
    grids, blank = read_grids(file), game.character()
    lines = likeliest(grids, game, [path])[0].lines
    plan = tables.guess_columns(lines, blank, path)
    if columns:
        uses, known = columns.split(","), [*tables.fields_of(blank, path), tables.IGNORED]
        if unknown := [use for use in uses if use not in known]:
            raise Misuse(not_among(unknown[0], known))
        plan = tables.ColumnPlan(plan.headings if plan else lines[0], uses)
    try:
        if plan is None:
            text = _(
                "No line of headings has a column “Name”. The columns can be: {known}.",
                known=tables.column_labels(blank, path),
            )
            raise Invalid(joined([text, _("Say which is which with --columns.")], " "))
        read = tables.read_rows(lines, plan, blank, path)
        read.check()
    except Invalid as error:
        raise FileError(file, _("nothing was imported.\n{why}", why=error.message)) from None
    # A command shows no rows first, so the names are listed for wrong accents to be seen.
    return joined(
        [import_rows(Settings().folders, game, path, read), joined(each.name for each in read.entries)], "\n"
    )


def entry_named(game: Game[Character], path: str, name: str) -> CatalogueEntry:
    catalogue.list_named(game, path)
    entries = [each for each in _entries(game) if each.list == path]
    if found := next((each for each in entries if each.is_named(name)), None):
        return found
    near = [each.name for each in catalogue.matching(entries, name)[:5]]
    missing = _("The catalogue has no “{name}” in {list}.", name=excerpt(name), list=path)
    raise Refused(joined([missing, _("It has: {names}.", names=joined(near)) if near else ""], " "))


def foe_named(party: Party, name: str, games: Sequence[str]) -> Foe:
    """Among the catalogues, those of these games come first."""
    own, ids = (
        partial(own_entries, Settings().folders),
        [*filter(is_known, games), *game_ids()],
    )
    for each in known_foes([party, *_other_parties(party)], ids, own):
        if each.is_named(name):
            return each.foe
    raise Refused(_("No bestiary and no catalogue has “{name}”.", name=excerpt(name)))


def encounter_named(party: Party, name: str) -> tuple[Encounter, tuple[Foe, ...]]:
    for each in [party] if find_row(party.encounters, name) else _other_parties(party):
        if find_row(each.encounters, name):
            return (encounter := row_named(each.encounters, name)), foes.foes_of(encounter, each.bestiary)
    raise Refused(_("There is no encounter “{name}”.", name=excerpt(name)))


def _other_parties(party: Party) -> list[Party]:
    return other_parties((read_entry(Path(each)) for each in Settings().listed_files()), party)


def _entries(game: Game[Character]) -> list[CatalogueEntry]:
    return [
        *own_entries(Settings().folders, game.id, lambda error: warn(error.message)),
        *built_in(game.key).entries,
    ]


def _item(game: Game[Character], entry: CatalogueEntry) -> Model | None:
    """None for a mere name, and for an entry that a later release kept."""
    with suppress(Invalid):
        item = (
            read(game.foe.params, entry.values)
            if entry.list == catalogue.FOES
            else catalogue.item_of(game, entry)
        )
        return None if isinstance(item, str) else item
    return None


def _as_values(game: Game[Character], entry: CatalogueEntry) -> dict[str, object]:
    item = _item(game, entry)
    values = item.model_dump(mode="json", exclude={"id"}) if item else {}
    marks = {"our_price": entry.our_price} if item and money.price_of(game, item) else {}
    return {
        "name": entry.name,
        "origin": entry.origin,
        "about": entry.about_in_full,
        **marks,
        **values,
    }


def _as_line(game: Game[Character], entry: CatalogueEntry) -> str:
    figures = fields_text(item, game.character()) if (item := _item(game, entry)) else ""
    price: Text = ""
    if item and (found := money.price_of(game, item)):
        price = (
            _("our price {price}", price=found.text)
            if entry.our_price
            else _("Price {price}", price=found.text)
        )
    return " — ".join(
        filter(None, map(translate, [entry.name, figures, price, entry.about, entry.ours, entry.origin]))
    )
