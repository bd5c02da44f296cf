"""Terry's sheet on screen."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from PySide6.QtWidgets import QLayout

from rules._core.text import Catalogue
from ui._blocks.derived import Figure
from ui._blocks.gauges import GaugeSpec, gauges
from ui._fonts import Face
from ui._games.terry.play import play_tab
from ui._model.subject import Subject
from ui._sheet.layout import Quick, Screen, Tab
from ui._widgets.labels import hint
from ui._widgets.layouts import column, row

_ = Catalogue("terry")


def _vitals(subject: Subject) -> QLayout:
    pools = gauges(
        subject,
        GaugeSpec(subject.label("pv"), "pv.max", left="pv.current", colour="#b3323f"),
        GaugeSpec(subject.label("pm"), "pm.max", left="pm.current"),
    )
    figures = [
        row(hint(label or subject.derived[path].label, wrap=False), Figure(subject, path), gap=5)
        for path, label in (
            ("defence.physical", ""),
            ("defence.magical", ""),
            ("survival_chance", _("Survival %")),
        )
    ]
    return column(pools, row(figures[0], None, figures[1], None, figures[2]), gap=5)


def _later(module: str, name: str) -> Callable[[Any], Any]:
    """Only the first tab is needed at start-up."""
    return lambda given: getattr(import_module(f"ui._games.terry.{module}"), name)(given)


SCREEN = Screen(
    Face.CINZEL,
    _vitals,
    [
        Quick("damage", beside=["type", "reaction", "attack_roll"]),
        Quick("heal"),
        Quick("restore_pm", _("+PM")),
    ],
    [
        Tab(_("Play"), play_tab),
        Tab(_("Combat"), _later("tabs", "combat_tab")),
        Tab(_("Progression"), _later("tabs", "progression_tab")),
        Tab(_("Story and inventory"), _later("tabs", "story_tab")),
    ],
    {
        "test": _later("forms", "StatForm"),
        "attack": _later("forms", "AttackForm"),
        "damage": _later("forms", "DamageForm"),
    },
)
