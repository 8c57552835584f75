import json

import pytest
from openpyxl import load_workbook

from abstractor.codebook.loading import load_codebook
from abstractor.exchange.export import export
from abstractor.exchange.records import ExportOptions
from abstractor.study.batches import Watcher, gather_tables
from abstractor.study.study import Refused

CECUM, RECTUM, ILEUM = (f"{site}, biopsy;\n  Hyperplastic polyp\n\n" for site in ("Cecum", "Rectum", "Ileum"))


@pytest.fixture
def review(study, add):
    """The rectum's diagnosis is corrected."""
    review = add(CECUM + RECTUM, codebook=load_codebook("specimen-keywords"))
    return study.decide(review, review.rows[1].id, "pathology", "Serrated polyp|=Ulcer")


def rows(review):
    return [(row.fields["specimen"].value, row.decided.get("pathology")) for row in review.rows]


@pytest.mark.parametrize(
    ("text", "sites"),
    [
        (ILEUM + CECUM + RECTUM, ["Ileum", "Cecum", "Rectum"]),
        (RECTUM, ["Rectum"]),
        (RECTUM + CECUM, ["Rectum", "Cecum"]),
        (ILEUM + RECTUM.replace("Hyperplastic", "Juvenile") + CECUM, ["Ileum", "Rectum", "Cecum"]),
        (CECUM + RECTUM.replace("biopsy", "cold biopsy"), ["Cecum", "Rectum"]),
    ],
)
def test_a_decision_stays_with_its_specimen(study, review, text, sites):
    decided = review.rows[1].id
    review = study.edit_text(review, text)
    assert [(row.fields["specimen"].value, row.id == decided) for row in review.rows] == [
        (site, site == "Rectum") for site in sites
    ]


@pytest.mark.parametrize("text", [CECUM, CECUM + ILEUM])
def test_a_decision_never_passes_to_another_specimen(study, review, text):
    decided = review.rows[1].id
    lost = study.edit_text(review, text).row(decided)
    assert lost.decided == {"pathology": "Serrated polyp|=Ulcer"}
    assert lost.fields["specimen"].value == ""
    assert "no longer" in str(lost.fields["specimen"].reasons_to_check[0])
    study.undo()
    assert rows(study.review(review.report_id)) == rows(review)


def test_an_added_specimen_stands_in_its_place_and_meets_its_text_later(study, review, reopen):
    added = study.add_specimen(review, review.rows[0].id)
    review = study.decide(study.review(review.report_id), added, "specimen", "Ileum")
    assert [site for site, _ in rows(review)] == ["Cecum", "Ileum", "Rectum"]
    study.edit_text(review, CECUM + ILEUM + RECTUM)
    review = reopen(study).review(review.report_id)
    assert [row.id == added for row in review.rows] == [False, True, False]
    assert review.row(added).fields["procedure"].value == "biopsy"


def test_a_removed_specimen_stays_away_until_undo(study, review):
    review = study.edit_text(study.remove_specimen(review, review.rows[0].id), ILEUM + CECUM + RECTUM)
    assert [site for site, _ in rows(review)] == ["Ileum", "Rectum"]
    study.undo()
    with pytest.raises(Refused, match="at least one"):
        study.remove_specimen(review := study.review(review.report_id), review.rows[0].id)
    study.undo()
    assert [site for site, _ in rows(study.review(review.report_id))] == ["Cecum", "Rectum"]


def test_exports_have_a_row_for_each_specimen(study, review, tmp_path):
    study.decide(review, review.rows[0].id, "procedure", "=1+1")
    for name in ("out.xlsx", "out.jsonl"):
        export(gather_tables(study, Watcher()), tmp_path / name, ExportOptions())
    lines = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert [line["values"]["pathology"] for line in lines] == ["Hyperplastic polyp", "Serrated polyp|=Ulcer"]
    columns = {column[0].value: column[1:] for column in load_workbook(tmp_path / "out.xlsx").worksheets[0].columns}
    assert [cell.value for cell in columns["specimen_number"]] == [1, 2]
    assert (columns["procedure"][0].value, columns["procedure"][0].data_type) == ("=1+1", "s")
