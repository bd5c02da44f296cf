"""Whether people know the hero."""

from rules._core.actions import Report
from rules._core.context import ActionContext
from rules._dice.dice import Check, Outcome
from rules._model.fields import Params, line
from rules._model.rows import row_named
from rules._model.values import ruling_line
from rules.games.arthur._character import Hero
from rules.games.arthur._derived import left
from rules.games.arthur._dice import Tally, above_level_ruling, deciding_rulings, die, keep_best, roll
from rules.games.arthur._enums import Gift, _, successes_text
from rules.games.arthur._lookup import deed_options


class RecognitionOutcome(Outcome):
    """One outcome for each number of Successes."""

    UNKNOWN = "unknown", _("Not recognised"), "bad"
    FAIBLE = "faible", successes_text(1), "mixed"
    COMMUN = "commun", successes_text(2), "mixed"
    REMARQUABLE = "remarquable", successes_text(3), "good"
    HEROIQUE = "heroique", successes_text(4), "good"
    LEGENDAIRE = "legendaire", successes_text(5), "great"


class Recognition(Params):
    deed: str | None = line(_("Relevant deed"), None, among=deed_options)


def _outcome(score: Tally) -> RecognitionOutcome:
    return list(RecognitionOutcome)[score.successes]


def recognition(hero: Hero, params: Recognition, context: ActionContext) -> tuple[Hero, Report]:
    dice = [die(hero, _("Renown"), hero.renown)]
    rulings = []
    if status := left(hero, Gift.STATUT):
        dice.append(die(hero, Gift.STATUT.label, status))
    else:
        rulings.append(ruling_line(_("Status at 0 gives no die")))
    if params.deed:
        deed = row_named(hero.deeds, params.deed)
        dice.append(die(hero, deed.title, deed.level))
    notes = [_("The more Successes, the more people know."), *rulings, above_level_ruling(hero)]
    score, rolled = roll(
        Check(_("Recognition"), dice, Tally(), keep_best, _outcome, RecognitionOutcome, notes=notes), context
    )
    rulings += deciding_rulings(hero, rolled)
    if not score.successes:
        rulings.append(ruling_line(_("With no Success, the hero is not recognised")))
    text = _("Recognition: {successes}.", successes=successes_text(score.successes))
    return hero, Report([text, *rulings], {"successes": score.successes}, _outcome(score))
