"""The end of a scene. The game has no initiative."""

from rules._core.actions import NoParams, Report
from rules._core.context import ActionContext
from rules.games.arthur._character import Hero
from rules.games.arthur._enums import _


def end_scene(hero: Hero, params: NoParams, context: ActionContext) -> tuple[Hero, Report]:
    back = [_("{asset} can be used again.", asset=asset.title) for asset in hero.assets if asset.sacrificed]
    changed = hero.replace(assets=[asset.replace(sacrificed=False) for asset in hero.assets])
    return changed, Report([_("The scene ends."), *back])
