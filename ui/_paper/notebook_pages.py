"""A notebook on paper: its people, places, clues and clocks, each kind under its heading."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from rules._core.actions import NOTHING
from rules._model.lore import Lore, LoreKind
from rules._model.parsing import natural_key
from rules._model.text import Text, _
from ui._fonts import Face
from ui._language import translate
from ui._paper.containers import beside, drawn, section, stack, words
from ui._paper.layout import Block, Ornament, PageContext
from ui._paper.pagination import PrintedPage, PrintOptions, printed_pages
from ui._paper.party_page import ACCENT, heading
from ui._paper.text_style import GREY, TextStyle
from ui._paper.tracks import pips
from ui._pictures import stored_picture
from ui._pips import Pip

_PICTURE = 72
_CLUE_PICTURE = 220  # It may be a letter, to be read.
_KINDS = {
    LoreKind.PERSON: _("People"),
    LoreKind.PLACE: _("Places"),
    LoreKind.CLUE: _("Clues"),
    LoreKind.CLOCK: _("Clocks"),
}


def notebook_pages(
    title: Text, entries: Sequence[Lore], job: PrintOptions, *, private: bool, remarks: Mapping[str, Text]
) -> list[PrintedPage]:
    page = PageContext(None, None, "filled", Ornament(Face.CINZEL), ACCENT)
    name = _("The GM's notebook") if private else _("Notebook")
    nothing = (
        None if entries else words(_("Nothing has been revealed to the players yet.") if not private else "—")
    )
    content = stack(heading(name, title), nothing, notebook_sections(entries, remarks), gap=8)
    return printed_pages(page, content, stack(), translate(title), job)


def notebook_sections(entries: Sequence[Lore], remarks: Mapping[str, Text] = NOTHING) -> Block:
    by_name = sorted(entries, key=lambda each: natural_key(each.name))
    lots = {
        label: [_entry(each, remarks.get(each.id, "")) for each in by_name if each.kind is kind]
        for kind, label in _KINDS.items()
    }
    return stack(*(section(label, *blocks, gap=8) for label, blocks in lots.items() if blocks))


def _entry(entry: Lore, remark: Text) -> Block:
    boxes = [Pip("crossed" if each < entry.progress else "full", "square") for each in range(entry.size)]
    secret = entry.secret.strip() and _("{where}: {cause}", where=_("Secret"), cause=entry.secret.strip())
    text = stack(
        words(entry.caption, TextStyle(Face.STRONG, 11)),
        words(remark, TextStyle(size=8, colour=GREY)),
        pips(boxes) if entry.kind is LoreKind.CLOCK else None,
        words(entry.text.strip()),
        words(secret, TextStyle(Face.ITALIC)),
        gap=2,
    )
    if (image := stored_picture(entry.picture)) is None:
        return text

    def paint(painter: QPainter, room: QRectF, _page: PageContext) -> None:
        size = image.size().toSizeF().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        painter.drawImage(QRectF(room.topLeft(), size), image)

    width = _CLUE_PICTURE if entry.kind is LoreKind.CLUE else _PICTURE
    return beside(
        drawn(width * min(1.3, image.height() / image.width()), paint), text, widths=(width, 1), gap=8
    )
