"""A track's total, the places that make it up, and which of them a marker covers."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from rules._core.actions import FollowUp
from rules._model.caching import cached_per_character
from rules._model.text import Text
from rules._model.values import Sum, Term, derived_sum, our_ruling
from rules.games.simulacres._character import Adventurer
from rules.games.simulacres._enums import TRACKS, Track, _

MAX_PLACES = 60  # each is drawn as a pip


class PlaceKind(IntEnum):
    """What a place belongs to, in the order that markers go when the player does not choose."""

    ITEM = 0
    MODIFIER = 1
    BASE = 2
    COMPONENT = 3


class Place(NamedTuple):
    id: str  # pv:base, pv:component:2, pv:item:<row id>:1, pv:modifier:1
    kind: PlaceKind
    label: Text  # the same for every pip of one component or card
    number: int = 1  # its rank among those pips
    item: int | None = None  # the index of its card
    marked: bool = False

    @property
    def click(self) -> FollowUp:
        """What a click on its pip does."""
        if self.marked:
            return FollowUp(_("Lift a marker"), "lift_marker", {"place": self.id})
        return FollowUp(_("Lay a marker"), "lay_marker", {"place": self.id})


@cached_per_character
def maximum(character: Adventurer, track: Track) -> Sum:
    path, label = f"{track}.max", _("{track} total", track=track.short)
    if character.facts(track).lacking:
        return derived_sum(character, path, label, [Term(_("Lacks this track"), 0)], least=0, most=0)
    component = TRACKS[track].component
    points = getattr(character.components, component)
    terms = [
        Term(_("Base point"), 1),
        Term(component.label, points, why_not=_("Only positive points count") if points < 0 else ""),
        *(Term(item.title, item.pips(track), _("Item")) for item in character.items if item.pips(track)),
    ]
    total = derived_sum(character, path, label, terms, most=MAX_PLACES)
    if total.value >= 1:
        return total
    floor = Term(_("Never below 1"), 1 - total.value, our_ruling(_("one point always remains")))
    return total._replace(terms=(*total.terms, floor))


def _left_with(character: Adventurer, track: Track, markers: int) -> Sum:
    total = maximum(character, track)
    terms = [Term(total.label, total.value), Term(_("Markers"), -markers, TRACKS[track].marker)]
    most = 0 if character.facts(track).lacking else MAX_PLACES - markers
    label = _("{track} left", track=track.short)
    return derived_sum(character, f"{track}.left", label, terms, least=0, most=most)


@cached_per_character
def capacity(character: Adventurer, track: Track) -> int:
    """How many markers the track can bear: its total, unless the user has modified what is left."""
    return _left_with(character, track, 0).value


def stored_markers(character: Adventurer, track: Track) -> list[str]:
    return [marker for marker in character.markers if marker.startswith(f"{track}:")]


def marker_count(character: Adventurer, track: Track) -> int:
    return min(len(stored_markers(character, track)), capacity(character, track))


@cached_per_character
def left(character: Adventurer, track: Track) -> Sum:
    return _left_with(character, track, marker_count(character, track))


def is_down(character: Adventurer, track: Track) -> bool:
    """Whether the character is in that track's state."""
    facts = character.facts(track)
    return not facts.lacking and (facts.down or left(character, track).value == 0)


def in_laying_order(among: Iterable[Place]) -> list[Place]:
    return sorted(among, key=lambda place: place.kind)


@cached_per_character
def places(character: Adventurer, track: Track) -> list[Place]:
    """The track's pips as a sheet shows them: base point, component, items, modifiers.

    A marker whose place is gone (a deleted card, a lowered score) moves to a free one.
    """
    bare, stored = _unmarked_places(character, track), stored_markers(character, track)
    covered = {place.id for place in bare}.intersection(stored)
    free = in_laying_order(place for place in bare if place.id not in covered)
    covered.update(place.id for place in free[: len(stored) - len(covered)])
    return [place._replace(marked=place.id in covered) for place in bare]


def _unmarked_places(character: Adventurer, track: Track) -> list[Place]:
    offered = list(_granted_places(character, track))
    surplus = len(offered) - capacity(character, track)
    # What lowers a total takes away the places that markers would have covered first.
    gone = {place.id for place in in_laying_order(offered)[: max(surplus, 0)]}
    granted = [
        Place(f"{track}:modifier:{number}", PlaceKind.MODIFIER, _("Modifier"), number)
        for number in range(1, 1 - surplus)
    ]
    return [place for place in offered if place.id not in gone] + granted


def _granted_places(character: Adventurer, track: Track) -> Iterator[Place]:
    yield Place(f"{track}:base", PlaceKind.BASE, _("Base point"))
    component = TRACKS[track].component
    for number in range(1, getattr(character.components, component) + 1):
        yield Place(f"{track}:component:{number}", PlaceKind.COMPONENT, component.label, number)
    seen = set()
    for index, item in enumerate(character.items):
        # Reading a file never gives a row an id of digits alone, so an index cannot clash with one.
        key = item.id if item.id and not item.id.isdigit() and item.id not in seen else index
        seen.add(item.id)
        for number in range(1, item.pips(track) + 1):
            yield Place(f"{track}:item:{key}:{number}", PlaceKind.ITEM, item.title, number, index)
