"""A version has come back, as a second file, a PDF or a form: what it changes, to take as one step."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from desktop._returns.comparison import Comparison
from desktop._storage.disk import printable
from desktop._storage.file_format import Subject
from desktop._window.dialogs.dialog import Dialog
from rules._core.differences import Difference
from rules._model.errors import FeuilletError
from rules._model.merging import Side
from rules._model.text import Text, _
from ui._fonts import Face
from ui._language import tr, trn
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import Item, boxed, column, row, scrolling
from ui._widgets.panels import Surface
from ui._widgets.pickers import Flag, Segments
from ui._widgets.theme import colours

_MOST_LISTED = 12


class ReturnDialog(Dialog):
    help_page = "printing.md#quand-une-feuille-revient"

    def __init__(
        self,
        window: QWidget,
        comparison: Comparison,
        take: Callable[[Subject], object],
        keep_both: Callable[[], object],
    ) -> None:
        super().__init__(window, tr("Another version of {name}", name=comparison.start.title))
        self._comparison, self._take, self._keep_both = comparison, take, keep_both
        self.choices = [_choice_for(each) for each in comparison.differences]
        for choice in self.choices:
            choice.edited.connect(self._check)
        self.heading, self.note = Label(self._heading(), face=Face.STRONG, size=16, wrap=True), hint()
        has_news = bool(self.choices)
        self.merge = Button(tr("Merge") if has_news else tr("Keep my version"), self._merge, look="primary")
        lines = list(self._lines())
        body = Surface(column(scrolling(boxed(column(*lines, None, margin=10)))), edge=colours().line)
        self.arrange(
            self.heading,
            (body, 1),
            self.note,
            buttons=[self.merge, *self._other_ways()],
            width=780,
            height=min(560, 220 + 34 * len(lines)) if lines else 130,
            leave=tr("Later"),
        )
        body.setVisible(bool(lines))
        self.setFocus()  # A focused choice would look chosen.
        self._check()

    def _heading(self) -> str:
        file, name = printable(self._comparison.incoming.path.name), self._comparison.start.title
        if self.choices:
            return trn(
                "{file} brings {count} change to {name}.",
                "{file} brings {count} changes to {name}.",
                len(self.choices),
                file=file,
                name=name,
            )
        if self._comparison.my_changes and not self._comparison.incoming.form:
            return tr("{file} is an older copy of {name}: it has nothing new.", file=file, name=name)
        return tr("{file} brings nothing new to {name}.", file=file, name=name)

    def _lines(self) -> Iterator[Item]:
        comparison, free, asked = self._comparison, list[Item](), list[Item]()
        for difference, choice in zip(comparison.differences, self.choices, strict=True):
            remark = [_warning(difference.remark)] if difference.remark else []
            if difference.clash:
                there, here = (
                    _("In that file: {change}", change=difference.text),
                    _("Here: {change}", change=difference.clash),
                )
                asked.append(
                    column(Label(there, wrap=True), *remark, Label(here, wrap=True), row(choice, None), gap=2)
                )
            else:
                free += [choice, *remark]
        if len(asked) > 1:
            asked.insert(0, self._shortcuts())
        mine = [hint(each) for each in comparison.my_changes[:_MOST_LISTED]]
        if (more := len(comparison.my_changes) - _MOST_LISTED) > 0:
            mine.append(hint(trn("And {count} more change.", "And {count} more changes.", more)))
        parts: list[tuple[Text, list[Item]]] = [
            (_("Changed on both sides: choose"), asked),
            (_("Changed in that file"), free),
            (_("Could not be read, so left as it is"), [_warning(each) for each in comparison.unread]),
            (_("Good to know"), [Label(each, wrap=True) for each in comparison.remarks]),
            (_("Changed here meanwhile"), [column(*mine, gap=1)] if mine else []),
        ]
        for title, items in parts:
            if items:
                yield Label(title, face=Face.STRONG, colour=colours().accent)
                yield from items

    def _shortcuts(self) -> Item:
        def choose_all(side: Side) -> None:
            for choice in self.choices:
                if isinstance(choice, Segments):
                    choice.pick(side if side in choice.buttons else "mine")

        return row(
            Button(tr("Mine everywhere"), partial(choose_all, "mine"), look="quiet"),
            Button(tr("That file's everywhere"), partial(choose_all, "theirs"), look="quiet"),
            None,
        )

    def _other_ways(self) -> list[Button]:
        comparison = self._comparison
        if comparison.incoming.form or not (self.choices or comparison.my_changes):
            return []
        tip = tr("The other file becomes a separate character.")
        separate = Button(tr("Make it a separate sheet"), partial(self.close_then, self._keep_both), tip=tip)
        if not comparison.my_changes:
            return [separate]
        words = tr("Take that version whole") if self.choices else tr("Go back to that copy")
        replace = partial(self.close_then, partial(self._take, comparison.whole))
        keep = partial(self.close_then, partial(self._take, comparison.start))
        return [
            *(
                [Button(tr("Take nothing"), keep)]
                if any(each.clash for each in comparison.differences)
                else []
            ),
            Button(words, replace, tip=tr("What was changed here meanwhile is undone.")),
            separate,
        ]

    def _check(self) -> None:
        left = sum(each.value is None for each in self.choices)
        self.merge.setEnabled(not left)
        waiting = trn("{count} choice is left to make.", "{count} choices are left to make.", left)
        self.note.tell(waiting if left else tr("It can be undone.") if self.choices else "")

    def _merge(self) -> None:
        try:
            merged = self._comparison.merge([_side_chosen(each) for each in self.choices])
        except FeuilletError as error:
            self.note.tell(error.message)
            return
        self.close_then(partial(self._take, merged))


def _choice_for(difference: Difference) -> Flag | Segments:
    if not difference.clash:
        flag = Flag(difference.text)
        flag.set_value(True)
        return flag
    sides = [("mine", _("The one here"))]
    if difference.possible:
        sides.append(("theirs", _("That file's")))
    if difference.both:
        counts = isinstance(difference.both[0].after, int)
        sides.append(
            (
                "both",
                _("Count both: {total}", total=difference.both[0].after)
                if counts and len(difference.both) == 1
                else _("Keep both"),
            )
        )
    return Segments(difference.text, sides)


def _side_chosen(choice: Flag | Segments) -> Side:
    if isinstance(choice, Flag):
        return "theirs" if choice.value else "mine"
    side: Side = choice.value
    return side


def _warning(text: Text) -> Label:
    return Label(text, colour=colours().warning, wrap=True)
