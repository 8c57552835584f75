"""Rows that are specimens, in the features that were made for sides."""

import openpyxl

from abstractor.agreement.pairing import agree
from abstractor.cli import main
from abstractor.codebook.loading import load_codebook
from abstractor.linking.model import Split
from abstractor.reading.page import Page
from abstractor.study.patients.answers import apply_changes

KEYWORDS = load_codebook("specimen-keywords")
PARTS = "A. Liver, biopsy: Cirrhosis\n", "B. Colon, biopsy: Tubular adenoma\n"


def test_a_registry_matches_specimens_by_their_number(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "r.txt").write_text(f"MRN: 5512345\nDate of surgery: 2020-05-21\n\nDiagnosis:\n{''.join(PARTS)}")
    book = openpyxl.Workbook()
    for row in (["MRN", "Specimen number", "Pathology"], [5512345, 2], [5512345, 1]):
        book.active.append(row)
    book.save("in.xlsx")
    assert main(["import", "s.abstractor", "r.txt", "--codebook", KEYWORDS.name]) == 0
    assert main(["merge", "s.abstractor", "in.xlsx", "-o", "out.xlsx", "--accept-mapping", "--unreviewed"]) == 0
    _, *rows = openpyxl.load_workbook("out.xlsx").worksheets[0].values
    assert [row[1:] for row in rows] == [(2, "Tubular adenoma"), (1, "Cirrhosis")]


def test_the_parts_of_a_split_report_keep_its_keywords(study, tmp_path):
    review = study.add_report(tmp_path / "two.txt", b"two", [Page(text) for text in PARTS], KEYWORDS)
    apply_changes(study, [Split(review.report_id, ((0,), (1,)))])
    assert [report.type_title for report in study.summaries()] == [KEYWORDS.title] * 2


def test_two_readers_do_not_differ_by_a_comma():
    specimen = KEYWORDS.field("specimen")
    assert agree(specimen, "Stomach, antrum", "stomach antrum")
    assert not agree(specimen, "1,5 cm", "1 5 cm")
