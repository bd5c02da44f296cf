"""Says where a sheet's actions go: to a party that is open in a tab and holds it, or else to its own log.

Whether that tab has ever been shown makes no difference.
"""

from contextlib import suppress

from desktop._storage.disk import FileError
from desktop._storage.library import read_entry
from desktop._window.app_state import AppState
from desktop._window.documents.local_logs import LogDocument
from desktop._window.documents.open_file import CharacterFile, OpenFile, PartyFile
from desktop._window.opener import Opener
from desktop._window.party_host import PartyHost
from desktop._window.tabs import DocumentTab, DocumentTabs
from rules._party.party import companion_row_id, shared_row_id
from ui._board.party_controller import PartyController
from ui._model.document import Document
from ui._model.scope import LoneScope, Scope


class Scopes:
    def __init__(self, state: AppState, tabs: DocumentTabs, opener: Opener) -> None:
        self._state, self._tabs, self._opener = state, tabs, opener
        self._controllers: dict[PartyFile, PartyController] = {}
        self._examined: set[DocumentTab] = set()

    def controller(self, party: PartyFile) -> PartyController:
        if party not in self._controllers:
            host = PartyHost(self._state, self._tabs, self._opener, party)
            host.page = self._controllers[party] = PartyController(self._state.workspace, party, host)
            host.page.setParent(self._tabs)
            party.users.append(host.page)
        return self._controllers[party]

    def scope_of(self, document: Document | None, prefix: str) -> tuple[Scope, str]:
        if isinstance(document, PartyFile):
            kept_in, _dot, rest = prefix.partition(".")
            if kept_in == "games":
                return self.controller(document), shared_row_id(rest.partition(".")[0])
            if kept_in in ("", "foes"):
                return self.controller(document), rest.partition(".")[0]
        if not isinstance(document, CharacterFile | None):
            return self._state.workspace.unsaved_scope(document, prefix)
        if document and prefix:
            scope, owner = self.scope_of(document, "")
            return scope, companion_row_id(owner, prefix.split(".")[1])
        for party in self._open_parties() if document else ():
            if document and any(
                member.character_id in ("", document.value.id) for member in party.value.members
            ):
                controller = self.controller(party)
                if row_id := controller.row_of(document):
                    return controller, row_id
        scope = LoneScope(self._log_of(document), document)
        return scope, next(iter(scope.loaded.members), "")

    def own_log_of(self, document: Document | None) -> LogDocument | None:
        return self._log_of(document) if isinstance(document, CharacterFile) else None

    def take_players_screens(self, old: "Scopes") -> None:
        for party, controller in old._controllers.items():
            if controller.players_screen:
                controller.players_screen.follow(self.controller(party))

    def drop_closed(self) -> None:
        for party in self._controllers.keys() - {tab.file for tab in self._tabs.all}:
            self._controllers.pop(party).deleteLater()

    def _log_of(self, file: OpenFile | None) -> LogDocument:
        logs = self._state.files.logs
        if file not in logs:
            logs[file] = LogDocument(file, self._state.files.saver)
        return logs[file]

    def _open_parties(self) -> list[PartyFile]:
        """Those in a fight first."""
        for tab in self._tabs.all:
            if tab.file is None and tab.waiting and tab not in self._examined:
                self._examined.add(tab)
                if not (entry := read_entry(tab.waiting)).game and not entry.problem:
                    with suppress(FileError):
                        tab.file = self._state.files.open(tab.waiting)
        parties = dict.fromkeys(tab.file for tab in self._tabs.all if isinstance(tab.file, PartyFile))
        return sorted(
            (each for each in parties if not each.gone), key=lambda each: not each.value.fight.round
        )
