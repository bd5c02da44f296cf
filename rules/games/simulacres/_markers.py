"""Laying and lifting markers, the states that follow, and the words that tell what changed."""

from collections.abc import Iterable, Sequence

from rules._core import paths
from rules._core.actions import Report
from rules._core.errors import Refused
from rules._core.table import Table
from rules._core.text import Text, joined, signed
from rules._core.values import our_ruling
from rules.games.simulacres._character import Adventurer
from rules.games.simulacres._derived import effective
from rules.games.simulacres._enums import TRACKS, Track, _
from rules.games.simulacres._places import (
    Place,
    in_laying_order,
    is_down,
    is_helpless,
    left,
    places,
    stored_markers,
)


def free_places(character: Adventurer, track: Track) -> list[Place]:
    """In the order that markers go."""
    return in_laying_order(place for place in places(character, track) if not place.marked)


def marked_places(character: Adventurer, track: Track) -> list[Place]:
    """In the order that markers come off."""
    return in_laying_order(place for place in places(character, track) if place.marked)[::-1]


def _covering(character: Adventurer, track: Track, covered: Iterable[Place], *, down: bool) -> Adventurer:
    """With markers on exactly these places. The state is stored, so that it outlasts a gained pip."""
    was_down, replaced = is_down(character, track), set(stored_markers(character, track))
    others = [marker for marker in character.markers if marker not in replaced]
    changed = character.but(markers=sorted([*others, *(place.id for place in covered)]))
    changed = paths.put(changed, f"tracks.{track}.down", down)
    changed = paths.put(changed, f"tracks.{track}.down", is_down(changed, track))
    if track is Track.PS and not (was_down and down):
        changed = paths.put(changed, "turn.may_wake", False)
    return changed


def lay(character: Adventurer, track: Track, chosen: Sequence[Place]) -> Adventurer:
    covered = [*marked_places(character, track), *chosen]
    changed = _covering(character, track, covered, down=is_down(character, track))
    return paths.put(changed, "turn.pm_lost", True) if track is Track.PM and chosen else changed


def lift(character: Adventurer, track: Track, chosen: Sequence[Place], *, cures: bool = False) -> Adventurer:
    kept = [place for place in marked_places(character, track) if place not in chosen]
    return _covering(character, track, kept, down=is_down(character, track) and not cures)


def restore(character: Adventurer, track: Track, amount: int, *, cures: bool = False) -> Adventurer:
    return lift(character, track, marked_places(character, track)[:amount], cures=cures)


def settled(character: Adventurer) -> Adventurer:
    """With every marker stored on the place where it shows, and every state that follows."""
    for track in Track:
        character = lay(character, track, [])
    return character


def need_track(character: Adventurer, track: Track) -> None:
    if character.facts(track).lacking:
        raise Refused(_("This character has no {track}.", track=track.short))


def need_life(character: Adventurer, table: Table) -> None:
    if character.dead:
        table.forbid(_("This character is dead."))


def need_able_to_act(character: Adventurer, table: Table) -> None:
    need_life(character, table)
    if is_helpless(character) and not character.dead:
        table.forbid(ruling(_("Someone in a coma or unconscious neither acts nor rests")))


def ruling(what: Text) -> Text:
    """A whole sentence that is marked as our ruling."""
    return joined([our_ruling(what), "."], "")


def order_matters(taken: int, among: Sequence[Place]) -> bool:
    """Whether taking that many of these places leaves a choice between a card, the base and the component."""
    return 0 < taken < len(among) and len({(place.ground, place.item) for place in among}) > 1


def changes(before: Adventurer, after: Adventurer) -> list[Text]:
    lines: list[Text] = []
    for track, rule in TRACKS.items():
        if (old := left(before, track).value) != (new := left(after, track).value):
            lines.append(shift(track.short, old, new))
        if (old := effective(before, rule.component).value) != (
            now := effective(after, rule.component)
        ).value:
            lines.append(shift(now.label, signed(old), now.shown))
        if is_down(after, track) and not is_down(before, track):
            lines.append(_("New state: {state}.", state=rule.ailment))
        if is_down(before, track) and not is_down(after, track):
            lines.append(_("State ended: {state}.", state=rule.ailment))
    if before.adventure_points != after.adventure_points:
        lines.append(shift("PA", before.adventure_points, after.adventure_points))
    return lines


def recovery(before: Adventurer, after: Adventurer) -> list[Text]:
    """The changes, when the player did not choose which markers came off."""
    lines = changes(before, after)
    for track in Track:
        marked = marked_places(before, track)
        if order_matters(len(marked) - len(marked_places(after, track)), marked):
            return [
                *lines,
                ruling(_("Markers come off the component first, then the base point, then items")),
            ]
    return lines


def recovered(before: Adventurer, after: Adventurer, *lines: Text) -> tuple[Adventurer, Report]:
    """A recovery's result: these lines, then what it changed."""
    return after, Report([*lines, *(recovery(before, after) or [_("No point changes.")])])


def shift(what: Text, old: object, new: object) -> Text:
    return _("{what} {old} → {new}.", what=what, old=old, new=new)


def told(before: Adventurer, after: Adventurer, *lines: Text, **facts: object) -> tuple[Adventurer, Report]:
    """An action's result: these lines, then what it changed."""
    return after, Report([*lines, *(changes(before, after) or [_("No point changes.")])], facts)
