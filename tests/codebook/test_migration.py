import shutil
from contextlib import closing
from pathlib import Path

import pytest

from abstractor.codebook.loading import parse_codebook, parsed_codebook
from abstractor.exchange.codebooks.source import codebook_of, mean_the_same, settings_of
from abstractor.extraction.extract import Extractor
from abstractor.similarity.vectors import Vectors
from abstractor.study.codebook_updates import codebook_updates
from abstractor.study.study import Study

FIRST = """
name: mine
title: {}
terms: {{er: er}}
subjects: {{node: node}}
fields:
  - {{key: er, label: ER, kind: number, unit: "%", marker: er}}
  - {{key: examined, label: Examined, kind: number, maximum: 200}}
  - {{key: positive, label: Positive, kind: number}}
tallies:
  - {{thing: node, examined: examined, positive: positive, ratios: "{{number}} / {{number}}", counts: "{{number}} node",
     involved: positive, clear: negative}}
"""


def examined(codebook, text):
    return Extractor(codebook, Vectors()).extract(text)[0].suggestions["examined"].value


@pytest.mark.parametrize(
    ("title", "stored", "as_a_file"),
    [
        ("Hernia operation", "operative", "operative"),
        ("Kidney pathology", "pathology", "pathology"),
        ("Kidney", None, None),
        ("Post-operative pathology", "operative", "pathology"),
        ("Cooperative study", "operative", None),
    ],
)
def test_format_1_tells_the_kind_by_the_title_and_format_2_does_not(title, stored, as_a_file):
    source = FIRST.format(title)
    assert (parsed_codebook(source).report_kind, parse_codebook(source).report_kind) == (stored, as_a_file)
    assert parse_codebook("format: 2" + source).report_kind is None


@pytest.mark.parametrize("edited", [False, True])
def test_a_stored_codebook_of_format_1_reads_as_it_did(edited):
    codebook = stored = parsed_codebook(FIRST.format("Hernia operation"))
    if edited:
        codebook = codebook_of(settings_of(stored))
        assert mean_the_same(codebook, stored)
    assert (codebook.report_kind, codebook.field("er").biomarker) == ("operative", "er")
    assert examined(codebook, "History: Nodes 2/14 positive.") == "14"
    assert examined(codebook, "Nodes 2/104 positive.") == ""


def test_the_same_text_as_a_file_is_read_anew():
    codebook = parse_codebook(FIRST.format("Kidney"))
    assert examined(codebook, "History: Nodes 2/14 positive.") == ""
    assert examined(codebook, "Nodes 2/104 positive.") == "104"
    assert examined(codebook, "Nodes 2/204 positive.") == ""


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_a_released_study_is_offered_the_bundled_codebook_with_its_own_change(tmp_path, name):
    path = shutil.copy(Path(__file__).parents[1] / "study" / "formats" / f"{name}.abstractor", tmp_path)
    with closing(Study(Path(path), "Reviewer", Vectors())) as study:
        [update] = [update for update in codebook_updates(study) if update.in_use.name == "breast-pathology"]
        assert update.own_changes == ["Codebook: changed the title from “Breast pathology” to “Second version”."]
        study.set_codebook([], update.with_own_changes)
        assert "breast-pathology" not in [update.in_use.name for update in codebook_updates(study)]
