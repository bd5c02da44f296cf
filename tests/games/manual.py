"""The game that the authors' manual builds, and ways to play it."""

import re
from pathlib import Path

from rules._core import engine
from rules._core.actions import Participants
from rules._core.context import ActionContext, TypedDice
from rules._registry import compiled
from ui._language import translate

_DOCS = Path(__file__).parents[2] / "docs" / "fr"
MANUAL = "\n".join(
    (_DOCS / f"{each}.md").read_text("utf-8") for each in ("ecrire-un-jeu", "reference-des-jeux")
)
FIRST, *ADDED = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
WHOLE = "\n".join([FIRST, *ADDED])
OLD = (Path(__file__).parent / "corsaires_format_1.toml").read_text("utf-8")


def corsaires(more=""):
    return compiled(f"{WHOLE}\n{more}")


def play(game, action, character, dice="", **params):
    context = ActionContext(TypedDice(dice))
    result = engine.perform(engine.action_named(game, action), character, params, context)
    context.dice.finish()
    return result


def play_on(game, action, characters, dice="", **params):
    rule, context = (
        next(each for each in game.group_actions if each.id == action),
        ActionContext(TypedDice(dice)),
    )
    after, report = engine.perform_group(
        rule, Participants(tuple(characters), game.shared()), params, context
    )
    context.dice.finish()
    return after, report


def first_roll(game, action, character, **params):
    return engine.dry_run(
        lambda context: engine.perform(engine.action_named(game, action), character, params, context)
    ).roll


def told(report):
    return " ".join(map(translate, report.lines))
