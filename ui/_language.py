"""Puts messages into the user's language. It loads without Qt, so the command line shares it."""

import json
import re
from fractions import Fraction
from functools import cache, partial

from rules._model.installation import Installed
from rules._model.text import BILINGUAL, Choice, Kept, Message, _, both_languages, plain
from ui._resources import RESOURCES

LANGUAGES = {"fr": "Français", "en": "English"}
_BLANK = re.compile(r"\{(\w+)\}")
_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)")
_MONTHS = {
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "en": "January February March April May June July August September October November December",
}


def set_language(code: str) -> None:
    Installed.language = code


def language() -> str:
    return Installed.language


def translate(text: object) -> str:
    """Any message, label or value as the user reads it."""
    if isinstance(text, Kept) and not is_known(text):
        return text.written
    if isinstance(text, Message):
        pattern = _pattern(text)
        # Not str.format: a translation may hold braces of its own.
        return _BLANK.sub(partial(_fill_blank, text), pattern) if text.values else pattern
    if isinstance(text, Choice):
        return translate(text.label)
    if isinstance(text, bool):
        return tr("Yes") if text else tr("No")
    return plain(text) if isinstance(text, int) else str(text)


def _fill_blank(message: Message, blank: re.Match[str]) -> str:
    words = translate(message.values.get(blank[1], blank[0]))
    return words[:1].upper() + words[1:] if blank[1][0].isupper() else words


def is_known(text: object) -> bool:
    """Tell whether a stored message is still one of ours. The French catalogues list them all."""
    if not isinstance(text, Message):
        return True
    is_listed = text.domain in ("", BILINGUAL) or text.source in catalogue("fr", text.domain)
    return is_listed and all(map(is_known, text.values.values()))


def in_every_language(text: object) -> list[str]:
    """For reading back what anyone may have written."""
    now, found = Installed.language, []
    try:
        for code in LANGUAGES:
            set_language(code)
            found.append(translate(text))
    finally:
        set_language(now)
    return found


def tr(source: str, /, **values: object) -> str:
    return translate(_(source, **values))


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    return translate(_.plural(one, many, count, **values))


def decimal(number: float) -> str:
    text = f"{number:.1f}".removesuffix(".0").replace("-", "−")
    return text.replace(".", ",") if Installed.language == "fr" else text


def percent(chance: Fraction) -> str:
    """Rounded, but never to 0 or 100 unless it is exactly that."""
    figure = decimal(float(chance * 100))
    if 0 < chance < 1 and figure in ("0", "100"):
        figure = f"< {decimal(0.1)}" if figure == "0" else f"> {decimal(99.9)}"
    return tr("{figure}%", figure=figure)


def short_date(text: str) -> str:
    """2026-03-14 as 14/03/2026 in French; any other text is left as it is."""
    found = _DATE.fullmatch(text) if Installed.language == "fr" else None
    return "/".join(reversed(found.groups())) if found else text


def long_date(iso: str) -> str:
    """Not by QLocale, which the command line would have to load Qt for."""
    day_alone, _plus, sitting = iso.partition("+")
    if sitting.isdecimal():
        return tr("{date}, evening {number}", date=long_date(day_alone), number=sitting)
    found = _DATE.fullmatch(iso)
    year, month, day = map(int, found.groups()) if found else (0, 0, 0)
    if not (1 <= month <= 12 and 1 <= day <= 31):
        return iso
    code = Installed.language
    return f"{'1er' if (code, day) == ('fr', 1) else day} {_MONTHS[code].split()[month - 1]} {year}"


def _pattern(message: Message) -> str:
    if message.domain == BILINGUAL:
        return both_languages(message.source)[Installed.language != "fr"]
    forms = catalogue(Installed.language, message.domain).get(message.source)
    if not message.many:
        return forms[0] if forms else message.source
    count = message.values["count"]
    if forms:  # French treats zero as singular
        return forms[0] if count in (-1, 0, 1) else forms[-1]
    return message.source if count == 1 else message.many


@cache
def catalogue(code: str, domain: str) -> dict[str, list[str]]:
    """Read a .po file as it is, so that nobody compiles it. docs/dev/speed.md says why not by Babel."""
    file = RESOURCES / "translations" / code / f"{domain}.po"
    if not file.is_file():
        return {}
    entries: dict[str, list[str]] = {}
    forms: list[str] = []
    for line in file.read_text("utf-8").replace('"\n"', "").splitlines():
        keyword, _space, quoted = line.partition(" ")
        if keyword == "msgid" or keyword.startswith("msgstr"):
            text = json.loads(quoted) if "\\" in quoted else quoted[1:-1]
            if keyword == "msgid":
                forms = entries[text] = []
            elif text:
                forms.append(text)
    entries.pop("", None)
    return entries
