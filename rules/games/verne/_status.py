"""States, warnings, what is left to do, and the board's summary."""

from collections.abc import Iterator

from rules._core.actions import FollowUp
from rules._core.game import Gauge, Notice, State, Summary
from rules._model.parsing import search_key
from rules._model.text import Catalogue, Text, joined, signed
from rules.games.verne import _budget, _derived
from rules.games.verne._character import LAMP_MINUTES, Naturalist
from rules.games.verne._enums import Condition, Trait
from rules.games.verne._lamp import duration

_ = Catalogue("verne")

# Past these, a figure is more likely a slip than a choice. The text sets no bound.
_MOST_BONUS, _MOST_STARTING_HEALTH = 10, 100


def _removal_offer(label: Text, condition: Condition) -> FollowUp:
    return FollowUp(label, "remove_condition", {"condition": condition.value})


def states(naturalist: Naturalist) -> Iterator[State]:
    if naturalist.health.max and not naturalist.health.current:
        hint = _("The text does not say what happens at 0 health: the GM decides.")
        yield State(
            "down", _("No health left"), hint, grave=True, remedy=FollowUp(_("Regain health"), "heal")
        )
    if naturalist.blind_rounds:
        if naturalist.roped:
            hint = _("The guide's Pied de Glace cancels the penalty for blindness.")
        else:
            hint = _("Disadvantage on Physical tests, until it wears off or you pass a Mental test of 9.")
        remedy = FollowUp(_("Find your bearings"), "find_bearings")
        yield State(
            "blinded",
            _("Blindness"),
            hint,
            naturalist.blind_rounds,
            remedy=remedy,
            turns_path="blind_rounds",
            cure=_removal_offer(_("Blindness"), Condition.BLINDED),
        )
    if naturalist.thirsty:
        hint = _("Disadvantage on Physical tests, until the water is refilled.")
        cure = _removal_offer(_("Quench the thirst"), Condition.THIRSTY)
        yield State("thirsty", _("Thirst"), hint, remedy=cure, cure=cure)
    if naturalist.in_darkness:
        yield _darkness(naturalist)._replace(
            cure=_removal_offer(_("Leave the darkness"), Condition.IN_DARKNESS)
        )
    if naturalist.improvised_light:
        yield State(
            "improvised_light", _("Improvised light"), _("It lasts until the end of the scene."), boon=True
        )


def _darkness(naturalist: Naturalist) -> State:
    if _derived.has_light(naturalist):
        remedy = _removal_offer(_("Leave the darkness"), Condition.IN_DARKNESS)
        return State(
            "lit_in_darkness", _("Light in the darkness"), _("A light holds the darkness off."), remedy=remedy
        )
    if _derived.why_lamp_unusable(naturalist.lamp):
        remedy = FollowUp(_("Improvise a light"), "improvise_light")
    else:
        remedy = FollowUp(_("Light the lamp"), "light_lamp")
    hint = _("Disadvantage on attack, parry and perception, until a light shines.")
    return State("in_darkness", _("Darkness"), hint, remedy=remedy)


def _names_the_lamp(name: str) -> bool:
    return "ruhmkorff" in search_key(name) or search_key(name) in ("lampe", "lamp")


def _unlikely_figures(naturalist: Naturalist) -> Iterator[Notice]:
    figures: list[tuple[str, Text, int]] = [
        *((f"traits.{each.value}", each.label, naturalist.traits.score(each)) for each in Trait),
        *((f"talents.{each.id}.bonus", each.title, each.bonus) for each in naturalist.talents),
        *((f"weapons.{each.id}.bonus", each.title, each.bonus) for each in naturalist.weapons),
        *((f"equipment.{each.id}.defence", each.title, each.defence) for each in naturalist.equipment),
    ]
    for path, name, value in figures:
        if abs(value) > _MOST_BONUS:
            text = _("{name}: {value} outweighs the two dice. Is it a slip?", name=name, value=signed(value))
            yield Notice("unlikely_bonus", text, path)
    if naturalist.creating and naturalist.health.max > _MOST_STARTING_HEALTH:
        yield Notice("unlikely_health", _("Health is far above the 10 to 15 that we suggest."), "health.max")


def warnings(naturalist: Naturalist) -> Iterator[Notice]:
    yield from _unlikely_figures(naturalist)
    lamp = naturalist.lamp
    if naturalist.health.current > naturalist.health.max:
        yield Notice("health_above_max", _("Health is above its maximum."), "health.current")
    if lamp.minutes_left > LAMP_MINUTES:
        yield Notice("lamp_overfull", _("A full lamp lasts 480 minutes."), "lamp.minutes_left")
    if lamp.lit and (why_not := _derived.why_lamp_unusable(lamp)):
        yield Notice(
            "lamp_cannot_shine", _("Marked as lit, but gives no light. {why}", why=why_not), "lamp.lit"
        )
    if lamp.owned and any(item.defence and _names_the_lamp(item.name) for item in naturalist.equipment):
        text = _("The lamp already adds its +1 to Defence: it needs no bonus under Equipment.")
        yield Notice("lamp_counted_twice", text, "equipment")


def todo(naturalist: Naturalist) -> Iterator[Notice]:
    if not naturalist.metier.strip():
        yield Notice("metier", _("Choose a profession"), "metier")
    if not naturalist.hobby.strip():
        yield Notice("hobby", _("Choose a hobby"), "hobby")
    if _budget.trait_points_left(naturalist) > 0:
        yield Notice("traits", _("Share out your traits"), "traits")
    if not naturalist.health.max:
        yield Notice("health_max", _("Set your health"), "health.max")
    elif not naturalist.health.current:
        yield Notice("health_current", _("Fill in your current health"), "health.current")
    if _budget.talent_points_left(naturalist) > 0:
        yield Notice("talents", _("Choose your talents"), "talents")
    if not (naturalist.equipment or naturalist.weapons or naturalist.lamp.owned):
        yield Notice("equipment", _("Pack your equipment"), "equipment")


def summary(naturalist: Naturalist) -> Summary:
    lamp, notebook = naturalist.lamp, naturalist.notebook
    gauges = [
        Gauge(
            _("Health"), naturalist.health.current, naturalist.health.max, vital=True, path="health.current"
        )
    ]
    if lamp.owned and not lamp.broken:
        gauges.append(
            Gauge(
                _("Lamp"),
                lamp.minutes_left,
                LAMP_MINUTES,
                path="lamp.minutes_left",
                text=duration(lamp.minutes_left),
            )
        )
    figures: list[tuple[Text, Text]] = [(_("Defence"), _derived.defence(naturalist).shown)]
    if not _derived.why_notebook_unusable(naturalist):
        figures.append((_("Notebook"), _derived.night_uses(naturalist).shown))
    if naturalist.compass.owned:
        figures.append((_("Compass"), _derived.compass_ready(naturalist).shown))
    recap: list[Text] = []
    if lamp.owned and (why_not := _derived.why_lamp_unusable(lamp)):
        recap.append(why_not)
    if notebook.owned and notebook.burnt:
        recap.append(_("The Notebook is burnt."))
    subtitle = joined([naturalist.metier.strip(), _("Guide") if naturalist.guide else ""], " · ")
    return Summary(subtitle, gauges, figures, recap)
