"""The Gear and perils tab, and the Story tab."""

from rules._core.text import Catalogue
from rules.games.ami._talents import TALENTS_OF, Domain
from ui._blocks.acting import action_button
from ui._blocks.binding import field, fields, shown_when
from ui._blocks.derived import Figure, figure_line
from ui._blocks.rows_model import RowAction
from ui._blocks.table import TableBlock
from ui._fonts import Face
from ui._games.ami.cards import EmblemCard
from ui._model.subject import Subject
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, OneLine, hint
from ui._widgets.layouts import Columns, Flow, Item, boxed, column, row

_ = Catalogue("ami")


def _listed(subject: Subject, path: str, emblem: str, *actions: RowAction) -> EmblemCard:
    table = TableBlock(subject, path, actions=actions)
    return EmblemCard(subject, subject.label(path), emblem, table, beside=table.add)


def _perils(subject: Subject) -> EmblemCard:
    actions = [
        RowAction(
            _("Undergo an exposure"), lambda row: subject.prepare("take_dose", exposure=row.id), "dices"
        ),
        RowAction(
            _("End an exposure"), lambda row: subject.prepare("end_exposure", exposure=row.id), "check"
        ),
    ]
    harm = TableBlock(
        subject,
        "exposures",
        ["name", "kind", "fatigue", "wounds", "period", "malus"],
        actions=actions,
        empty=_("Gas, venom, fire, pressure: the GM gives the figures."),
    )
    effects = TableBlock(subject, "exposures", ["name", "side_effect", "limit", "affected", "escaped"])
    care = [action_button(subject, action) for action in ("heal", "end_day", "jump", "fall")]
    return EmblemCard(
        subject,
        _("Perils and care"),
        "heart",
        harm,
        shown_when(subject, lambda: subject.model.exposures, boxed(column(effects))),
        boxed(Flow(*care, field(subject, "came_round"), field(subject, "dead"), gap=8)),
        beside=action_button(subject, "expose", look="quiet", icon="plus"),
    )


def _modifiers(subject: Subject) -> EmblemCard:
    def listed(domain: Domain) -> Item:
        lines = (
            row((OneLine(talent.label), 1), Figure(subject, f"talent_modifier.{talent}", 13))
            for talent in TALENTS_OF[domain]
        )
        return column(Label(domain.label, face=Face.STRONG), *lines, None, gap=2), 1

    figures = boxed(row(*map(listed, Domain), gap=16))
    figures.hide()
    show = Button(_("Talent by talent"), look="quiet", icon="chevron-down")
    show.setCheckable(True)
    show.toggled.connect(figures.setVisible)
    about = hint(_("What tests get besides the potential: wound malus, dejection, pressure, and your own."))
    return EmblemCard(subject, _("Modifiers"), Domain.TECHNIQUE, about, figures, beside=show)


def gear_tab(subject: Subject) -> list[Item]:
    attack = RowAction(_("Attack"), lambda weapon: subject.prepare("attack", weapon=weapon.id), "swords")
    specialities = EmblemCard(
        subject,
        subject.label("specialities"),
        "sabres",
        field(subject, "specialities"),
        beside=row(hint(_("Allowed"), wrap=False), Figure(subject, "speciality_slots")),
    )
    return [
        Columns(
            [_listed(subject, "weapons", "sabres", attack), _listed(subject, "protections", "shield")],
            [_listed(subject, "equipment", "compass"), specialities],
        ),
        _perils(subject),
        _modifiers(subject),
    ]


def story_tab(subject: Subject) -> list[Item]:
    identity = fields(subject, "player", "occupation", "culture", "native_language")
    languages = EmblemCard(
        subject,
        subject.label("languages"),
        Domain.SOCIAL,
        field(subject, "languages"),
        figure_line(subject, "language_slots"),
        hint(subject.field_type("languages").meta.hint),
    )
    notes = EmblemCard(subject, _("Travel notebook"), Domain.ERUDITION, (field(subject, "notes"), 1))
    member = EmblemCard(subject, _("Member of the Club Arcadia"), "compass", identity)
    return [Columns([member], [languages]), (notes, 1)]
