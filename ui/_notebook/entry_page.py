"""One entry of a notebook: its picture, its text and its secret, and where it is mentioned."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from rules._model import paths
from rules._model.character import Character
from rules._model.links import pieces_of
from rules._model.lore import Lore, LoreKind
from rules._model.text import Text, _, joined, one_line
from rules._party.lore import Mention, mentions_of
from rules._party.party import Party, PartyLore
from ui._blocks.binding import field, fields, repeat
from ui._blocks.portrait import Picture, set_picture
from ui._fonts import Face
from ui._language import long_date, tr
from ui._links.notebook import Notebook
from ui._model.model_binding import ModelBinding
from ui._notebook.clocks import clock_line
from ui._text.meetings import when_met
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, OneLine, hint
from ui._widgets.layouts import Item, add_to, boxed, column, flow, row
from ui._widgets.menu_button import menu_button
from ui._widgets.panels import Surface
from ui._widgets.theme import colours, font, px

_MOST_MENTIONS, _LETTERS_BEFORE = 12, 50


class EntryPage(Surface):
    """`person_tools` gives what only a party's board can do with a person."""

    def __init__(
        self,
        notebook: Notebook,
        entry: Lore,
        person_tools: Callable[[ModelBinding, str], QWidget] | None = None,
        show_evening: Callable[[str], object] | None = None,
    ) -> None:
        layout = column(gap=6, margin=12)
        super().__init__(layout, edge=colours().line)
        self.setObjectName("notebook entry")  # A picture that is dropped on the window finds it by this.
        self._notebook, self._id, self._path = notebook, entry.id, f"{notebook.path}.{entry.id}"
        self._person_tools, self._show_evening = person_tools, show_evening
        self._binding = binding = ModelBinding(notebook.workspace, notebook.document)
        binding.setParent(self)
        self.name = field(binding, f"{self._path}.name", _("Name"), put=self._renamed)
        self.name.bare = True
        self.name.setPlaceholderText(tr("Name"))
        self.name.setFont(font(Face.CINZEL, 20))
        self.name.setFixedHeight(px(32))
        kind = field(binding, f"{self._path}.kind", _("Kind"))
        kind.setFixedWidth(px(110))
        mentions = mentions_of(notebook.document.value, entry.id)
        self.met = Label(size=13, wrap=True)
        binding.watch(self.met, partial(self._when_met, when_met(mentions)), self.met.tell)
        tools = repeat(binding, lambda: binding.get(f"{self._path}.kind"), self._tools)
        more = menu_button(entry.caption, self._list_commands, icon="ellipsis-vertical")
        top = row(
            column(Picture(binding, f"{self._path}.picture", 108, 126), None),
            (column(row((self.name, 1), kind, more), self.met, tools, None, gap=4), 1),
            gap=12,
        )
        self.text, self.secret = (
            field(binding, f"{self._path}.{name}", label)
            for name, label in (("text", _("Text")), ("secret", _("Secret")))
        )
        self.text.setPlaceholderText(
            tr("What the players may read. Type @ to name someone.")
            if notebook.party
            else tr("What you know. Type @ to name someone.")
        )
        self.secret.setPlaceholderText(tr("For your eyes alone"))
        secret_label = Label(_("Secret"), face=Face.STRONG)
        add_to(layout, top, (self.text, 3), secret_label, (self.secret, 2), *self._mention_lines(mentions))

    def set_picture(self, picture: str) -> None:
        set_picture(self._binding, f"{self._path}.picture", picture)

    def _when_met(self, met: Text) -> Text:
        entry = self._binding.get(self._path)
        if met and isinstance(entry, PartyLore) and not entry.revealed:
            return joined([met, _("It is not in the players' notebook yet.")], " ")
        return met

    def _renamed(self, owner: Party | Character, name: str) -> Party | Character:
        """At the table it follows, unless the players have yet to learn of it."""
        entry, renamed = paths.get(owner, self._path), paths.put(owner, f"{self._path}.name", name)
        for foe in owner.foes if isinstance(owner, Party) and entry.revealed else ():
            if foe.person == entry.id and foe.name == entry.name:
                renamed = paths.put(renamed, f"foes.{foe.id}.character.name", name)
        return renamed

    def _tools(self, kind: LoreKind) -> Iterator[QWidget]:
        notebook, binding = self._notebook, self._binding
        if kind is LoreKind.CLOCK:
            yield clock_line(notebook, binding, binding.get(self._path), 44)
            yield boxed(fields(binding, f"{self._path}.size"))
        elif notebook.party:
            yield flow(
                self._stage_button(),
                field(binding, f"{self._path}.revealed", _("Known to the players")),
                gap=10,
            )
            if kind is LoreKind.PERSON and self._person_tools:
                yield self._person_tools(binding, self._id)

    def _stage_button(self) -> Button:
        def is_on_stage() -> bool:
            return bool(self._binding.model.stage == self._id and self._binding.get(f"{self._path}.revealed"))

        def toggle() -> None:
            if is_on_stage():
                self._notebook.play("clear_stage")
            else:
                self._notebook.play("reveal", entry=self._id)

        button = Button("", toggle, look="primary", icon="monitor")
        self._binding.watch(
            button,
            is_on_stage,
            lambda shown: button.set_words(
                _("Take it off their screen") if shown else _("Show to the players")
            ),
        )
        return button

    def _list_commands(self, menu: QMenu) -> None:
        def remove() -> None:
            name = self._binding.get(self._path).caption
            if self._binding.change(_("Remove"), lambda owner: paths.remove(owner, self._path)):
                self._notebook.workspace.undo_offered.emit(tr("“{name}” is removed.", name=name))

        menu.addAction(tr("Remove"), remove)

    def _mention_lines(self, mentions: list[Mention]) -> Iterator[Item]:
        if mentions:
            yield Label(tr("Mentioned in"), face=Face.STRONG)
        for each in mentions[:_MOST_MENTIONS]:
            where: Text = long_date(each.evening) if each.evening else each.where
            place: QWidget = hint(where, wrap=False)
            if each.entry:
                place = Button(where, partial(self._notebook.show, each.entry), look="quiet")
            elif each.evening and self._show_evening:
                place = Button(where, partial(self._show_evening, each.evening), look="quiet")
            place.setMaximumWidth(px(230))
            is_private = each.evening and not each.is_meeting
            quoted = joined(
                [each.where if is_private or not each.text else "", self._quoted(each.text)], " · "
            )
            yield row(place, (OneLine(quoted, size=13), 1))
        if len(mentions) > _MOST_MENTIONS:
            yield hint(tr("And {count} more.", count=len(mentions) - _MOST_MENTIONS))

    def _quoted(self, text: str) -> str:
        """Start a little before the entry's name."""
        pieces = list(pieces_of(text, self._notebook.names()))
        place = next((at for at, (_words, row_id) in enumerate(pieces) if row_id == self._id), 0)
        before, after = ("".join(words for words, _id in part) for part in (pieces[:place], pieces[place:]))
        before = before.rpartition("\n")[2]
        if len(before) > _LETTERS_BEFORE:
            before = "…" + before[-_LETTERS_BEFORE:].partition(" ")[2]
        return one_line(before + after[:300])
