import pytest

from abstractor.codebook.loading import bundled_codebooks, load_codebook
from abstractor.extraction.recognition import recognise


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (
            "Final diagnosis: breast, invasive carcinoma, grade 2. Gross description: received in formalin.",
            "breast-pathology",
        ),
        ("Operative note. Under anaesthesia a breast incision was made. Blood loss was slight.", "breast-operative"),
        ("Colectomy: adenocarcinoma through the muscularis propria. Received in formalin.", "colorectal-pathology"),
        ("Final diagnosis: kidney, clear cell carcinoma. Received in formalin.", None),
        ("Please see this lady about her breast.", None),
        ("", None),
    ],
)
def test_the_report_type_is_recognised_or_left_open(text, name):
    found = recognise(text, bundled_codebooks())
    assert (found and found.name) == name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Sigma: adenoma tubulare con displasia lieve.", "colon-concepts"),
        ("Cervixbiopt: CIN 2.", "cervix-concepts"),
        ("Bronchial biopsy: small cell carcinoma.", "lung-concepts"),
        ("Sigmoid colectomy: adenocarcinoma in an adenoma with dysplasia; mucosa and serosa.", "colorectal-pathology"),
        ("Rectumpoliep: adenoom.", "colon-concepts"),
        ("LLETZ: severe dysplasia.", "cervix-concepts"),
        ("Lobo inferiore sinistro: amartoma.", "lung-concepts"),
        ("Thyroid, left lobectomy: papillary carcinoma.", None),
        ("Stomach: hyperplastic polyp.", None),
    ],
)
def test_a_codebook_of_concepts_takes_only_what_no_other_fits(text, name):
    found = recognise(text, bundled_codebooks())
    assert (found and found.name) == name


def test_an_organ_named_in_passing_gives_no_codebook_of_concepts():
    text = "Ovary: serous adenocarcinoma. Cervix: unremarkable. " + "The cyst has a smooth wall and clear fluid. " * 15
    assert recognise(text, bundled_codebooks()) is None
    chosen = load_codebook("cervix-concepts")
    assert recognise(text, [chosen]) is chosen
