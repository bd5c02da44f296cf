"""The tab where experience is awarded, spent and refunded."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from rules._core.actions import FollowUp
from rules._model.text import Catalogue, Text
from rules.games.ami._advancement import XP_SCALE
from rules.games.ami._refunds import is_refundable
from rules.games.ami._talents import BEYOND_XP, TALENTS_OF, Domain, Talent
from ui._blocks.action_buttons import action_button, buy_button
from ui._blocks.binding import field, live
from ui._blocks.derived import DerivedButton
from ui._blocks.rows_model import RowAction
from ui._blocks.table import TableBlock
from ui._fonts import Face
from ui._games.ami.cards import EmblemCard
from ui._model.view_model import CharacterViewModel
from ui._sheet.own_cards import goal_button
from ui._widgets.buttons import Button
from ui._widgets.labels import OneLine, hint
from ui._widgets.layouts import Columns, Item, column, row
from ui._widgets.theme import font, px

_ = Catalogue("ami")


def _sized(button: Button) -> Button:
    button.setFont(font(size=13))
    button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    button.setFixedHeight(px(23))
    button.setMinimumWidth(px(92))
    return button


def _price(
    view_model: CharacterViewModel, cost: str, domain: Domain, action: str, gain: int = 1, **params: object
) -> Button:
    """Filled while the domain holds enough XP."""
    button = buy_button(
        view_model, cost, lambda xp: _("+{gain} for {xp} XP", gain=gain, xp=xp), action, **params
    )

    def show(affordable: bool) -> None:
        button.look = "primary" if affordable else "plain"
        button.update()

    view_model.watch(button, lambda: view_model.model.xp_in(domain) >= view_model.derived[cost].value, show)
    return _sized(button)


def _line(
    view_model: CharacterViewModel, label: Text, score: Callable[[], object], button: QWidget
) -> QLayout:
    return row((OneLine(label), 1), live(view_model, lambda: str(score()), face=Face.STRONG), button, gap=7)


def _talent(view_model: CharacterViewModel, domain: Domain, talent: Talent) -> QLayout:
    cost = f"talent_cost.{talent}"
    if talent in BEYOND_XP:
        why_not = DerivedButton(view_model, cost, lambda: why_not.explain())
        why_not.look = "quiet"
        why_not.set_words(_("not for XP"))
        button = _sized(why_not)
    else:
        button = _price(view_model, cost, domain, "raise_talent", talent=talent)
    return _line(view_model, talent.label, lambda: view_model.model.potential(talent), button)


def _domain(view_model: CharacterViewModel, domain: Domain) -> EmblemCard:
    award = Button(
        "",
        lambda: view_model.prepare("award_xp", domain=domain),
        look="quiet",
        icon="plus",
        tip=_("Award XP ({domain})", domain=domain),
    )
    award.setFixedHeight(px(22))
    held = field(view_model, f"xp.{domain}")
    held.setFixedHeight(px(22))
    xp_row = row(hint(_("XP"), wrap=False), held, award, gap=4)
    lines = column(*(_talent(view_model, domain, talent) for talent in TALENTS_OF[domain]), gap=2)
    return EmblemCard(view_model, domain.label, domain, lines, beside=xp_row)


def _health_purchases(view_model: CharacterViewModel) -> EmblemCard:
    def line(name: str, label: Text, path: str, gain: int = 1) -> QLayout:
        button = _price(view_model, f"{name}_cost", Domain.PHYSIQUE, f"raise_{name}", gain)
        return _line(view_model, label, lambda: view_model.get(path), button)

    lines = [
        line("threshold", _("Wound threshold"), "threshold"),
        line("morale", _("Maximum Morale"), "morale.max"),
        line("endurance", _("Maximum Fatigue"), "fatigue.max", 10),
    ]
    note = hint(_("Paid with Physical XP. Raising Fatigue also raises maximum Wounds by 5."))
    return EmblemCard(view_model, _("Toughening up"), "heart", column(*lines, gap=2), note)


def _ouvrages(view_model: CharacterViewModel) -> EmblemCard:
    acquire = DerivedButton(view_model, "ouvrage_cost", lambda: view_model.prepare("buy_ouvrage"))
    view_model.watch(
        acquire, lambda: _("Acquire a Work for {xp} XP", xp=acquire.value.shown), acquire.set_words
    )
    works = TableBlock(view_model, "ouvrages", empty=_("One of its talents must be +4 or +1D6."))
    buttons = row(acquire, action_button(view_model, "trade_for_die"), None)
    return EmblemCard(
        view_model, view_model.label("ouvrages"), Domain.TECHNIQUE, works, buttons, beside=works.add
    )


def _ledger(view_model: CharacterViewModel) -> EmblemCard:
    refund = RowAction(
        _("Refund it"), lambda entry: view_model.prepare("refund", entry=entry.id), when=is_refundable
    )
    entries = TableBlock(
        view_model,
        "ledger",
        ["date", "kind", "domain", "amount", "talent", "note"],
        actions=[refund],
        empty=_("Awards and purchases are written here, and a purchase can be refunded."),
    )
    details = TableBlock(view_model, "ledger", ["date", "kind", "note", "refunded", "dice", "ouvrage"])
    details.hide()
    more = Button(_("Refund details"), look="quiet", tip=_("What Feuillet keeps to undo each purchase."))
    more.setCheckable(True)
    more.exclusive = False
    more.toggled.connect(details.setVisible)
    more.toggled.connect(entries.setHidden)
    return EmblemCard(
        view_model,
        view_model.label("ledger"),
        Domain.ERUDITION,
        entries,
        details,
        beside=row(more, entries.add),
    )


def advancement_tab(view_model: CharacterViewModel) -> list[Item]:
    erudition, science, social, physique, technique = (_domain(view_model, domain) for domain in Domain)
    awards = FollowUp("", "award_grid", of_party=True)
    evening = Button(_("The evening's XP…"), partial(view_model.offer, awards), icon="plus")
    return [
        row(evening, goal_button(view_model), None),
        Columns([erudition], [science], [social]),
        Columns([physique], [technique], [_health_purchases(view_model)]),
        hint(XP_SCALE),
        _ledger(view_model),
        _ouvrages(view_model),
    ]
