"""An action is declared once. The runner, the log, the menus and the command line all read that."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeAlias

from pydantic import ConfigDict

from rules._core.actions import NOTHING, FollowUp, Publicity, ReportEntry
from rules._core.context import ActionContext
from rules._core.engine import P
from rules._model.field_types import FieldType, field_types_of
from rules._model.fields import Params
from rules._model.text import Choice, Text, _
from rules._model.uses import Targets
from rules._party.loaded_party import LoadedParty
from rules._party.party import Foe
from rules._party.record import Mode

FieldTypes: TypeAlias = Mapping[str, FieldType]
Effect: TypeAlias = tuple[LoadedParty, Sequence[ReportEntry]]


class Request(NamedTuple):
    """A request asks for one action. Only `lookup.action_of` reads its `mode`, to find the declaration."""

    mode: Mode
    action: str
    on: tuple[str, ...] = ()  # rows of the party; in a rule between two, who acts and then the target
    # A name such as `surprised` may follow a row's id or a game's and a dot, and then holds for those alone.
    params: Mapping[str, object] = NOTHING
    game: str = ""  # of a rule between characters
    anyway: bool = False
    secret: bool = False
    taken: tuple[Foe, ...] = ()  # copied from the bestiary, so that a replay does not depend on it
    for_everyone: bool = False  # `on` stands for the whole party, less those who cannot be read
    answers: str = ""  # the row of `party.pending` that the user chose it from


def request_of_offer(offer: FollowUp, on: tuple[str, ...]) -> Request:
    return Request("party" if offer.of_party else "character", offer.action, on, offer.params)


class Subjects(NamedTuple):
    """The runner has checked these rows against the declaration before the action gets them."""

    ids: tuple[str, ...]
    named: bool = True  # False when nobody was named, and `ids` stands for everyone
    taken: tuple[Foe, ...] = ()


class OpenParams(Params):
    """An action whose parameters depend on the table, such as a cell for each member, gets them in `more`."""

    model_config = ConfigDict(extra="allow")

    @property
    def more(self) -> dict[str, Any]:
        return dict(self.model_extra or {})

    def more_for(self, owner: str) -> dict[str, Any]:
        """Return those without a prefix, overridden by those whose prefix is this row or game."""
        named = [(*name.rpartition("."), value) for name, value in self.more.items()]
        return {name: value for each in ("", owner) for prefix, _dot, name, value in named if prefix == each}


class Aiming(NamedTuple):
    """This tells the form of an aimed action which targets to ask for."""

    reach: Targets
    is_harmful: bool
    sentence: Text


class ActionGroup(Choice):
    """The board's Actions menu lists an action under its group."""

    EVERYONE = "everyone", _("For everyone")
    SELECTION = "selection", ""  # at the top level, when rows are selected


@dataclass(frozen=True)
class PartyAction(Generic[P]):
    """Something that is played at a table. `run` is pure, and takes its dice from the context."""

    id: str
    label: Text
    params: type[P]
    run: Callable[[LoadedParty, Subjects, P, ActionContext], Effect]
    # "any" may be no row at all. "everyone" is the rows named or, with none, the members present and alive.
    # "aimed" is who acts, then any targets.
    subjects: Literal["none", "one", "pair", "several", "any", "everyone", "aimed"]
    group: ActionGroup | None = None  # None when the board gives it a control of its own
    hint: Text = ""
    verb: Text = ""  # for the button that plays it, in place of “Apply”
    public: Publicity = "never"
    allows_dead: bool = False  # such as taking a corpse's gear
    needs_sheets: bool = True  # False if it can be played on a member whose file cannot be read
    needs_party: bool = True  # False if a character that is in no party can be asked it too
    # A game file of format 1 may have taken this id first, and then keeps it.
    yields_to_games: bool = False

    # These depend on the table or on the request.
    more_params: Callable[[LoadedParty, Request], FieldTypes] | None = None  # see `OpenParams`
    params_by_row: bool = False  # some of those follow a row's id, for which a user may type its name
    title: Callable[[LoadedParty, Request], Text] | None = None  # in place of `label`
    complete: Callable[[LoadedParty, Request], Request] | None = None  # runs before anything is read
    fetches: Literal["", "file", "foe", "encounter", "entry"] = ""  # what only the desktop can look up
    rollers: Callable[[LoadedParty, Request], Sequence[str]] | None = None  # those with odds of their own
    aiming: Callable[[LoadedParty, Request], Aiming] | None = None
    one_by_one: bool = False  # each subject undergoes it alone, so the others can go on if one refuses

    # These shape its record.
    reads_everyone: bool = False  # as the order of turns does
    listed: bool = True  # False for what would only pad the log
    replayed: bool = True  # False for preparation, which no correction goes back on
    ends_turn: bool = False  # it is listed only when something happened
    answers_a_blow: bool = False  # the log names the second subject first, since the blow came from it
    undergone: bool = False  # its roll only softens harm, so a success is no good news
    secret_waits: bool = False  # When it is rolled in secret, its changes to the roller's sheet are held.
    offers_undo: bool = False  # it takes things off the table

    def label_for(self, loaded: LoadedParty, request: Request) -> Text:
        return self.title(loaded, request) if self.title else self.label

    def parameters(self, loaded: LoadedParty, request: Request) -> FieldTypes:
        more = self.more_params(loaded, request) if self.more_params else {}
        declared = field_types_of(self.params).items()
        return {**{name: each for name, each in declared if name not in more}, **more}
