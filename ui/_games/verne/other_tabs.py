"""The Equipment, Journal and Talents tabs."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from rules._model.text import Catalogue, Text
from rules.games.verne import _budget
from ui._blocks.action_buttons import action_button
from ui._blocks.binding import field, fields, live
from ui._blocks.card import Card
from ui._blocks.rows_model import RowAction
from ui._blocks.table import TableBlock, table_card
from ui._games.verne.drawings import LampColours, draw_lamp
from ui._language import translate
from ui._model.view_model import CharacterViewModel
from ui._sheet.own_cards import counters_card, folded_figures, goods_bar, modifiers_card, states_card
from ui._widgets.drawing import accent_of, painter_on
from ui._widgets.folded import Folded
from ui._widgets.labels import hint
from ui._widgets.layouts import Columns, Item, flow, row
from ui._widgets.theme import px, wash

_ = Catalogue("verne")


class LampPicture(QWidget):
    """A line drawing of the lamp."""

    accessible_role = "Graphic"

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(px(62), px(75))
        self.setAccessibleName(translate(_("Lamp")))

    def paintEvent(self, event: QPaintEvent) -> None:
        line = accent_of(self)
        palette = LampColours(line, wash(line, 0.25), wash(line), wash(line, 0.04), line, line)
        with painter_on(self) as painter:
            draw_lamp(painter, QRectF(self.rect()), palette)


def equipment_tab(view_model: CharacterViewModel) -> list[Item]:
    attack = RowAction(_("Attack"), lambda weapon: view_model.prepare("attack", weapon=weapon.id), "dices")
    weapons = table_card(
        view_model,
        "weapons",
        ("name", "bonus", "damage", "blinds", "stowed"),
        actions=[attack],
        empty=_("A name, an attack bonus, and damage such as 1D6+1."),
    )
    equipment = table_card(
        view_model,
        "equipment",
        ("name", "quantity", "defence", "stowed"),
        empty=_("All that you carry. What protects you adds its bonus to Defence."),
    )
    kept_by_the_rules = (
        "lamp.lit",
        "lamp.broken",
        "lamp.minutes_left",
        "compass.used",
        "searched_for_water",
        "improvised_light",
    )
    instruments = Card(
        view_model,
        _("Instruments"),
        row((fields(view_model, "lamp.owned", "compass.owned", "loupe"), 1), LampPicture()),
        Folded(_("Correct by hand"), fields(view_model, *kept_by_the_rules)),
    )
    return [
        goods_bar(view_model),
        weapons,
        (equipment, 1),
        Columns([instruments], [counters_card(view_model)]),
    ]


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
        field(view_model, "notebook.owned"),
        Folded(
            _("Correct by hand"),
            fields(view_model, "notebook.used_this_scene", "notebook.used_tonight", "notebook.burnt"),
        ),
        beside=action_button(view_model, "burn_notebook", look="quiet"),
    )
    actions = [action_button(view_model, each) for each in ("use_notebook", "phenomenon")]
    rule = hint(dict(view_model.game.reminder)[view_model.label("notebook")])
    return [
        (Card(view_model, view_model.label("journal"), entries, beside=row(entries.add)), 1),
        Columns([uses], [Card(view_model, "", rule, flow(*actions))]),
    ]


def _budget_line(view_model: CharacterViewModel) -> QWidget:
    def words() -> Text:
        return _(
            "Our suggestion: {traits} points of traits ({traits_left}), {talents} of talents "
            "({talents_left}).",
            traits=_budget.TRAIT_POINTS,
            traits_left=_budget.points_text(_budget.trait_points_left(view_model.model)),
            talents=_budget.TALENT_POINTS,
            talents_left=_budget.points_text(_budget.talent_points_left(view_model.model)),
        )

    return live(view_model, lambda: words() if view_model.model.creating else "", size=13, wrap=True)


def naturalist_tab(view_model: CharacterViewModel) -> list[Item]:
    identity = Card(view_model, _("Identity"), fields(view_model, "metier", "hobby", "player", "guide"))
    talents = table_card(
        view_model,
        "talents",
        (),
        _budget_line(view_model),
        folded_figures(view_model, _("What each roll adds"), "tests.", "damage"),
        empty=_("What you do well, and the bonus that it adds to a test."),
    )
    notes = Card(view_model, view_model.label("notes"), (field(view_model, "notes"), 1))
    own: list[Item] = [states_card(view_model), (modifiers_card(view_model), 1)]
    return [talents, (Columns([identity, (notes, 1)], own, shares=(2, 3)), 1)]
