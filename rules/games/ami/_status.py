"""A character's states, warnings, what is left to do, and its summary."""

from collections.abc import Iterable, Iterator

from rules._core.actions import FollowUp
from rules._core.game import Gauge, Notice, State, Summary
from rules._model.parsing import search_key
from rules._model.text import Catalogue, Text, joined, plain, signed
from rules.games.ami import _rulings as rulings
from rules.games.ami._advancement import needs_rank, qualifying
from rules.games.ami._character import Explorer
from rules.games.ami._combat import total_armour
from rules.games.ami._conditions import deals_damage, period_of
from rules.games.ami._derived import language_slots, speciality_slots, wound_malus
from rules.games.ami._enums import FreeLanguage, Peril, Reserve
from rules.games.ami._lookup import exposure_title
from rules.games.ami._potential import Potential
from rules.games.ami._rows import Exposure
from rules.games.ami._talents import Domain, Talent

_ = Catalogue("ami")

BRASS = "#8a6a1c"
RESERVE_POINTS = 2
# The text has no rule for a new character's talents: these two are ours.
TALENT_POINTS, _LIKELY_RANKS = 30, range(-8, 17)


def _exposure_state(row: Exposure) -> State:
    hints: list[Text] = []
    if deals_damage(row):
        hints.append(period_of(row).label)
        if row.kind is not Peril.VIRULENT and row.fatigue != Potential():
            hints.append(joined([_("Fatigue"), str(row.fatigue.roll)], " "))
        if row.kind is not Peril.PRESSURE and row.wounds != Potential():
            hints.append(joined([_("Wounds"), str(row.wounds.roll)], " "))
        if row.kind is Peril.PRESSURE and row.malus:
            hints.append(joined([_("Physical malus"), signed(-abs(row.malus))], " "))
    if row.affected:
        hints.append(row.side_effect or _("Side effect"))
    turns = max(1, row.wounds.dice) if row.kind is Peril.VIRULENT and row.escaped else None
    remedy = FollowUp(_("End an exposure"), "end_exposure", {"exposure": row.id})
    return State(
        f"exposure:{row.id}", exposure_title(row), joined(hints, " · "), turns, remedy=remedy, cure=remedy
    )


def states(explorer: Explorer) -> Iterator[State]:
    if explorer.dead:
        yield State("dead", _("Dead"), grave=True, is_death=True)
        return
    if explorer.dying:
        hint = _("Cannot act, and dies in ten minutes unless Wounds are brought back above 0.")
        hint = joined([hint, rulings.CARE_IN_TIME], " ")
        yield State(
            "dying",
            _("Dying"),
            hint,
            grave=True,
            remedy=FollowUp(_("Receive treatment"), "heal"),
            worsens=FollowUp(_("Die"), "die"),
        )
    if explorer.knocked_out:
        hint = _("For 3D6 minutes. Any further Fatigue becomes Wounds.")
        yield State(
            "knocked_out", _("Knocked out"), hint, grave=True, remedy=FollowUp(_("Come round"), "come_round")
        )
    if explorer.dejected:
        remedy = FollowUp(_("Regain Morale"), "regain_morale", {"amount": 1 - explorer.morale.current})
        yield State("dejected", _("Dejected"), _("Dejection: −2 on all tests, no reserves."), remedy=remedy)
    yield from map(_exposure_state, explorer.exposures)


def _distinct(names: Iterable[str], free: Iterable[str] = ()) -> int:
    return len(set(map(search_key, names)) - {"", *map(search_key, free)})


def free_languages(explorer: Explorer) -> dict[str, list[str]]:
    return {"languages": [explorer.native_language, FreeLanguage.ENGLISH]}


def languages_known(explorer: Explorer) -> int:
    return _distinct(explorer.languages, ("anglais", "english", explorer.native_language))


def talent_points_left(explorer: Explorer) -> int:
    return TALENT_POINTS - sum(explorer.potential(talent).rank for talent in Talent)


def reserve_points(explorer: Explorer) -> int:
    return sum(explorer.reserve(reserve).max for reserve in Reserve)


def warnings(explorer: Explorer) -> Iterator[Notice]:
    if (known := languages_known(explorer)) > (slots := language_slots(explorer).value):
        text = _("Too many languages: {known}, where Linguistics allows {slots}.", known=known, slots=slots)
        yield Notice("too_many_languages", text, "languages")
    if (known := _distinct(explorer.specialities)) > (slots := speciality_slots(explorer).value):
        text = _("Too many specialities: {known}, where Fighting allows {slots}.", known=known, slots=slots)
        yield Notice("too_many_specialities", text, "specialities")
    if (points := reserve_points(explorer)) > RESERVE_POINTS:
        text = _("The reserves hold {points} points, where the game gives 2.", points=points)
        yield Notice("too_many_reserve_points", text, "reserves")
    for reserve in Reserve:
        if explorer.reserve(reserve).left > explorer.reserve(reserve).max:
            text = _("{what} is above its maximum.", what=reserve)
            yield Notice(f"{reserve}_above_max", text, f"reserves.{reserve}.left")
    if explorer.morale.current > explorer.morale.max:
        yield Notice(
            "morale_above_max", _("{what} is above its maximum.", what=_("Morale")), "morale.current"
        )
    if explorer.fatigue.left < 0:
        yield Notice(
            "fatigue_overdrawn", _("Fatigue lost beyond the maximum should be Wounds."), "fatigue.lost"
        )
    for talent in Talent:
        if explorer.potential(talent).rank not in _LIKELY_RANKS:
            text = _(
                "{talent} {potential} is far from the usual −2 to +2D6. Is it a slip?",
                talent=talent,
                potential=explorer.potential(talent),
            )
            yield Notice(f"unlikely_{talent}", text, f"talents.{talent}")
    unfit = [row for row in explorer.ouvrages if row.talents and not qualifying(explorer, row)]
    if unfit:
        yield Notice("ouvrage_needs_rank", joined(map(needs_rank, unfit), " "), "ouvrages")


def todo(explorer: Explorer) -> Iterator[Notice]:
    for path, text in (
        ("occupation", _("Choose an occupation")),
        ("culture", _("Choose a culture")),
        ("native_language", _("Choose a native language")),
    ):
        if not getattr(explorer, path).strip():
            yield Notice(path, text, path)
    if (left := talent_points_left(explorer)) > 0:
        text = _.plural(
            "Talents: {count} point of the 30 we suggest",
            "Talents: {count} points of the 30 we suggest",
            left,
        )
        yield Notice("talents", text, "talents")
    if (left := RESERVE_POINTS - reserve_points(explorer)) > 0:
        text = _.plural("Place {count} point in your reserves", "Place {count} points in your reserves", left)
        yield Notice("reserves", text, "reserves.heroisme.max")
    elif not any(explorer.reserve(reserve).left for reserve in Reserve):
        yield Notice("fill_reserves", _("Fill your reserves, with New scenario"), "reserves")
    if (left := language_slots(explorer).value - languages_known(explorer)) > 0:
        yield Notice(
            "languages", _.plural("Choose {count} language", "Choose {count} languages", left), "languages"
        )
    if (left := speciality_slots(explorer).value - _distinct(explorer.specialities)) > 0:
        text = _.plural("Choose {count} combat speciality", "Choose {count} combat specialities", left)
        yield Notice("specialities", text, "specialities")


def summary(explorer: Explorer) -> Summary:
    gauges = (
        Gauge(
            _("Fatigue"),
            explorer.fatigue.left,
            explorer.fatigue.max,
            colour=BRASS,
            vital=True,
            path="fatigue.lost",
        ),
        Gauge(_("Wounds"), explorer.wounds.left, explorer.wounds.max, vital=True, path="wounds.lost"),
        Gauge(_("Morale"), explorer.morale.current, explorer.morale.max, path="morale.current"),
    )
    figures = (
        (_("Malus"), wound_malus(explorer).shown),
        (_("Threshold"), plain(explorer.threshold)),
        (_("Protection"), total_armour(explorer)),
    )
    recap: list[Text] = []
    if unspent := [joined([each, explorer.xp_in(each)], " ") for each in Domain if explorer.xp_in(each)]:
        recap.append(_("Unspent XP: {points}.", points=joined(unspent)))
    if held := [joined([each, left], " ") for each in Reserve if (left := explorer.reserve(each).left)]:
        recap.append(_("Reserves left: {points}.", points=joined(held)))
    if explorer.wounds.lost >= 5 and not explorer.dead:
        recap.append(_("Untreated, the Wounds worsen by 1D6 a day."))
    return Summary(joined([explorer.occupation, explorer.culture], " · "), gauges, figures, recap)
