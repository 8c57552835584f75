import json
from contextlib import closing

import pytest

from abstractor import api
from abstractor.cli import main
from abstractor.extraction.judging.weights import SURE_ENOUGH, bundled_weights
from abstractor.similarity.vectors import Vectors
from abstractor.study.batches import Watcher, bring_up_to_date
from abstractor.study.review.marking import choose_marking
from abstractor.study.study import Study

GROSS = "\nGROSS DESCRIPTION\nThe specimen is received in formalin, and is inked, sliced and submitted in its entirety."


@pytest.fixture
def report(tmp_path, report_text, monkeypatch):
    monkeypatch.setitem(SURE_ENOUGH, "careful", 1)  # so that it marks something, however the judge is fitted
    (tmp_path / "report.txt").write_text(report_text + GROSS * 6)  # the judge says little of a few lines
    return tmp_path / "report.txt"


def test_extract_and_a_study_mark_the_same_values_at_each_level(report, tmp_path):
    marked = {}
    with api.Study(tmp_path / "s.abstractor", create=True) as study:
        study.add(report)
        assert study.marking == "standard"
        for level in study.marking_levels():
            study.marking = level
            outputs = tmp_path / f"{level} study.jsonl", tmp_path / f"{level}.jsonl"
            study.export(outputs[0])
            main(["extract", str(report), "--codebook", "breast-pathology", "-o", str(outputs[1]), "--marking", level])
            one, other = (set(json.loads(path.read_text())["check"]) for path in outputs)
            assert one == other
            marked[level] = one
        with pytest.raises(api.AbstractorError, match="light, standard, careful"):
            study.marking = "strict"
    assert marked["light"] <= marked["standard"] < marked["careful"]
    with api.Study(tmp_path / "s.abstractor", read_only=True) as study:
        assert study.marking == "careful"
        assert f"about {1000 * bundled_weights().levels['light']['marked']:.0f} are" in study.marking_levels()["light"]


def test_a_change_of_level_leaves_values_and_decisions_alone(report, tmp_path):
    with api.Study(tmp_path / "s.abstractor", create=True) as made:
        made.add(report)
    with closing(Study(tmp_path / "s.abstractor", "reader", Vectors())) as study:
        review = study.review(study.summaries()[0].id)
        review = study.decide(review, review.rows[0].id, "nodes_positive", "0")
        before = study.accept_in_bulk(review, review.rows[0].id).records()[0].cells
        (counts,) = study.summaries()
        study.database.run(choose_marking, "careful")
        bring_up_to_date(study, Watcher())
        after = study.review(review.report_id).records()[0].cells
        assert [cell.value for cell in after.values()] == [cell.value for cell in before.values()]
        assert all(after[key] == cell for key, cell in before.items() if cell.status.is_reviewed)
        assert (study.summaries()[0].settled, study.disputed()) == (counts.settled, [])
        assert study.summaries()[0].marked > counts.marked
