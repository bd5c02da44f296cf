"""The notebook of one document, as its widgets read and change it."""

from collections.abc import Sequence
from functools import lru_cache

from rules._model import paths
from rules._model.caching import cached_by_identity
from rules._model.errors import Invalid
from rules._model.limits import LORE
from rules._model.links import plain_text
from rules._model.lore import Lore, LoreKind
from rules._model.parsing import natural_key, search_key
from rules._model.text import Text, _, joined
from rules._party import lore
from rules._party.party import Party
from rules._play.action import Request
from ui._language import translate
from ui._model.document import Document
from ui._model.prepared_action import PreparedAction
from ui._model.workspace import Workspace

ICONS = {
    LoreKind.PERSON: "users",
    LoreKind.PLACE: "signpost",
    LoreKind.CLUE: "search",
    LoreKind.CLOCK: "history",
}
_name_key = lru_cache(2 * LORE)(search_key)
_sort_key = lru_cache(2 * LORE)(natural_key)


class Notebook:
    def __init__(self, workspace: Workspace, document: Document) -> None:
        self.workspace, self.document = workspace, document

    @property
    def party(self) -> Party | None:
        return self.document.value if isinstance(self.document.value, Party) else None

    @property
    def path(self) -> str:
        return lore.lore_path(self.document.value)

    @property
    def entries(self) -> tuple[Lore, ...]:
        return lore.entries_of(self.document.value)

    def entry(self, entry_id: str) -> Lore | None:
        try:
            entry: Lore = paths.get(self.document.value, f"{self.path}.{entry_id}")
        except Invalid:
            return None
        return entry if entry_id and entry.id == entry_id else None

    def names(self) -> dict[str, str]:
        return lore.names_in(self.document.value)

    def matching(self, typed: str, kind: LoreKind | None = None) -> list[Lore]:
        """List first those that have the words in their name, each lot in the order of names."""
        words = search_key(typed).split()
        found = [each for each in _by_name(self.entries) if kind in (None, each.kind)]
        for word in words:
            found = [each for each in found if word in _whole_key(each)]
        return sorted(found, key=lambda each: not _has_all(each.name, words)) if words else found

    def named(self, typed: str) -> Sequence[tuple[str, str, Text]]:
        """Give the id, the name and the kind of what a link could be to, those that start so first."""
        words, members = search_key(typed).split(), self.party.members if self.party else ()
        found = [(each.id, each.name, each.kind.label) for each in _by_name(self.entries)]
        found += [(each.id, each.name, _("Character")) for each in members]
        found = [each for each in found if each[1].strip() and _has_all(each[1], words)]
        return sorted(found, key=lambda each: not _name_key(each[1]).startswith(search_key(typed)))

    def add(self, kind: LoreKind, name: str = "") -> str:
        """Return its id, or nothing if the notebook is full."""
        owner, entry_id = self.document.value, self.workspace.new_id()
        try:
            entry = paths.field_type_at(owner, self.path).type(id=entry_id, kind=kind, name=name)
            edits = {self.document: paths.append(owner, self.path, entry)}
        except Invalid as error:
            self.workspace.noticed.emit(translate(error.message))
            return ""
        self.workspace.commit(joined([_("Notebook"), owner.title], " — "), edits, self.document)
        return entry_id

    def play(self, action_id: str, **params: object) -> bool:
        scope, row_id = self.workspace.scope_of(self.document, "")
        request = Request("party", action_id, () if self.party else (row_id,), params)
        return self.workspace.attempt(PreparedAction(scope, request, self.document, quiet=True, fixed=True))

    def show(self, entry_id: str) -> None:
        self.workspace.entry_wanted.emit(self.document, entry_id)

    def prepare_search(self, start: int, count: int) -> None:
        for each in self.entries[start : start + count]:
            _whole_key(each)


def _has_all(name: str, words: list[str]) -> bool:
    return all(word in _name_key(name) for word in words)


@cached_by_identity
def _by_name(entries: tuple[Lore, ...]) -> list[Lore]:
    return sorted(entries, key=lambda each: _sort_key(each.name))


def _key_of_all_its_words(entry: Lore) -> str:
    return search_key(plain_text(f"{entry.name} {entry.text} {entry.secret}"))


_whole_key = cached_by_identity(_key_of_all_its_words, most=4 * LORE)
