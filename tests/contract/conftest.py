import re

import pytest

from desktop._game_files import shipped_ids
from rules import game_ids
from rules._registry import game_info, load_game
from ui import _language


@pytest.fixture(params=[*game_ids(), *shipped_ids()])
def game(request):
    return load_game(request.param)


@pytest.fixture
def untranslated(monkeypatch, game):
    """Shows every message as ø. Gives the words of a text that are neither that nor the character's own."""
    real = _language._pattern

    def masked(message):
        pattern = real(message)
        return re.sub(r"\{\w+\}|([^\W\d])", lambda found: "ø" if found[1] else found[0], pattern)

    monkeypatch.setattr(_language, "_pattern", masked)

    def words_in(text):
        return set(re.findall(r"[^\W\d_ø]{3,}", text.lower()))

    def strings(value):
        if type(value) is str:
            yield value if len(value) < 20_000 else ""
        elif isinstance(value, dict | tuple):
            for each in value.values() if isinstance(value, dict) else value:
                yield from strings(each)

    months = " ".join(_language.long_date(f"2026-{month:02}-01") for month in range(1, 13))
    return lambda text, character: (
        words_in(text)
        - words_in(
            " ".join(
                [
                    *strings(character.model_dump()),
                    game_info(game.id).title,
                    months,
                    *strings(game.character().model_dump()),
                    *strings(game.shared().model_dump()),
                ]
            )
        )
    )
