"""The Carnet, which turns a failed scientific test into a clue, and its journal."""

from rules._core.actions import Action, NoParams, Report, Topic
from rules._core.context import ActionContext
from rules._model.errors import Refused
from rules._model.fields import REQUIRED, Params, choice, flag, line
from rules._model.paths import add, append, put
from rules._model.text import Catalogue, Text, joined
from rules._model.values import ruling_line
from rules.games.verne._character import Entry, Naturalist
from rules.games.verne._derived import night_uses, scene_uses, why_notebook_unusable
from rules.games.verne._enums import EntryKind, Science
from rules.games.verne._reports import with_lines

_ = Catalogue("verne")


def _need_notebook(naturalist: Naturalist) -> None:
    if why_not := why_notebook_unusable(naturalist):
        raise Refused(why_not)


def _write(
    naturalist: Naturalist, note: str, kind: EntryKind, science: Science | None, context: ActionContext
) -> Naturalist:
    if not note.strip():
        return naturalist
    entry = Entry(id=context.new_id(), text=note.strip(), date=context.today, kind=kind, science=science)
    return append(naturalist, "journal", entry)


def _uses_report(naturalist: Naturalist, first: Text, note: str = "") -> Report:
    scene, night = scene_uses(naturalist).value, night_uses(naturalist).value
    lines = [first, _("“{text}”", text=note.strip())] if note.strip() else [first]
    left = _("Notebook uses left: {scene} this scene, {night} this game night.", scene=scene, night=night)
    return Report([*lines, left], {"scene_uses": scene, "night_uses": night})


class WritingSituation(Params):
    """As a first base class, its fields come after the second's."""

    in_combat: bool = flag(_("In direct combat"), advanced=True)
    falling: bool = flag(_("In a fall"), advanced=True)


def _need_time_to_write(params: WritingSituation, context: ActionContext) -> None:
    if params.in_combat or params.falling:
        context.forbid(_("The Notebook cannot be opened in combat or in a fall."))


class ClueNote(Params):
    note: str = line(_("What you write down"), REQUIRED, hint=_("A sentence or two, true to your character."))
    science: Science | None = choice(_("Science"), None)


class UseNotebook(WritingSituation, ClueNote):
    pass


def use_notebook(
    naturalist: Naturalist, params: UseNotebook, context: ActionContext
) -> tuple[Naturalist, Report]:
    _need_notebook(naturalist)
    _need_time_to_write(params, context)
    if not night_uses(naturalist).value:
        context.forbid(_("The Notebook serves three times a game night, and has no use left."))
    elif not scene_uses(naturalist).value:
        context.forbid(_("The Notebook serves once a scene. Noting a New Phenomenon restores it."))
    if not params.note.strip():
        context.forbid(_("Say what your character writes in the Notebook."))
    changed = add(add(naturalist, "notebook.used_this_scene", 1), "notebook.used_tonight", 1)
    changed = _write(changed, params.note, EntryKind.CLUE, params.science, context)
    return changed, _uses_report(changed, _("Notebook: the GM turns the miss into a clue."), params.note)


PHENOMENA = _(
    "At least once a game night, the GM shows one: an electric glow, water of the wrong saltiness, "
    "a magnetic current, a living fossil, a lichen that makes a sound."
)


class PhenomenonNote(Params):
    note: str | None = line(_("What you write down"), None)


class Phenomenon(WritingSituation, PhenomenonNote):
    pass


def phenomenon(
    naturalist: Naturalist, params: Phenomenon, context: ActionContext
) -> tuple[Naturalist, Report]:
    _need_notebook(naturalist)
    _need_time_to_write(params, context)
    note = params.note or ""
    changed = _write(
        put(naturalist, "notebook.used_this_scene", 0), note, EntryKind.PHENOMENON, None, context
    )
    report = _uses_report(changed, _("A New Phenomenon is noted."), note)
    if not night_uses(changed).value:
        report = with_lines(report, ruling_line(_("It does not lift the game night's limit")))
    return changed, report


def burn_notebook(
    naturalist: Naturalist, params: NoParams, context: ActionContext
) -> tuple[Naturalist, Report]:
    _need_notebook(naturalist)
    lines: list[Text] = [_("The Notebook burns, and gives no more clues.")]
    if naturalist.journal:
        lines.append(ruling_line(_("Its journal stays on your sheet")))
    return put(naturalist, "notebook.burnt", True), Report(lines)


ACTIONS: tuple[Action[Naturalist], ...] = (
    Action(
        "use_notebook",
        _("Open the Notebook"),
        UseNotebook,
        use_notebook,
        _("Turns a failed or partial scientific test into a clue."),
        topic=Topic.GOODS,
    ),
    Action(
        "phenomenon",
        _("Note a New Phenomenon"),
        Phenomenon,
        phenomenon,
        joined([_("Restores the scene's use."), PHENOMENA], " "),
        topic=Topic.GOODS,
    ),
    Action(
        "burn_notebook",
        _("Burn the Notebook"),
        NoParams,
        burn_notebook,
        _("A great sacrifice."),
        topic=Topic.GOODS,
    ),
)
