"""Spends the states that last for one roll, or for one hit, whatever the game and the action."""

from collections.abc import Callable, Sequence

from rules._core import engine, powers
from rules._core.actions import ReportEntry
from rules._core.common_actions import condition_named
from rules._core.context import ActionContext, MoreDice
from rules._dice.dice import Dice, Rolled
from rules._model import paths
from rules._model.character import TemporaryState
from rules._model.errors import FeuilletError
from rules._model.text import Text, _, joined
from rules._party.acting import act
from rules._party.loaded_party import LoadedParty
from rules._play.action import Effect

Play = Callable[[LoadedParty, ActionContext], Effect]


class _SameDice:
    """It gives the faces of an earlier playing again, as long as the very same dice are asked for."""

    def __init__(self, rolled: Sequence[Rolled]) -> None:
        self._left = list(rolled)

    def faces(self, dice: Dice) -> tuple[int, ...]:
        if not self._left or self._left[0].dice != dice:
            raise MoreDice(dice)
        return self._left.pop(0).faces

    def finish(self) -> None:
        """Dice that are left over show in the reports, which are compared."""


def play_with_boosts(play: Play, loaded: LoadedParty, context: ActionContext) -> Effect:
    after, played = play(loaded, context)
    entries, rolled = list(played), list(context.rolled)
    row_ids = dict.fromkeys(row_id for entry in played for row_id in entry.participants) if rolled else ()
    for row_id in (each for each in row_ids if loaded.has(each) and after.has(each)):
        for state in (each for each in loaded.stored(row_id).character.temporary_states if each.next_roll):
            bare = _put_state(loaded, row_id, state.replace(modifiers=()))
            if _results(played) != _results_with_same_dice(play, bare, context, rolled):
                after = _put_state(after, row_id, state.replace(modifiers=(), next_roll=False), spent=True)
    for place, entry in enumerate(played):
        if entry.report.hit_by is not None:
            after, lines = _inflict_on_hit(after, entry, entry.report.hit_by, context)
            entries[place] = entry._replace(report=entry.report._replace(lines=[*entry.report.lines, *lines]))
    return after, entries


def _results(entries: Sequence[ReportEntry]) -> object:
    return [(list(each.report.lines), dict(each.report.facts), each.report.outcome) for each in entries]


def _results_with_same_dice(
    play: Play, loaded: LoadedParty, context: ActionContext, rolled: Sequence[Rolled]
) -> object:
    """A modifier changed a roll if, without it, the same dice would have told another story."""
    again = ActionContext(_SameDice(rolled), today=context.today, anyway=context.anyway)
    again.ordinary_foes, again.hidden_foes = context.ordinary_foes, context.hidden_foes
    again.false_names = context.false_names
    try:
        return _results(play(loaded, again)[1])
    except FeuilletError:
        return None


def _put_state(
    loaded: LoadedParty, row_id: str, state: TemporaryState, *, spent: bool = False
) -> LoadedParty:
    """A state that is spent ends, unless it still has something else to give."""
    character, path = loaded.stored(row_id).character, f"temporary_states.{state.id}"
    if all(each.id != state.id for each in character.temporary_states):
        return loaded
    is_over = spent and not (state.modifiers or state.inflicts)
    return loaded.put(row_id, paths.remove(character, path) if is_over else paths.put(character, path, state))


def _inflict_on_hit(
    loaded: LoadedParty, entry: ReportEntry, striker_place: int, context: ActionContext
) -> tuple[LoadedParty, list[Text]]:
    striker, lines = loaded.stored(entry.participants[striker_place]), list[Text]()
    victim = next((each for each in entry.participants if each != striker.id), "")
    for state in (each for each in striker.character.temporary_states if each.inflicts):
        condition = condition_named(striker.character, state.inflicts)
        loaded = _put_state(loaded, striker.id, state.replace(inflicts=""), spent=True)
        if not victim:
            lines.append(_("The hit inflicts {condition}.", condition=condition.label))
            continue
        action = engine.action_named(striker.game, condition.action)
        source = context.name_for_players(striker.character)
        raw = powers.with_names(action, condition.params, "", source)
        loaded, inflicted = act(loaded, victim, action, raw, context)
        lines.append(_("{where}: {cause}", where=inflicted.about, cause=joined(inflicted.report.lines, " ")))
    return loaded, lines
