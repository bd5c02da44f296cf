"""Finds the rows that have a use, reads their steps, and words them as one sentence."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple, TypeAlias

from rules._core import engine
from rules._core.actions import Action, Amount, GroupAction, Phrase, Verb
from rules._core.game import Game, Move, StatBlock, game_of
from rules._dice.notation import parse_dice
from rules._model import paths
from rules._model.character import Character
from rules._model.errors import FeuilletError, Misuse, Refused
from rules._model.field_types import field_types_of
from rules._model.fields import Row
from rules._model.parsing import not_among
from rules._model.roles import key_in_role, quantity_of
from rules._model.rows import row_named
from rules._model.text import Text, _, capitalised, joined, listed
from rules._model.uses import Targets, Use, UseStep, use_of
from rules._model.validation_messages import excerpt

StepAction: TypeAlias = Action[Character] | GroupAction[Character]


class Power(NamedTuple):
    """A row that has a use: an item, a skill, a talent or a card."""

    path: str  # its list
    row: Row
    use: Use

    @property
    def name(self) -> Text:
        return paths.row_name(self.row)


def powers_of(character: Character) -> Iterator[Power]:
    for path, field_type in field_types_of(type(character)).items():
        if field_type.kind == "many" and issubclass(field_type.type, Row):
            rows = character.__dict__[path] if key_in_role(field_type.type, "use") else ()
            yield from (Power(path, row, use) for row in rows if (use := use_of(row)))


def power_named(character: Character, wanted: str, path: str = "") -> Power:
    powers = [each for each in powers_of(character) if path in ("", each.path)]
    row = row_named([each.row for each in powers], wanted)
    return next(each for each in powers if each.row is row)


def step_actions(game: Game[Character]) -> dict[str, StepAction]:
    """List what the editor offers for a step."""
    offered: list[StepAction] = [*engine.actions_of(game).values(), *game.group_actions]
    return {each.id: each for each in offered if each.phrase}


def action_of_step(game: Game[Character], step: UseStep) -> StepAction:
    """A file may name any of a character's actions, even one that the editor does not offer."""
    known = {**engine.actions_of(game), **step_actions(game)}
    if step.action not in known:
        raise Misuse(not_among(step.action, list(known)))
    return known[step.action]


def amount_key(action: StepAction) -> str:
    return action.amount if isinstance(action, Action) else ""


def with_names(action: StepAction, raw: Mapping[str, object], title: str, source: str) -> dict[str, object]:
    """Fill in the power's name and its user's, where the action asks for them and the step does not say."""
    names = {key_in_role(action.params, "title"): title, key_in_role(action.params, "source"): source}
    return {**{key: name for key, name in names.items() if key}, **raw}


def phrase_of(character: Character, step: UseStep) -> Phrase:
    """A step that is not complete, or no longer known, goes by its action's name."""
    try:
        action = action_of_step(game_of(character), step)
    except Misuse:
        return Phrase(Verb.PERFORM, excerpt(step.action))
    raw, key = with_names(action, step.params, "", ""), amount_key(action)
    try:
        if step.dice and key:
            raw[key] = max(2, parse_dice(step.dice).bounds[0])
        params = engine.read_params(action.params, raw)
    except FeuilletError:
        return Phrase(Verb.PERFORM, _("{action} (to be completed)", action=action.label))
    size = getattr(params, key) if key else None
    amount = Amount("" if size is None else step.dice or str(size), size or 0)
    if action.phrase is None:
        return Phrase(Verb.PERFORM, joined([action.label, amount.text], " "))
    return action.phrase(character, params, amount)


def is_harmful(character: Character, use: Use) -> bool:
    """Tell whether it is meant for enemies. What it costs its user does not count."""
    aimed = (each for each in use.steps if each.targets is not Targets.SELF)
    return any(phrase_of(character, each).verb.harms for each in aimed)


def sentence_of(character: Character, steps: Sequence[UseStep]) -> Text:
    """Steps that follow each other with the same verb and the same targets share them."""
    phrases = [(phrase_of(character, each), each.targets or Targets.SELF) for each in steps]
    clauses = [
        _clause(verb, targets, listed([phrase.what for phrase, _targets in alike]))
        for (verb, targets), alike in groupby(phrases, lambda each: (each[0].verb, each[1]))
    ]
    sentence = clauses[0]
    for clause in clauses[1:]:
        sentence = _("{first}, then {second}", first=sentence, second=clause)
    return capitalised(sentence)


def _clause(verb: Verb, targets: Targets, what: Text) -> Text:
    if targets is Targets.SELF:
        return {
            Verb.INFLICT: _("inflicts {what} on its user", what=what),
            Verb.DRAIN: _("costs {what}", what=what),
            Verb.RESTORE: _("restores {what}", what=what),
            Verb.LIFT: _("lifts {what}", what=what),
            Verb.GRANT: _("grants {what}", what=what),
        }.get(verb, what)
    whom = _("the target") if targets is Targets.ONE else _("each target")
    return {
        Verb.INFLICT: _("inflicts {what} on {whom}", what=what, whom=whom),
        Verb.DRAIN: _("takes {what} from {whom}", what=what, whom=whom),
        Verb.STRIKE: _("{what} against {whom}", what=what, whom=whom),
        Verb.RESTORE: _("restores {what} to {whom}", what=what, whom=whom),
        Verb.LIFT: _("lifts {what} from {whom}", what=what, whom=whom),
        Verb.GRANT: _("grants {what} to {whom}", what=what, whom=whom),
        Verb.PERFORM: _("{what} for {whom}", what=what, whom=whom),
    }[verb]


def refuse_if_none_is_left(power: Power) -> None:
    if quantity_of(power.row) <= 0:
        raise Refused(_("There is no “{name}” left.", name=power.name))


def stat_block_of(character: Character) -> StatBlock:
    """Return the game's own, with the powers and the items that can be used now."""
    game = game_of(character)
    block = game.stat_block(character) if game.stat_block else StatBlock(game.summary(character).figures)
    moves = []
    for power in (each for each in powers_of(character) if quantity_of(each.row) > 0):
        cost = game.power_costs[power.path].shown(power.row) if power.path in game.power_costs else ""
        label = joined([counted_name(power.row), cost], " · ")
        params = {"item": power.row.id, "list": power.path}
        moves.append(Move(label, sentence_of(character, power.use.steps), "use", params, of_party=True))
    return block._replace(powers=moves)


def counted_name(row: Row) -> Text:
    quantity = quantity_of(row)
    return joined([paths.row_name(row), "" if quantity == 1 else f"×{quantity}"], "\u00a0")
