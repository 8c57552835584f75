import pytest

from abstractor.study.shared_ids import Patient, identifying_ids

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
