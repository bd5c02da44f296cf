"""The party's house rules and shared state for each game."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rules._core.game import Game
from rules._model.character import Character
from rules._model.field_types import field_types_of
from rules._model.fields import Model
from rules._model.text import Text, _, joined
from rules._party.party import PartyGameSettings
from ui._blocks.binding import field, fields
from ui._board.party_controller import PartyController
from ui._language import tr
from ui._model.document import Document
from ui._model.model_binding import ModelBinding
from ui._sheet.rules_tab import option_lines, reminder_lines
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import GAP, Columns, add_to, clear, column, row
from ui._widgets.panels import Panel
from ui._widgets.theme import colours


class SettingsBinding(ModelBinding):
    """What the party holds for one game. Changing a house rule writes it on that game's sheets too."""

    def __init__(self, controller: PartyController, game: Game[Character]) -> None:
        self._controller, self._game_id, self._game_key = controller, game.id, game.key
        super().__init__(controller.workspace, controller.document)

    @property
    def title(self) -> Text:
        return self._controller.party.title

    def edits_for(self, model: Model) -> dict[Document, Model]:
        assert isinstance(model, PartyGameSettings)
        loaded = self._controller.loaded
        ruled = model.house_rules != self.model.house_rules or (model.own_rules and not self.model.own_rules)
        loaded = loaded._replace(
            party=loaded.party.with_settings(model.replace(own_rules=True) if ruled else model)
        )
        return self._controller.edits_for(loaded.aligned(self._game_id) if ruled else loaded)

    def _current(self) -> PartyGameSettings:
        return self._controller.loaded.party.settings_for(self._game_key)


class RulesTab(QWidget):
    def __init__(self, controller: PartyController) -> None:
        super().__init__()
        self._controller, self._column = controller, column(gap=GAP)
        self._shown: object = None
        self._flags: dict[str, tuple[Label, Button]] = {}
        self.setLayout(self._column)
        controller.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        loaded, games = self._controller.loaded, self._controller.games()
        if games != self._shown:
            self._shown, self._flags = games, {}
            clear(self._column)
            add_to(
                self._column,
                *map(self._game, games),
                *([] if games else [hint(tr("Nobody is at the table yet."))]),
            )
        for game_id, (label, button) in self._flags.items():
            names = [
                participant.character.title
                for participant in loaded.participants()
                if participant.game.id == game_id and loaded.differs(participant.id)
            ]
            label.tell(
                _("These sheets have other house rules: {names}.", names=joined(names)) if names else ""
            )
            button.setVisible(bool(names))

    def _game(self, game: Game[Character]) -> QWidget:
        info, binding = game.info, SettingsBinding(self._controller, game)
        flag = Label(size=13, colour=colours().warning, wrap=True)
        align = Button(
            tr("Give them the party's"),
            partial(self._controller.play, "house_rules", quiet=True, game=game.id),
        )
        self._flags[game.id] = (flag, align)
        shared = [
            f"shared.{name}" for name in field_types_of(game.shared) if not issubclass(game.shared, Character)
        ]
        rules = Panel(
            info.title,
            field(binding, "own_rules"),
            *option_lines(binding, "house_rules"),
            flag,
            row(align, None),
            accent=info.accent,
        )
        held = (
            [Panel(_("Shared by the party"), fields(binding, *shared), accent=info.accent)] if shared else []
        )
        columns = Columns(
            [rules, *held], [Panel(tr("Rules reminder"), *reminder_lines(game), accent=info.accent)]
        )
        binding.setParent(columns)
        return columns
