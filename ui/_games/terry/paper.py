"""Terry's sheet on paper."""

from collections.abc import Sequence

from rules._core.change_text import effects_text
from rules._model.text import Catalogue, Text, joined
from rules.games.terry._character import Ability, Skill, Terry, Weapon
from rules.games.terry._combat import damage_formula
from rules.games.terry._enums import AttackKind, Nature, Reaction, Stat
from rules.games.terry._healing import survival_chance
from ui._games.terry.paper_blocks import conditions_to_tick, hexagon_value, reaction_line
from ui._games.terry.paper_ornament import ORNAMENT, seal
from ui._games.terry.paper_sections import SECTIONS
from ui._language import translate
from ui._paper.blocks import fields, picture, rated, rules_box, states, title
from ui._paper.containers import beside, drawn, section, stack
from ui._paper.layout import Block, PageContext, Paper, Value
from ui._paper.tables import GridColumn, grid
from ui._paper.tracks import tick, track

_ = Catalogue("terry")
_GAP = 5
_BRIEF = (
    (
        _("Tests and attacks"),
        _(
            "A d100 at or under the stat (our ruling): Physique up close, Mental at range. One die a rank: "
            "D6 unarmed, D12 bestial or ranged, D20 melee. A critical adds 5 × rank."
        ),
    ),
    (
        _("Damage"),
        _(
            "Take off the DEF of that type, unless raw. Conditions hurt at the end of the turn. At 0 PV, "
            "test survival: 50%, then 40, 30, 20, 10 and 5."
        ),
    ),
    (
        _("Reactions"),
        _(
            "Under the attacker's roll, a parry halves and a dodge cancels; else Vulnerable. "
            "Absorb, on Physique: half, then −10; else Lock."
        ),
    ),
)


def _heading(page: PageContext) -> Block:
    character: Terry = page.character
    face = "" if character.affinity.number is None else f"({character.affinity.number})"
    affinity = Value(page.label("affinity"), joined([character.affinity.name, face], " "))
    identity = stack(
        beside(fields(page.value("concept")), fields(page.value("player")), widths=(3, 2)),
        beside(fields(page.value("god")), fields(affinity), widths=(3, 2)),
        beside(fields(page.value("guild")), fields(page.value("talents")), widths=(3, 2)),
        gap=0,
    )
    return beside(
        None if "portrait" in page.without else picture(height=82),
        stack(title(size=20), identity, gap=1),
        drawn(78, seal),
        widths=(70, 1, 70),
        gap=9,
    )


def _stats(page: PageContext) -> Block:
    rolls = ("derived.enquete_bonus", "derived.social_bonus")
    return section(
        page.label("stats"),
        beside(*(hexagon_value(page, page.value(f"stats.{stat}")) for stat in Stat), gap=1),
        stack(
            fields(page.value("derived.heaviest_armour", _("Bears up to"))),
            beside(
                fields(
                    page.value("level")._replace(field=page.field("level")), page.value("rank", _("Rank"))
                ),
                fields(*map(page.value, rolls)),
                widths=(1, 1.6),
            ),
            gap=0,
        ),
        gap=1,
    )


def _defence(page: PageContext) -> Block:
    return section(
        _("Defence"),
        stack(
            fields(page.value("armour.name", page.label("armour")), page.value("armour.weight")),
            rated(page.value("derived.defence.physical"), page.value("derived.defence.magical"), box=30),
            gap=1,
        ),
        stack(*(reaction_line(page, reaction) for reaction in Reaction), gap=0.5),
    )


def _life(page: PageContext) -> Block:
    pv, pm = page.character.pv, page.character.pm
    survival = page.value("derived.survival_chance", _("Survival %"), in_play=True)
    chances = (survival_chance(page.character.replace(falls=each)).shown for each in range(10))
    return section(
        _("PV and PM"),
        beside(
            track(
                page.label("pv"),
                pv.current,
                pv.max,
                blank_boxes=80,
                size=6.6,
                path="pv.current",
                maximum_path="pv.max",
            ),
            track(
                page.label("pm"),
                pm.current,
                pm.max,
                blank_boxes=60,
                size=6.6,
                path="pm.current",
                maximum_path="pm.max",
            ),
            widths=(4, 3.02),
            gap=12,
        ),
        beside(
            fields(page.value("falls", in_play=True)),
            fields(page.following(survival, "derived.survival_chance", ["falls"], chances)),
            tick(page.label("dead"), page.character.dead, in_play=True, path="dead"),
            widths=(1, 1, 58),
            gap=10,
        ),
        fields(page.value("died_on")) if page.character.died_on else None,
    )


def _divinity(page: PageContext) -> Block:
    character: Terry = page.character
    return section(
        _("Divinity"),
        beside(
            tick(page.label("daeva"), character.daeva),
            fields(page.value("divine_rank")),
            fields(page.value("secret")),
            fields(page.value("derived.intervention_bonus", _("Intervention"))),
            tick(_("Used"), character.intervention_used, in_play=True, path="intervention_used"),
            widths=(66, 1.32, 0.86, 1.44, 40),
            gap=3,
        ),
    )


def _weapons(page: PageContext) -> Block:
    def capacity(weapon: Weapon) -> Text:
        """A form's field takes the place of “4/6”."""
        is_told = page.kind == "fillable" and weapon.max_cartridges
        return (
            joined([page.label(f"weapons.{weapon.id}.max_cartridges"), weapon.max_cartridges], " ")
            if is_told
            else ""
        )

    columns = [
        GridColumn(_("Weapon"), name="name"),
        GridColumn(_("Attack"), 56, name="kind"),
        GridColumn(_("To hit"), 24, "centre"),
        GridColumn(_("Damage"), 70),
        GridColumn(_("Cart."), 30, "centre", in_play=True, name="cartridges"),
    ]
    rows = [
        (
            joined([weapon.title, capacity(weapon), effects_text(weapon, page.character)], " · "),
            weapon.kind.label if weapon.name.strip() else "",
            page.derived[f"attack.{weapon.kind}.target"].shown,
            joined(
                [
                    damage_formula(page.lasting, weapon, is_lasting=True),
                    _nature(weapon),
                    weapon.condition or "",
                ],
                " ",
            ),
            f"{weapon.cartridges}/{weapon.max_cartridges}"
            if weapon.max_cartridges or weapon.cartridges
            else "",
        )
        for weapon in (*page.character.weapons, Weapon(kind=AttackKind.UNARMED))
    ]
    return section(page.label("weapons"), grid(columns, rows, spare=1, blank_rows=4, path="weapons"))


def _nature(row: Weapon | Skill) -> Text:
    return _("phys.") if row.type is Nature.PHYSICAL else _("mag.")


def _skills(page: PageContext) -> Block:
    def line(skill: Skill) -> Sequence[Text]:
        kind = joined([skill.kind, _nature(skill)], " ")
        name = joined([skill.title, "◆" if isinstance(skill, Ability) else ""], " ")
        numbers = (
            translate(each) if each else "–" for each in (skill.cost, skill.casting_time, skill.duration)
        )
        return name, kind, *numbers, joined([effects_text(skill, page.character), skill.text], ". ")

    columns = [
        GridColumn(_("Name"), 1, name="name"),
        GridColumn(_("Kind"), 73),
        GridColumn(_("PM"), 18, "centre", name="cost"),
        GridColumn(_("Cast."), 22, "centre", name="casting_time"),
        GridColumn(_("Duration"), 31, "centre", name="duration"),
        GridColumn(_("Effect"), 2.5, name="text"),
    ]
    rows = map(line, (*page.character.skills, *page.character.eveil))
    return section(
        _("Skills and Awakening ◆"), grid(columns, rows, spare=1, blank_rows=6, row_height=13, path="skills")
    )


def _play(page: PageContext) -> Block:
    return stack(
        _heading(page),
        beside(
            stack(_stats(page), _defence(page), gap=_GAP),
            stack(_life(page), _weapons(page), _divinity(page), gap=_GAP),
            widths=(164, 1),
            gap=_GAP,
        ),
        _skills(page),
        section(page.label("conditions"), conditions_to_tick(), states(page), gap=0),
        gap=_GAP,
    )


PAPER = Paper(ORNAMENT, _play, SECTIONS, lambda page: rules_box(page, _BRIEF, across=3), gear=("inventory",))
