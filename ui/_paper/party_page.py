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
from ui._paper.blocks import prose
from ui._paper.containers import section, stack, words
from ui._paper.layout import Ornament, PageContext
from ui._paper.pagination import PrintedPage, PrintOptions, printed_pages
from ui._paper.tables import GridColumn, grid
from ui._paper.text_style import GREY, TextStyle

_ACCENT = "#5b4636"
_ROOMY_PARTY = 10


def party_pages(loaded: LoadedParty, problems: Mapping[str, Text], job: PrintOptions) -> list[PrintedPage]:
    party = loaded.party
    page = PageContext(None, party, "filled", Ornament(Face.CINZEL), _ACCENT)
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
        GridColumn(_("Initiative"), 40),
        GridColumn(_("Character"), 3),
        GridColumn(_("Health"), 3),
        GridColumn(_("Key values"), 3),
        GridColumn(_("States"), 2.5),
    ]
    foes = [
        GridColumn(_("Initiative"), 40),
        GridColumn(_("Name"), 2),
        GridColumn(_("Health"), 2),
        GridColumn(_("Notes"), 3),
    ]
    content = stack(
        stack(
            words(_("The GM's page"), TextStyle(Face.CINZEL, 9, GREY)),
            words(party.title, TextStyle(Face.CINZEL, 20, _ACCENT)),
            gap=1,
        ),
        section(_("Members"), grid(columns, rows, spare=0, grows=False, row_height=19 if roomy else 14)),
        section(_("Foes"), grid(foes, [], spare=2)) if roomy else None,
        section(_("Notes"), prose("", lines=1)) if roomy else None,
    )
    return printed_pages(page, content, stack(), translate(party.title), job)


def _row(loaded: LoadedParty, participant: Participant, job: PrintOptions, separator: str) -> list[Text]:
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
