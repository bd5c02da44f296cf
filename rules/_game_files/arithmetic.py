"""Writes out a formula that has been played: 2D6 (7) + Force (2) − Défense (3) = 6."""

from rules._dice.expressions import Expression
from rules._game_files.evaluation import Formula, Situation
from rules._game_files.pools import expression_of
from rules._model.text import Text, _, joined, plain


def arithmetic(formula: Formula, total: int, situation: Situation) -> Text:
    """Terms that add nothing are left out, unless they are dice."""
    parts: list[Text] = []
    for at, ((sign, each), term) in enumerate(
        zip(formula.signed_terms, formula.explained(situation), strict=True)
    ):
        dice = expression_of(each.dice[-1].pool, situation) if each.only_dice else None
        if term.amount or (each.dice and dice != Expression()) or not (at or each.only_dice):
            label = str(dice) if dice and dice.parts else term.label
            operator = "−" if sign < 0 else "+" if parts else ""
            parts.append(joined([operator, label, f"({plain(sign * term.amount)})"], "\u00a0"))
    if len(parts) == 1:
        return parts[0]
    return joined([joined(parts, " ") if parts else _("No dice"), f"=\u00a0{plain(total)}"], " ")
