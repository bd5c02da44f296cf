"""Actions that the GM's board applies to several characters."""

from rules._core.actions import NoParams, Participants, Report
from rules._core.context import ActionContext
from rules._model.fields import Params, choice, count, number
from rules._model.text import Text, joined
from rules._model.values import ruling_line
from rules.games.simulacres import _derived
from rules.games.simulacres._character import Adventurer
from rules.games.simulacres._conditions import is_helpless, require_able_to_act, require_track
from rules.games.simulacres._damage import Damage, damage
from rules.games.simulacres._dice import CheckOutcome, roll_check
from rules.games.simulacres._enums import Track, _
from rules.games.simulacres._healing import Heal, heal
from rules.games.simulacres._turns import NEW_GAME, BetweenGames, between_games


def treat(
    participants: Participants[Adventurer], params: Heal, context: ActionContext
) -> tuple[Participants[Adventurer], Report]:
    healer, patient = participants.characters
    if is_helpless(healer):
        context.forbid(ruling_line(_("In a coma or unconscious, {name} cannot give care", name=healer.title)))
    if not healer.facts(params.track).can_treat:
        context.forbid(
            _("{name} has no faculty to treat {track}.", name=healer.title, track=params.track.short)
        )
    healed, report = heal(patient, params, context)
    opening = _("{healer} treats {patient}.", healer=healer.title, patient=patient.title)
    return participants._replace(characters=(healer, healed)), report._replace(lines=[opening, *report.lines])


ATTACK_RULING = ruling_line(_("An attack is a test of Body + Action, and a success lays a marker"))


class Attack(Params):
    modifier: int = number(_("Modifier"), signed=True)
    track: Track = choice(_("Track"), Track.PV)
    amount: int = count(_("Markers"), 1, low=1)


def attack(
    participants: Participants[Adventurer], params: Attack, context: ActionContext
) -> tuple[Participants[Adventurer], Report]:
    attacker, target = participants.characters
    require_able_to_act(attacker, context)
    require_track(target, params.track)
    bonus = _derived.attack(attacker)
    report = roll_check(attacker, bonus.label, bonus.terms, params.modifier, context)[1]
    lines = list(report.lines)
    if report.outcome is CheckOutcome.SUCCESS:
        target, blow = damage(target, Damage(track=params.track, amount=params.amount), context)
        lines.append(_("{name}: {changes}", name=target.title, changes=joined(blow.lines, " ")))
    return participants._replace(characters=(attacker, target)), report._replace(
        lines=[*lines, ATTACK_RULING], hit_by=0 if report.outcome is CheckOutcome.SUCCESS else None
    )


def next_game(
    participants: Participants[Adventurer], params: NoParams, context: ActionContext
) -> tuple[Participants[Adventurer], Report]:
    everyone, lines = [], list[Text]([NEW_GAME])
    for character in participants.characters:
        after, report = between_games(character, BetweenGames(), context)
        everyone.append(after)
        if changed := report.lines[1:]:
            lines.append(_("{name}: {changes}", name=character.title, changes=joined(changed, " ")))
    return participants._replace(characters=tuple(everyone)), Report(lines)
