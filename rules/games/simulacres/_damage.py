"""Damage, clicks on pips, and discarded cards."""

from collections.abc import Callable
from typing import NamedTuple

from rules._core import paths
from rules._core.actions import Report
from rules._core.errors import Refused
from rules._core.faults import excerpt
from rules._core.fields import REQUIRED, Params, choice, count, line
from rules._core.reading import folded
from rules._core.table import Table
from rules._core.text import Text, joined
from rules.games.simulacres._character import Adventurer
from rules.games.simulacres._enums import TRACKS, Track, _
from rules.games.simulacres._markers import (
    free_places,
    lay,
    lift,
    marked_places,
    need_life,
    need_track,
    order_matters,
    ruling,
    settled,
    told,
)
from rules.games.simulacres._places import Ground, Place, is_down, marker_count, places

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


def _places_on(character: Adventurer, free: list[Place], on: str) -> list[Place]:
    if folded(on) in _GROUNDS:
        chosen = [place for place in free if place.ground is _GROUNDS[folded(on)]]
    else:
        cards = _items_named(character, on)
        chosen = [place for place in free if place.item in cards]
    if not chosen:
        raise Refused(_("There is no free place there: a place takes one marker."))
    return chosen


class Laid(NamedTuple):
    character: Adventurer
    lines: list[Text]
    markers: int


def _usual_order(taken: int, free: list[Place]) -> list[Text]:
    why = _("Markers go to items first, then the base point, then the component")
    return [ruling(why)] if order_matters(taken, free) else []


def _lay_markers(character: Adventurer, track: Track, amount: int, chosen: list[Place]) -> Laid:
    """On the chosen places, then in the usual order, for as long as there is room."""
    others = [place for place in free_places(character, track) if place not in chosen]
    covered = [*chosen, *others][:amount]
    if not covered:
        return Laid(character, [], 0)
    where = joined(dict.fromkeys(place.label for place in covered))
    line = _("{marker} × {count}: {where}.", marker=TRACKS[track].marker, count=len(covered), where=where)
    rulings = _usual_order(amount - len(chosen), others)
    if others[max(0, amount - len(chosen)) :] and any(place.ground is Ground.BASE for place in chosen):
        rulings.append(ruling(_("The base point takes a marker like any other place")))
    return Laid(lay(character, track, covered), [line, *rulings], len(covered))


def _overflow(character: Adventurer, track: Track, amount: int) -> Laid:
    """Markers beyond a track's last place: défocus becomes exhaustion, and any others are dropped."""
    character, lines, spilled = _lay_markers(character, Track.PS, amount if track is Track.PM else 0, [])
    if spilled:
        lines.append(ruling(_("Defocus beyond the last PM becomes exhaustion at once")))
    if dropped := amount - spilled:
        one_or_more = _.plural(
            "{count} marker has no place and is dropped",
            "{count} markers have no place and are dropped",
            dropped,
        )
        lines.append(ruling(one_or_more))
    return Laid(character, lines, spilled)


def damage(character: Adventurer, params: Damage, table: Table) -> tuple[Adventurer, Report]:
    need_track(character, params.track)
    anamantic = params.track is Track.PM and is_down(character, Track.PM)
    track = Track.PS if anamantic else params.track
    chosen = _places_on(character, free_places(character, track), params.on) if params.on else []
    hurt, lines, laid = _lay_markers(character, track, params.amount, chosen)
    hurt, overflow, spilled = _overflow(hurt, track, params.amount - laid)
    if anamantic:
        laid, spilled = 0, laid
        lines.append(_("Once anamantic, defocus becomes exhaustion."))
    dropped = params.amount - laid - spilled
    return told(character, hurt, *lines, *overflow, laid=laid, spilled=spilled, dropped=dropped)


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
    hurt, lines, _laid = _lay_markers(character, track, 1, [place])
    return told(character, hurt, *lines)


def lift_marker(character: Adventurer, params: LiftMarker, table: Table) -> tuple[Adventurer, Report]:
    track, place = _place_named(character, params.place)
    if not place.marked:
        raise Refused(_("No marker covers that place."))
    need_life(character, table)
    lines: list[Text] = [_("Marker lifted: {where}.", where=place.label)]
    # During a state, only its remedy ever lifts a marker.
    if is_down(character, track):
        lines.append(ruling(_("Lifting a marker by hand stands for the remedy")))
    return told(character, lift(character, track, [place], cures=True), *lines)


def discard(character: Adventurer, params: Discard, table: Table) -> tuple[Adventurer, Report]:
    index = _items_named(character, params.item)[0]
    without = settled(paths.remove(settled(character), f"items.{index}"))
    lines: list[Text] = [_("Discarded: {item}.", item=character.items[index].title)]
    unplaced = {track: marker_count(character, track) - marker_count(without, track) for track in Track}
    for track in Track:
        unmoved = {place.id for place in marked_places(character, track)}
        open_places = [place for place in places(without, track) if place.id not in unmoved]
        lines += _usual_order(sum(place.marked for place in open_places), open_places)
    for track, amount in unplaced.items():
        without, overflow, _spilled = _overflow(without, track, amount)
        lines += overflow
    return told(character, without, *lines)
