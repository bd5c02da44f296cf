"""The rules in brief, for the board and the printed page."""

from rules._model.text import Catalogue, Text, joined
from rules.games.ami import _rulings as rulings
from rules.games.ami._advancement import XP_SCALE

_ = Catalogue("ami")


def reminder(malus_step: int) -> tuple[tuple[Text, Text], ...]:
    return (
        (
            _("Tests"),
            _(
                "Roll 3D6 + potential + difficulty (+4 to −6) + malus, and reach 10. More than half of the "
                "dice on 1: a fumble. Two 6s: an exploit, margin +1D6. A reserve point adds a die."
            ),
        ),
        (
            _("A turn"),
            _(
                "Initiative is Vigilance (−6 if surprised). One Move: go 5 m, sneak 2 m, parry, take cover "
                "(shots −2), aim (+2), use a repellent (a swarm loses 1D6). One Action: attack, run 5 m "
                "more, dodge (+2), drop flat (shots −4), draw, reload, bide your time (initiative +5)."
            ),
        ),
        (
            _("Damage"),
            joined(
                [
                    _(
                        "3D6 + weapon + margin − protection, plus Might in melee. Below the threshold it "
                        "is Fatigue, otherwise Wounds. Every {step} points lost give −2. No Fatigue left: "
                        "knocked out for 3D6 minutes. No Wounds left: ten minutes to live.",
                        step=malus_step,
                    ),
                    rulings.CARE_IN_TIME,
                ],
                " ",
            ),
        ),
        (
            _("Recovery"),
            _(
                "10 minutes of rest give back 10 Fatigue. Each point of a successful Medicine result treats "
                "1 Wound (5 min) or 2 Fatigue (1 min each). With 5 or more Wounds lost, each day costs 1D6 "
                "more. At Morale 0: −2, and no reserves."
            ),
        ),
        (
            _("Together"),
            joined(
                [
                    _("Opposition: the higher total wins."),
                    rulings.OUTCOME_BEFORE_TOTALS,
                    _(
                        "Cooperation: the best total plus the others' margins. "
                        "Long action: margins add up, until two failures in a row."
                    ),
                ],
                " ",
            ),
        ),
        (
            _("Jumps and falls"),
            _(
                "Athletics result × 10 cm high, × 20 standing, × 40 with a run-up. "
                "A fall deals 1D6 a metre, less the margin of an Athletics test."
            ),
        ),
        (_("Sneaking"), _("Athletics against Vigilance. On a tie, the observer notices.")),
        (_("Experience"), XP_SCALE),
    )
