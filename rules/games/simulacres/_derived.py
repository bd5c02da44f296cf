"""The numbers that follow from the sheet and its markers."""

from rules._model.caching import cached_per_character
from rules._model.values import Derived, Sum, Term, derived_sum, modifier_terms, our_ruling
from rules.games.simulacres._character import Adventurer
from rules.games.simulacres._enums import TRACK_OF, TRACKS, Component, Means, Track, _
from rules.games.simulacres._places import PlaceKind, left, maximum, places


@cached_per_character
def effective(character: Adventurer, component: Component) -> Sum:
    track = TRACK_OF[component]
    score = getattr(character.components, component)
    points = [place for place in places(character, track) if place.kind is PlaceKind.COMPONENT]
    terms = [Term(component.label, score)]
    if covered := [place for place in points if place.marked]:
        moved = any(place.id not in character.markers for place in covered)
        source = our_ruling(_("a marker whose place is gone moves")) if moved else TRACKS[track].marker
        terms.append(Term(_("Covered points"), -len(covered), source))
    if score > len(points) and not character.facts(track).lacking:
        why_not = our_ruling(_("a lowered total leaves tests alone"))
        terms.append(Term(_("Places lost"), len(points) - score, why_not=why_not))
    label = _("{component} in tests", component=component)
    return derived_sum(character, f"effective.{component}", label, terms, signed=True)


def effective_means(character: Adventurer, means: Means) -> Sum:
    label, score = (
        _("{component} in tests", component=means),
        Term(means.label, getattr(character.means, means)),
    )
    return derived_sum(character, f"effective.{means}", label, [score], signed=True)


def _bonus_terms(character: Adventurer, component: Component, means: Means) -> tuple[Term, ...]:
    """What a component and a means bring to a test."""
    scores = (*effective(character, component).terms, *effective_means(character, means).terms)
    return (*scores, *modifier_terms(character, f"tests.{component}"))


def check_bonus(character: Adventurer, component: Component, means: Means) -> Sum:
    """A test's bonus, before its modifier and its dice."""
    label = _("{component} + {means}", component=component, means=means)
    return Sum(label, _bonus_terms(character, component, means), signed=True)


def survival(character: Adventurer) -> Sum:
    terms = _bonus_terms(character, Component.CORPS, Means.RESISTANCE)
    return derived_sum(character, "survival", _("Survival test"), terms, signed=True)


def wake(character: Adventurer) -> Sum:
    terms = _bonus_terms(character, Component.INSTINCTS, Means.DESIR)
    return derived_sum(character, "wake", _("Wake test"), terms, signed=True)


def attack(character: Adventurer) -> Sum:
    terms = _bonus_terms(character, Component.CORPS, Means.ACTION)
    return derived_sum(character, "attack", _("Attack"), terms, signed=True)


def derive(character: Adventurer) -> dict[str, Derived]:
    return {
        **{f"{track}.max": maximum(character, track) for track in Track},
        **{f"{track}.left": left(character, track) for track in Track},
        **{f"effective.{component}": effective(character, component) for component in Component},
        **{f"effective.{means}": effective_means(character, means) for means in Means},
        "attack": attack(character),
        "survival": survival(character),
        "wake": wake(character),
    }
