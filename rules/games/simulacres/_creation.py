"""The steps that build an adventurer."""

from functools import partial

from rules._core.actions import FollowUp, Report
from rules._core.context import ActionContext
from rules._core.creation import (
    Creation,
    Fields,
    Idea,
    Ideas,
    Picks,
    Roll,
    ScoreEntry,
    Scores,
    Step,
    points_text,
)
from rules._dice.dice import Dice
from rules._model.errors import Refused
from rules._model.text import Text, joined, plain, signed
from rules.games.simulacres._character import TALENTS_PER_GAME, Adventurer, Talent
from rules.games.simulacres._enums import ABOUT, Component, Means, Track, _
from rules.games.simulacres._places import maximum
from rules.games.simulacres._status import POINTS, points_left

_FACULTIES = (
    Idea(_("Night sight"), _("Darkness does not hinder you."), "moon", True),
    Idea(_("Friend of beasts"), _("No animal attacks you first."), "paw-print", True),
    Idea(_("Sense of danger"), _("You are never taken by surprise."), "ear", True),
    Idea(_("Born merchant"), _("Shops give you a better price."), "coins", True),
    Idea(_("Tireless walker"), _("Rough ground does not slow you."), "footprints", True),
    Idea(_("Lucky star"), _("Once a game, roll the misfortune die again."), "star", True),
)
_NO_RULE = _("The text gives no starting scores: the {points} points are our suggestion.", points=POINTS)
_TYPICAL = _("0 is average, +1 good, +2 remarkable. Going down to −1 gives a point back.")


def _test(component: Component, means: Means) -> FollowUp:
    label = _("{component} + {means}", component=component, means=means)
    return FollowUp(label, "test", {"component": component, "means": means})


def _best_test(character: Adventurer) -> FollowUp:
    component = max(Component, key=partial(getattr, character.components))
    return _test(component, max(Means, key=partial(getattr, character.means)))._replace(
        label=_("Your best pair")
    )


def _roll(path: str, character: Adventurer, context: ActionContext) -> tuple[Adventurer, Report]:
    listed: list[Component | Means] = [*Component] if path == "components" else [*Means]
    faces = context.roll(Dice(_("Points"), POINTS, len(listed)))
    scores = {each: faces.count(face) for face, each in enumerate(listed, 1)}
    line = joined(joined([each, signed(score)], " ") for each, score in scores.items() if score)
    return character.replace(**{path: {each.value: scores[each] for each in listed}}), Report([line])


def _buy(character: Adventurer, talent: Talent) -> Adventurer:
    if len(character.talents) >= TALENTS_PER_GAME:
        raise Refused(_("Up to three Talents can be bought at the start of a game."))
    if talent.cost > (held := character.adventure_points):
        raise Refused(_("This costs {cost} PA, with only {held} to spend.", cost=talent.cost, held=held))
    return _with_talents(character, [*character.talents, talent], held - talent.cost)


def _give_back(character: Adventurer, talent: Talent) -> Adventurer:
    kept = [each for each in character.talents if each != talent]
    return _with_talents(character, kept, character.adventure_points + talent.cost)


def _with_talents(character: Adventurer, talents: list[Talent], points: int) -> Adventurer:
    return character.replace(
        talents=talents, adventure_points=points, talents_to_buy=max(0, TALENTS_PER_GAME - len(talents))
    )


def _figures(character: Adventurer) -> list[tuple[Text, Text]]:
    return [
        *((track.short, maximum(character, track).shown) for track in Track),
        ("PA", plain(character.adventure_points)),
    ]


CREATION = Creation(
    [
        Step(
            "identity",
            _("Identity"),
            _("Who sets out?"),
            _("Your kingdom is the kind of being that you are. Humain is the one that inns welcome."),
            [Fields(["name", "regne", "player"], portrait=True)],
        ),
        Step(
            "components",
            _("Components"),
            _("What are you made of?"),
            _("Each test adds a component to a means. A component also sets how much harm you can bear."),
            [
                Scores(
                    [
                        ScoreEntry(
                            f"components.{each}", ABOUT[each], range(-1, 4), roll=_test(each, Means.ACTION)
                        )
                        for each in Component
                    ],
                    _TYPICAL,
                ),
                Roll(_("Roll for me (our method)"), partial(_roll, "components")),
            ],
            _NO_RULE,
            lambda each: points_text(points_left(each.components)),
        ),
        Step(
            "means",
            _("Means"),
            _("How do you go about things?"),
            _("To the two scores, add the luck die and take away the misfortune die. Above 0, you succeed."),
            [
                Scores(
                    [
                        ScoreEntry(
                            f"means.{each}", ABOUT[each], range(-1, 4), roll=_test(Component.CORPS, each)
                        )
                        for each in Means
                    ],
                    _TYPICAL,
                ),
                Roll(_("Roll for me (our method)"), partial(_roll, "means")),
            ],
            _NO_RULE,
            lambda each: points_text(points_left(each.means)),
        ),
        Step(
            "faculty",
            _("Faculty"),
            _("What can you alone do?"),
            _("Each adventurer has one special faculty, which the table agrees on."),
            [Ideas("faculty", _FACULTIES), Fields(["faculty"])],
        ),
        Step(
            "talents",
            _("Talents"),
            _("What have you learnt?"),
            _("Buy up to three Talents with your 5 PA. Those that you keep can pay off shocks later."),
            [Picks("talents", take=_buy, drop=_give_back)],
            _("The text lists no Talent: these cards are our suggestions."),
            lambda each: _("{points} PA to spend", points=each.adventure_points),
        ),
        Step(
            "items",
            _("Items"),
            _("What do you carry?"),
            _("An item's pips add points to a track, and take its markers first."),
            [Picks("items", only=lambda item: item.level == 1)],
            _("The text lists no item: we suggest three of these."),
        ),
    ],
    _figures,
    lambda each: [
        _best_test(each),
        _test(Component.CORPS, Means.ACTION),
        _test(Component.INSTINCTS, Means.PERCEPTION),
    ],
)
