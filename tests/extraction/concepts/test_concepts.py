from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from abstractor.codebook.loading import CodebookError, load_codebook, parse_codebook
from abstractor.extraction.extract import Extractor
from abstractor.reasons import Why, worded
from abstractor.similarity.vectors import Vectors

LOW, HIGH = "low_grade_dysplasia", "high_grade_dysplasia"


@cache
def extractor(organ):
    return Extractor(load_codebook(f"{organ}-concepts"), Vectors())


def found(organ, text):
    return extractor(organ).extract(text)[0].suggestions


SURE = {
    "colon": [
        ("Tubular adenoma with mild, focally severe dysplasia.", f"{HIGH}|{LOW}"),
        ("Villous adenoma, low grade. Negative for high grade dysplasia or carcinoma.", LOW),
        ("Low grade adenocarcinoma arising in an adenoma with high grade dysplasia.", f"cancer|{HIGH}"),
        ("No. 2 hyperplastic polyps.", "hyperplastic_polyp"),
        ("Sigmoid polyp: hyperplastic.", "hyperplastic_polyp"),
        ("Mucosa without abnormality and a hyperplastic polyp.", "hyperplastic_polyp"),
        ("Adenoma with low grade dysplasia: no invasive carcinoma.", LOW),
        ("Adenoma, low grade\nHigh grade dysplasia: not identified\nCarcinoma: absent", LOW),
        ("History of adenoma with severe dysplasia. Normal mucosa.", "non_informative"),
        ("Clinical history: rectal cancer.\nColon, biopsy: hyperplastic polyp.", "hyperplastic_polyp"),
        ("Biopsy to rule out carcinoma: adenoma with low grade dysplasia.", LOW),
        ("fragments of mucosa with edema. not observed dysplasia.", "non_informative"),
        ("No dysplasia, fragments of adenocarcinoma.", "cancer"),
        ("Adenoma con displasia di grado lieve e, a tratti, severo.", f"{HIGH}|{LOW}"),
        ("Polipo iperplastico; non evidente displasia di alto grado.", "hyperplastic_polyp"),
        ("Adenoma con displasia moderata. Carcinoma non evidente.", LOW),
        ("Flogosi cronica severa e adenoma con displasia lieve.", LOW),
        ("Mucosa normale. Displasia di alto grado assente.", "non_informative"),
        ("Colitis. Dysplasia of any kind: absent.", "non_informative"),
        ("Reactief slijmvlies. Voor dysplasie geen argumenten.", "non_informative"),
        ("Colitis.\nFree of:\n* dysplasia\n* carcinoma\nHyperplastic polyp of the rectum.", "hyperplastic_polyp"),
        ("Colite.\nAssenza di: displasia grave, carcinoma.", "non_informative"),
        ("No. 2: adenoma, high grade.", HIGH),
        ("Adenoma, high grade - submucosa not seen", HIGH),
        ("There is little doubt about adenocarcinoma.", "cancer"),
        ("Wanted: carcinoma\nDiagnosis: hyperplastic polyp", "hyperplastic_polyp"),
        ("Adenoma\nDysplasia grade: high", HIGH),
        ("Geen atypie, dysplasie of carcinoom.", "non_informative"),
        ("Adenoom met laag- tot hooggradige dysplasie.", f"{HIGH}|{LOW}"),
    ],
    "cervix": [
        ("CIN II/III.", HIGH),
        ("CIN grade 1 to 2 with koilocytes.", f"{HIGH}|{LOW}|koilocytes"),
        ("1. CIN 1\n2. Benign endocervical mucosa", LOW),
        ("HSIL, endocervical and ectocervical margins are negative.", HIGH),
        ("Adenocarcinoma in situ. The adenocarcinoma reaches the edge.", "adenocarcinoma_in_situ"),
        ("In situ and invasive squamous cell carcinoma.", "squamous_in_situ|squamous_invasive"),
        ("Squamous carcinoma in situ without stromal invasion.", "squamous_in_situ"),
        ("Free of atypia, koilocytes and carcinoma.", "normal"),
        ("Cytology: HSIL\nPunch: CIN 1", LOW),
        ("Koilocytes. The criteria for dysplasia are not fulfilled.", "koilocytes"),
        ("History: CIN 3 in the cone. Treated. Punch biopsy: CIN 1.", LOW),
        ("History: CIN 3. Normal squamous mucosa.", "normal"),
        ("Anamnesi: CIN 3\nMucosa normale. Coilociti e displasia assenti.", "normal"),
        ("Chronic cervicitis. HPV 16 negative.", "normal"),
        ("Displasia moderata con condilomatosi.", f"{HIGH}|hpv"),
        ("Status na CIN 3. Nu reactief epitheel zonder dysplasie.", "normal"),
    ],
    "lung": [
        ("Non-small cell carcinoma, favour adenocarcinoma.", "adenocarcinoma"),
        ("Adenosquamous carcinoma.", "adenocarcinoma|squamous"),
        ("Longbiopt: plaveiselcelcarcinoma.", "squamous"),
        ("Adenocarcinoma next to squamous metaplasia.", "adenocarcinoma"),
        ("Squamous cell carcinoma composed of large cells.", "squamous"),
        ("Scar, a year after resection for adenocarcinoma: fibrosis.", "no_cancer"),
        ("Typical carcinoid.", ""),
        ("Carcinoma non a piccole cellule.", ""),
        ("Microcitoma.", "small_cell"),
        ("Niet-kleincellig carcinoom, passend bij plaveiselcelcarcinoom.", "squamous"),
        ("Parenchima polmonare esente da neoplasia.", "no_cancer"),
    ],
}


@pytest.mark.parametrize(("organ", "text", "labels"), [(organ, *case) for organ in SURE for case in SURE[organ]])
def test_labels_without_a_mark(organ, text, labels):
    suggestion = found(organ, text)["labels"]
    assert (suggestion.value, suggestion.reasons_to_check) == (labels, ())


@pytest.mark.parametrize(
    ("organ", "text", "labels", "reason"),
    [
        ("colon", "Adenoma with high grade dysplasia, suspicious for carcinoma.", HIGH, "only suspects"),
        ("colon", "Probable hyperplastic polyp.", "hyperplastic_polyp", "hedges"),
        ("colon", "Tubular adenoma.", "non_informative", "no grade"),
        ("colon", "Adenoma with low grade dysplsia.", LOW, "was taken for"),
        ("colon", "Ulcerated adenocarcinma.", "cancer", "was taken for"),
        ("colon", "Previous polypectomy site: adenoma, low grade.", LOW, "earlier finding"),
        ("colon", "Biopt: recidiefadenocarcinoom.", "cancer", "was taken for"),
        ("colon", "Wanted: carcinoma\nDiagnosis: normal mucosa", "non_informative", "left out"),
        ("colon", "Caecum, ?mucinous carcinoma: normal mucosa.", "non_informative", "only suspects"),
        ("colon", "Adenoma, low grade.\nComment: the glands resemble carcinoma.", LOW, "left out"),
        ("colon", "The appearances would fit adenocarcinoma.", "non_informative", "only to be considered"),
        (
            "lung",
            "Non-small cell carcinoma.\nComment: the stains indicate adenocarcinoma.",
            "adenocarcinoma",
            "comment",
        ),
        ("lung", "Plaveiselcelcarcinom.", "squamous", "was taken for"),
        ("lung", "Spindle cell tumour.", "no_cancer", "not linked"),
        ("colon", "Mild architectural change, no high grade dysplasia.", "non_informative", "not clear what"),
        ("colon", "Adenoma with high-grade dysplasia and mild stromal reaction.", HIGH, "not clear what"),
        ("colon", "Old ulcerated adenocarcinoma.", "non_informative", "seems to be past"),
        ("colon", "Lorem ipsum.", "non_informative", "No finding"),
        ("cervix", "Squamous carcinoma in situ. One focus of invasion.", "squamous_in_situ", "not clear what"),
        ("cervix", "LSIL, cannot exclude HSIL.", LOW, "only suspects"),
        ("cervix", "Invasive carcinoma.", "", "has no label"),
        ("cervix", "Scant mucus, unsatisfactory.", "", "inadequate"),
        ("lung", "Fibrosis. Small cell carcinoma?", "no_cancer", "only suspects"),
        ("lung", "Carcinoma. The stains favour a squamous type.", "", "not clear what"),
    ],
)
def test_labels_in_doubt_are_marked(organ, text, labels, reason):
    suggestions = found(organ, text)
    assert suggestions["labels"].value == labels
    assert suggestions["labels"].reasons_to_check
    assert reason in " ".join(
        worded(suggestions["labels"].reasons_to_check + suggestions["diagnoses"].reasons_to_check)
    )


@pytest.mark.parametrize("text", ["Gastric metaplasia.", "Nondysplastic mucosa.", "Hypoplastic polyp."])
def test_a_word_that_only_looks_like_a_concept_gives_no_label(text):
    suggestions = found("colon", text)
    assert suggestions["labels"].value == "non_informative"
    assert suggestions["diagnoses"].similarity is None


def test_a_denial_spares_the_site_procedure_and_test():
    suggestions = found("lung", "No tumour in the left main bronchus biopsy. TTF-1 is negative.")
    assert "left_main_bronchus" in suggestions["sites"].value
    assert (suggestions["procedures"].value, suggestions["tests"].value) == ("bronchial_biopsy", "ttf1")


def test_a_label_has_the_evidence_of_its_own_concepts_alone():
    text = "Colite. Adenoma con displasia di alto grado."
    assert [span.of(text) for span in found("colon", text)["labels"].evidence] == ["displasia", "alto grado"]


def test_labels_follow_a_reviewers_concepts():
    (row,) = extractor("colon").extract("Adenoma with high grade dysplasia, suspicious for carcinoma.")
    corrected = extractor("colon").reconsider(row, {"diagnoses": "adenocarcinoma|adenoma"}).suggestions["labels"]
    assert (corrected.value, corrected.reasons_to_check) == ("cancer", ())
    assert extractor("colon").reconsider(row, {"diagnoses": ""}).suggestions["labels"].value == "non_informative"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("concept: colitis", "concept: gastritis", "no concept named 'gastritis'"),
        ("head: colitis", "head: gut", "no term named 'gut'"),
        ("also: italian, dutch", "also: latin", "there is no 'latin'"),
    ],
)
def test_a_faulty_codebook_is_refused(old, new, message):
    with pytest.raises(CodebookError, match=message):
        parse_codebook(load_codebook("colon-concepts").source.replace(old, new))


PIECES = (
    "no non geen of with , ; : ( ) - \n . mild high grade dysplasia dysplsia adenoma carcinoma CIN 2 history absent"
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.sampled_from(list(SURE)), st.lists(st.sampled_from(PIECES.split(" ")), max_size=14))
def test_every_concept_has_evidence_in_the_text(organ, pieces):
    text = " ".join(pieces)
    diagnoses = found(organ, text)["diagnoses"]
    assert {part.value for part in diagnoses.by_choice} == set(filter(None, diagnoses.value.split("|")))
    assert all(span.of(text).strip() for part in diagnoses.by_choice for span in part.evidence)


@pytest.mark.parametrize(
    ("organ", "text", "wanted"),
    [
        ("colon", "Polipo iperplastico. I livelli escludono la presenza di carcinoma.", "hyperplastic_polyp"),
        ("colon", "Polipo iperplastico. Non si osserva la presenza di carcinoma.", "hyperplastic_polyp"),
        ("colon", "Polipo iperplastico. Non si rileva presenza di carcinoma.", "hyperplastic_polyp"),
        ("colon", "Mucosa senza flogosi, si segnala la presenza di adenocarcinoma.", "cancer"),
        ("cervix", "Cone following excision that showed CIN 3. Chronic cervicitis.", "normal"),
        ("cervix", "Cervicitis, with nothing to indicate HSIL.", "normal"),
        ("lung", "Adenocarcinoma. The differential included large cell carcinoma.", "adenocarcinoma"),
        ("lung", "Adenocarcinoma.\nTechnical note: the clone is licensed for squamous carcinoma.", "adenocarcinoma"),
        ("lung", "Passend bij plaveiselcelcarcinoom, niet bij kleincellig carcinoom.", "squamous"),
    ],
)
def test_a_diagnosis_that_is_only_spoken_of_gives_no_label(organ, text, wanted):
    assert found(organ, text)["labels"].value == wanted


def test_a_label_that_the_diagnosis_does_not_repeat_is_marked():
    text = "Microscopy: One first thinks of {}.\nDiagnosis: Adenocarcinoma."
    reasons = found("lung", text.format("small cell carcinoma"))["diagnoses"].reasons_to_check
    assert reasons[0].code is Why.CONCEPT_NOT_CONCLUDED
    assert found("lung", text.format("small cell carcinoma"))["labels"].reasons_to_check
    assert not found("lung", text.format("adenocarcinoma"))["labels"].reasons_to_check


@pytest.mark.parametrize(
    ("organ", "text", "diagnoses"),
    [
        ("colon", "Polyp at a tight bend of the sigmoid.", "polyp"),
        ("colon", "Sessile tight adenoma.", "serrated_adenoma"),
        ("colon", "Normal colon. Stomach: gastritis, HP positive.", ""),
        ("colon", "Rectum: HP, negative for dysplasia.", "hyperplastic_polyp"),
        ("lung", "Adenocarcinoma with secondary obstructive pneumonia.", "adenocarcinoma"),
        ("lung", "Collapse secondary to squamous cell carcinoma.", "squamous_carcinoma"),
        ("lung", "Secondary squamous cell carcinoma.", "squamous_carcinoma|metastatic_neoplasm"),
    ],
)
def test_a_word_with_two_meanings_is_read_by_its_neighbours(organ, text, diagnoses):
    assert found(organ, text)["diagnoses"].value == diagnoses


def test_blind_is_not_surely_the_caecum():
    assert found("colon", "Blind biopsies: normal mucosa.")["sites"].reasons_to_check
