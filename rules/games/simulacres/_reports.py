"""The lines of a report: what an action changed, and which of our rulings decided it."""

from collections.abc import Sequence

from rules._core.actions import Report
from rules._model.text import Text, signed
from rules._model.values import ruling_line
from rules.games.simulacres._character import Adventurer
from rules.games.simulacres._derived import effective
from rules.games.simulacres._enums import TRACKS, Track, _
from rules.games.simulacres._markers import marked_places
from rules.games.simulacres._places import Place, is_down, left


def order_matters(taken: int, among: Sequence[Place]) -> bool:
    """Whether taking that many of these places leaves a choice between a card, the base and the component."""
    return 0 < taken < len(among) and len({(place.kind, place.item) for place in among}) > 1


def change_line(what: Text, old: object, new: object) -> Text:
    return _("{what} {old} → {new}.", what=what, old=old, new=new)


def change_lines(before: Adventurer, after: Adventurer) -> list[Text]:
    lines: list[Text] = []
    for track, rule in TRACKS.items():
        if (old := left(before, track).value) != (new := left(after, track).value):
            lines.append(change_line(track.short, old, new))
        if (old := effective(before, rule.component).value) != (
            now := effective(after, rule.component)
        ).value:
            lines.append(change_line(now.label, signed(old), now.shown))
        if is_down(after, track) and not is_down(before, track):
            lines.append(_("New state: {state}.", state=rule.state))
        if is_down(before, track) and not is_down(after, track):
            lines.append(_("State ended: {state}.", state=rule.state))
    if before.adventure_points != after.adventure_points:
        lines.append(change_line("PA", before.adventure_points, after.adventure_points))
    return lines


def recovery_lines(before: Adventurer, after: Adventurer) -> list[Text]:
    """The changes, when the player did not choose which markers came off."""
    lines = change_lines(before, after)
    for track in Track:
        marked = marked_places(before, track)
        if order_matters(len(marked) - len(marked_places(after, track)), marked):
            return [
                *lines,
                ruling_line(_("Markers come off the component first, then the base point, then items")),
            ]
    return lines


def report_changes(
    before: Adventurer, after: Adventurer, *lines: Text, **facts: object
) -> tuple[Adventurer, Report]:
    """An action's result: these lines, then what it changed."""
    return after, Report([*lines, *(change_lines(before, after) or [_("No point changes.")])], facts)


def report_recovery(before: Adventurer, after: Adventurer, *lines: Text) -> tuple[Adventurer, Report]:
    """A recovery's result: these lines, then what it changed."""
    return after, Report([*lines, *(recovery_lines(before, after) or [_("No point changes.")])])
