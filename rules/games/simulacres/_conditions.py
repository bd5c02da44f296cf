"""What a character's states, or a lacking track, forbid."""

from rules._core.context import ActionContext
from rules._model.errors import Refused
from rules._model.values import ruling_line
from rules.games.simulacres._character import Adventurer
from rules.games.simulacres._enums import Track, _
from rules.games.simulacres._places import is_down


def is_helpless(character: Adventurer) -> bool:
    """In a coma or unconscious."""
    return is_down(character, Track.PV) or is_down(character, Track.PS)


def require_track(character: Adventurer, track: Track) -> None:
    if character.facts(track).lacking:
        raise Refused(_("This character has no {track}.", track=track.short))


def require_able_to_act(character: Adventurer, context: ActionContext) -> None:
    if is_helpless(character) and not character.dead:
        context.forbid(ruling_line(_("Someone in a coma or unconscious neither acts nor rests")))
