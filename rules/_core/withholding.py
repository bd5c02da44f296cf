"""Leaves sections out of a character that is sent or printed, without changing its numbers.

What a withheld field did to the other numbers stays, as anonymous modifiers.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from typing import cast

from rules._core import engine
from rules._core.actions import C
from rules._core.arrangement import paths_in
from rules._core.game import Game, game_of
from rules._model import paths
from rules._model.character import Character, Modifier, in_plain_words, key_of, lore_of
from rules._model.errors import Invalid
from rules._model.modifiers import carriers
from rules._model.text import Text, _

_OWN_CHOICES = {"portrait": ("portrait", "portrait_framing"), "player": ("player",), "notes": ("notes",)}
NOTEBOOK, SECRETS = "notebook", "secrets"
UNLESS_ASKED = (NOTEBOOK,)  # A player's notebook stays out of whatever is sent, unless they tick it.
_MOST_PASSES = 4
_EFFECT = "withheld-"  # It starts the id of each modifier that stands in for a withheld field.


def private_paths(character: Character, without: Collection[str] | None = None) -> list[str]:
    """List the fields that leave with these choices whatever depends on them, by default with any."""
    found = [path for key, own in _OWN_CHOICES.items() if without is None or key in without for path in own]
    # An entry cannot travel without its secret, which would come back erased.
    if without is None or NOTEBOOK in without or SECRETS in without:
        found.append(key_of(character, "lore"))
    for section in game_of(character).arrangement.sections:
        if section.private and (without is None or section.id in without):
            found += [path.partition(".")[0] for path in paths_in(section)]
    return [path for path in dict.fromkeys(found) if path != "derived"]


def withhold(
    character: C, without: Collection[str], translate: Callable[[Text], str], kept: Collection[str] = ()
) -> tuple[C, list[str]]:
    """Return the character to send, and the paths that it lacks. A form needs those of its fields `kept`."""
    private, withheld = private_paths(character, without), []
    if not lore_of(character):  # Whoever receives it is not to be told of a notebook that does not exist.
        private = [path for path in private if path != key_of(character, "lore")]
    for path in dict.fromkeys([*private, *_optional_paths(character, without)]):
        if any(f"{each}.".startswith(f"{path}.") for each in kept):
            continue
        is_list = isinstance(paths.get(character, path), tuple)
        # A level cannot be told from its effects, so a single value that other numbers read has to stay.
        if path in private or is_list or _stands_alone(character, path):
            character = _with_only_its_effects(character, path, translate)
            withheld.append(path)
    return character, withheld


def for_printing(character: C, without: Collection[str], translate: Callable[[Text], str]) -> C:
    """Return the character to draw, so that no explanation names a row of a section that is left out."""
    character = in_plain_words(character)
    lore = [each.replace(secret="") if SECRETS in without else each for each in lore_of(character)]
    for path in private_paths(character, without):
        character = _with_only_its_effects(character, path, translate)
    if lore and NOTEBOOK not in without:
        character = paths.put(character, key_of(character, "lore"), lore)
    for path in _optional_paths(character, without):
        if any(each.path.startswith(f"{path}.") for each in carriers(character)):
            anonymous = _with_only_its_effects(character, path, translate)
            character = anonymous if _plays_alike(character, anonymous) else character
    return character


def stand_ins(character: Character, path: str = "") -> list[Modifier]:
    """List the modifiers that stand in for that withheld field, or for any."""
    return [each for each in character.modifiers if each.id.startswith(_stand_in_prefix(path))]


def with_stand_ins(character: C, modifiers: Iterable[Modifier]) -> C:
    own = [each for each in character.modifiers if not each.id.startswith(_EFFECT)]
    wanted = (*own, *modifiers)
    return character if set(wanted) == set(character.modifiers) else character.replace(modifiers=wanted)


def has_effects(character: Character, path: str) -> bool:
    return _numbers(character) != _numbers(_emptied(character, path))


def _stand_in_prefix(path: str) -> str:
    return f"{_EFFECT}{path.replace('.', '-')[-48:]}#" if path else _EFFECT


def _optional_paths(character: Character, without: Collection[str]) -> list[str]:
    arrangement = game_of(character).arrangement
    left_out = [each for each in arrangement.sections if each.id in without]
    own = arrangement.of(character).sections
    still_shown = {path for each in own if each.id not in without for path in paths_in(each)}
    still_shown |= set(arrangement.identity)
    found = (path for section in left_out for path in paths_in(section))
    return [path for path in found if path not in still_shown and not path.startswith("derived.")]


def _emptied(character: C, path: str) -> C:
    if (file := game_of(character).file) and isinstance(character.__dict__.get(path), tuple):
        return cast(C, file.without_list(character, path))
    return paths.put(character, path, paths.get(type(character)(), path))


def _numbers(character: Character) -> dict[str, object]:
    return {path: each.value for path, each in game_of(character).derive(character).items()}


def _plays_alike(one: Character, other: Character) -> bool:
    def facts(character: Character) -> object:
        game = game_of(character)
        states = [state.id for state in engine.states_of(game, character)]
        return _numbers(character), states, game.summary(character)[:3]

    return facts(one) == facts(other)


def _stands_alone(character: Character, path: str) -> bool:
    """Tell whether no number reads that value, and whether no other field follows it."""
    emptied = _emptied(character, path)
    followers = {name for name, value in character.__dict__.items() if emptied.__dict__[name] != value}
    return followers <= {path.partition(".")[0]} and _plays_alike(character, emptied)


def _with_only_its_effects(character: C, path: str, translate: Callable[[Text], str]) -> C:
    if paths.get(character, path) == paths.get(type(character)(), path):
        return character
    name, wanted, bare = (
        translate(paths.label_at(character, path)),
        _numbers(character),
        _emptied(character, path),
    )

    def with_effects(amounts: Counter[str]) -> C:
        effects = [
            Modifier(id=f"{_stand_in_prefix(path)}{at}", name=name, target=target, amount=amount)
            for at, (target, amount) in enumerate(amounts.items(), len(stand_ins(bare, path)))
            if amount
        ]
        return bare.replace(modifiers=(*bare.modifiers, *effects))

    amounts: Counter[str] = Counter()
    for carrier in carriers(character):
        is_inside = f"{carrier.path}.".startswith(f"{path}.")
        if is_inside and carrier.owner.active and not character.suspends(carrier.owner):
            for modifier in carrier.owner.modifiers:
                amounts[modifier.target] += modifier.amount
    # Rules read rows too, as a load reads weights. Mending one number can move another that reads it.
    now = _numbers(with_effects(amounts))
    for target, value in [*wanted.items()] * _MOST_PASSES:
        if type(value) is int and isinstance(found := now[target], int) and found != value:
            with suppress(Invalid):
                mended = amounts.copy()
                mended[target] += value - found
                if (then := _numbers(with_effects(mended)))[target] == value:
                    amounts, now = mended, then
    return with_effects(amounts)


def choices_in_arrangement(game: Game[Character]) -> dict[str, Text]:
    """List by id all that can be left out of a sending."""
    sections = {each.id: each.label for each in game.arrangement.sections if not each.play}
    first = {"portrait": _("Portrait"), "player": _("Player's name"), "rules": _("The rules in brief")}
    return {**first, **sections, "house_rules": _("House rules and modifiers"), "notes": _("Notes")}


def notebook_choices(characters: Iterable[Character]) -> dict[str, Text]:
    """List the further choices of those who keep a notebook."""
    lore = [each for character in characters for each in lore_of(character)]
    choices: dict[str, Text] = {NOTEBOOK: _("Personal notebook")} if lore else {}
    return choices | ({SECRETS: _("Its secrets")} if any(each.secret.strip() for each in lore) else {})
