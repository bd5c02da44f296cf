"""What the board's menus offer."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile

from PySide6.QtWidgets import QMenu

from rules._core import engine
from rules._core.actions import ActionKind, GroupAction
from rules._core.character import Character
from rules._core.game import Game
from rules._core.registry import game_info
from rules._core.text import Text, _
from rules._party.columns import possible_columns
from rules._party.party import BoardColumn
from rules._runner.request import Request
from ui._board.actions import group_action
from ui._board.party_controller import PartyController
from ui._board.view import BoardView
from ui._language import tr, translate
from ui._model.document import CharacterDocument
from ui._model.prepared_action import PreparedAction
from ui._widgets.labels import as_tip, no_mnemonic

_MOST_LISTED, _LONG_FAMILY = 200, 10


def list_characters(
    controller: PartyController, take: Callable[[CharacterDocument], object], menu: QMenu
) -> None:
    for name, take_it in controller.host.library(take)[:_MOST_LISTED]:
        menu.addAction(no_mnemonic(name), take_it)
    menu.addSeparator()
    menu.addAction(tr("From a file…"), partial(controller.host.browse, take))


def list_columns(controller: PartyController, menu: QMenu) -> None:
    def toggle(game: Game[Character], path: str) -> None:
        columns = controller.party.columns
        kept = [each for each in columns if (each.game, each.path) != (game.id, path)]
        added = (
            [BoardColumn(id=controller.workspace.new_id(), game=game.id, path=path)]
            if len(kept) == len(columns)
            else []
        )
        controller.edit(_("Columns"), lambda loaded: loaded.with_party(columns=(*kept, *added)))

    shown = {(each.game, each.path) for each in controller.party.columns}
    for game in controller.games():
        of_game, groups = menu.addMenu(no_mnemonic(game_info(game.id).title)), dict[str, QMenu]()
        for path, group, label in _grouped(list(possible_columns(game))):
            if group and translate(group) not in groups:
                groups[translate(group)] = of_game.addMenu(no_mnemonic(group))
            entry = groups.get(translate(group), of_game).addAction(
                no_mnemonic(label), partial(toggle, game, path)
            )
            entry.setCheckable(True)
            entry.setChecked((game.id, path) in shown)
            entry.setData(path)
    if menu.isEmpty():
        menu.addAction(tr("Nobody is at the table yet.")).setEnabled(False)


def _grouped(columns: list[tuple[str, Text, Text]]) -> Iterator[tuple[str, Text, Text]]:
    """A long family of derived values, such as each talent's cost, is named by how its labels start."""
    families: dict[str, list[str]] = {}
    for path, _group, label in columns:
        families.setdefault(path.rpartition(".")[0], []).append(translate(label))
    for path, group, label in columns:
        family = families[parent := path.rpartition(".")[0]]
        long = parent.startswith("derived.") and len(family) > _LONG_FAMILY
        alike = takewhile(lambda words: len(set(words)) == 1, zip(*map(str.split, family), strict=False))
        start = " ".join(words[0] for words in alike) if long else ""
        yield path, f"{start}…" if start else group, label


def list_actions(controller: PartyController, view: BoardView, menu: QMenu) -> None:
    """The rules between characters, the selected game's first; then what concerns the selected row."""
    loaded, prepare = controller.loaded, controller.workspace.prepared.emit
    chosen = [each for each in view.chosen if each in loaded.ids()]
    games = list(dict.fromkeys([*(loaded.participant(each).game for each in chosen), *controller.games()]))
    for game in games:
        target = menu if game is games[0] else menu.addMenu(no_mnemonic(game_info(game.id).title))
        for action in game.group_actions:
            ids = _who_takes_part(controller, game, action, chosen)
            entry = target.addAction(
                no_mnemonic(action.label), partial(_prepare_group, controller, game, action, ids)
            )
            entry.setEnabled(action.who != "pair" or len(ids) == 2)
            entry.setToolTip(as_tip(action.hint or action.label))
            entry.setData(action.id)
        if members := [participant.id for participant in loaded.members.values() if participant.game is game]:
            target.addAction(
                no_mnemonic(ActionKind.TEST), partial(prepare, _secret_test(controller, members))
            )
        menu.addSeparator()
    if chosen:
        participant = loaded.participant(chosen[-1])
        own = menu.addMenu(no_mnemonic(_("Actions of {name}", name=participant.character.title))[:60])
        for each in engine.actions_of(participant.game).values():
            own.addAction(
                no_mnemonic(each.label),
                partial(_prepare_own, controller, participant.id, each.id),
            )
    if view.chosen:
        _list_row_commands(controller, view, menu)
    elif menu.isEmpty():
        menu.addAction(tr("Nobody is at the table yet.")).setEnabled(False)


def _list_row_commands(controller: PartyController, view: BoardView, menu: QMenu) -> None:
    last = view.chosen[-1]
    opening = (
        tr("Locate…")
        if last in controller.problems and last not in controller.party.unknown_foes()
        else tr("Open the sheet")
    )
    menu.addAction(f"{opening}\tCtrl+↵", partial(controller.show_sheet, last))
    if controller.party.fight.round:
        menu.addAction(f"{tr('Type the initiative')}\tF2", view.edit_initiative)
        menu.addAction(f"{tr('Play earlier')}\tAlt+↑", partial(view.move_chosen, -1))
        menu.addAction(f"{tr('Play later')}\tAlt+↓", partial(view.move_chosen, 1))
    menu.addAction(tr("Remove from the table"), partial(controller.play, "remove", view.chosen))


def _prepare_group(
    controller: PartyController, game: Game[Character], action: GroupAction[Character], ids: list[str]
) -> None:
    controller.workspace.prepared.emit(group_action(controller, game.id, action.id, ids))


def _prepare_own(controller: PartyController, row_id: str, action_id: str) -> None:
    controller.workspace.prepared.emit(controller.action(Request("character", action_id, (row_id,))))


def _secret_test(controller: PartyController, ids: list[str]) -> PreparedAction:
    test = engine.action_for(controller.loaded.participant(ids[0]).game, ActionKind.TEST)
    assert test
    action = controller.action(Request("character", test.id, tuple(ids), secret=True), ActionKind.TEST.label)
    return replace(action, explanation=_("The results go in the party's log, which players do not get."))


def _who_takes_part(
    controller: PartyController, game: Game[Character], action: GroupAction[Character], chosen: list[str]
) -> list[str]:
    """Of two selected, the first acts. With one selected, it is the target of whoever has the turn."""
    participants = [
        participant for participant in controller.loaded.participants() if participant.game is game
    ]
    ids, turn = [participant.id for participant in participants], controller.party.fight.turn
    chosen = [each for each in chosen if each in ids]
    if action.who != "pair":
        return (
            chosen
            if action.who == "several" and chosen
            else [participant.id for participant in participants if not participant.foe]
        )
    if len(chosen) >= 2 or not ids:
        return chosen[:2]
    is_foe = {participant.id: participant.foe for participant in participants}
    target, actor = next(iter(chosen), ""), turn if turn in ids else ""

    def fits(one: str, other: str) -> bool:
        return one != other and (is_foe[one] == is_foe[other]) == action.friendly

    def partner(of: str) -> list[str]:
        return sorted((each for each in ids if each != of), key=lambda each: not fits(of, each))[:1]

    if actor and target and fits(actor, target):
        return [actor, target]
    if action.friendly and target:
        return [*partner(target), target]
    actor = actor or target or ids[0]
    return [actor, *partner(actor)]
