"""What a game says about its sheet on screen."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from PySide6.QtWidgets import QLayout, QWidget

from rules._model.text import Text
from ui._fonts import Face
from ui._model.form_spec import FormSpec
from ui._model.view_model import CharacterViewModel
from ui._widgets.layouts import Item


class Tab(NamedTuple):
    label: Text
    build: Callable[[CharacterViewModel], Sequence[Item]]  # cards and `Columns`, from top to bottom
    when: Callable[[Any], bool] | None = None  # from the character, whether it has that tab


class QuickAction(NamedTuple):
    """An action of the header, which takes the number typed there as its `amount`."""

    action: str
    label: Text = ""
    beside: Sequence[str] = ()  # parameters shown while it is the one chosen; each choice gets a key


class Screen(NamedTuple):
    """`SCREEN` in `ui/_games/<game>/screen.py`."""

    heading: Face
    vitals: Callable[
        [CharacterViewModel], QWidget | QLayout
    ]  # the right of the header: health, always in view
    quick: Sequence[QuickAction]  # Enter applies the first
    tabs: Sequence[Tab]  # the first holds what is used in play; Feuillet adds a last one of its own
    forms: Mapping[str, Callable[[FormSpec], QWidget]] = MappingProxyType(
        {}
    )  # designed `ParamForm`s, by action
