"""Where each value goes on the page for a phone, and in text for a chat."""

from rules._core.actions import FollowUp
from rules._core.arrangement import (
    Arrangement,
    Fields,
    Gauges,
    Rolls,
    Score,
    Scores,
    Section,
    States,
    Table,
)
from rules._model.text import Catalogue, joined
from rules.games.simulacres._enums import Component, Means, Track

_ = Catalogue("simulacres")
_TESTS = [
    FollowUp(joined([component, means], " + "), "test", {"component": component.value, "means": means.value})
    for component in Component
    for means in Means
]

ARRANGEMENT = Arrangement(
    [
        Section("condition", _("State points"), [Gauges(), States()], play=True),
        Section(
            "components",
            _("Components"),
            [Scores([Score(f"derived.effective.{each}", each.label) for each in Component])],
            play=True,
        ),
        Section(
            "means",
            _("Means"),
            [Scores([Score(f"derived.effective.{each}", each.label) for each in Means])],
            play=True,
        ),
        Section("tests", _("Tests"), [Rolls(lambda _character: _TESTS)], play=True),
        Section("items", _("Items"), [Table("items"), Fields(["coins"])], play=True),
        Section(
            "talents",
            _("Talents"),
            [
                Table("talents"),
                Fields(["faculty", "adventure_points"]),
                Fields(["talents_to_buy"], if_set=True),
            ],
            play=True,
        ),
        Section("magic", _("Magic"), [Table("energies"), Table("spells")], play=True),
        Section(
            "health",
            _("Health"),
            [
                Fields(["derived.survival", "derived.wake"]),
                Fields([f"tracks.{each}.can_treat" for each in Track], if_set=True),
            ],
            archive=True,
        ),
        Section(
            "madness",
            _("Madness table"),
            [Fields(["folie_dice", "folie_faces"]), Table("folies")],
            archive=True,
        ),
    ],
    ["regne"],
)
