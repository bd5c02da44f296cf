"""Lighting, running down and breaking the Lampe Ruhmkorff."""

from rules._core.actions import Action, NoParams, Report, Topic
from rules._core.context import ActionContext
from rules._model.errors import Refused
from rules._model.fields import REQUIRED, Params, count, flag
from rules._model.text import Catalogue, Text, plain
from rules.games.verne._character import Naturalist
from rules.games.verne._conditions import blind
from rules.games.verne._derived import (
    LAMP_RULING,
    defence,
    lamp_shining,
    sight_disadvantage,
    why_lamp_unusable,
)

_ = Catalogue("verne")


def duration(minutes: int) -> Text:
    hours, rest = divmod(minutes, 60)
    if not hours:
        return _("{minutes} min", minutes=rest)
    return _("{hours} h {minutes}", hours=hours, minutes=str(rest).zfill(2))


def _with_lamp(before: Naturalist, **changes: object) -> tuple[Naturalist, list[Text]]:
    """The changed character, and what the change does to its Défense and its sight."""
    after = before.replace(lamp=before.lamp.replace(**changes))
    lines: list[Text] = []
    old, new = defence(before).value, defence(after).value
    if old != new:
        lines += [_("Defence {before} → {after}.", before=plain(old), after=plain(new)), LAMP_RULING]
    in_the_dark = sight_disadvantage(after).value
    if in_the_dark and not sight_disadvantage(before).value:
        lines.append(_("Darkness: Disadvantage on attack, parry and perception."))
    elif sight_disadvantage(before).value and not in_the_dark:
        lines.append(_("A light holds the darkness off."))
    return after, lines


def light_lamp(naturalist: Naturalist, params: NoParams, context: ActionContext) -> tuple[Naturalist, Report]:
    if why_not := why_lamp_unusable(naturalist.lamp):
        raise Refused(why_not)
    if naturalist.lamp.lit:
        raise Refused(_("The lamp is already lit."))
    changed, effects = _with_lamp(naturalist, lit=True)
    first = _("The lamp is lit, with {time} of light.", time=duration(changed.lamp.minutes_left))
    return changed, Report([first, *effects])


def put_out_lamp(
    naturalist: Naturalist, params: NoParams, context: ActionContext
) -> tuple[Naturalist, Report]:
    if not naturalist.lamp.lit:
        raise Refused(_("The lamp is not lit."))
    changed, effects = _with_lamp(naturalist, lit=False)
    return changed, Report([_("The lamp is out."), *effects])


class BreakLamp(Params):
    blinds: bool = flag(_("Blinds for 1D4 rounds"), True, advanced=True)


def break_lamp(
    naturalist: Naturalist, params: BreakLamp, context: ActionContext
) -> tuple[Naturalist, Report]:
    if not naturalist.lamp.owned or naturalist.lamp.broken:
        raise Refused(why_lamp_unusable(naturalist.lamp))
    changed, effects = _with_lamp(naturalist, broken=True, lit=False)
    blindness = Report([], {"rounds": changed.blind_rounds})
    if params.blinds:
        changed, blindness = blind(changed, None, context)
    return changed, Report([_("The lamp breaks."), *effects, *blindness.lines], blindness.facts)


def _suggested_durations(naturalist: Naturalist) -> list[tuple[int, Text]]:
    return [(minutes, duration(minutes)) for minutes in (10, 30, 60, 120, 240, 480)]


class PassTime(Params):
    minutes: int = count(_("Minutes"), REQUIRED, suggest=_suggested_durations)


def pass_time(naturalist: Naturalist, params: PassTime, context: ActionContext) -> tuple[Naturalist, Report]:
    before, time = naturalist.lamp.minutes_left, duration(params.minutes)
    if not lamp_shining(naturalist).value:
        line = _("Time passes: {time}. No lamp is shining.", time=time)
        return naturalist, Report([line], {"minutes_left": before})
    left = max(0, before - params.minutes)
    changed, effects = _with_lamp(naturalist, minutes_left=left, lit=left > 0)
    lines: list[Text] = [
        _(
            "Time passes: {time}. Lamp {before} → {after}.",
            time=time,
            before=duration(before),
            after=duration(left),
        )
    ]
    if not left:
        lines.append(_("The lamp has run out."))
    return changed, Report([*lines, *effects], {"minutes_left": left})


ACTIONS: tuple[Action[Naturalist], ...] = (
    Action("light_lamp", _("Light the lamp"), NoParams, light_lamp, topic=Topic.GOODS),
    Action("put_out_lamp", _("Put out the lamp"), NoParams, put_out_lamp, topic=Topic.GOODS),
    Action(
        "pass_time",
        _("Let time pass"),
        PassTime,
        pass_time,
        _("Runs the lit lamp down."),
        amount="minutes",
        topic=Topic.TIME,
    ),
    Action(
        "break_lamp",
        _("Break the lamp"),
        BreakLamp,
        break_lamp,
        _("After a critical failure."),
        topic=Topic.GOODS,
    ),
)
