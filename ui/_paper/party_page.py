"""The GM's page: everyone's health and key values, with room for initiative. It holds no secret."""

from collections.abc import Mapping

from rules._core import engine
from rules._core.registry import game_info
from rules._core.report_text import gauge_text, state_name
from rules._core.text import Text, _, joined
from rules._party.columns import column_text
from rules._party.loaded_party import LoadedParty, Participant
from ui._fonts import Face
from ui._language import translate
from ui._paper.arranging import section, stack, words
from ui._paper.blocks import prose
from ui._paper.book import Job, Leaf, leaves
from ui._paper.layout import Ornament, Page
from ui._paper.lettering import GREY, Pen
from ui._paper.tables import Column, grid

_ACCENT = "#5b4636"
_ROOMY_PARTY = 10


def party_leaves(loaded: LoadedParty, problems: Mapping[str, Text], job: Job) -> list[Leaf]:
    party = loaded.party
    page = Page(None, party, "filled", Ornament(Face.CINZEL), _ACCENT)
    roomy = len(party.members) <= _ROOMY_PARTY
    rows = [
        _row(loaded, participant, job, "\n" if roomy else " · ")
        for participant in loaded.participants(loaded.members)
    ]
    rows += [
        ["", each.name, _("Its file cannot be read."), "", ""]
        for each in party.members
        if each.id in problems
    ]
    columns = [
        Column(_("Initiative"), 40),
        Column(_("Character"), 3),
        Column(_("Health"), 3),
        Column(_("Key values"), 3),
        Column(_("States"), 2.5),
    ]
    foes = [Column(_("Initiative"), 40), Column(_("Name"), 2), Column(_("Health"), 2), Column(_("Notes"), 3)]
    content = stack(
        stack(
            words(_("The GM's page"), Pen(Face.CINZEL, 9, GREY)),
            words(party.title, Pen(Face.CINZEL, 20, _ACCENT)),
            gap=1,
        ),
        section(_("Members"), grid(columns, rows, spare=0, grows=False, row_height=19 if roomy else 14)),
        section(_("Foes"), grid(foes, [], spare=2)) if roomy else None,
        section(_("Notes"), prose("", lines=1)) if roomy else None,
    )
    return leaves(page, content, stack(), translate(party.title), job)


def _row(loaded: LoadedParty, participant: Participant, job: Job, separator: str) -> list[Text]:
    character, summary = participant.character, participant.game.summary(participant.character)
    player = "" if "player" in job.without else character.player
    chosen = [
        column_text(column, participant)
        for column in loaded.party.columns
        if column.game == participant.game.id
    ]
    return [
        "",
        joined(
            [character.title, joined([player, game_info(participant.game.id).short_title], " · ")], separator
        ),
        joined(map(gauge_text, summary.gauges), separator),
        joined((joined(pair, " ") for pair in [*summary.figures, *chosen]), separator),
        joined(map(state_name, engine.states_of(participant.game, character))),
    ]
