"""Our proposal for a new naturalist: the text has no creation rule."""

from rules._model.paths import put
from rules._model.text import Catalogue, Text
from rules.games.verne._character import Health, Naturalist, Talent
from rules.games.verne._enums import Trait

_ = Catalogue("verne")

TRAIT_POINTS, TALENT_POINTS, BASE_HEALTH = 7, 4, 10


def trait_points_left(naturalist: Naturalist) -> int:
    return TRAIT_POINTS - sum(map(naturalist.traits.score, Trait))


def talent_cost(talent: Talent) -> int:
    return max(1, talent.bonus)


def talent_points_left(naturalist: Naturalist) -> int:
    return TALENT_POINTS - sum(map(talent_cost, naturalist.talents))


def points_text(left: int) -> Text:
    if left < 0:
        return _.plural("{count} point more than we suggest", "{count} points more than we suggest", -left)
    if not left:
        return _("All points are spent")
    return _.plural("{count} point left to spend", "{count} points left to spend", left)


def suggested_health(naturalist: Naturalist) -> int:
    return max(1, BASE_HEALTH + naturalist.traits.physique)


def with_max_health(naturalist: Naturalist, most: int) -> Naturalist:
    """A character that is being built stays unhurt."""
    health: Health = naturalist.health
    unhurt = naturalist.creating and health.current == health.max
    return naturalist.replace(health=health.replace(max=most, current=most if unhurt else health.current))


def with_trait(trait: Trait, naturalist: Naturalist, score: int) -> Naturalist:
    """Health follows, unless the user has set another."""
    changed = put(naturalist, f"traits.{trait.value}", score)
    follows = naturalist.health.max in (0, suggested_health(naturalist))
    return with_max_health(changed, suggested_health(changed)) if follows else changed
