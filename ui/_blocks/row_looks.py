"""A game file's list on screen: as a table, as cards that are read, or as lines of figures."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from rules._core import arrangement as arranged
from rules._core.change_text import effects_text
from rules._core.row_text import cell_text, figures_text, level_text, prose_columns
from rules._model import paths
from rules._model.field_types import field_types_of
from rules._model.links import plain_text
from rules._model.text import Text, _, joined
from rules._model.uses import use_of
from rules._model.values import Derived
from ui._blocks.binding import catalogue_button, edits, field, live, repeat, shown_when
from ui._blocks.derived import DerivedBadge, explanation_html
from ui._blocks.meters import MOST_PIPS, meter
from ui._blocks.rows_model import Column, RowAction, TextColumn
from ui._fonts import Face
from ui._language import tr, translate
from ui._model.view_model import CharacterViewModel
from ui._widgets.balloon import Balloon
from ui._widgets.buttons import Button
from ui._widgets.labels import hint
from ui._widgets.layouts import boxed, column, flow, row
from ui._widgets.panels import Surface
from ui._widgets.pickers import Flag
from ui._widgets.tab_order import stops
from ui._widgets.theme import colours, font, px

_MOST_IN_ONE_COLUMN = 8

if TYPE_CHECKING:
    from ui._blocks.table import TableBlock


class RowsBlock(NamedTuple):
    body: QWidget
    tools: Sequence[QWidget]  # for the card's heading


def rows_block(
    view_model: CharacterViewModel, block: arranged.Table, *, with_tools: bool = True, is_wide: bool = True
) -> RowsBlock:
    """Cards and lines are for play. Their pencil brings the table, where rows are edited and removed."""
    if block.look == "table":
        table = _table(view_model, block)
        return RowsBlock(table, [table.add] if with_tools else [])

    is_long = block.look == "cards" or len(block.fixed) > _MOST_IN_ONE_COLUMN
    block = block._replace(across=block.across or (2 if is_wide and is_long else 1))

    def ids() -> list[str]:
        return [each.id for each in view_model.get(block.path)]

    def toggle() -> None:
        if not tables:
            tables.append(_table(view_model, block))
            body.addWidget(tables[0])
        shown.setHidden(pencil.isChecked())
        tables[0].setVisible(pencil.isChecked())

    tables: list[TableBlock] = []
    # The steps, which have no pencil, are where the workings are filled in.
    in_view = block._replace(columns=[each for each in block.columns if each not in block.workings])
    in_play = view_model.game.arrangement.changes_in_play
    to_fill = block._replace(
        across=min(block.across, 2),
        columns=[each for each in block.columns if not in_play(f"{block.path}.{each}")],
    )
    look = partial(_lines, view_model, in_view if with_tools else to_fill)
    shown = repeat(view_model, ids, partial(_cards, view_model, block) if block.look == "cards" else look)
    body = column(shown)
    stored = field_types_of(view_model.field_type(block.path).type)
    whole = edits(boxed(body), *(f"{block.path}.*.{name}" for name in stored))
    if not with_tools:
        return RowsBlock(whole, [])
    pencil = Button(
        "",
        toggle,
        look="quiet",
        icon="pencil",
        tip=tr("{list}: edit the rows", list=view_model.label(block.path)),
    )
    pencil.setCheckable(True)
    pencil.exclusive = False

    def enter_row(place: int) -> None:
        if not view_model.get(block.path)[place].__dict__.get(
            "entry"
        ):  # It is the player's own, and still blank.
            pencil.setChecked(True)
            toggle()
            tables[0].enter_row(view_model, place)
        elif new := [each for each in stops(shown) if each.__dict__.get("row_place") == place]:
            new[0].setFocus()

    whole.setFocusProxy(add := catalogue_button(view_model, block.path, None, enter_row))
    return RowsBlock(whole, [pencil, add])


class CellBadge(DerivedBadge):
    """A computed cell explains itself, like any derived value."""

    def __init__(
        self, view_model: CharacterViewModel, cell: arranged.Computed, row_path: str, name: str
    ) -> None:
        self._cell, self._row_path = cell, row_path
        self.roll: Callable[[], bool] = lambda: False  # It tells whether it has prepared one.
        super().__init__(view_model, f"{row_path}.{name}", 14)
        self._footer = ""

    @property
    def value(self) -> Derived:
        return self._cell.value(self.view_model.model, self.view_model.get(self._row_path))

    def _modify(self) -> None:
        if self.roll():
            return
        if self.derived_path in self.view_model.derived:
            super()._modify()
        else:
            self.explain()


def _prepare(view_model: CharacterViewModel, block: arranged.Table, row: Any) -> bool:
    roll = block.roll(view_model.model, row) if block.roll and not view_model.guided else None
    if roll:
        view_model.prepare(roll.action, **roll.params)
    return roll is not None


def _table(view_model: CharacterViewModel, block: arranged.Table) -> "TableBlock":
    from ui._blocks.table import TableBlock  # Qt's tables are slow to load, and many first tabs have none.

    def text(name: str, row: Any) -> Text:
        cell = block.cells[name]
        if isinstance(cell, arranged.Level) and block.applies(view_model.model, row, name):
            gauge = cell.gauge(view_model.model, row)
            full = gauge.filled
            return (
                "●" * full + "○" * (gauge.max - full)
                if 0 <= full <= gauge.max <= MOST_PIPS // 2
                else level_text(gauge)
            )
        return cell_text(block, view_model.model, row, name)

    def click(name: str, row: Any, at: QPoint) -> None:
        if isinstance(cell := block.cells[name], arranged.Computed):
            Balloon(table.view, explanation_html(cell.value(view_model.model, row)), seconds=8)
        elif block.applies(view_model.model, row, name):
            _open_level(view_model, block, row.id, name, table.view, at)

    worked_out: dict[str, Column] = {
        name: TextColumn(each.label, partial(text, name), partial(click, name), "")
        for name, each in block.cells.items()
    }
    can_roll = partial(lambda roll, row: roll(view_model.model, row), block.roll)
    actions = (
        [RowAction(_("Prepare the roll"), partial(_prepare, view_model, block), "dices", can_roll)]
        if block.roll
        else []
    )
    empty = view_model.field_type(block.path).meta.hint
    table = TableBlock(
        view_model, block.path, block.columns, actions=actions, empty=empty, worked_out=worked_out
    )
    levels = (name for name, each in block.cells.items() if isinstance(each, arranged.Level))
    return edits(table, *table.__dict__["paths"], *(f"{block.path}.*.{name}.lost" for name in levels))


def _open_level(
    view_model: CharacterViewModel, block: arranged.Table, row_id: str, name: str, anchor: QWidget, at: QPoint
) -> None:
    from ui._widgets.popups import Popup

    editor = _control(view_model, block, f"{block.path}.{row_id}", name)
    popup = Popup(anchor, row(hint(block.cells[name].label, wrap=False), editor, None, margin=8))
    popup.open(300, 44, at)


def _control(view_model: CharacterViewModel, block: arranged.Table, path: str, name: str) -> QWidget:
    cell = block.cells.get(name)
    if isinstance(cell, arranged.Computed):
        badge = CellBadge(view_model, cell, path, name)
        badge.roll = lambda: _prepare(view_model, block, view_model.get(path))
        control: QWidget = badge
    elif cell:
        control = meter(view_model, lambda: cell.gauge(view_model.model, view_model.get(path)), in_a_row=True)
    else:
        label = joined([paths.row_name(view_model.get(path)), view_model.label(f"{path}.{name}")], " ")
        control = field(view_model, f"{path}.{name}", label)
    return control


def _title(view_model: CharacterViewModel, block: arranged.Table, path: str, place: int) -> Button:
    def state() -> tuple[Text, bool]:
        held = view_model.get(path)
        return paths.row_name(held), bool(block.roll and block.roll(view_model.model, held))

    def show(now: tuple[Text, bool]) -> None:
        title.glyph = "dices" if now[1] and block.look == "cards" else ""
        title.set_words(now[0])
        title.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not now[1])

    title = Button("", lambda: _prepare(view_model, block, view_model.get(path)), look="link")
    title.__dict__["row_place"] = place
    title.setFixedHeight(px(24))
    if block.look == "cards":
        title.setFont(font(Face.STRONG))
    view_model.watch(title, state, show)
    return title


def _while_it_applies(
    view_model: CharacterViewModel, block: arranged.Table, path: str, name: str, widget: QWidget
) -> QWidget:
    return shown_when(view_model, lambda: block.applies(view_model.model, view_model.get(path), name), widget)


def _lines(view_model: CharacterViewModel, block: arranged.Table, ids: list[str]) -> Iterator[QLayout]:
    field_types = field_types_of(view_model.field_type(block.path).type)
    names = [each for each in block.columns[1:] if each in block.cells or field_types[each].kind != "prose"]
    per_column, whole = max(1, -(-len(ids) // block.across)), row(gap=18)
    for first in range(0, len(ids), per_column):
        grid = QGridLayout()
        grid.setHorizontalSpacing(px(4))
        grid.setVerticalSpacing(px(1))
        grid.setColumnStretch(0, 1)
        grid.setRowStretch(per_column + 1, 1)
        for at, name in enumerate(names, 1):
            label = block.cells[name].label if name in block.cells else field_types[name].meta.label
            grid.addWidget(hint(label, wrap=False), 0, at, Qt.AlignmentFlag.AlignHCenter)
        for line, row_id in enumerate(ids[first : first + per_column], 1):
            path = f"{block.path}.{row_id}"
            grid.addWidget(_title(view_model, block, path, first + line - 1), line, 0)
            for at, name in enumerate(names, 1):
                control = _control(view_model, block, path, name)
                if isinstance(control, Flag):
                    control.words = ""
                grid.addWidget(
                    _while_it_applies(view_model, block, path, name, control),
                    line,
                    at,
                    Qt.AlignmentFlag.AlignHCenter,
                )
        whole.addLayout(grid, 1)
    yield whole


def _cards(
    view_model: CharacterViewModel, block: arranged.Table, ids: list[str]
) -> Iterator[QLayout | QWidget]:
    if not ids:
        yield hint(view_model.field_type(block.path).meta.hint or tr("Nothing here yet."))
        return
    grid = QGridLayout()
    grid.setSpacing(px(6))
    for at, row_id in enumerate(ids):
        grid.addWidget(_card(view_model, block, f"{block.path}.{row_id}", at), *divmod(at, block.across))
    for at in range(block.across):
        grid.setColumnStretch(at, 1)
    yield grid


def _card(view_model: CharacterViewModel, block: arranged.Table, path: str, place: int) -> QWidget:
    """What changes in play can be changed on it. The rest is only read."""
    in_play, model = view_model.game.arrangement.changes_in_play, view_model.field_type(block.path).type
    at_hand = tuple(
        each for each in block.columns[1:] if each in block.cells or in_play(f"{block.path}.{each}")
    )

    def labelled(name: str) -> QWidget:
        control = _control(view_model, block, path, name)
        if isinstance(control, Flag):
            control.setAccessibleDescription(translate(paths.row_name(view_model.get(path))))
        else:
            label = block.cells[name].label if name in block.cells else view_model.label(f"{path}.{name}")
            control = boxed(row(hint(label, wrap=False), control, gap=3))
        return _while_it_applies(view_model, block, path, name, control)

    def details() -> Text:
        character, held = view_model.model, view_model.get(path)
        words = [
            figures_text(block, character, held, without=at_hand),
            effects_text(held, character),
            character.suspends(held),
        ]
        return joined(words, " · ")

    def text() -> str:
        return "\n".join(
            filter(
                None,
                (
                    plain_text(view_model.get(f"{path}.{each}")).strip()
                    for each in prose_columns(block, model)
                ),
            )
        )

    use = Button(tr("Use"), partial(view_model.use_item, block.path, path.rpartition(".")[2]), look="chip")
    controls = [*map(labelled, at_hand), shown_when(view_model, lambda: use_of(view_model.get(path)), use)]
    lines = (
        live(view_model, details, size=13, colour=colours().muted, wrap=True),
        live(view_model, text, size=13, wrap=True),
    )
    layout = column(flow(_title(view_model, block, path, place), *controls, gap=8), *lines, None, gap=1)
    layout.setContentsMargins(px(8), px(4), px(8), px(6))
    return Surface(layout, edge=colours().line, radius=6)
