"""One French word for one thing, in the program and in the manual."""

import re
from pathlib import Path

import pytest

from desktop._window.dialogs.manual import pages

ROOT = Path(__file__).parents[2]
FRENCH = [*(ROOT / "resources" / "translations" / "fr").glob("*.po"), *pages()]


@pytest.mark.parametrize("file", FRENCH, ids=lambda file: file.stem)
def test_no_word_has_a_rival(file):
    rivals = r"\b(fiches?|séances?|finir|finit|notre lecture|montant|refusé le travail)\b"
    assert re.findall(rivals, file.read_text("utf-8"), re.IGNORECASE) == []
