"""Gives the games' own actions the shape of a party's, so that the runner knows only one kind."""

from collections.abc import Mapping
from functools import partial

from rules._core import engine
from rules._core.actions import Action, ActionKind, GroupAction, Participants, ReportEntry
from rules._core.context import ActionContext
from rules._core.game import Game
from rules._dice.notation import parse_dice
from rules._model.character import Character
from rules._model.errors import Misuse, Refused
from rules._model.field_types import FieldType, field_types_of
from rules._model.fields import FieldMeta
from rules._model.parsing import not_among
from rules._model.text import Text, _
from rules._model.uses import Targets
from rules._party.acting import TargetRefused, act, name_the_thing
from rules._party.loaded_party import LoadedParty
from rules._play.action import Aiming, Effect, FieldTypes, OpenParams, PartyAction, Request, Subjects
from rules._registry import load_game

ActionsByGame = Mapping[Game[Character], Action[Character]]
AMOUNT_DICE = "amount_dice"  # In place of the amount, these are rolled once for all the rows.
_DICE = FieldType(FieldMeta("line", _("Dice")), str, default="")


def adapt_by_id(loaded: LoadedParty, request: Request) -> PartyAction[OpenParams]:
    """Each row plays its own game's action of that id."""
    games = (each.game for each in loaded.participants(request.on))
    actions = {game: engine.action_named(game, request.action) for game in games}
    label, hint = next(((each.label, each.hint) for each in actions.values()), ("", ""))
    return _adapt(request.action, label, hint, actions, by_kind=False)


def adapt_by_kind(loaded: LoadedParty, request: Request) -> PartyAction[OpenParams]:
    """Each row follows its own game's rule of that kind, and `amount` is the number that this rule takes."""
    kind, actions = ActionKind(request.action), {}
    for participant in loaded.participants(request.on):
        if (action := engine.action_for(participant.game, kind)) is None:
            raise TargetRefused(participant, _("this game has no rule for “{kind}”.", kind=kind))
        actions[participant.game] = action
    return _adapt(request.action, kind.label, "", actions, by_kind=True)


def adapt_rule(game_key: str, action_id: str) -> PartyAction[OpenParams]:
    """Adapt a game's rule between characters."""
    game = load_game(game_key)
    rules = {each.id: each for each in game.group_actions}
    if (rule := rules.get(action_id)) is None:
        raise Misuse(not_among(action_id, list(rules)))
    return PartyAction(
        rule.id,
        rule.label,
        OpenParams,
        partial(play_rule, game, rule),
        "any" if rule.who == "party" else rule.who,
        hint=rule.hint,
        public=rule.public,
        allows_dead=rule.allows_dead,
        more_params=lambda _loaded, _request: field_types_of(rule.params),
        rollers=_rows_named if rule.rolled_apart else None,
        aiming=partial(_aiming, rule) if rule.who == "aimed" else None,
        answers_a_blow=rule.answers_a_blow,
        secret_waits=not rule.answers_a_blow,
    )


def _aiming(rule: GroupAction[Character], _loaded: LoadedParty, _request: Request) -> Aiming:
    return Aiming(Targets.SEVERAL, not rule.friendly, "")


def play_rule(
    game: Game[Character],
    rule: GroupAction[Character],
    loaded: LoadedParty,
    subjects: Subjects,
    params: OpenParams,
    context: ActionContext,
) -> Effect:
    participants, earlier = loaded.participants(subjects.ids), len(context.rolled)
    if rule.who == "aimed" and not 1 < len(set(subjects.ids)) == len(subjects.ids):
        raise Refused(_("Choose its targets."))
    if any(each.game.id != game.id for each in participants):
        raise Refused(_("This rule needs characters of the same game."))
    if any(each.game is not game for each in participants):
        raise Refused(
            _("They play different versions of their game. Open their sheets to bring them up to date.")
        )
    settings = loaded.party.settings_for(game.key)
    before = Participants(tuple(each.character for each in participants), settings.shared)
    after, report = engine.perform_group(rule, before, params.more, context)
    for participant, character in zip(participants, after.characters, strict=True):
        loaded = loaded.with_character(participant.id, character)
    if after.shared != settings.shared:
        loaded = loaded.with_shared(game, after.shared)
    if participants:
        report = name_the_thing(report, rule, participants[0].character, params.more)
    return loaded, [ReportEntry(rule.label, report, context.rolled[earlier:], subjects.ids, rule.id)]


def _adapt(
    action_id: str, label: Text, hint: Text, actions: ActionsByGame, *, by_kind: bool
) -> PartyAction[OpenParams]:
    """Across games, the most cautious of their declarations holds."""
    declared = list(actions.values())
    undergone = all(each.undergone for each in declared)
    return PartyAction(
        action_id,
        label,
        OpenParams,
        partial(_play_on_each, actions, by_kind),
        "several",
        hint=hint,
        public="rolls" if all(each.public == "rolls" for each in declared) else "never",
        allows_dead=all(each.allows_dead for each in declared),
        more_params=partial(_parameters, actions, by_kind),
        rollers=_rollers,
        complete=partial(_as_a_power, actions),
        one_by_one=True,
        ends_turn=all(each.kind is ActionKind.END_TURN for each in declared),
        undergone=undergone,
        secret_waits=not undergone and all(each.kind in (None, ActionKind.TEST) for each in declared),
    )


def _as_a_power(actions: ActionsByGame, loaded: LoadedParty, request: Request) -> Request:
    """A game's own way to use a skill does all that the skill's row says, if that row has a use."""
    for participant in loaded.participants(request.on) if len(request.on) == 1 else ():
        find = actions[participant.game].power
        if find and (found := find(participant.character, request.params)):
            params = {"list": found[0], "item": found[1], "elsewhere": True}
            return request._replace(mode="party", action="use", params=params)
    return request


def _rows_named(_loaded: LoadedParty, request: Request) -> tuple[str, ...]:
    return request.on


def _rollers(_loaded: LoadedParty, request: Request) -> tuple[str, ...]:
    return () if request.params.get(AMOUNT_DICE) else request.on


def _parameters(actions: ActionsByGame, by_kind: bool, _loaded: LoadedParty, request: Request) -> FieldTypes:
    field_types: dict[str, FieldType] = {}
    for game, action in actions.items():
        for name, field_type in field_types_of(action.params).items():
            field_types.setdefault("amount" if by_kind and name == action.amount else name, field_type)
            for given in request.params.keys() & {name, f"{game.id}.{name}"}:
                field_types.setdefault(given, field_type)
    if any(each.amount for each in actions.values()) and AMOUNT_DICE in request.params:
        field_types[AMOUNT_DICE] = _DICE
        amounts = ["amount"] if by_kind else [each.amount for each in actions.values()]
        field_types |= {
            name: field_types[name]._replace(required=False).with_meta(internal=True)
            for name in amounts
            if name
        }
    if by_kind and "amount" in request.params:  # It was typed before the kind was chosen, and some need none.
        field_types.setdefault("amount", engine.AMOUNT)
    return field_types


def _play_on_each(
    actions: ActionsByGame,
    by_kind: bool,
    loaded: LoadedParty,
    subjects: Subjects,
    params: OpenParams,
    context: ActionContext,
) -> Effect:
    entries, rolled = list[ReportEntry](), None
    if dice := params.more.get(AMOUNT_DICE):
        rolled = max(0, context.total(_("Amount"), parse_dice(dice)))
    amount_dice = list(context.rolled)
    for participant in loaded.participants(subjects.ids):
        action, raw = actions[participant.game], params.more_for(participant.game.id)
        if rolled is not None:
            raw["amount" if by_kind else action.amount] = rolled
        if by_kind and (amount := raw.pop("amount", None)) is not None and action.amount:
            raw[action.amount] = amount
        raw = {name: value for name, value in raw.items() if name in field_types_of(action.params)}
        loaded, entry = act(loaded, participant.id, action, raw, context, named=len(subjects.ids) > 1)
        entries.append(entry if entries else entry._replace(rolled=[*amount_dice, *entry.rolled]))
    return loaded, entries
