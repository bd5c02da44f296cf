"""The plain test, and those that the text names with their difficulty."""

from rules._core.actions import Action, ActionKind, FollowUp, Phrase, Report, Topic, Verb
from rules._core.context import ActionContext
from rules._model.errors import Refused
from rules._model.fields import REQUIRED, Params, choice, count, flag
from rules._model.text import Catalogue, Text, joined
from rules._model.values import ruling_line
from rules.games.verne._character import Naturalist
from rules.games.verne._dice import CheckModifiers, CheckSpec, roll_check, succeeded
from rules.games.verne._enums import CheckKind, Creature, Science, Trait
from rules.games.verne._reports import with_lines

_ = Catalogue("verne")


# The lowest difficulty of each band, its name, and what the text puts in it.
BANDS = (
    (6, _("Ordinary (6–8)"), _("Naming a rock, reading a familiar word, getting the lamp going.")),
    (9, _("Demanding (9–11)"), _("Climbing a chimney, arguing in an archaic tongue, setting a broken bone.")),
    (
        12,
        _("Dangerous (12–16)"),
        _("Crossing a magnetic current, bargaining with a Veilleur, steering past the eel."),
    ),
    (
        17,
        _("Legendary (17–30)"),
        _("Winning over the Archiviste-Mémoire, closing the way through Stromboli."),
    ),
)


def difficulties(naturalist: Naturalist) -> list[tuple[int, Text]]:
    return [(lowest, name) for lowest, name, _examples in BANDS]


def examples_of(difficulty: int) -> Text:
    return next(
        (examples for lowest, _name, examples in reversed(BANDS) if difficulty >= lowest), BANDS[0][2]
    )


class TraitAndDifficulty(Params):
    trait: Trait = choice(_("Trait"))
    difficulty: int = count(_("Difficulty"), REQUIRED, suggest=difficulties)


class PlainCheck(CheckModifiers, TraitAndDifficulty):
    perception: bool = flag(_("Perception"), hint=_("Darkness gives Disadvantage."))
    science: Science | None = choice(_("Science"), None, hint=_("The Notebook can turn a miss into a clue."))
    close: bool = flag(
        _("Up close"), hint=_("Advantage on a close observation, with the magnifier."), advanced=True
    )
    parry: bool = flag(_("Parry"), hint=_("Darkness gives Disadvantage."), advanced=True)


def spec_of(params: PlainCheck) -> CheckSpec:
    science = params.science or (Science.OBSERVATION if params.close else None)
    kinds = {CheckKind.PERCEPTION: params.perception, CheckKind.PARRY: params.parry}
    return CheckSpec(
        joined([params.trait.label, science.label if science else ""], " · "),
        params.trait,
        params.difficulty,
        needs_sight=params.perception or params.parry,
        science=science,
        kinds=[kind for kind, wanted in kinds.items() if wanted],
        close=params.close,
        no_notebook=params.parry,
        all_or_nothing=False,
    )


def plain_check(
    naturalist: Naturalist, params: PlainCheck, context: ActionContext
) -> tuple[Naturalist, Report]:
    return naturalist, roll_check(naturalist, spec_of(params), params, context)


FIND_WATER = CheckSpec(
    _("Find water"),
    Trait.MENTAL,
    9,
    science=Science.OBSERVATION,
    kinds=[CheckKind.FIND_WATER],
    rulings=[ruling_line(_("Observation is a Mental test"))],
)
JUDGE_WATER = CheckSpec(_("Judge the water"), Trait.MENTAL, 11, kinds=[CheckKind.JUDGE_WATER])
IMPROVISE_LIGHT = CheckSpec(_("Improvise a light"), Trait.MENTAL, 9, kinds=[CheckKind.IMPROVISE_LIGHT])
FIND_BEARINGS = CheckSpec(
    _("Find your bearings"), Trait.MENTAL, 9, kinds=[CheckKind.FIND_BEARINGS], no_notebook=True
)


def find_water(
    naturalist: Naturalist, params: CheckModifiers, context: ActionContext
) -> tuple[Naturalist, Report]:
    if naturalist.searched_for_water:
        context.forbid(_("You may look for water only once a day."))
    report = roll_check(naturalist, FIND_WATER, params, context)
    searched = naturalist.replace(searched_for_water=True)
    if not succeeded(report):
        return searched, report
    report = with_lines(report, _("A spring is found."))
    return searched, report._replace(follow_ups=[FollowUp(JUDGE_WATER.label, "judge_water")])


def judge_water(
    naturalist: Naturalist, params: CheckModifiers, context: ActionContext
) -> tuple[Naturalist, Report]:
    report = roll_check(naturalist, JUDGE_WATER, params, context)
    if succeeded(report):
        report = with_lines(report, _("The GM says whether the water is fit to drink."))
    return naturalist, report


def improvise_light(
    naturalist: Naturalist, params: CheckModifiers, context: ActionContext
) -> tuple[Naturalist, Report]:
    report = roll_check(naturalist, IMPROVISE_LIGHT, params, context)
    if not succeeded(report):
        return naturalist, report
    return naturalist.replace(improvised_light=True), with_lines(report, _("A light shines for this scene."))


def find_bearings(
    naturalist: Naturalist, params: CheckModifiers, context: ActionContext
) -> tuple[Naturalist, Report]:
    if not naturalist.blind_rounds:
        raise Refused(_("There is no blindness to shake off."))
    report = roll_check(naturalist, FIND_BEARINGS, params, context)
    if not succeeded(report):
        return naturalist, report
    return naturalist.replace(blind_rounds=0), with_lines(report, _("Blindness ends."))


FLEE_CHECKS = {
    Creature.MASTODON: CheckSpec(
        _("Flee a mastodon"), Trait.PHYSIQUE, 9, kinds=[CheckKind.FLEE], no_notebook=True
    ),
    Creature.PLESIOSAUR: CheckSpec(
        _("Flee the plesiosaur"),
        Trait.PHYSIQUE,
        12,
        kinds=[CheckKind.FLEE],
        no_notebook=True,
        rulings=[ruling_line(_("The text gives both 12 and a legendary difficulty; 12 applies"))],
    ),
}


class CreatureChoice(Params):
    creature: Creature = choice(_("Creature"), Creature.MASTODON)


class Flee(CheckModifiers, CreatureChoice):
    pass


def flee(naturalist: Naturalist, params: Flee, context: ActionContext) -> tuple[Naturalist, Report]:
    report = roll_check(naturalist, FLEE_CHECKS[params.creature], params, context)
    return naturalist, with_lines(report, _("The creature is left behind.")) if succeeded(report) else report


ACTIONS: tuple[Action[Naturalist], ...] = (
    Action("test", _("Test"), PlainCheck, plain_check, kind=ActionKind.TEST, amount="difficulty"),
    Action("find_water", FIND_WATER.label, CheckModifiers, find_water, _("Observation 9, once a day.")),
    Action("judge_water", JUDGE_WATER.label, CheckModifiers, judge_water, _("Mental 11: is it drinkable?")),
    Action(
        "improvise_light",
        IMPROVISE_LIGHT.label,
        CheckModifiers,
        improvise_light,
        _("Mental 9: something that glows serves as a lamp for one scene."),
        phrase=lambda *_unused: Phrase(Verb.PERFORM, _("lights a scene, on a Mental test at 9")),
    ),
    Action(
        "find_bearings", FIND_BEARINGS.label, CheckModifiers, find_bearings, _("Mental 9 ends blindness.")
    ),
    Action(
        "flee",
        _("Flee"),
        Flee,
        flee,
        _("Physical 9 from a mastodon, 12 from the plesiosaur."),
        topic=Topic.FIGHT,
    ),
)
