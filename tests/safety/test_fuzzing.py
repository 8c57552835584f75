"""Good files with a few pieces spoilt. Each must give a result or an AbstractorError."""

import json
import re
from contextlib import suppress
from datetime import date
from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import docx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from abstractor.codebook.loading import bundled_codebooks, load_codebook, parse_codebook
from abstractor.codebook.values import parse_typed
from abstractor.errors import AbstractorError
from abstractor.exchange.codebooks.vocabulary import read_vocabulary
from abstractor.exchange.operations import Operations
from abstractor.exchange.registry.opening import open_registry
from abstractor.learning.applying import apply_lessons
from abstractor.learning.lesson_file import read_lessons
from abstractor.linking.cohort import read_cohort
from abstractor.reading.formats.files import load_file
from abstractor.reading.formats.report_columns import chosen_columns, report_sheets
from abstractor.reading.page import Page
from abstractor.similarity.vectors import Vectors
from abstractor.study.review.analysis import Analyst, Material
from abstractor.tables import load_tables

ODD = ["", "0", "-1", "²", "٣", "1e999", "nan", "9" * 5000, "İ", "\0", "\f", "\n", "XFE1", "31/02/2020", *"\"'([{|;:,"]
ODD += ["...", "<x>", "[{number}]", "{stage}", "largest", "listed", "date", "text"]
REPORT = """MRN: 0012345   Date of surgery: 03/14/2023
FINAL DIAGNOSIS:
A. Left breast and sigmoid colon, excision: invasive carcinoma, 1.8 x 1 cm, pT1c pN0. Margin clear by <1 mm.
B. Lymph nodes: two of 12 positive (2/12). Adenoma with mild dysplasia.
Histologic grade: 2
"""
CODEBOOK = """name: x
title: X
terms: {node: "[lymph] (node|nodes)"}
fields:
- {key: size, label: Size, kind: length, pick: first, phrases: "carcinoma ... {length}"}
- {key: day, label: Day, kind: date, pick: first, signposts: date of surgery}
- {key: nodes, label: Nodes, kind: number, phrases: "<node> ... of {number}", maximum: 99}
derivations: [{field: nodes, sum: size, when: {size: 1..50}}]
"""
ROWS = [["Study id", "MRN", "Surgery date", "Name", "Text"], ["S1", 12345, date(2023, 3, 14), "=A2", REPORT]]
ANALYST = Analyst(Vectors())

spoilers = st.lists(st.tuples(st.integers(0, 9999), st.sampled_from(ODD)), min_size=1, max_size=3)
quick = settings(max_examples=40, derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)


def spoilt(text, changes, pattern=r"\{\w+\}|\w+|\W"):
    for at, odd in changes:
        if pieces := list(re.finditer(pattern, text)):
            piece = pieces[at % len(pieces)]
            text = text[: piece.start()] + odd + text[piece.end() :]
    return text


def spoilt_zip(data, changes, part):
    with ZipFile(BytesIO(data)) as old, ZipFile(changed := BytesIO(), "w") as new:
        for name in old.namelist():
            values = r'(?<==")[^"]*|(?<=>)[^<]+| \w+="[^"]*"'
            new.writestr(name, spoilt(old.read(name).decode(), changes, values) if part in name else old.read(name))
    return changed.getvalue()


@cache
def good(suffix):
    if suffix == ".xlsx":
        document = Workbook()
        for row in ROWS:
            document.active.append(row)
    else:
        document = docx.Document()
        document.add_paragraph("Grade\t2", style="List Number")
        document.add_table(1, 2).cell(0, 1).text = REPORT
    document.save(data := BytesIO())
    return data.getvalue()


def read_as_any_table(path: Path):
    for read in (
        lambda: read_cohort(load_tables(path), path.name),
        lambda: chosen_columns(report_sheets(path), "", {}),
        lambda: read_vocabulary(path),
        lambda: open_registry(path, Operations([], [], [])),
    ):
        with suppress(AbstractorError):
            assert read()


@quick
@given(spoilers, st.sampled_from(["sheet1.xml", "workbook.xml", "styles.xml", "Content_Types"]))
def test_workbooks(tmp_path, changes, part):
    (path := tmp_path / "a.xlsx").write_bytes(spoilt_zip(good(".xlsx"), changes, part))
    read_as_any_table(path)


@quick
@given(spoilers)
def test_separated_text(tmp_path, changes):
    text = "\n".join(",".join(f'"{cell}"' for cell in row) for row in ROWS)
    (path := tmp_path / "a.csv").write_text(spoilt(text, changes), encoding="utf-8")
    read_as_any_table(path)


@quick
@given(spoilers, st.sampled_from(["document.xml", "numbering.xml", "Content_Types"]))
def test_word_files(tmp_path, changes, part):
    (path := tmp_path / "a.docx").write_bytes(spoilt_zip(good(".docx"), changes, part))
    with suppress(AbstractorError):
        assert load_file(path).page_count


@pytest.mark.parametrize("codebook", bundled_codebooks(), ids=lambda codebook: codebook.name)
@settings(quick, max_examples=15)
@given(changes=spoilers)
def test_reports_and_typed_values_under_each_codebook(codebook, changes):
    pages = tuple(map(Page, spoilt(REPORT, changes).split("\f")))
    assert ANALYST.analyse(Material(pages, codebook, {})).rows
    for field in codebook.fields:
        with suppress(AbstractorError):
            value = parse_typed(field, spoilt("<1.5 cm" if field.kind == "length" else "3 May 2020", changes[:1]))
            assert "\n" not in value


@quick
@given(spoilers)
def test_codebooks(changes):
    with suppress(AbstractorError):
        codebook = parse_codebook(spoilt(CODEBOOK, changes[:1], r"\{\w+\}|(?<=: )\w+"))
        assert ANALYST.analyse(Material((Page(REPORT),), codebook, {})).rows


@settings(quick, max_examples=15)
@given(spoilers)
def test_lesson_files(tmp_path, changes):
    words = spoilt("a b c d", changes)[:100]
    lesson = {"kind": "signpost", "codebook": "breast-operative", "field": "surgery_date", "words": words}
    (path := tmp_path / "a.json").write_text(json.dumps({"abstractor_lessons": 1, "lessons": [lesson]}))
    assert apply_lessons(load_codebook("breast-operative"), read_lessons(path).lessons).field("surgery_date").signposts
    path.write_text(spoilt(path.read_text(), changes), encoding="utf-8")
    with suppress(AbstractorError):
        assert read_lessons(path).abstractor_lessons == 1
