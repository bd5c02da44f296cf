"""What a bonus or a malus usually changes. One point on a test is one more on its total."""

from rules._model.modifiers import Target
from rules._model.text import Catalogue
from rules.games.verne._enums import CheckKind, Science, Trait

_ = Catalogue("verne")

TARGETS = (
    Target("tests", _("to every test"), _("Every test"), [f"tests.{each}" for each in Trait]),
    Target("tests.physique", _("to physical tests")),
    Target("tests.mental", _("to mental tests")),
    Target("tests.social", _("to social tests")),
    Target("attack", _("to attacks")),
    Target("damage", _("to damage")),
    Target("defence", _("to Defence")),
    Target("initiative", _("to initiative")),
    *(Target(f"tests.{each}", _("in {science}", science=each)) for each in Science),
    Target(f"tests.{CheckKind.PERCEPTION}", _("to perception")),
    Target(f"tests.{CheckKind.FIND_WATER}", _("to finding water")),
    Target(f"tests.{CheckKind.JUDGE_WATER}", _("to judging water")),
)
