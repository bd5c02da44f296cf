"""Verne's French uses the game's own terms, and one word for one thing."""

import re

import pytest

from ui._language import catalogue

FRENCH = "\n".join(form for forms in catalogue("fr", "verne").values() for form in forms).lower()


@pytest.mark.parametrize(
    "term",
    [
        "seuil critique",
        "carnet d’axel",
        "boussole d’otto lidenbrock",
        "lampe ruhmkorff",
        "loupe binoculaire",
        "phénomène inédit",
        "mécanique 1864",
        "menaces",
        "réserve d’eau",
        "trouver une source",
        "potabilité",
        "autonomie",
        "exploration nouvelle",
        "combat direct",
        "soirée",
        "feuille",
    ],
)
def test_the_games_terms_are_used(term):
    assert term in FRENCH


@pytest.mark.parametrize(
    "pattern",
    [
        "seuil de soif",
        "ténèbres éclairées",
        "lampe ne brûle",
        "péril",
        "coup critique",
        "fiche",
        "séance",
        r"fini(r|t|e|ssent)?\b",
        "prend fin",
        "lecture",
        "montant",
    ],
)
def test_the_dropped_terms_are_gone(pattern):
    assert not re.search(rf"\b{pattern}", FRENCH)
