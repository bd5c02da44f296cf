"""Adds AcroForm fields over the painted pages."""

import json
from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple, cast

from pypdf import PageObject, PdfWriter
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    FloatObject,
    IndirectObject,
    NameObject,
    NumberObject,
    PdfObject,
    TextStringObject,
)

from desktop._storage.pdf_import import BLANK_SEAL, seal
from ui._form_field import TICKED, FormField
from ui._resources import RESOURCES

_PRINTED, _READ_ONLY, _MULTILINE, _NO_SPELLING = 4, 1, 1 << 12, 1 << 22
_WIDE_LETTER = 5.5  # in points, at the size of the fields
_ON, _OFF = f"/{TICKED}", "/Off"


class PlacedField(NamedTuple):
    field: FormField  # under its whole name
    page: int
    rect: tuple[float, float, float, float]  # left, top, width and height, in points


def with_fields(pdf: bytes, placed: Sequence[PlacedField]) -> bytes:
    writer = PdfWriter(clone_from=BytesIO(pdf))
    form = _Form(writer, [each.field for each in placed])
    # The Tab key follows this order, so the tracks' many boxes come after all else on their page.
    for each in sorted(
        placed, key=lambda each: each.field.look == "tick" and each.field.role in ("box", "member")
    ):
        form.add(each)
    script = {
        "S": "/JavaScript",
        "JS": form.script(),
    }  # among the document's names, it runs before any field's
    cast(DictionaryObject, writer.root_object["/Names"])[NameObject("/JavaScript")] = _pdf(
        {"Names": ["form", script]}
    )
    key, blank = BLANK_SEAL.decode().split()
    writer.root_object[NameObject(key)] = NameObject(blank)
    writer.write(out := BytesIO())
    return seal(out.getvalue())


def _pdf(value: object) -> PdfObject:
    """A string that starts with a slash is a name."""
    if isinstance(value, PdfObject):
        return value
    if isinstance(value, dict):
        return DictionaryObject({NameObject(f"/{key}"): _pdf(each) for key, each in value.items()})
    if isinstance(value, list):
        return ArrayObject(map(_pdf, value))
    if isinstance(value, str):
        return NameObject(value) if value.startswith("/") else TextStringObject(value)
    return NumberObject(value) if isinstance(value, int) else FloatObject(value)


def _call(function: str, *arguments: object) -> dict[str, str]:
    return {"S": "/JavaScript", "JS": f"{function}({', '.join(map(json.dumps, arguments))});"}


class _Form:
    def __init__(self, writer: PdfWriter, fields: Sequence[FormField]) -> None:
        self._writer = writer
        self._kids, self._calculated = {"": ArrayObject()}, ArrayObject()
        self._parents: dict[str, IndirectObject] = {}
        self._crosses: dict[tuple[float, float], IndirectObject] = {}
        self._typed = {
            each.name: [int(each.first or 0), each.relative]
            for each in fields
            if each[1:3] == ("value", "number")
        }
        self._tracks: dict[str, list[FormField]] = {}
        for each in (each for each in fields if each.role == "box" and _number_of(each) in self._typed):
            self._tracks.setdefault(_number_of(each), []).append(each)
        helvetica = self._object(
            {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica", "Encoding": "/WinAnsiEncoding"}
        )
        form = {
            "Fields": self._kids[""],
            "CO": self._calculated,
            "DA": _text_style(9),
            "DR": {"Font": {"Helv": helvetica}},
        }
        writer.root_object[NameObject("/AcroForm")] = self._object(form)

    def add(self, placed: PlacedField) -> None:
        field, page, (left, top, width, height) = placed.field, self._writer.pages[placed.page], placed.rect
        above, _dot, name = field.name.rpartition(".")
        bottom = float(page.mediabox.height) - top - height
        widget = self._object(
            {
                "Type": "/Annot",
                "Subtype": "/Widget",
                "F": _PRINTED,
                "P": page.indirect_reference,
                "Rect": [round(each, 2) for each in (left, bottom, left + width, bottom + height)],
                "T": TextStringObject(name),
                "TU": TextStringObject(field.label),
                **self._parent(above),
                **(self._tick(field, width, height) if field.look == "tick" else self._text(field, height)),
            }
        )
        if field.first and field.look != "tick":
            self._draw_text(placed, cast(DictionaryObject, widget.get_object()))
        self._kids[above].append(widget)
        if field.name in self._typed:  # Numbers settle before what is worked out from them.
            self._calculated.insert(0, widget)
        elif field.role == "computed":
            self._calculated.append(widget)
        page.setdefault(NameObject("/Annots"), ArrayObject()).get_object().append(widget)

    def script(self) -> str:
        tracks = {
            name: [
                boxes[0].name.rpartition(".")[0] + ".",
                len(boxes),
                sum(bool(each.first) for each in boxes),
                boxes[0].step,
            ]
            for name, boxes in self._tracks.items()
        }
        data = f"var doc = this, typed = {json.dumps(self._typed)}, tracks = {json.dumps(tracks)};"
        return f"{data}\n{(RESOURCES / 'templates' / 'form.js').read_text('utf-8')}"

    def _draw_text(self, placed: PlacedField, widget: DictionaryObject) -> None:
        """Have pypdf draw the text on a stand-in: it would also fill any field whose name ends like ours.

        It wraps and fits a text only at an automatic size, of 12 points at most. So the stand-in is larger,
        and viewers scale its drawing down to our 9 points.
        """
        field, (_left, _top, width, height) = placed.field, placed.rect
        stand_in = DictionaryObject(
            {
                NameObject(key): widget[key]
                for key in ("/Type", "/Subtype", "/FT", "/Ff", "/Q", "/DA", "/Rect")
            }
        )
        stand_in[NameObject("/T")] = TextStringObject("text")
        if field.look == "prose" or len(field.first) * _WIDE_LETTER > width:
            stand_in[NameObject("/DA")] = _text_style(0)
            stand_in[NameObject("/Rect")] = _pdf([0, 0, width * 12 / 9, height * 12 / 9])
        page = PageObject()
        page[NameObject("/Annots")] = ArrayObject([self._object(stand_in)])
        self._writer.update_page_form_field_values(page, {"text": field.first}, auto_regenerate=False)
        widget[NameObject("/AP")] = stand_in["/AP"]

    def _object(self, value: object) -> IndirectObject:
        return self._writer._add_object(_pdf(value))  # pypdf has no public way to add one

    def _parent(self, name: str) -> dict[str, object]:
        """In a PDF, the dots of a name are a hierarchy."""
        if name and name not in self._parents:
            above, _dot, own = name.rpartition(".")
            self._kids[name] = ArrayObject()
            self._parents[name] = self._object(
                {"T": TextStringObject(own), "Kids": self._kids[name], **self._parent(above)}
            )
            self._kids[above].append(self._parents[name])
        return {"Parent": self._parents[name]} if name else {}

    def _text(self, field: FormField, height: float) -> dict[str, object]:
        actions = {}
        if field.name in self._typed:
            scripts = {"Fo": "enterNumber", "K": "commitNumber", "C": "showTotal"}
            actions = {event: _call(function, field.name) for event, function in scripts.items()}
        if field.role == "computed":
            actions = {"C": _call("event.value = lookUp", field.inputs, field.table)}
        return {
            "FT": "/Tx",
            "Ff": _MULTILINE
            if field.look == "prose"
            else _NO_SPELLING | _READ_ONLY * (field.role == "computed"),
            "Q": int(field.look == "number"),
            "DA": _text_style(13 if field.look == "number" and height > 18 else 9),
            "V": TextStringObject(field.first),
            "DV": TextStringObject(field.first),
            **({"AA": actions} if actions else {}),
        }

    def _tick(self, field: FormField, width: float, height: float) -> dict[str, object]:
        state, counted = (
            _ON if field.first else _OFF,
            field.role == "box" and _number_of(field) in self._tracks,
        )
        side = (round(width, 1), round(height, 1))
        if side not in self._crosses:
            right, top = side[0] - 1.2, side[1] - 1.2
            cross = f"0 G 1 w 1.2 1.2 m {right:.1f} {top:.1f} l 1.2 {top:.1f} m {right:.1f} 1.2 l S"
            self._crosses[side] = self._object(
                {"N": {TICKED: self._drawing(cross, side), "Off": self._drawing("", side)}}
            )
        return {
            "FT": "/Btn",
            **dict.fromkeys(("V", "DV", "AS"), state),
            "AP": self._crosses[side],
            "MK": {"CA": "8"},  # a cross, for the viewers that draw their own
            # Firefox runs the mouse-up action before the box toggles, and this one after.
            **({"A": _call("boxesToNumber", _number_of(field))} if counted else {}),
        }

    def _drawing(self, commands: str, side: tuple[float, float]) -> IndirectObject:
        stream = DecodedStreamObject()
        stream.set_data(commands.encode())
        for key, value in {"/Type": "/XObject", "/Subtype": "/Form", "/BBox": [0, 0, *side]}.items():
            stream[NameObject(key)] = _pdf(value)
        return self._object(stream)


def _text_style(size: int) -> TextStringObject:
    return TextStringObject(f"/Helv {size} Tf 0 g")


def _number_of(box: FormField) -> str:
    return box.name.rpartition(".")[0].replace("boxes.", "", 1)
