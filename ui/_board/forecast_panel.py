"""An encounter's forecast. It plays one attack at a time between the window's events."""

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from rules._model.errors import FeuilletError
from rules._party.foes import foes_of
from rules._party.party import Foe
from ui._board.party_controller import PartyController
from ui._fonts import Face
from ui._language import tr, translate
from ui._widgets.buttons import Button
from ui._widgets.labels import Label, hint
from ui._widgets.layouts import column
from ui._widgets.theme import px

if TYPE_CHECKING:
    from rules._play.forecast import Forecaster

_FEWEST_TOLD = 10  # Fewer fights than this say nothing.


class ForecastPanel(QWidget):
    """Its `button` is not placed: it goes beside the encounter's others."""

    def __init__(self, controller: PartyController, key: str) -> None:
        super().__init__()
        self._controller, self._key = controller, key
        self._forecaster: Forecaster | None = None
        self._steps: Iterator[None] = iter(())
        self._basis: object = None  # what the forecast in view was made from
        self.button = Button(
            "", self._toggle, icon="dices", tip=tr("Play it many times, on copies, by the real rules")
        )
        self.headline, self.method = Label(face=Face.STRONG, wrap=True), hint()
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName(tr("Forecast"))
        self.progress.setFixedHeight(px(6))
        self.setLayout(column(self.progress, self.headline, self.method, gap=3))
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._work)
        controller.changed.connect(self._follow)
        self._forget()

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    def _foes(self) -> tuple[Foe, ...]:
        party = self._controller.party
        return next((foes_of(each, party.bestiary) for each in party.encounters if each.id == self._key), ())

    def _facts(self) -> object:
        loaded = self._controller.loaded
        party = loaded.party
        enlisted = [each.foes for each in party.encounters if each.id == self._key]
        allies = [each for each in party.foes if each.ally]
        return enlisted, party.bestiary, party.games, party.away(), allies, loaded.members

    def _toggle(self) -> None:
        from rules._play.forecast import USUAL_FIGHTS, Forecaster

        if self.is_running:
            self._finish()
            return
        self._forget()
        self._basis = self._facts()
        self.show()
        try:
            between = Random(self._controller.workspace.random.getrandbits(32)).randint
            self._forecaster = Forecaster(self._controller.loaded, self._foes(), between)
        except FeuilletError as error:
            self.method.tell(translate(error.message))
            return
        self._steps = self._forecaster.play(USUAL_FIGHTS)
        self.progress.setRange(0, USUAL_FIGHTS)
        self.progress.setValue(0)
        self.progress.show()
        self.button.set_words(tr("Stop"))
        self._timer.start()

    def _work(self) -> None:
        assert self._forecaster
        try:
            next(self._steps)
        except StopIteration:
            self._finish()
        except BaseException:
            self._forget()
            raise
        else:
            if (played := self._forecaster.played) != self.progress.value():
                self.progress.setValue(played)
                if played % _FEWEST_TOLD == 0:
                    self._tell(self._forecaster)

    def _tell(self, forecaster: "Forecaster") -> None:
        from ui._text.forecast import headline, method

        self.headline.tell(headline(forecast := forecaster.so_far()))
        self.method.tell(method(forecast))

    def _finish(self) -> None:
        forecaster, basis = self._forecaster, self._basis
        self._forget()
        if forecaster and forecaster.played >= _FEWEST_TOLD:
            self._basis = basis
            self._tell(forecaster)
            self.show()

    def _follow(self) -> None:
        if self._basis is not None and self._basis != self._facts():
            self._forget()

    def _forget(self) -> None:
        self._timer.stop()
        self._forecaster, self._basis = None, None
        self.button.set_words(tr("Forecast"))
        for widget in (self, self.progress, self.headline, self.method):
            widget.hide()
