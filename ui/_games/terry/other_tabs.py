"""The tabs where a sheet is written: combat, progression, and the story."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from rules._core.text import Catalogue
from rules.games.terry._enums import AttackKind, Capability
from ui._blocks.acting import action_button
from ui._blocks.binding import field, fields, shown_when
from ui._blocks.card import Card
from ui._blocks.derived import Figure, figure_line, tile
from ui._blocks.rows_model import RowAction
from ui._blocks.table import table_card
from ui._fonts import Face
from ui._games.terry.creation import talents_card
from ui._games.terry.list_buttons import HexagonFrame
from ui._games.terry.play_tab import roll_line
from ui._model.subject import Subject
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import Columns, Item, row
from ui._widgets.theme import px

_ = Catalogue("terry")
_SKILL_COLUMNS = ("name", "kind", "type", "cost", "casting_time", "duration", "text")


def _basic_attacks(subject: Subject) -> Card:
    grid = QGridLayout()
    grid.setVerticalSpacing(px(2))
    grid.setColumnStretch(0, 1)
    grid.addWidget(hint(_("To hit"), wrap=False), 0, 1)
    grid.addWidget(hint(_("Damage"), wrap=False), 0, 2, 1, 2)
    for line, kind in enumerate(AttackKind, 1):
        grid.addWidget(action_button(subject, "attack", kind.label, look="link", kind=kind), line, 0)
        grid.addWidget(Figure(subject, f"attack.{kind}.target"), line, 1, Qt.AlignmentFlag.AlignCenter)
        grid.addWidget(Figure(subject, f"attack.{kind}.dice"), line, 2)
        grid.addWidget(Label(f"D{kind.faces}", face=Face.STRONG), line, 3)
    bonuses = (figure_line(subject, path) for path in ("damage_bonus", "critical_bonus", "strength_bonus"))
    return Card(subject, _("Basic attacks"), grid, *bonuses, gap=2)


def combat_tab(subject: Subject) -> list[Item]:
    attack = RowAction(_("Attack"), lambda weapon: subject.prepare("attack", weapon=weapon.id), "swords")
    reload = RowAction(
        _("Reload"),
        lambda weapon: subject.act("reload", weapon=weapon.id),
        "redo-2",
        lambda weapon: weapon.cartridges < weapon.max_cartridges,
    )
    wear = RowAction(_("Wear"), lambda armour: subject.prepare("swap_armour", armour=armour.id))
    armour = Card(
        subject,
        subject.label("armour"),
        fields(subject, "armour.name", "armour.weight", "armour.physical", "armour.magical", across=2),
        beside=row(hint(_("Bears up to"), wrap=False), Figure(subject, "heaviest_armour", 13)),
    )
    spares = table_card(
        subject, "spare_armours", actions=[wear], empty=_("The armours that you carry without wearing them.")
    )
    turn = Card(
        subject,
        subject.label("turn"),
        fields(subject, "turn.parry", "turn.absorb", "turn.dodge", "turn.skill_used", across=4),
    )
    freedom = [
        figure_line(subject, path)
        for path in (*(f"can.{capability}" for capability in Capability), "casting_delay")
    ]
    return [
        table_card(subject, "weapons", actions=[attack, reload], empty=_("Bare hands need no line here.")),
        Columns(
            [
                armour,
                spares,
                table_card(subject, "conditions", empty=_("No condition.")),
                table_card(
                    subject, "buffs", empty=_("A skill that takes time or lasts comes here when it is used.")
                ),
            ],
            [_basic_attacks(subject), Card(subject, _("Freedom of action"), *freedom, gap=2)],
            shares=(2, 1),
        ),
        turn,
    ]


def _framed_field(subject: Subject, path: str) -> QLayout:
    editor = field(subject, path)
    editor.bare = True
    return tile(subject.label(path), HexagonFrame(editor))


def progression_tab(subject: Subject) -> list[Item]:
    def use(prefix: str) -> RowAction:
        return RowAction(
            _("Use a skill"),
            lambda skill: subject.prepare("use_skill", skill=prefix + skill.id),
            "play",
            lambda skill: not skill.passive,
        )

    standing = Card(
        subject,
        _("Level and scores"),
        row(_framed_field(subject, "level"), _framed_field(subject, "rank"), _framed_field(subject, "dodge")),
        row(None, action_button(subject, "level_up"), None),
    )
    divine = Card(
        subject,
        _("Divinity"),
        fields(subject, "divine_rank", "secret", across=2),
        field(subject, "daeva"),
        field(subject, "intervention_used"),
        roll_line(subject, "intervention", "intervention_bonus"),
        shown_when(
            subject, lambda: subject.model.intervention_used, action_button(subject, "new_game", look="quiet")
        ),
        gap=2,
    )
    opened = row(
        (hint(_("One at each of levels 5, 10, 15 and 20, with at least one active and one passive.")), 1),
        hint(subject.derived["eveil_open"].label, wrap=False),
        Figure(subject, "eveil_open"),
    )
    return [
        Columns([standing], [talents_card(subject)], [divine]),
        table_card(
            subject,
            "skills",
            _SKILL_COLUMNS,
            actions=[use("")],
            empty=_("The text lists none: write your own."),
        ),
        table_card(
            subject,
            "eveil",
            ("name", "level", "effects", *_SKILL_COLUMNS[1:]),
            opened,
            actions=[use("eveil.")],
        ),
    ]


def story_tab(subject: Subject) -> list[Item]:
    draw: QWidget = action_button(subject, "draw_affinity", _("Draw"), icon="dices")
    face, name = field(subject, "affinity.number"), field(subject, "affinity.name", _("Name of the affinity"))
    face.setPlaceholderText("D6")
    name.setPlaceholderText(name.accessibleName())
    affinity = row(
        face,
        (name, 1),
        shown_when(subject, lambda: subject.model.affinity.number is None, draw),
    )
    who = fields(subject, "player", "concept", "god", "guild")
    line = who.rowCount()
    who.addWidget(hint(subject.label("affinity"), wrap=False), line, 0)
    who.addLayout(affinity, line, 1)
    identity = Card(subject, _("Identity"), who)
    fate = Card(
        subject, _("Life and death"), fields(subject, "falls", "dead", across=2), fields(subject, "died_on")
    )
    purse = row(
        fields(subject, "ajd"),
        None,
        hint(subject.derived["inventory_lost"].label, wrap=False),
        Figure(subject, "inventory_lost", 13),
    )
    notes = Card(subject, subject.label("notes"), (field(subject, "notes"), 1))
    inventory = table_card(subject, "inventory", (), None, purse)
    return [(Columns([identity, (notes, 1)], [(inventory, 1), fate]), 1)]
