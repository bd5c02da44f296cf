"""The sheet of Quêtes Arthuriennes on paper."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from rules._model.text import Catalogue, Text, joined
from rules._model.values import ruling_line
from rules.games.arthur import INFO
from rules.games.arthur._character import Hero
from rules.games.arthur._derived import CONDITIONS, round_table
from rules.games.arthur._enums import Virtue, level_text
from rules.games.arthur._lookup import asset_level, find_virtue
from ui._fonts import Face
from ui._games.arthur.drawings import GOLD, paint_arms, paint_round_table, shield
from ui._games.arthur.paper_levels import gifts, level_scale, ratings
from ui._games.arthur.paper_ornament import ORNAMENT, RED, paint_initial
from ui._language import translate
from ui._paper.blocks import SMALL, fields, picture, prose, rated, rules_box, states
from ui._paper.containers import beside, drawn, section, stack, words
from ui._paper.content import Content
from ui._paper.layout import Block, PageContext, Paper, PaperSection, Value, stroke, tint
from ui._paper.tables import GridColumn, grid, table, with_effects
from ui._paper.text_style import TextStyle
from ui._paper.tracks import tick
from ui._pictures import stored_picture

_ = Catalogue("arthur")


def _paint_arms(painter: QPainter, area: QRectF, page: PageContext) -> None:
    box = area.adjusted(1, 1, -1, -1)
    if image := stored_picture(page.character.arms.image):
        paint_arms(painter, box, image)
    else:
        SMALL.draw(painter, translate(page.label("arms")), 0, area.height() * 0.36, area.width(), "centre")
    stroke(painter, GOLD, 1.4)
    painter.drawPath(shield(box))


def _title(page: PageContext, width: float) -> Content:
    """The game's name as a rubric, over the hero's, which is set smaller when it is long."""
    name = page.character.name.strip()
    pens = [TextStyle(Face.CINZEL, size, page.accent) for size in (21, 17, 13)]
    pen = next((each for each in pens if each.width(name) <= width), pens[-1])
    rubric = words(INFO.title, TextStyle(Face.GARAMOND_ITALIC, 12 if name else 20, RED))
    return stack(rubric, words(name, pen) if name else fields(Value(_("Name"), "")), gap=0)(page, width)


def _heading(page: PageContext) -> Block:
    hero: Hero = page.character
    identity = fields(
        Value(_("Role"), hero.role_title),
        page.value("player"),
        Value(_("Favoured Gift"), page.value("derived.favoured_gift").text),
        Value(_("Renown"), level_text(hero.renown), field=page.field("renown")),
        across=2,
    )
    name = beside(drawn(42, paint_initial), _title, widths=(42, 1), gap=8)
    return beside(
        None if "portrait" in page.without else picture(height=80),
        stack(name, identity, gap=9),
        None
        if "arms" in page.without or not (page.kind == "blank" or page.character.arms.image)
        else drawn(80, _paint_arms),
        widths=(68, 1, 68),
        gap=9,
    )


def _virtues(page: PageContext) -> Block:
    hero: Hero = page.character
    listed = [(virtue.label, getattr(hero.virtues, virtue)) for virtue in Virtue]
    own = [(virtue.name, virtue.level) for virtue in hero.other_virtues]
    return section(page.label("virtues"), ratings([*listed, *own, *[("", None)] * (2 - len(own))]))


def _assets(page: PageContext) -> Block:
    hero: Hero = page.character
    columns = [
        GridColumn(_("Name"), name="name"),
        GridColumn(_("Level"), 64, name="level"),
        GridColumn(_("Virtue demanded"), 58),
        GridColumn(_("Sacrificed"), 36, "centre", in_play=True, name="sacrificed"),
    ]
    rows: list[list[Text]] = []
    for asset in hero.assets:
        virtue = find_virtue(hero, asset.virtue) if asset.virtue else None
        counted = asset_level(hero, asset)
        level = joined(
            [level_text(asset.level), "" if counted == asset.level else level_text(counted)], " → "
        )
        rows.append(
            [
                asset.name,
                level,
                virtue.label if virtue else page.value(f"assets.{asset.id}.virtue").text,
                "☑" if asset.sacrificed else "☐",
            ]
        )
    return section(
        page.label("assets"),
        with_effects(page, "assets", grid(columns, rows, spare=1, blank_rows=5, path="assets")),
    )


def _powers(page: PageContext) -> Block:
    columns = [
        GridColumn(_("Name"), 3, name="name"),
        GridColumn(_("Gift"), 44, name="gift"),
        GridColumn(_("Effect"), 5, name="effect"),
        GridColumn(_("Flaw"), 5, name="flaw"),
    ]
    rows = [
        (each.name, each.gift.label if each.gift else "", each.effect, each.flaw)
        for each in page.character.powers
    ]
    return with_effects(page, "powers", grid(columns, rows, spare=1, blank_rows=2, path="powers"))


def _play(page: PageContext) -> Block:
    assert page.game
    hero: Hero = page.character
    oaths = "\n".join(oath.name for oath in hero.oaths)
    specialities = prose("\n".join(hero.specialities), lines=1, blank_lines=4)
    (test, test_rule), *other_rules = page.game.reminder
    unsettled = _("A die above its level scores nothing, or its level: ask the GM.")
    settled = ruling_line(_("A die whose face is above its level {value}", value=hero.options.above_level))
    above_level = unsettled if page.kind == "blank" else settled
    return stack(
        _heading(page),
        beside(
            section(page.label("gifts"), gifts, level_scale(), gap=4),
            stack(_virtues(page), section(page.label("oaths"), prose(oaths, lines=1, blank_lines=2)), gap=5),
            widths=(3, 2),
        ),
        beside(_assets(page), section(page.label("specialities"), specialities), widths=(7, 3)),
        section(page.label("powers"), _powers(page)),
        states(page),
        rules_box(page, [(test, joined([test_rule, above_level], " ")), *other_rules[:5]], across=3),
        gap=5,
    )


def _round_table(page: PageContext) -> Block:
    blank = page.kind == "blank"
    reasons = round_table(page.character).reasons
    met = [bool(each.met) and not blank for each in reasons if each.met is not None]
    texts = CONDITIONS if blank else [each.text for each in reasons]

    def emblem(painter: QPainter, area: QRectF, page: PageContext) -> None:
        paint_round_table(painter, area, met, tint(page.accent, 0.55), QColor(GOLD), QColor("white"))

    ticks = stack(*(tick(text, done) for text, done in zip(texts, met, strict=False)), gap=0)
    remarks = reasons[-1:] if blank else reasons[len(met) :]
    after = words(joined((each.text for each in remarks), " "), SMALL)
    craft = rated(
        page.value("derived.craft.quality", in_play=True),
        page.value("derived.craft.with_speciality", in_play=True),
        box=24,
    )
    role = fields(*map(page.value, ["hero_bonus", *(["role"] if page.character.own_role.strip() else [])]))
    return beside(
        section(
            _("Round Table"), beside(drawn(78, emblem), stack(ticks, after, gap=2), widths=(78, 1), gap=9)
        ),
        stack(section(_("Crafting"), craft), section(_("The hero"), role)),
        widths=(5, 3),
    )


def _renown(page: PageContext) -> Block:
    deeds = [(deed.name, deed.level) for deed in page.character.deeds]
    return section(page.label("deeds"), ratings([*deeds, *[("", None)] * max(2, 5 - len(deeds))]))


def _dilemmas(page: PageContext) -> Block:
    listed = table(page, "dilemmas", spare=3, blank_rows=7, grows=False)
    return section(page.label("dilemmas"), listed)


def _arms(page: PageContext) -> Block:
    return section(
        page.label("arms"), prose(page.character.arms.description, lines=1, blank_lines=2, grows=False)
    )


PAPER = Paper(
    ORNAMENT,
    _play,
    [
        PaperSection("advancement", _("Round Table and crafting"), _round_table),
        PaperSection("deeds", _("Notable deeds"), _renown),
        PaperSection("dilemmas", _("Dilemmas faced"), _dilemmas),
        PaperSection("arms", _("Coat of arms"), _arms),
    ],
)
