"""The Gear and perils tab, and the Story tab."""

from rules._core.text import Catalogue
from rules.games.ami._talents import TALENTS_OF, Domain
from ui._blocks.action_buttons import action_button
from ui._blocks.binding import field, fields, shown_when
from ui._blocks.derived import DerivedBadge, figure_line
from ui._blocks.rows_model import RowAction
from ui._blocks.table import TableBlock
from ui._fonts import Face
from ui._games.ami.cards import EmblemCard
from ui._model.view_model import CharacterViewModel
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, OneLine, hint
from ui._widgets.layouts import Columns, FlowLayout, Item, boxed, column, row

_ = Catalogue("ami")


def _listed(view_model: CharacterViewModel, path: str, emblem: str, *actions: RowAction) -> EmblemCard:
    table = TableBlock(view_model, path, actions=actions)
    return EmblemCard(view_model, view_model.label(path), emblem, table, beside=table.add)


def _perils(view_model: CharacterViewModel) -> EmblemCard:
    actions = [
        RowAction(
            _("Undergo an exposure"), lambda row: view_model.prepare("take_dose", exposure=row.id), "dices"
        ),
        RowAction(
            _("End an exposure"), lambda row: view_model.prepare("end_exposure", exposure=row.id), "check"
        ),
    ]
    harm = TableBlock(
        view_model,
        "exposures",
        ["name", "kind", "fatigue", "wounds", "period", "malus"],
        actions=actions,
        empty=_("Gas, venom, fire, pressure: the GM gives the figures."),
    )
    effects = TableBlock(view_model, "exposures", ["name", "side_effect", "limit", "affected", "escaped"])
    care = [action_button(view_model, action) for action in ("heal", "end_day", "jump", "fall")]
    return EmblemCard(
        view_model,
        _("Perils and care"),
        "heart",
        harm,
        shown_when(view_model, lambda: view_model.model.exposures, boxed(column(effects))),
        boxed(FlowLayout(*care, field(view_model, "came_round"), field(view_model, "dead"), gap=8)),
        beside=action_button(view_model, "expose", look="quiet", icon="plus"),
    )


def _modifiers(view_model: CharacterViewModel) -> EmblemCard:
    def listed(domain: Domain) -> Item:
        lines = (
            row((OneLine(talent.label), 1), DerivedBadge(view_model, f"talent_modifier.{talent}", 13))
            for talent in TALENTS_OF[domain]
        )
        return column(Label(domain.label, face=Face.STRONG), *lines, None, gap=2), 1

    figures = boxed(row(*map(listed, Domain), gap=16))
    figures.hide()
    show = Button(_("Talent by talent"), look="quiet", icon="chevron-down")
    show.setCheckable(True)
    show.toggled.connect(figures.setVisible)
    about = hint(_("What tests get besides the potential: wound malus, dejection, pressure, and your own."))
    return EmblemCard(view_model, _("Modifiers"), Domain.TECHNIQUE, about, figures, beside=show)


def gear_tab(view_model: CharacterViewModel) -> list[Item]:
    attack = RowAction(_("Attack"), lambda weapon: view_model.prepare("attack", weapon=weapon.id), "swords")
    specialities = EmblemCard(
        view_model,
        view_model.label("specialities"),
        "sabres",
        field(view_model, "specialities"),
        beside=row(hint(_("Allowed"), wrap=False), DerivedBadge(view_model, "speciality_slots")),
    )
    return [
        Columns(
            [_listed(view_model, "weapons", "sabres", attack), _listed(view_model, "protections", "shield")],
            [_listed(view_model, "equipment", "compass"), specialities],
        ),
        _perils(view_model),
        _modifiers(view_model),
    ]


def story_tab(view_model: CharacterViewModel) -> list[Item]:
    identity = fields(view_model, "player", "occupation", "culture", "native_language")
    languages = EmblemCard(
        view_model,
        view_model.label("languages"),
        Domain.SOCIAL,
        field(view_model, "languages"),
        figure_line(view_model, "language_slots"),
        hint(view_model.field_type("languages").meta.hint),
    )
    notes = EmblemCard(view_model, _("Travel notebook"), Domain.ERUDITION, (field(view_model, "notes"), 1))
    member = EmblemCard(view_model, _("Member of the Club Arcadia"), "compass", identity)
    return [Columns([member], [languages]), (notes, 1)]
