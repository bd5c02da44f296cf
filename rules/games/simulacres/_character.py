"""What a Simulacres sheet stores."""

from functools import partial

from pydantic import JsonValue

from rules._model.belongings import origin_field, quantity_field
from rules._model.character import Character
from rules._model.fields import Model, Row, ShortText, count, flag, line, many, number, part
from rules._model.modifiers import HasModifiers
from rules._model.text import Text
from rules._model.uses import Usable
from rules.games.simulacres._enums import Coin, Component, Means, Track, _

HUMAN = "Humain"
TALENTS_PER_GAME = 3

score = partial(number, low=-20, high=20, signed=True)
card_level = partial(number, _("Level"), 1, low=1, high=3)


class ComponentScores(Model):
    corps: int = score(Component.CORPS.label)
    instincts: int = score(Component.INSTINCTS.label)
    coeur: int = score(Component.COEUR.label)
    esprit: int = score(Component.ESPRIT.label)


class MeansScores(Model):
    perception: int = score(Means.PERCEPTION.label)
    action: int = score(Means.ACTION.label)
    desir: int = score(Means.DESIR.label)
    resistance: int = score(Means.RESISTANCE.label)


class TrackFacts(Model):
    lacking: bool = flag(
        _("Lacks this track"), hint=_("An ethereal character has no PV, an undead one no EP.")
    )
    down: bool = flag(
        _("State in effect"), hint=_("Set when no point is left; it lasts until the state’s own remedy.")
    )
    can_treat: bool = flag(_("Can treat others"), hint=_("Giving care takes a faculty for that very track."))


class Tracks(Model):
    pv: TrackFacts = part(Track.PV.label)
    ps: TrackFacts = part(Track.PS.label)
    ep: TrackFacts = part(Track.EP.label)
    pm: TrackFacts = part(Track.PM.label)


_FOR_A_TURN = "It is forgotten at the end of the turn."


class Turn(Model):
    pm_lost: bool = flag(_("Lost PM this turn"), unprinted=_FOR_A_TURN)
    may_wake: bool = flag(_("A full turn has passed"), unprinted=_FOR_A_TURN)


class Item(Row, HasModifiers, Usable):
    name: str = line(_("Name"))
    level: int = card_level()
    price: str = line(_("Price"), story=True, role="price", hint=_("Such as “2 silver”, to buy or sell it."))
    family: str = line(_("Family"), story=True)
    text: str = line(_("Text"), story=True, role="note")
    pv: int = score(Track.PV.short)
    ps: int = score(Track.PS.short)
    ep: int = score(Track.EP.short)
    pm: int = score(Track.PM.short)
    quantity: int = quantity_field()
    origin: dict[str, JsonValue] = origin_field()

    @property
    def title(self) -> Text:
        return self.name.strip() or _("Unnamed item")

    def pips(self, track: Track) -> int:
        pips: int = getattr(self, track)
        return pips if self.quantity else 0


class Talent(Row, HasModifiers, Usable):
    name: str = line(_("Name"))
    speciality: str = line(_("Speciality"), story=True)
    level: int = card_level(role="figure")
    cost: int = count(_("Cost in PA"))
    text: str = line(_("Text"), story=True, role="note")


class Energy(Row):
    name: str = line(_("Name"))
    level: int = count(_("Level"), 1, role="figure")
    text: str = line(_("Text"), story=True, role="note")


def _energies(character: "Adventurer") -> list[tuple[str, Text]]:
    return [(energy.name, energy.name) for energy in character.energies if energy.name.strip()]


class Spell(Row, Usable):
    name: str = line(_("Name"))
    energy: str = line(_("Energy"), suggest=_energies, story=True)
    cost: str = line(_("Cost"), story=True)
    text: str = line(_("Text"), story=True, role="note")


class Folie(Row):
    name: str = line(_("Behaviour"))
    lowest: int = count(_("From"), 1)
    highest: int | None = count(_("To"), None, hint=_("Leave it empty for a single result."))
    cures: bool = flag(_("Ends the madness"))

    def covers(self, total: int) -> bool:
        return self.lowest <= total <= max(self.lowest, self.highest or 0)


class Coins(Model):
    copper: int = count(Coin.COPPER.label, 3)
    silver: int = count(Coin.SILVER.label, 2)
    gold: int = count(Coin.GOLD.label, 1)


class Options(Model):
    zero_succeeds: bool = flag(
        _("A margin of 0 succeeds"),
        hint=_("Our text does not say how a margin of exactly 0 ends. By default, it fails."),
    )


class Adventurer(Character):
    options: Options = part(_("House rules"))
    regne: str = line(_("Kingdom"), HUMAN, suggest=lambda character: [(HUMAN, HUMAN)])
    faculty: str = line(_("Special faculty"), story=True)
    components: ComponentScores = part(_("Components"))
    means: MeansScores = part(_("Means"))
    tracks: Tracks = part(_("State points"))
    markers: tuple[ShortText, ...] = many(_("Markers"))  # the ids of the places that they cover
    dead: bool = flag(_("Dead"))
    turn: Turn = part(_("This turn"))
    adventure_points: int = count(_("Adventure points (PA)"), 5)
    talents_to_buy: int = count(
        _("Talents that may still be bought"), TALENTS_PER_GAME, high=TALENTS_PER_GAME
    )
    coins: Coins = part(_("Coins"))
    items: tuple[Item, ...] = many(_("Items"))
    talents: tuple[Talent, ...] = many(_("Talents"))
    energies: tuple[Energy, ...] = many(_("Energies"))
    spells: tuple[Spell, ...] = many(_("Spells"))
    folies: tuple[Folie, ...] = many(
        _("Madness table"), 300, passing=True
    )  # an entry for each result of 3D100
    folie_dice: int = count(_("Dice rolled on the madness table"), 1, low=1, high=3)
    folie_faces: int = count(_("Faces of those dice"), 6, low=2, high=100)

    def facts(self, track: Track) -> TrackFacts:
        facts: TrackFacts = getattr(self.tracks, track)
        return facts
