"""The command that rolls dice without a file: roll."""

import random
import sys
from argparse import Namespace
from fractions import Fraction
from typing import Any

from desktop._storage.file_format import as_json
from rules._core.context import ActionContext, DiceSource, RandomDice, TypedDice
from rules._core.report_text import faces_text
from rules._dice.dice import Check
from rules._dice.expressions import Expression
from rules._dice.notation import parse_dice
from rules._dice.odds import odds_of
from rules._model.errors import Invalid, Misuse
from rules._model.text import _
from ui._language import percent, tr, translate
from ui._text.sheet import labelled


def run_roll(arguments: Namespace) -> None:
    if arguments.odds and arguments.dice is not None:
        raise Misuse(_("Give either --dice or --odds."))
    try:
        expression = parse_dice(" ".join(word.strip() for word in arguments.expression))
    except Invalid as error:
        raise Misuse(error.message) from None
    if arguments.odds:
        print_odds(expression, in_json=arguments.json)
        return
    context = ActionContext(dice_source(arguments.dice))
    total = context.total("", expression)
    context.dice.finish()
    if arguments.json:
        print(as_json({"total": total}))
    else:
        result = tr("{dice} = {total}", dice=str(expression), total=total)
        print(*filter(None, [faces_text(context.rolled), result]), sep="\n")
    _print_notes(expression, in_json=arguments.json)


def dice_source(typed: str | None) -> DiceSource:
    return RandomDice(random.randint) if typed is None else TypedDice(typed)


def print_odds(roll: Check[Any] | Expression, *, in_json: bool) -> None:
    odds: dict[Any, Fraction] = odds_of(roll) if isinstance(roll, Expression) else roll.odds()
    if in_json:
        print(as_json({"outcomes": {str(outcome): str(chance) for outcome, chance in odds.items()}}))
    else:
        print(*(labelled(each, f"{percent(chance)} ({chance})") for each, chance in odds.items()), sep="\n")
    if isinstance(roll, Expression):
        _print_notes(roll, in_json=in_json)


def _print_notes(expression: Expression, *, in_json: bool) -> None:
    for note in expression.notes:
        print(translate(note), file=sys.stderr if in_json else sys.stdout)
