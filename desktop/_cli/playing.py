"""The commands that play: do and odds."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path

from desktop._cli.editing import split_pairs, typed_value
from desktop._cli.files import read_file
from desktop._cli.play_files import Opened, held_for_play, read_only
from desktop._cli.rolling import dice_source, print_odds
from desktop._storage.file_format import as_json
from desktop._storage.parties import new_member
from rules._core import engine
from rules._core.actions import ReportEntry
from rules._core.context import FirstRoll
from rules._core.report_text import faces_text, overruled_text
from rules._model.errors import Misuse, Refused
from rules._model.field_types import field_types_of
from rules._model.rows import find_row
from rules._model.text import Text, _
from rules._party import fight
from rules._party.loaded_party import LoadedParty
from rules._play import lookup
from rules._play.action import FieldTypes, Request
from rules._play.runner import Played
from rules._registry import game_ids
from ui._clock import runner_at
from ui._language import translate
from ui._text.sheet import labelled


def run_do(arguments: Namespace) -> None:
    if arguments.action is None:
        _list_actions(read_only(arguments.file), arguments.json)
        return
    dice = dice_source(arguments.dice)
    with held_for_play(arguments.file, arguments.keep) as opened:
        request = _asked(opened, arguments)._replace(secret=arguments.secret)
        played = runner_at(datetime.now()).run(opened.loaded, request, dice)
        opened.save(played.loaded)
    if arguments.json:
        print(as_json(_as_values(played)))
        return
    lines: list[Text] = [overruled_text(played.context)]
    for entry in played.entries:
        lines += _entry_lines(entry, named=opened.is_party)
    if played.action.ends_turn and played.loaded.party.fight != opened.loaded.party.fight:
        lines += _turn_lines(played.loaded)
    print(*filter(None, map(translate, lines if played.entries else [played.summary.text])), sep="\n")


def run_odds(arguments: Namespace) -> None:
    opened = read_only(arguments.file)
    first = runner_at(datetime.now()).preview(opened.loaded, _asked(opened, arguments))
    if not isinstance(first, FirstRoll):
        raise Misuse(_("“{action}” rolls no dice here, so it has no odds.", action=arguments.action))
    print_odds(first.roll, in_json=arguments.json)


def rows_named(opened: Opened, names: Sequence[str], *, playable: bool = True) -> list[str]:
    ids = [lookup.row_id_of(opened.loaded, name) for name in names]
    if playable and (bad := next((each for each in ids if each in opened.problems), None)):
        raise Refused(opened.problems[bad])
    return ids


def with_pairs(loaded: LoadedParty, request: Request, pairs: Sequence[tuple[str, str]]) -> Request:
    """Each is read by its parameter's type. Before a dot, a row may go by its name."""
    action, texts = lookup.action_of(loaded, request), {}
    for name, text in pairs:
        owner, dot, rest = name.rpartition(".")
        by_row = dot and action.params_by_row
        texts[f"{lookup.row_id_of(loaded, owner)}.{rest}" if by_row else name] = text
    field_types = action.parameters(loaded, request._replace(params={**request.params, **texts}))
    typed = {name: typed_value(field_types.get(name), text) for name, text in texts.items()}
    return request._replace(params={**request.params, **typed})


def _asked(opened: Opened, arguments: Namespace) -> Request:
    loaded, action, pairs = opened.loaded, arguments.action, split_pairs(arguments.pairs)
    if not opened.is_party:
        (owner,) = loaded.members
        if (arguments.on or arguments.target) and not loaded.companions(owner):
            raise Misuse(_("--on and --target are for a party."))
        on, targets = rows_named(opened, arguments.on) or [owner], rows_named(opened, arguments.target)
        request = lookup.lone_request(loaded, action, on[0], dict(pairs))._replace(on=tuple(on))
        if targets:
            request = lookup.request_for(loaded, action, on, targets, dict(pairs))
    else:
        own = lookup.PARTY_ACTIONS.get(action)
        on = rows_named(opened, arguments.on, playable=own is None or own.needs_sheets)
        request = lookup.request_for(loaded, action, on, rows_named(opened, arguments.target), dict(pairs))
    fetches = lookup.action_of(loaded, request).fetches
    if fetches == "file":
        return request._replace(params=_new_member(arguments.file, dict(pairs)))
    request = with_pairs(loaded, request._replace(anyway=arguments.anyway), pairs)
    fetch = {"foe": _with_foe, "encounter": _with_encounter, "entry": _with_entry}.get(fetches)
    return fetch(loaded, request) if fetch else request


def _with_encounter(loaded: LoadedParty, request: Request) -> Request:
    """An encounter that the party lacks may be another party's."""
    from desktop._cli.catalogues import encounter_named

    if "encounter" not in request.params:
        return request
    return request._replace(taken=encounter_named(loaded.party, str(request.params["encounter"]))[1])


def _with_foe(loaded: LoadedParty, request: Request) -> Request:
    """What the party's own bestiary lacks may be in another party, or in a catalogue."""
    from desktop._cli.catalogues import foe_named

    given, party = request.params, loaded.party
    if not (name := str(given.get("bestiary", ""))) or find_row(party.bestiary, name):
        return request
    games = [str(given["game"])] if given.get("game") else [each.game.id for each in loaded.participants()]
    return request._replace(taken=(foe_named(party, name, games),))


def _with_entry(loaded: LoadedParty, request: Request) -> Request:
    """The request carries the entry's fields, so that a correction needs no catalogue."""
    from desktop._cli.catalogues import entry_named

    given = request.params
    if "entry" in given or not {"list", "name"} <= given.keys() or len(request.on) != 1:
        return request
    try:
        entry = entry_named(loaded.participant(request.on[0]).game, str(given["list"]), str(given["name"]))
    except Refused:
        if "price" in given:  # With a price, any name can be bought.
            return request
        raise
    return request._replace(params={**given, "name": entry.name, "entry": dict(entry.values)})


def _new_member(party_file: Path, given: Mapping[str, str]) -> dict[str, object]:
    if list(given) != ["file"]:
        raise Misuse(_("“{word}” should be written NAME=VALUE.", word="file"))
    member = new_member(party_file, path := Path(given["file"]), read_file(path))
    return member.model_dump(include={"name", "path", "character_id"})


def _as_values(played: Played) -> dict[str, object]:
    def facts(entry: ReportEntry) -> dict[str, object]:
        return {**entry.report.facts, **({"outcome": entry.report.outcome} if entry.report.outcome else {})}

    return {
        "report": facts(played.entries[0]) if played.entries else {},
        "dice": [face for roll in played.context.rolled for face in roll.faces],
        "offers": [
            {"action": each.action, "params": dict(each.params)}
            | ({"on": entry.participants[each.subject]} if played.loaded.party.members else {})
            for entry in played.entries
            for each in entry.report.follow_ups
        ],
        "reports": [{"subjects": entry.participants, "report": facts(entry)} for entry in played.entries],
        "record": played.record.id,
    }


def _entry_lines(entry: ReportEntry, *, named: bool) -> list[Text]:
    report = entry.report
    follow_ups = []
    for each in report.follow_ups:
        words = [each.action, *(f"{name}={as_json(value)}" for name, value in each.params.items())]
        follow_ups.append(f"→ {labelled(each.label, ' '.join(words))}")
    return [
        entry.about if named else "",
        faces_text(entry.rolled),
        report.outcome or "",
        *report.lines,
        *follow_ups,
    ]


def _turn_lines(loaded: LoadedParty) -> list[Text]:
    due = fight.due(loaded)
    return [
        f"▶ {translate(loaded.name_of(loaded.party.fight.turn))}",
        f"→ {labelled(due.label, due.action)}" if due else "",
    ]


def _list_actions(opened: Opened, in_json: bool) -> None:
    listed: dict[str, tuple[Text, FieldTypes]] = {}
    for name in lookup.PARTY_ACTIONS if opened.is_party else ():
        listed[name] = _party_action(opened.loaded, name)
    for game in dict.fromkeys(each.game for each in opened.loaded.participants()):
        for rule in game.group_actions if opened.is_party else ():
            listed.setdefault(rule.id, (rule.label, field_types_of(rule.params)))
        sheets = [each.character for each in opened.loaded.participants() if each.game is game]
        for action in (each for each in engine.actions_of(game).values() if any(map(each.is_for, sheets))):
            listed.setdefault(action.id, (action.label, field_types_of(action.params)))
    if in_json:
        print(
            as_json({"actions": {name: list(field_types) for name, (_label, field_types) in listed.items()}})
        )
        return
    for action_id, (label, field_types) in listed.items():
        names = (f"{name}=" if each.required else f"[{name}=]" for name, each in field_types.items())
        print(" ".join([action_id, *names]), f"    {translate(label)}", sep="\n")


def _party_action(loaded: LoadedParty, name: str) -> tuple[Text, FieldTypes]:
    """Some take their parameters from a game or a row: the first at the table stands for all."""
    first = next(iter(loaded.participants()), None)
    game = first.game.id if first else game_ids()[0]
    action = lookup.PARTY_ACTIONS[name]
    of_a_game = {"game": game} if "game" in field_types_of(action.params) else {}
    field_types = action.parameters(loaded, Request("party", name, params=of_a_game))
    shown = {key: each for key, each in field_types.items() if "." not in key}
    return action.label, {"file": shown["path"]} if action.fetches == "file" else shown
