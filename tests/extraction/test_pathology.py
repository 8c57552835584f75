import pytest


def diagnosis(sentence):
    return f"FINAL DIAGNOSIS:\nLeft breast, lumpectomy:\n{sentence}"


def expect(row, wanted):
    values = dict(item.split("=") for item in wanted.split())
    assert row.pick(values) == values


@pytest.mark.parametrize(
    ("sentence", "wanted"),
    [
        ("Infiltrating duct carcinoma with mucinous features.", "histologic_type=ductal invasive_carcinoma=present"),
        ("Invasive carcinoma with ductal and lobular features.", "histologic_type=mixed"),
        ("Micropapillary ductal carcinoma in situ.", "histologic_type= invasive_carcinoma=absent in_situ_type=dcis"),
        ("Invasive lobular carcinoma and lobular carcinoma in situ.", "histologic_type=lobular in_situ_type=lcis"),
        ("No residual invasive or in situ carcinoma.", "invasive_carcinoma=absent in_situ=absent"),
        ("Invasive ductal carcinoma.", "in_situ= lymphovascular_invasion= focality="),
        ("Fibroadenoma.", "invasive_carcinoma=absent in_situ="),
        ("Invasive carcinoma, grade II of III, 1.2 x 1.9 cm.", "histologic_grade=2 tumour_size_mm=19"),
        ("Invasive carcinoma, Elston grade 3 (3+3+2).", "mitotic_score=2 nottingham_score=8 histologic_grade=3"),
        ("Invasive carcinoma (tubules 1, nuclei 2, mitoses 1).", "nottingham_score=4 histologic_grade=1"),
        ("Invasive carcinoma, grade 1, with high grade DCIS.", "histologic_grade=1 dcis_grade=3"),
        ("Two foci of invasive carcinoma, 0.4 and 1.6 cm.", "focality=multiple foci_count=2 tumour_size_mm=16"),
        ("Invasive carcinoma, grade 2, 15 mm, beside a 30 mm cyst.", "tumour_size_mm=15"),
        ("Invasive carcinoma at 10:30 in the upper outer quadrant.", "tumour_clock=10 tumour_quadrant=upper_outer"),
        (
            "DCIS, solid type, with comedo necrosis, spanning 3 cm.",
            "dcis_patterns=solid dcis_necrosis=present dcis_extent_mm=30",
        ),
        ("Invasive carcinoma, tubular type, grade I (1,2,1).", "histologic_type=tubular nuclear_score=2"),
        ("Invasive carcinoma with almost no gland formation (3).", "glandular_score=3"),
        ("There is perineural growth, but vascular invasion is not.", "lymphovascular_invasion=absent"),
        ("Suggestive of, but not conclusive for, lymphatic invasion.", "lymphovascular_invasion=indeterminate"),
        ("The stage is revised from pT1b to pT1c.", "pt=T1c"),
        ("ER positive (>80%), PR negative (<1%).", "er=positive pr=negative"),
        ("ER 7/8, PR 0/8.", "er=positive pr=negative"),
        ("Prior core: PR positive.\nThis specimen: PR negative.", "pr=negative"),
        ("Twenty nodes were found and four showed metastases.", "nodes_examined=20 nodes_positive=4"),
        ("Axillary nodes: 17 examined, none positive.", "nodes_examined=17 nodes_positive=0"),
        ("Invasive carcinoma, pT2 pN1a (2/9) L1.", "pn=N1a lymphovascular_invasion=present"),
        (
            "- Invasive lobular carcinoma, grade 1, 6 mm.\n- Invasive ductal carcinoma, grade 3, 28 mm.",
            "histologic_type=ductal histologic_grade=3 tumour_size_mm=28",
        ),
        ("Positive nodes: 2/13", "nodes_examined=13 nodes_positive=2"),
        ("DCIS, comedo pattern.", "dcis_patterns=comedo dcis_necrosis="),
        ("Lymphatic invasion is not identified.", "lymphovascular_invasion=absent"),
        ("No necrosis, perineural growth or vascular invasion.", "lymphovascular_invasion=absent"),
        ("No necrosis, but there is vascular invasion.", "lymphovascular_invasion=present"),
        ("One focus is suspicious for angiolymphatic invasion.", "lymphovascular_invasion=indeterminate"),
        ("Invasive carcinoma, ypT1c(m) N1mi(sn).", "pt=T1c pn=N1mi stage_prefix=y|m pn_suffix=sn"),
        ("Invasive carcinoma, pT3N0L1R0.", "pt=T3 pn=N0 lymphovascular_invasion=present invasive_margin=negative"),
        ("Invasive carcinoma, clinically cT2 N1, in block T3.", "pt= pn="),
        ("The tumour is ER and PR positive and HER2 negative.", "er=positive pr=positive her2=negative"),
        ("Positive for ER and negative for PR and HER2.", "er=positive pr=negative her2=negative"),
        (
            "ER 80%, PR less than 1%, HER2 score 3+.",
            "er=positive er_percent=80 pr=negative pr_percent=<1 her2=positive",
        ),
        ("HER2 is equivocal (2+). By FISH it is not amplified.", "her2=negative her2_score=2+"),
        ("ER and HER2 are pending.", "er= her2="),
    ],
)
def test_a_diagnosis_line(pathology, sentence, wanted):
    expect(pathology(diagnosis(sentence)), wanted)


@pytest.mark.parametrize(
    ("sentence", "wanted"),
    [
        ("Margins are free of tumour.", "invasive_margin=negative dcis_margin=negative"),
        ("The margins are not involved.", "invasive_margin=negative"),
        (
            "Invasive carcinoma is present at the deep margin.",
            "invasive_margin=positive invasive_margin_closest=posterior",
        ),
        ("Margins: invasive 7 mm from medial; DCIS 2 mm from deep.", "invasive_margin_mm=7 dcis_margin_mm=2"),
        ("DCIS is not seen at the ink.", "dcis_margin=negative"),
        ("DCIS involves the medial margin.", "dcis_margin=positive dcis_margin_closest=medial invasive_margin="),
        (
            "Margins are clear. Invasive carcinoma is 0.6 cm from the lateral and 0.2 cm from the superficial margin.",
            "invasive_margin_mm=2 invasive_margin_closest=anterior dcis_margin_mm= tumour_size_mm=",
        ),
        ("DCIS extends to within 1 mm of the inferior margin.", "dcis_margin=negative dcis_margin_mm=≤1"),
        ("Margins involved by invasive carcinoma: No", "invasive_margin=negative"),
        ("Margins clear: No", "invasive_margin=positive"),
    ],
)
def test_margins(pathology, sentence, wanted):
    expect(pathology(diagnosis(f"Invasive ductal carcinoma and DCIS.\n\n{sentence}")), wanted)


def test_a_retaken_margin_supersedes_the_first_and_is_marked(pathology):
    row = pathology("""
        DIAGNOSIS:
        A. Left breast, lumpectomy: Invasive ductal carcinoma. Carcinoma reaches the superior margin.
        B. Left breast, new superior margin: Benign tissue. The new margin is clear.
    """)
    assert row["invasive_margin"] == "negative"
    assert [rival.value for rival in row.row.suggestions["invasive_margin"].rivals] == ["positive"]


def test_a_margin_specimen_gives_its_direction(pathology):
    row = pathology(diagnosis("Invasive carcinoma.\n\nB. Shave margin, inferior:\nInvasive carcinoma is at the ink."))
    expect(row, "invasive_margin=positive invasive_margin_closest=inferior")


def test_a_benign_lesion_at_a_margin_does_not_involve_it(pathology):
    row = pathology(diagnosis("Invasive carcinoma.\n- A papilloma extends to the lateral margin."))
    assert row["invasive_margin"] != "positive"


def test_a_lesion_under_margins_is_not_denied_by_a_clear_margin(pathology):
    row = pathology("Type: Invasive ductal carcinoma\nMargins after shaves:\n   Invasive component: Negative")
    expect(row, "invasive_carcinoma=present invasive_margin=negative")


def test_a_numbered_specimen_is_no_key_to_the_answer_above_it(pathology):
    text = (
        "DIAGNOSIS:\n1. Left breast, excision\n   Invasive carcinoma\n   Grade: 2\n2. Left axilla, biopsy - 0/4 nodes"
    )
    expect(pathology(text), "histologic_grade=2 nodes_examined=4")


def test_a_form_follows_its_own_title_and_not_the_specimen_above(pathology):
    text = """
        DIAGNOSIS:
        A. Right breast, mastectomy: Invasive lobular carcinoma.
        B. Left breast, mastectomy: Benign.

        Details for the right
        Tumour size: 31 mm
        Tubule score: 3
        Mitotic score: 1
        Focality: Single
    """
    assert [pathology(text, side)["tumour_size_mm"] for side in ("left", "right")] == ["", "31"]


def test_text_after_a_heading_and_a_dash_is_read(pathology):
    assert pathology("Diagnosis - invasive lobular carcinoma")["histologic_type"] == "lobular"


def test_a_label_without_an_answer_is_marked(pathology):
    assert "no answer" in pathology("Mitotic score:\nFocality: Single").reasons("mitotic_score")


def test_nodes_are_added_up_over_specimens(pathology):
    row = pathology("""
        DIAGNOSIS:
        A. Right sentinel node #1: Macrometastasis, 6 mm, in one lymph node (1/1).
        B. Right sentinel nodes #2 and #3: Isolated tumour cells in one of two nodes.
        C. Right non-sentinel node, excision: Negative for carcinoma.
        D. Right axilla, dissection: Micrometastasis in one of twenty-one lymph nodes, without extranodal extension.
    """)
    expect(
        row,
        "nodes_examined=25 sentinel_nodes_examined=3 nodes_positive=2 nodes_micro=1 nodes_macro=1 "
        "nodal_metastasis=present largest_deposit_mm=6 extranodal_extension=absent tumour_size_mm=",
    )
    assert str(row.row.suggestions["nodes_examined"].rule).startswith("Added up (1 + 2 + 1 + 21)")


def test_with_no_nodes_none_is_called_negative(pathology):
    expect(pathology("Lymph nodes: No lymph nodes submitted"), "nodes_examined=0 nodes_positive= nodal_metastasis=")


def test_history_and_frozen_sections_state_nothing_but_receptors(pathology):
    row = pathology("""
        CLINICAL HISTORY: Right invasive lobular carcinoma, grade 3, 4 cm. The core was ER positive.
        FROZEN SECTION DIAGNOSIS: Invasive carcinoma.
        FINAL DIAGNOSIS:
        Left breast, lumpectomy: Ductal carcinoma in situ.
    """)
    expect(row, "side=left invasive_carcinoma=absent histologic_grade= tumour_size_mm=")


def test_a_gross_size_counts_last_and_is_marked(pathology):
    gross = "GROSS DESCRIPTION:\nThe 9 cm specimen holds a firm mass, 2.1 x 1.4 cm.\n"
    assert pathology(gross + diagnosis("Invasive carcinoma, 18 mm."))["tumour_size_mm"] == "18"
    row = pathology(gross + diagnosis("Invasive carcinoma."))
    assert (row["tumour_size_mm"], row.reasons("tumour_size_mm")) == ("21", "Found only in the gross description.")


def test_each_side_has_its_own_row(pathology):
    text = """
        DIAGNOSIS:
        A. Breast, right, mastectomy: Fibrocystic change.
        B. Breast, left, partial mastectomy: Invasive tubular carcinoma, 6 mm.
        C. Left sentinel node, biopsy: One node, negative (0/1).

        COMMENT: The tumour is ER positive.
    """
    expect(pathology(text, "right"), "procedure=mastectomy invasive_carcinoma=absent nodes_examined= er=")
    expect(pathology(text, "left"), "procedure=lumpectomy tumour_size_mm=6 nodes_examined=1 er=positive")


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("Nodes examined: 2\nNodes positive: 5", "nodes_positive"),
        ("Tumour size: 45 mm\nStage: pT1c", "tumour_size_mm"),
        ("Nodes examined: 9\nNodes positive: 5\nStage: pN1a", "nodes_positive"),
        ("Nottingham score: 9\nOverall grade: 1", "histologic_grade"),
        ("Histologic type: Lobular\nInvasive carcinoma: Absent", "invasive_carcinoma"),
        (diagnosis("Invasive carcinoma. The angiolymphatic spaces are hard to judge."), "lymphovascular_invasion"),
    ],
)
def test_what_does_not_fit_is_marked(pathology, text, marked):
    assert pathology(text).reasons(marked)


def test_evidence_is_the_words_of_the_report(pathology):
    text = "Procedure: Lumpectomy\nTumour size: less than 0.5 cm"
    suggestion = pathology(text).row.suggestions["tumour_size_mm"]
    assert [span.of(text) for span in suggestion.evidence] == ["less than 0.5 cm", "Tumour size"]
    assert (suggestion.value, suggestion.raw_text) == ("<5", "less than 0.5 cm")


def test_another_organ_needs_only_a_codebook(colorectal):
    row = colorectal("""
        DIAGNOSIS:
        Sigmoid colon, resection: Moderately differentiated adenocarcinoma with mucinous features, 4.1 cm.
        Perineural invasion is present. No vascular invasion.
        The margins are free; tumour is 3 cm from the distal margin.
        Metastatic carcinoma in two of nineteen lymph nodes. Stage pT4a pN1b.
    """)
    expect(
        row,
        "site=sigmoid_colon histologic_type=adenocarcinoma histologic_grade=2 tumour_size_mm=41 pt=T4a pn=N1b "
        "perineural_invasion=present lymphovascular_invasion=absent nodes_examined=19 nodes_positive=2 "
        "margin=negative margin_mm=30 margin_closest=distal",
    )


@pytest.mark.parametrize(
    ("key", "words", "value"),
    [
        ("tumour_size_mm", "measuring 1.1 x 2.4 cm", "24"),
        ("nodes_positive", "three of 12", "3"),
        ("lymphovascular_invasion", "not identified", "absent"),
        ("invasive_margin_closest", "deep and medial", "posterior|medial"),
        ("pn", "pT2N1a", "N1a"),
        ("side", "LEFT", "left"),
        ("surgery_date", "4 May 2020", "2020-05-04"),
        ("histologic_type", "fat necrosis", ""),
        ("pt", " ", ""),
    ],
)
def test_selected_words_are_coded_as_an_answer(pathology, key, words, value):
    assert pathology.extractor.code(key, words) == value


@pytest.mark.parametrize(
    ("sentence", "wanted"),
    [
        ("Lymphonodi reactivi No IX.", "nodes_examined=9 nodes_positive=0"),
        ("Twelve lymph nodes were found, and of these 3 are positive.", "nodes_examined=12 nodes_positive=3"),
        ("Invasive carcinoma.\nNottingham scoring system: grade 2.", "histologic_grade=2"),
        ("Invasive carcinoma.\nStaging is based on this specimen alone: pT2 pN0.", "pt=T2 pn=N0"),
        ("Invasive carcinoma.\nIn 40 cases tested here, HER2 was positive by both methods.", "her2="),
    ],
)
def test_notes_on_methods_are_told_from_findings_by_their_kind(pathology, sentence, wanted):
    expect(pathology(diagnosis(sentence)), wanted)
