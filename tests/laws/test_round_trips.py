"""A file that comes back untouched, or a second time, changes nothing. What was changed comes back as last
left, however often it travels. What was withheld is never erased.
"""

import random
import shutil
from contextlib import suppress
from itertools import count

import pytest

from desktop._storage.file_format import load
from desktop._storage.pdf_import import read_pdf
from desktop._storage.saving import SavedFile
from rules._core.arrangement import paths_in
from rules._core.catalogue import FOES, lists_of
from rules._core.game import game_of
from rules._model import paths
from rules._model.errors import Invalid
from rules._model.modifiers import HasModifiers
from tests.forms import fill, widgets_of
from tests.games import installed
from tests.laws.walking import leaves
from ui._layouts.paper import choices_of

_GONE = object()


def value_at(character, path):
    try:
        return paths.get(character, path)
    except Invalid:
        return _GONE


class Person:
    """Someone with a computer of their own. `written` says which edit each of their values comes from."""

    def __init__(self, folder, cli, monkeypatch):
        self.folder, self.file, self.written = folder, folder / "hero.json", {}
        self._cli, self._monkeypatch = cli, monkeypatch
        folder.mkdir()

    def run(self, *words):
        self._monkeypatch.setenv("FEUILLET_HOME", str(self.folder / "home"))
        return self._cli(*words)

    @property
    def character(self):
        return load(self.file).value

    def save(self, character):
        self._monkeypatch.setenv("FEUILLET_HOME", str(self.folder / "home"))
        assert SavedFile.open(self.file).sync(character) is None


class Post:
    def __init__(self, seed, player, gm):
        self.random, self.people, self.serial = random.Random(seed), (player, gm), count(1)
        self.delivered = {player: [], gm: []}

    def edit(self, person):
        """Only where they hold the latest value, so that no edit clashes with the other's."""
        character, other = person.character, self.people[person is self.people[0]]
        theirs = other.character if other.file.exists() else character
        for path, field_type in self.random.sample(list(leaves(character)), 4):
            if (
                person.written.get(path, 0) >= other.written.get(path, 0)
                and value_at(theirs, path) is not _GONE
            ):
                number = next(self.serial)
                value = (
                    (paths.get(character, path) or 0) + 1 if field_type.kind == "number" else f"Edit {number}"
                )
                with suppress(Invalid):
                    edited = paths.put(character, path, value)
                    # An edit that undoes a choice removes its rows, which the other may be editing.
                    if dict(leaves(edited)).keys() >= dict(leaves(character)).keys():
                        character, person.written[path] = edited, number
        lists = [
            path
            for path, each in lists_of(game_of(character)).items()
            if each.type is not str and path != FOES
        ]
        path, number = self.random.choice(lists), next(self.serial)
        with suppress(Invalid):
            row = paths.field_type_at(character, path).type(id=f"new{number}", name=f"Row {number}")
            character, person.written[f"{path}.{row.id}.name"] = paths.append(character, path, row), number
        person.save(character)

    def send(self, person, way):
        """Return the file, and the edits that it carries."""
        out, character = (
            person.folder / f"sent{next(self.serial)}.{'json' if way == 'file' else 'pdf'}",
            person.character,
        )
        if way == "file":
            shutil.copy(person.file, out)
            return out, character, dict(person.written), []
        choices = list(choices_of(game_of(character)))
        without = self.random.sample(choices, self.random.choice([0, 2, len(choices)]))
        person.run(
            "pdf",
            person.file,
            "-o",
            out,
            *["--fillable"] * (way == "form"),
            *(f"--without={each}" for each in without),
        )
        carried = read_pdf(out).characters[0].value
        lacking = [
            path for path, _type in leaves(character) if value_at(carried, path) != value_at(character, path)
        ]
        return (
            out,
            character,
            {path: at for path, at in person.written.items() if path not in lacking},
            lacking,
        )

    def deliver(self, sending, person):
        file, sent, edits, lacking = sending
        if not person.file.exists():
            person.run("import", file, "-o", person.file) if file.suffix == ".pdf" else shutil.copy(
                file, person.file
            )
            person.written = edits | dict.fromkeys(lacking, -1)
            return
        before = person.character
        person.run("import", file, "--into", person.file)
        after, news = (
            person.character,
            {path: at for path, at in edits.items() if at > max(0, person.written.get(path, 0))},
        )
        assert {path: value_at(after, path) for path in news} == {path: value_at(sent, path) for path in news}
        kept = [
            path for path, _type in leaves(before) if path not in news and person.written.get(path, 0) >= 0
        ]
        assert {path: value_at(after, path) for path in kept} == {
            path: value_at(before, path) for path in kept
        }
        person.written |= news | {
            path: 0
            for path, at in person.written.items()
            if at < 0 and path not in news and value_at(after, path) != value_at(before, path)
        }
        self.delivered[person].append(file)
        again = person.file.read_bytes()
        assert (
            person.run("import", self.random.choice(self.delivered[person]), "--into", person.file)
            == "No change.\n"
        )
        assert person.file.read_bytes() == again


@pytest.fixture
def player(game_id, cli, tmp_path, monkeypatch):
    person = Person(tmp_path / "player", cli, monkeypatch)
    person.run("game", "list")
    installed(game_id)
    person.run("new", game_id, person.file, "--example")
    person.run("set", person.file, "portrait=", "portrait_framing=", "notes=My own notes")
    return person


@pytest.mark.parametrize("seed", range(2))
def test_a_character_travels_back_and_forth(player, cli, tmp_path, monkeypatch, game_id, seed):
    gm = Person(tmp_path / "gm", cli, monkeypatch)
    post = Post(f"{game_id} {seed}", player, gm)
    post.deliver(post.send(player, "pdf"), gm)
    for way in post.random.sample(["file", "file", "pdf", "pdf", "pdf", "form"], 6):
        post.edit(player)
        post.edit(gm)
        sender, receiver = post.random.sample(post.people, 2)
        crossing = post.send(receiver, "file") if post.random.random() < 0.3 else None
        post.deliver(post.send(sender, way), receiver)
        if crossing:
            post.deliver(crossing, sender)
    post.deliver(post.send(player, "file"), gm)
    post.deliver(post.send(gm, "file"), player)
    mine, theirs = player.character, gm.character
    assert {path: value_at(theirs, path) for path, _type in leaves(mine)} == {
        path: value_at(mine, path) for path, _type in leaves(mine)
    }
    assert set(mine.modifiers) == set(theirs.modifiers)


def test_a_form_comes_back_again_and_again(player, game_id):
    chance, printed = random.Random(game_id), player.character
    player.run("pdf", player.file, "-o", form := player.folder / "form.pdf", "--fillable")
    widgets = widgets_of(form)
    assert not [name for name in widgets if any(other.startswith(f"{name}.") for other in widgets)]
    assert not [
        name
        for name, (_page, each) in widgets.items()
        if ".new" in name and each.get("/V") not in ("", "/Off")
    ]
    fields = {path: field_type for path, field_type in leaves(printed) if path in widgets}
    numbers = [
        path
        for path, each in fields.items()
        if each.kind == "number" and paths.get(printed, path) in range(each.meta.high - 1)
    ]
    chosen, returns, latest = [*chance.sample(numbers, 2), "notes"], [form], form
    for step in (1, 0, 2):  # The second return goes back to the printed values.
        wanted = {path: paths.get(printed, path) + step for path in chosen[:2]}
        wanted["notes"] = printed.notes + " and more" * step
        latest = fill(
            latest,
            {path: f"={value}" if path != "notes" else value for path, value in wanted.items()},
            f"back{step}.pdf",
        )
        player.run("set", player.file, f"player=Edit {step}")
        player.run("import", latest, "--into", player.file)
        assert {path: paths.get(player.character, path) for path in wanted} == wanted
        assert player.character.player == f"Edit {step}"
        returns.append(latest)
        merged = player.file.read_bytes()
        for earlier in returns:
            player.run("import", earlier, "--into", player.file)
            assert player.file.read_bytes() == merged


def test_what_is_left_out_leaves_the_attachment_and_only_its_effects_stay(player):
    character = player.character
    game = game_of(character)
    target = next(path for path, each in game.derive(character).items() if type(each.value) is int)
    sections = [each for each in game.arrangement.sections if each.id in choices_of(game)]
    for path in (path for each in sections for path in paths_in(each) if path in lists_of(game)):
        model = lists_of(game)[path].type
        effects = {"modifiers": [{"target": target, "amount": 1}]} if issubclass(model, HasModifiers) else {}
        character = paths.append(character, path, model(id="marked", name="MARKER", **effects))
    player.save(character.replace(notes="MARKER"))
    without = [f"--without={each}" for each in choices_of(game)]
    player.run("pdf", player.file, "-o", out := player.folder / "out.pdf", *without)
    carried = read_pdf(out).characters[0].value
    assert "MARKER" not in carried.model_dump_json()
    shown = [
        path.removeprefix("derived.")
        for each in game.arrangement.sections
        if each.play
        for path in paths_in(each)
    ]
    numbers = [path for path in game.derive(character) if path in (*shown, target)]
    assert [game.derive(carried)[path].value for path in numbers] == [
        game.derive(character)[path].value for path in numbers
    ]


def test_a_copy_that_never_had_a_section_erases_nothing_even_when_it_overwrites_the_file(
    player, cli, tmp_path, monkeypatch
):
    gm, mine = Person(tmp_path / "gm", cli, monkeypatch), player.character
    without = [f"--without={each}" for each in choices_of(game_of(mine))]
    player.run("pdf", player.file, "-o", out := player.folder / "out.pdf", *without)
    gm.run("import", out, "-o", gm.file)
    gm.run("set", gm.file, "name=Renamed", "notes=From the GM")
    shutil.copy(gm.file, player.file)
    player.run("set", player.file, "creating=false")
    assert player.character == mine.replace(
        name="Renamed", notes="My own notes\n\nFrom the GM", creating=False
    )
