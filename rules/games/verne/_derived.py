"""Défense, light, the Désavantages that apply by themselves, and what is left of the kit's uses."""

from rules._model.text import Catalogue, Text, joined
from rules._model.values import Derived, Reason, Sum, Term, Verdict, derived_sum, ruling_line
from rules.games.verne import _bonuses
from rules.games.verne._character import Lamp, Naturalist
from rules.games.verne._enums import Trait

_ = Catalogue("verne")

LAMP_DEFENCE = 1
USES_A_SCENE = 1
USES_A_NIGHT = 3
LAMP_RULING = ruling_line(_("The lamp adds to Defence only while it shines"))


def why_lamp_unusable(lamp: Lamp) -> Text:
    """Why the lamp cannot be lit; empty when it can."""
    if not lamp.owned:
        return _("There is no lamp.")
    if lamp.broken:
        return _("The lamp is broken.")
    return "" if lamp.minutes_left else _("The lamp has run out.")


def lamp_shining(naturalist: Naturalist) -> Verdict:
    lamp = naturalist.lamp
    reasons = (
        Reason(_("Carries a lamp"), lamp.owned),
        Reason(_("Lit"), lamp.lit),
        Reason(_("Whole"), not lamp.broken),
        Reason(_("Has time left"), lamp.minutes_left > 0),
    )
    return Verdict(_("Lamp shining"), all(reason.met for reason in reasons), reasons)


def carries_light(naturalist: Naturalist) -> bool:
    return bool(lamp_shining(naturalist).value) or naturalist.improvised_light


def has_light(naturalist: Naturalist) -> bool:
    return carries_light(naturalist) or naturalist.other_light


def defence(naturalist: Naturalist) -> Sum:
    terms = [_bonuses.trait_term(naturalist, trait) for trait in Trait]
    terms += [
        Term(item.title, item.defence, _("Equipment"), _("Stowed") if item.stowed else "")
        for item in naturalist.equipment
        if item.defence and item.quantity != 0
    ]
    if naturalist.lamp.owned:
        dark = why_lamp_unusable(naturalist.lamp) or ("" if naturalist.lamp.lit else _("The lamp is out."))
        why_not = joined([dark, LAMP_RULING], " ") if dark else ""
        terms.append(Term(_("Ruhmkorff lamp"), LAMP_DEFENCE, why_not=why_not))
    return derived_sum(naturalist, "defence", _("Defence"), terms)


def physique_disadvantage(naturalist: Naturalist) -> Verdict:
    blind = naturalist.blind_rounds > 0
    reasons = [
        Reason(_("Thirst"), naturalist.thirsty),
        Reason(_("Blindness"), blind and not naturalist.roped),
    ]
    if blind and naturalist.roped:
        reasons.append(Reason(_("The guide's Pied de Glace cancels the penalty for blindness.")))
    return Verdict(_("Disadvantage on Physical"), any(reason.met for reason in reasons), tuple(reasons))


def sight_disadvantage(naturalist: Naturalist) -> Verdict:
    lit = has_light(naturalist)
    reasons = [Reason(_("Darkness"), naturalist.in_darkness and not lit)]
    if naturalist.in_darkness and lit:
        reasons.append(Reason(_("A light holds the darkness off.")))
    return Verdict(_("Disadvantage on attack, parry and perception"), reasons[0].met, tuple(reasons))


def why_notebook_unusable(naturalist: Naturalist) -> Text:
    """Why nothing can be written; empty when the Carnet is at hand."""
    if not naturalist.notebook.owned:
        return _("There is no Notebook.")
    return _("The Notebook is burnt.") if naturalist.notebook.burnt else ""


def _capped(uses: Sum, most: int, why: Text) -> Sum:
    if uses.value <= most:
        return uses
    return uses._replace(terms=(*uses.terms, Term(why, most - uses.value)))


def night_uses(naturalist: Naturalist) -> Sum:
    terms = [Term(_("Each game night"), USES_A_NIGHT), Term(_("Used"), -naturalist.notebook.used_tonight)]
    uses = derived_sum(
        naturalist, "notebook.night_uses", _("Notebook uses left this game night"), terms, least=0
    )
    why_not = why_notebook_unusable(naturalist)
    return _capped(uses, 0, why_not) if why_not else uses


def scene_uses(naturalist: Naturalist) -> Sum:
    terms = [Term(_("Each scene"), USES_A_SCENE), Term(_("Used"), -naturalist.notebook.used_this_scene)]
    uses = derived_sum(naturalist, "notebook.scene_uses", _("Notebook uses left this scene"), terms, least=0)
    return _capped(
        uses, night_uses(naturalist).value, why_notebook_unusable(naturalist) or _("Game night's limit")
    )


def compass_ready(naturalist: Naturalist) -> Verdict:
    reasons = (
        Reason(_("Bears the Compass"), naturalist.compass.owned),
        Reason(_("Not consulted since it last recharged"), not naturalist.compass.used),
    )
    return Verdict(_("Compass ready"), all(reason.met for reason in reasons), reasons)


def derive(naturalist: Naturalist) -> dict[str, Derived]:
    return {
        "defence": defence(naturalist),
        "initiative": _bonuses.initiative(naturalist),
        "attack": _bonuses.attack(naturalist),
        "damage": _bonuses.damage(naturalist),
        **_bonuses.checks(naturalist),
        "lamp_shining": lamp_shining(naturalist),
        "disadvantage.physique": physique_disadvantage(naturalist),
        "disadvantage.sight": sight_disadvantage(naturalist),
        "notebook.scene_uses": scene_uses(naturalist),
        "notebook.night_uses": night_uses(naturalist),
        "compass_ready": compass_ready(naturalist),
    }
