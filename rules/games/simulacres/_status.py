"""A character at a glance: states, what is due, warnings and the board's summary."""

from collections.abc import Iterator

from rules._core.actions import FollowUp
from rules._core.game import Gauge, Notice, State, Summary
from rules._model.text import Text, joined
from rules._model.values import ruling_line
from rules.games.simulacres._character import Adventurer, ComponentScores, MeansScores
from rules.games.simulacres._checks import SURVIVAL_TEST, WAKE_TEST, may_wake
from rules.games.simulacres._conditions import is_helpless
from rules.games.simulacres._enums import TRACKS, Track, _
from rules.games.simulacres._madness import MADNESS_ROLL, uneven_totals
from rules.games.simulacres._places import is_down, left, marker_count, maximum, stored_markers

POINTS = 3  # for the components, and as many for the means: our proposal
STATE_HINTS = {
    Track.PV: _("No action. A survival test each turn, where failure is death. Only care ends it."),
    Track.PS: _("No action. After one full turn, a wake test each turn. Care ends it too."),
    Track.EP: _("The madness table dictates every action. Care or a lucky entry ends it."),
    Track.PM: _("No PM comes back, and defocus becomes exhaustion. Only care ends it."),
}


def states(character: Adventurer) -> Iterator[State]:
    if character.dead:
        yield State("dead", _("Dead"), _("The items stay on the board."), grave=True, is_death=True)
    for track, rule in TRACKS.items():
        if is_down(character, track) and not (character.dead and track is Track.PV):
            waking = track is Track.PS and may_wake(character)
            remedy = WAKE_TEST if waking else FollowUp(_("Care"), "heal", {"track": track.value})
            yield State(
                rule.state.value,
                rule.state.label,
                STATE_HINTS[track],
                grave=track in (Track.PV, Track.PS),
                remedy=None if character.dead else remedy,
            )


def due_on(character: Adventurer, track: Track) -> FollowUp | None:
    """The roll that this track's state calls for."""
    if character.dead or not is_down(character, track):
        return None
    if track is Track.PS:
        return WAKE_TEST if may_wake(character) else None
    if track is Track.EP:
        return MADNESS_ROLL if character.folies and not is_helpless(character) else None
    return SURVIVAL_TEST if track is Track.PV else None


def due(character: Adventurer) -> FollowUp | None:
    """Only the gravest state counts."""
    gravest = next((track for track in Track if is_down(character, track)), None)
    return due_on(character, gravest) if gravest else None


def warnings(character: Adventurer) -> Iterator[Notice]:
    for track in Track:
        over = len(stored_markers(character, track)) - marker_count(character, track)
        if over and not character.facts(track).lacking:
            text = ruling_line(
                _("{track}: more markers than places. Those left over do not count", track=track.short)
            )
            yield Notice(f"{track}_markers", text, f"tracks.{track}")
    if character.folies and (uneven := uneven_totals(character)):
        totals = joined([*uneven[:10], "…" if uneven[10:] else ""])
        text = _("In the madness table, these results have no entry, or several: {totals}", totals=totals)
        yield Notice("folies", text, "folies")


def points_left(scores: ComponentScores | MeansScores) -> int:
    return POINTS - sum(int(score) for score in scores.__dict__.values())


def todo(character: Adventurer) -> Iterator[Notice]:
    if not character.regne.strip():
        yield Notice("regne", _("Choose a kingdom"), "regne")
    if points_left(character.components) > 0:
        yield Notice("components", _("Enter the components"), "components")
    if points_left(character.means) > 0:
        yield Notice("means", _("Enter the means"), "means")
    if not character.faculty.strip():
        yield Notice("faculty", _("Note the special faculty"), "faculty")


def summary(character: Adventurer) -> Summary:
    gauges = []
    for track, rule in TRACKS.items():
        if not character.facts(track).lacking:
            points = left(character, track).value
            total = max(points, maximum(character, track).value)
            gauges.append(
                Gauge(
                    track.short,
                    points,
                    total,
                    True,
                    rule.colour,
                    track in (Track.PV, Track.PS),
                    params=(("track", track.value),),
                )
            )
    recap: list[Text] = []
    if character.adventure_points:
        recap.append(_("{points} PA to spend", points=character.adventure_points))
    if chocs := marker_count(character, Track.EP):
        recap.append(_.plural("{count} shock to pay off", "{count} shocks to pay off", chocs))
    return Summary(character.regne, gauges, [("PA", str(character.adventure_points))], recap)
