"""The commands that only read: show, get, explain and check."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic_core import to_jsonable_python

from desktop._cli.files import read_file, read_members, warn_of_recovery
from desktop._storage.disk import FileError, printable
from desktop._storage.file_format import FileContent, as_json, character_in
from rules._core import engine
from rules._core.game import game_of
from rules._core.report_text import explanation
from rules._model import paths
from rules._model.character import Character
from rules._model.errors import Invalid, Misuse
from rules._model.text import Text, _, joined
from ui._language import translate
from ui._text.sheet import full_text, labelled

if TYPE_CHECKING:
    from rules._party.party import Party


def computed(character: Character) -> dict[str, object]:
    """What `get` and `show --json` give besides the stored fields."""
    game = game_of(character)
    derived: dict[str, Any] = {}
    for path, value in game.derive(character).items():
        *groups, name = path.split(".")
        group = derived
        for step in groups:
            group = group.setdefault(step, {})
        group[name] = value.value
    return {
        "derived": derived,
        "states": [state.id for state in engine.states_of(game, character)],
        "warnings": [notice.id for notice in engine.warnings_of(game, character)],
    }


def _log_of(party: "Party") -> list[dict[str, str]]:
    return [
        {"id": each.id, "text": each.text, "evening": each.evening, "time": each.time} for each in party.log
    ]


def run_get(arguments: Namespace) -> None:
    stored = read_file(arguments.file)
    subject = stored.value
    extra = computed(subject) if isinstance(subject, Character) else {"log": _log_of(subject)}
    if isinstance(subject, Character) and "pending" in arguments.paths and "pending" not in subject.__dict__:
        from desktop._storage.local_log import LocalLog

        extra["pending"] = to_jsonable_python(LocalLog(subject.id, arguments.file).sync().pending)

    def value_at(path: str) -> object:
        if path.partition(".")[0] not in extra:
            return to_jsonable_python(paths.get(stored.value, path))
        value: Any = extra
        for step in path.split("."):
            if isinstance(value, list) and path.startswith("log."):  # A line goes by its place or by its id.
                value = {key: each for at, each in enumerate(value) for key in (str(at), each["id"])}
            if not isinstance(value, dict) or step not in value:
                raise Invalid(_("There is no field “{path}”.", path=path))
            value = value[step]
        return value

    print("\n".join([as_json(value_at(path)) for path in arguments.paths]))


def run_show(arguments: Namespace) -> None:
    stored = read_file(arguments.file)
    if isinstance(stored.value, Character):
        if arguments.players:
            raise Misuse(_("--players is for a party."))
        if arguments.json or arguments.all:
            print(
                as_json(_as_values(stored.value))
                if arguments.json
                else full_text(game_of(stored.value), stored.value)
            )
        else:
            from ui._text.outline import chat_text

            print(chat_text(stored.value))
        return
    from desktop._storage.parties import loaded_party
    from rules._party.health import states_at_the_table
    from rules._party.players_view import players_view
    from ui._text.party import party_text, players_text, players_values

    files, problems = read_members(arguments.file, stored.value)
    loaded = loaded_party(stored.value, files)
    if arguments.players:
        view = players_view(loaded)
        print(as_json(players_values(view)) if arguments.json else players_text(view))
        return
    if not arguments.json:
        print(party_text(loaded, problems))
        return
    participants = {
        each.id: _as_values(each.character) | {"states": [state.id for state in states_at_the_table(each)]}
        for each in loaded.participants()
    }
    rows = {
        kind: [
            {"id": row.id, "readable": row.id in participants, **participants.get(row.id, {})}
            for row in listed
        ]
        for kind, listed in (("members", stored.value.members), ("foes", stored.value.foes))
    }
    print(as_json({"party": stored.value.model_dump(mode="json") | {"log": _log_of(stored.value)}, **rows}))


def run_explain(arguments: Namespace) -> None:
    stored = read_file(arguments.file)
    character = character_in(arguments.file, stored)
    derived = game_of(character).derive(character)
    value = derived.get(arguments.path.removeprefix("derived."))
    if value is None:
        known = ", ".join(derived)
        raise Invalid(
            _("“{path}” is not a derived value; they are: {known}.", path=arguments.path, known=known)
        )
    print(
        labelled(value.label, value.shown), *(f"  {translate(line)}" for line in explanation(value)), sep="\n"
    )


def run_check(arguments: Namespace) -> int:
    status = 0
    for path in arguments.files:
        try:
            remarks = _remarks(path, read_file(path))
        except FileError as error:
            print(translate(error.message), file=sys.stderr)
            status = 1
            continue
        for remark in remarks or [_("nothing to report")]:
            print(labelled(printable(path), remark))
    return status


def _remarks(path: Path, stored: FileContent) -> list[Text]:
    unknown = list(stored.unknown)
    if isinstance(stored.value, Character):
        remarks = [notice.text for notice in engine.warnings_of(game_of(stored.value), stored.value)]
        remarks += [] if stored.value.creating else game_of(stored.value).creation.pending(stored.value)
        if game_of(stored.value).file:
            from rules._upgrade import other_version, upgraded

            if game := other_version(stored.value):
                changes = joined(upgraded(stored.value, game).changes, "; ")
                remarks.append(
                    _(
                        "“game update” would move it to the installed version of its game: {changes}",
                        changes=changes,
                    )
                )
    else:
        files, problems = read_members(path, stored.value)
        remarks = [labelled(stored.value.row_name(row_id), why) for row_id, why in problems.items()]
        first: dict[str, Path] = {}
        for file, member in files.values():
            warn_of_recovery(file, member)
            if first.setdefault(member.value.id, file) != file:
                name = printable(first[member.value.id].name)
                remarks.append(_("{file} is a second file of {name}.", file=printable(file.name), name=name))
        unknown += paths.unknown_fields(stored.value)
    return [*remarks, engine.unknown_fields_text(unknown)] if unknown else remarks


def _as_values(character: Character) -> dict[str, object]:
    return {
        "game": game_of(character).id,
        "character": character.model_dump(mode="json"),
        **computed(character),
    }
