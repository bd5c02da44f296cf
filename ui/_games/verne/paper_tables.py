"""The printed talents, weapons and equipment. A row's effects share a cell with its words."""

from rules._core.change_text import effects_text
from rules._model.text import Catalogue, Text, joined, signed
from rules.games.verne._character import Gear
from ui._paper.containers import section
from ui._paper.layout import Block, PageContext
from ui._paper.tables import GridColumn, grid

_ = Catalogue("verne")


def _described(page: PageContext, name: Text, gear: Gear) -> Text:
    return joined([name, effects_text(gear, page.character), _("Stowed") if gear.stowed else ""], " · ")


def talents_table(page: PageContext) -> Block:
    columns = [
        GridColumn(_("Name"), 2, name="name"),
        GridColumn(_("Bonus"), 26, "centre", name="bonus"),
        GridColumn(_("Description"), 3.4, name="text"),
    ]
    rows = (
        [each.name, signed(each.bonus), joined([each.text, effects_text(each, page.character)], " ")]
        for each in page.character.talents
    )
    return section(page.label("talents"), grid(columns, rows, spare=1, blank_rows=4, path="talents"))


def weapons_table(page: PageContext) -> Block:
    columns = [
        GridColumn(_("Name"), name="name"),
        GridColumn(_("Bonus"), 26, "centre", name="bonus"),
        GridColumn(_("Damage"), 70, name="damage"),
    ]
    rows = (
        [
            _described(page, each.name, each),
            signed(each.bonus),
            joined([each.damage, _("Blinds") if each.blinds else ""], " "),
        ]
        for each in page.character.weapons
    )
    return section(page.label("weapons"), grid(columns, rows, spare=1, blank_rows=3, path="weapons"))


def equipment_table(page: PageContext) -> Block:
    columns = [GridColumn(_("Name"), name="name"), GridColumn(_("Defence"), 32, "centre", name="defence")]
    form = page.kind == "fillable"
    columns += [GridColumn(_("Quantity"), 36, "centre", name="quantity")] * form
    rows = (
        [
            _described(page, each.name if form else each.counted, each),
            signed(each.defence) if each.defence else "",
            "",
        ]
        for each in page.character.equipment
    )
    return section(page.label("equipment"), grid(columns, rows, spare=1, blank_rows=8, path="equipment"))
