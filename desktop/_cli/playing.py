"""The commands that play: do and odds."""

import random
from argparse import Namespace
from collections.abc import Mapping
from datetime import date
from fractions import Fraction
from typing import Any

from desktop._cli.editing import split_pairs, typed_value
from desktop._cli.files import held, read_file, save
from desktop._storage.file_format import as_json, character_in
from desktop._storage.lineage import new_row_id
from rules._core import engine
from rules._core.actions import Action
from rules._core.character import Character
from rules._core.context import ActionContext, FirstRoll, RandomDice, TypedDice
from rules._core.errors import Misuse
from rules._core.field_types import field_types_of
from rules._core.game import Game, game_of
from rules._core.report_text import faces_text, overruled_text
from rules._core.text import _
from ui._as_text import labelled
from ui._language import percent, translate


def run_do(arguments: Namespace) -> None:
    if arguments.action is None:
        _list_actions(game_of(character_in(arguments.file, read_file(arguments.file))), arguments.json)
        return
    dice = RandomDice(random.randint) if arguments.dice is None else TypedDice(arguments.dice)
    context = ActionContext(dice, today=date.today().isoformat(), new_id=new_row_id, anyway=arguments.anyway)
    with held(arguments.file, arguments.keep) as file:
        action, raw = _asked(game_of(before := character_in(arguments.file, file.known)), arguments)
        character, report = engine.perform(action, before, raw, context)
        dice.finish()
        save(file, character)
    if arguments.json:
        facts = {**report.facts, **({"outcome": report.outcome} if report.outcome else {})}
        follow_ups = [
            {"action": follow_up.action, "params": dict(follow_up.params)} for follow_up in report.follow_ups
        ]
        faces = [face for roll in context.rolled for face in roll.faces]
        print(as_json({"report": facts, "dice": faces, "offers": follow_ups}))
        return
    offered = (
        f"→ {labelled(follow_up.label, ' '.join([follow_up.action, *_words(follow_up.params)]))}"
        for follow_up in report.follow_ups
    )
    lines = map(
        translate,
        [overruled_text(context), faces_text(context.rolled), report.outcome or "", *report.lines, *offered],
    )
    print(*filter(None, lines), sep="\n")


def run_odds(arguments: Namespace) -> None:
    stored = read_file(arguments.file)
    action, raw = _asked(game_of(character := character_in(arguments.file, stored)), arguments)
    first = engine.dry_run(
        lambda context: engine.perform(action, character, raw, context), anyway=arguments.anyway
    )
    if not isinstance(first, FirstRoll):
        raise Misuse(_("“{action}” rolls no dice here, so it has no odds.", action=action.id))
    odds: Mapping[Any, Fraction] = first.roll.odds()
    if not odds:
        raise Misuse(_("There are too many totals to list their odds."))
    if arguments.json:
        print(as_json({"outcomes": {str(outcome): str(chance) for outcome, chance in odds.items()}}))
    else:
        print(*(labelled(each, f"{percent(chance)} ({chance})") for each, chance in odds.items()), sep="\n")


def _asked(game: Game[Character], arguments: Namespace) -> tuple[Action[Character], dict[str, object]]:
    action = engine.action_named(game, arguments.action)
    field_types = field_types_of(action.params)
    return action, {
        name: typed_value(field_types.get(name), text) for name, text in split_pairs(arguments.pairs)
    }


def _words(params: Mapping[str, object]) -> list[str]:
    return [f"{name}={as_json(value)}" for name, value in params.items()]


def _list_actions(game: Game[Character], in_json: bool) -> None:
    actions = engine.actions_of(game).values()
    if in_json:
        print(as_json({"actions": {action.id: list(field_types_of(action.params)) for action in actions}}))
        return
    for action in actions:
        names = (
            f"{name}=" if field_type.required else f"[{name}=]"
            for name, field_type in field_types_of(action.params).items()
        )
        print(" ".join([action.id, *names]), f"    {translate(action.label)}", sep="\n")
