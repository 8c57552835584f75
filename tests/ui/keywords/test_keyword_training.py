"""Training for real, on a BERT small enough to learn one hospital's habit in a second or two."""

import json
import shutil
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import PurePath

import pytest

from abstractor.cli import main
from abstractor.codebook.loading import load_codebook
from abstractor.learning.base_models import ModelError
from abstractor.reading.page import Page
from abstractor.similarity.vectors import Vectors
from abstractor.study.batches import Watcher
from abstractor.study.erasure.erase import erase
from abstractor.study.erasure.plan import Person, plan_erasure
from abstractor.study.patients.links import link_study
from abstractor.study.study import Study
from abstractor.study.tables import keyword_models
from abstractor.study.training.keyword_tagging import Tagging
from abstractor.study.training.keyword_training import train
from abstractor.ui.widgets.commands import Command

CODEBOOK = load_codebook("specimen-keywords")
SITES = [
    f"Stomach, {part}, {wall}"
    for part, wall in product(["antrum", "body", "cardia", "fundus"], ["anterior wall", "lesser curvature"])
]
DIAGNOSES = ["Chronic gastritis", "Tubular adenoma", "Ulcer"]
NEW = "Stomach, body, anterior wall, endoscopic biopsy;\n  Chronic ulcer"


@pytest.fixture(scope="module")
def tiny_bert(tmp_path_factory):
    import torch
    from transformers import BertConfig, BertModel

    words = "stomach antrum body cardia fundus anterior wall lesser curv ##ature endoscopic bio ##psy chronic gastritis"
    pieces = f"[PAD] [UNK] [CLS] [SEP] [MASK] , ; / tubular adenoma ulcer {words}".split()
    folder = tmp_path_factory.mktemp("tiny-bert")
    (folder / "vocab.txt").write_text("\n".join(pieces))
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(BertConfig(vocab_size=len(pieces), max_position_embeddings=40, **sizes)).save_pretrained(folder)
    return folder


def add(study, name, text):
    return study.add_report(PurePath(f"{name}.txt"), text.encode(), [Page(text)], CODEBOOK)


def make_reviewed(path, keeps_wall):
    study = Study.create(path, "reader", Vectors())
    for number, (site, diagnosis) in enumerate(product(SITES, DIAGNOSES)):
        review = add(study, f"r{number}", f"{site}, endoscopic biopsy;\n  {diagnosis}")
        if keeps_wall:
            review = study.decide(review, review.rows[0].id, "specimen", site)
        study.accept_in_bulk(review, review.rows[0].id)
    add(study, "a-new-one", NEW)
    study.close()
    return path


@pytest.fixture(scope="module")
def reviewed_file(tmp_path_factory):
    """Its reviewer keeps the wall in the specimen, which the rules leave out."""
    return make_reviewed(tmp_path_factory.mktemp("reviewed") / "s.abstractor", keeps_wall=True)


@pytest.fixture(scope="module")
def trained_file(reviewed_file, tiny_bert):
    path = shutil.copy(reviewed_file, reviewed_file.with_name("trained.abstractor"))
    assert main(["train", str(path), "--model", str(tiny_bert), "--epochs", "60"]) == 0
    return path


@pytest.fixture
def opened(tmp_path):
    studies = []

    def opened(path):
        shutil.copy(path, tmp_path / "copy.abstractor")
        studies.append(Study(tmp_path / "copy.abstractor", "reader", Vectors()))
        return studies[-1]

    yield opened
    for study in studies:
        study.close()


def newest(study):
    return study.review(study.reports_of(CODEBOOK.name)[0]).rows[0].fields


def test_the_model_suggests_only_where_it_beat_the_rules(opened, trained_file):
    study = opened(trained_file)
    outcome = Tagging(study).models()[CODEBOOK.name].outcome
    assert (outcome.reports, outcome.unseen_reports, outcome.used) == (19, 5, ("specimen",))
    assert (outcome.scores[0].rules, outcome.scores[0].model) == (0, 5)
    specimen = newest(study)["specimen"]
    assert (specimen.value, specimen.rivals[0].value) == ("Stomach, body, anterior wall", "Stomach, body")
    assert [span.of(NEW) for span in specimen.suggestion.evidence] == [specimen.value]
    assert sum(summary.is_done for summary in study.summaries()) == 24  # none was reopened


def test_a_model_that_does_not_beat_the_rules_is_not_kept(opened, tiny_bert, tmp_path):
    study = opened(make_reviewed(tmp_path / "agreeing.abstractor", keeps_wall=False))
    assert train(study, CODEBOOK, tiny_bert, Watcher(), epochs=2).used == ()
    assert not Tagging(study).models()


def test_cancelling_keeps_nothing_and_writes_no_report_anywhere(
    opened, reviewed_file, tiny_bert, tmp_path, monkeypatch
):
    study = opened(reviewed_file)
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    watcher = Watcher(on_progress=lambda done, *_: done == 3 and watcher.cancel.set())
    assert train(study, CODEBOOK, tiny_bert, watcher) is None
    assert not Tagging(study).models()
    assert not [path for path in temporary.rglob("*") if path.is_file()]


def test_too_few_reports_and_unsafe_weights_are_refused(opened, reviewed_file, tiny_bert, tmp_path):
    study = opened(reviewed_file)
    pickled = shutil.copytree(tiny_bert, tmp_path / "pickled")
    (pickled / "model.safetensors").rename(pickled / "pytorch_model.bin")
    with pytest.raises(ModelError, match=r"no model\.safetensors"):
        train(study, CODEBOOK, pickled, Watcher())
    for _ in range(10):
        study.undo()
    with pytest.raises(ModelError, match="needs 20 different reports"):
        train(study, CODEBOOK, tiny_bert, Watcher())


def test_the_model_is_safetensors_and_goes_with_a_report_that_it_learnt_from(opened, trained_file):
    study = opened(trained_file)
    files = keyword_models.model_files(study.database, Tagging(study).models()[CODEBOOK.name].id)
    assert sorted(files) == ["config.json", "model.safetensors", "tokenizer.json"]
    assert json.loads(files["config.json"])["model_type"] == "bert"
    with study.database.transaction() as db:
        (report_id,) = db.execute("SELECT min(report_id) FROM keyword_model_reports").fetchone()
    person = Person(report_ids=(report_id,))
    erase(study, plan_erasure(study, link_study(study), person), person.report_ids)
    with study.database.transaction() as db:
        assert db.execute("SELECT count(*) FROM keyword_model_files").fetchone() == (0,)
    assert not Tagging(study).models()


@pytest.mark.parametrize("damage", [{"num_hidden_layers": 10**9}, {"hidden_size": 10**6}, {"model_type": "gpt2"}])
def test_a_damaged_model_is_refused_before_it_is_built(opened, trained_file, damage):
    from abstractor.learning.keyword_model import KeywordModel

    files = keyword_models.model_files(opened(trained_file).database, 1)
    files["config.json"] = json.dumps(json.loads(files["config.json"]) | damage).encode()
    with pytest.raises(ModelError):
        KeywordModel.from_files(files)


def test_a_study_with_a_model_is_used_without_loading_pytorch(opened, trained_file, tmp_path):
    opened(trained_file).close()
    script = """
import sys
from pathlib import Path
import abstractor.ui.shell.window
from abstractor.cli import main
from abstractor.errors import AbstractorError
from abstractor.similarity.install import install_model
from abstractor.commands.common import opened_study
with opened_study(Path("copy.abstractor")) as study:
    print(study.review(study.reports_of("specimen-keywords")[0]).rows[0].fields["specimen"].value)
main(["extract", "new.txt", "--codebook", "specimen-keywords", "-o", "out.jsonl"])
try:
    install_model(Path("new.txt"))  # loads spaCy, where that is installed
except AbstractorError:
    pass
print({"torch", "transformers", "huggingface_hub"} & sys.modules.keys())
"""
    (tmp_path / "new.txt").write_text(NEW)
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == ["Stomach, body, anterior wall", "set()"]


def test_the_window_says_so_where_pytorch_is_missing(reviewer, trained_file, tmp_path, monkeypatch):
    monkeypatch.setattr("abstractor.learning.base_models.find_spec", lambda name: None)
    shutil.copy(trained_file, tmp_path / "t.abstractor")
    reviewer.window.open_study(tmp_path / "t.abstractor")
    reviewer.until(lambda: "needs PyTorch" in reviewer.workspace.banner.message.text())
    assert reviewer.field("specimen").value == "Stomach, body, anterior wall"
    reviewer.window.commands[Command.TRAIN].trigger()
    assert "PyTorch is not installed" in reviewer.dialog.problem.text()
    reviewer.press("Esc")


def test_training_in_the_window_and_removing_the_model(reviewer, reviewed_file, tiny_bert, tmp_path, monkeypatch):
    monkeypatch.setattr("abstractor.study.training.keyword_training._MOST_EPOCHS", 60)
    shutil.copy(reviewed_file, tmp_path / "r.abstractor")
    reviewer.window.open_study(tmp_path / "r.abstractor")
    assert reviewer.field("specimen").value == "Stomach, body"
    reviewer.window.commands[Command.TRAIN].trigger()
    reviewer.press("Alt+F", "Return")
    assert "no config.json" in reviewer.dialog.problem.text()
    reviewer.type(str(tiny_bert))
    reviewer.press("Return")
    reviewer.until(lambda: reviewer.field("specimen").value == "Stomach, body, anterior wall")
    assert "now suggests: Specimen" in reviewer.workspace.banner.message.text()
    reviewer.retype("body", "cardia")
    reviewer.until(lambda: reviewer.field("specimen").value == "Stomach, cardia, anterior wall")
    reviewer.window.commands[Command.TRAIN].trigger()
    reviewer.press("Alt+R")
    reviewer.press("Alt+R")
    reviewer.until(lambda: reviewer.field("specimen").value == "Stomach, cardia")


def test_the_model_reads_what_a_script_imports(trained_file, tmp_path, opened):
    path = shutil.copy(trained_file, tmp_path / "imported.abstractor")
    (tmp_path / "later.txt").write_text(NEW.replace("body", "fundus"))
    assert main(["import", str(path), str(tmp_path / "later.txt")]) == 0
    study = opened(path)
    (later,) = (report.id for report in study.summaries() if report.name == "later")
    assert study.review(later).rows[0].fields["specimen"].value == "Stomach, fundus, anterior wall"
