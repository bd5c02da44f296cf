from hypothesis import given
from hypothesis import strategies as st

from rules._core.change_text import describe
from rules._model import paths
from rules._model.changes import apply, diff, holds
from rules._model.character import Counter
from rules._model.merging import merge
from rules._registry import load_game
from tests.playing import edited, make
from ui._language import set_language, translate

BASE = make(
    load_game("ami"),
    counters=[{"id": "a", "name": "Rations"}, {"id": "b"}, {"id": "c"}],
    talents__survie="+2",
)
FIELDS = {
    "notes": "xy",
    "player": "xy",
    "threshold": [18, 19],
    "fatigue.lost": [5, 12],
    "languages": [("Latin",), ("Grec",)],
}


@st.composite
def edits(draw):
    character = BASE
    for _edit in range(draw(st.integers(0, 4))):
        kind, rows = draw(st.sampled_from([*FIELDS, "add", "remove", "row", "reorder"])), character.counters
        if kind in FIELDS:
            character = paths.put(character, kind, draw(st.sampled_from(FIELDS[kind])))
        elif kind == "add" and (new := draw(st.sampled_from("def"))) not in [row.id for row in rows]:
            place = draw(st.integers(0, len(rows)))
            character = character.replace(counters=(*rows[:place], Counter(id=new), *rows[place:]))
        elif kind == "reorder":
            character = character.replace(counters=rows[::-1])
        elif rows:
            path = f"counters.{draw(st.sampled_from(rows)).id}"
            character = (
                paths.remove(character, path)
                if kind == "remove"
                else paths.add(character, f"{path}.value", 1)
            )
    return character


@given(edits(), edits())
def test_changes_lead_from_one_version_to_the_other_and_back(old, new):
    changes = diff(old, new)
    assert all(holds(old, change) for change in changes)
    assert apply(old, changes) == new
    assert apply(new, [change.reversed() for change in changes]) == old
    assert all(map(translate, describe(changes, new, old)))


def has(version, changes):
    return all(holds(version, change.reversed()) for change in changes)


@given(edits(), edits())
def test_a_merge_loses_no_change_and_invents_none(mine, theirs):
    result = merge(BASE, mine, theirs)
    ours, others = diff(BASE, mine), diff(BASE, theirs)
    if any(not change.story for change in ours) and any(not change.story for change in others):
        assert result.automatic is None
    for joined in filter(None, [result.automatic, result.choices.get("both")]):
        assert has(joined, ours) and has(joined, others)
        assert {change[:3] for change in diff(BASE, joined)} <= {change[:3] for change in [*ours, *others]}
    assert has(result.choices["mine"], ours) and has(result.choices["theirs"], others)


def test_notes_and_a_wound_merge_by_themselves_but_two_notes_do_not():
    noted = edited(BASE, notes="A map")
    assert merge(BASE, noted, edited(BASE, fatigue__lost=12)).automatic == edited(noted, fatigue__lost=12)
    assert merge(BASE, noted, edited(BASE, notes="A key")).automatic is None


def test_changes_are_told_in_words():
    set_language("fr")
    new = paths.remove(edited(BASE, talents__survie="+3"), "counters.a")
    assert [translate(line).replace("\xa0", " ") for line in describe(diff(BASE, new), new, BASE)] == [
        "Compteurs : retrait de « Rations »",
        "Survie +2 → +3",
    ]
