"""What a PDF page's annotations say beyond their looks: their kinds, and the state of form fields."""

from ctypes import c_float
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from abstractor.reading.formats.pdf.annotations import Annotation, Rectangle, annotations_of, rectangle_of, string_from
from abstractor.reading.layout.signs import TICKED, UNTICKED

_BUTTONS = pdfium_c.FPDF_FORMFIELD_CHECKBOX, pdfium_c.FPDF_FORMFIELD_RADIOBUTTON
_NO_FIELD = -1
_LISTS = pdfium_c.FPDF_FORMFIELD_COMBOBOX, pdfium_c.FPDF_FORMFIELD_LISTBOX
_ICONS = (
    pdfium_c.FPDF_ANNOT_TEXT,
    pdfium_c.FPDF_ANNOT_FILEATTACHMENT,
    pdfium_c.FPDF_ANNOT_LINK,
    pdfium_c.FPDF_ANNOT_POPUP,
)


class Note(NamedTuple):
    kind: int
    rectangle: Rectangle
    answer: str | None = None  # a button's state or a list's choice, which stands in place of its looks
    options: tuple[str, ...] = ()  # a drop-down's others
    typed: str = ""  # a text field's value, which may be too long to show


def flatten(document: pdfium.PdfDocument, page: pdfium.PdfPage) -> list[Note]:
    """Makes the annotations that show part of the page, once it is loaded anew. With no notes, it is unchanged."""
    notes = []
    for annotation in annotations_of(page):
        kind, flags = pdfium_c.FPDFAnnot_GetSubtype(annotation), pdfium_c.FPDFAnnot_GetFlags(annotation)
        if kind in _ICONS or flags & (pdfium_c.FPDF_ANNOT_FLAG_HIDDEN | pdfium_c.FPDF_ANNOT_FLAG_NOVIEW):
            pdfium_c.FPDFAnnot_SetFlags(annotation, pdfium_c.FPDF_ANNOT_FLAG_HIDDEN)
        elif kind == pdfium_c.FPDF_ANNOT_WIDGET:
            notes.append(_field(document.formenv, annotation))
        else:
            notes.append(Note(kind, rectangle_of(annotation)))
    if not notes:
        return []
    page.render(1 / max(page.get_size())).close()  # for which PDFium makes the appearances that are missing
    edges = page.get_bbox()  # flattening takes a page that inherits its size for US Letter
    page.set_mediabox(*edges)
    page.set_cropbox(*edges)
    pdfium_c.FPDFPage_Flatten(page, pdfium_c.FLAT_NORMALDISPLAY)
    return notes


def _field(form: pdfium.PdfFormEnv | None, widget: Annotation) -> Note:
    """Programs that join PDFs often lose the form, and leave its widgets."""

    def entry(key: bytes) -> str:
        return string_from(pdfium_c.FPDFAnnot_GetStringValue, widget, key)

    note = Note(pdfium_c.FPDF_ANNOT_WIDGET, rectangle_of(widget))
    kind = pdfium_c.FPDFAnnot_GetFormFieldType(form, widget) if form else _NO_FIELD
    if kind in _BUTTONS or (kind == _NO_FIELD and entry(b"AS")):
        state = entry(b"AS") or entry(b"V")
        is_on = state != "Off" if state else pdfium_c.FPDFAnnot_IsChecked(form, widget)
        return note._replace(answer=TICKED if is_on else UNTICKED)
    value = entry(b"V") if kind == _NO_FIELD else string_from(pdfium_c.FPDFAnnot_GetFormFieldValue, form, widget)
    if kind == _NO_FIELD and entry(b"FT") == "Ch":
        pdfium_c.FPDFAnnot_GetNumberValue(widget, b"Ff", flags := c_float())
        return note if int(flags.value) & pdfium_c.FPDF_FORMFLAG_CHOICE_COMBO else note._replace(answer=value)
    if kind not in _LISTS:
        return note._replace(typed=value)
    numbers = range(pdfium_c.FPDFAnnot_GetOptionCount(form, widget))
    labels = [string_from(pdfium_c.FPDFAnnot_GetOptionLabel, form, widget, number) for number in numbers]
    chosen = [labels[number] for number in numbers if pdfium_c.FPDFAnnot_IsOptionSelected(form, widget, number)]
    others = (label for label in labels if label not in chosen and kind == pdfium_c.FPDF_FORMFIELD_COMBOBOX)
    return note._replace(answer=", ".join(chosen) or value, options=tuple(others))
