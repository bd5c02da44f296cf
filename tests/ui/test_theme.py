import pytest
from PySide6.QtGui import QColor

from rules import game_ids
from rules._registry import game_info
from ui._widgets.theme import DARK, LIGHT, Theme, contrast, legible, tone_colour, wash


@pytest.mark.parametrize("c", [LIGHT, DARK], ids=["light", "dark"])
def test_text_has_a_contrast_of_at_least_four_and_a_half(c, monkeypatch):
    monkeypatch.setattr(Theme, "colours", c)
    accents = [legible(), *(legible(game_info(each).accent) for each in game_ids())]
    accents += map(tone_colour, ["awful", "bad", "mixed", "good", "great"])
    inks = [c.ink, c.muted, c.good, c.danger, c.warning, *accents]
    pairs = [(ink, ground) for ink in inks for ground in (c.window, c.card, c.field, c.tint)]
    pairs += [(accent, wash(accent, 0.16)) for accent in accents]
    pairs += [
        (ink, ground)
        for ink in (c.ink, c.muted, c.danger, c.warning)
        for ground in (c.danger_fill, c.warning_fill)
    ]
    assert [pair for pair in pairs if contrast(*map(QColor, pair)) < 4.5] == []
