"""The steps that build a hero."""

from functools import partial

from rules._core.actions import FollowUp, Report
from rules._core.context import ActionContext
from rules._core.creation import (
    Cards,
    Creation,
    Fields,
    Option,
    Picks,
    Roll,
    ScoreEntry,
    Scores,
    Step,
    points_text,
)
from rules._dice.dice import Dice
from rules._model import paths
from rules._model.field_types import field_types_of
from rules._model.text import Text, joined, plain
from rules.games.arthur import _budget
from rules.games.arthur._character import Gifts, Hero
from rules.games.arthur._derived import favoured_gift, left
from rules.games.arthur._enums import (
    COMMON,
    FAVOURED_GIFTS,
    HEROIC,
    LEGENDARY,
    WEAK,
    Gift,
    HeroBonus,
    HeroRole,
    Virtue,
    _,
    level_text,
)

_ROLES = {
    HeroRole.CHEVALIER_ERRANT: (
        _("Without a fief, rides from castle to castle in search of a worthy cause."),
        "signpost",
    ),
    HeroRole.HOMME_DE_GUERRE: (_("Fights for a liege, leads men and plans battles."), "swords"),
    HeroRole.COURTISAN: (_("Lives near the mighty, and would rather talk than strike."), "crown"),
    HeroRole.HORS_LA_LOI: (_("Deals a justice of their own, one step from villainy."), "venetian-mask"),
    HeroRole.VALET: (_("Goes unnoticed in any crowd, and so hears everything."), "ear"),
    HeroRole.GARDE_CHASSE: (_("Keeps a lord's forest and game, and hunts poachers."), "trees"),
    HeroRole.MERCENAIRE_ETRANGER: (_("A Saxon, a Pict or a Gaul, whose deeds may earn a knighthood."), "axe"),
    HeroRole.DRUIDE: (_("Keeps the old lore of herbs and stars, as a hermit or a counsellor."), "sprout"),
}
_VIRTUES = {
    Virtue.BRAVOURE: _("Facing danger."),
    Virtue.DROITURE: _("Keeping to what is just and true."),
    Virtue.LOYAUTE: _("Standing by one's lord and one's word."),
    Virtue.COURTOISIE: _("Honouring love and good manners."),
}
_BONUSES = {
    HeroBonus.GIFT: _("Choose which below."),
    HeroBonus.VIRTUE: _("Choose which below."),
    HeroBonus.SPECIALITY: _("Choose it at the next step."),
    HeroBonus.ASSET: _("Choose it with your Assets."),
}
_LADDER = range(WEAK, LEGENDARY + 1)


def _about(each: Gift | Virtue) -> Text:
    return _VIRTUES[each] if isinstance(each, Virtue) else field_types_of(Gifts)[each].meta.hint


def _test(gift: Gift) -> FollowUp:
    return FollowUp(_("{gift}, Common test", gift=gift), "test", {"gift": gift})


def _at_best(hero: Hero) -> FollowUp:
    virtue = max(Virtue, key=lambda each: getattr(hero.virtues, each))
    assets = [each.id for each in sorted(hero.assets, key=lambda each: -each.level) if not each.use][:1]
    params = {"gift": max(Gift, key=partial(left, hero)), "virtue": virtue, "assets": assets}
    return FollowUp(_("With a Virtue and an Asset"), "test", params)


def _with_role(role: HeroRole, hero: Hero) -> Hero:
    return hero.replace(role=role, own_role="", favoured_gift=None)


def _roles(hero: Hero) -> list[Option]:
    return [
        Option(
            role.label,
            about,
            partial(_with_role, role),
            hero.role is role and not hero.own_role,
            _("Favoured Gift: {gift}", gift=FAVOURED_GIFTS[role]) if role in FAVOURED_GIFTS else "",
            icon=icon,
        )
        for role, (about, icon) in _ROLES.items()
    ]


def _roll_gifts(hero: Hero, context: ActionContext) -> tuple[Hero, Report]:
    levels, bonus = dict.fromkeys(Gift, COMMON), hero.hero_bonus_on
    for _point in range(_budget.GIFT_POINTS):
        open_gifts = [each for each in Gift if levels[each] < HEROIC]
        levels[open_gifts[context.roll(Dice(_("Gift"), 1, len(open_gifts)))[0] - 1]] += 1
    for gift, level in levels.items():
        hero = paths.put(hero, f"gifts.{gift}.level", level + (gift == bonus))
    return hero, Report(
        [joined(joined([each, level], " ") for each, level in levels.items() if level > COMMON)]
    )


def _bonuses(hero: Hero) -> list[Option]:
    return [
        Option(each.label, about, partial(_budget.with_bonus, bonus=each), hero.hero_bonus is each)
        for each, about in _BONUSES.items()
    ]


def _raised(hero: Hero) -> list[Option]:
    listed: list[Gift | Virtue] = (
        [*Gift]
        if hero.hero_bonus is HeroBonus.GIFT
        else [*Virtue]
        if hero.hero_bonus is HeroBonus.VIRTUE
        else []
    )
    return [
        Option(
            each.label,
            _about(each),
            partial(_budget.with_bonus_on, name=each.value),
            hero.hero_bonus_on == each,
            level_text(paths.get(hero, _budget.level_path(each))),
        )
        for each in listed
    ]


def _assets_left(hero: Hero) -> Text:
    if (missing := _budget.assets_left(hero)) > 0:
        return _.plural("{count} Common Asset to choose", "{count} Common Assets to choose", missing)
    owed = hero.hero_bonus is HeroBonus.ASSET and not any(each.virtue for each in hero.assets)
    return _("Choose your magical Asset") if owed else ""


def _specialities_left(hero: Hero) -> Text:
    missing = _budget.specialities_left(hero)
    return (
        _.plural("{count} Speciality to choose", "{count} Specialities to choose", missing)
        if missing > 0
        else ""
    )


def _figures(hero: Hero) -> list[tuple[Text, Text]]:
    return [
        *((each.label, plain(left(hero, each))) for each in Gift),
        *((each.label, plain(getattr(hero.virtues, each))) for each in Virtue),
        (_("Favoured Gift"), favoured_gift(hero).shown),
    ]


_TYPICAL = _("2 is anyone's level, 3 a professional's, 4 a famed expert's. Each level costs one point.")

CREATION = Creation(
    [
        Step(
            "identity",
            _("Identity"),
            _("What name will the minstrels sing?"),
            _("You are a hero of Arthur's realm, knight or not."),
            [Fields(["name", "arms.description"], portrait=True)],
        ),
        Step(
            "role",
            _("Role"),
            _("What is your place in the realm?"),
            _("A Role lets you claim a Privileged Scene, and favours one Gift."),
            [Cards(_roles)],
        ),
        Step(
            "gifts",
            _("Gifts"),
            _("What are your Gifts?"),
            _("In a test, a Gift gives one die. The higher its level, the more Successes it can score."),
            [
                Scores(
                    [
                        ScoreEntry(f"gifts.{each}.level", _about(each), _LADDER, each.label, _test(each))
                        for each in Gift
                    ],
                    _TYPICAL,
                ),
                Roll(_("Roll for me (our method)"), _roll_gifts),
            ],
            _("The text gives no starting points: we suggest {points}.", points=_budget.GIFT_POINTS),
            lambda hero: points_text(_budget.gift_points_left(hero)),
        ),
        Step(
            "virtues",
            _("Virtues"),
            _("What do you stand for?"),
            _("A Virtue that is at stake adds a die. Torn between two, a hero grows."),
            [
                Scores(
                    [ScoreEntry(f"virtues.{each}", _about(each), _LADDER) for each in Virtue],
                    _("2 is anyone's level; the Round Table asks for 4. Each level costs one point."),
                )
            ],
            _("The text gives no starting points: we suggest {points}.", points=_budget.VIRTUE_POINTS),
            lambda hero: points_text(_budget.virtue_points_left(hero)),
        ),
        Step(
            "bonus",
            _("Bonus"),
            _("What makes you a Hero?"),
            _("Take one of these four."),
            [Cards(_bonuses, across=4), Cards(_raised, _("For a Gift or a Virtue, which one?"), 4)],
        ),
        Step(
            "specialities",
            _("Specialities"),
            _("Where do you excel?"),
            _(
                "Within a Speciality, any Gift counts one level higher. The three magics are Specialities "
                "too."
            ),
            [Picks("specialities")],
            _("The text gives no number: we suggest {count}.", count=_budget.SPECIALITIES),
            _specialities_left,
        ),
        Step(
            "assets",
            _("Assets"),
            _("What do you own?"),
            _("Take three Common Assets that suit your Role. Each adds a die when it helps."),
            [
                Picks("assets", _("Common Assets"), lambda asset: asset.level == COMMON),
                Picks("assets", _("Magical, with the Hero's bonus"), lambda asset: bool(asset.virtue)),
            ],
            left=_assets_left,
        ),
    ],
    _figures,
    lambda hero: [_test(max(Gift, key=partial(left, hero))), _at_best(hero)],
)
