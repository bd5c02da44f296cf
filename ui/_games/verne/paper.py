"""Verne's sheet on paper."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from rules._model.text import Catalogue, Text, joined, plain
from rules.games.verne import _checks
from rules.games.verne._character import LAMP_MINUTES, Entry
from rules.games.verne._derived import USES_A_NIGHT, USES_A_SCENE
from rules.games.verne._dice import CheckSpec
from rules.games.verne._enums import Trait
from rules.games.verne._lamp import duration
from ui._fonts import Face
from ui._games.verne.paper_ornament import ORNAMENT, lamp_emblem, rose_emblem, strata_vignette
from ui._games.verne.paper_tables import equipment_table, talents_table, weapons_table
from ui._language import long_date
from ui._paper.blocks import SMALL, fields, picture, prose, rated, rules_box, states, tiles, title, written_in
from ui._paper.containers import beside, drawn, section, stack, words
from ui._paper.layout import Block, PageContext, Paper, PaperSection, Value
from ui._paper.text_style import GREY, TextStyle
from ui._paper.tracks import paint_pip, pips, tick, track
from ui._pips import Pip

_ = Catalogue("verne")

_CAPTION, _SCRIPT = TextStyle(Face.GARAMOND_ITALIC, 9, GREY), TextStyle(Face.GARAMOND_ITALIC, 11.5)
_FIGURE = TextStyle(Face.STRONG)
_BOX_MINUTES = 15
_FIRST_PAGE_RULES = 3  # tests, Avantage and combat


def _tick(page: PageContext, path: str, label: Text = "", *, in_play: bool = True) -> Block:
    return tick(label or page.label(path), page.get(path), in_play=in_play, path=path)


def _header(page: PageContext) -> Block:
    player = [] if "player" in page.without else [page.value("player")]
    identity = stack(
        fields(page.value("metier"), page.value("hobby"), across=2),
        beside(fields(*player), _tick(page, "guide", in_play=False), gap=8),
        gap=0,
    )
    middle = stack(title("centre", 24), identity, gap=5)
    return beside(picture(height=84), middle, drawn(84, rose_emblem), widths=(72, 1, 72), gap=10)


def _figures(page: PageContext) -> Block:
    health = page.character.health
    return beside(
        section(page.label("traits"), tiles(*(page.value(f"traits.{trait.value}") for trait in Trait))),
        section(
            _("Combat"),
            tiles(
                page.value("derived.defence"),
                page.value("derived.initiative"),
                page.value("derived.attack"),
            ),
        ),
        section(
            page.label("health"),
            track(_("Points"), health.current, health.max, blank_boxes=30, size=6.9, path="health.current"),
        ),
    )


def _hours(painter: QPainter, area: QRectF, page: PageContext) -> None:
    """A column of boxes for each hour, crossed from the left as the lamp burns."""
    lamp, across, down = page.character.lamp, LAMP_MINUTES // 60, 60 // _BOX_MINUTES
    burnt, pitch = (LAMP_MINUTES - lamp.minutes_left) // _BOX_MINUTES, area.width() / across
    fields = page.boxes("lamp.minutes_left", across * down, burnt, -_BOX_MINUTES) if lamp.owned else []
    for index in range(across * down):
        hour, part = divmod(index, down)
        box = QRectF(hour * pitch + (pitch - 7.5) / 2, 10.5 + part * 9, 7.5, 7.5)
        paint_pip(
            painter,
            box,
            Pip("crossed" if lamp.owned and index < burnt else "full", "square"),
            page,
            fields[index] if fields else None,
        )
    for hour in range(across):
        SMALL.draw(painter, str(across - hour), hour * pitch, 0, pitch, "centre")


def _lamp(page: PageContext) -> Block:
    lamp = page.character.lamp
    left = Value(_("Time left"), duration(lamp.minutes_left) if lamp.owned else "", in_play=True)
    if field := page.field("lamp.minutes_left"):
        left = left._replace(label=_("Minutes"), field=field)
    caption = words(_("One box: {time}", time=duration(_BOX_MINUTES)), _CAPTION, "centre")
    return section(
        page.label("lamp"),
        beside(drawn(60, lamp_emblem), stack(drawn(47, _hours), caption, gap=0), widths=(50, 1), gap=4),
        beside(fields(left), words(_("Lit: Defence +1"), _CAPTION, "right"), gap=2),
        beside(
            _tick(page, "lamp.owned", _("Carried"), in_play=False),
            _tick(page, "lamp.lit"),
            _tick(page, "lamp.broken"),
            widths=(1, 1.2, 0.9),
            gap=0,
        ),
        gap=1.5,
    )


def _uses(page: PageContext, path: str, limit: int) -> Block:
    label, used = page.label(path), page.get(path)
    boxes = [Pip("crossed" if index < used else "full", "diamond") for index in range(limit)]
    count = words(plain(used) if used and (page.kind == "pencil" or used > limit) else "", SMALL, "right")
    return beside(
        words(label),
        count,
        pips(boxes, size=8.5, boxes=page.boxes(path, limit, used)),
        widths=(1, 14, 33),
        gap=3,
    )


def _instruments(page: PageContext) -> Block:
    return section(
        _("Notebook and instruments"),
        beside(
            _tick(page, "notebook.owned", page.label("notebook"), in_play=False),
            _tick(page, "notebook.burnt"),
            widths=(1.7, 1),
            gap=1,
        ),
        _uses(page, "notebook.used_this_scene", USES_A_SCENE),
        _uses(page, "notebook.used_tonight", USES_A_NIGHT),
        words(_("A missed scientific test becomes a clue."), _CAPTION),
        _tick(page, "compass.owned", page.label("compass"), in_play=False),
        beside(
            _tick(page, "compass.used", _("Consulted")),
            _tick(page, "loupe", _("Magnifier"), in_play=False),
            widths=(1.7, 1),
            gap=1,
        ),
        gap=2.5,
    )


def _threats(page: PageContext) -> Block:
    rounds = page.value("blind_rounds", in_play=True)
    return section(
        _("Threats"),
        words(_("Disadvantage on Physical"), _CAPTION),
        beside(_tick(page, "thirsty"), _tick(page, "searched_for_water", _("Water sought")), gap=1),
        beside(rated(rounds._replace(label=_("Blindness")), box=20), _tick(page, "roped"), gap=5),
        words(_("On attack, parry and perception"), _CAPTION),
        beside(_tick(page, "in_darkness"), _tick(page, "other_light"), gap=1),
        _tick(page, "improvised_light"),
        gap=2,
    )


def _named_checks() -> Block:
    def check_lines(*specs: CheckSpec) -> Block:
        lines = (
            beside(
                words(each.label),
                words(joined([each.trait.label, plain(each.difficulty)], " "), _FIGURE, "right"),
                widths=(1, 54),
                gap=0,
            )
            for each in specs
        )
        return stack(*lines, gap=1)

    return section(
        _("Tests by name"),
        beside(
            check_lines(_checks.FIND_WATER, _checks.JUDGE_WATER),
            check_lines(_checks.IMPROVISE_LIGHT, _checks.FIND_BEARINGS),
            check_lines(*_checks.FLEE_CHECKS.values()),
            gap=16,
        ),
    )


def _play(page: PageContext) -> Block:
    assert page.game
    talents, weapons, equipment = talents_table(page), weapons_table(page), equipment_table(page)
    return stack(
        _header(page),
        _figures(page),
        beside(_lamp(page), _instruments(page), _threats(page)),
        states(page),
        beside(stack(talents, weapons), equipment, widths=(1.5, 1)),
        _named_checks(),
        rules_box(page, page.game.reminder[:_FIRST_PAGE_RULES], across=3),
    )


def _entry(page: PageContext, entry: Entry) -> Block:
    margin = stack(
        words(long_date(entry.date), TextStyle(Face.GARAMOND, 9.5, page.accent), "right"),
        words(
            joined([entry.kind.label, entry.science.label if entry.science else ""], " · "), SMALL, "right"
        ),
        gap=0,
    )
    return beside(margin, words(entry.text, _SCRIPT), widths=(104, 1), gap=12)


def _journal(page: PageContext) -> Block:
    entries = (_entry(page, entry) for entry in page.character.journal)
    new = page.new_cell("journal", 1, "text")
    return section(
        _("Journal of the expedition"),
        drawn(44, strata_vignette),
        *entries,
        written_in(new, 12) if new else prose("", lines=12),
        gap=6,
    )


def _further_rules(page: PageContext) -> Block:
    assert page.game
    return stack(rules_box(page, page.game.reminder[_FIRST_PAGE_RULES:], across=3, heading=_("More rules")))


PAPER = Paper(
    ORNAMENT,
    _play,
    [
        PaperSection("journal", _("Journal"), _journal),
        PaperSection("kit_rules", _("Rules of the threats and the kit"), _further_rules),
    ],
)
