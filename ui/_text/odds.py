"""Odds in words. It needs no Qt."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from rules._dice.dice import Check, Outcome, dice_text
from rules._model.text import signed
from ui._language import percent, tr, translate
from ui._text.sheet import labelled


def pool_text(check: Check[object]) -> str:
    pool = translate(check.formula) or dice_text(check.pool) or tr("No dice")
    return f"{pool} {signed(check.bonus.value)}" if check.bonus and check.bonus.value else pool


def odds_lines(odds: Mapping[Any, Fraction]) -> list[str]:
    return [labelled(each, f"{percent(chance)} ({chance})") for each, chance in odds.items()]


def chance_of_success(odds: Mapping[Any, Fraction]) -> Fraction | None:
    """None for a roll that neither succeeds nor fails."""
    good = [p for each, p in odds.items() if isinstance(each, Outcome) and each.tone in ("good", "great")]
    return sum(good, Fraction()) if good else None
