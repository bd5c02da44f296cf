import ast
import re
from fractions import Fraction

import pytest

from desktop._settings import Settings
from rules._model.text import _, joined
from tools import catalogues
from ui._language import catalogue, percent, set_language, translate, trn
from ui._paper.output import usual_paper


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@pytest.mark.parametrize("domain", catalogues.domains())
def test_french_is_complete_and_read_as_babel_reads_it(domain):
    wanted = catalogues.updated(domain)
    assert [entry.id for entry in catalogues.missing(wanted)] == [], "run python -m tools.catalogues"
    entries = [entry for entry in wanted if entry.id]
    assert catalogue("fr", domain) == {forms(entry.id)[0]: forms(entry.string) for entry in entries}
    for entry in entries:
        english, french = (set(re.findall(r"\{\w+\}", forms(each)[-1])) for each in (entry.id, entry.string))
        assert english == french, entry.id


def test_plurals_and_figures_follow_the_language():
    assert [trn("{count} page", "{count} pages", count) for count in (0, 1, 2)] == [
        "0 pages",
        "1 page",
        "2 pages",
    ]
    assert [percent(Fraction(*each)) for each in ((5, 8), (1, 10**4), (9999, 10**4), (1, 1))] == [
        "62.5%",
        "< 0.1%",
        "> 99.9%",
        "100%",
    ]
    set_language("fr")
    assert (trn("{count} page", "{count} pages", 0), percent(Fraction(5, 8))) == ("0 page", "62,5\xa0%")


def test_braces_in_users_text_stay_text():
    assert translate(joined(["{part1}", _("Round {round}", round="{0!r}")])) == "{part1}, Round {0!r}"


@pytest.mark.parametrize(
    ("system", "chosen", "used"), [("fr_CA", "", "fr"), ("de_DE", "", "en"), ("fr_FR", "en", "en")]
)
def test_the_language_follows_the_system_unless_chosen(system, chosen, used, monkeypatch):
    monkeypatch.setenv("LANGUAGE", system)
    Settings().update(language=chosen)
    assert Settings().language() == used


def test_paper_follows_the_country():
    assert [usual_paper(each) for each in ("fr_FR", "fr_CA.UTF-8", "en_US", "en_GB", "C")] == [
        "a4",
        "letter",
        "letter",
        "a4",
        "a4",
    ]


@pytest.mark.parametrize("domain", catalogues.domains())
def test_every_blank_of_a_message_is_filled(domain):
    for file in catalogues.source_files(domain):
        for call in (
            node for node in ast.walk(ast.parse(file.read_text("utf-8"))) if isinstance(node, ast.Call)
        ):
            name = getattr(call.func, "id", "") or getattr(call.func, "attr", "")
            given = {keyword.arg for keyword in call.keywords} | {"count"}
            if name in catalogues.KEYWORDS and isinstance(call.args[0], ast.Constant) and None not in given:
                assert set(re.findall(r"\{(\w+)\}", call.args[0].value)) <= given, (file, call.lineno)
