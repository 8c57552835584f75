import pytest

from abstractor.exchange.operations import OperationRow, Operations
from abstractor.reading.page import Method, Page
from abstractor.study.exporting.shared_ids import IdentifyingIds, Patient, check_study_ids, identifying_ids

TEXT = "Breast clinic, Leeds\nTamsin Okonedo   Specimen S24-88121   Ref 5550912\nStudy ID: 770042"
IDENTIFIERS = {"00418273", "7730152", "QUILL, Nora"}


def refused(*ids):
    patients = [Patient(each, "00418273", {"2024-03-09"}, TEXT) for each in ids]
    return [each for each, _ in identifying_ids(patients, IDENTIFIERS, {"breast"})]


@pytest.mark.parametrize(
    "study_id",
    [
        *("00418273", "418273", "MRN-41-82-73", "7730152", "8273"),
        *("Quill", "Jane Doe", "NQ", "nquill2", "OKONEDO_1", "王芳"),
        *("20240309-1", "090324", "s24_88121", "x5550912"),
    ],
)
def test_an_id_that_identifies_is_refused(study_id):
    assert refused(study_id) == [study_id]


def test_ordinary_ids_pass():
    assert not refused("0101", "P0002", "BREAST-03", "Patient 4", "770042", "418", "AB-12-001")
    assert not refused(*(f"LEEDS-{number}" for number in range(5)))


def test_an_id_that_only_a_later_reading_of_a_page_shows_is_refused(study, add, pathology):
    review = add("ER: positive\f~ ,, '")
    row = OperationRow("S24-88121", "", "", 1, "left", 1, {pathology.name: review.records()[0]})
    operations = Operations([pathology], [row], [])
    check_study_ids(study, operations)
    study.replace_page(review.report_id, 1, Page("Slides of S24-88121 were seen.", method=Method.SCAN, turn=180))
    with pytest.raises(IdentifyingIds, match="is printed on a report"):
        check_study_ids(study, operations)
