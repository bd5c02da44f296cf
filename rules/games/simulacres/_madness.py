"""The Table des Folies. Our text lacks it, so the user types one."""

from rules._core.actions import FollowUp, NoParams, Report
from rules._core.context import ActionContext
from rules._dice.dice import Check, Dice, Outcome, add_face
from rules._model.errors import Refused
from rules._model.text import Text
from rules._model.values import ruling_line
from rules.games.simulacres._character import Adventurer, Folie
from rules.games.simulacres._conditions import require_able_to_act
from rules.games.simulacres._enums import Track, _
from rules.games.simulacres._markers import restore
from rules.games.simulacres._places import is_down
from rules.games.simulacres._reports import recovery_lines

MADNESS_ROLL = FollowUp(_("Roll on the madness table"), "madness_roll")


class MadnessOutcome(Outcome):
    MAD = "mad", _("The madness goes on"), "bad"
    CURED = "cured", _("The madness ends"), "good"


def _entry(character: Adventurer, total: int) -> Folie | None:
    return next((folie for folie in character.folies if folie.covers(total)), None)


def uneven_totals(character: Adventurer) -> list[int]:
    """The totals of the dice that have no entry, or several."""
    totals = range(character.folie_dice, character.folie_dice * character.folie_faces + 1)
    return [total for total in totals if sum(folie.covers(total) for folie in character.folies) != 1]


def madness_roll(
    character: Adventurer, params: NoParams, context: ActionContext
) -> tuple[Adventurer, Report]:
    if not character.folies:
        raise Refused(_("The madness table is empty: type in your own first."))
    require_able_to_act(character, context)
    mad = is_down(character, Track.EP)
    if not mad:
        context.forbid(_("Only someone mad rolls on the madness table."))

    def outcome(total: int) -> MadnessOutcome:
        entry = _entry(character, total)
        return MadnessOutcome.CURED if entry and entry.cures else MadnessOutcome.MAD

    label = _("Madness table")
    pool = [Dice(label, character.folie_dice, character.folie_faces)]
    total = context.test(Check(label, pool, 0, add_face, outcome, MadnessOutcome))
    entry = _entry(character, total)
    behaviour: Text = entry.name if entry else _("no entry for this result")
    lines: list[Text] = [_("Madness table, {total}: {behaviour}", total=total, behaviour=behaviour)]
    after = character
    if mad and outcome(total) is MadnessOutcome.CURED:
        # Otherwise no point would be left, and the madness would start again.
        after = restore(character, Track.EP, 1, cures=True)
        lines.append(ruling_line(_("As the madness ends, one shock comes off")))
    facts = {"total": total, "entry": entry.name if entry else None}
    return after, Report([*lines, *recovery_lines(character, after)], facts, outcome(total))
