"""The foes that a party can call on: its bestiary's, the other parties', and the catalogues'."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from rules._core.game import Game
from rules._model.character import Character
from rules._model.links import plain_text
from rules._model.parsing import search_key
from rules._party.party import Party
from rules._play.action import Request
from rules._registry import load_game
from ui._bestiary import KnownFoe, known_foes
from ui._board.party_controller import PartyController
from ui._language import tr, translate
from ui._widgets.ours_sign import SIGN
from ui._widgets.popups import Found, SearchPopup


class FoeSearch:
    def __init__(self, controller: PartyController) -> None:
        self._controller = controller
        self.other_game = ""  # one that nobody at the table plays yet
        self.other_parties: list[Party] = []
        self._listed: object = None
        self._all: list[KnownFoe] = []

    def read_library(self) -> None:
        library = self._controller.workspace.library
        self.other_parties, self._listed = list(library.other_parties(self._controller.party)), None

    def games(self) -> list[str]:
        return list(
            filter(None, dict.fromkeys([*(each.id for each in self._controller.games()), self.other_game]))
        )

    def version(self, game_id: str) -> Game[Character]:
        return next((each for each in self._controller.games() if each.id == game_id), None) or load_game(
            game_id
        )

    def matching(self, typed: str) -> list[KnownFoe]:
        """Of other parties, list only those of this party's games."""
        party, games = self._controller.party, self.games()
        if (key := (party.bestiary, games)) != self._listed:
            keys, own = (
                [self.version(each).key for each in games],
                self._controller.workspace.library.own_entries,
            )
            known = known_foes([party, *self.other_parties], keys, own)
            self._listed, self._all = (
                key,
                [each for each in known if each.foe.game in games or each.home is party],
            )
        wanted = search_key(typed)
        return [
            each for each in self._all if wanted in search_key(" ".join([each.foe.name, *each.other_names]))
        ]

    def choose(self, anchor: QWidget, take: Callable[[KnownFoe], object]) -> None:
        def search(typed: str) -> list[Found]:
            return [
                Found(
                    each.foe.name,
                    partial(take, each),
                    tag=SIGN if each.why_ours else translate(each.origin),
                    preview=partial(plain_text, each.foe.notes),
                )
                for each in self.matching(typed)
                if each.foe.known
            ]

        SearchPopup(anchor, tr("Search a foe"), search).open(340, 380)

    def is_own(self, known: KnownFoe) -> bool:
        return bool(known.home and known.home.id == self._controller.party.id)

    def request(self, action: str, known: KnownFoe, **params: object) -> Request:
        if self.is_own(known):
            return Request("party", action, params={**params, "bestiary": known.foe.id})
        return Request("party", action, params=params, taken=(known.foe,))
