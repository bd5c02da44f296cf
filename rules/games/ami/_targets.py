"""What a bonus or a malus usually changes. One point on a test is one more on its total."""

from rules._model.modifiers import Target
from rules._model.text import Catalogue, Text
from rules.games.ami._talents import DOMAIN_OF, TALENTS_OF, Domain

_ = Catalogue("ami")


def _of_domain(domain: Domain, words: Text, label: Text) -> Target:
    return Target(f"tests.{domain}", words, label, [f"talent_modifier.{each}" for each in TALENTS_OF[domain]])


TARGETS = (
    Target("tests", _("to every test"), _("Every test"), [f"talent_modifier.{each}" for each in DOMAIN_OF]),
    _of_domain(Domain.PHYSIQUE, _("to physical tests"), _("Physical tests")),
    _of_domain(Domain.SOCIAL, _("to social tests"), _("Social tests")),
    _of_domain(Domain.SCIENCE, _("to Science tests"), _("Science tests")),
    _of_domain(Domain.ERUDITION, _("to Erudition tests"), _("Erudition tests")),
    _of_domain(Domain.TECHNIQUE, _("to technical tests"), _("Technical tests")),
    Target("damage_bonus", _("to damage")),
    Target("initiative_bonus", _("to initiative")),
    *(Target(f"talent_modifier.{each}", _("in {talent}", talent=each)) for each in DOMAIN_OF),
)
