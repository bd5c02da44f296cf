"""Verne's sheet on screen."""

from PySide6.QtWidgets import QLayout, QWidget

from rules._core.text import Catalogue
from ui._blocks.derived import Figure
from ui._blocks.gauges import GaugeSpec, gauges
from ui._fonts import Face
from ui._games.verne.play import play_tab
from ui._model.subject import Subject
from ui._model.task import Task
from ui._sheet.layout import Quick, Screen, Tab
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import Item, column, row

_ = Catalogue("verne")


def _vitals(subject: Subject) -> QLayout:
    health = gauges(subject, GaugeSpec(subject.label("health"), "health.max", left="health.current"))
    figures = row(
        Label(_("Defence"), face=Face.STRONG),
        Figure(subject, "defence", 22),
        None,
        hint(_("Initiative"), wrap=False),
        Figure(subject, "initiative"),
        None,
        hint(_("Attack"), wrap=False),
        Figure(subject, "attack"),
    )
    return column(None, health, figures, None, gap=8)


def _pack(subject: Subject) -> list[Item]:
    from ui._games.verne.other_tabs import pack_tab

    return pack_tab(subject)


def _journal(subject: Subject) -> list[Item]:
    from ui._games.verne.other_tabs import journal_tab

    return journal_tab(subject)


def _naturalist(subject: Subject) -> list[Item]:
    from ui._games.verne.other_tabs import naturalist_tab

    return naturalist_tab(subject)


def _test_form(task: Task) -> QWidget:
    from ui._games.verne.trial_form import TrialForm

    return TrialForm(task)


SCREEN = Screen(
    Face.GARAMOND,
    _vitals,
    [
        Quick("damage", _("Damage")),
        Quick("heal", _("Healing")),
        Quick("pass_time", _("Minutes")),
        Quick("end_turn", _("End of turn")),
        Quick("end_scene", _("End of scene")),
        Quick("end_day", _("End of day")),
        Quick("new_night"),
    ],
    [
        Tab(_("Play"), play_tab),
        Tab(_("Equipment"), _pack),
        Tab(_("Journal"), _journal),
        Tab(_("Naturalist"), _naturalist),
    ],
    {"test": _test_form},
)
