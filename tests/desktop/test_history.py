"""The history's list, and bringing changes back."""

import pytest

from desktop._storage import history
from desktop._storage.saving import SavedFile
from rules._model.character import Counter
from tests.using import button, click, dialog_of, press, words_in

POTION = Counter(id="p", name="Potion", value=2)


@pytest.fixture
def save(ida, monkeypatch):
    """`save(notes="a")` saves that edit half a second after the last, or `after` that many seconds."""
    file, clock = SavedFile.open(ida), [history.time.time_ns() + 10**13]
    monkeypatch.setattr(history.time, "time_ns", lambda: clock[0])

    def edit(after=0.5, **changes):
        clock[0] += int(after * 1e9)
        file.sync(file.known.value.replace(**changes))

    return edit


@pytest.fixture
def open_history(launch, ida, qtbot):
    def show():
        window = launch(ida)
        press("Ctrl+Shift+H")
        dialog = dialog_of(window)
        qtbot.waitUntil(lambda: lines(dialog)[-1:] == ["The oldest version kept."])
        return window, dialog

    return show


def lines(dialog):
    model = dialog.list.model()
    return [model.index(at, 0).data().partition("\n")[2] for at in range(model.rowCount())]


def choose(dialog, words):
    at = next(at for at, line in enumerate(lines(dialog)) if words in line)
    dialog.list.setCurrentIndex(dialog.list.model().index(at, 0))


def test_half_typed_words_are_not_versions(save, open_history, qtbot):
    for notes in ("Le dr", "Le drago", "Le dragi", "Le dragon d"):
        save(notes=notes)
    save(after=90, notes="Le dragon dort")
    for name in ("", "Po", "Potion"):
        save(counters=[POTION.replace(name=name)])
    save(after=86_400, notes="Le dragon dort encore")
    _window, dialog = open_history()
    assert lines(dialog)[1:-1] == ["Counters: “Potion” added", "Notes — → “Le dragon dort”"]
    click(dialog.every_save)
    qtbot.waitUntil(lambda: len(lines(dialog)) == 10)


def test_a_text_erased_just_after_it_was_typed_stays_listed(save, open_history):
    save(notes="Le mot de passe de la crypte est corbeau")
    save(notes="x")
    window, dialog = open_history()
    click(button(dialog.changed, "Revert"))
    assert window.file.value.notes.endswith("corbeau")


def test_choosing_a_removal_says_that_restoring_brings_the_row_back(save, open_history):
    save(counters=[POTION])
    save(counters=[])
    window, dialog = open_history()
    assert "“Potion” removed" in words_in(dialog.changed) and "“Potion” added" in words_in(dialog.effect)
    click(dialog.after)
    assert "Nothing" in words_in(dialog.effect) and not dialog.restore.isEnabled()
    click(dialog.before)
    click(dialog.restore)
    assert window.file.value.counters == (POTION,)


def test_one_change_comes_back_alone_as_one_undo_step(save, open_history):
    rope = Counter(id="r", name="Corde")
    save(counters=[POTION])
    save(counters=[], player="Zoé")
    save(after=60, counters=[rope], notes="Plus tard")
    window, dialog = open_history()
    before = window.file.value
    choose(dialog, "removed")
    click(button(dialog.changed, "Get it back"))
    assert window.file.value == before.replace(counters=[POTION, rope])
    assert "Already as it was" in words_in(dialog.changed)
    window.workspace.undo()
    assert window.file.value == before


def test_a_change_says_what_has_become_of_its_field(save, open_history):
    save(counters=[POTION], player="Zoé")
    save(after=60, counters=[POTION.replace(value=5)], player="Léa")
    save(after=60, counters=[], player="Max")
    window, dialog = open_history()
    choose(dialog, "2 → 5")
    assert "Max → Zoé" in words_in(dialog.changed) and "removed since" in words_in(dialog.changed)
    click(button(dialog.changed, "Revert"))
    assert (window.file.value.player, window.file.value.counters) == ("Zoé", ())


def test_a_history_written_by_the_first_release_opens(first_release, home, ida, open_history):
    ida.unlink()
    first_release("new", "ami", ida, home=home)
    first_release("set", ida, 'counters=[{"id": "p", "name": "Potion", "value": 2}]', home=home)
    first_release("set", ida, "counters=[]", home=home)
    window, dialog = open_history()
    click(button(dialog.changed, "Get it back"))
    assert window.file.value.counters == (POTION,)
