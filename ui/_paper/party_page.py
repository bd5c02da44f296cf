"""The GM's page: everyone's health and key values, with room for initiative and foes. It holds no secret."""

from collections.abc import Mapping, Sequence

from rules._core import engine
from rules._core.report_text import gauge_text, state_name
from rules._model.text import Text, _, joined
from rules._party.columns import applies, column_text
from rules._party.loaded_party import LoadedParty, Participant
from ui._fonts import Face
from ui._language import translate
from ui._paper.containers import section, stack, words
from ui._paper.layout import Block, Ornament, PageContext
from ui._paper.pagination import PrintedPage, PrintOptions, printed_pages
from ui._paper.stat_cards import stat_card, two_by_two
from ui._paper.tables import GridColumn, grid
from ui._paper.text_style import GREY, TextStyle
from ui._text.chronicle import shared_text

ACCENT = "#5b4636"
_ROOMY_PARTY, _MOST_CARDS = 10, 6


def heading(kind: Text, title: Text) -> Block:
    return stack(
        words(kind, TextStyle(Face.CINZEL, 9, GREY)), words(title, TextStyle(Face.CINZEL, 20, ACCENT)), gap=1
    )


def party_pages(
    loaded: LoadedParty, ids: Sequence[str], problems: Mapping[str, Text], job: PrintOptions
) -> list[PrintedPage]:
    party = loaded.party
    page = PageContext(None, party, "filled", Ornament(Face.CINZEL), ACCENT)
    roomy = len(party.members) <= _ROOMY_PARTY
    rows = [
        _row(loaded, participant, job, "\n" if roomy else " · ") for participant in loaded.participants(ids)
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
    used = [at for at in range(len(columns)) if not at or any(translate(row[at]) for row in rows)]
    members = grid(
        [columns[at] for at in used],
        ([row[at] for at in used] for row in rows),
        spare=0,
        grows=False,
        row_height=19 if roomy else 14,
    )
    common = [
        *(joined([each.name, each.value], " ") for each in party.counters),
        *(joined([each.name, f"×{each.quantity}"], " ") for each in party.loot),
        *filter(None, map(shared_text, party.games)),
    ]
    content = stack(
        heading(_("The GM's page"), party.title),
        section(_("Members"), members) if rows else None,
        section(_("In common"), words(joined(common, " · "))) if common else None,
        two_by_two([stat_card(each.character, "") for each in loaded.participants(ids)])
        if len(rows) <= _MOST_CARDS
        else None,
        section(_("Foes"), grid([columns[0], GridColumn(_("Name"), 3), *columns[2:]], [], spare=3)),
    )
    return printed_pages(page, content, stack(), translate(party.title), job)


def _row(loaded: LoadedParty, participant: Participant, job: PrintOptions, separator: str) -> list[Text]:
    character, summary = participant.character, participant.game.summary(participant.character)
    player = "" if "player" in job.without else character.player
    chosen = [
        column_text(column, participant) for column in loaded.party.columns if applies(column, participant)
    ]
    return [
        "",
        joined([character.title, joined([player, participant.game.info.short_title], " · ")], separator),
        joined(map(gauge_text, summary.gauges), separator),
        joined((joined(pair, " ") for pair in [*summary.figures, *chosen]), separator),
        joined(map(state_name, engine.states_of(participant.game, character))),
    ]
