"""Plays a row's use. Its cost is paid once, its dice are rolled once, and each target meets it in turn."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from pydantic import JsonValue

from rules._core import engine, items, powers
from rules._core.actions import Action, ActionKind, FollowUp, GroupAction, Report, ReportEntry
from rules._core.common_actions import COMMON_ACTIONS
from rules._core.context import ActionContext, DryRun, FirstRoll
from rules._core.game import Game, Payment, game_of
from rules._core.powers import Power
from rules._dice.notation import parse_dice
from rules._model.character import Character
from rules._model.errors import AgainstTheRules, FeuilletError, Refused
from rules._model.field_types import field_types_of
from rules._model.fields import REQUIRED, Params, data, flag, line, many
from rules._model.roles import field_in_role, quantity_of
from rules._model.text import Text, _, joined
from rules._model.uses import MOST_FURTHER_STEPS, Targets, UseStep
from rules._model.validation_messages import excerpt
from rules._party.acting import act
from rules._party.loaded_party import LoadedParty, Participant
from rules._play.action import Aiming, Effect, OpenParams, PartyAction, Request, Subjects
from rules._play.game_actions import play_rule


def usable(character: Character) -> list[tuple[str, Text]]:
    return [(each.row.id, each.name) for each in powers.powers_of(character)]


class UsePower(Params):
    item: str = line(_("Item"), REQUIRED, among=usable)
    list: str = line(_("List"), internal=True)  # Rows of two lists may share an id.
    elsewhere: bool = flag(_("No target at the table"))
    ask: bool = flag(_("Ask each target for its reaction"), internal=True)


class Undergo(Params):
    name: str = line(_("Name"), internal=True)
    steps: tuple[UseStep, ...] = many(_("Effects"), MOST_FURTHER_STEPS + 1, internal=True)
    reaction: dict[str, JsonValue] = data(_("Reaction"), dict)  # more parameters for the first step


def use(loaded: LoadedParty, subjects: Subjects, params: UsePower, context: ActionContext) -> Effect:
    user, named = loaded.participant(subjects.ids[0]), list(dict.fromkeys(subjects.ids[1:]))
    power = powers.power_named(user.character, params.item, params.list)
    powers.refuse_if_none_is_left(power)
    targets = _targets(user, power, named, params, context)
    payment = _pay(user.character, power, bool(named), context)
    own = ReportEntry(user.character.title, payment.report, (), (user.id,))
    paid = loaded.with_character(user.id, payment.character)
    if not payment.takes_effect:
        return paid, [_named(own, power)]

    steps = _with_names(user, power, context)
    if payment.character != user.character and not powers.is_harmful(user.character, power.use):
        _forbid_waste(loaded, user, power, steps, targets, context)
    earlier = len(context.rolled)
    steps = [_with_amount(user.game, step, power, context) for step in steps]
    own = own._replace(rolled=context.rolled[earlier:])
    loaded, entries = _play_steps(paid, user, power, steps, targets, params.ask, context)
    if not targets and (aimed := [each for each in steps if _is_only_told(user.game, each)]):
        told = joined([powers.sentence_of(user.character, aimed), "."], "")
        own = own._replace(report=own.report._replace(lines=[told, *own.report.lines]))
    mine = [each for each in entries if each.participants == (user.id,)]
    others = [each for each in entries if each.participants != (user.id,)]
    return loaded, [_named(_merged([*mine, own]), power), *others]


def undergo(loaded: LoadedParty, subjects: Subjects, params: Undergo, context: ActionContext) -> Effect:
    """This answers a power that waited for its target's reaction."""
    if not params.steps:
        raise Refused(_("No power waits for this reaction."))
    target, (first, *rest) = loaded.participant(subjects.ids[0]), params.steps
    steps = [first.replace(params={**first.params, **params.reaction}), *rest]
    loaded, entries = _land(loaded, target.game, target.id, target.id, steps, context)
    entry = _merged(entries)
    return loaded, [entry._replace(action=UNDERGO.id, report=entry.report._replace(thing=params.name))]


def _targets(
    user: Participant, power: Power, named: list[str], params: UsePower, context: ActionContext
) -> list[str]:
    """With nobody named, what helps is for its user, and what harms is only told."""
    reach = power.use.reach
    if reach is Targets.SELF and named not in ([], [user.id]):
        raise Refused(_("“{name}” is for its user alone. Its effects can give it a target.", name=power.name))
    if reach is Targets.ONE and len(named) > 1:
        context.forbid(_("“{name}” has a single target.", name=power.name))
    if named or reach is Targets.SELF or params.elsewhere or powers.is_harmful(user.character, power.use):
        return named
    return [user.id]


def _pay(character: Character, power: Power, aimed: bool, context: ActionContext) -> Payment[Character]:
    game = game_of(character)
    if power.path in game.power_costs:
        return game.power_costs[power.path].pay(character, power.row, aimed, context)
    if power.use.kept or power.path not in (*game.belongings, *game.consumables):
        return Payment(character, Report([]))
    # A list that always shows its quantities keeps the empty row, to be filled again.
    counted = field_in_role(type(power.row), "quantity")
    keeps_row = counted is not None and not counted.meta.omit_empty
    after = items.remove_copies(character, items.Held(power.path, power.row), 1, keep_row=keeps_row)
    left = quantity_of(power.row) - 1
    if left or keeps_row:
        return Payment(after, Report([_("{name}: {count} left.", name=power.name, count=left)]))
    return Payment(after, Report([_("{name} is used up.", name=power.name)]))


def _with_names(user: Participant, power: Power, context: ActionContext) -> list[UseStep]:
    """These go on the targets' sheets, so a hidden foe's are left out."""
    title = context.unless_hidden(user.character, items.name_of(power.row).strip()) or "?"
    source = context.name_for_players(user.character)
    return [
        step.replace(
            params=powers.with_names(powers.action_of_step(user.game, step), step.params, title, source)
        )
        for step in power.use.steps
    ]


def _with_amount(
    game: Game[Character], step: UseStep, power: Power, context: ActionContext | None
) -> UseStep:
    """Roll its dice. Without a context, take the most that they can give."""
    if not (step.dice and (key := powers.amount_key(powers.action_of_step(game, step)))):
        return step
    expression = parse_dice(step.dice)
    amount = context.total(power.name, expression) if context else expression.bounds[1]
    return step.replace(params={**step.params, key: max(0, amount)}, dice="")


def _forbid_waste(
    loaded: LoadedParty,
    user: Participant,
    power: Power,
    steps: Sequence[UseStep],
    targets: Sequence[str],
    context: ActionContext,
) -> None:
    if not targets and power.use.reach is not Targets.SELF:
        return
    at_best = [_with_amount(user.game, step, power, None) for step in steps]
    with suppress(FirstRoll):
        trial = DryRun(today=context.today, anyway=True)
        after = _play_steps(loaded, user, power, at_best, targets, False, trial)[0]
        if all(after.stored(each) == loaded.stored(each) for each in (user.id, *targets)):
            context.forbid(_("“{name}” would be wasted: it would change nothing.", name=power.name))


def _is_only_told(game: Game[Character], step: UseStep) -> bool:
    """With no target, an attack is still rolled, as it is on a sheet. Any other step has nobody to act on."""
    is_attack = isinstance(powers.action_of_step(game, step), GroupAction)
    return step.targets is not Targets.SELF and not (is_attack and step.action in engine.actions_of(game))


def _play_steps(
    loaded: LoadedParty,
    user: Participant,
    power: Power,
    steps: Sequence[UseStep],
    targets: Sequence[str],
    ask: bool,
    context: ActionContext,
) -> tuple[LoadedParty, list[ReportEntry]]:
    aimed, entries = [each for each in steps if each.targets is not Targets.SELF], list[ReportEntry]()
    refusals: list[Refused] = []
    for target in targets if aimed else ():
        if ask and target != user.id and (question := _question(loaded, user, power, target, aimed, context)):
            entries.append(question)
            continue
        loaded, landed = _land(loaded, user.game, user.id, target, aimed, context, refusals, ask=ask)
        alone = [each for each in landed if len(each.participants) == 1]
        entries += [each for each in landed if each not in alone]
        if alone:
            entries.append(_merged(alone))
    own = [
        each
        for each in steps
        if each.targets is Targets.SELF or not (targets or _is_only_told(user.game, each))
    ]
    loaded, landed = _land(loaded, user.game, user.id, user.id, own, context, refusals)
    if refusals and len(refusals) == len(own) + len(aimed) * len(targets):
        raise refusals[0]
    return loaded, [*entries, *landed]


def _land(
    loaded: LoadedParty,
    game: Game[Character],
    user_id: str,
    target_id: str,
    steps: Sequence[UseStep],
    context: ActionContext,
    refusals: list[Refused] | None = None,
    *,
    ask: bool = False,
) -> tuple[LoadedParty, list[ReportEntry]]:
    """A step that cannot apply, such as curing what is not there, says so and lets the others go on."""
    entries = list[ReportEntry]()
    for step in steps:
        try:
            loaded, entry = _play_step(loaded, game, user_id, target_id, step, ask, context)
        except AgainstTheRules:
            raise
        except Refused as refusal:
            if refusals is not None:
                refusals.append(refusal)
            entry = ReportEntry(loaded.name_of(target_id), Report([refusal.message]), (), (target_id,))
        entries.append(entry)
        if entry.report.avoided:
            break
    return loaded, entries


def _play_step(
    loaded: LoadedParty,
    game: Game[Character],
    user_id: str,
    target_id: str,
    step: UseStep,
    ask: bool,
    context: ActionContext,
) -> tuple[LoadedParty, ReportEntry]:
    action, target = powers.action_of_step(game, step), loaded.participant(target_id)
    raw: Mapping[str, object] = step.params
    if isinstance(action, GroupAction) and target_id != user_id:
        given = OpenParams.validated({**(action.at_the_table if ask else {}), **raw})
        loaded, (entry,) = play_rule(game, action, loaded, Subjects((user_id, target_id)), given, context)
        return loaded, entry
    if isinstance(action, GroupAction):
        action = engine.action_named(game, step.action)
        raw = {name: value for name, value in raw.items() if name in field_types_of(action.params)}
    elif target.game.id != game.id:
        action, raw = _in_another_game(action, raw, target)
    else:
        action = engine.action_named(target.game, step.action)
    return act(loaded, target_id, action, raw, context, named=False)


def _in_another_game(
    action: Action[Character], raw: Mapping[str, object], target: Participant
) -> tuple[Action[Character], Mapping[str, object]]:
    """Damage and healing go by their kind, as on the board, and a state of one's own suits any game."""
    if action in COMMON_ACTIONS:
        return action, raw
    theirs = engine.action_for(target.game, action.kind) if action.kind else None
    if theirs is None or action.kind not in (ActionKind.DAMAGE, ActionKind.HEAL):
        raise Refused(_("“{action}” has no effect in another game.", action=action.label))
    usual = {
        name: each.meta.usual(target.character) if each.meta.usual else next(iter(each.type))
        for name, each in field_types_of(theirs.params).items()
        if each.required and each.kind == "choice"
    }
    return theirs, {**usual, theirs.amount: raw.get(action.amount, 1)}


def _question(
    loaded: LoadedParty,
    user: Participant,
    power: Power,
    target_id: str,
    steps: Sequence[UseStep],
    context: ActionContext,
) -> ReportEntry | None:
    """If the target can react, all of its steps wait, behind the one that it reacts to."""
    target = loaded.participant(target_id)
    if target.ordinary or target.game is not user.game:
        return None
    for step in steps:
        action = powers.action_of_step(user.game, step)
        if isinstance(action, Action) and action.reactions and (ways := action.reactions(target.character)):
            ordered = [
                each.model_dump(mode="json") for each in (step, *(one for one in steps if one is not step))
            ]
            params = {
                "name": context.unless_hidden(user.character, items.name_of(power.row)),
                "steps": ordered,
            }
            answers = [
                FollowUp(each.label, UNDERGO.id, {**params, "reaction": dict(each.params)}, of_party=True)
                for each in (FollowUp(_("Take the blow"), ""), *ways)
            ]
            names = {"striker": user.character.title, "name": target.character.title, "power": power.name}
            question = _("How does {name} react?", name=target.character.title)
            waits = _("{striker} uses “{power}” on {name}.", **names)
            report = Report([question], follow_ups=answers, waits=waits)
            return ReportEntry(target.character.title, report, (), (target_id,))
    return None


def _merged(entries: Sequence[ReportEntry]) -> ReportEntry:
    """Make one entry of those that are about the same row."""
    reports = [each.report for each in entries]
    report = Report(
        [text for each in reports for text in each.lines] or [_("No change.")],
        {name: value for each in reversed(reports) for name, value in each.facts.items()},
        next((each.outcome for each in reports if each.outcome), None),
        [offer for each in reports for offer in each.follow_ups],
        sum(each.initiative_shift for each in reports),
        hit_by=next((each.hit_by for each in reports if each.hit_by is not None), None),
    )
    rolled = [roll for each in entries for roll in each.rolled]
    return ReportEntry(entries[0].about, report, rolled, entries[0].participants)


def _named(entry: ReportEntry, power: Power) -> ReportEntry:
    return entry._replace(action=USE.id, report=entry.report._replace(thing=power.name))


def _power_asked(loaded: LoadedParty, request: Request) -> Power:
    character, params = loaded.participant(request.on[0]).character, request.params
    return powers.power_named(character, str(params.get("item", "")), str(params.get("list", "")))


def _title_of_using(loaded: LoadedParty, request: Request) -> Text:
    if not (wanted := request.params.get("item")) or not request.on:
        return USE.label
    try:
        return _("Use “{name}”", name=_power_asked(loaded, request).name)
    except FeuilletError:
        return _("Use “{name}”", name=excerpt(wanted))


def _aiming(loaded: LoadedParty, request: Request) -> Aiming:
    character, power = loaded.participant(request.on[0]).character, _power_asked(loaded, request)
    sentence = powers.sentence_of(character, power.use.steps)
    return Aiming(power.use.reach, powers.is_harmful(character, power.use), sentence)


USE: PartyAction[UsePower] = PartyAction(
    "use",
    _("Use"),
    UsePower,
    use,
    "aimed",
    public="rolls",
    needs_party=False,
    title=_title_of_using,
    aiming=_aiming,
)
UNDERGO: PartyAction[Undergo] = PartyAction(
    "undergo",
    _("Take the blow"),
    Undergo,
    undergo,
    "one",
    public="rolls",
    allows_dead=True,
    yields_to_games=True,
    undergone=True,
)
