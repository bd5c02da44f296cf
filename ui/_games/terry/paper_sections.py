"""The further pages of Terry's printed sheet."""

from rules._core.change_text import effects_text
from rules._model.text import Catalogue, Text, joined
from rules.games.terry._character import EVEIL, Ability, Armour
from rules.games.terry._condition_rules import RULES
from rules.games.terry._enums import Condition
from rules.games.terry._healing import AFTER_DEATH
from ui._fonts import Face
from ui._games.terry.condition_order import sorted_conditions
from ui._language import translate
from ui._paper.blocks import SMALL, fields, rated
from ui._paper.containers import beside, section, stack, words
from ui._paper.layout import Block, PageContext, PaperSection, Value
from ui._paper.tables import GridColumn, grid, table
from ui._paper.text_style import TextStyle

_ = Catalogue("terry")


def _eveil(page: PageContext) -> Block:
    def titled(ability: Ability) -> Text:
        return joined([ability.title, "" if ability.level == ability.opens_at else f"({ability.level})"], " ")

    def slot(level: int) -> Block:
        abilities = [each for each in page.character.eveil if each.opens_at == level]
        active, passive = EVEIL[level]
        return stack(
            words(_("Level {level}", level=level), TextStyle(Face.CINZEL, 8, page.accent)),
            fields(Value(_("Name"), joined(map(titled, abilities)))),
            fields(Value(_("Effects"), joined(translate(each.effects) for each in abilities))),
            words(_("At most {active}; {passive} if passive.", active=active, passive=passive), SMALL),
            gap=0,
        )

    return section(page.label("eveil"), beside(*map(slot, EVEIL), gap=10))


def _gear(page: PageContext) -> Block:
    armour = page.character.armour
    worn = (
        [(joined([armour.name or page.label("armour"), _("(worn)")], " "), armour)]
        if armour != Armour()
        else []
    )
    listed = [*worn, *((each.name, each) for each in page.character.spare_armours)]
    columns = [GridColumn(_("Name")), GridColumn(_("Weight"), 68), GridColumn(_("DEF P/M"), 34, "centre")]
    rows = [
        (
            joined([name, effects_text(each, page.character)], " · "),
            each.weight.label,
            f"{each.physical}/{each.magical}",
        )
        for name, each in listed
    ]
    lost = words(AFTER_DEATH, SMALL) if page.character.dead else None
    return beside(
        section(
            page.label("inventory"),
            lost,
            table(page, "inventory", in_play=["quantity"], spare=1, blank_rows=6),
        ),
        section(
            _("Armours and money"),
            grid(columns, rows, spare=1, blank_rows=3),
            rated(page.value("ajd", in_play=True), box=60),
        ),
        widths=(5, 4),
    )


def _under_way(page: PageContext) -> Block:
    if page.kind == "filled" and not (page.character.conditions or page.character.buffs):
        return stack()
    return beside(
        section(
            _("Current conditions"),
            table(page, "conditions", in_play=["turns"], spare=1, blank_rows=2, grows=False),
        ),
        section(
            page.label("buffs"),
            table(page, "buffs", in_play=["casting", "turns"], spare=1, blank_rows=2, grows=False),
        ),
    )


def _glossary(page: PageContext) -> Block:
    def entry(condition: Condition) -> Block:
        return beside(
            words(condition.label, TextStyle(Face.STRONG, 8, page.accent)),
            words(RULES[condition].effect, TextStyle(size=8)),
            widths=(64, 1),
            gap=2,
        )

    entries = [entry(condition) for condition in sorted_conditions()]
    half = len(entries) // 2
    return section(
        _("What the conditions do"),
        beside(stack(*entries[:half], gap=0.5), stack(*entries[half:], gap=0.5), gap=8),
    )


SECTIONS = [
    PaperSection("eveil", _("Awakening"), _eveil),
    PaperSection("inventory", _("Inventory"), _gear),
    PaperSection("under_way", _("Conditions and skills under way"), _under_way),
    PaperSection("conditions", _("What the conditions do"), _glossary),
]
