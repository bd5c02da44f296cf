"""The steps that build a naturalist."""

from functools import partial

from rules._core.actions import FollowUp, Report
from rules._core.context import ActionContext
from rules._core.creation import (
    Cards,
    Creation,
    Fields,
    Idea,
    Ideas,
    Option,
    Picks,
    Roll,
    ScoreEntry,
    Scores,
    Step,
)
from rules._dice.dice import Dice
from rules._model.paths import get, put
from rules._model.text import Catalogue, Text, joined, plain, signed
from rules.games.verne import _budget, _derived
from rules.games.verne._character import Naturalist, Talent
from rules.games.verne._enums import Trait

_ = Catalogue("verne")

_DEMANDING = 9
_PROFESSIONS = (
    Idea(_("Geologist"), _("Rocks, strata, caves that are about to give way."), "mountain"),
    Idea(_("Army doctor"), _("Wounds, fractures, fevers, with whatever is at hand."), "stethoscope"),
    Idea(_("Journalist"), _("Rumours, the right question, what people leave unsaid."), "newspaper"),
    Idea(_("Icelandic guide"), _("Ropes, ledges, the way back."), "footprints"),
    Idea(_("Linguist"), _("Inscriptions, dead languages, first words with a stranger."), "languages", True),
    Idea(_("Palaeontologist"), _("Bones, tracks, the habits of vanished animals."), "bone", True),
    Idea(_("Engineer"), _("Coils, winches, mending what breaks."), "cog", True),
    Idea(_("Botanist"), _("Lichens, giant mushrooms, what can be eaten."), "sprout", True),
    Idea(_("Sailor"), _("Rafts, knots, currents and squalls."), "anchor", True),
)
_INSTRUMENTS = (
    (
        "notebook.owned",
        _("Axel's Notebook"),
        "notebook-pen",
        _(
            "Every naturalist keeps one. Miss a scientific test, write down what you see, and the "
            "GM gives a clue."
        ),
        _("Once a scene, three times a game night"),
    ),
    (
        "lamp.owned",
        _("Ruhmkorff lamp"),
        "lamp",
        _("An electric light that holds the darkness off. It is fragile: beware of critical failures."),
        _("8 hours of light · Defence +1 while lit"),
    ),
    (
        "loupe",
        _("Binocular magnifier"),
        "microscope",
        _("For a fossil, a glyph or a tooth seen from very near."),
        _("Advantage on a close observation"),
    ),
    (
        "compass.owned",
        _("Otto Lidenbrock's Compass"),
        "compass",
        _("Its needle strays near ore and hidden ruins. The expedition has only one: agree on who bears it."),
        _("A yes or a no from the GM, once a game night"),
    ),
    (
        "guide",
        _("Guide of the expedition"),
        "signpost",
        _("You walk in front. Agree on it with the other players."),
        _("Wins ties in initiative"),
    ),
)


def _test(trait: Trait) -> FollowUp:
    label = _("{trait}, difficulty {difficulty}", trait=trait.label, difficulty=_DEMANDING)
    return FollowUp(label, "test", {"trait": trait, "difficulty": _DEMANDING})


def _best_talent_test(naturalist: Naturalist) -> FollowUp:
    best = max(naturalist.talents, key=lambda talent: talent.bonus, default=None)
    params = {**_test(max(Trait, key=naturalist.traits.score)).params, "talent": best and best.id}
    return FollowUp(_("Best trait and talent"), "test", params)


def _toggle(path: str, naturalist: Naturalist) -> Naturalist:
    changed = put(naturalist, path, not get(naturalist, path))
    return changed if changed.lamp.owned else put(changed, "lamp.lit", False)


def _instruments(naturalist: Naturalist) -> list[Option]:
    return [
        Option(label, about, partial(_toggle, path), get(naturalist, path), effect, icon=icon)
        for path, label, icon, about, effect in _INSTRUMENTS
    ]


def _roll_traits(naturalist: Naturalist, context: ActionContext) -> tuple[Naturalist, Report]:
    faces = context.roll(Dice(_("Traits"), _budget.TRAIT_POINTS - len(Trait), len(Trait)))
    for face, trait in enumerate(Trait, 1):
        naturalist = _budget.with_trait(trait, naturalist, 1 + faces.count(face))
    return naturalist, Report([joined(joined([each, naturalist.traits.score(each)], " ") for each in Trait)])


def _take_talent(naturalist: Naturalist, talent: Talent) -> Naturalist:
    """Any talent costs a point, so one of the player's own starts with what that point buys."""
    gives_nothing = talent == Talent(id=talent.id, name=talent.name)
    return naturalist.replace(
        talents=(*naturalist.talents, talent.replace(bonus=1) if gives_nothing else talent)
    )


def _talent_cost(talent: Talent) -> Text:
    return _.plural("{count} point", "{count} points", _budget.talent_cost(talent))


def _figures(naturalist: Naturalist) -> list[tuple[Text, Text]]:
    weapon = next(iter(naturalist.weapons), None)
    return [
        *((trait.label, plain(naturalist.traits.score(trait))) for trait in Trait),
        (_("Health"), plain(naturalist.health.max) if naturalist.health.max else "—"),
        (_("Defence"), _derived.defence(naturalist).shown),
        (_("Weapon"), joined([signed(weapon.bonus), weapon.damage], ", ") if weapon else "—"),
        (_("Profession"), naturalist.metier.strip() or "—"),
    ]


_TRAITS = Scores(
    [
        ScoreEntry(
            f"traits.{trait.value}",
            trait.about,
            range(6),
            roll=_test(trait),
            put=partial(_budget.with_trait, trait),
        )
        for trait in Trait
    ],
    _("Share out {points} points: 1 is weak, 2 ordinary, 3 good, 4 remarkable.", points=_budget.TRAIT_POINTS),
)
_HEALTH = Scores(
    [
        ScoreEntry(
            "health.max",
            _("What you can take before you fall."),
            range(31),
            _("Health"),
            put=_budget.with_max_health,
        )
    ],
    _("Health fills in by itself, at 10 + Physical. Change it if your GM gives another figure."),
)

CREATION = Creation(
    [
        Step(
            "identity",
            _("Identity"),
            _("Who goes down?"),
            _(
                "It is 1864, and you are leaving for the centre of the Earth. Even a hobby can help "
                "down there."
            ),
            [Fields(["name", "hobby", "player"], portrait=True)],
        ),
        Step(
            "profession",
            _("Profession"),
            _("What is your profession?"),
            _(
                "When it fits a test, as when your hobby does, you have Advantage: the best two of "
                "three dice."
            ),
            [Ideas("metier", _PROFESSIONS), Fields(["metier"])],
        ),
        Step(
            "traits",
            _("Traits"),
            _("What are you good at?"),
            _(
                "A test is two dice plus a trait; a demanding one takes 9. Your Defence is the three "
                "traits added up."
            ),
            [_TRAITS, Roll(_("Roll for me (our method)"), _roll_traits), _HEALTH],
            _("The text gives no starting figures: these are our suggestion."),
            lambda naturalist: _budget.points_text(_budget.trait_points_left(naturalist)),
        ),
        Step(
            "talents",
            _("Talents"),
            _("What sets you apart?"),
            _("A talent adds its bonus to the tests where it helps."),
            [Picks("talents", cost=_talent_cost, take=_take_talent)],
            _(
                "The text sets no number: we suggest {points} points of talents.",
                points=_budget.TALENT_POINTS,
            ),
            lambda naturalist: _budget.points_text(_budget.talent_points_left(naturalist)),
        ),
        Step(
            "instruments",
            _("Instruments"),
            _("Which instruments do you carry?"),
            _(
                "Four instruments are the mark of the expedition. Without a light, you will depend on "
                "the others."
            ),
            [Cards(_instruments, across=2)],
        ),
        Step(
            "weapons",
            _("Weapons"),
            _("And if it comes to a fight?"),
            _("Attack with two dice + Physical + the weapon's bonus. Protection adds to your Defence."),
            [Picks("weapons"), Picks("equipment", _("Protection"), lambda item: bool(item.defence))],
            _("The text has no prices and no figures: we suggest one weapon and one or two protections."),
        ),
        Step(
            "bag",
            _("Bag"),
            _("What is in your bag?"),
            _("Some things help a test for as long as you carry them. Others are used up, in one click."),
            [Picks("equipment", only=lambda item: not item.defence)],
            _("The text sets no limit: we suggest three things."),
        ),
    ],
    _figures,
    lambda naturalist: [_test(Trait.MENTAL), _test(Trait.PHYSIQUE), _best_talent_test(naturalist)],
)
