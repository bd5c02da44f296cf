"""What a bonus or a malus usually changes. A point on a test is a level on the Gift's die (our ruling)."""

from rules._model.modifiers import Target
from rules._model.text import Catalogue
from rules.games.arthur._enums import Gift

_ = Catalogue("arthur")

TARGETS = (
    Target(
        "tests",
        _("to every test"),
        _("Every test (levels of the Gift's die)"),
        [f"tests.{each}" for each in Gift],
    ),
    Target(
        "tests.physique",
        _("to physical tests"),
        _("Physical tests (Combat, Prowess)"),
        ["tests.combat", "tests.prouesse"],
    ),
    *(
        Target(f"tests.{each}", _("to tests of {gift}", gift=each), _("Tests of {gift}", gift=each))
        for each in Gift
    ),
    *(Target(f"effective.{each}", _("in {gift}", gift=each)) for each in Gift),
)
