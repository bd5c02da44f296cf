"""The numbers that follow from the sheet, each with its terms."""

from typing import NamedTuple

from rules._model.text import Catalogue, Text, joined
from rules._model.values import Derived, Reason, Sum, Term, Verdict, derived_sum, house_rule
from rules.games.ami import _rulings as rulings
from rules.games.ami._character import MALUS_STEP, USUAL_STEP, Explorer, Track
from rules.games.ami._enums import Peril
from rules.games.ami._potential import POINTS_IN_A_DIE
from rules.games.ami._talents import BEYOND_XP, DOMAIN_OF, Domain, Talent

_ = Catalogue("ami")

_MALUS = -2
_MOST_STEPS = 12


def wound_malus(explorer: Explorer) -> Sum:
    fatigue, wounds, step = explorer.fatigue.lost, explorer.wounds.lost, explorer.options.malus_step
    label = _(
        "{fatigue} Fatigue + {wounds} Wounds lost, −2 for each full {step}",
        fatigue=fatigue,
        wounds=wounds,
        step=step,
    )
    term = Term(label, _MALUS * ((fatigue + wounds) // step), house_rule(MALUS_STEP, step))
    return derived_sum(explorer, "wound_malus", _("Wound malus"), [term], signed=True)


class MalusStep(NamedTuple):
    left: int  # on the gauge
    malus: int


def points_to_next_malus(explorer: Explorer) -> int:
    step = explorer.options.malus_step
    return step - (explorer.fatigue.lost + explorer.wounds.lost) % step


def malus_steps(explorer: Explorer, track: Track) -> list[MalusStep]:
    """Where the malus would worsen next, if that gauge alone went down."""
    levels = range(track.left - points_to_next_malus(explorer), -1, -explorer.options.malus_step)
    now = wound_malus(explorer).value
    return [MalusStep(left, now + _MALUS * count) for count, left in enumerate(levels[:_MOST_STEPS], 1)]


def malus_scale(explorer: Explorer, steps: int) -> list[tuple[int, int]]:
    """Points lost in all, and the malus that they give."""
    return [(count * explorer.options.malus_step, count * _MALUS) for count in range(1, steps + 1)]


def _maluses(explorer: Explorer, domain: Domain) -> list[Term]:
    malus = wound_malus(explorer)
    # Every test lists this term, so the house rule is only named when the table has changed it.
    source = "" if explorer.options.malus_step == USUAL_STEP else malus.terms[0].source
    terms = [Term(malus.label, malus.value, source)] if malus.value else []
    if explorer.dejected:
        terms.append(Term(_("Dejection"), -2, _("Morale at 0 or less")))
    if domain is Domain.PHYSIQUE:
        terms += [
            Term(row.name or row.kind.label, -abs(row.malus), row.kind.label)
            for row in explorer.exposures
            if row.kind is Peril.PRESSURE and row.malus and not row.escaped
        ]
    return terms


def talent_modifier(explorer: Explorer, talent: Talent, maluses: list[Term] | None = None) -> Sum:
    """What every test of this talent gets besides its potential."""
    terms = _maluses(explorer, DOMAIN_OF[talent]) if maluses is None else maluses
    label = _("Modifier to {talent}", talent=talent)
    return derived_sum(explorer, f"talent_modifier.{talent}", label, terms, signed=True)


def _slots(explorer: Explorer, path: str, label: Text, talent: Talent, a_die: int) -> Sum:
    potential = explorer.potential(talent)
    dice = _("{talent}: {dice}D6, {each} a die", talent=talent, dice=potential.dice, each=a_die)
    terms = [Term(dice, a_die * potential.dice), Term(_("Flat points, 1 each"), potential.bonus)]
    return derived_sum(explorer, path, label, terms, least=0)


def language_slots(explorer: Explorer) -> Sum:
    return _slots(explorer, "language_slots", _("Languages allowed"), Talent.LINGUISTIQUE, POINTS_IN_A_DIE)


def speciality_slots(explorer: Explorer) -> Sum:
    return _slots(explorer, "speciality_slots", _("Specialities allowed"), Talent.SE_BATTRE, 3)


def _cost(explorer: Explorer, path: str, label: Text, *terms: Term) -> Sum:
    cost = derived_sum(explorer, path, label, terms)
    if cost.value >= 1:
        return cost
    return cost._replace(terms=(*cost.terms, Term(_("Minimum"), 1 - cost.value, rulings.LEAST_COST)))


def talent_cost(explorer: Explorer, talent: Talent) -> Sum:
    rank = explorer.potential(talent).rank
    if rank >= 0:
        rank_term = Term(_("Rank (a die is worth 4)"), rank)
    else:
        rank_term = Term(_("Points below 0, up to 4"), min(-rank, 4))
    label = _("Cost of {talent} +1", talent=talent)
    return _cost(explorer, f"talent_cost.{talent}", label, Term(_("Base"), 1), rank_term)


def threshold_cost(explorer: Explorer) -> Sum:
    terms = Term(_("Wound threshold"), explorer.threshold), Term(_("Base"), -10)
    return _cost(explorer, "threshold_cost", _("Cost of threshold +1"), *terms)


def endurance_cost(explorer: Explorer) -> Sum:
    most = explorer.fatigue.max
    term = Term(_("Maximum Fatigue {most} ÷ 10, rounded down", most=most), most // 10)
    return _cost(explorer, "endurance_cost", _("Cost of 10 more Fatigue and 5 more Wounds"), term)


def morale_cost(explorer: Explorer) -> Sum:
    source = "" if explorer.morale.current == explorer.morale.max else rulings.MORALE_COST
    terms = Term(_("Maximum Morale"), explorer.morale.max, source), Term(_("Base"), -5)
    return _cost(explorer, "morale_cost", _("Cost of Morale +1"), *terms)


def ouvrage_cost(explorer: Explorer) -> Sum:
    return _cost(explorer, "ouvrage_cost", _("Cost of a Work"), Term(_("Base"), 8))


def damage_bonus(explorer: Explorer) -> Sum:
    return derived_sum(explorer, "damage_bonus", _("Damage dealt"), (), least=-999, most=999, signed=True)


def initiative_bonus(explorer: Explorer) -> Sum:
    """Besides what every Vigilance test gets."""
    return derived_sum(explorer, "initiative_bonus", _("Initiative"), (), signed=True)


def beyond_xp(talent: Talent) -> Text:
    learnt = (
        "" if talent is Talent.LINGUISTIQUE else _("Learning Points can, which the text does not detail.")
    )
    return joined([_("XP cannot raise {talent}.", talent=talent), learnt], " ")


def derive(explorer: Explorer) -> dict[str, Derived]:
    values: dict[str, Derived] = {
        "wound_malus": wound_malus(explorer),
        "damage_bonus": damage_bonus(explorer),
        "initiative_bonus": initiative_bonus(explorer),
        "language_slots": language_slots(explorer),
        "speciality_slots": speciality_slots(explorer),
        "threshold_cost": threshold_cost(explorer),
        "endurance_cost": endurance_cost(explorer),
        "morale_cost": morale_cost(explorer),
        "ouvrage_cost": ouvrage_cost(explorer),
    }
    for talent in Talent:
        cost = talent_cost(explorer, talent)
        beyond = talent in BEYOND_XP
        values[f"talent_cost.{talent}"] = (
            Verdict(cost.label, None, (Reason(beyond_xp(talent)),)) if beyond else cost
        )
    maluses = {domain: _maluses(explorer, domain) for domain in Domain}
    for talent, domain in DOMAIN_OF.items():
        values[f"talent_modifier.{talent}"] = talent_modifier(explorer, talent, maluses[domain])
    return values
