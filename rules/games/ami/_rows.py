"""The rows of a sheet's lists: belongings, exposures and the ledger."""

from typing import Protocol

from rules._core.items import ammunition_options
from rules._model.belongings import Belonging, ammunition_field, note_field
from rules._model.fields import Row, choice, count, flag, line, many, number, optional_part, part
from rules._model.modifiers import HasModifiers
from rules._model.text import Catalogue, Text, joined, signed
from rules._model.uses import Usable
from rules._model.validation_messages import excerpt
from rules.games.ami._enums import EntryKind, Peril, Period, Reach
from rules.games.ami._potential import Potential
from rules.games.ami._talents import Domain, Talent

_ = Catalogue("ami")

BARE_HANDS = "bare_hands"  # the id of the weapon that everyone has

VENOM = _("After a blow that hurts, the Fatigue that the target loses each turn.")


class Named(Row):
    name: str = line(_("Name"))


class Weapon(Named, HasModifiers, Belonging):
    potential: Potential = part(_("Damage"), role="figure")
    reach: Reach = choice(_("Reach"), Reach.MELEE)
    speciality: bool = flag(
        _("Speciality"), hint=_("One of your specialities covers it. A weapon named like one needs no tick.")
    )
    venom: Potential | None = optional_part(_("Venom"), hint=VENOM)
    ammunition: str = ammunition_field(suggest=ammunition_options)
    note: str = note_field()


class Protection(Named, HasModifiers, Belonging):
    potential: Potential = part(_("Potential"), role="figure")
    worn: bool = flag(_("Worn"), True, role="worn")
    note: str = note_field()


class Ouvrage(Named, HasModifiers, Usable):
    talents: tuple[Talent, ...] = many(_("Talents"), len(Talent))


class Item(Named, HasModifiers, Usable, Belonging):
    quantity: int = count(_("Quantity"), 1, role="quantity")
    note: str = line(_("Note"), story=True, role="note")


class Exposure(Named):
    kind: Peril = choice(_("Peril"), Peril.TOXIC)
    fatigue: Potential = part(_("Fatigue"))
    wounds: Potential = part(_("Wounds"))
    period: Period = choice(_("Period"), Period.TURN)
    side_effect: str = line(_("Side effect"))
    limit: int | None = count(_("Side effect threshold"), None)
    malus: int = number(_("Physical malus"), signed=True)
    escaped: bool = flag(_("Away from the source"))
    affected: bool = flag(_("Has the side effect"))


class _HasOuvrages(Protocol):
    ouvrages: tuple[Ouvrage, ...]


def _ouvrages(explorer: _HasOuvrages) -> list[tuple[str, Text]]:
    return [("", "—"), *((row.id, row.name) for row in explorer.ouvrages)]


class Entry(Row):
    date: str = line(_("Date"))
    kind: EntryKind = choice(_("Kind"), EntryKind.AWARD)
    domain: Domain = choice(_("Domain"), Domain.PHYSIQUE)
    amount: int = number(_("XP"), signed=True)
    talent: Talent | None = choice(_("Talent"), None)
    note: str = line(_("Note"), story=True, role="note")
    refunded: bool = flag(_("Refunded"))
    # What a refund needs to undo the purchase.
    dice: int = count(_("Talent's dice when bought"), advanced=True, unprinted="It only serves a refund.")
    ouvrage: str = line(_("Work bought"), among=_ouvrages, advanced=True)

    @property
    def caption(self) -> Text:
        points = _("{amount} XP ({domain})", amount=signed(self.amount), domain=self.domain)
        return joined([points, self.talent or "", excerpt(self.note), self.date])
