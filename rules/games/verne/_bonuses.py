"""What each roll adds to its dice. The rolls and the derived values both read it here."""

from collections.abc import Iterable

from rules._model.text import Catalogue
from rules._model.values import Sum, Term, derived_sum, modifier_terms
from rules.games.verne._character import Naturalist
from rules.games.verne._enums import CheckKind, Science, Trait

_ = Catalogue("verne")

_PHYSICAL_KINDS = (CheckKind.PARRY, CheckKind.FLEE)
_WITHIN = {CheckKind.FIND_WATER: Science.OBSERVATION}


def trait_term(naturalist: Naturalist, trait: Trait) -> Term:
    return Term(trait.label, naturalist.traits.score(trait))


def check_terms(
    naturalist: Naturalist, trait: Trait, kinds: Iterable[Science | CheckKind | None] = ()
) -> list[Term]:
    """The trait, the modifiers of all its tests, then those of this kind of test."""
    paths = [f"tests.{each.value}" for each in (trait, *kinds) if each]
    return [
        trait_term(naturalist, trait),
        *(term for path in paths for term in modifier_terms(naturalist, path)),
    ]


def checks(naturalist: Naturalist) -> dict[str, Sum]:
    """Each test with its usual trait, before any talent."""
    terms: dict[Trait | Science | CheckKind, list[Term]] = {
        each: check_terms(naturalist, each) for each in Trait
    }
    for science in Science:
        terms[science] = check_terms(naturalist, Trait.MENTAL, [science])
    for kind in CheckKind:
        trait = Trait.PHYSIQUE if kind in _PHYSICAL_KINDS else Trait.MENTAL
        terms[kind] = check_terms(naturalist, trait, [_WITHIN.get(kind), kind])
    return {
        f"tests.{each.value}": Sum(_("{name} (test)", name=each.label), tuple(listed), signed=True)
        for each, listed in terms.items()
    }


def initiative(naturalist: Naturalist) -> Sum:
    terms = [trait_term(naturalist, Trait.MENTAL)]
    return derived_sum(naturalist, "initiative", _("Initiative"), terms, signed=True)


def attack(naturalist: Naturalist) -> Sum:
    """Before the weapon's bonus."""
    return derived_sum(
        naturalist, "attack", _("Attack"), check_terms(naturalist, Trait.PHYSIQUE), signed=True
    )


def damage(naturalist: Naturalist) -> Sum:
    return derived_sum(naturalist, "damage", _("Damage dealt"), (), signed=True)
