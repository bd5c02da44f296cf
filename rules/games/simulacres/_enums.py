"""The game's closed lists: components, means, tracks and coins."""

from typing import NamedTuple

from rules._model.text import Catalogue, Choice, Text

_ = Catalogue("simulacres")


class Component(Choice):
    CORPS = "corps", _("Body")
    INSTINCTS = "instincts", _("Instincts")
    COEUR = "coeur", _("Heart")
    ESPRIT = "esprit", _("Mind")


class Means(Choice):
    PERCEPTION = "perception", _("Perception")
    ACTION = "action", _("Action")
    DESIR = "desir", _("Desire")
    RESISTANCE = "resistance", _("Resistance")


ABOUT: dict[Component | Means, Text] = {
    Component.CORPS: _("Muscle and bone. Each point is one more PV."),
    Component.INSTINCTS: _("Reflexes and intuition. Each point is one more PS."),
    Component.COEUR: _("Feelings and other people. Each point is one more EP."),
    Component.ESPRIT: _("Reason and magic. Each point is one more PM."),
    Means.PERCEPTION: _("Noticing and understanding."),
    Means.ACTION: _("Doing, moving, striking."),
    Means.DESIR: _("Willing it so. It wakes you when you are unconscious."),
    Means.RESISTANCE: _("Holding out. It keeps you alive in a coma."),
}


class Coin(Choice):
    COPPER = "copper", _("Copper")
    SILVER = "silver", _("Silver")
    GOLD = "gold", _("Gold")


class TrackState(Choice):
    """The state of a character with no point left on a track."""

    COMA = "coma", _("Coma")
    UNCONSCIOUS = "unconscious", _("Unconscious")
    MAD = "mad", _("Mad")
    ANAMANTIC = "anamantic", _("Anamantic")


class Track(Choice):
    PV = "pv", _("Life (PV)")
    PS = "ps", _("Breath (PS)")
    EP = "ep", _("Mental balance (EP)")
    PM = "pm", _("Magic (PM)")

    @property
    def short(self) -> str:
        return self.value.upper()


class TrackRule(NamedTuple):
    component: Component
    marker: Text
    colour: str
    state: TrackState


TRACKS = {
    Track.PV: TrackRule(Component.CORPS, _("Wound"), "#c62828", TrackState.COMA),
    Track.PS: TrackRule(Component.INSTINCTS, _("Exhaustion"), "#1565c0", TrackState.UNCONSCIOUS),
    Track.EP: TrackRule(Component.COEUR, _("Mental shock"), "#7b1fa2", TrackState.MAD),
    Track.PM: TrackRule(Component.ESPRIT, _("Defocus"), "#2e7d32", TrackState.ANAMANTIC),
}
TRACK_OF = {rule.component: track for track, rule in TRACKS.items()}
