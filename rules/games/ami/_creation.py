"""The steps that build an explorer."""

from functools import partial

from rules._core.actions import FollowUp, Report
from rules._core.context import ActionContext
from rules._core.creation import Creation, Fields, Picks, Roll, ScoreEntry, Scores, Step, points_text
from rules._dice.dice import Dice
from rules._model.field_types import field_types_of
from rules._model.paths import put
from rules._model.text import Catalogue, Text, joined, plain
from rules.games.ami import _status
from rules.games.ami._character import Explorer, Points, Reserves
from rules.games.ami._combat import total_armour
from rules.games.ami._derived import language_slots, speciality_slots
from rules.games.ami._enums import Reserve
from rules.games.ami._potential import POINTS_IN_A_DIE, Potential
from rules.games.ami._talents import ABOUT, TALENTS_OF, Domain, Talent, Talents

_ = Catalogue("ami")

_ROLLED_RANKS = (6, 4, 4, 4, 2, 2, 2, 2, 2, 2)
_NO_RULE = _("The text gives no starting talents: the 30 points are our suggestion.")
_TYPICAL = _("0 is anyone's level, +2 an amateur's, +1D6 (4 points) a professional's, +2D6 a master's.")


def _of_rank(rank: int) -> Potential:
    dice = max(0, rank) // POINTS_IN_A_DIE
    return Potential(dice=dice, bonus=rank - dice * POINTS_IN_A_DIE)


def _test(talent: Talent) -> FollowUp:
    return FollowUp(talent.label, "test", {"talent": talent, "in_speciality": True})


def _best(explorer: Explorer) -> list[Talent]:
    return sorted(Talent, key=lambda each: -explorer.potential(each).rank)


def _talents(*domains: Domain) -> Scores:
    ladder = [str(_of_rank(rank)) for rank in range(-2, 9)]
    listed = (talent for domain in domains for talent in TALENTS_OF[domain])
    return Scores(
        [ScoreEntry(f"talents.{each}", ABOUT[each], ladder, roll=_test(each)) for each in listed],
        _TYPICAL,
        across=2,
    )


def _roll_talents(explorer: Explorer, context: ActionContext) -> tuple[Explorer, Report]:
    left, drawn = list(Talent), {}
    for rank in _ROLLED_RANKS:
        (face,) = context.roll(Dice(_("Talent"), 1, len(left)))
        drawn[left.pop(face - 1)] = _of_rank(rank)
    names = joined(joined([talent, potential], " ") for talent, potential in drawn.items())
    return explorer.replace(talents=Talents.validated({each.value: drawn[each] for each in drawn})), Report(
        [names]
    )


def _with_reserve(reserve: Reserve, explorer: Explorer, points: int) -> Explorer:
    return put(explorer, f"reserves.{reserve}", Points.validated({"max": points, "left": points}))


def _with_morale(explorer: Explorer, points: int) -> Explorer:
    return explorer.replace(morale={"max": points, "current": points})


def _to_choose(what: Text, left: int) -> Text:
    if left < 0:
        return _("{what}: {count} too many", what=what, count=-left)
    return _("{what}: {count} to choose", what=what, count=left) if left else ""


def _figures(explorer: Explorer) -> list[tuple[Text, Text]]:
    best = _best(explorer)[0]
    return [
        (_("Best talent"), best.label if explorer.potential(best).rank else "—"),
        *(
            (each.label, str(explorer.potential(each)))
            for each in (Talent.SE_BATTRE, Talent.VIGILANCE, Talent.SURVIE)
        ),
        (_("Languages"), plain(len(explorer.languages))),
        (_("Protection"), total_armour(explorer)),
        (_("Fatigue"), plain(explorer.fatigue.max)),
        (_("Wounds"), plain(explorer.wounds.max)),
    ]


_RESERVES = Scores(
    [
        ScoreEntry(
            f"reserves.{each}.max",
            field_types_of(Reserves)[each].meta.hint,
            range(3),
            each.label,
            put=partial(_with_reserve, each),
        )
        for each in Reserve
    ],
    _("Place two points, together or apart. They come back with each scenario."),
)
_GAUGES = Scores(
    [
        ScoreEntry("fatigue.max", _("Bruises and lost breath."), range(40, 101, 10), _("Fatigue")),
        ScoreEntry("wounds.max", _("Serious harm, which needs a doctor."), range(20, 51, 5), _("Wounds")),
        ScoreEntry("threshold", _("A blow this hard is a Wound."), range(12, 23)),
        ScoreEntry("morale.max", _("What keeps you going."), range(6, 16), _("Morale"), put=_with_morale),
    ],
    _("These four suit most explorers as they are."),
    across=2,
)

CREATION = Creation(
    [
        Step(
            "identity",
            _("Identity"),
            _("Who joins the Club Arcadia?"),
            _("You are a Victorian explorer, about to go down into the hollow Earth."),
            [Fields(["name", "occupation", "culture", "native_language"], portrait=True)],
        ),
        Step(
            "knowledge",
            _("Knowledge"),
            _("What do you know?"),
            _("A test is 3D6 plus a talent, to reach 10. Your points serve this step and the next."),
            [
                _talents(Domain.ERUDITION, Domain.SCIENCE),
                Roll(_("Roll all my talents (our method)"), _roll_talents),
            ],
            _NO_RULE,
            lambda each: points_text(_status.talent_points_left(each)),
        ),
        Step(
            "skills",
            _("Skills"),
            _("What can you do?"),
            _("Down there, Vigilance, Athletics and Survival are rolled most often."),
            [_talents(Domain.PHYSIQUE, Domain.TECHNIQUE, Domain.SOCIAL)],
            _NO_RULE,
            lambda each: points_text(_status.talent_points_left(each)),
        ),
        Step(
            "reserves",
            _("Reserves"),
            _("When do you outdo yourself?"),
            _("Spend a point of a reserve, and a test gets one more die."),
            [_RESERVES, _GAUGES],
            _("The text gives no starting gauges: ours come from its examples."),
            lambda each: points_text(_status.RESERVE_POINTS - _status.reserve_points(each)),
        ),
        Step(
            "languages",
            _("Languages"),
            _("Which languages do you speak?"),
            _("English and your native language are free. Each point of Linguistics gives one more."),
            [Picks("languages")],
            left=lambda each: _to_choose(
                _("Languages"), language_slots(each).value - _status.languages_known(each)
            ),
        ),
        Step(
            "combat",
            _("Combat"),
            _("How do you fight?"),
            _(
                "Fighting counts only with a speciality: one a point, three a die. A weapon adds to the "
                "damage."
            ),
            [Picks("specialities"), Picks("weapons")],
            _("The text gives no figures for weapons: we suggest one or two of these."),
            lambda each: _to_choose(_("Specialities"), speciality_slots(each).value - len(each.specialities)),
        ),
        Step(
            "bag",
            _("Bag"),
            _("What do you take down?"),
            _(
                "A protection comes off the damage that you take. Some things help a talent; others are "
                "used up."
            ),
            [Picks("protections"), Picks("equipment")],
            _("The text sets no limit: we suggest one protection and four things."),
        ),
    ],
    _figures,
    lambda each: [_test(_best(each)[0]), FollowUp(_("Attack"), "attack"), _test(Talent.VIGILANCE)],
)
