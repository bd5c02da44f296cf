"""What Feuillet decides where the text is silent. A result names only the rulings that decide it."""

from rules._model.text import Catalogue, Text
from rules._model.values import our_ruling, ruling_line

_ = Catalogue("ami")


def when(decides: object, ruling: Text) -> list[Text]:
    return [ruling] if decides else []


EXPLOIT_BEATS_FUMBLE = ruling_line(_("An exploit beats a fumble in the same roll"))
EXPLOIT_MARGIN = ruling_line(_("An exploit's margin starts from 0 at least"))
ASSURED_DICE = ruling_line(_("Assured dice count among the dice for a fumble"))
FUMBLED_JUMP = ruling_line(_("A fumbled jump covers no distance"))
INITIATIVE_TIE = ruling_line(_("The better Vigilance breaks a tie"))

OUTCOME_BEFORE_TOTALS = ruling_line(_("An exploit wins and a fumble loses, whatever the totals"))
EQUAL_OUTCOMES = ruling_line(_("Between two exploits or two fumbles, totals decide"))
TIE = ruling_line(_("A tie has no winner"))
FUMBLE_SET_ASIDE = ruling_line(_("A fumbled roll is not kept as the best"))
LONG_ACTION_TOGETHER = ruling_line(_("Several characters roll as a cooperation"))
LONG_ACTION_FAILURE = ruling_line(_("A failure takes nothing off the margin so far"))

ANY_SPECIALITY = ruling_line(_("Any speciality counts for this test"))
MARTIAL_ART = ruling_line(_("A martial art covers bare hands"))
DEFENCE_SPECIALITY = ruling_line(_("A melee speciality also serves to defend"))
DODGE_TALENT = ruling_line(_("A dodge uses the better of Fighting and Athletics"))
ATTACK_FROM_TEN = ruling_line(_("Against a reaction too, an attack needs 10 and its margin counts from 10"))

DAMAGE_FLOOR = ruling_line(_("Damage is never below 0"))
DAMAGE_OUTCOMES = ruling_line(_("A damage roll has no fumble or exploit"))
DAMAGE_MALUS = ruling_line(_("Maluses do not lower a damage roll"))
PROTECTIONS_ADD_UP = ruling_line(_("Worn protections add up"))
FATIGUE_OVERFLOW = ruling_line(_("The excess becomes Wounds in the same blow"))
FALL_THRESHOLD = ruling_line(_("A fall is compared with the threshold"))
FALL_PROTECTION = ruling_line(_("A fall is compared with the threshold, and ignores protection"))

EXPOSURE_DAMAGE = ruling_line(_("An exposure ignores threshold and protection"))
SIDE_EFFECT_SUM = ruling_line(_("The dose counts Fatigue and Wounds together"))
SIDE_EFFECT_LASTS = ruling_line(_("A side effect lasts until it is ended"))
FIRE_FADES = ruling_line(_("Away from the source, a die is lost before each burn"))

CARE_IN_TIME = ruling_line(_("Care begun in time holds off death past ten minutes"))
CARE_EXPLOIT = ruling_line(_("An exploit treats as a result of at least 10"))
CARE_TIME = ruling_line(_("Only points that were lost take time"))
WOUNDS_FIRST = ruling_line(_("Wounds are treated first"))
WAKING = ruling_line(_("Regaining Fatigue brings one round"))

PARTIAL_PAYMENT = ruling_line(_("The purchase takes what XP there is"))
DIE_TRADE = ruling_line(_("+4 and 1D6 can be traded at no cost"))
OUVRAGE_DOMAIN = ruling_line(_("The domain with the most XP pays"))
REFUND = ruling_line(_("A purchase can be taken back"))

# The sources of terms, which take no full stop.
LEAST_COST = our_ruling(_("No cost falls below 1"))
MORALE_COST = our_ruling(_("The maximum counts, not the current Morale"))
