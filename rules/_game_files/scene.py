"""The sheets that an action is played on, and what it has to say so far."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules._core.actions import FollowUp
from rules._core.context import ActionContext
from rules._game_files.entries import Entries
from rules._game_files.evaluation import Number, RowAt, Situation
from rules._game_files.pools import Roller
from rules._game_files.sheet import SheetRules
from rules._game_files.states import StateRules
from rules._model import paths
from rules._model.character import Character
from rules._model.text import Text, _, joined

SHARED = -1  # the place of the party's shared sheet


class Rules(NamedTuple):
    """This is all that one kind of sheet declares: a character's, or the one that a party shares."""

    sheet: SheetRules
    states: StateRules
    entries: Entries
    shared: "Rules | None" = None


class ChosenRow(NamedTuple):
    place: int
    path: str  # of its list
    row: Any


class Scene:
    def __init__(
        self,
        rules: Rules,
        characters: list[Character],
        context: ActionContext,
        shared: Character | None = None,
    ) -> None:
        self.rules, self.context = rules, context
        self.sheets = dict(enumerate(characters))
        self._count, self._is_seated = len(characters), shared is not None
        if shared is not None:
            self.sheets[SHARED] = shared
        self.lines: list[Text] = []
        self.offers: list[FollowUp] = []
        self.waits: Text = ""
        self.followed: Any = None  # the result of the first action that another has played by `do`

    def rules_at(self, place: int) -> Rules:
        return self.rules.shared if place == SHARED and self.rules.shared else self.rules

    def sheet(self, place: int) -> Character:
        """Away from its party, a character finds the shared sheet blank."""
        if place not in self.sheets:
            self.sheets[place] = self.rules_at(place).sheet.model()
        return self.sheets[place]

    def situation(self, place: int) -> Situation:
        return self.rules_at(place).sheet.situation(self.sheet(place))

    def tell(self, place: int, text: Text) -> None:
        """It names whom it is about, unless there is only one."""
        who: Text = self.sheet(place).title if self._count > 1 or place == SHARED else ""
        if place == SHARED and not self._is_seated:
            who = _("{name}, to be noted by the GM", name=who)
        if text:
            self.lines.append(joined([who, text], " — "))


@dataclass
class Turn:
    """One character plays one action, on one target at most."""

    scene: Scene
    roller: Roller
    actor: int = 0
    target: int | None = None
    answers: Mapping[str, Any] = field(default_factory=dict)
    known: dict[str, Number] = field(default_factory=dict)
    reads_shared: bool = False
    first: Situation | None = None

    def __post_init__(self) -> None:
        self.first = self.situation()

    def situation(self) -> Situation:
        scene, own = self.scene, self.scene.situation(self.actor)
        params = {
            name: self._row(each) if isinstance(each, ChosenRow) else each
            for name, each in self.answers.items()
        }
        target = None if self.target is None else scene.situation(self.target)
        shared = scene.situation(SHARED) if self.reads_shared else None
        return Situation(
            own.character, own.values, None, params, target, shared, self.roller.read, self.known, self.first
        )

    def place_of(self, side: str) -> int | None:
        return {"": self.actor, "target": self.target, "shared": SHARED}[side]

    def _row(self, chosen: ChosenRow) -> RowAt:
        """In format 1, a row is read as it was chosen, whatever the action has done to it since."""
        rows = paths.get(self.scene.sheet(chosen.place), chosen.path) if self.scene.rules.sheet.is_new else ()
        row = next((each for each in rows if each.id == chosen.row.id), chosen.row)
        return RowAt(row, self.scene.situation(chosen.place).values)


def played_alone(
    rules: Rules, character: Character, context: ActionContext, play: Callable[[Turn], object]
) -> tuple[Character, list[Text]]:
    """This is for what is no action: an option's `set`, a step's roll, a foe's figures."""
    scene = Scene(rules, [character], context)
    play(Turn(scene, Roller(context, "")))
    return scene.sheet(0), scene.lines
