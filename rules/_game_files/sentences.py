"""A game file's texts that hold values: « Vous perdez {degats} PV. »"""

import re
from typing import NamedTuple

from rules._game_files.evaluation import Formula, Situation
from rules._game_files.formulas import read_anything
from rules._game_files.names import Names
from rules._game_files.source import TomlTable
from rules._model.installation import Installed
from rules._model.text import BILINGUAL, Choice, Message, Text, both_languages, plain

_BLANK = re.compile(r"\{([^{}|]+)\}")


class Sentence(NamedTuple):
    pattern: str  # in both languages, with {v0}, {v1}…
    formulas: tuple[Formula, ...] = ()

    def said(self, situation: Situation) -> Text:
        values = {f"v{at}": shown(each, situation) for at, each in enumerate(self.formulas)}
        if self.pattern == "{v0}" and values:
            return value if isinstance(value := values["v0"], str | Message) else plain(value)
        return Message(BILINGUAL, self.pattern, values) if self.pattern else ""

    def written(self, situation: Situation) -> str:
        return in_the_users_language(self.said(situation))


def read_sentence(names: Names, table: TomlTable, key: str) -> Sentence:
    """In format 1, braces are only braces."""
    text = " ".join(table.get(key, str, "").split())
    blanks = list(dict.fromkeys(_BLANK.findall(text))) if table.is_new else []
    pattern = _BLANK.sub(lambda found: f"{{v{blanks.index(found[1])}}}", text) if blanks else text
    return Sentence(pattern, tuple(read_anything(names, table, key, each) for each in blanks))


def shown(formula: Formula, situation: Situation) -> Text | int:
    if formula.text:
        return formula.text(situation)
    if formula.run:
        return formula.whole(situation)
    return str(formula.throw(situation)) if formula.throw else formula.label_in(situation)


def in_the_users_language(text: object) -> str:
    """Turn a game file's text into words that can be stored on a sheet."""
    if isinstance(text, Choice):
        return in_the_users_language(text.label)
    if not isinstance(text, Message):
        return plain(text) if isinstance(text, int) else str(text)
    pattern = both_languages(text.source)[Installed.language != "fr"]
    return _BLANK.sub(lambda found: in_the_users_language(text.values.get(found[1], found[0])), pattern)
