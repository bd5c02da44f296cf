"""The end of a scene. The game has no initiative."""

from rules._core.actions import NoParams, Report
from rules._core.table import Table
from rules.games.arthur._character import Hero
from rules.games.arthur._enums import _


def end_scene(hero: Hero, params: NoParams, table: Table) -> tuple[Hero, Report]:
    back = [_("{asset} can be used again.", asset=asset.title) for asset in hero.assets if asset.sacrificed]
    changed = hero.but(assets=[asset.but(sacrificed=False) for asset in hero.assets])
    return changed, Report([_("The scene ends."), *back])
