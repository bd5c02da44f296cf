"""The keys that each part of a game file may have. The authors' reference explains every one."""

from typing import NamedTuple


class Keys(NamedTuple):
    first: str  # in both formats
    second: str = ""  # only from `format = 2`

    def plus(self, *others: "Keys") -> "Keys":
        return Keys(*(" ".join(each) for each in zip(self, *others, strict=True)))


SHEET = Keys(
    "identity figures money names fields groups lists tables derived states warnings actions consequences"
    " sections steps rules catalogue suggestions starts",
    "grants",
)
GAME = SHEET.plus(
    Keys(
        "format id title short_title blurb accent attribution font frame experience foe example",
        "version emblem include turns house_rules shared",
    )
)
SHARED = SHEET.plus(Keys("", "label"))
INCLUDED = Keys("catalogue suggestions")
FOE = Keys("fields set", "ask show lists derived actions attacks figures")
EXPERIENCE = Keys("label earned spent")

FIELD = Keys("type label hint", "when hidden")
BY_TYPE = {
    "number": Keys("default min max signed in_play"),
    "flag": Keys("default"),
    "choice": Keys("default options"),
    "text": Keys("ideas"),
    "prose": Keys(""),
    "gauge": Keys("max vital colour", "default min header"),
    "track": Keys("max vital colour gauge", "look header"),
    "dice": Keys("", "default"),
}
COLUMN = Keys("", "role")
GROUP = Keys("label hint fields type", "when hidden").plus(BY_TYPE["number"])
LIST = Keys("label hint fields usable bag", "when rows look across action")
DERIVED = Keys("label formula type min max signed", "hint when hidden")

GIFTS = Keys("", "effects take choose")
OPTION = Keys("label about value set", "when icon").plus(GIFTS)
GRANT = Keys("", "label when").plus(GIFTS)
ENTRY = Keys("about effects", "name tags requires replaces action").plus(GIFTS)
EFFECT = Keys("", "add when min max")
DICE_EFFECT = Keys("", "add when")
CHOOSE = Keys("", "from count where label step")
STATE = Keys("label when hint grave boon", "death turns once effects say")
WARNING = Keys("when say field")

CHANGES = Keys("set say", "do offer take drop")
ACTION = Keys(
    "label hint kind target params let refuse roll outcomes then", "when hidden like icon topic allows_dead"
)
OUTCOME = Keys("label tone when").plus(CHANGES)
THEN = Keys("when").plus(CHANGES)
REFUSAL = Keys("when say")
LET = Keys("label formula")
PARAMETER = Keys("", "advanced")
AMONG = Keys("label hint among of_target", "when where every optional advanced")
DO = Keys("", "action on when")
OFFER = DO.plus(Keys("", "label ask"))

SECTION = Keys("label show play column private across", "when icon tab")
STEP = Keys("label question about show typical left ours roll", "when share in_play")
START = Keys("name about set take", "icon")
EXAMPLE = Keys("name player notes set take")

ALL = frozenset(
    key
    for each in (*globals().values(), *BY_TYPE.values())
    if isinstance(each, Keys)
    for key in " ".join(each).split()
)
ICONS = (
    *("anchor", "axe", "bone", "book-open", "cog", "coins", "compass", "crosshair", "crown", "dices"),
    *("drama", "ear", "eye-off", "flask-round", "footprints", "heart", "history", "lamp", "languages"),
    *("list-checks", "microscope", "moon", "mountain", "newspaper", "paw-print", "search", "shield"),
    *("signpost", "skull", "sparkles", "sprout", "star", "stethoscope", "sunrise", "swords", "trees"),
    *("users", "venetian-mask", "wind"),
)
