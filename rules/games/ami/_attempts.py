"""What goes into a talent test: potential, difficulty, maluses, reserves and assured dice."""

from collections.abc import Iterable

from rules._core.context import ActionContext
from rules._model import paths
from rules._model.fields import choice, number
from rules._model.text import Catalogue, Text, joined, signed
from rules._model.values import Sum, Term, house_rule
from rules.games.ami import _rulings as rulings
from rules.games.ami._character import OUTSIDE_SPECIALITY, Explorer
from rules.games.ami._derived import talent_modifier
from rules.games.ami._dice import Attempt
from rules.games.ami._enums import Reserve
from rules.games.ami._specialities import has_speciality, usable_potential
from rules.games.ami._talents import DOMAIN_OF, Domain, Talent

_ = Catalogue("ami")

DIFFICULTIES = {
    4: _("Very easy"),
    2: _("Easy"),
    1: _("Fairly easy"),
    0: _("Average"),
    -1: _("Awkward"),
    -2: _("Hard"),
    -4: _("Very hard"),
    -6: _("Heroic"),
}


def _difficulties(explorer: Explorer) -> list[tuple[int, Text]]:
    return [(n, joined([name, signed(n) if n else ""], " ")) for n, name in DIFFICULTIES.items()]


def difficulty_field(label: Text = "", *, advanced: bool = False) -> int:
    field: int = number(label or _("Difficulty"), signed=True, suggest=_difficulties, advanced=advanced)
    return field


def reserve_field(label: Text = "", *, advanced: bool = False) -> Reserve | None:
    hint = _("Spends a point for one more die.")
    field: Reserve | None = choice(label or _("Reserve"), None, hint=hint, advanced=advanced)
    return field


def suggested_reserve(talent: Talent) -> Reserve:
    by_domain = {Domain.PHYSIQUE: Reserve.HEROISME, Domain.SOCIAL: Reserve.PANACHE}
    return by_domain.get(DOMAIN_OF[talent], Reserve.GENIE)


def must_be_able(explorer: Explorer, context: ActionContext) -> None:
    if explorer.dying:
        context.forbid(_("{name} is dying and cannot act.", name=explorer.title))
    elif explorer.knocked_out:
        context.forbid(_("{name} is knocked out and cannot act.", name=explorer.title))


def spend(explorer: Explorer, reserve: Reserve | None, context: ActionContext) -> tuple[Explorer, list[Text]]:
    if reserve is None:
        return explorer, []
    if explorer.dejected:
        context.forbid(_("No reserve can be spent with Morale at 0 or less."))
    left = explorer.reserve(reserve).left
    if not left:
        context.forbid(_("There is no point of {reserve} left.", reserve=reserve))
        return explorer, []
    spent = paths.put(explorer, f"reserves.{reserve}.left", left - 1)
    return spent, [change_line(reserve.label, left, left - 1)]


def change_line(what: Text, before: object, after: object) -> Text:
    before, after = (str(value).replace("-", "−") for value in (before, after))
    return _("{what} {before} → {after}.", what=what, before=before, after=after)


def attempt(
    explorer: Explorer,
    talent: Talent,
    difficulty: int = 0,
    reserve: Reserve | None = None,
    *,
    assured: int = 0,
    specialised: bool | None = None,
    extras: Iterable[Term] = (),
    label: Text = "",
    decided: Iterable[Text] = (),
) -> Attempt:
    """`specialised` is about Se battre; left unsaid, any speciality will do. `decided` holds rulings."""
    full = explorer.potential(talent)
    used = usable_potential(
        explorer, talent, has_speciality(explorer) if specialised is None else specialised
    )
    named = _("{talent} ({potential})", talent=talent, potential=full) if full.dice else talent.label
    terms = [Term(named, full.bonus)]
    notes: list[Text] = []
    if used != full:
        rule = house_rule(OUTSIDE_SPECIALITY, explorer.options.outside_speciality)
        terms = [
            terms[0]._replace(why_not=_("Outside a speciality")),
            Term(OUTSIDE_SPECIALITY, used.bonus, rule),
        ]
        notes.append(_("Outside a speciality, {full} counts as {used}.", full=full, used=used))
    if difficulty:
        terms.append(Term(DIFFICULTIES.get(difficulty, _("Difficulty")), difficulty))
    if assured:
        terms.append(Term(_.plural("{count} assured die", "{count} assured dice", assured), 3 * assured))
    suited = suggested_reserve(talent)
    if reserve:
        notes.append(_("{reserve} adds a die.", reserve=reserve))
    elif explorer.reserve(suited).left and not explorer.dejected:
        notes.append(_("A point of {reserve} would add a die.", reserve=suited))
    dice = 3 + used.dice + bool(reserve)
    bonus = Sum(_("Modifiers"), (*terms, *extras, *talent_modifier(explorer, talent).terms), signed=True)
    if specialised is None and used != usable_potential(explorer, talent, False):
        decided = [*decided, rulings.ANY_SPECIALITY]
    return Attempt(label or talent.label, dice - assured, dice // 2 + 1, bonus, tuple(notes), tuple(decided))


def actor_label(explorer: Explorer, what: Text) -> Text:
    """The label of a test in a group action."""
    return _("{name}, {what}", name=explorer.title, what=what)
