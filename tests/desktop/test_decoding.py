import pytest
from hypothesis import given
from hypothesis import strategies as st

from desktop._settings import Settings
from desktop._storage.decoding import decode
from rules._model.errors import Invalid
from ui._language import translate

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]


KEYS = '{"format": "feuillet-party", "notes": "'


@given(st.text(), st.sampled_from(UNICODE))
def test_no_note_makes_a_file_misread(text, encoding):
    assert decode(f"{KEYS}{text}..".encode(encoding)) == f"{KEYS}{text}.."


@given(
    st.sampled_from(["Nom\n", "Nom;Bonus\r\n", "Équipement;;\r\n", "NOM;DÉGÂTS;PORTÉE\r\n"]),
    st.lists(st.sampled_from(["Épée", "cœur", "à l’arc", "«", "»", "…", "5€", "+3", ";", "\r\n"])),
    st.sampled_from([*UNICODE, "cp1252"]),
)
def test_a_short_french_table(headings, words, encoding):
    text = headings + " ".join(words)
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["🐉🐉 ▓▒░", "Ã©", "<meta charset=cp1252> é", "\x01\x02", "日本語" * 900])
@pytest.mark.parametrize("encoding", UNICODE)
def test_odd_text_is_kept(text, encoding):
    assert decode(f"{KEYS}{text}".encode(encoding)) == f"{KEYS}{text}"


def test_a_very_long_file_is_read():
    text = KEYS + "é" * 5_500_000
    assert decode(text.encode("utf-16")) == text


@pytest.mark.parametrize("text", ["é", "Nom\nZoé", '{"name": "cœur"}', "5 €", "«\xa0café\xa0»", "« ÉTÉ… »"])
def test_short_french_in_windows_1252(text):
    assert decode(text.encode("cp1252")) == text


def test_bytes_that_are_no_text_are_refused():
    with pytest.raises(Invalid) as raised:
        decode(b"Nom\n\x81")
    assert "encoding is unknown" in translate(raised.value.message)


def test_settings_saved_by_an_old_editor(home):
    home.mkdir()
    (home / "settings.json").write_bytes('{"library": "Soirées"}'.encode("cp1252"))
    assert Settings()["library"] == "Soirées"
