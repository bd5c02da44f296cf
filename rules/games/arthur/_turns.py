"""The end of a scene, a day or an evening. The game has no initiative."""

from rules._core.actions import FollowUp, NoParams, Report
from rules._core.context import ActionContext
from rules._model.values import ruling_line
from rules.games.arthur._character import Hero
from rules.games.arthur._enums import Gift, _
from rules.games.arthur._healing import regain


def end_scene(hero: Hero, params: NoParams, context: ActionContext) -> tuple[Hero, Report]:
    back = [_("{asset} can be used again.", asset=asset.title) for asset in hero.assets if asset.sacrificed]
    changed = hero.replace(assets=[asset.replace(sacrificed=False) for asset in hero.assets])
    return changed, Report([_("The scene ends."), *back])


def night_passes(hero: Hero, params: NoParams, context: ActionContext) -> tuple[Hero, Report]:
    rested, report = end_scene(hero, params, context)
    lines = list(report.lines[1:])
    if hero.gifts.prouesse.spent:
        gain = regain(rested, Gift.PROUESSE, 1)
        rested, lines = gain.hero, [*lines, gain.line, ruling_line(_("A night counts as one scene of rest"))]
    return rested, Report(lines or [_("A quiet night.")])


def end_evening(hero: Hero, params: NoParams, context: ActionContext) -> tuple[Hero, Report]:
    rested, report = end_scene(hero, params, context)
    advance = FollowUp(_("{name}: advance after a Dilemma", name=hero.title), "advance")
    lines = [*report.lines[1:], _("If the Quest is over, a Dilemma faced can raise a Gift.")]
    return rested, Report(lines, follow_ups=[advance])
