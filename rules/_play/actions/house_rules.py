"""What a party holds for one game: its house rules, and what its members share."""

from functools import partial
from typing import Literal

from rules._core.context import ActionContext
from rules._core.game import Game
from rules._model.character import Character
from rules._model.errors import Invalid, Misuse
from rules._model.field_types import field_types_of
from rules._model.fields import REQUIRED, Model, line
from rules._model.parsing import read, search_key
from rules._model.text import _
from rules._party.loaded_party import LoadedParty
from rules._play.action import Effect, FieldTypes, OpenParams, PartyAction, Request, Subjects
from rules._registry import load_game


class WhichGame(OpenParams):
    game: str = line(_("Game"), REQUIRED, internal=True)


def game_named(loaded: LoadedParty, name: object) -> Game[Character]:
    """Find it in the version that the members play."""
    if not name:
        raise Misuse(_("“{name}” is missing", name="game"))
    game_id = search_key(str(name))
    try:
        played = (each.game for each in loaded.members.values() if each.game.id == game_id)
        return next(played, None) or load_game(game_id)
    except Invalid as error:
        raise Misuse(error.message) from None


def _fields_of(part: Literal["house_rules", "shared"], loaded: LoadedParty, request: Request) -> FieldTypes:
    settings = loaded.party.settings_for(game_named(loaded, request.params.get("game")).key)
    field_types = field_types_of(type(getattr(settings, part))).items()
    return {name: each for name, each in field_types if not each.meta.internal}


def _with_values(model: Model, params: OpenParams) -> Model:
    return read(type(model), model.model_dump(mode="json") | params.more)


def set_house_rules(
    loaded: LoadedParty, subjects: Subjects, params: WhichGame, context: ActionContext
) -> Effect:
    """They are written on every sheet of that game."""
    settings = loaded.party.settings_for(game_named(loaded, params.game).key)
    settings = settings.replace(house_rules=_with_values(settings.house_rules, params), own_rules=True)
    return loaded._replace(party=loaded.party.with_settings(settings)).aligned(settings.game), []


def set_shared(loaded: LoadedParty, subjects: Subjects, params: WhichGame, context: ActionContext) -> Effect:
    settings = loaded.party.settings_for(game_named(loaded, params.game).key)
    settings = settings.replace(shared=_with_values(settings.shared, params))
    return loaded._replace(party=loaded.party.with_settings(settings)), []


HOUSE_RULES = PartyAction(
    "house_rules",
    _("House rules"),
    WhichGame,
    set_house_rules,
    "everyone",
    allows_dead=True,
    more_params=partial(_fields_of, "house_rules"),
    reads_everyone=True,
)
SHARED = PartyAction(
    "shared",
    _("Shared by the party"),
    WhichGame,
    set_shared,
    "none",
    more_params=partial(_fields_of, "shared"),
)
