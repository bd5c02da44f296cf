"""Where each value goes on the page for a phone, and in text for a chat."""

from rules._core.actions import FollowUp
from rules._core.arrangement import (
    Arrangement,
    Fields,
    Gauges,
    Score,
    Scores,
    Section,
    States,
    Table,
)
from rules._model.text import Catalogue
from rules.games.terry._enums import Reaction, Stat
from rules.games.terry._reactions import ban

_ = Catalogue("terry")
_SKILL = ["name", "kind", "type", "cost", "casting_time", "duration", "text"]

ARRANGEMENT = Arrangement(
    [
        Section(
            "condition", _("PV and PM"), [Gauges(), States(), Fields(["derived.survival_chance"])], play=True
        ),
        Section(
            "stats",
            _("Tests and attacks"),
            [
                Scores(
                    [
                        Score(
                            f"stats.{each}", "", FollowUp("", "test", {"stat": each.value}), f"tests.{each}"
                        )
                        for each in Stat
                    ]
                ),
                Table("weapons", roll=lambda _character, row: FollowUp("", "attack", {"weapon": row.id})),
            ],
            play=True,
        ),
        Section(
            "defence",
            _("Defence"),
            [
                Fields(["armour", "derived.defence.physical", "derived.defence.magical"]),
                Fields([f"derived.reactions_left.{each}" for each in Reaction]),
                Fields(["dodge"], when=lambda character: not ban(character, Reaction.DODGE)),
            ],
            play=True,
        ),
        Section("skills", _("Skills"), [Table("skills", _SKILL), Fields(["talents"])], play=True),
        Section("eveil", _("Awakening"), [Table("eveil", [*_SKILL, "level", "effects"])]),
        Section(
            "inventory",
            _("Inventory"),
            [Fields(["ajd"]), Table("inventory"), Table("spare_armours")],
            private=True,
        ),
        Section(
            "divinity",
            _("Divinity"),
            [
                Fields(["level", "rank", "god", "affinity", "daeva", "divine_rank"]),
                Fields(["secret", "intervention_used"]),
            ],
        ),
        Section(
            "under_way",
            _("Conditions and skills under way"),
            [Table("conditions"), Table("buffs")],
            archive=True,
        ),
        # The states tell of this already.
        Section("conditions", _("What the conditions do"), []),
    ],
    ["concept", "guild"],
)
