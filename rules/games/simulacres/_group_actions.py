"""Actions that the GM's board applies to several characters."""

from rules._core.actions import Cast, NoParams, Report
from rules._core.table import Table
from rules._core.text import Text, joined
from rules.games.simulacres._character import Adventurer
from rules.games.simulacres._conditions import is_helpless
from rules.games.simulacres._enums import _
from rules.games.simulacres._healing import Heal, heal
from rules.games.simulacres._reports import ruling_line
from rules.games.simulacres._turns import NEW_GAME, BetweenGames, between_games


def treat(cast: Cast[Adventurer], params: Heal, table: Table) -> tuple[Cast[Adventurer], Report]:
    healer, patient = cast.characters
    if healer.dead:
        table.forbid(_("{name} is in no state to give care.", name=healer.title))
    elif is_helpless(healer):
        table.forbid(ruling_line(_("In a coma or unconscious, {name} cannot give care", name=healer.title)))
    if not healer.facts(params.track).can_treat:
        table.forbid(
            _("{name} has no faculty to treat {track}.", name=healer.title, track=params.track.short)
        )
    healed, report = heal(patient, params, table)
    opening = _("{healer} treats {patient}.", healer=healer.title, patient=patient.title)
    return cast._replace(characters=(healer, healed)), report._replace(lines=[opening, *report.lines])


def next_game(cast: Cast[Adventurer], params: NoParams, table: Table) -> tuple[Cast[Adventurer], Report]:
    """The same for all the living at once."""
    everyone, lines = [], list[Text]([NEW_GAME])
    for character in cast.characters:
        if character.dead:
            everyone.append(character)
            continue
        after, report = between_games(character, BetweenGames(), table)
        everyone.append(after)
        if changed := report.lines[1:]:
            lines.append(_("{name}: {changes}", name=character.title, changes=joined(changed, " ")))
    return cast._replace(characters=tuple(everyone)), Report(lines)
