"""Damage, clicks on pips, and discarded cards."""

from collections.abc import Callable

from rules._core import paths
from rules._core.actions import Report
from rules._core.errors import Refused
from rules._core.faults import excerpt
from rules._core.fields import REQUIRED, Params, choice, count, line
from rules._core.reading import folded
from rules._core.table import Table
from rules._core.text import Text, joined
from rules.games.simulacres._character import Adventurer
from rules.games.simulacres._markers import free_places, lay, lift, need_track, settled, told
from rules.games.simulacres._places import Ground, Place, is_down, places
from rules.games.simulacres._terms import TRACKS, Track, _

_GROUNDS = {"base": Ground.BASE, "component": Ground.COMPONENT}


def _items(character: Adventurer) -> list[tuple[str, Text]]:
    return [(item.id, item.title) for item in character.items]


def _grounds(character: Adventurer) -> list[tuple[str, Text]]:
    cards = [(item.id, item.title) for item in character.items if any(item.pips(t) > 0 for t in Track)]
    return [("base", _("Base point")), ("component", _("Component")), *cards]


def _places_that_are(*, marked: bool) -> Callable[[Adventurer], list[tuple[str, Text]]]:
    return lambda character: [
        (place.id, joined([track.short, place.label, place.number], " · "))
        for track in Track
        for place in places(character, track)
        if place.marked == marked
    ]


class Damage(Params):
    track: Track = choice(_("Track"))
    amount: int = count(_("Markers"), 1, low=1)
    on: str | None = line(
        _("Place them on"),
        None,
        among=_grounds,
        empty=_("The usual order"),
        hint=_("The usual order is items first, then the base point, then the component."),
    )


class LayMarker(Params):
    place: str = line(_("Place"), REQUIRED, among=_places_that_are(marked=False))


class LiftMarker(Params):
    place: str = line(_("Place"), REQUIRED, among=_places_that_are(marked=True))


class Discard(Params):
    item: str = line(_("Item"), REQUIRED, among=_items)


def _items_named(character: Adventurer, name: str) -> list[int]:
    """The index of the card with that id, or those of the cards with that name."""
    by_id = [index for index, item in enumerate(character.items) if item.id == name]
    found = by_id or [
        index for index, item in enumerate(character.items) if folded(item.name) == folded(name)
    ]
    if not found:
        raise Refused(_("There is no item “{name}”.", name=excerpt(name)))
    return found


def _chosen_first(character: Adventurer, free: list[Place], on: str) -> list[Place]:
    if folded(on) in _GROUNDS:
        chosen = [place for place in free if place.ground is _GROUNDS[folded(on)]]
    else:
        cards = _items_named(character, on)
        chosen = [place for place in free if place.item in cards]
    if not chosen:
        raise Refused(_("There is no free place there: a place takes one marker."))
    return chosen + [place for place in free if place not in chosen]


def _laid(track: Track, chosen: list[Place]) -> Text:
    where = joined(dict.fromkeys(place.label for place in chosen))
    return _("{marker} × {count}: {where}.", marker=TRACKS[track].marker, count=len(chosen), where=where)


def damage(character: Adventurer, params: Damage, table: Table) -> tuple[Adventurer, Report]:
    track = params.track
    need_track(character, track)
    if track is Track.PM and is_down(character, track):
        free = []
    elif params.on:
        free = _chosen_first(character, free_places(character, track), params.on)
    else:
        free = free_places(character, track)
    chosen = free[: params.amount]
    hurt, lines = lay(character, track, chosen), [_laid(track, chosen)] if chosen else []
    over = params.amount - len(chosen)
    spilled = free_places(hurt, Track.PS)[:over] if track is Track.PM else []
    if spilled:
        hurt = lay(hurt, Track.PS, spilled)
        lines += [_laid(Track.PS, spilled), _("Once anamantic, defocus becomes exhaustion.")]
    if dropped := over - len(spilled):
        lines.append(_.plural("{count} marker finds no place.", "{count} markers find no place.", dropped))
    return told(character, hurt, *lines, laid=len(chosen), spilled=len(spilled), dropped=dropped)


def _place_named(character: Adventurer, place_id: str) -> tuple[Track, Place]:
    for track in Track:
        for place in places(character, track):
            if place.id == place_id:
                return track, place
    raise Refused(_("There is no place “{name}”.", name=excerpt(place_id)))


def lay_marker(character: Adventurer, params: LayMarker, table: Table) -> tuple[Adventurer, Report]:
    track, place = _place_named(character, params.place)
    if place.marked:
        raise Refused(_("There is no free place there: a place takes one marker."))
    if track is Track.PM and is_down(character, track):
        table.forbid(_("Once anamantic, defocus becomes exhaustion."))
    return told(character, lay(character, track, [place]), _laid(track, [place]))


def lift_marker(character: Adventurer, params: LiftMarker, table: Table) -> tuple[Adventurer, Report]:
    track, place = _place_named(character, params.place)
    if not place.marked:
        raise Refused(_("No marker covers that place."))
    # During a state, only its remedy ever lifts a marker: so lifting one by hand stands for that remedy.
    lifted = lift(character, track, [place], cures=True)
    return told(character, lifted, _("Marker lifted: {where}.", where=place.label))


def discard(character: Adventurer, params: Discard, table: Table) -> tuple[Adventurer, Report]:
    index = _items_named(character, params.item)[0]
    without = settled(paths.remove(settled(character), f"items.{index}"))
    return told(character, without, _("Discarded: {item}.", item=character.items[index].title))
