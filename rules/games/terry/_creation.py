"""The steps that build a character."""

from functools import partial

from rules._core.actions import FollowUp, NoParams
from rules._core.creation import Cards, Creation, Fields, Option, Picks, Roll, Score, Scores, Step
from rules._core.text import Text
from rules.games.terry._advancement import draw_affinity
from rules.games.terry._character import Terry
from rules.games.terry._enums import Stat, Weight, _


def _test(stat: Stat) -> FollowUp:
    return FollowUp(stat.label, "test", {"stat": stat})


def _wear(weight: Weight, character: Terry) -> Terry:
    return character.replace(armour=character.armour.replace(weight=weight))


def _weights(character: Terry) -> list[Option]:
    return [Option(each.label, "", partial(_wear, each), character.armour.weight is each) for each in Weight]


def _figures(character: Terry) -> list[tuple[Text, Text]]:
    return [(_("PV"), str(character.pv.max)), (_("Armour"), character.armour.title)]


CREATION = Creation(
    [
        Step(
            "identity",
            _("Name"),
            _("Name"),
            "",
            [
                Fields(["name", "concept"], portrait=True),
                Roll(_("Draw the affinity"), lambda each, context: draw_affinity(each, NoParams(), context)),
            ],
        ),
        Step(
            "stats",
            _("Stats"),
            _("Stats"),
            "",
            [Scores([Score(f"stats.{each}", "", range(10, 95, 5), roll=_test(each)) for each in Stat], "")],
        ),
        Step("gear", _("Weapons"), _("Weapons"), "", [Cards(_weights), Picks("weapons")]),
    ],
    _figures,
    lambda _character: [_test(Stat.PHYSIQUE)],
)
