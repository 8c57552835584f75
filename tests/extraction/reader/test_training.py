import json
import lzma
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from abstractor.extraction.reader.model import bundled_model
from abstractor.extraction.reader.outputs import UNREADABLE


@pytest.fixture
def training(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[3])
    return lambda name: import_module(f"training.reader.{name}")


def test_hospitals_that_are_set_aside_are_left_out_of_the_sets_and_the_corpus(training, tmp_path):
    names = ["TCGA-A7-0001", "TCGA-ZZ-0002", "mtsamples-110", "mtsamples-1100"]
    (tmp_path / "set" / "reports").mkdir(parents=True)
    (tmp_path / "corpus").mkdir()
    lines = "\n".join(json.dumps({"report": name, "codebook": "any", "values": {}, "text": "Words"}) for name in names)
    (tmp_path / "set" / "labels.jsonl").write_text(lines)
    (tmp_path / "corpus" / "all.jsonl.xz").write_bytes(lzma.compress(lines.encode()))
    for name in names:
        (tmp_path / "set" / "reports" / f"{name}.txt").write_text("Words")
    data = training("data")
    assert [report.name for report in data.labelled(tmp_path)] == names[1::2]
    assert [name for name, _ in data.corpus(tmp_path)] == names[1::2]


def test_each_length_of_an_invented_report_can_be_pointed_at_in_its_evidence(training):
    model, lengths = bundled_model(), 0
    questions = [question for question in model.questions["breast-pathology"] if question.kind == "length"]
    unreadable = np.cumsum([0] + [question.size for question in questions[:-1]])
    assert {question.choices for question in questions} == {(UNREADABLE,)}
    for report in training("invented").invented("breast-pathology", 40, seed=1):
        [target] = training("examples").example_of(report, questions, model.words).targets
        assert not target.right[:, unreadable].any(), report.text
        lengths += target.filled.sum()
    assert lengths > 20
