"""AMI's sheet on screen. What the first tab does not need is imported when it is opened."""

from rules._core.text import Catalogue
from ui._fonts import Face
from ui._games.ami.play import play_tab
from ui._games.ami.vitals import vitals
from ui._model.subject import Subject
from ui._model.task import Task
from ui._sheet.layout import Quick, Screen, Tab
from ui._widgets.layouts import Item

_ = Catalogue("ami")


def _progression(subject: Subject) -> list[Item]:
    from ui._games.ami.progression import progression_tab

    return progression_tab(subject)


def _gear(subject: Subject) -> list[Item]:
    from ui._games.ami.expedition import gear_tab

    return gear_tab(subject)


def _story(subject: Subject) -> list[Item]:
    from ui._games.ami.expedition import story_tab

    return story_tab(subject)


def _talent_form(task: Task) -> object:
    from ui._games.ami.talent_form import TalentForm

    return TalentForm(task)


SCREEN = Screen(
    Face.GARAMOND,
    vitals,
    [
        Quick("damage", _("Damage")),
        Quick("recover", _("Heal"), beside=["gauge"]),
        Quick("rest", _("Rest (min)")),
        Quick("lose_morale", _("Morale −")),
        Quick("regain_morale", _("Morale +")),
    ],
    [
        Tab(_("Play"), play_tab),
        Tab(_("Advancement"), _progression),
        Tab(_("Gear and perils"), _gear),
        Tab(_("Story"), _story),
    ],
    {"test": _talent_form},
)
