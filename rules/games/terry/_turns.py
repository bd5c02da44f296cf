"""Initiative, and the end of a turn."""

from rules._core.actions import NoParams, Report
from rules._core.context import ActionContext
from rules._core.modifier_text import modifier_lines
from rules._dice.expressions import Expression
from rules._model.fields import Params, flag
from rules._model.text import Text, joined, plain
from rules._model.values import Sum, Term, derived_sum, house_rule, our_ruling, ruling_line
from rules.games.terry._character import POISON_DAMAGE, Affliction, Terry, Turn
from rules.games.terry._condition_rules import BLEEDING_ON_THE_MOVE, RULES, TORMENT_WHEN_LOOKING
from rules.games.terry._conditions import remove_conditions
from rules.games.terry._damage import lose_pv
from rules.games.terry._enums import Condition, _
from rules.games.terry._rulings import ruling_if
from rules.games.terry._skills import count_down_buffs, playing_of

INITIATIVE = _("Initiative")
OWN_LEVEL = _("The victim's level counts")


def initiative_bonus(character: Terry) -> Sum:
    """The game gives none: only the user's modifiers count."""
    return derived_sum(character, "initiative_bonus", _("Initiative bonus"), [], signed=True)


def turn_order(character: Terry, rolled: int) -> tuple[int, int]:
    return 0 if character.has(Condition.LENTEUR) else rolled, 0


def initiative(character: Terry, params: NoParams, context: ActionContext) -> tuple[Terry, Report]:
    # `total` ignores Lenteur, so that the roll counts again once it wears off.
    total = context.total(INITIATIVE, Expression(((1, 20),), initiative_bonus(character).value))
    lines: list[Text] = [_("{label}: {total}.", label=INITIATIVE, total=plain(total))]
    lines += modifier_lines(initiative_bonus(character).terms)
    if character.has(Condition.LENTEUR):
        lines += [
            _("It counts as 0 while Slowness lasts."),
            ruling_line(_("The roll counts again afterwards")),
        ]
    return character, Report(lines, {"total": total, "score": turn_order(character, total)[0]})


def _damage_term(character: Terry, row: Affliction) -> Term:
    rule, label = RULES[row.condition], row.condition.label
    if row.condition is Condition.EMPOISONNEMENT:
        poison = character.options.poison_damage
        return Term(label, poison, house_rule(POISON_DAMAGE, poison))
    if rule.damage_a_level:
        level = row.level or character.level
        source = _("{each} × level {level}", each=rule.damage_a_level, level=level)
        return Term(
            label,
            rule.damage_a_level * level,
            joined([source, "" if row.level else our_ruling(OWN_LEVEL)], ". "),
        )
    return Term(label, rule.damage)


def turn_damage(character: Terry, *, moved: bool = False, looking: bool = False) -> Sum:
    terms = [term for row in character.afflictions.values() if (term := _damage_term(character, row)).amount]
    if character.has(Condition.SAIGNEMENT):
        why_not = "" if moved else _("only after moving")
        terms.append(Term(_("Bleeding on the move"), BLEEDING_ON_THE_MOVE, why_not=why_not))
    if character.has(Condition.TOURMENT):
        why_not = "" if looking else _("only after looking at the caster")
        terms.append(Term(_("Sight of the tormentor"), TORMENT_WHEN_LOOKING, why_not=why_not))
    return derived_sum(character, "turn_damage", _("Damage at the end of the turn"), terms, least=0)


def _count_down(character: Terry) -> tuple[Terry, list[Text]]:
    over = [row.condition for row in character.afflictions.values() if row.turns in (0, 1)]
    character, lines = remove_conditions(character, *over)
    lines += ruling_if(Condition.CHARME in over, _("Charm does not outlast the victim's turn"))
    rows = [row.replace(turns=row.turns - 1) if row.turns else row for row in character.afflictions.values()]
    return character.replace(conditions=rows), lines


class EndTurn(Params):
    moved: bool = flag(_("Moved"), hint=_("Bleeding then deals 5 more."))
    looking: bool = flag(_("Looked at the caster"), hint=_("Torment then deals 10 more."))


def end_turn(character: Terry, params: EndTurn, context: ActionContext) -> tuple[Terry, Report]:
    harm = turn_damage(character, moved=params.moved, looking=params.looking)
    terms = [] if character.dead else [term for term in harm.terms if term.applied]
    taken = sum(term.amount for term in terms)
    dealt: list[Text] = [
        _("{name}: {amount} damage.", name=term.label, amount=plain(term.amount)) for term in terms
    ]
    by_level = [row for row in character.afflictions.values() if RULES[row.condition].damage_a_level]
    dealt += ruling_if(terms and any(row.level is None for row in by_level), OWN_LEVEL)
    character, lost = lose_pv(character, taken, context)
    character, ended = _count_down(character)
    casting = {buff.id for buff in character.buffs if buff.casting}
    character, worn_off = count_down_buffs(character)
    ready = [
        offer for buff in character.buffs if buff.id in casting and (offer := playing_of(character, buff))
    ]
    lines = [_("The turn ends."), *dealt, *lost, *ended, *worn_off]
    return character.replace(turn=Turn()), Report(
        lines, {"taken": taken}, follow_ups=ready, thing=joined(term.label for term in terms) if terms else ""
    )


def after_fight(character: Terry, params: NoParams, context: ActionContext) -> tuple[Terry, Report]:
    timed = [row.condition for row in character.conditions if row.turns is not None]
    character, lines = remove_conditions(character, *timed)
    lines += [_("{name} ends.", name=buff.title) for buff in character.buffs]
    lines += ruling_if(lines, _("What counts in turns does not outlast the fight"))
    return character.replace(buffs=(), turn=Turn()), Report(lines or [_("Nothing wears off.")])


def night_passes(character: Terry, params: NoParams, context: ActionContext) -> tuple[Terry, Report]:
    rested, report = after_fight(character, params, context)
    worn_off = report.lines if rested.afflictions != character.afflictions or character.buffs else ()
    return rested, Report([*worn_off, _("The text gives no PV or PM back for a night: the GM decides.")])
