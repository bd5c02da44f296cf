"""The tabs where a sheet is written: combat, progression, and the story."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from rules._model.text import Catalogue
from rules.games.terry._enums import AttackKind
from rules.games.terry._healing import AFTER_DEATH
from ui._blocks.action_buttons import action_button
from ui._blocks.binding import field, fields, shown_when
from ui._blocks.card import Card
from ui._blocks.derived import DerivedBadge, figure_line, tile
from ui._blocks.effects import effects_button
from ui._blocks.rows_model import RowAction
from ui._blocks.table import table_card
from ui._fonts import Face
from ui._games.terry.creation import talents_card
from ui._games.terry.list_buttons import HexagonFrame
from ui._games.terry.play_tab import roll_line
from ui._model.view_model import CharacterViewModel
from ui._sheet.own_cards import counters_card, folded_figures, goods_bar, modifiers_card, states_card
from ui._widgets.folded import Folded
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import Columns, Item, row
from ui._widgets.theme import px

_ = Catalogue("terry")
_SKILL_COLUMNS = ("name", "kind", "type", "cost", "casting_time", "duration", "text")


def _basic_attacks(view_model: CharacterViewModel) -> Card:
    grid = QGridLayout()
    grid.setVerticalSpacing(px(2))
    grid.setColumnStretch(0, 1)
    grid.addWidget(hint(_("To hit"), wrap=False), 0, 1)
    grid.addWidget(hint(_("Damage"), wrap=False), 0, 2, 1, 2)
    for line, kind in enumerate(AttackKind, 1):
        grid.addWidget(action_button(view_model, "attack", kind.label, look="link", kind=kind), line, 0)
        grid.addWidget(
            DerivedBadge(view_model, f"attack.{kind}.target"), line, 1, Qt.AlignmentFlag.AlignCenter
        )
        grid.addWidget(DerivedBadge(view_model, f"attack.{kind}.dice"), line, 2)
        grid.addWidget(Label(f"D{kind.faces}", face=Face.STRONG), line, 3)
    bonuses = (figure_line(view_model, path) for path in ("damage_bonus", "critical_bonus", "strength_bonus"))
    return Card(view_model, _("Basic attacks"), grid, *bonuses, gap=2)


def combat_tab(view_model: CharacterViewModel) -> list[Item]:
    attack = RowAction(_("Attack"), lambda weapon: view_model.prepare("attack", weapon=weapon.id), "swords")
    reload = RowAction(
        _("Reload"),
        lambda weapon: view_model.act("reload", weapon=weapon.id),
        "redo-2",
        lambda weapon: weapon.cartridges < weapon.max_cartridges,
    )
    wear = RowAction(_("Wear"), lambda armour: view_model.prepare("swap_armour", armour=armour.id))
    armour = Card(
        view_model,
        view_model.label("armour"),
        fields(view_model, "armour.name", "armour.weight", "armour.physical", "armour.magical", across=2),
        row(effects_button(view_model, "armour"), None),
        beside=row(hint(_("Bears up to"), wrap=False), DerivedBadge(view_model, "heaviest_armour", 13)),
    )
    spares = table_card(
        view_model,
        "spare_armours",
        actions=[wear],
        empty=_("The armours that you carry without wearing them."),
    )
    kept_by_the_rules = Folded(
        _("Correct by hand: conditions, skills under way, this turn"),
        table_card(view_model, "conditions", empty=_("No condition.")),
        table_card(
            view_model, "buffs", empty=_("A skill that takes time or lasts comes here when it is used.")
        ),
        fields(view_model, "turn.parry", "turn.absorb", "turn.dodge", "turn.skill_used", across=4),
    )
    return [
        table_card(view_model, "weapons", actions=[attack, reload], empty=_("Bare hands need no line here.")),
        Columns([armour, (spares, 1)], [_basic_attacks(view_model)], shares=(2, 1)),
        kept_by_the_rules,
        folded_figures(view_model, _("Tests, and what is allowed"), "tests.", "can.", "casting_delay"),
    ]


def _framed_field(view_model: CharacterViewModel, path: str) -> QLayout:
    editor = field(view_model, path)
    editor.bare = True
    return tile(view_model.label(path), HexagonFrame(editor))


def skills_tab(view_model: CharacterViewModel) -> list[Item]:
    def use(prefix: str) -> RowAction:
        return RowAction(
            _("Use a skill"),
            lambda skill: view_model.prepare("use_skill", skill=prefix + skill.id),
            "play",
            lambda skill: not (skill.passive or skill.use),
        )

    standing = Card(
        view_model,
        _("Level and scores"),
        row(
            _framed_field(view_model, "level"),
            _framed_field(view_model, "rank"),
            _framed_field(view_model, "dodge"),
        ),
        row(None, action_button(view_model, "level_up"), None),
    )
    divine = Card(
        view_model,
        _("Divinity"),
        fields(view_model, "divine_rank", "secret", across=2),
        field(view_model, "daeva"),
        field(view_model, "intervention_used"),
        roll_line(view_model, "intervention", "intervention_bonus"),
        shown_when(
            view_model,
            lambda: view_model.model.intervention_used,
            action_button(view_model, "new_game", look="quiet"),
        ),
        gap=2,
    )
    opened = row(
        (hint(_("One at each of levels 5, 10, 15 and 20, with at least one active and one passive.")), 1),
        hint(view_model.derived["eveil_open"].label, wrap=False),
        DerivedBadge(view_model, "eveil_open"),
    )
    return [
        table_card(
            view_model,
            "skills",
            _SKILL_COLUMNS,
            actions=[use("")],
            empty=_("The text lists none: take one of ours, or write your own."),
        ),
        table_card(
            view_model,
            "eveil",
            ("name", "level", "effects", *_SKILL_COLUMNS[1:]),
            opened,
            actions=[use("eveil.")],
        ),
        Columns([standing], [talents_card(view_model)], [divine]),
        Columns([states_card(view_model)], [modifiers_card(view_model)]),
    ]


def story_tab(view_model: CharacterViewModel) -> list[Item]:
    draw: QWidget = action_button(view_model, "draw_affinity", _("Draw"), icon="dices")
    face, name = (
        field(view_model, "affinity.number"),
        field(view_model, "affinity.name", _("Name of the affinity")),
    )
    face.setPlaceholderText("D6")
    name.setPlaceholderText(name.accessibleName())
    affinity = row(
        face,
        (name, 1),
        shown_when(view_model, lambda: view_model.model.affinity.number is None, draw),
    )
    who = fields(view_model, "player", "concept", "god", "guild")
    line = who.rowCount()
    who.addWidget(hint(view_model.label("affinity"), wrap=False), line, 0)
    who.addLayout(affinity, line, 1)
    identity = Card(view_model, _("Identity"), who)
    fate = Folded(
        _("Life and death"),
        fields(view_model, "falls", "dead", across=2),
        fields(view_model, "died_on"),
        figure_line(view_model, "inventory_lost"),
    )
    lost = shown_when(view_model, lambda: view_model.model.dead, hint(AFTER_DEATH))
    notes = Card(view_model, view_model.label("notes"), (field(view_model, "notes"), 1))
    inventory = table_card(view_model, "inventory", (), lost)
    return [
        goods_bar(view_model),
        inventory,
        (Columns([identity, counters_card(view_model), fate, None], [(notes, 1)]), 1),
    ]
