"""What Feuillet decides where the text is silent. A result names only the rulings that decide it."""

from rules._model.text import Catalogue, Text
from rules._model.values import our_ruling

_ = Catalogue("ami")


def _sentence(what: Text) -> Text:
    return _("{sentence}.", sentence=our_ruling(what))


def when(decides: object, ruling: Text) -> list[Text]:
    return [ruling] if decides else []


EXPLOIT_BEATS_FUMBLE = _sentence(_("An exploit beats a fumble in the same roll"))
EXPLOIT_MARGIN = _sentence(_("An exploit's margin starts from 0 at least"))
ASSURED_DICE = _sentence(_("Assured dice count among the dice for a fumble"))
FUMBLED_JUMP = _sentence(_("A fumbled jump covers no distance"))
INITIATIVE_TIE = _sentence(_("The better Vigilance breaks a tie"))

OUTCOME_BEFORE_TOTALS = _sentence(_("An exploit wins and a fumble loses, whatever the totals"))
EQUAL_OUTCOMES = _sentence(_("Between two exploits or two fumbles, totals decide"))
TIE = _sentence(_("A tie has no winner"))
FUMBLE_SET_ASIDE = _sentence(_("A fumbled roll is not kept as the best"))
LONG_ACTION_TOGETHER = _sentence(_("Several characters roll as a cooperation"))
LONG_ACTION_FAILURE = _sentence(_("A failure takes nothing off the margin so far"))

ANY_SPECIALITY = _sentence(_("Any speciality counts for this test"))
MARTIAL_ART = _sentence(_("A martial art covers bare hands"))
DEFENCE_SPECIALITY = _sentence(_("A melee speciality also serves to defend"))
DODGE_TALENT = _sentence(_("A dodge uses the better of Fighting and Athletics"))
ATTACK_FROM_TEN = _sentence(_("Against a reaction too, an attack needs 10 and its margin counts from 10"))

DAMAGE_FLOOR = _sentence(_("Damage is never below 0"))
DAMAGE_OUTCOMES = _sentence(_("A damage roll has no fumble or exploit"))
DAMAGE_MALUS = _sentence(_("Maluses do not lower a damage roll"))
PROTECTIONS_ADD_UP = _sentence(_("Worn protections add up"))
FATIGUE_OVERFLOW = _sentence(_("The excess becomes Wounds in the same blow"))
FALL_THRESHOLD = _sentence(_("A fall is compared with the threshold"))
FALL_PROTECTION = _sentence(_("A fall is compared with the threshold, and ignores protection"))

EXPOSURE_DAMAGE = _sentence(_("An exposure ignores threshold and protection"))
SIDE_EFFECT_SUM = _sentence(_("The dose counts Fatigue and Wounds together"))
SIDE_EFFECT_LASTS = _sentence(_("A side effect lasts until it is ended"))
FIRE_FADES = _sentence(_("Away from the source, a die is lost before each burn"))

CARE_IN_TIME = _sentence(_("Care begun in time holds off death past ten minutes"))
CARE_EXPLOIT = _sentence(_("An exploit treats as a result of at least 10"))
CARE_TIME = _sentence(_("Only points that were lost take time"))
WOUNDS_FIRST = _sentence(_("Wounds are treated first"))
WAKING = _sentence(_("Regaining Fatigue brings one round"))

PARTIAL_PAYMENT = _sentence(_("The purchase takes what XP there is"))
DIE_TRADE = _sentence(_("+4 and 1D6 can be traded at no cost"))
OUVRAGE_DOMAIN = _sentence(_("The domain with the most XP pays"))
REFUND = _sentence(_("A purchase can be taken back"))

# The sources of terms, which take no full stop.
LEAST_COST = our_ruling(_("No cost falls below 1"))
MORALE_COST = our_ruling(_("The maximum counts, not the current Morale"))
