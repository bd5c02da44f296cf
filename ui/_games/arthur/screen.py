"""The sheet of Quêtes Arthuriennes on screen."""

from collections.abc import Callable, Sequence
from importlib import import_module

from PySide6.QtWidgets import QWidget

from rules._core.text import Catalogue
from ui._fonts import Face
from ui._games.arthur.gifts import shields
from ui._games.arthur.play_tab import play
from ui._model.subject import Subject
from ui._model.task import Task
from ui._sheet.layout import Quick, Screen, Tab
from ui._widgets.layouts import Item

_ = Catalogue("arthur")


def _later(name: str) -> Callable[[Subject], Sequence[Item]]:
    """A tab whose module loads only when it is opened."""
    return lambda subject: list(getattr(import_module("ui._games.arthur.other_tabs"), name)(subject))


def _pool_form(task: Task) -> QWidget:
    from ui._games.arthur.pool_form import PoolForm

    return PoolForm(task)


SCREEN = Screen(
    Face.CINZEL,
    shields,
    [
        Quick("damage", beside=["gift"]),
        Quick("heal", beside=["gift"]),
        Quick("recover", beside=["gift"]),
        Quick("end_scene"),
    ],
    [
        Tab(_("Play"), play),
        Tab(_("Assets and Powers"), _later("belongings")),
        Tab(_("Advancement"), _later("advancement")),
        Tab(_("Story"), _later("story")),
    ],
    dict.fromkeys(("test", "persevere", "unhurried", "cast", "craft", "oppose", "resist"), _pool_form),
)
