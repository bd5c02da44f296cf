"""What a Dilemma makes of the hero who has faced it."""

from rules._core.actions import Report
from rules._core.context import ActionContext
from rules._core.game import Experience
from rules._model import paths
from rules._model.errors import Refused
from rules._model.fields import REQUIRED, line
from rules._model.text import Text
from rules._model.values import ruling_line
from rules.games.arthur._character import Dilemma, Hero, virtue_options
from rules.games.arthur._damage import WithGift
from rules.games.arthur._enums import LEGENDARY, Gift, _, level_text
from rules.games.arthur._lookup import VirtueLevel, find_speciality, virtue_named


class Advance(WithGift):
    virtue: str = line(_("Virtue"), REQUIRED, among=virtue_options)
    other_virtue: str | None = line(_("Other Virtue"), None, among=virtue_options)
    speciality: str | None = line(
        _("New Speciality instead"), None, hint=_("It must bear on the Gift that was crucial to the Dilemma.")
    )
    note: str = line(_("Dilemma"))


def _raise_gift(hero: Hero, gift: Gift, highest: VirtueLevel, context: ActionContext) -> tuple[Hero, Report]:
    before = hero.gift(gift).level
    if before == LEGENDARY:
        raise Refused(_("{gift} is already Legendary.", gift=gift))
    if before + 1 > highest.level:
        context.forbid(
            _(
                "{gift} cannot rise above the highest Virtue of the Dilemma: {virtue}, {level}.",
                gift=gift,
                virtue=highest.label,
                level=level_text(highest.level),
            )
        )
    text = _(
        "{gift}: {before} → {after}.", gift=gift, before=level_text(before), after=level_text(before + 1)
    )
    return paths.add(hero, f"gifts.{gift}.level", 1), Report([text], {"level": before + 1})


def _gain_speciality(hero: Hero, name: str, gift: Gift, highest: VirtueLevel) -> tuple[Hero, Report]:
    if find_speciality(hero, name) is not None:
        raise Refused(_("The Speciality “{name}” is already on the sheet.", name=name))
    lines: list[Text] = [_("New Speciality: {name}.", name=name)]
    if hero.gift(gift).level >= highest.level:
        lines.append(ruling_line(_("It is gained although {gift} could not have risen", gift=gift)))
    return paths.append(hero, "specialities", name), Report(lines, {"speciality": name})


def advance(hero: Hero, params: Advance, context: ActionContext) -> tuple[Hero, Report]:
    virtue = virtue_named(hero, params.virtue)
    other = virtue_named(hero, params.other_virtue) if params.other_virtue else None
    speciality = (params.speciality or "").strip()
    highest = other if other and other.level > virtue.level else virtue
    if speciality:
        hero, report = _gain_speciality(hero, speciality, params.gift, highest)
    else:
        hero, report = _raise_gift(hero, params.gift, highest, context)
    dilemma = Dilemma(
        id=context.new_id(),
        name=params.note,
        date=context.today,
        virtue=virtue.key,
        other_virtue=other.key if other else None,
        gift=None if speciality else params.gift,
        speciality=speciality,
    )
    return paths.append(hero, "dilemmas", dilemma), report


def experience(hero: Hero) -> Experience:
    spent = sum(bool(each.gift or each.speciality) for each in hero.dilemmas)
    return Experience(_("Dilemmas faced"), len(hero.dilemmas), spent)
