"""How a row of the party fares. An ordinary foe with no health left is simply out."""

from fractions import Fraction

from rules._core import engine
from rules._core.actions import ReportEntry
from rules._core.game import State, game_of
from rules._model.character import Character
from rules._model.text import _
from rules._party.loaded_party import LoadedParty, Participant

OUT = State(
    "out",
    _("Out of the fight"),
    _("An ordinary foe or a companion with no health left has no turn."),
    grave=True,
)


def health_share(character: Character) -> Fraction | None:
    """Rate it from 0 to 1, by the lowest of its vital gauges. None when it has no such gauge."""
    gauges = [each for each in game_of(character).summary(character).gauges if each.vital and each.max > 0]
    return min((Fraction(max(0, min(each.left, each.max)), each.max) for each in gauges), default=None)


def has_fallen(participant: Participant) -> bool:
    return participant.ordinary and health_share(participant.character) == 0


def states_at_the_table(participant: Participant) -> list[State]:
    states = engine.states_of(participant.game, participant.character)
    return [*states, OUT] if has_fallen(participant) else states


def with_falls(before: LoadedParty, after: LoadedParty, entry: ReportEntry) -> ReportEntry:
    """Say which foes have just fallen, and ask nothing more of those that are out."""
    ids, report = entry.participants, entry.report
    fallen = [each for each in ids if after.has(each) and has_fallen(after.participant(each))]
    just = [each for each in fallen if before.has(each) and not has_fallen(before.participant(each))]
    if not fallen:
        return entry
    return entry._replace(
        report=report._replace(
            lines=[
                *report.lines,
                *(_("{name} is out of the fight.", name=after.name_of(each)) for each in just),
            ],
            follow_ups=[each for each in report.follow_ups if ids[each.subject] not in fallen],
        )
    )
