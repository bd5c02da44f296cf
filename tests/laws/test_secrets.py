"""The law of secrets: nothing of the GM's reaches a player."""

import json
import random
import re
from contextlib import suppress

from desktop._sending import send
from desktop._storage.file_format import FileContent, encode, load
from desktop._storage.pdf_import import read_pdf
from rules._core import engine
from rules._core.actions import ActionKind
from rules._model import paths
from rules._model.errors import Invalid
from rules._model.field_types import field_types_of
from rules._model.fields import Row
from rules._party.players_view import players_view
from rules._play.action import Request
from rules._play.lookup import PARTY_ACTIONS
from rules._registry import load_game
from tests.contract.samples import with_texts
from tests.laws.tables import attempt, every_action, made_up, table_of
from tests.pdf_reading import read_pdf as pages_of
from tests.pdf_reading import squeezed
from tools.samples import field_paths
from ui._language import translate
from ui._steps import run_to_end
from ui._text.chronicle import chronicle_text
from ui._text.party import players_text, players_values

MARK, NUMBER = "Zqx", 7950
LEAK = re.compile(rf"(?i){MARK}|79(?<!\w79)\d\d\b")


def with_marked_health(game, character):
    for path, field_type in field_paths(type(character)):
        if field_type.kind == "number" and "*" not in path:
            with suppress(Invalid):
                changed = paths.put(character, path, NUMBER)
                if any(each.vital and each.max > 7900 for each in game.summary(changed).gauges):
                    return changed
    return character


def table_with_secrets(game):
    """Every text of the hidden foe is marked, and so are both foes' health and all of the GM's notes."""
    loaded = table_of(game)
    spy = with_texts(loaded.stored("spy").character, lambda place, _field_type: f"{MARK}{place}")[0]
    rat = loaded.stored("rat").character.replace(notes=MARK)
    for row_id, character in {"spy": spy.replace(id="spy", name=MARK), "rat": rat}.items():
        loaded = loaded.put(row_id, with_marked_health(game, character))
    return loaded._replace(party=with_the_gms_texts(paths.put(loaded.party, "foes.spy.hidden", True)))


def with_the_gms_texts(model):
    """Mark each text of a party that does not declare itself public. Sheets are marked apart."""
    for name, field_type in field_types_of(type(model)).items():
        meta, value = field_type.meta, getattr(model, name)
        if meta.public or meta.internal or name in ("id", "game", "path", "character_id"):
            continue
        if field_type.kind in ("line", "prose"):
            model = model.replace(**{name: f"{MARK} {name} {value}"})
        elif field_type.kind == "many" and value and isinstance(value[0], Row):
            model = model.replace(**{name: [with_the_gms_texts(row) for row in value]})
    return model


def all_that_is_shown(loaded):
    view = players_view(loaded)
    return [players_text(view), json.dumps(players_values(view)), repr(view)]


def leaks_in(*texts):
    return [
        text[max(0, each.start() - 60) : each.end() + 30] for text in texts for each in LEAK.finditer(text)
    ]


def sheets_of(loaded):
    return [encode(FileContent(each.character)).decode() for each in loaded.members.values()]


def is_still_hidden(loaded):
    return all(foe.hidden for foe in loaded.party.foes if foe.id == "spy")


def test_no_action_shows_a_player_anything_of_the_gms(game_id, launch, cli, tmp_path):
    game, rng = load_game(game_id), random.Random(7)
    loaded, leaks, played_by_the_spy = table_with_secrets(game), {}, 0
    casts = [(), ("spy",), ("rat",), ("ana",), *[("spy", "ana")] * 6, ("ana", "spy"), ("rat", "bor")]
    start, records = loaded, []
    for bare in every_action(game):
        is_aimed = bare.mode == "group" or (bare.mode == "party" and PARTY_ACTIONS[bare.action].aiming)
        for on in casts if is_aimed else dict.fromkeys(casts):
            request = made_up(rng, game, loaded, bare, on)._replace(secret=rng.random() < 0.3)
            if not (played := attempt(rng, loaded, request)) or not is_still_hidden(played.loaded):
                continue
            if played.record.lore:  # The GM meant to show that entry, which another test looks into.
                continue
            played_by_the_spy += "spy" in on
            if found := leaks_in(*all_that_is_shown(played.loaded), *sheets_of(played.loaded)):
                leaks[bare.action] = found[0]
            # The records add up, but everyone stays at the table and in a state to play.
            records.append(played.record.without_replay())
            party = played.loaded.party.replace(
                foes=start.party.foes, members=start.party.members, records=records[-6:]
            )
            loaded = start._replace(party=party)
    assert leaks == {} and played_by_the_spy > 15
    loaded = loaded.with_party(records=records)

    for row_id, member in start.members.items():
        for _blow in range(6):
            rule = rng.choice([each for each in every_action(game) if each.mode == "group"])
            played = attempt(rng, loaded, made_up(rng, game, loaded, rule, ("spy", row_id)))
            loaded = played.loaded if played else loaded
        sheet = tmp_path / f"{member.character.name}.json"
        sheet.write_bytes(encode(FileContent(loaded.members[row_id].character)))
    (party := tmp_path / "party.json").write_bytes(encode(FileContent(loaded.party)))
    cli("pdf", sheet, "-o", form := tmp_path / "form.pdf", "--fillable")
    cli("pdf", party, "-o", chronicle := tmp_path / "chronicle.pdf", "--journal", "--players")
    cli("pdf", party, "-o", notebook := tmp_path / "notebook.pdf", "--notebook", "--players")
    cli("html", sheet, "-o", page := tmp_path / "page.html")
    window = launch(party)
    outputs = [
        *sheets_of(loaded),
        *(squeezed(pages_of(each.read_bytes())) for each in (form, chronicle, notebook)),
        *(encode(each).decode() for each in read_pdf(form).characters),
        page.read_text("utf-8"),
        cli("show", party, "--players", "--json"),
        chronicle_text(loaded, private=False),
        window.view.as_text(),
        window.dice.log.as_text() or "Nothing was public tonight.",
    ]
    assert all(outputs) and leaks_in(*outputs) == []


def test_an_entry_that_is_shown_keeps_its_secret_and_the_names_of_the_others(cli, tmp_path, qapp):
    loaded, rng = table_with_secrets(load_game("terry")), random.Random(1)
    for entry in loaded.party.lore:
        party = paths.put(
            loaded.party, f"lore.{entry.id}", entry.replace(name="Open", text="By @[Host](host)")
        )
        shown = attempt(
            rng, loaded._replace(party=party), Request("party", "reveal", params={"entry": entry.id})
        )
        (file := tmp_path / "party.json").write_bytes(encode(FileContent(shown.loaded.party)))
        cli("pdf", file, "-o", pdf := tmp_path / "notebook.pdf", "--notebook", "--players")
        outputs = [*all_that_is_shown(shown.loaded), squeezed(pages_of(pdf.read_bytes()))]
        assert all("Open" in each for each in outputs) and leaks_in(*outputs) == []


def test_a_false_name_is_the_only_one_that_players_learn(game_id):
    game, rng, named = load_game(game_id), random.Random(10), 0
    loaded = table_of(game)
    party = paths.put(paths.put(loaded.party, "foes.rat.character.name", MARK), "foes.rat.alias", "Stranger")
    loaded = loaded._replace(party=party)
    for bare in every_action(game):
        if bare.mode == "group" or (bare.mode == "party" and PARTY_ACTIONS[bare.action].aiming):
            for on in [("rat", "ana"), ("ana", "rat")] * 8:
                if played := attempt(rng, loaded, made_up(rng, game, loaded, bare, on)):
                    named += any(
                        "Stranger" in translate(each.who) for each in players_view(played.loaded).rolls
                    )
                    assert leaks_in(*all_that_is_shown(played.loaded), *sheets_of(played.loaded)) == []
    assert named


def test_a_players_notebook_goes_nowhere_unless_it_is_asked_for(game_id, cli, tmp_path, qapp):
    cli("new", game_id, sheet := tmp_path / "hero.json", "--example")
    cli("set", sheet, "portrait=")  # Its base64 could spell the marker by chance.
    cli("set", sheet, f'lore=[{{"name": "{MARK}1", "text": "{MARK}2", "secret": "{MARK}3"}}]')
    (sent := tmp_path / "sent").mkdir()

    def marks_in(*flags):
        cli("pdf", sheet, "-o", pdf := sent / "sheet.pdf", *flags)
        cli("html", sheet, "-o", page := sent / "sheet.html", *flags)
        texts = [
            squeezed(pages_of(pdf.read_bytes())),
            page.read_text("utf-8"),
            encode(read_pdf(pdf).characters[0]).decode(),
        ]
        return ["".join(sorted(set(re.findall(rf"{MARK}(\d)", each)))) for each in texts]

    files = run_to_end(send([load(sheet)], ["file", "page"], sent, "a4"))
    assert leaks_in(cli("show", sheet), *(each.read_text("utf-8") for each in files)) == []
    assert marks_in() == ["", "", ""]
    cli("import", sent / "sheet.pdf", "--into", sheet)
    assert marks_in("--notebook") == ["123", "123", "123"]
    assert marks_in("--notebook", "--without", "secrets") == ["12", "12", ""]


def test_a_secret_test_changes_nothing_that_a_player_can_see(game_id):
    game, rng, rolled = load_game(game_id), random.Random(8), 0
    loaded = table_with_secrets(game)
    bare = Request("character", engine.action_for(game, ActionKind.TEST).id, secret=True)
    for _test in range(40):
        if played := attempt(rng, loaded, made_up(rng, game, loaded, bare, ("ana",))):
            rolled += 1
            assert sheets_of(played.loaded) == sheets_of(loaded)
            assert players_view(played.loaded) == players_view(loaded)
    assert rolled > 5


def test_what_no_member_takes_part_in_is_the_gms_own(game_id):
    game, rng = load_game(game_id), random.Random(9)
    loaded, shown = table_with_secrets(game), set()
    for bare in every_action(game):
        for on in [(), ("spy",), ("rat",)] * 4:
            played = attempt(rng, loaded, request := made_up(rng, game, loaded, bare, on))
            on_purpose = played and any(entry.shown for entry in played.entries)
            if played and not on_purpose and not loaded.members.keys() & set(played.record.subjects):
                shown |= {request.action for _roll in players_view(played.loaded).rolls}
    assert shown == set()


def test_a_hidden_foes_turn_looks_like_the_next_ones(game_id):
    for place in range(1, 5):
        loaded, rng = table_with_secrets(load_game(game_id)), random.Random(1)
        for request in (
            Request("party", "start_fight"),
            Request("party", "move", ("spy",), {"place": place}),
        ):
            loaded = attempt(rng, loaded, request).loaded
        for _turn in range(5):
            after = attempt(rng, loaded, Request("party", "next_turn")).loaded
            seen, next_seen = players_view(loaded), players_view(after)
            assert sum(row.has_turn for row in seen.rows) == (load_game(game_id).turns != "none")
            assert loaded.party.fight.turn != "spy" or seen == next_seen
            loaded = after
