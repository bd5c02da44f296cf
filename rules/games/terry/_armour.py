"""Armour: what Physique can bear, and the DEF that it gives."""

from rules._core.actions import Report
from rules._core.context import ActionContext
from rules._model.fields import REQUIRED, Params, choice, count, line
from rules._model.rows import row_named
from rules._model.text import Text, joined
from rules._model.values import Reason, Sum, Term, Verdict, derived_sum, house_rule, our_ruling, ruling_line
from rules.games.terry._character import HEAVY_PHYSIQUE, Armour, SpareArmour, Terry
from rules.games.terry._condition_rules import VULNERABLE_LOSS
from rules.games.terry._conditions import require
from rules.games.terry._enums import Capability, Condition, Nature, Weight, _
from rules.games.terry._lookup import row_options
from rules.games.terry._rulings import ruling_if

DEFENCES = {Nature.PHYSICAL: _("Physical DEF"), Nature.MAGICAL: _("Magical DEF")}
TOO_HEAVY = _("An armour that is too heavy gives no DEF")
NEVER_NEGATIVE = _("DEF does not fall below 0")


def physique_for(character: Terry, weight: Weight) -> int:
    heavy = character.options.heavy_physique
    return {Weight.NONE: 0, Weight.LIGHT: 20, Weight.MEDIUM: 40, Weight.HEAVY: heavy}[weight]


def can_wear(character: Terry, weight: Weight) -> bool:
    return character.stats.physique >= physique_for(character, weight)


def _need(character: Terry, weight: Weight) -> Text:
    return _("{weight}: Physique {need} or more", weight=weight, need=physique_for(character, weight))


def too_heavy(character: Terry, weight: Weight) -> Text:
    return _("{need}; Physique is {score}.", need=_need(character, weight), score=character.stats.physique)


def no_defence(character: Terry) -> Text:
    return joined([ruling_line(TOO_HEAVY), too_heavy(character, character.armour.weight)], " ")


def heaviest_armour(character: Terry) -> Verdict:
    heaviest = [weight for weight in Weight if can_wear(character, weight)][-1]
    reasons = [
        Reason(_need(character, one), can_wear(character, one)) for one in Weight if one != Weight.NONE
    ]
    option = Reason(house_rule(HEAVY_PHYSIQUE, character.options.heavy_physique))
    return Verdict(_("Heaviest armour"), heaviest, (*reasons, option))


def defence(character: Terry, nature: Nature) -> Sum:
    armour = character.armour
    heavy = armour.weight is Weight.HEAVY
    source = house_rule(HEAVY_PHYSIQUE, character.options.heavy_physique) if heavy else ""
    why_not = "" if can_wear(character, armour.weight) else no_defence(character)
    terms = [Term(armour.title, getattr(armour, nature), source, why_not)]
    if character.has(Condition.VULNERABLE):
        terms.append(Term(Condition.VULNERABLE.label, -VULNERABLE_LOSS))
    total = derived_sum(character, f"defence.{nature}", DEFENCES[nature], terms)
    if total.value >= 0:
        return total
    return total._replace(terms=(*total.terms, Term(our_ruling(NEVER_NEGATIVE), -total.value)))


def defence_rulings(character: Terry, nature: Nature) -> list[Text]:
    worn, *others = defence(character, nature).terms
    raised = any(term.label == our_ruling(NEVER_NEGATIVE) for term in others)
    return [*ruling_if(worn.amount and not worn.applied, TOO_HEAVY), *ruling_if(raised, NEVER_NEGATIVE)]


class EquipArmour(Params):
    weight: Weight = choice(_("Weight"))
    physical: int = count(_("Physical DEF"))
    magical: int = count(_("Magical DEF"))
    name: str = line(_("Name"))


class SwapArmour(Params):
    armour: str = line(_("Armour"), REQUIRED, among=lambda character: row_options(character.spare_armours))


def _figures(armour: Armour | EquipArmour) -> dict[str, object]:
    return {name: getattr(armour, name) for name in Armour.model_fields if name in armour.__dict__}


def _wear(character: Terry, armour: Armour, context: ActionContext) -> tuple[Terry, Report]:
    require(character, Capability.STIR, _("Changing armour"), context)
    if not can_wear(character, armour.weight):
        context.forbid(too_heavy(character, armour.weight))
    old, stowed = character.armour, list[Text]()
    if old != Armour():
        spare = SpareArmour.validated({"id": context.new_id(), **_figures(old)})
        character = character.replace(spare_armours=(*character.spare_armours, spare))
        stowed.append(_("{name} joins the spare armours.", name=old.title))
    character = character.replace(armour=armour)
    facts = {nature.value: defence(character, nature).value for nature in Nature}
    worn = _("{name}: physical DEF {physical}, magical DEF {magical}.", name=armour.title, **facts)
    return character, Report([worn, *stowed], facts)


def equip_armour(character: Terry, params: EquipArmour, context: ActionContext) -> tuple[Terry, Report]:
    return _wear(character, Armour.validated(_figures(params)), context)


def swap_armour(character: Terry, params: SwapArmour, context: ActionContext) -> tuple[Terry, Report]:
    spare = row_named(character.spare_armours, params.armour)
    others = [row for row in character.spare_armours if row is not spare]
    return _wear(character.replace(spare_armours=others), Armour.validated(_figures(spare)), context)
