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
from rules.games.verne._character import Naturalist, Weapon
from rules.games.verne._enums import Trait
from rules.games.verne._stat_block import DEMANDING

_ = Catalogue("verne")

_USUAL_DEFENCE = 10


def _attack_with(_naturalist: Naturalist, weapon: Weapon) -> FollowUp:
    return FollowUp("", "attack", {"weapon": weapon.id, "defence": _USUAL_DEFENCE})


ARRANGEMENT = Arrangement(
    [
        Section(
            "condition",
            _("Health"),
            [Gauges(), States(), Fields(["guide", "other_light", "roped", "searched_for_water"])],
            play=True,
        ),
        Section(
            "traits",
            _("Traits"),
            [
                Scores(
                    [
                        Score(
                            f"traits.{each}",
                            "",
                            FollowUp("", "test", {"trait": each.value, "difficulty": DEMANDING}),
                            f"tests.{each}",
                        )
                        for each in Trait
                    ]
                ),
                Table("talents"),
            ],
            play=True,
        ),
        Section(
            "combat",
            _("Combat"),
            [
                Fields(["derived.defence", "derived.initiative", "derived.attack"]),
                Table("weapons", roll=_attack_with),
            ],
            play=True,
        ),
        Section(
            "kit",
            _("Notebook and instruments"),
            [
                Fields(
                    [
                        "derived.notebook.scene_uses",
                        "derived.notebook.night_uses",
                        "derived.compass_ready",
                        "loupe",
                        "lamp.broken",
                    ]
                )
            ],
            play=True,
        ),
        Section("equipment", _("Equipment"), [Table("equipment")], play=True),
        Section(
            "journal",
            _("Journal"),
            [Table("journal", ["date", "kind", "science", "text"])],
            private=True,
            archive=True,
        ),
        Section("kit_rules", _("Rules of the threats and the kit"), []),
    ],
    ["metier", "hobby"],
)
