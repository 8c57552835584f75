import pytest

from abstractor.exchange.records import Status
from abstractor.linking.model import Decide, Join, Patient, SetAside, Split, Topic, When
from abstractor.reading.page import Page
from abstractor.study.batches import Watcher
from abstractor.study.importing.files import import_files
from abstractor.study.patients.answers import accept_splits, apply_changes, bring_back
from abstractor.study.patients.links import load_cohort
from abstractor.study.patients.operation_rows import current_links, gather_operations
from abstractor.study.tables.history import EmptyReason

BEA = {"name": "SOMEONE, Bea", "number": "7700456"}


@pytest.fixture
def take(study, tmp_path):
    def take(texts):
        for name, text in texts.items():
            (path := tmp_path / "in" / f"{name}.txt").parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        return import_files(study, [tmp_path / "in" / f"{name}.txt" for name in texts], Watcher())

    return take


@pytest.fixture
def cohort(study, tmp_path):
    def cohort(text):
        (tmp_path / "cohort.csv").write_text(text)
        load_cohort(study, tmp_path / "cohort.csv")

    return cohort


def rows(study):
    found = gather_operations(study, Watcher()).rows
    return [(row.study_id, row.date, row.side, *sorted(each.report for each in row.records.values())) for row in found]


def links(study):
    return current_links(study, Watcher())[0]


def answer(study, topic, choice=0):
    question = next(each for each in links(study).questions if each.topic is topic)
    apply_changes(study, question.answers[choice].changes)


def review(study, name):
    return study.review(next(each.id for each in study.summaries() if each.name == name))


def test_reports_of_one_operation_share_a_row_and_a_re_excision_has_its_own(study, take, headed):
    again = headed("operative", date="20 April 2023")
    take({"a": headed("operative"), "b": headed("pathology", **BEA), "c": again, "d": headed("pathology")})
    assert rows(study) == [
        ("P0001", "2023-03-14", "left", "a", "d"),
        ("P0001", "2023-04-20", "left", "c"),
        ("P0002", "2023-03-14", "left", "b"),
    ]
    linking = links(study)
    assert [linking.lacks(each) for each in linking.operations] == [[], ["pathology"], ["operative"]]
    assert linking.operations[0].patient.record_number == "0001234"
    assert not linking.questions


def test_a_date_corrected_after_a_link_by_hand_counts(study, take, headed):
    take({"a": headed("pathology")})
    report = review(study, "a")
    apply_changes(study, [Decide(report.report_id, When("2023-03-16"))])
    report = study.decide(report, report.rows[0].id, "surgery_date", "2023-03-14")
    assert rows(study)[0][1] == "2023-03-16"  # accepting what the report says is no change of mind
    study.decide(report, report.rows[0].id, "surgery_date", "2023-09-20")
    assert rows(study)[0][1] == "2023-09-20"
    study.undo()
    assert rows(study)[0][1] == "2023-03-16"


def test_sides_that_disagree_stay_apart_and_are_listed(study, take, headed):
    take({"a": headed("operative"), "b": headed("pathology", side="Right")})
    assert [row[2:] for row in rows(study)] == [("left", "a"), ("right", "b")]
    assert links(study).operations[0].sides_disagree


@pytest.mark.parametrize("names", [("{}-op", "{}-path"), ("{}/op", "{}/path")])
def test_ids_in_names_count_where_the_record_numbers_bear_them_out(study, take, headed, names):
    for study_id, who in (("0042", {}), ("0043", BEA)):
        take(
            {
                names[0].format(study_id): headed("operative", **who),
                names[1].format(study_id): headed("pathology", **who),
            }
        )
    assert [row[0] for row in rows(study)] == ["0042", "0043"]


def test_a_scanners_serial_numbers_are_no_ids_even_where_the_cohort_has_them(study, take, headed, cohort):
    cohort("study id,mrn\n0001,7700456\n0002,0001234")
    take({"0001": headed("operative"), "0002": headed("pathology", **BEA), "0003": headed("pathology")})
    assert [(row[0], *row[3:]) for row in rows(study)] == [("0001", "0002"), ("0002", "0001", "0003")]


def test_without_identifiers_names_are_asked_about_once(study, take, headed):
    blank = {"name": "", "number": "", "date": ""}
    take({"7-op": headed("operative", **blank), "7-path": headed("pathology", **blank)})
    assert rows(study) == []
    answer(study, Topic.STUDY_IDS)
    assert rows(study) == [("7", "", "left", "7-op", "7-path")]


def test_a_misfiled_report_is_not_linked_by_its_name(study, take, headed, cohort):
    cohort("study id,mrn\n41,0001234\n42,7700456\n43,8800111\n44,9900222\n45,6600333")
    others = {f"{at}-op": headed("operative", "", n) for at, n in ((43, "8800111"), (44, "9900222"), (45, "6600333"))}
    take({**others, "41-path": headed("pathology", **BEA)})
    assert [each.topic for each in links(study).questions] == [Topic.CONFLICT]
    answer(study, Topic.CONFLICT)
    assert ("42", "2023-03-14", "left", "41-path") in rows(study)


@pytest.mark.parametrize(
    ("number", "topic"), [("0001284", Topic.NEAR_PATIENT), ("1234", Topic.LOST_ZEROS), ("", Topic.NEAR_PATIENT)]
)
def test_a_near_match_waits_for_a_person(study, take, headed, number, topic):
    take({"a": headed("operative"), "b": headed("pathology", number=number)})
    assert rows(study) == [("P0001", "2023-03-14", "left", "a")]
    assert gather_operations(study, Watcher()).left_out == [("b", topic)]
    answer(study, topic)
    assert rows(study) == [("P0001", "2023-03-14", "left", "a", "b")]
    study.undo()
    assert rows(study) == [("P0001", "2023-03-14", "left", "a")]


def test_a_near_match_that_is_denied_is_not_asked_the_other_way_round(study, take, headed):
    take({"a": headed("operative"), "b": headed("pathology", number="0001284")})
    answer(study, Topic.NEAR_PATIENT, choice=1)
    assert [(row[0], row[3]) for row in rows(study)] == [("P0001", "a"), ("P0002", "b")]


def test_neighbouring_numbers_of_different_people_raise_no_question(study, take, headed):
    take({"a": headed("operative"), "b": headed("pathology", "SOMEONE, Bea", "0001235")})
    assert [row[0] for row in rows(study)] == ["P0001", "P0002"]


def test_one_number_with_two_names_links_neither(study, take, headed):
    take({"a": headed("operative"), "b": headed("pathology", "SOMEONE, Bea")})
    assert rows(study) == []
    assert {each.topic for each in links(study).questions} == {Topic.CONFLICT}


def test_the_cohort_list_gives_ids_and_shows_who_is_missing_or_not_in_it(study, take, headed, cohort):
    take({"a": headed("operative"), "b": headed("pathology", **BEA)})
    cohort("study id,mrn,surgery date\n007,0001234,2023-03-14\n008,5550009,2023-01-20")
    assert rows(study) == [("007", "2023-03-14", "left", "a")]
    linking = links(study)
    assert [linking.lacks(each) for each in linking.operations] == [["pathology"], ["operative", "pathology"]]
    assert linking.left_out == [("b", Topic.NOT_IN_COHORT)]


def test_an_unknown_label_is_taught_once_or_known_from_the_cohort(study, take, headed, cohort):
    texts = headed("operative", more="Bill: 55501"), headed("pathology"), headed("operative", **BEA)
    take({name: text.replace("MRN", "Clinic Index") for name, text in zip("abc", texts, strict=True)})
    assert rows(study) == []
    cohort("id,mrn\n9,7700456")
    assert rows(study) == [("9", "2023-03-14", "left", "c")]
    answer(study, Topic.NO_PATIENT)
    answer(study, Topic.NOT_IN_COHORT)
    assert rows(study)[1] == ("P0001", "2023-03-14", "left", "a", "b")


def test_a_date_a_day_off_is_proposed(study, take, headed):
    take({"a": headed("operative"), "b": headed("pathology", date="15 March 2023")})
    assert len(rows(study)) == 1
    answer(study, Topic.NEAR_OPERATION)
    assert rows(study) == [("P0001", "2023-03-14", "left", "a", "b")]


def test_day_and_month_are_asked_once_and_the_field_follows(study, take, headed):
    take({"a": headed("operative", date="03/04/2023"), "b": headed("operative", date="05/06/2023", **BEA)})
    assert rows(study) == []
    assert len(links(study).questions) == 1
    answer(study, Topic.DATE_ORDER)
    assert [row[1] for row in rows(study)] == ["2023-04-03", "2023-06-05"]
    assert review(study, "b").rows[0].fields["surgery_date"].value == "2023-06-05"


def test_each_hospital_has_its_own_order_and_a_third_is_asked_about(study, take, headed):
    cases = [
        ("NORTH", "25/12/2022"),
        ("NORTH", "03/04/2023"),
        ("SOUTHERNMOST", "12/25/2022"),
        ("SOUTHERNMOST", "03/04/2023"),
        ("BY THE LAKE", "03/04/2023"),
    ]
    take(
        {
            "abcde"[at]: headed("operative", "", str(1111111 * (at + 1)), day, hospital=place)
            for at, (place, day) in enumerate(cases)
        }
    )
    assert [row[1] for row in rows(study)] == ["2022-12-25", "2023-04-03", "2022-12-25", "2023-03-04"]
    assert links(study).left_out == [("e", Topic.DATE_ORDER)]


@pytest.mark.parametrize("is_reissued", [False, True])
def test_a_later_addendum_reopens_only_what_it_changes(study, take, headed, is_reissued):
    original = headed("pathology", more="Accession: S23-1001")
    take({"first": original})
    report = review(study, "first")
    for key, state in report.rows[0].fields.items():
        report = study.decide(report, report.rows[0].id, key, state.value)
    news = "ADDENDUM\nHER2 by in situ hybridisation: amplified (positive).\n"
    alone = f"ADDENDUM REPORT\nPatient: NOBODY, Ann    MRN: 0001234\nAccession: S23-1001\n\n{news}"
    assert take({"later": original + news if is_reissued else alone}).joined == [("later", "first")]
    assert [each.name for each in study.summaries()] == ["first"]
    fields = review(study, "first").rows[0].fields
    assert [key for key, state in fields.items() if not state.is_settled] == ["her2"]
    assert (fields["her2"].value, fields["her2"].suggestion.value) == ("equivocal", "positive")
    cell = gather_operations(study, Watcher()).rows[0].records["breast-pathology"].cells["her2"]
    assert (cell.status, cell.needs_second_look) == (Status.ACCEPTED, True)
    assert take({"later": original + news if is_reissued else alone}).added == 0
    study.undo()
    assert review(study, "first").rows[0].fields["her2"].is_settled


def test_while_an_addendum_is_unsure_its_report_is_in_no_row(study, take, headed):
    take({"first": headed("pathology"), "later": "ADDENDUM\nMRN: 0001234\n\nHER2 by FISH: amplified."})
    assert links(study).left_out == [("first", Topic.ADDENDUM), ("later", Topic.ADDENDUM)]
    answer(study, Topic.ADDENDUM)
    assert rows(study) == [("P0001", "2023-03-14", "left", "first")]


def test_a_second_scan_is_recognised_set_aside_and_can_come_back(study, take, headed):
    take({"a": headed("pathology"), "b": headed("pathology") + "\n"})
    assert links(study).left_out == [("b", Topic.DUPLICATE)]
    (copy,) = links(study).held_back
    apply_changes(study, [SetAside(copy)])
    assert [each.name for each in study.summaries()] == ["a"]
    bring_back(study, copy)
    assert links(study).left_out == [("b", Topic.DUPLICATE)]


def test_a_file_of_several_patients_is_marked_and_in_no_row_until_it_is_split(study, take, headed, reopen):
    take({"all": "\f".join([headed("pathology"), headed("operative"), "The end.", headed("pathology", **BEA)])})
    whole = review(study, "all")
    assert all(
        "another patient" in str(state.reasons_to_check[-1])
        for state in whole.rows[0].fields.values()
        if state.suggestion.evidence and state.suggestion.raw_text
    )
    study.edit_text(whole, whole.text.text.replace("The end.", "The very end."))
    assert rows(study) == []
    assert accept_splits(study) == 1
    study = reopen(study)
    assert [row[3:] for row in rows(study)] == [("all", "all page 2"), ("all page 4",)]
    assert review(study, "all page 2").text.text.endswith("\fThe very end.")
    study.undo()
    assert [each.name for each in study.summaries()] == ["all"]
    assert review(study, "all").text.text.count("\f") == 3
    assert "The very end." in review(study, "all").text.text
    study.redo()
    assert len(rows(study)) == 2


def test_a_later_reading_goes_with_its_page(study, add):
    first, second = add("One\fTwo", "a.txt"), add("Three", "b.txt")
    study.replace_page(first.report_id, 1, Page("Two again"))
    apply_changes(study, [Split(first.report_id, ((0,), (1,)))])
    apply_changes(study, [Join(review(study, "a page 2").report_id, second.report_id)])
    assert (review(study, "a").text.text, review(study, "b").text.text) == ("One", "Three\fTwo again")


def test_a_relinked_report_moves_and_rows_keep_their_numbers(study, take, headed):
    take({"a": headed("operative"), "b": headed("pathology", **BEA)})
    report = review(study, "a")
    study.decide(report, report.rows[0].id, "incision", "", EmptyReason.NOT_STATED)
    (row, _) = gather_operations(study, Watcher()).rows
    assert row.records["breast-operative"].cells["incision"].empty_reason == "not stated"
    moved = review(study, "b").report_id
    apply_changes(study, [Decide(moved, Patient("", "0001234")), Decide(moved, When("2022-01-05"))])
    found = gather_operations(study, Watcher()).rows
    assert [(each.study_id, each.date, each.operation, each.instance) for each in found] == [
        ("P0001", "2022-01-05", 1, 2),
        ("P0001", "2023-03-14", 2, 1),
    ]
