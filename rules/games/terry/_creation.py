"""The steps that build a character."""

from functools import partial

from rules._core.actions import FollowUp, NoParams, Report
from rules._core.context import ActionContext
from rules._core.creation import (
    Cards,
    Creation,
    Fields,
    Option,
    Picks,
    Roll,
    ScoreEntry,
    Scores,
    Step,
    points_text,
)
from rules._dice.dice import Dice
from rules._model.errors import Refused
from rules._model.text import Text, joined, plain
from rules.games.terry._advancement import (
    POOL_POINTS,
    STAT_POINTS,
    TALENTS,
    draw_affinity,
    pool_points,
    stat_points,
)
from rules.games.terry._armour import can_wear, defence, physique_for, too_heavy
from rules.games.terry._character import Armour, Terry
from rules.games.terry._combat import Attack, chosen_weapon, damage_formula
from rules.games.terry._enums import ARCHETYPES, Nature, Stat, Talent, Weight, _

_ICONS = ("shield", "axe", "wind", "cog", "book-open", "footprints", "heart", "drama", "coins")
# Our figures: the text gives none. Each has its physical DEF, then its magical one.
_ARMOURS = {
    Weight.NONE: (0, 0, _("Nothing weighs on you.")),
    Weight.LIGHT: (2, 2, _("You can dodge. Even a Paladin cannot absorb.")),
    Weight.MEDIUM: (5, 1, _("You can dodge, and a Paladin can absorb.")),
    Weight.HEAVY: (8, 1, _("You cannot dodge. A Paladin can absorb.")),
}


def _test(stat: Stat) -> FollowUp:
    return FollowUp(stat.label, "test", {"stat": stat})


def _roll_stats(character: Terry, context: ActionContext) -> tuple[Terry, Report]:
    """Each die moves points from one stat to the next, so the total and the bounds hold."""
    moved = [5 * face for face in context.roll(Dice(_("Stats"), 3))]
    stats = {stat.value: STAT_POINTS // 3 + moved[at] - moved[at - 1] for at, stat in enumerate(Stat)}
    scores = joined(joined([stat, stats[stat]], " ") for stat in Stat)
    return character.replace(stats=stats), Report([scores])


def _with_pool(path: str, character: Terry, points: int) -> Terry:
    """What one of the two does not take goes to the other."""
    other, rest = "pm" if path == "pv" else "pv", max(0, POOL_POINTS - points)
    return character.replace(
        **{path: {"max": points, "current": points}, other: {"max": rest, "current": rest}}
    )


def _with_talent(talent: Talent, archetype: tuple[Talent, ...], character: Terry) -> Terry:
    """It takes the place of another of its archetype."""
    kept = [each for each in character.talents if each not in archetype]
    if talent not in character.talents and len(kept) >= TALENTS:
        raise Refused(_("You have your two talents. Click one to give it up first."))
    return character.replace(talents=kept if talent in character.talents else [*kept, talent])


def _talents(character: Terry) -> list[Option]:
    listed = [(talent, archetype) for archetype in ARCHETYPES for talent in archetype]
    return [
        Option(
            each.label,
            each.about,
            partial(_with_talent, each, archetype),
            each in character.talents,
            icon=icon,
        )
        for (each, archetype), icon in zip(listed, _ICONS, strict=True)
    ]


def _talents_left(character: Terry) -> Text:
    missing = TALENTS - len(character.talents)
    return _.plural("Choose {count} talent", "Choose {count} talents", missing) if missing > 0 else ""


def _wear(weight: Weight, character: Terry) -> Terry:
    if not can_wear(character, weight):
        raise Refused(too_heavy(character, weight))
    physical, magical, _about = _ARMOURS[weight]
    return character.replace(armour=Armour(weight=weight, physical=physical, magical=magical))


def _armours(character: Terry) -> list[Option]:
    def effect(weight: Weight, physical: int, magical: int) -> Text:
        need = physique_for(character, weight)
        return _("DEF {physical}/{magical} · Physique {need}", physical=physical, magical=magical, need=need)

    return [
        Option(
            each.label,
            about,
            partial(_wear, each),
            character.armour.weight is each,
            effect(each, physical, magical) if physical else "",
        )
        for each, (physical, magical, about) in _ARMOURS.items()
    ]


def _figures(character: Terry) -> list[tuple[Text, Text]]:
    return [
        *((stat.label, plain(character.stat(stat))) for stat in Stat),
        (_("PV"), plain(character.pv.max)),
        (_("PM"), plain(character.pm.max)),
        (_("DEF P/M"), joined([defence(character, nature).shown for nature in Nature], "/")),
        (_("Damage"), damage_formula(character, chosen_weapon(character, Attack()))),
        (_("Talents"), joined(character.talents) if character.talents else "—"),
    ]


_STATS = Scores(
    [ScoreEntry(f"stats.{stat}", stat.about, range(20, 81, 5), roll=_test(stat)) for stat in Stat],
    _("Share out 150 points, from 20 to 80 each: 50 is ordinary. Lower one to raise another."),
)
_POOLS = Scores(
    [
        ScoreEntry(
            "pv.max",
            _("What you can take before you fall."),
            range(5, 51, 5),
            _("PV"),
            put=partial(_with_pool, "pv"),
        ),
        ScoreEntry(
            "pm.max", _("What your skills cost."), range(0, 46, 5), _("PM"), put=partial(_with_pool, "pm")
        ),
    ],
    _("PV and PM share 50 points: 35 PV suit a fighter, 20 a caster."),
    across=2,
)

CREATION = Creation(
    [
        Step(
            "identity",
            _("Identity"),
            _("Who are you?"),
            _(
                "A name and a few words are enough. Your affinity, drawn once and for all, may echo the "
                "terrain's."
            ),
            [
                Fields(["name", "concept", "player"], portrait=True),
                Roll(_("Draw the affinity"), lambda each, context: draw_affinity(each, NoParams(), context)),
            ],
        ),
        Step(
            "stats",
            _("Stats"),
            _("What are you good at?"),
            _("A test succeeds on a d100 at or under the stat, so a stat is your chance in a hundred."),
            [_STATS, Roll(_("Roll for me (our method)"), _roll_stats), _POOLS],
            left=lambda each: points_text(stat_points(each).value or pool_points(each).value),
        ),
        Step(
            "talents",
            _("Talents"),
            _("Which two talents?"),
            _("Take two, from different lines: fighting, investigating, persuading."),
            [Cards(_talents)],
            _("The lines, and what each investigator looks into, are our reading of the text."),
            _talents_left,
        ),
        Step(
            "weapons",
            _("Weapons"),
            _("What do you fight with?"),
            _("Up close you hit on Physique, for a D20 of damage; at range on Mental, for a D12."),
            [Picks("weapons")],
            _("The text has no list of weapons: we suggest one or two of these."),
        ),
        Step(
            "armour",
            _("Armour and bag"),
            _("What do you wear and carry?"),
            _("DEF comes off each blow, physical or magical. A heavier armour needs more Physique."),
            [Cards(_armours, across=4), Picks("inventory")],
            _("The text gives no DEF and no gear: we suggest these figures, and three things in the bag."),
        ),
        Step(
            "skills",
            _("Skills"),
            _("What can you call on?"),
            _("A skill or a buff costs PM each time. Passives come later, with the Awakening at level 5."),
            [Picks("skills", _("Skills"), lambda skill: not skill.passive)],
            _("The text has no list of skills: we suggest two, to agree on with your GM."),
        ),
    ],
    _figures,
    lambda _character: [FollowUp(_("Attack"), "attack"), _test(Stat.MENTAL), _test(Stat.SOCIAL)],
)
