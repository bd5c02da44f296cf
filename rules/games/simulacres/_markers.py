"""Laying and lifting markers, and the states that follow."""

from collections.abc import Iterable, Sequence

from rules._model import paths
from rules.games.simulacres._character import Adventurer
from rules.games.simulacres._enums import Track
from rules.games.simulacres._places import Place, in_laying_order, is_down, places, stored_markers


def free_places(character: Adventurer, track: Track) -> list[Place]:
    """In the order that markers go."""
    return in_laying_order(place for place in places(character, track) if not place.marked)


def marked_places(character: Adventurer, track: Track) -> list[Place]:
    """In the order that markers come off."""
    return in_laying_order(place for place in places(character, track) if place.marked)[::-1]


def _with_markers(character: Adventurer, track: Track, covered: Iterable[Place], *, down: bool) -> Adventurer:
    """With markers on exactly these places. The state is stored, so that it outlasts a gained pip."""
    was_down, replaced = is_down(character, track), set(stored_markers(character, track))
    others = [marker for marker in character.markers if marker not in replaced]
    changed = character.replace(markers=sorted([*others, *(place.id for place in covered)]))
    changed = paths.put(changed, f"tracks.{track}.down", down)
    changed = paths.put(changed, f"tracks.{track}.down", is_down(changed, track))
    if track is Track.PS and not (was_down and down):
        changed = paths.put(changed, "turn.may_wake", False)
    return changed


def lay(character: Adventurer, track: Track, chosen: Sequence[Place]) -> Adventurer:
    covered = [*marked_places(character, track), *chosen]
    changed = _with_markers(character, track, covered, down=is_down(character, track))
    return paths.put(changed, "turn.pm_lost", True) if track is Track.PM and chosen else changed


def lift(character: Adventurer, track: Track, chosen: Sequence[Place], *, cures: bool = False) -> Adventurer:
    kept = [place for place in marked_places(character, track) if place not in chosen]
    return _with_markers(character, track, kept, down=is_down(character, track) and not cures)


def restore(character: Adventurer, track: Track, amount: int, *, cures: bool = False) -> Adventurer:
    return lift(character, track, marked_places(character, track)[:amount], cures=cures)


def normalise_markers(character: Adventurer) -> Adventurer:
    """With every marker stored on the place where it shows, and every state that follows."""
    for track in Track:
        character = lay(character, track, [])
    return character
