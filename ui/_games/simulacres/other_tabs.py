"""The tabs after the mat: writing cards, states and their remedies, and the story."""

from PySide6.QtWidgets import QLayout

from rules._core import engine
from rules._core.text import Catalogue
from rules.games.simulacres._enums import TRACKS, Track
from rules.games.simulacres._status import STATE_HINTS
from ui._blocks.acting import action_button
from ui._blocks.binding import bind, field, fields
from ui._blocks.card import Card
from ui._blocks.derived import Figure
from ui._blocks.gauges import Pips
from ui._blocks.table import TableBlock, table_card
from ui._fonts import Face
from ui._games.simulacres.drawings import SHAPES
from ui._model.subject import Subject
from ui._pips import Pip
from ui._widgets.drawing import accented
from ui._widgets.labels import Label, hint, set_tip
from ui._widgets.layouts import Columns, Item, column, row
from ui._widgets.pickers import Flag
from ui._widgets.theme import legible

_ = Catalogue("simulacres")


def cards(subject: Subject) -> list[Item]:
    items = table_card(
        subject,
        "items",
        ["name", "level", "family", "price", "pv", "ps", "ep", "pm", "text"],
        empty=_("Copy each item card here. Its pips raise or lower the tracks."),
    )
    talents = TableBlock(
        subject, "talents", empty=_("Up to three Talents can be bought at the start of a game.")
    )
    buying = row(
        fields(subject, "talents_to_buy"), action_button(subject, "buy_talent", look="quiet"), talents.add
    )
    magic = Columns(
        [table_card(subject, "energies", empty=_("The energies that spells draw on."))],
        [table_card(subject, "spells", empty=_("Each spell, with its energy and its cost."))],
        shares=(2, 3),
    )
    return [(items, 1), (Card(subject, subject.label("talents"), talents, beside=buying), 1), (magic, 1)]


def _state_test_row(subject: Subject, path: str, action_id: str) -> QLayout:
    return row(action_button(subject, action_id, icon="dices"), None, Figure(subject, path))


def _track(subject: Subject, track: Track, remedy: Item, *flags: str) -> list[Item]:
    """What happens with no point left, and the way out."""
    rule = TRACKS[track]
    name = Label(track.label, face=Face.STRONG, size=15, colour=legible(rule.colour))
    shape = Pips(subject, track.label, lambda: [Pip("full", SHAPES[track], rule.colour)], size=14)
    down = Flag(_("At 0: {state}", state=rule.state))
    set_tip(down, subject.field_type(f"tracks.{track}.down").meta.hint)
    card = Card(
        subject,
        "",
        row(shape, name, None, gap=3),
        bind(subject, f"tracks.{track}.down", down),
        hint(STATE_HINTS[track]),
        None,
        *(field(subject, path) for path in flags),
        remedy,
        field(subject, f"tracks.{track}.can_treat"),
        field(subject, f"tracks.{track}.lacking"),
        gap=3,
    )
    accented(card, rule.colour)
    return [card]


def health(subject: Subject) -> list[Item]:
    tracks = Columns(
        _track(subject, Track.PV, _state_test_row(subject, "survival", "survival_test"), "dead"),
        _track(subject, Track.PS, _state_test_row(subject, "wake", "wake_test"), "turn.may_wake"),
        _track(subject, Track.EP, action_button(subject, "buy_ep")),
        _track(subject, Track.PM, action_button(subject, "end_turn"), "turn.pm_lost"),
    )
    ways = [action_button(subject, way) for way in ("inn", "between_games")]
    hints = [hint(engine.action_named(subject.game, way).hint) for way in ("inn", "between_games")]
    recovery = Card(
        subject, _("Recovery"), *(column(*pair, gap=2) for pair in zip(ways, hints, strict=True)), gap=9
    )
    dice = row(
        hint(_("Dice"), wrap=False),
        field(subject, "folie_dice"),
        Label("D", face=Face.STRONG),
        field(subject, "folie_faces"),
        None,
        action_button(subject, "madness_roll", icon="dices"),
    )
    madness = table_card(
        subject,
        "folies",
        ["lowest", "highest", "name", "cures"],
        None,
        dice,
        empty=_("Our text lacks this table: copy in the one that you play with."),
    )
    return [tracks, (Columns([recovery], [madness], shares=(1, 2)), 1)]


def story(subject: Subject) -> list[Item]:
    return [
        Card(subject, _("Identity"), fields(subject, "name", "player", "regne", "faculty", across=2)),
        (Card(subject, subject.label("notes"), (field(subject, "notes"), 1)), 1),
    ]
