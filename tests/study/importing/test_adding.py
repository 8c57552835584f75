import pytest

from abstractor.linking.model import Topic
from abstractor.study.batches import Watcher
from abstractor.study.importing import adding
from abstractor.study.importing.files import import_files
from abstractor.study.importing.unattended import import_reports
from abstractor.study.patients.answers import apply_changes
from abstractor.study.patients.links import link_study, load_cohort


@pytest.fixture
def take(study, tmp_path, monkeypatch):
    monkeypatch.setattr(adding, "_SECONDS_BETWEEN_SAVES", 3600)

    def take(texts, watcher=None):
        for name, text in texts.items():
            (tmp_path / f"{name}.txt").write_text(text, encoding="utf-8")
        return import_files(study, [tmp_path / f"{name}.txt" for name in texts], watcher or Watcher())

    return take


def test_the_first_report_is_saved_at_once_and_the_others_together(study, take):
    saved = []
    take({name: f"Letter {name}" for name in "abcd"}, Watcher(on_report=lambda _: saved.append(len(study.summaries()))))
    assert saved == [1, 4, 4, 4]


def test_a_duplicate_that_is_still_waiting_is_known(take):
    assert take({"a": "One", "b": "Two", "c": "Two"}).duplicates == [("c.txt", "b")]


def test_a_fault_in_saving_one_spares_the_others_of_its_group(study, take, monkeypatch):
    add_report = study.add_report

    def add_and_fail(path, *bulk):
        review = add_report(path, *bulk)
        return None if path.stem == "c" else review

    monkeypatch.setattr(study, "add_report", add_and_fail)
    result = take({name: f"Letter {name}" for name in "abcd"})
    assert ([name for name, _ in result.failed], result.added) == (["c.txt"], 3)
    assert [summary.name for summary in study.summaries()] == ["a", "b", "d"]


def test_a_joined_addendum_is_not_counted_as_untyped(take, headed):
    addendum = "ADDENDUM\nMRN: 0001234\nAccession: S23-101\nThe stain is back."
    result = take({"a": headed("pathology", more="Accession: S23-101"), "b": addendum})
    assert (result.joined, result.untyped) == ([("b", "a")], 0)


def test_a_spreadsheets_date_that_lost_its_format_is_read(study, tmp_path, report_text):
    (path := tmp_path / "a.csv").write_text(f'Study id,Surgery date,Text\nS1,45376,"{report_text}"\n')
    import_reports(study, [path], Watcher())
    assert [operation.when.date for operation in link_study(study).operations] == ["2024-03-25"]


def test_reports_a_day_off_the_cohort_list_make_one_question(study, take, headed, tmp_path):
    take({"a": headed("operative"), "b": headed("pathology")})
    (path := tmp_path / "cohort.csv").write_text("Study id,MRN,Surgery date\nS1,0001234,2023-03-15\n")
    load_cohort(study, path)
    (question,) = link_study(study).questions
    assert question.topic is Topic.NEAR_OPERATION
    assert question.text == "a and b are dated 14 Mar 2023, but the cohort list has the operation on 15 Mar 2023."
    apply_changes(study, question.answers[0].changes)
    assert [(each.when.date, len(each.reports)) for each in link_study(study).operations] == [("2023-03-15", 2)]
