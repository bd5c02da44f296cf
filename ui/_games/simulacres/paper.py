"""Simulacres' sheet on paper."""

from rules._model.text import Catalogue, Text
from rules.games.simulacres._enums import TRACKS, Coin, Track
from ui._fonts import Face
from ui._games.simulacres.paper_cards import item_cards, talent_cards
from ui._games.simulacres.paper_mat import mat
from ui._games.simulacres.paper_ornament import ORNAMENT, emblem
from ui._paper.blocks import SMALL, fields, picture, rules_box, states, title
from ui._paper.containers import beside, drawn, section, stack, words
from ui._paper.layout import Block, PageContext, Paper, PaperSection, Value
from ui._paper.tables import GridColumn, grid, with_effects
from ui._paper.text_style import TextStyle
from ui._paper.tracks import tick

_ = Catalogue("simulacres")


def _heading(page: PageContext, text: Text, *values: Value) -> Block:
    name = words(text, TextStyle(Face.STRONG, 10.5, page.accent))
    return beside(name, fields(*values, across=len(values)), widths=(1, 230))


def _magic(page: PageContext) -> Block:
    energy = [
        GridColumn(_("Name"), name="name"),
        GridColumn(_("Level"), 27, "centre", name="level"),
        GridColumn(_("Text"), 2.9, name="text"),
    ]
    spell = [
        GridColumn(_("Name"), name="name"),
        GridColumn(_("Energy"), 36, name="energy"),
        GridColumn(_("Cost"), 25, name="cost"),
        GridColumn(_("Text"), 2.3, name="text"),
    ]
    energies = [(each.name, str(each.level), each.text) for each in page.character.energies]
    spells = [(each.name, each.energy, each.cost, each.text) for each in page.character.spells]
    return beside(
        section(page.label("energies"), grid(energy, energies, spare=1, blank_rows=3, path="energies")),
        section(
            page.label("spells"),
            with_effects(page, "spells", grid(spell, spells, spare=1, blank_rows=3, path="spells")),
        ),
        widths=(193, 1),
        gap=5,
    )


def _play(page: PageContext) -> Block:
    assert page.game
    player = [] if "player" in page.without else [page.value("player")]
    identity = stack(
        beside(drawn(42, emblem), title(), widths=(50, 1)),
        stack(fields(page.value("regne"), *player, across=2), fields(page.value("faculty")), gap=0),
        gap=3,
    )
    note = _(
        "In the grid, each box is component + means. Take away 1 for each crossed point of that component."
    )
    coins = [page.value(f"coins.{coin}", in_play=True) for coin in Coin]
    points = page.value("adventure_points", in_play=True)
    return stack(
        beside(identity, picture(height=74), widths=(1, 64), gap=10),
        stack(mat, words(note, SMALL), states(page), gap=0),
        stack(_heading(page, page.label("items"), *coins), item_cards(page), gap=2),
        stack(_heading(page, page.label("talents"), points), talent_cards(page), gap=2),
        _magic(page),
        rules_box(page, page.game.reminder[:4]),
        gap=5,
    )


def _health(page: PageContext) -> Block:
    def track_column(track: Track) -> Block:
        ticks = (
            tick(page.label(f"tracks.{track}.{flag}"), page.get(f"tracks.{track}.{flag}"))
            for flag in ("can_treat", "lacking")
        )
        return stack(words(track.label, TextStyle(Face.STRONG, 9, TRACKS[track].colour)), *ticks, gap=0)

    assert page.game
    state_tests = [page.value(f"derived.{path}", in_play=True) for path in ("survival", "wake")]
    inn, benefits = page.game.reminder[4]
    return section(
        _("Health"),
        beside(*map(track_column, Track)),
        fields(*state_tests, page.value("talents_to_buy", in_play=True), across=3),
        beside(
            words(inn, TextStyle(Face.STRONG, 8, page.accent)),
            words(benefits, TextStyle(size=8)),
            widths=(32, 1),
        ),
    )


def _madness(page: PageContext) -> Block:
    dice = Value(_("Dice"), f"{page.character.folie_dice}D{page.character.folie_faces}")
    columns = [
        GridColumn(_("From"), 28, "centre"),
        GridColumn(_("To"), 28, "centre"),
        GridColumn(_("Behaviour")),
        GridColumn(_("Ends the madness"), 74, "centre"),
    ]
    rows = [
        (str(each.lowest), "" if each.highest is None else str(each.highest), each.name, "✓" * each.cures)
        for each in page.character.folies
    ]
    entries = grid(columns, rows, blank_rows=8, grows=False)
    return section(page.label("folies"), beside(fields(dice), words(""), widths=(90, 1)), entries)


PAPER = Paper(
    ORNAMENT,
    _play,
    [PaperSection("health", _("Health"), _health), PaperSection("madness", _("Madness table"), _madness)],
)
