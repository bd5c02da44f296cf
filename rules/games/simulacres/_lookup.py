"""Finding the item or the place that a parameter names, and listing those on offer."""

from collections.abc import Callable

from rules._model.errors import Refused
from rules._model.parsing import search_key
from rules._model.rows import row_named
from rules._model.text import Text, joined
from rules._model.validation_messages import excerpt
from rules.games.simulacres._character import Adventurer
from rules.games.simulacres._enums import Track, _
from rules.games.simulacres._places import Place, PlaceKind, places

_PLACE_KINDS = {"base": PlaceKind.BASE, "component": PlaceKind.COMPONENT}


def item_options(character: Adventurer) -> list[tuple[str, Text]]:
    return [(item.id, item.title) for item in character.items]


def target_options(character: Adventurer) -> list[tuple[str, Text]]:
    cards = [(item.id, item.title) for item in character.items if any(item.pips(t) > 0 for t in Track)]
    return [("base", _("Base point")), ("component", _("Component")), *cards]


def place_options(*, marked: bool) -> Callable[[Adventurer], list[tuple[str, Text]]]:
    return lambda character: [
        (place.id, joined([track.short, place.label, place.number], " · "))
        for track in Track
        for place in places(character, track)
        if place.marked == marked
    ]


def items_named(character: Adventurer, name: str) -> list[int]:
    """The index of the card with that id, or those of the cards with that name."""
    by_id = [index for index, item in enumerate(character.items) if item.id == name]
    found = by_id or [
        index for index, item in enumerate(character.items) if search_key(item.name) == search_key(name)
    ]
    return found or [character.items.index(row_named(character.items, name))]  # which says what is missing


def place_named(character: Adventurer, place_id: str) -> tuple[Track, Place]:
    for track in Track:
        for place in places(character, track):
            if place.id == place_id:
                return track, place
    raise Refused(_("There is no place “{name}”.", name=excerpt(place_id)))


def places_on(character: Adventurer, free: list[Place], on: str) -> list[Place]:
    if search_key(on) in _PLACE_KINDS:
        chosen = [place for place in free if place.kind is _PLACE_KINDS[search_key(on)]]
    else:
        cards = items_named(character, on)
        chosen = [place for place in free if place.item in cards]
    if not chosen:
        raise Refused(_("There is no free place there: a place takes one marker."))
    return chosen
