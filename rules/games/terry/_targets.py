"""What a bonus or a malus usually changes. One point on a test is one percent."""

from rules._model.modifiers import Target
from rules._model.text import Catalogue
from rules.games.terry._enums import AttackKind, Stat

_ = Catalogue("terry")

AGAINST_HEAVY, WHEN_HURT = "damage_against_heavy_armour", "damage_when_hurt"
_ATTACKS = [f"attack.{kind}.target" for kind in AttackKind]
_TESTS = [
    *(f"tests.{stat}" for stat in Stat),
    *_ATTACKS,
    *("survival_chance", "enquete_bonus", "social_bonus", "strength_bonus", "intervention_bonus"),
]

TARGETS = (
    Target("tests", _("% to every test"), _("Every test (%)"), _TESTS),
    Target("tests.physique", _("% to Physique tests")),
    Target("tests.mental", _("% to Mental tests")),
    Target("tests.social", _("% to Social tests")),
    Target("attacks", _("% to hit"), _("To hit, with any attack (%)"), _ATTACKS),
    Target("damage_bonus", _("to damage")),
    Target("defence.physical", _("to physical DEF")),
    Target("defence.magical", _("to magical DEF")),
    Target("initiative_bonus", _("to initiative")),
    Target("attack.melee.target", _("% to hit in melee")),
    Target("attack.ranged.target", _("% to hit at range")),
    Target("reactions_left.dodge", _("to dodges a turn")),
    Target("reactions_left.parry", _("to parries a turn")),
    Target("enquete_bonus", _("to Investigation")),
    Target("social_bonus", _("to social contests")),
    Target(AGAINST_HEAVY, _("to damage against heavy armour"), _("Damage against heavy armour")),
    Target(WHEN_HURT, _("to damage under half of the PV"), _("Damage under half of the PV")),
)
