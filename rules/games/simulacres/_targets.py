"""What a bonus or a malus usually changes. One point on a test is one more on its margin."""

from rules._model.modifiers import Target
from rules._model.text import Catalogue
from rules.games.simulacres._enums import Component, Means

_ = Catalogue("simulacres")

TARGETS = (
    Target("tests", _("to every test"), _("Every test"), [f"tests.{each}" for each in Component]),
    Target(
        "tests.physique", _("to physical tests"), _("Physical tests (Body)"), [f"tests.{Component.CORPS}"]
    ),
    Target("attack", _("to attacks")),
    *(Target(f"effective.{each}", _("in {score}", score=each)) for each in (*Component, *Means)),
    Target("survival", _("to the survival test")),
    Target("wake", _("to the wake test")),
)
