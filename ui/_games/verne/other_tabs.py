"""The Equipment, Journal and Naturalist tabs."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from rules._core.text import Catalogue
from ui._blocks.action_buttons import action_button
from ui._blocks.binding import field, fields
from ui._blocks.card import Card
from ui._blocks.derived import figure_line
from ui._blocks.rows_model import RowAction
from ui._blocks.table import TableBlock, table_card
from ui._games.verne.compass_card import CompassButton
from ui._games.verne.drawings import LampColours, draw_lamp
from ui._model.view_model import CharacterViewModel
from ui._widgets.drawing import accent_of, painter_on
from ui._widgets.labels import hint
from ui._widgets.layouts import Columns, Item, flow, row
from ui._widgets.theme import px, wash

_ = Catalogue("verne")


class LampPicture(QWidget):
    """A line drawing of the lamp."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(px(86), px(104))

    def paintEvent(self, event: QPaintEvent) -> None:
        line = accent_of(self)
        palette = LampColours(line, wash(line, 0.25), wash(line), wash(line, 0.04), line, line)
        with painter_on(self) as painter:
            draw_lamp(painter, QRectF(self.rect()), palette)


def equipment_tab(view_model: CharacterViewModel) -> list[Item]:
    attack = RowAction(_("Attack"), lambda weapon: view_model.prepare("attack", weapon=weapon.id), "dices")
    weapons = table_card(
        view_model, "weapons", actions=[attack], empty=_("A name, an attack bonus, and damage such as 1D6+1.")
    )
    equipment = table_card(
        view_model,
        "equipment",
        (),
        None,
        figure_line(view_model, "defence", _("Defence, with the traits and the lamp")),
        empty=_("All that you carry. What protects you adds its bonus to Defence."),
    )
    lamp = Card(
        view_model,
        view_model.label("lamp"),
        row(
            (fields(view_model, "lamp.owned", "lamp.lit", "lamp.broken", "lamp.minutes_left"), 1),
            LampPicture(),
        ),
    )
    instruments = Card(
        view_model,
        _("Instruments"),
        row((fields(view_model, "compass.owned", "compass.used", "loupe"), 1), CompassButton(view_model)),
        hint(view_model.field_type("loupe").meta.hint),
    )
    march = Card(view_model, _("On the march"), fields(view_model, "searched_for_water", "improvised_light"))
    return [(Columns([weapons, (equipment, 1)], [lamp, instruments, march], shares=(3, 2)), 1)]


def journal_tab(view_model: CharacterViewModel) -> list[Item]:
    entries = TableBlock(
        view_model,
        "journal",
        ("text", "date", "kind", "science"),
        empty=_("Clues and New Phenomena are written here as you play. You can add notes of your own."),
    )
    uses = Card(
        view_model,
        view_model.label("notebook"),
        row(
            fields(view_model, "notebook.owned", "notebook.burnt"),
            fields(view_model, "notebook.used_this_scene", "notebook.used_tonight"),
            gap=16,
        ),
        beside=action_button(view_model, "burn_notebook", look="quiet"),
    )
    actions = [action_button(view_model, each) for each in ("use_notebook", "phenomenon")]
    rule = hint(dict(view_model.game.reminder)[view_model.label("notebook")])
    return [
        (Card(view_model, view_model.label("journal"), entries, beside=row(entries.add)), 1),
        Columns([uses], [Card(view_model, "", rule, flow(*actions))]),
    ]


def naturalist_tab(view_model: CharacterViewModel) -> list[Item]:
    identity = Card(view_model, _("Identity"), fields(view_model, "metier", "hobby", "player", "guide"))
    talents = table_card(
        view_model, "talents", empty=_("What you do well, and the bonus that it adds to a test.")
    )
    notes = Card(view_model, view_model.label("notes"), (field(view_model, "notes"), 1))
    return [Columns([identity], [talents], shares=(1, 2)), (notes, 1)]
