"""A naturalist's stored fields."""

from typing import Annotated, Self

from pydantic import AfterValidator

from rules._core.items import ammunition_options
from rules._dice.notation import NotARoll, parse_dice
from rules._model import limits
from rules._model.belongings import Belonging, ammunition_field, note_field, purse_field
from rules._model.character import Character
from rules._model.errors import Invalid
from rules._model.fields import Model, Row, choice, count, flag, line, many, number, part, prose
from rules._model.modifiers import HasModifiers
from rules._model.text import Catalogue, Text, joined
from rules._model.uses import Usable
from rules.games.verne._enums import EntryKind, Science, Trait

_ = Catalogue("verne")

LAMP_MINUTES = 8 * 60


def _tidy_roll(text: str) -> str:
    try:
        tidy = str(parse_dice(text)) if text.strip() else ""
    except Invalid as error:
        raise NotARoll(error.message) from None
    if len(tidy) >= limits.LINE_CHARACTERS:  # it could not be read back
        raise NotARoll(
            _("Written in full, a roll has under {limit} characters", limit=limits.LINE_CHARACTERS)
        )
    return tidy


DamageRoll = Annotated[str, AfterValidator(_tidy_roll)]


BLINDS = _("A hit blinds for 1D4 rounds.")


class Traits(Model):
    mental: int = number(Trait.MENTAL.label, hint=Trait.MENTAL.about)
    physique: int = number(Trait.PHYSIQUE.label, hint=Trait.PHYSIQUE.about)
    social: int = number(Trait.SOCIAL.label, hint=Trait.SOCIAL.about)

    def score(self, trait: Trait) -> int:
        score: int = getattr(self, trait.value)
        return score


class Health(Model):
    max: int = count(
        _("Maximum health"), hint=_("The text gives no formula. We suggest 10 + Physical."), role="most"
    )
    current: int = count(_("Current health"), role="left")


class Talent(Row, HasModifiers, Usable):
    name: str = line(_("Name"))
    bonus: int = number(_("Bonus"), signed=True, role="figure")
    text: str = line(_("Description"), story=True, role="note")

    @property
    def title(self) -> Text:
        return self.name.strip() or _("Talent")


class Gear(Row, HasModifiers, Belonging):
    name: str = line(_("Name"))
    stowed: bool = flag(
        _("Stowed"),
        omit_empty=True,
        role="stowed",
        hint=_("While it is stowed, its Defence and its effects do not count."),
    )
    note: str = note_field()


class Weapon(Gear):
    bonus: int = number(_("Bonus"), signed=True, hint=_("Attack bonus"), role="figure")
    damage: DamageRoll = line(_("Damage"), hint=_("Dice or a number, such as 1D6+1."), tidy=_tidy_roll)
    blinds: bool = flag(_("Blinds"), omit_empty=True, hint=BLINDS)
    ammunition: str = ammunition_field(suggest=ammunition_options)

    @property
    def title(self) -> Text:
        return self.name.strip() or _("Weapon")


class Item(Gear, Usable):
    defence: int = number(_("Defence"), signed=True, hint=_("Defence bonus"))
    quantity: int | None = count(
        _("Quantity"), None, omit_empty=True, role="quantity", hint=_("Leave it empty for a single one.")
    )

    @property
    def title(self) -> Text:
        return self.name.strip() or _("Equipment")

    @property
    def counted(self) -> Text:
        return (
            joined([self.title, f"×{self.quantity}"], "\u00a0") if self.quantity is not None else self.title
        )


class Entry(Row):
    text: str = prose(_("Entry"), role="note")
    date: str = line(_("Date"), story=True)
    kind: EntryKind = choice(_("Kind"), EntryKind.NOTE, story=True)
    science: Science | None = choice(_("Science"), None, story=True)

    @property
    def from_action(self) -> bool:
        return self.kind is not EntryKind.NOTE


class Lamp(Model):
    owned: bool = flag(_("Carries a lamp"))
    lit: bool = flag(_("Lit"))
    broken: bool = flag(_("Broken"))
    minutes_left: int = count(_("Minutes of light"), LAMP_MINUTES, hint=_("A full lamp lasts 480 minutes."))


class Compass(Model):
    owned: bool = flag(_("Bears the Compass"), hint=_("The expedition has one bearer."))
    used: bool = flag(_("Already consulted"))


class Notebook(Model):
    owned: bool = flag(_("Keeps a Notebook"), True)
    burnt: bool = flag(_("Burnt"))
    used_this_scene: int = count(_("Uses this scene"))
    used_tonight: int = count(_("Uses this game night"))


class Options(Model):
    partial_margin: int = count(
        _("Margin of a partial success"),
        1,
        high=30,
        hint=_(
            "The text promises five tiers but only fixes the two criticals. "
            "A test missed by this much or less is a partial success."
        ),
    )


class Naturalist(Character):
    options: Options = part(_("House rules"))
    metier: str = line(_("Profession"), story=True)
    hobby: str = line(_("Hobby"), story=True)
    guide: bool = flag(_("Guide of the expedition"), hint=_("The guide wins ties in initiative."))
    traits: Traits = part(_("Traits"))
    health: Health = part(_("Health"))
    talents: tuple[Talent, ...] = many(_("Talents"))
    weapons: tuple[Weapon, ...] = many(_("Weapons"))
    equipment: tuple[Item, ...] = many(_("Equipment"))
    purse: int = purse_field()
    lamp: Lamp = part(_("Ruhmkorff lamp"))
    compass: Compass = part(_("Otto Lidenbrock's Compass"))
    loupe: bool = flag(_("Binocular magnifier"), hint=_("Advantage on a close observation."))
    notebook: Notebook = part(_("Axel's Notebook"))
    journal: tuple[Entry, ...] = many(_("Journal"), story=True)
    thirsty: bool = flag(_("Thirst"))
    in_darkness: bool = flag(_("Darkness"))
    other_light: bool = flag(_("Another light"), hint=_("A companion's lamp, for instance."))
    improvised_light: bool = flag(_("Improvised light"), hint=_("It lasts until the end of the scene."))
    blind_rounds: int = count(_("Rounds of blindness"))
    roped: bool = flag(_("Roped up"), hint=_("The guide's Pied de Glace cancels the penalty for blindness."))
    searched_for_water: bool = flag(_("Has looked for water today"))

    def lasting(self) -> Self:
        return (
            super()
            .lasting()
            .replace(
                lamp=self.lamp.replace(lit=False),
                thirsty=False,
                in_darkness=False,
                other_light=False,
                improvised_light=False,
                blind_rounds=0,
            )
        )
