"""Where each value goes on the page for a phone, and in text for a chat."""

from rules._core.actions import FollowUp
from rules._core.arrangement import (
    Arrangement,
    Fields,
    Gauges,
    Prose,
    Score,
    Scores,
    Section,
    States,
    Table,
)
from rules._model.text import Catalogue
from rules.games.arthur._enums import COMMON, Gift

_ = Catalogue("arthur")

ARRANGEMENT = Arrangement(
    [
        Section("condition", _("States"), [Gauges(), States()], play=True),
        Section(
            "gifts",
            _("Gifts"),
            [
                Scores(
                    [
                        Score(
                            f"derived.effective.{each}",
                            each.label,
                            FollowUp("", "test", {"gift": each.value, "difficulty": COMMON}),
                        )
                        for each in Gift
                    ]
                )
            ],
            play=True,
        ),
        Section(
            "virtues",
            _("Virtues"),
            [Fields(["virtues"]), Table("other_virtues"), Table("oaths"), Fields(["specialities"])],
            play=True,
        ),
        Section("assets", _("Assets"), [Table("assets")], play=True),
        Section("powers", _("Powers"), [Table("powers")], play=True),
        Section(
            "advancement",
            _("Round Table and crafting"),
            [
                Fields(["favoured_gift", "hero_bonus"], if_set=True),
                Fields(["renown", "derived.round_table", "derived.craft.quality"]),
            ],
        ),
        Section("deeds", _("Notable deeds"), [Table("deeds")], private=True),
        Section("dilemmas", _("Dilemmas faced"), [Table("dilemmas")], private=True, archive=True),
        Section("arms", _("Coat of arms"), [Prose("arms.description")], private=True, archive=True),
    ],
    ["role", "own_role"],
)
