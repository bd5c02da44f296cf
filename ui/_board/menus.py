"""What the board's menus offer."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import takewhile

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from rules._core import engine
from rules._core.actions import ActionKind
from rules._core.game import Game
from rules._core.report_text import gauge_text, state_name
from rules._model import paths
from rules._model.character import Character
from rules._model.field_types import field_types_of
from rules._model.parsing import search_key
from rules._model.text import Text, _, joined
from rules._party.columns import column_label, possible_columns
from rules._party.party import BoardColumn, Foe, Status
from rules._play.action import ActionGroup, Request
from rules._play.lookup import PARTY_ACTIONS
from ui._blocks import action_menu
from ui._board.actions import everyone_of, prepare_group, secret_test, who_takes_part
from ui._board.party_controller import PartyController
from ui._board.view import BoardView
from ui._language import tr, translate
from ui._model.document import CharacterDocument
from ui._widgets.labels import as_tip, no_mnemonic

_MOST_LISTED, _LONG_FAMILY = 200, 10
_FOR_EVERYONE = (ActionKind.REST, ActionKind.END_SCENE, ActionKind.END_DAY)


def list_characters(
    controller: PartyController, take: Callable[[CharacterDocument], object], menu: QMenu
) -> None:
    for name, take_it in controller.host.library(take)[:_MOST_LISTED]:
        menu.addAction(no_mnemonic(name), take_it)
    menu.addSeparator()
    menu.addAction(tr("From a file…"), partial(controller.host.browse, take))


def toggle_column(controller: PartyController, game_id: str, path: str) -> None:
    columns = controller.party.columns
    kept = [each for each in columns if (each.game, search_key(each.path)) != (game_id, search_key(path))]
    is_new = len(kept) == len(columns)
    added = [BoardColumn(id=controller.workspace.new_id(), game=game_id, path=path)] if is_new else []
    controller.edit(_("Columns"), lambda loaded: loaded.with_party(columns=(*kept, *added)))


def list_columns(controller: PartyController, menu: QMenu) -> None:
    for each in (each for each in controller.party.columns if each.known):
        _tick(menu, column_label(each), partial(toggle_column, controller, each.game, each.path), on=True)
    menu.addSeparator()
    shown = {(each.game, each.path) for each in controller.party.columns}
    for game in controller.games():
        of_game, groups = menu.addMenu(no_mnemonic(game.info.title)), dict[str, QMenu]()
        for path, group, label in _grouped(list(possible_columns(game))):
            if group and translate(group) not in groups:
                groups[translate(group)] = of_game.addMenu(no_mnemonic(group))
            toggle = partial(toggle_column, controller, game.id, path)
            _tick(groups.get(translate(group), of_game), label, toggle, on=(game.id, path) in shown).setData(
                path
            )
    if not controller.games():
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
    """The rules between characters, the selected game's first; then what concerns the selected rows."""
    loaded, chosen = controller.loaded, view.targets()
    games = list(dict.fromkeys([*(loaded.participant(each).game for each in chosen), *controller.games()]))
    for game in games:
        target = menu if game is games[0] else menu.addMenu(no_mnemonic(game.info.title))
        _list_rules(controller, game, chosen, target)
        menu.addSeparator()
    if chosen:
        menu.addAction(tr("Condition…"), partial(view.add_state, chosen))
        _list_own_actions(controller, chosen, menu)
        _list_parts(controller, view, chosen[-1], menu.addMenu(tr("Change")))
    if view.chosen:
        _list_row_commands(controller, view, menu)
    elif menu.isEmpty():
        menu.addAction(tr("Nobody is at the table yet.")).setEnabled(False)


def _list_rules(controller: PartyController, game: Game[Character], chosen: list[str], menu: QMenu) -> None:
    for action in (each for each in game.group_actions if each.listed):
        ids = who_takes_part(controller, game, action, chosen)
        is_open = not ids or action.is_for(controller.loaded.participant(ids[0]).character)
        if not is_open or (action.who == "pair" and len(ids) != 2):
            continue
        entry = menu.addAction(
            no_mnemonic(action.label), partial(prepare_group, controller, game.key, action.id, ids)
        )
        entry.setToolTip(as_tip(action.hint or action.label))
        entry.setData(action.id)
    if members := everyone_of(controller, game):
        if engine.action_for(game, ActionKind.TEST):
            test = partial(
                controller.workspace.prepared.emit, secret_test(controller, members, for_everyone=True)
            )
            menu.addAction(tr("Secret test"), test)
        for_all = menu.addMenu(no_mnemonic(ActionGroup.EVERYONE))
        for each in filter(None, (engine.action_for(game, kind) for kind in _FOR_EVERYONE)):
            request = Request("character", each.id, tuple(members), for_everyone=True)
            for_all.addAction(no_mnemonic(each.label), partial(controller.prepare, request))
        _list_group(ActionGroup.EVERYONE, (), controller.prepare, for_all)


def _list_group(
    group: ActionGroup, ids: Sequence[str], take: Callable[[Request], object], menu: QMenu
) -> None:
    """List the party's own actions that are declared under that heading."""
    for action in (each for each in PARTY_ACTIONS.values() if each.group is group):
        menu.addAction(no_mnemonic(action.label), partial(take, Request("party", action.id, tuple(ids))))


def _list_own_actions(controller: PartyController, chosen: list[str], menu: QMenu) -> None:
    game = controller.loaded.stored(chosen[-1]).game
    ids = tuple(each for each in chosen if controller.loaded.stored(each).game is game)
    own = menu.addMenu(
        no_mnemonic(_("Actions of {name}", name=joined(map(controller.loaded.name_of, ids))))[:60]
    )
    action_menu.list_actions(
        own,
        controller.loaded.participant(chosen[-1]).character,
        lambda action_id: controller.prepare(Request("character", action_id, ids)),
    )


def _list_parts(controller: PartyController, view: BoardView, row_id: str, menu: QMenu) -> None:
    """What a click on a gauge or a chip does, for the keyboard."""
    participant = controller.loaded.participant(row_id)
    for place, gauge in enumerate(participant.game.summary(participant.character).gauges):
        menu.addAction(no_mnemonic(gauge_text(gauge)), partial(view.edit_gauge, row_id, place))
    for state in engine.states_of(participant.game, participant.character):
        menu.addAction(no_mnemonic(state_name(state)), partial(view.edit_state, row_id, state))


def _list_row_commands(controller: PartyController, view: BoardView, menu: QMenu) -> None:
    party, last = controller.party, view.chosen[-1]
    opening = next(line.remedy for line in view.board.lines if line.id == last) or tr("Open the sheet")
    menu.addAction(f"{opening}\tCtrl+↵", partial(controller.show_sheet, last))
    if party.fight.round:
        order = menu.addMenu(tr("Order of turns"))
        order.addAction(f"{tr('Type the initiative')}\tF2", view.edit_initiative)
        order.addAction(f"{tr('Play earlier')}\tAlt+↑", partial(view.move_chosen, -1))
        order.addAction(f"{tr('Play later')}\tAlt+↓", partial(view.move_chosen, 1))
    members, foes = (
        [each.id for each in rows if each.id in view.chosen] for rows in (party.members, party.foes)
    )
    if members:
        away = members[-1] in party.away()
        status = Status.PRESENT if away else Status.ABSENT
        _tick(
            menu, Status.ABSENT, partial(controller.play, "set_status", members, status=status.value), on=away
        )
    for name in ("hidden", "important", "ally") if foes else ():
        marked = paths.get(party, f"foes.{foes[-1]}.{name}")
        toggle = partial(controller.play, "mark_foes", foes, quiet=True, **{name: not marked})
        _tick(menu, field_types_of(Foe)[name].meta.label, toggle, on=marked)
    _list_group(ActionGroup.SELECTION, view.chosen, controller.start, menu)


def _tick(menu: QMenu, label: Text, toggle: Callable[[], object], *, on: bool) -> QAction:
    entry = menu.addAction(no_mnemonic(label), toggle)
    entry.setCheckable(True)
    entry.setChecked(on)
    return entry
