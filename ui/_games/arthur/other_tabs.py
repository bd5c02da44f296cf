"""The tabs that are opened between scenes: belongings, advancement and story."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from rules._model.text import Catalogue
from rules.games.arthur._budget import with_bonus, with_bonus_on
from rules.games.arthur._derived import round_table
from rules.games.arthur._enums import HeroBonus
from ui._blocks.action_buttons import action_button
from ui._blocks.binding import field, fields, shown_when
from ui._blocks.card import Card
from ui._blocks.derived import DerivedBadge, checklist, figure_line
from ui._blocks.portrait import Picture
from ui._blocks.rows_model import RowAction
from ui._blocks.table import TableBlock, table_card
from ui._games.arthur.drawings import GOLD, paint_arms, paint_round_table, shield
from ui._games.arthur.ratings import rating_line
from ui._language import translate
from ui._model.view_model import CharacterViewModel
from ui._pictures import stored_picture
from ui._sheet.own_cards import counters_card, goods_bar, modifiers_card, states_card
from ui._sheet.rules_tab import option_lines
from ui._widgets.drawing import accent_of, draw_icon, painter_on
from ui._widgets.folded import Folded
from ui._widgets.labels import hint
from ui._widgets.layouts import Columns, Item, column, row
from ui._widgets.theme import colours, legible, px, wash

_ = Catalogue("arthur")


class RoundTable(QWidget):
    """The checklist beside it says the same in words."""

    accessible_role = "Graphic"

    def __init__(self, view_model: CharacterViewModel) -> None:
        super().__init__()
        self.met: list[bool] = []
        self.setFixedSize(px(104), px(104))
        self.setAccessibleName(translate(round_table(view_model.model).label))
        view_model.watch(
            self,
            lambda: [each.met for each in round_table(view_model.model).reasons if each.met is not None],
            self._show,
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_on(self) as painter:
            ground = QColor(colours().card)
            paint_round_table(painter, QRectF(self.rect()), self.met, accent_of(self), QColor(GOLD), ground)

    def _show(self, met: list[bool]) -> None:
        self.met = met
        self.update()


class ArmsPicture(Picture):
    def paintEvent(self, event: QPaintEvent) -> None:
        box, accent = QRectF(self.rect()).adjusted(2, 2, -2, -2), accent_of(self)
        with painter_on(self) as painter:
            painter.fillPath(shield(box), wash(accent))
            if image := stored_picture(self._picture):
                paint_arms(painter, box, image)
            else:
                mark = QRectF(0, 0, px(28), px(28))
                mark.moveCenter(box.center())
                draw_icon(painter, mark.toRect().translated(0, -px(8)), "image", accent)
            edge = QColor(colours().ink) if self.hasFocus() or self.underMouse() else legible(GOLD)
            painter.strokePath(shield(box), QPen(edge, 2.5, j=Qt.PenJoinStyle.RoundJoin))


def belongings(view_model: CharacterViewModel) -> list[Item]:
    assets = table_card(
        view_model,
        "assets",
        empty=_("A hero starts with three Common Assets that suit their Status and Role."),
    )
    powers = table_card(view_model, "powers", empty=_("A Power goes with a Gift, and has its Flaw."))
    craft = Card(
        view_model,
        _("Crafting"),
        figure_line(view_model, "craft.quality"),
        figure_line(view_model, "craft.with_speciality"),
        row(action_button(view_model, "craft", icon="dices"), None),
    )
    magic = Card(
        view_model,
        _("Magic"),
        hint(view_model.field_type("specialities").meta.hint),
        None,
        row(action_button(view_model, "cast", icon="dices"), action_button(view_model, "heal"), None),
    )
    own = Columns([counters_card(view_model)], [states_card(view_model)])
    return [
        goods_bar(view_model),
        (assets, 1),
        (powers, 1),
        Columns([craft], [magic]),
        own,
        modifiers_card(view_model),
    ]


def advancement(view_model: CharacterViewModel) -> list[Item]:
    knighthood = Card(
        view_model,
        _("Round Table"),
        (row(RoundTable(view_model), (checklist(view_model, "round_table"), 1), gap=12), 1),
        beside=row(hint(_("Conditions met"), wrap=False), DerivedBadge(view_model, "round_table")),
    )
    recall = RowAction(
        _("Recognition"), lambda deed: view_model.prepare("recognition", deed=deed.id), "dices"
    )
    deeds = TableBlock(
        view_model, "deeds", actions=[recall], empty=_("A relevant deed adds a die to recognition.")
    )
    deeds.add.set_words(_("Deed"))
    renown = Card(
        view_model,
        view_model.label("renown"),
        rating_line(
            view_model, "renown", view_model.label("renown"), partial(view_model.prepare, "recognition")
        ),
        deeds,
        beside=deeds.add,
    )
    virtues = table_card(view_model, "other_virtues", empty=_("Any Virtue beyond the four of the sheet."))
    faced = TableBlock(
        view_model,
        "dilemmas",
        empty=_("A hero grows by facing Dilemmas. Each advance is recorded here."),
    )
    advance = action_button(view_model, "advance", look="primary")
    beside = row(action_button(view_model, "lasting_harm"), advance, faced.add)
    dilemmas = Card(view_model, view_model.label("dilemmas"), faced, beside=beside)
    return [Columns([knighthood], [renown, virtues], shares=(5, 4)), (dilemmas, 1)]


def story(view_model: CharacterViewModel) -> list[Item]:
    identity = Card(
        view_model,
        _("Identity"),
        fields(view_model, "player", "role", "own_role", "favoured_gift"),
        row(
            hint(view_model.label("hero_bonus"), wrap=False),
            (field(view_model, "hero_bonus", put=with_bonus), 1),
            shown_when(
                view_model,
                lambda: view_model.model.hero_bonus in (HeroBonus.GIFT, HeroBonus.VIRTUE),
                field(view_model, "hero_bonus_on", put=with_bonus_on),
            ),
        ),
    )
    blazon = column(
        hint(view_model.label("arms.description")), (field(view_model, "arms.description"), 1), gap=2
    )
    arms = Card(
        view_model,
        view_model.label("arms"),
        (row(ArmsPicture(view_model, "arms.image", 132, 156, is_a_face=False), (blazon, 1), gap=12), 1),
    )
    settled = Folded(
        _("House rule"), *option_lines(view_model, "options"), field(view_model, "above_level_confirmed")
    )
    notes = Card(view_model, view_model.label("notes"), (field(view_model, "notes"), 1))
    return [(Columns([identity, (arms, 1)], [(notes, 1), settled]), 1)]
