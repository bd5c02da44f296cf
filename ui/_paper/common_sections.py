"""The sections that end every game's sheet."""

from rules._core import engine
from rules._core.modifier_text import targets
from rules._model.character import changed_options, companions_of, key_of
from rules._model.modifiers import carriers
from rules._model.text import _, signed
from ui._paper.blocks import SMALL, fields, notes
from ui._paper.containers import beside, section, stack, words
from ui._paper.layout import Block, PageContext, PaperSection
from ui._paper.stat_cards import stat_card, two_by_two
from ui._paper.tables import GridColumn, grid


def _house_rules(page: PageContext) -> Block:
    assert page.game
    options = [page.value(f"options.{name}") for name in changed_options(page.character)]
    warnings = [] if page.kind == "blank" else engine.warnings_of(page.game, page.character)
    named = [
        *(
            (each.name, one)
            for each in carriers(page.lasting)
            if each.owner.active
            for one in each.owner.modifiers
        ),
        *((each.name, each) for each in page.character.modifiers),
    ]
    modifiers = [
        (name, targets(page.lasting).get(each.target, each.target), signed(each.amount))
        for name, each in named
    ]
    columns = [GridColumn(_("Reason")), GridColumn(_("Applies to")), GridColumn(_("Amount"), 40, "centre")]
    return beside(
        section(_("House rules"), fields(*options), *(words(notice.text, SMALL) for notice in warnings))
        if options or warnings
        else None,
        section(_("Modifiers"), grid(columns, modifiers, spare=1, blank_rows=2, grows=False))
        if modifiers
        else None,
    )


def companions(page: PageContext) -> Block:
    key = key_of(page.character, "companions")
    if not (rows := companions_of(page.character)):
        return stack()
    cards = (
        stat_card(each.character, each.character.notes, path=f"{key}.{each.id}.character") for each in rows
    )
    return two_by_two(list(cards))


def _notes(page: PageContext) -> Block:
    return section(_("Notes"), notes(page, "notes"))


OWN_SECTIONS = (
    PaperSection("house_rules", _("House rules and modifiers"), _house_rules),
    PaperSection("notes", _("Notes"), _notes),
)
