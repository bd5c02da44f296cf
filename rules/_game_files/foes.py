"""The short form that makes a game file's foe: a hero with a few figures, or a sheet of its own shape."""

from typing import Any

from rules._core.context import ActionContext, TypedDice
from rules._core.game import FoeForm
from rules._game_files.assignments import Assignments, own_places
from rules._game_files.fields import SIMPLE, Declared, model_of, row_model
from rules._game_files.scene import Rules, played_alone
from rules._game_files.sentences import in_the_users_language
from rules._game_files.source import TomlTable
from rules._model import fields, paths
from rules._model.character import Character
from rules._model.fields import Params
from rules._model.text import _, in_two_languages

_MOST_ASKED = 8
_ASKED_TYPES = (*SIMPLE, "dice")
_FIRST_ATTACK = in_two_languages("Attaque | Attack")
ATTACK = "attack"  # The form asks for the name of a first attack under this key, and its figures after it.


def foe_form(table: TomlTable, rules: Rules, actions: list[str]) -> FoeForm[Character]:
    sheet = rules.sheet
    own = [each for each in sheet.top if each.table.path[:1] == ("foe",)]
    simple = [name for name, each in sheet.declared.items() if each.type in _ASKED_TYPES and each not in own]
    key = "ask" if table.is_new else "fields"
    usual = [] if sheet.has_foes_apart else [each for each in sheet.numbers if each in simple][:_MOST_ASKED]
    names = table.words(key, simple) if key in table else usual
    sheet.shown_to_foes.update(names, table.words("show", [*sheet.declared, *sheet.derived, *actions]))
    asked = [*(sheet.declared[name] for name in names), *(each for each in own if each.type in _ASKED_TYPES)]
    lists = [each for each in own if each.type == "list"]
    places = own_places(rules)
    preset = Assignments(table.table("set"), rules, sheet.names, places)
    attacks = next(
        (each for each in lists if each.id == table.word("attacks", [one.id for one in lists], "")), None
    )
    of_attack = _fields_of_an_attack(attacks)
    whole_lists = {each.id: (each.definition[0], fields.many(each.label, internal=True)) for each in lists}

    def make(params: Any) -> Character:
        blank = sheet.model.validated({"creating": False, **({"foe": True} if sheet.has_foes_apart else {})})
        character = played_alone(rules, blank, ActionContext(TypedDice("")), preset.apply)[0]
        for each in asked:
            character = paths.put(character, each.path, getattr(params, each.id))
        rows = {each.id: list(getattr(params, each.id)) for each in lists}
        if attacks and (getattr(params, ATTACK) or not rows[attacks.id]):
            values = {
                name.removeprefix(f"{ATTACK}_"): getattr(params, name) for name in of_attack if name != ATTACK
            }
            name = getattr(params, ATTACK) or in_the_users_language(_FIRST_ATTACK)
            rows[attacks.id].insert(0, row_model(attacks).validated({"id": ATTACK, "name": name, **values}))
        return character.replace(**rows) if rows else character

    params = model_of("FoeFigures", Params, asked, **of_attack, **whole_lists)
    return FoeForm(params, make, list(of_attack), attacks.id if attacks else "")


def _fields_of_an_attack(attacks: Declared | None) -> dict[str, Any]:
    if attacks is None:
        return {}
    figures = {f"{ATTACK}_{each.id}": each.definition for each in attacks.inner if each.type in _ASKED_TYPES}
    return {ATTACK: (str, fields.line(_("Attack"))), **figures}
