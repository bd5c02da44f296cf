"""The Gear and perils tab, and the Story tab."""

from rules._model.text import Catalogue
from rules.games.ami._specialities import is_speciality
from rules.games.ami._talents import Domain
from ui._blocks.action_buttons import action_button
from ui._blocks.binding import field, fields, shown_when
from ui._blocks.derived import DerivedBadge, figure_line
from ui._blocks.rows_model import RowAction
from ui._blocks.table import TableBlock
from ui._games.ami.cards import EmblemCard
from ui._model.view_model import CharacterViewModel
from ui._sheet.own_cards import counters_card, folded_figures, goods_bar, modifiers_card, states_card
from ui._widgets.folded import Folded
from ui._widgets.labels import hint
from ui._widgets.layouts import Columns, FlowLayout, Item, boxed, column, row

_ = Catalogue("ami")


def _listed(view_model: CharacterViewModel, path: str, emblem: str, *actions: RowAction) -> EmblemCard:
    table = TableBlock(view_model, path, actions=actions)
    if path == "weapons":
        table.view.rows.implied = lambda weapon, name: (
            name == "speciality" and not weapon.speciality and is_speciality(view_model.model, weapon)
        )
        view_model.watch(
            table, lambda: view_model.model.specialities, lambda _names: table.view.viewport().update()
        )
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
        boxed(FlowLayout(*care, gap=8)),
        Folded(_("Correct by hand"), fields(view_model, "came_round", "dead", across=2)),
        beside=action_button(view_model, "expose", look="quiet", icon="plus"),
    )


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
        goods_bar(view_model),
        _listed(view_model, "weapons", "sabres", attack),
        Columns([_listed(view_model, "protections", "shield")], [specialities]),
        _listed(view_model, "equipment", "compass"),
        _perils(view_model),
        Columns([counters_card(view_model)], [states_card(view_model)]),
        modifiers_card(view_model),
        folded_figures(
            view_model, _("What each roll adds"), "talent_modifier.", "damage_bonus", "initiative_bonus"
        ),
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
    return [Columns([languages], [member]), (notes, 1)]
