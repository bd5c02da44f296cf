"""What waits for an answer is stored, so that it outlasts other actions and a restart."""

from collections.abc import Sequence
from typing import Self

from pydantic import JsonValue

from rules._model.fields import Row, choice, data, flag, line
from rules._model.text import Choice, Text, _
from rules._party.kept_text import StoredText
from rules._party.record import Bookkeeping, StoredChange, unless_empty


class Waiting(Choice):
    REACTION = "reaction", _("Reaction")  # A blow has not landed yet.
    DUE_TEST = "due_test", _("Due now")
    CHOICE = "choice", _("Choice")  # It is offered after a roll.
    SECOND_THOUGHT = "second_thought", _("Choice")  # The same, but the character's next roll closes it.
    SECRET_OUTCOME = "secret_outcome", _("Outcome of a secret test")


class Answer(Bookkeeping):
    action: str
    params: dict[str, JsonValue]
    target: str = unless_empty("")  # the other row, in a rule between two
    label: StoredText = ""
    of_party: bool = unless_empty(False)  # The action is one that every game has.


class Pending(Row):
    """Its own `action`, `params`, `target`, `label` and `of_party` are its first answer."""

    action: str = line(_("Action"))
    params: dict[str, JsonValue] = data(_("Parameters"), dict)
    on: str = line(_("Character"))
    target: str = line(_("Target"), omit_empty=True)
    kind: Waiting = choice(_("Kind"), Waiting.CHOICE)
    secret: bool = flag(_("For the GM alone"), omit_empty=True)
    question: StoredText = data(_("Text"), str)
    label: StoredText = data(_("Text"), str)
    of_party: bool = flag(_("Action"), omit_empty=True)
    other_answers: tuple[Answer, ...] = data(_("Answers"), tuple, omit_empty=True)
    changes: tuple[StoredChange, ...] = data(_("Changes"), tuple, omit_empty=True)  # a secret outcome's

    @classmethod
    def of(cls, row_id: str, kind: Waiting, on: str, question: Text, answers: Sequence[Answer]) -> Self:
        first, *others = answers
        own = {"id": row_id, "kind": kind, "on": on, "question": question, "other_answers": others}
        return cls.validated(own | dict(first))

    @property
    def record(self) -> str:
        """Return the id of the record that left it waiting. Its own is that, a dash and a number."""
        return self.id.rpartition("-")[0]

    @property
    def answers(self) -> list[Answer]:
        first = Answer(**{name: self.__dict__[name] for name in Answer.model_fields})
        return [first, *self.other_answers]

    @property
    def needs_its_target(self) -> bool:
        return self.kind is Waiting.REACTION and bool(self.target)
