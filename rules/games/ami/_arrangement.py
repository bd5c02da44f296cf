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
from rules.games.ami._talents import TALENTS_OF

_ = Catalogue("ami")

ARRANGEMENT = Arrangement(
    [
        Section(
            "condition",
            _("Health"),
            [Gauges(), Fields(["derived.wound_malus", "threshold"]), Fields(["came_round"]), States()],
            play=True,
        ),
        Section(
            "reserves",
            _("Morale and reserves"),
            [Fields(["reserves.heroisme", "reserves.genie", "reserves.panache"])],
            play=True,
        ),
        Section(
            "combat",
            _("Combat"),
            [
                Table("weapons", roll=lambda _character, row: FollowUp("", "attack", {"weapon": row.id})),
                Table("protections"),
                Fields(["derived.damage_bonus"]),
                Scores([Score("derived.initiative_bonus", roll=FollowUp("", "initiative"), as_dice=True)]),
            ],
            play=True,
        ),
        *(
            Section(
                domain.value,
                domain.label,
                [
                    Scores(
                        [
                            Score(f"talents.{each}", roll=FollowUp("", "test", {"talent": each.value}))
                            for each in talents
                        ]
                    )
                ],
                play=True,
            )
            for domain, talents in TALENTS_OF.items()
        ),
        Section(
            "known", _("Languages"), [Fields(["native_language", "languages", "specialities"])], play=True
        ),
        Section("equipment", _("Equipment"), [Table("equipment")]),
        Section("exposures", _("Exposures"), [Table("exposures")]),
        Section("advancement", _("XP and Works"), [Fields(["xp"]), Table("ouvrages")]),
        Section(
            "ledger",
            _("Ledger"),
            [Table("ledger", ["kind", "date", "domain", "amount", "talent", "note", "refunded"])],
            private=True,
            archive=True,
        ),
    ],
    ["occupation", "culture"],
)
