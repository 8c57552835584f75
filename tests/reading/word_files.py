"""Word files for tests, from their markup."""

from functools import cache
from io import BytesIO

import docx
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image, ImageDraw, ImageFont

from abstractor.codebook.loading import load_codebook
from abstractor.extraction.extract import Extractor
from abstractor.pipeline import suggest
from abstractor.reading.formats.files import open_file, read_page
from abstractor.reading.layers import CorrectedText
from abstractor.similarity.vectors import Vectors

SPACES = nsdecls("w", "w14", "r") + ' xmlns:mc="urn:mc" xmlns:v="urn:v"'


def run(text, formats=""):
    return f'<w:r><w:rPr>{formats}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, settings=""):
    inside = "".join(each if each.startswith("<w:") else run(each) for each in runs)
    return f"<w:p><w:pPr>{settings}</w:pPr>{inside}</w:p>"


def document(*blocks):
    made = docx.Document()
    for block in list(parse_xml(f"<w:body {SPACES}>{''.join(blocks)}</w:body>")):
        made.element.body[-1].addprevious(block)
    return made


def saved(made):
    made.save(file := BytesIO())
    return file.getvalue()


def pages(made):
    file = open_file(saved(made), "a.docx")
    return [read_page(file, index) for index in range(file.page_count)]


def lines(made):
    return [line for page in pages(made) for line in page.text.splitlines() if line]


def add_table(made, *rows):
    table = made.add_table(len(rows), len(rows[0]))
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return table


def embed(made, content, kind="text/html"):
    part = Part(PackURI(f"/word/chunk{len(made.part.rels)}.bin"), kind, content, made.part.package)
    relation = made.part.relate_to(part, "http://schemas.openxmlformats.org/officeDocument/2006/relationships/aFChunk")
    made.element.body[-1].addprevious(parse_xml(f'<w:altChunk {SPACES} r:id="{relation}"/>'))
    return made


def snippet(text, letters=28, kind="PNG", paper="white", ink="black"):
    font = ImageFont.load_default(letters)
    _, _, width, height = ImageDraw.Draw(Image.new("L", (1, 1))).textbbox((3, 1), text, font)
    image = Image.new("RGB", (width + 3, height + 3), paper)
    ImageDraw.Draw(image).text((3, 1), text, ink, font)
    image.save(file := BytesIO(), kind)
    return file


def report(*blocks):
    opening = "FINAL DIAGNOSIS", "Left breast, lumpectomy:", "Invasive ductal carcinoma, 18 mm.", ""
    return document(*map(paragraph, opening), *blocks)


@cache
def _extractor():
    return Extractor(load_codebook("breast-pathology"), Vectors())


def suggested(made):
    """Each field's value, and whether it is marked."""
    row = suggest(_extractor(), CorrectedText(pages(made)))[0]
    return {key: (found.value, bool(found.reasons_to_check)) for key, found in row.suggestions.items()}
