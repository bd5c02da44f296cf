"""The tabs after the mat: writing cards, states and their remedies, and the story."""

from PySide6.QtWidgets import QLayout

from rules._core import engine
from rules._model.text import Catalogue
from rules.games.simulacres._enums import TRACKS, Track
from rules.games.simulacres._status import STATE_HINTS
from ui._blocks.action_buttons import action_button
from ui._blocks.binding import bind, field, fields
from ui._blocks.card import Card
from ui._blocks.derived import DerivedBadge
from ui._blocks.pips import Pips
from ui._blocks.table import TableBlock, table_card
from ui._fonts import Face
from ui._games.simulacres.drawings import SHAPES
from ui._model.view_model import CharacterViewModel
from ui._pips import Pip
from ui._sheet.own_cards import counters_card, folded_figures, goods_bar, modifiers_card, states_card
from ui._widgets.drawing import accented
from ui._widgets.folded import Folded
from ui._widgets.labels import Label, hint, set_tip
from ui._widgets.layouts import Columns, Item, column, row
from ui._widgets.pickers import Flag
from ui._widgets.theme import legible

_ = Catalogue("simulacres")


def cards(view_model: CharacterViewModel) -> list[Item]:
    items = table_card(
        view_model,
        "items",
        ["name", "level", "family", "price", "pv", "ps", "ep", "pm", "text"],
        empty=_("An item's pips raise or lower the tracks."),
    )
    talents = TableBlock(
        view_model, "talents", empty=_("Up to three Talents can be bought at the start of a game.")
    )
    buying = row(
        fields(view_model, "talents_to_buy"),
        action_button(view_model, "buy_talent", look="quiet"),
        talents.add,
    )
    magic = Columns(
        [table_card(view_model, "energies", empty=_("The energies that spells draw on."))],
        [table_card(view_model, "spells", empty=_("Each spell, with its energy and its cost."))],
        shares=(2, 3),
    )
    return [
        goods_bar(view_model),
        (items, 1),
        (Card(view_model, view_model.label("talents"), talents, beside=buying), 1),
        (magic, 1),
        Columns([counters_card(view_model)], [modifiers_card(view_model)]),
        folded_figures(view_model, _("What each roll adds"), "effective.", "attack"),
    ]


def _state_test_row(view_model: CharacterViewModel, path: str, action_id: str) -> QLayout:
    return row(action_button(view_model, action_id, icon="dices"), None, DerivedBadge(view_model, path))


def _track(view_model: CharacterViewModel, track: Track, remedy: Item) -> list[Item]:
    """What happens with no point left, and the way out."""
    rule = TRACKS[track]
    name = Label(track.label, face=Face.STRONG, size=15, colour=legible(rule.colour))
    shape = Pips(view_model, track.label, lambda: [Pip("full", SHAPES[track], rule.colour)], size=14)
    card = Card(view_model, "", row(shape, name, None, gap=3), hint(STATE_HINTS[track]), None, remedy, gap=3)
    accented(card, rule.colour)
    return [card]


def _flags(view_model: CharacterViewModel, track: Track, *more: str) -> list[Item]:
    down = Flag(_("At 0: {state}", state=TRACKS[track].state))
    set_tip(down, view_model.field_type(f"tracks.{track}.down").meta.hint)
    others = (
        field(view_model, path) for path in (f"tracks.{track}.can_treat", f"tracks.{track}.lacking", *more)
    )
    return [
        column(
            Label(track.label, face=Face.STRONG),
            bind(view_model, f"tracks.{track}.down", down),
            *others,
            None,
            gap=2,
        )
    ]


def health(view_model: CharacterViewModel) -> list[Item]:
    tracks = Columns(
        _track(view_model, Track.PV, _state_test_row(view_model, "survival", "survival_test")),
        _track(view_model, Track.PS, _state_test_row(view_model, "wake", "wake_test")),
        _track(view_model, Track.EP, action_button(view_model, "buy_ep")),
        _track(view_model, Track.PM, action_button(view_model, "end_turn")),
    )
    ways = [action_button(view_model, way) for way in ("inn", "healer", "between_games")]
    hints = [
        hint(engine.action_named(view_model.game, way).hint) for way in ("inn", "healer", "between_games")
    ]
    recovery = Card(
        view_model, _("Recovery"), *(column(*pair, gap=2) for pair in zip(ways, hints, strict=True)), gap=9
    )
    dice = row(
        hint(_("Dice"), wrap=False),
        field(view_model, "folie_dice"),
        Label("D", face=Face.STRONG),
        field(view_model, "folie_faces"),
        None,
        action_button(view_model, "madness_roll", icon="dices"),
    )
    madness = table_card(
        view_model,
        "folies",
        ["lowest", "highest", "name", "cures"],
        None,
        dice,
        empty=_("Our text lacks this table: copy in the one that you play with."),
    )
    flags = Columns(
        _flags(view_model, Track.PV, "dead"),
        _flags(view_model, Track.PS, "turn.may_wake"),
        _flags(view_model, Track.EP),
        _flags(view_model, Track.PM, "turn.pm_lost"),
    )
    return [
        tracks,
        Folded(_("Correct by hand: states, faculties to treat, lacking tracks"), flags),
        (Columns([recovery], [(madness, 1), states_card(view_model)], shares=(1, 2)), 1),
    ]


def story(view_model: CharacterViewModel) -> list[Item]:
    return [
        Card(view_model, _("Identity"), fields(view_model, "name", "player", "regne", "faculty", across=2)),
        (Card(view_model, view_model.label("notes"), (field(view_model, "notes"), 1)), 1),
    ]
