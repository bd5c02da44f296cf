"""Terry's sheet on screen."""

from PySide6.QtWidgets import QLayout

from rules._core.text import Catalogue
from ui._blocks.derived import Figure
from ui._blocks.gauges import GaugeSpec, gauges
from ui._fonts import Face
from ui._games.terry.play import play_tab
from ui._model.subject import Subject
from ui._sheet.layout import Quick, Screen, Tab, later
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
        Tab(_("Combat"), later("terry", "tabs", "combat_tab")),
        Tab(_("Progression"), later("terry", "tabs", "progression_tab")),
        Tab(_("Story and inventory"), later("terry", "tabs", "story_tab")),
    ],
    {
        "test": later("terry", "forms", "StatForm"),
        "attack": later("terry", "forms", "AttackForm"),
        "damage": later("terry", "forms", "DamageForm"),
    },
)
