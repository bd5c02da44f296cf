"""Armour: what Physique can bear, and the DEF that it gives."""

from rules._core.actions import Report
from rules._core.fields import REQUIRED, Params, choice, count, line
from rules._core.rows import row_named
from rules._core.table import Table
from rules._core.text import Text
from rules._core.values import Reason, Sum, Term, Verdict, derived_sum, house_rule
from rules.games.terry._character import HEAVY_PHYSIQUE, Armour, SpareArmour, Terry
from rules.games.terry._condition_table import VULNERABLE_LOSS
from rules.games.terry._rows import offered
from rules.games.terry._terms import Condition, Nature, Weight, _

DEFENCES = {Nature.PHYSICAL: _("Physical DEF"), Nature.MAGICAL: _("Magical DEF")}


def physique_for(character: Terry, weight: Weight) -> int:
    heavy = character.options.heavy_physique
    return {Weight.NONE: 0, Weight.LIGHT: 20, Weight.MEDIUM: 40, Weight.HEAVY: heavy}[weight]


def bears(character: Terry, weight: Weight) -> bool:
    return character.stats.physique >= physique_for(character, weight)


def _need(character: Terry, weight: Weight) -> Text:
    return _("{weight}: Physique {need} or more", weight=weight, need=physique_for(character, weight))


def too_heavy(character: Terry, weight: Weight) -> Text:
    return _("{need}; Physique is {score}.", need=_need(character, weight), score=character.stats.physique)


def heaviest_armour(character: Terry) -> Verdict:
    heaviest = [weight for weight in Weight if bears(character, weight)][-1]
    reasons = [Reason(_need(character, one), bears(character, one)) for one in Weight if one != Weight.NONE]
    option = Reason(house_rule(HEAVY_PHYSIQUE, character.options.heavy_physique))
    return Verdict(_("Heaviest armour"), heaviest, (*reasons, option))


def defence(character: Terry, nature: Nature) -> Sum:
    armour = character.armour
    heavy = armour.weight is Weight.HEAVY
    source = house_rule(HEAVY_PHYSIQUE, character.options.heavy_physique) if heavy else ""
    why_not = "" if bears(character, armour.weight) else too_heavy(character, armour.weight)
    terms = [Term(armour.title, getattr(armour, nature), source, why_not)]
    if character.has(Condition.VULNERABLE):
        terms.append(Term(Condition.VULNERABLE.label, -VULNERABLE_LOSS))
    return derived_sum(character, f"defence.{nature}", DEFENCES[nature], terms, least=0)


class EquipArmour(Params):
    weight: Weight = choice(_("Weight"))
    physical: int = count(_("Physical DEF"))
    magical: int = count(_("Magical DEF"))
    name: str = line(_("Name"))


class SwapArmour(Params):
    armour: str = line(_("Armour"), REQUIRED, among=lambda character: offered(character.spare_armours))


def _figures(armour: Armour | EquipArmour) -> dict[str, object]:
    return {name: getattr(armour, name) for name in Armour.model_fields}


def _wear(character: Terry, armour: Armour, table: Table) -> tuple[Terry, Report]:
    if not bears(character, armour.weight):
        table.forbid(too_heavy(character, armour.weight))
    old, stowed = character.armour, list[Text]()
    if old != Armour():
        spare = SpareArmour.of({"id": table.new_id(), **_figures(old)})
        character = character.but(spare_armours=(*character.spare_armours, spare))
        stowed.append(_("{name} joins the spare armours.", name=old.title))
    character = character.but(armour=armour)
    facts = {nature.value: defence(character, nature).value for nature in Nature}
    worn = _("{name}: physical DEF {physical}, magical DEF {magical}.", name=armour.title, **facts)
    return character, Report([worn, *stowed], facts)


def equip_armour(character: Terry, params: EquipArmour, table: Table) -> tuple[Terry, Report]:
    return _wear(character, Armour.of(_figures(params)), table)


def swap_armour(character: Terry, params: SwapArmour, table: Table) -> tuple[Terry, Report]:
    spare = row_named(character.spare_armours, params.armour)
    others = [row for row in character.spare_armours if row is not spare]
    return _wear(character.but(spare_armours=others), Armour.of(_figures(spare)), table)
