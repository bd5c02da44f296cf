"""What the board's menus offer."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile
from typing import Any

from PySide6.QtWidgets import QMenu

from rules._core import engine
from rules._core.actions import ActionKind, FollowUp, GroupAction
from rules._core.game import Game
from rules._core.registry import game_info
from rules._core.text import Text, _
from rules._party.columns import possible_columns
from rules._party.party import BoardColumn
from ui._board.roster import Roster
from ui._board.tasks import group_task, row_task, secret_test
from ui._board.view import BoardView
from ui._language import tr, translate
from ui._model.document import Document
from ui._widgets.labels import as_tip, no_mnemonic

_MOST_LISTED, _LONG_FAMILY = 200, 10


def list_characters(roster: Roster, take: Callable[[Document], object], menu: QMenu) -> None:
    for name, take_it in roster.host.library(take)[:_MOST_LISTED]:
        menu.addAction(no_mnemonic(name), take_it)
    menu.addSeparator()
    menu.addAction(tr("From a file…"), partial(roster.host.browse, take))


def list_columns(roster: Roster, menu: QMenu) -> None:
    def toggle(game: Game[Any], path: str) -> None:
        columns = roster.party.columns
        kept = [each for each in columns if (each.game, each.path) != (game.id, path)]
        added = (
            [BoardColumn(id=roster.workspace.new_id(), game=game.id, path=path)]
            if len(kept) == len(columns)
            else []
        )
        roster.edit(_("Columns"), lambda loaded: loaded.with_party(columns=(*kept, *added)))

    shown = {(each.game, each.path) for each in roster.party.columns}
    for game in roster.games():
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


def list_actions(roster: Roster, view: BoardView, menu: QMenu) -> None:
    """The rules between characters, the selected game's first; then what concerns the selected row."""
    loaded, prepare = roster.loaded, roster.workspace.prepared.emit
    chosen = [each for each in view.chosen if each in loaded.ids()]
    games = list(dict.fromkeys([*(loaded.participant(each).game for each in chosen), *roster.games()]))
    for game in games:
        target = menu if game is games[0] else menu.addMenu(no_mnemonic(game_info(game.id).title))
        for action in game.group_actions:
            ids = _cast(roster, game, action, chosen)
            entry = target.addAction(
                no_mnemonic(action.label), partial(_prepare_group, roster, game, action, ids)
            )
            entry.setEnabled(action.who != "pair" or len(ids) == 2)
            entry.setToolTip(as_tip(action.hint or action.label))
            entry.setData(action.id)
        if members := [participant.id for participant in loaded.members.values() if participant.game is game]:
            target.addAction(
                no_mnemonic(ActionKind.TEST), partial(prepare, secret_test(roster, game, members, {}))
            )
        menu.addSeparator()
    if chosen:
        participant = loaded.participant(chosen[-1])
        own = menu.addMenu(no_mnemonic(_("Actions of {name}", name=participant.character.title))[:60])
        for each in engine.actions_of(participant.game).values():
            own.addAction(
                no_mnemonic(each.label),
                partial(_prepare_own, roster, participant.id, FollowUp(each.label, each.id)),
            )
    if view.chosen:
        _list_row_commands(roster, view, menu)
    elif menu.isEmpty():
        menu.addAction(tr("Nobody is at the table yet.")).setEnabled(False)


def _list_row_commands(roster: Roster, view: BoardView, menu: QMenu) -> None:
    last = view.chosen[-1]
    opening = (
        tr("Locate…")
        if last in roster.problems and last not in roster.party.unknown_foes()
        else tr("Open the sheet")
    )
    menu.addAction(f"{opening}\tCtrl+↵", partial(roster.show_sheet, last))
    if roster.party.fight.round:
        menu.addAction(f"{tr('Type the initiative')}\tF2", view.edit_initiative)
        menu.addAction(f"{tr('Play earlier')}\tAlt+↑", partial(view.move_chosen, -1))
        menu.addAction(f"{tr('Play later')}\tAlt+↓", partial(view.move_chosen, 1))
    menu.addAction(tr("Remove from the table"), partial(roster.remove, view.chosen))


def _prepare_group(roster: Roster, game: Game[Any], action: GroupAction[Any], ids: list[str]) -> None:
    roster.workspace.prepared.emit(group_task(roster, game, action, ids, {}))


def _prepare_own(roster: Roster, row_id: str, follow_up: FollowUp) -> None:
    roster.workspace.prepared.emit(row_task(roster, row_id, follow_up))


def _cast(roster: Roster, game: Game[Any], action: GroupAction[Any], chosen: list[str]) -> list[str]:
    """Of two selected, the first acts. With one selected, it is the target of whoever has the turn."""
    participants = [participant for participant in roster.loaded.participants() if participant.game is game]
    ids, turn = [participant.id for participant in participants], roster.party.fight.turn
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
