"""What the user is told, and offered, when a file cannot simply be saved."""

from collections.abc import Callable, Sequence
from functools import partial

from desktop._storage.disk import Damaged, Missing
from desktop._storage.saving import Conflict
from desktop._window.banners import Banner
from desktop._window.documents.open_file import OpenFile
from desktop._window.documents.open_files import OpenFiles
from rules._core.change_text import describe
from rules._model.changes import Change
from rules._model.fields import Model
from rules._model.merging import Side
from rules._model.parsing import natural_key
from ui._language import tr, translate

_MOST_CHANGES = 6


def changes_text(changes: Sequence[Change], *versions: Model) -> str:
    lines = [translate(line) for line in describe(changes, *versions)]
    more = [tr("and {count} more", count=len(lines) - _MOST_CHANGES)] if len(lines) > _MOST_CHANGES else []
    return " · ".join([*lines[:_MOST_CHANGES], *more]) or tr("nothing")


def banner_for(
    file: OpenFile, files: OpenFiles, save_elsewhere: Callable[[OpenFile], object]
) -> Banner | None:
    banner = _banner(file, save_elsewhere, files.drop)
    waiting = (
        sorted((translate(each.value.title) for each in files.linked.waiting_for(file)), key=natural_key)
        if banner
        else []
    )
    if banner is None or not waiting:
        return banner
    text = tr("An action is saved whole, so these wait too: {names}.", names=", ".join(waiting))
    answer = (tr("Save the others"), partial(files.linked.release, file))
    return banner._replace(text=f"{banner.text}\n{text}", answers=[*banner.answers, answer])


def _banner(
    file: OpenFile, save_elsewhere: Callable[[OpenFile], object], close: Callable[[OpenFile], object]
) -> Banner | None:
    problem, name = file.problem, translate(file.value.title)
    if problem is None:
        return None
    if isinstance(problem, Conflict):
        return _conflict_banner(file, problem, name)
    answers: list[tuple[str, Callable[[], object]]] = [(tr("Retry"), file.save)]
    if isinstance(problem, Damaged | Missing):
        answers.append((tr("Restore the file"), file.overwrite))
    answers.append((tr("Save elsewhere…"), partial(save_elsewhere, file)))
    kept = (
        tr("Your edits are safe in a recovery copy.")
        if file.recovery
        else tr("Your edits are only in memory.")
    )
    if file.dirty:
        text = f"{tr('{name} cannot be saved. {why}.', name=name, why=problem.message)} {kept}"
    else:
        text = tr("The file of {name} can no longer be read. {why}.", name=name, why=problem.message)
        answers.append((tr("Close"), partial(close, file)))
    return Banner(text, answers, grave=True, lasting=True, about=name)


def _conflict_banner(file: OpenFile, conflict: Conflict, name: str) -> Banner:
    def choose(side: Side) -> None:
        file.save()  # the choice must hold any edit made since the banner appeared
        if isinstance(file.problem, Conflict) and side in file.problem.merge.choices:
            file.resolve(file.problem.merge.choices[side])

    merge, versions = conflict.merge, list(conflict.merge.choices.values())
    if conflict.older:
        opening = tr("The file of {name} was replaced by an older version.", name=name)
    elif file.saved.base_lost:
        opening = tr("Edits to {name} were waiting in a recovery copy, and its file may be newer.", name=name)
    else:
        opening = tr("{name} was changed both here and elsewhere.", name=name)
    lines = [
        f"{opening} {tr('Both versions are in the history.')}",
        tr("Here: {changes}", changes=changes_text(merge.my_changes, *versions)),
        tr("Elsewhere: {changes}", changes=changes_text(merge.their_changes, *versions)),
    ]
    labels = {"mine": tr("Keep mine"), "theirs": tr("Take theirs"), "both": tr("Keep both changes")}
    return Banner(
        "\n".join(lines),
        [(labels[side], partial(choose, side)) for side in merge.choices],
        lasting=True,
        about=name,
    )
