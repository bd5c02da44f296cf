"""Binds the texts of one evening, which has no row until something is written about it."""

from PySide6.QtWidgets import QWidget

from rules._model.fields import Model
from rules._model.text import Text
from rules._party import evenings
from rules._party.party import Evening
from ui._blocks.binding import field
from ui._board.party_controller import PartyController
from ui._language import long_date, tr
from ui._model.document import Document
from ui._model.model_binding import ModelBinding


class EveningBinding(ModelBinding):
    def __init__(self, controller: PartyController, date: str) -> None:
        self._controller, self._date = controller, date
        super().__init__(controller.workspace, controller.document)

    @property
    def title(self) -> Text:
        return long_date(self._date)

    def edits_for(self, model: Model) -> dict[Document, Model]:
        assert isinstance(model, Evening)
        return {self.document: evenings.with_evening(self._controller.party, model)}

    def _current(self) -> Evening:
        return evenings.evening_on(self._controller.party, self._date)


def evening_boxes(controller: PartyController, date: str) -> list[QWidget]:
    """Make the editors of its title, its account and its private lines."""
    binding = EveningBinding(controller, date)
    boxes = [field(binding, name) for name in ("title", "account", "notes")]
    binding.setParent(boxes[0])
    prompts = (
        tr("Title"),
        tr("What happened, for the players too. Type @ to name someone."),
        tr("For the GM alone"),
    )
    for box, prompt in zip(boxes, prompts, strict=True):
        box.setPlaceholderText(prompt)
    return boxes


def plan_box(binding: ModelBinding) -> QWidget:
    box: QWidget = field(binding, "plan")
    prompt = tr("Scenes, people, what must not be forgotten. Type @ to name someone. Players never see this.")
    box.setProperty("placeholderText", prompt)
    return box
