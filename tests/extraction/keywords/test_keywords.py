import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from abstractor.codebook.loading import CodebookError, load_codebook, parse_codebook
from abstractor.exchange.codebooks.source import add_field, codebook_of, settings_of
from abstractor.extraction.extract import Extractor
from abstractor.reading.correction import Corrector
from abstractor.reading.page import Page
from abstractor.reasons import Misread
from abstractor.similarity.vectors import Vectors
from abstractor.spans import Doubt, Span

KEYS = "specimen", "procedure", "pathology"


@pytest.fixture(scope="module")
def extractor():
    return Extractor(load_codebook("specimen-keywords"), Vectors())


def shown(rows, keys=KEYS):
    """A question mark follows a value that is marked for checking."""
    found = [[row.suggestions[key] for key in keys] for row in rows]
    return [" # ".join(each.value + "?" * bool(each.reasons_to_check) for each in row) for row in found]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "Stomach, high body, greater curvature(#2), endoscopic biopsy;\n Erosive gastritis with regeneration",
            "Stomach, high body # endoscopic biopsy # Erosive gastritis",
        ),
        (
            "Breast, right, 7 o'clock, 2cm from nipple, vacuum-assisted biopsy: Sclerosing adenosis. No atypia.",
            "Breast, right # vacuum-assisted biopsy # Sclerosing adenosis",
        ),
        (
            "Ureter, left, segmental resecton;\n Urothelial carcinoma, high grade, 1.4 cm\n  1) Margin: free",
            "Ureter, left # segmental resecton # Urothelial carcinoma, high grade",
        ),
        (
            "Tongue, left, partial glossectomy;\n SQUAMOUS CELL CARCINOMA\n with 1) size: 2cm\n      2) ulcer",
            "Tongue, left # partial glossectomy # SQUAMOUS CELL CARCINOMA",
        ),
        (
            "Uterus, hysterectomy;\n Cervix: Nabothian cyst\n Myometrium: 1. Adenomyosis\n             2. Leiomyoma",
            "Uterus # hysterectomy # Cervix: Nabothian cyst|Myometrium: Adenomyosis|Myometrium: Leiomyoma",
        ),
        ("Omentum, biopsy:\n No carcinoma seen\n\nNote) CK: negative", "Omentum # biopsy # No carcinoma seen"),
        ("Skin, ear, shave: Consistent with actinic keratosis.", "Skin, ear # shave # actinic keratosis"),
        ("A wedge biopsy of the left kidney reveals an oncocytoma.", "left kidney # wedge biopsy # oncocytoma"),
        ("Skin, chin, excision - scar", "Skin, chin # excision # scar"),
        ("Schwannoma, right forearm, excision.", "right forearm # excision # Schwannoma"),
        ("Site: anal canal\nProcedure: excision\nDiagnosis: condyloma", "anal canal # excision # condyloma"),
    ],
)
def test_one_specimen(extractor, text, wanted):
    assert shown(extractor.extract(text)) == [wanted]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Lung, biopsy;\n Suspicious for lymphoma", "Lung # biopsy # lymphoma?"),
        ("Rectum, biopsy;\n Villous adenoma with focal carcinoma", "Rectum # biopsy # Villous adenoma?"),
        ("Lung, biopsy;\n Hamartoma\n\nAddendum: this is a metastasis.", "Lung # biopsy # Hamartoma?"),
        ("Skin, arm, biopsy;\n Morphea", "Skin, arm # biopsy # Morphea?"),
        ("Olecranon, biopsy;\n Bursitis", "Olecranon? # biopsy # Bursitis"),
        ("Eye, left, couching;\n Cataract change", "Eye, left? # couching? # Cataract change"),
        ("Skin, biopsy;\n 1. Scar\n 2. Morphea", "Skin # biopsy # Scar|Morphea?"),
        ("Thank you for your letter.", "? # ? # ?"),
        ("", "? # ? # ?"),
    ],
)
def test_what_is_not_sure_is_marked(extractor, text, wanted):
    assert shown(extractor.extract(text)) == [wanted]


FULL_REPORT = """ST NOBODY'S HOSPITAL, DEPARTMENT OF PATHOLOGY
Patient: Sample, Ann     MRN: 0001234

CLINICAL HISTORY:
Colon, biopsy: carcinoma, in 2019.

SPECIMENS RECEIVED:
A. Gallbladder, cholecystectomy
B. Liver, left lobe, wedge biopsy

FINAL DIAGNOSIS:
A. Gallbladder:
   - Chronic cholecystitis.
   - Negative for dysplasia.
B. Liver, left lobe:
   - Focal nodular hyperplasia, see comment.

COMMENT: An adenoma was considered.

GROSS DESCRIPTION:
A. Received fresh is a gallbladder with a polyp.
   Weight: 31 g
B. Received in formalin is a wedge of liver.
   Weight: 4 g
"""


def test_a_full_report_has_the_specimens_of_its_diagnosis(extractor):
    assert shown(extractor.extract(FULL_REPORT)) == [
        "Gallbladder # cholecystectomy # Chronic cholecystitis",
        "Liver, left lobe # wedge biopsy # Focal nodular hyperplasia",
    ]


@pytest.mark.parametrize("between", ["\n\n", "\n", " ", "\n\nNote) PAS: negative\n\n"])
def test_specimens_are_parted(extractor, between):
    text = between.join(["1) Cecum, biopsy: Lipoma.", "2) Ileum, biopsy: Ileitis."])
    assert shown(extractor.extract(text)) == ["Cecum # biopsy # Lipoma", "Ileum # biopsy # Ileitis"]


@pytest.mark.parametrize(
    "text",
    [
        "GROSS;\nReceived is a cyst.\nDIAGNOSIS;\nKidney, left, nephrectomy: Oncocytoma",
        "Received is a cyst. Diagnosis: Kidney, left, nephrectomy: Oncocytoma\nNote) A carcinoma was considered",
        "Diagnosis:\nKidney, left, nephrectomy;\n  Oncocytoma. Comment: A carcinoma was considered.\n",
        "Diagnosis:\nKidney, left, nephrectomy;\n  Oncocytoma\n    1) Source: upper pole\n    2) Size: 2 cm\n",
        "Gross: A cyst\n[Diagnosis] Kidney, left, nephrectomy;\n  Oncocytoma\n<Note> A carcinoma was considered",
    ],
)
def test_headings_of_sections_are_told_from_details(extractor, text):
    assert shown(extractor.extract(text)) == ["Kidney, left # nephrectomy # Oncocytoma"]


def test_a_wrapped_line_that_starts_like_a_heading_opens_no_section(extractor):
    text = "Diagnosis:\nA. Skin, arm, excision: Nevus (see\ncomment)\nB. Skin, leg, excision: Scar.\n"
    assert shown(extractor.extract(text)) == ["Skin, arm # excision # Nevus", "Skin, leg # excision # Scar"]


def test_specimens_are_parted_where_line_breaks_were_lost(extractor):
    text = "Lip, upper, biopsy; Mucocele Tongue, tip, punch biopsy; Papilloma"
    assert shown(extractor.extract(text)) == [
        "Lip, upper # biopsy # Mucocele",
        "Tongue, tip # punch biopsy # Papilloma",
    ]


def test_correction_leaves_rare_words_whole(extractor):
    page = Page("Parotid gland, parotidectomy: Amyloidosis and cystadenocarcinoma.")
    assert Corrector(extractor.codebook.words()).correct([page]) == []


def test_a_users_own_field_goes_to_its_specimen():
    own = settings_of(load_codebook("specimen-keywords"))
    add_field(own, "Weight", "number")["unit"] = "g"
    rows = Extractor(codebook_of(own), Vectors()).extract(FULL_REPORT)
    assert [row.suggestions["weight"].value for row in rows] == ["31", "4"]


def test_specimen_rows_need_no_keywords():
    codebook = parse_codebook(
        "name: parts\ntitle: Parts\nrows: specimen\nspecimens: {kinds: {skin: skin}, procedures: excision}\n"
        "fields: [{key: depth, label: Depth, kind: length, signposts: depth}]"
    )
    text = "A. Skin, arm, excision:\n  Depth: 2 mm\nB. Skin, leg, excision:\n  Depth: 5 mm\n"
    assert shown(Extractor(codebook, Vectors()).extract(text), ["depth"]) == ["2", "5"]


def test_evidence_skips_what_the_keyword_skips_and_carries_a_misreading(extractor):
    text = "Skin, 3 o'clock, left, biopsy: Scar."
    (row,) = extractor.extract(text, [Doubt(Span(17, 21), Misread.COVERED())])
    found = row.suggestions["specimen"]
    assert ([span.of(text) for span in found.evidence], found.reasons_to_check) == (
        ["Skin", "left"],
        (Misread.COVERED(),),
    )


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "Colon, sigmoid, snare polypectomy: Tubular adenoma.",
            ["Sigmoid colon", "Polypectomy", "Colon tubular adenoma"],
        ),
        ("Stomach, snare polypectomy: Tubular adenoma.", ["", "Polypectomy", ""]),
        ("Lung, biopsy: No small cell carcinoma.", ["Lung", "Biopsy", ""]),
    ],
)
def test_keywords_are_linked_to_bundled_concepts(extractor, text, wanted):
    (row,) = extractor.extract(text)
    assert [row.suggestions[f"{key}_concept"].value.partition(" [")[0] for key in KEYS] == wanted


@pytest.mark.parametrize(
    ("keyword", "wanted"),
    [
        ("Hepatic hemangioma", "Hemangioma of liver [T1]"),
        ("Pleomorphic adenomma", "Pleomorphic adenoma [T2]?"),
        ("Typical ductal hyperplasia", ""),
        ("Papillary urothelial carcinoma, grade 2", ""),
    ],
)
def test_a_link_follows_a_persons_keyword_and_is_never_its_opposite(keyword, wanted):
    terms = {
        "T1": "Hemangioma of liver|Hepatic hemangioma",
        "T2": "Pleomorphic adenoma",
        "T3": "Atypical ductal hyperplasia",
        "T4": "Papillary urothelial carcinoma, grade 3",
    }
    own = Extractor(
        codebook_of(settings_of(load_codebook("specimen-keywords")) | {"keyword_vocabulary": terms}), Vectors()
    )
    (row,) = own.extract("Tissue, biopsy: Scar.")
    assert shown([own.reconsider(row, {"pathology": keyword, "specimen": ""})], ["pathology_concept"]) == [wanted]


def test_keywords_need_text_fields_and_specimen_rows():
    with pytest.raises(CodebookError, match=r"(?s)rows: specimen.*no text field named 'b'"):
        parse_codebook(
            "name: k\ntitle: K\nfields: [{key: a, label: A, kind: text}]\n"
            "keywords: {fields: {specimen: a, procedure: b, pathology: a}}"
        )


PIECES = [
    *[
        "Colon",
        "left",
        "biopsy",
        "excision",
        "carcinoma",
        "with",
        "no",
        "shows",
        "of",
        "labeled as",
        "Diagnosis",
        "Note",
        "Specimen",
        "while",
        "x",
        "3 cm",
    ],
    *["1.", "2)", "A.", "Part", "#1", "consistent with", "low grade", "Size", "Procedure", "needle"],
    *',;:.()-"|\n\f\t',
    "\n\n",
    "\n   ",
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_text_gives_distinct_rows_of_its_own_words(extractor, pieces):
    text = " ".join(pieces)
    rows = extractor.extract(text)
    assert len({row.key for row in rows}) == len(rows) > 0
    for found in (row.suggestions[key] for row in rows for key in KEYS):
        evidence = "".join(span.of(text) for span in found.evidence)
        assert [*filter(str.isalnum, found.value)] == [*filter(str.isalnum, evidence)]


def test_a_coders_note_is_not_the_diagnosis_of_the_specimen_above_it(extractor):
    text = "Lymph node, neck, excision: No tumor.\n        ICD-O-3\n        Carcinoma, papillary, NOS 8260/3"
    assert shown(extractor.extract(text)) == ["Lymph node, neck # excision # No tumor?"]


def test_a_diagnosis_with_its_own_code_is_kept(extractor):
    (row,) = extractor.extract("Stomach, biopsy: Adenocarcinoma, NOS 8140/3")
    assert row.suggestions["pathology"].value.startswith("Adenocarcinoma")


def test_every_keyword_of_a_form_is_marked(extractor):
    form = "".join(f"Entry {letter}: none\n" for letter in "mnopqrstuvwxy")
    for row in extractor.extract(f"{form}Diagnosis: Kidney cancer\nObtained by: nephrectomy"):
        assert all(row.suggestions[key].reasons_to_check for key in KEYS)


@pytest.mark.parametrize("label", ["Date of operation", "Biopsy date"])
def test_the_date_in_a_page_header_is_no_specimen(extractor, label):
    text = f"Diagnosis:\nA. Liver, biopsy: Cirrhosis\n\f{label}: 2 May 2020\nB. Spleen, excision: Infarct"
    assert [row.suggestions["specimen"].value for row in extractor.extract(text)] == ["Liver", "Spleen"]
