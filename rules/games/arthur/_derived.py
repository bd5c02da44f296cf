"""What follows from a sheet: the Gifts as they stand, crafting, the favoured Gift and the Round Table."""

from rules._model import paths
from rules._model.text import Text
from rules._model.values import (
    Derived,
    Reason,
    Sum,
    Term,
    Verdict,
    derived_sum,
    modifier_terms,
    our_ruling,
    ruling_line,
)
from rules.games.arthur._character import Hero
from rules.games.arthur._enums import (
    FAVOURED_GIFTS,
    HEROIC,
    LEGENDARY,
    PERFECT,
    Gift,
    Virtue,
    _,
    level_text,
)

KNIGHTLY_VIRTUES = (Virtue.BRAVOURE, Virtue.DROITURE, Virtue.LOYAUTE)
ARTS_AS_THEY_STAND = _("Arts count as they stand when the work begins")
NO_SPECIALITY_AT_ZERO = _("A Speciality does not lift an exhausted Gift")


def _modifier_total(hero: Hero, gift: Gift) -> int:
    return sum(term.amount for term in modifier_terms(hero, f"effective.{gift}") if term.applied)


def effective(hero: Hero, gift: Gift) -> Sum:
    held = hero.gift(gift)
    terms = [Term(_("Level"), held.level)]
    # Capped before the losses, or the excess would soak them up.
    if (excess := held.level + _modifier_total(hero, gift) - LEGENDARY) > 0:
        terms.append(Term(_("A Gift is never above Legendary"), -excess))
    if held.spent:
        terms.append(Term(_("Levels lost"), -held.spent))
    return derived_sum(hero, f"effective.{gift}", gift.label, terms, least=0)


def left(hero: Hero, gift: Gift) -> int:
    return effective(hero, gift).value


def spendable(hero: Hero, gift: Gift) -> int:
    """How many levels a rested Gift can lose: its own, and any that the user's modifiers add."""
    return min(hero.gift(gift).level + max(_modifier_total(hero, gift), 0), LEGENDARY)


def craft_quality(hero: Hero) -> Sum:
    source = our_ruling(ARTS_AS_THEY_STAND) if hero.gifts.arts.spent else _("The Gift as it stands")
    arts = Term(Gift.ARTS.label, left(hero, Gift.ARTS), source)
    return derived_sum(hero, "craft.quality", _("Best Quality"), [arts], least=0, most=PERFECT)


def craft_quality_with_speciality(hero: Hero) -> Sum:
    why_not = "" if left(hero, Gift.ARTS) else our_ruling(NO_SPECIALITY_AT_ZERO)
    terms = [Term(_("Best Quality"), craft_quality(hero).value), Term(_("Speciality"), 1, why_not=why_not)]
    label = _("Best Quality with a Speciality")
    return derived_sum(hero, "craft.with_speciality", label, terms, least=0, most=PERFECT)


def best_quality(hero: Hero, *, speciality: bool) -> int:
    return (craft_quality_with_speciality if speciality else craft_quality)(hero).value


def best_quality_rested(hero: Hero, *, speciality: bool) -> int:
    return best_quality(paths.put(hero, "gifts.arts.spent", 0), speciality=speciality)


def favoured_gift(hero: Hero) -> Verdict:
    if hero.favoured_gift:
        gift, why = hero.favoured_gift, _("Chosen on the sheet.")
    elif hero.role in FAVOURED_GIFTS and not hero.own_role.strip():
        gift, why = FAVOURED_GIFTS[hero.role], _("Given by the Role: {role}.", role=hero.role)
    else:
        return Verdict(_("Favoured Gift"), None, (Reason(_("No Role gives one: choose it with the GM.")),))
    return Verdict(_("Favoured Gift"), gift, (Reason(why),))


# The checklist of the Round Table, in the same order, for a sheet that has no levels yet.
CONDITIONS = tuple(
    _("{what}: {needed}", what=what, needed=level_text(needed))
    for what, needed in (
        (Gift.COMBAT.label, HEROIC),
        (Gift.PROUESSE.label, HEROIC),
        (_("A third Gift"), HEROIC),
        (_("The best Gift"), LEGENDARY),
        *((virtue.label, HEROIC) for virtue in KNIGHTLY_VIRTUES),
    )
)


def _at_least(what: Text, level: int, needed: int) -> Reason:
    text = _("{what}: {level}, needs {needed}", what=what, level=level, needed=level_text(needed))
    return Reason(text, level >= needed)


def _checklist(hero: Hero, level: dict[Gift, int]) -> tuple[Reason, ...]:
    knightly = (Gift.COMBAT, Gift.PROUESSE)
    third = max((gift for gift in Gift if gift not in knightly), key=level.__getitem__)
    best = max(Gift, key=level.__getitem__)
    return (
        *(_at_least(gift.label, level[gift], HEROIC) for gift in knightly),
        _at_least(_("A third Gift ({gift})", gift=third), level[third], HEROIC),
        _at_least(_("The best Gift ({gift})", gift=best), level[best], LEGENDARY),
        *(_at_least(virtue.label, getattr(hero.virtues, virtue), HEROIC) for virtue in KNIGHTLY_VIRTUES),
    )


def round_table(hero: Hero) -> Verdict:
    """Full levels count, not those left."""
    reasons = _checklist(hero, {gift: hero.gift(gift).level for gift in Gift})
    worn = _checklist(hero, {gift: hero.gift(gift).level - hero.gift(gift).spent for gift in Gift})
    worthy = all(reason.met for reason in reasons)
    if worthy and not all(reason.met for reason in worn):
        reasons += (Reason(ruling_line(_("Full levels count, whatever is lost for now"))),)
    return Verdict(_("Round Table"), worthy, (*reasons, Reason(_("A Quest given by Arthur then decides."))))


def derive(hero: Hero) -> dict[str, Derived]:
    return {
        **{f"effective.{gift}": effective(hero, gift) for gift in Gift},
        "craft.quality": craft_quality(hero),
        "craft.with_speciality": craft_quality_with_speciality(hero),
        "favoured_gift": favoured_gift(hero),
        "round_table": round_table(hero),
    }
