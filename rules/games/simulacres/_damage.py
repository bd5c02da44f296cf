"""Damage, clicks on pips, and discarded cards."""

from typing import NamedTuple

from rules._core.actions import Report
from rules._core.context import ActionContext
from rules._model import paths
from rules._model.errors import Refused
from rules._model.fields import REQUIRED, Params, choice, count, line
from rules._model.rows import row_named
from rules._model.text import Text, joined
from rules._model.values import ruling_line
from rules.games.simulacres._character import Adventurer
from rules.games.simulacres._conditions import require_track
from rules.games.simulacres._enums import TRACKS, Track, _
from rules.games.simulacres._lookup import (
    item_options,
    place_named,
    place_options,
    places_on,
    target_options,
)
from rules.games.simulacres._markers import free_places, lay, lift, marked_places, normalise_markers
from rules.games.simulacres._places import Place, PlaceKind, is_down, marker_count, places
from rules.games.simulacres._reports import order_matters, report_changes


class Damage(Params):
    track: Track = choice(_("Track"))
    amount: int = count(_("Markers"), 1, low=1)
    on: str | None = line(
        _("Place them on"),
        None,
        among=target_options,
        of_the_moment=True,
        empty=_("The usual order"),
        hint=_("The usual order is items first, then the base point, then the component."),
    )


class LayMarker(Params):
    place: str = line(_("Place"), REQUIRED, among=place_options(marked=False))


class LiftMarker(Params):
    place: str = line(_("Place"), REQUIRED, among=place_options(marked=True))


class Discard(Params):
    item: str = line(_("Item"), REQUIRED, among=item_options)


class Laid(NamedTuple):
    character: Adventurer
    lines: list[Text]
    markers: int


def _usual_order(taken: int, free: list[Place]) -> list[Text]:
    why = _("Markers go to items first, then the base point, then the component")
    return [ruling_line(why)] if order_matters(taken, free) else []


def _lay_markers(character: Adventurer, track: Track, amount: int, chosen: list[Place]) -> Laid:
    """On the chosen places, then in the usual order, for as long as there is room."""
    others = [place for place in free_places(character, track) if place not in chosen]
    covered = [*chosen, *others][:amount]
    if not covered:
        return Laid(character, [], 0)
    where = joined(dict.fromkeys(place.label for place in covered))
    line = _("{marker} × {count}: {where}.", marker=TRACKS[track].marker, count=len(covered), where=where)
    rulings = _usual_order(amount - len(chosen), others)
    if others[max(0, amount - len(chosen)) :] and any(place.kind is PlaceKind.BASE for place in chosen):
        rulings.append(ruling_line(_("The base point takes a marker like any other place")))
    return Laid(lay(character, track, covered), [line, *rulings], len(covered))


def _overflow(character: Adventurer, track: Track, amount: int) -> Laid:
    """Markers beyond a track's last place: défocus becomes exhaustion, and any others are dropped."""
    character, lines, spilled = _lay_markers(character, Track.PS, amount if track is Track.PM else 0, [])
    if spilled:
        lines.append(ruling_line(_("Defocus beyond the last PM becomes exhaustion at once")))
    if dropped := amount - spilled:
        one_or_more = _.plural(
            "{count} marker has no place and is dropped",
            "{count} markers have no place and are dropped",
            dropped,
        )
        lines.append(ruling_line(one_or_more))
    return Laid(character, lines, spilled)


def damage(character: Adventurer, params: Damage, context: ActionContext) -> tuple[Adventurer, Report]:
    require_track(character, params.track)
    anamantic = params.track is Track.PM and is_down(character, Track.PM)
    track = Track.PS if anamantic else params.track
    chosen = places_on(character, free_places(character, track), params.on) if params.on else []
    hurt, lines, laid = _lay_markers(character, track, params.amount, chosen)
    hurt, overflow, spilled = _overflow(hurt, track, params.amount - laid)
    if anamantic:
        laid, spilled = 0, laid
        lines.append(_("Once anamantic, defocus becomes exhaustion."))
    dropped = params.amount - laid - spilled
    return report_changes(character, hurt, *lines, *overflow, laid=laid, spilled=spilled, dropped=dropped)


def lay_marker(character: Adventurer, params: LayMarker, context: ActionContext) -> tuple[Adventurer, Report]:
    track, place = place_named(character, params.place)
    if place.marked:
        raise Refused(_("There is no free place there: a place takes one marker."))
    if track is Track.PM and is_down(character, track):
        context.forbid(_("Once anamantic, defocus becomes exhaustion."))
    hurt, lines, _laid = _lay_markers(character, track, 1, [place])
    return report_changes(character, hurt, *lines)


def lift_marker(
    character: Adventurer, params: LiftMarker, context: ActionContext
) -> tuple[Adventurer, Report]:
    track, place = place_named(character, params.place)
    if not place.marked:
        raise Refused(_("No marker covers that place."))
    lines: list[Text] = [_("Marker lifted: {where}.", where=place.label)]
    # During a state, only its remedy ever lifts a marker.
    if is_down(character, track):
        lines.append(ruling_line(_("Lifting a marker by hand stands for the remedy")))
    return report_changes(character, lift(character, track, [place], cures=True), *lines)


def discard(character: Adventurer, params: Discard, context: ActionContext) -> tuple[Adventurer, Report]:
    index = character.items.index(row_named(character.items, params.item))
    without = normalise_markers(paths.remove(normalise_markers(character), f"items.{index}"))
    lines: list[Text] = [_("Discarded: {item}.", item=character.items[index].title)]
    unplaced = {track: marker_count(character, track) - marker_count(without, track) for track in Track}
    for track in Track:
        unmoved = {place.id for place in marked_places(character, track)}
        open_places = [place for place in places(without, track) if place.id not in unmoved]
        lines += _usual_order(sum(place.marked for place in open_places), open_places)
    for track, amount in unplaced.items():
        without, overflow, _spilled = _overflow(without, track, amount)
        lines += overflow
    return report_changes(character, without, *lines)
