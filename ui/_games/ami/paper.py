"""AMI's sheet on paper."""

from collections.abc import Iterator

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from rules._core.change_text import effects_text
from rules._model import paths
from rules._model.text import Catalogue, Text, joined, signed
from rules.games.ami._character import Explorer
from rules.games.ami._derived import malus_scale, wound_malus
from rules.games.ami._enums import Reserve
from rules.games.ami._reminder import reminder
from rules.games.ami._specialities import is_speciality
from rules.games.ami._talents import TALENTS_OF, Domain
from ui._games.ami.paper_ornament import ORNAMENT, emblem_section, flourish, medallion
from ui._language import short_date, translate
from ui._paper.blocks import SMALL, fields, picture, rated, rules_box, states, tiles, title
from ui._paper.containers import beside, drawn, section, stack, words
from ui._paper.layout import Block, PageContext, Paper, PaperSection, stroke
from ui._paper.tables import GridColumn, grid, table, with_effects
from ui._paper.text_style import BLACK, TextStyle
from ui._paper.tracks import MOST_BOXES, tick, track

_ = Catalogue("ami")

_GAP = 5


def _heading(page: PageContext) -> Block:
    identity = fields(*map(page.value, ["occupation", "player", "culture", "native_language"]), across=2)
    known = beside(
        fields(page.value("languages")), fields(page.value("specialities", _("Specialities"))), gap=8
    )
    middle = stack(title("centre", 23), drawn(6, flourish), identity, known, gap=0)
    portrait = None if "portrait" in page.without else picture(height=91)
    return beside(drawn(91, medallion), middle, portrait, widths=(78, 1, 78), gap=9)


def _malus_rule(painter: QPainter, box: QRectF, page: PageContext) -> None:
    """A ruler of the points lost on both gauges, with the malus of each stretch."""
    steps = malus_scale(page.character, 5)
    label = translate(_("Points lost in all"))
    SMALL.draw(painter, label, 0, 1.5)
    box = box.adjusted(SMALL.width(label) + 5, 0, 0, 0)
    stretch, y = box.width() / len(steps), box.bottom() - 1.2
    for index, (lost, malus) in enumerate(steps):
        x = box.left() + index * stretch
        stroke(painter, page.accent, 0.5 + 0.35 * index)
        painter.drawLine(QLineF(x + 1, y, x + stretch - 1, y))
        text = f"{lost} → {signed(malus)}"
        pen = TextStyle(size=8, colour=BLACK)
        pen.draw(painter, text if pen.width(text) < stretch - 2 else signed(malus), x, 1.5, stretch, "centre")


def _maluses(character: Explorer) -> Iterator[Text]:
    """For each total of points lost."""
    for total in range(min(character.fatigue.max + character.wounds.max, 2 * MOST_BOXES) + 1):
        tired = paths.put(character, "fatigue.lost", min(total, character.fatigue.max))
        yield wound_malus(paths.put(tired, "wounds.lost", total - tired.fatigue.lost)).shown


def _health(page: PageContext) -> Block:
    character = page.character
    fatigue = track(
        page.label("fatigue"),
        character.fatigue.left,
        character.fatigue.max,
        blank_boxes=80,
        size=8.4,
        path="fatigue.lost",
    )
    wounds = track(
        page.label("wounds"),
        character.wounds.left,
        character.wounds.max,
        blank_boxes=40,
        size=8.4,
        path="wounds.lost",
    )
    now = page.value("derived.wound_malus", in_play=True)
    malus = rated(
        page.following(now, "derived.wound_malus", ["fatigue.lost", "wounds.lost"], _maluses(character)),
        box=30,
    )
    flags = [
        tick(page.label(name), page.get(name), in_play=True, path=name) for name in ("came_round", "dead")
    ]
    return emblem_section(
        _("Health"),
        "heart",
        beside(fatigue, stack(wounds, rated(page.value("threshold"), box=30), gap=1), gap=14),
        beside(malus, drawn(14, _malus_rule), widths=(140, 1), gap=14),
        beside(states(page), *flags, widths=(1, 102, 40)),
    )


def _domain(page: PageContext, domain: Domain) -> Block:
    scores = [page.value(f"talents.{talent}") for talent in TALENTS_OF[domain]]
    return emblem_section(domain.label, domain, rated(*scores, box=42))


def _morale_and_reserves(page: PageContext) -> Block:
    def line(path: str, now: str) -> Block:
        left = rated(page.value(f"{path}.{now}", page.label(path), in_play=True), box=24)
        return beside(left, rated(page.value(f"{path}.max", _("of")), box=24), widths=(1, 42), gap=4)

    lines = [line("morale", "current"), *(line(f"reserves.{reserve}", "left") for reserve in Reserve)]
    note = words(_("A reserve point adds a die."), SMALL, "centre")
    return emblem_section(_("Morale and reserves"), "compass", stack(*lines, gap=0), note)


def _weapons(page: PageContext) -> Block:
    columns = [
        GridColumn(_("Name"), name="name"),
        GridColumn(_("Damage"), 46, "centre", name="potential"),
        GridColumn(_("Reach"), 58, name="reach"),
        GridColumn(_("Speciality"), 40, "centre", name="speciality"),
    ]
    rows = [
        (
            joined(
                [
                    each.name,
                    joined([_("Venom"), each.venom], " ") if each.venom else "",
                    each.ammunition,
                    effects_text(each.replace(ammunition=""), page.character),
                ],
                " · ",
            ),
            str(each.potential),
            each.reach.label,
            "✓" if is_speciality(page.character, each) else "",
        )
        for each in page.character.weapons
    ]
    return emblem_section(
        page.label("weapons"),
        "sabres",
        grid(columns, rows, spare=1, blank_rows=4, path="weapons"),
    )


def _protections(page: PageContext) -> Block:
    columns = [
        GridColumn(_("Name"), name="name"),
        GridColumn(_("Potential"), 46, "centre", name="potential"),
        GridColumn(_("Worn"), 32, "centre", True, name="worn"),
    ]
    rows = [(each.name, str(each.potential), "✓" if each.worn else "") for each in page.character.protections]
    return emblem_section(
        page.label("protections"),
        "shield",
        with_effects(page, "protections", grid(columns, rows, spare=1, blank_rows=4, path="protections")),
    )


def _play(page: PageContext) -> Block:
    erudition, science, social, physique, technique = (_domain(page, domain) for domain in Domain)
    return stack(
        _heading(page),
        _health(page),
        beside(erudition, science, social, gap=_GAP),
        beside(physique, technique, _morale_and_reserves(page), gap=_GAP),
        beside(_weapons(page), _protections(page), widths=(4, 3), gap=_GAP),
        gap=_GAP,
    )


def _rules(page: PageContext) -> Block | None:
    tests, turn, damage, recovery = reminder(page.character.options.malus_step)[:4]
    return rules_box(page, [tests, damage, turn, recovery])


def _equipment(page: PageContext) -> Block:
    return emblem_section(page.label("equipment"), "compass", table(page, "equipment", spare=1, blank_rows=6))


def _exposures(page: PageContext) -> Block:
    def details(at: int) -> Block:
        names = ("kind", "period", "fatigue", "wounds", "malus", "limit")
        path = f"exposures.{at}"
        flags = [
            tick(page.label(f"{path}.{name}"), page.get(f"{path}.{name}"), in_play=True)
            for name in ("escaped", "affected")
        ]
        return stack(
            fields(page.value(f"{path}.name"), page.value(f"{path}.side_effect"), across=2),
            fields(*(page.value(f"{path}.{name}") for name in names), across=3),
            beside(*flags),
            gap=0,
        )

    listed = [details(at) for at in range(len(page.character.exposures))]
    labels = (_("Peril"), _("Fatigue"), _("Wounds"), _("Period"), _("Side effect"))
    columns = [GridColumn(label, width) for label, width in zip(labels, (3, 1, 1, 2, 3), strict=True)]
    return emblem_section(
        page.label("exposures"), Domain.SCIENCE, stack(*listed, grid(columns, [], blank_rows=3, grows=False))
    )


def _advancement(page: PageContext) -> Block:
    xp_tiles = tiles(*(page.value(f"xp.{domain}", in_play=True) for domain in Domain), size=13)
    works = table(page, "ouvrages", spare=1, blank_rows=2, grows=False)
    return beside(section(_("XP to spend"), xp_tiles), section(page.label("ouvrages"), works))


def _ledger(page: PageContext) -> Block:
    columns = [
        GridColumn(_("Date"), 52),
        GridColumn(_("Kind"), 2),
        GridColumn(_("Domain"), 50),
        GridColumn(_("XP"), 28, "centre"),
        GridColumn(_("Note"), 3),
    ]
    rows = [
        (
            short_date(entry.date),
            joined([entry.kind, entry.talent or "", _("Refunded") if entry.refunded else ""], " · "),
            entry.domain.label,
            signed(entry.amount),
            entry.note,
        )
        for entry in page.character.ledger
    ]
    return emblem_section(
        page.label("ledger"), Domain.ERUDITION, grid(columns, rows, blank_rows=9, grows=False, row_height=13)
    )


PAPER = Paper(
    ORNAMENT,
    _play,
    [
        PaperSection("equipment", _("Equipment"), _equipment),
        PaperSection("exposures", _("Exposures"), _exposures),
        PaperSection("advancement", _("XP and Works"), _advancement),
        PaperSection("ledger", _("Ledger"), _ledger),
    ],
    _rules,
    gear=("equipment",),
)
