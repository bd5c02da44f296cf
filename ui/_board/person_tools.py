"""Gives a person of the notebook a stat block, and puts them on the table."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from rules._model.text import Text, _
from ui._bestiary import KnownFoe
from ui._blocks.binding import repeat
from ui._board.known_foes import FoeSearch
from ui._board.party_controller import PartyController
from ui._language import tr
from ui._model.model_binding import ModelBinding
from ui._widgets.buttons import Button
from ui._widgets.menu_button import menu_button


def person_tools(
    controller: PartyController, show_table: Callable[[], object], binding: ModelBinding, entry_id: str
) -> QWidget:
    path, search = f"lore.{entry_id}.foe", FoeSearch(controller)

    def stat_block() -> Text:
        kept = (each.caption for each in binding.model.bestiary if each.id == binding.get(path))
        return next(kept, "")

    def take(known: KnownFoe) -> None:
        if search.is_own(known):
            binding.set(path, known.foe.id)
        elif controller.attempt(search.request("keep_foe", known), quiet=True):
            binding.set(path, controller.party.bestiary[-1].id)

    def choose() -> None:
        search.read_library()
        search.choose(tools, take)

    def join() -> None:
        if controller.play("add_person", quiet=True, entry=entry_id):
            show_table()

    def list_commands(menu: QMenu) -> None:
        sheet = f"bestiary.{binding.get(path)}.character"
        menu.addAction(tr("Open the sheet"), partial(controller.host.show_sheet, controller.document, sheet))
        menu.addAction(tr("Choose another…"), choose)
        menu.addAction(tr("Remove"), partial(binding.set, path, ""))

    def buttons(name: Text) -> Iterator[QWidget]:
        if not name:
            yield Button(tr("Give a stat block…"), choose, look="quiet", icon="swords")
            return
        yield Button(tr("To the table"), join, icon="swords")
        yield menu_button(
            _("Stat block"), list_commands, text=_("{where}: {cause}", where=_("Stat block"), cause=name)
        )

    tools: QWidget = repeat(binding, stat_block, buttons, wrap=True)
    return tools
