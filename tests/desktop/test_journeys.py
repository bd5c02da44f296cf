"""From a blank sheet to a printed character in each game, in French and by the mouse."""

import pytest

from tests.building import Journey


@pytest.fixture
def begin(launch):
    def blank(game_id):
        journey = Journey(launch, game_id)
        journey.next()
        return journey

    return blank


def check(journey, pdf, *printed, clicks):
    text = journey.finish(pdf / "feuille.pdf")
    assert [each for each in printed if each.replace(" ", "") not in text] == []
    assert (journey.clicks, journey.keys) == (clicks, 0)


def test_terry(begin, tmp_path):
    journey = begin("terry")
    journey.choose("Tancrède Roc", "Garde déchu", "Tirer l’affinité")
    journey.next()
    for path, steps in (("stats.social", -2), ("stats.mental", -2), ("stats.physique", 4), ("pv.max", 2)):
        journey.adjust(path, steps)
    for cards in (
        ("Paladin", "Pisteur"),
        ("Épée longue",),
        ("Armure lourde", "Bouclier", "Potion de soin"),
        ("Garde haute",),
    ):
        journey.next()
        journey.choose(*cards)
    journey.next()
    assert (journey.character.pv.current, journey.character.pm.max) == (35, 15)
    assert journey.view_model.derived["defence.physical"].value == 10
    check(journey, tmp_path, "Tancrède Roc", "Épée longue", "Garde haute", "Bouclier", clicks=32)


def test_ami(begin, tmp_path):
    journey = begin("ami")
    journey.choose("Edith Carrow", "Médecin", "Britannique", "Anglais")
    for scores in (
        {"talents.medecine": 6, "talents.botanique": 4, "talents.zoologie": 3, "talents.linguistique": 1},
        {
            "talents.vigilance": 4,
            "talents.progresser": 4,
            "talents.survie": 4,
            "talents.empathie": 3,
            "talents.se_battre": 1,
        },
        {"reserves.genie.max": 2},
    ):
        journey.next()
        for path, steps in scores.items():
            journey.adjust(path, steps)
    for cards in (("Latin",), ("Sabre", "Épée"), ("Manteau de cuir", "Trousse médicale")):
        journey.next()
        journey.choose(*cards)
    journey.next()
    assert str(journey.character.talents.medecine) == "+1D6+2"
    check(journey, tmp_path, "Edith Carrow", "Latin", "Sabre", "Trousse médicale", clicks=54)


def test_arthur(begin, tmp_path):
    journey = begin("arthur")
    journey.choose("Lunete")
    journey.next()
    journey.choose("Valet")
    journey.next()
    journey.choose("Tirer pour moi (notre méthode)")
    journey.next()
    journey.adjust("virtues.loyaute", 2)
    journey.adjust("virtues.courtoisie", 1)
    for cards in (
        ("+1 à une Vertu", "Bravoure"),
        ("Discrétion", "Éloquence"),
        ("Couteau", "Harpe", "Palefroi"),
    ):
        journey.next()
        journey.choose(*cards)
    journey.next()
    assert journey.character.virtues.bravoure == 3
    check(journey, tmp_path, "Discrétion", "Palefroi", clicks=26)


def test_simulacres(begin, tmp_path):
    journey = begin("simulacres")
    journey.choose("Garance")
    journey.next()
    journey.adjust("components.corps", 2)
    journey.adjust("components.coeur", 1)
    for cards in (
        ("Tirer pour moi (notre méthode)",),
        ("Ami des bêtes",),
        ("Escrime", "Pistage"),
        ("Gambison", "Baume"),
    ):
        journey.next()
        journey.choose(*cards)
    journey.next()
    assert (journey.character.adventure_points, journey.view_model.derived["pv.max"].value) == (2, 4)
    check(journey, tmp_path, "Garance", "Escrime", "Gambison", clicks=22)


def test_verne(begin, tmp_path):
    journey = begin("verne")
    journey.choose("Léonie Marchal", "Aquarelle")
    journey.next()
    journey.choose("Botaniste")
    journey.next()
    for path, steps in (("traits.mental", 3), ("traits.physique", 2), ("traits.social", 2)):
        journey.adjust(path, steps)
    for cards in (("Escalade", "Langues mortes"), ("Lampe Ruhmkorff",), ("Piolet", "Corde"), ("Pansements",)):
        journey.next()
        journey.choose(*cards)
    journey.next()
    assert (journey.character.health.current, journey.character.health.max) == (12, 12)
    check(journey, tmp_path, "Léonie Marchal", "Escalade", "Piolet", clicks=29)
