"""Puts a forecast into words. It needs no Qt."""

from fractions import Fraction

from rules._model.text import Text, _, joined
from rules._play.forecast import MOST_ROUNDS, Forecast

TACTIC = _(
    "Everyone makes their best attack at a random enemy, who makes its best reaction. "
    "Nobody heals, flees or uses a power, and whoever falls stays down."
)
_PLAIN_SHARES = sorted({Fraction(times, among) for among in (2, 3, 4, 5, 10) for times in range(1, among)})
_RARE = Fraction(1, 20)


def headline(forecast: Forecast) -> Text:
    """Name only those who fall one time in twenty or more, the likeliest first."""
    share = Fraction(forecast.wins, forecast.fights)
    if share < _RARE / 2 or share > 1 - _RARE / 2:
        victory = _("Victory is all but certain") if share > _RARE else _("Victory is all but out of reach")
    else:
        victory = _("Victory {often}", often=_how_often(share))
    likeliest = sorted(forecast.falls, key=lambda each: -each[1])
    falls = [
        _("{name} falls {often}", name=name, often=_how_often(Fraction(count, forecast.fights)))
        for name, count in likeliest
        if count >= forecast.fights * _RARE
    ]
    rounds = _.plural("{count} round", "{count} rounds", forecast.rounds)
    return joined([victory, rounds, *(falls or [_("hardly anyone falls")])], " · ")


def method(forecast: Forecast) -> Text:
    estimate = _(
        "An estimate from {count} fights: {percent}% are won, give or take {margin} points.",
        count=forecast.fights,
        percent=round(100 * forecast.wins / forecast.fights),
        margin=max(2, round(100 * forecast.margin)),
    )
    undecided = _(
        "Still undecided after {rounds} rounds: {count}.", rounds=MOST_ROUNDS, count=forecast.undecided
    )
    return joined([estimate, undecided if forecast.undecided else "", TACTIC], " ")


def _how_often(share: Fraction) -> Text:
    if share > 1 - _RARE / 2:
        return _("nearly every time")
    nearest = min([_RARE, *_PLAIN_SHARES, 1 - _RARE], key=lambda each: abs(each - share))
    return _.plural(
        "{count} time in {among}", "{count} times in {among}", nearest.numerator, among=nearest.denominator
    )
