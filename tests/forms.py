"""Filling a form in PDFium, the engine of Chromium's viewer: by clicks and typed text, then its own save."""

import ctypes

import pypdfium2
import pypdfium2.raw as pdfium
from pypdf import PdfReader


def widgets_of(pdf):
    """By whole name: its page, and its dictionary."""
    found = {}
    for number, page in enumerate(PdfReader(pdf).pages):
        for widget in (each.get_object() for each in page.get("/Annots", ())):
            names, field = [], widget
            while field is not None:
                names.insert(0, field["/T"])
                field = field.get("/Parent") and field["/Parent"]
            found[".".join(names)] = (number, widget)
    return found


def fill(pdf, answers, name=""):
    """None is a click on a box."""
    widgets, document = widgets_of(pdf), pypdfium2.PdfDocument(pdf.read_bytes())
    document.init_forms()
    pages = list(document)
    for field, text in answers.items():
        number, widget = widgets[field]
        left, bottom, right, top = map(float, widget["/Rect"])
        at = (document.formenv, pages[number], 0, (left + right) / 2, (bottom + top) / 2)
        for event in (pdfium.FORM_OnMouseMove, pdfium.FORM_OnLButtonDown, pdfium.FORM_OnLButtonUp):
            event(*at)
        if text is not None:
            typed = ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le"))
            pdfium.FORM_SelectAllText(*at[:2])
            pdfium.FORM_ReplaceSelection(*at[:2], ctypes.cast(typed, pdfium.FPDF_WIDESTRING))
        pdfium.FORM_ForceToKillFocus(document.formenv)
    document.save(filled := pdf.with_name(name or f"filled-{pdf.name}"))
    document.close()
    return filled
