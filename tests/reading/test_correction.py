import pytest

from abstractor.reading.correction import Corrector
from abstractor.reading.layers import CorrectedText
from abstractor.reading.page import Method, Page

CORRECTOR = Corrector()


def correct(text, method=Method.SCAN, corrector=CORRECTOR):
    pages = [Page(text, method=method)]
    return CorrectedText(pages, corrector.correct(pages))


@pytest.mark.parametrize(
    "text", ["Polipo del grosso intestino, moderata flogosi", "Biopt portio: geen dysplasie", "Beeld van sarcoïdose"]
)
def test_a_short_italian_or_dutch_report_is_left_alone(text):
    assert correct(text).text == text
    assert correct(text, corrector=Corrector(["sarcoidose", "beeld", "van"])).text == text


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("DC1S and LClS", "DCIS and LCIS"),
        ("lnvasive Iobular carcinorna, 1eft side", "Invasive lobular carcinoma, left side"),
        ("MARG1NS: NEGATlVE, C0RE BI0PSY", "MARGINS: NEGATIVE, CORE BIOPSY"),
        ("Ducta1 type, necrósis identifled", "Ductal type, necrosis identified"),
        ("pTlc pNO pMO", "pT1c pN0 pM0"),
        ("ypTO ypNlm1, pT1s", "ypT0 ypN1mi, pTis"),
        ("pT2NOMx and pT3NIaLOVORO", "pT2N0Mx and pT3N1aL0V0R0"),
        ("Stage T3 NO MO, (sn)pNO(1+)", "Stage T3 N0 M0, (sn)pN0(i+)"),
        ("2.5 em by 4rnm by 1 crn", "2.5 cm by 4mm by 1 cm"),
        ("Grade Ill, levels I and Il", "Grade III, levels I and II"),
        ("in vasive carci noma, un involved mar g in", "invasive carcinoma, uninvolved margin"),
        ("sentinelnode ofthe axilla, 2of 3", "sentinel node of the axilla, 2 of 3"),
        ("at 10'clock or 6 0'clock", "at 10'clock or 6 o'clock"),
        ("al1 nodes", "all nodes"),
        ("Blocks Al to A4", "Blocks A1 to A4"),
    ],
)
def test_unmistakable_confusions_are_mended_in_any_text_without_a_doubt(read, meant, method):
    corrected = correct(read, method)
    assert (corrected.text, corrected.doubts) == (meant, ())


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("l.5 cm", "1.5 cm"),
        ("1O mm", "10 mm"),
        ("O.3 x 2.O cm", "0.3 x 2.0 cm"),
        ("S.2 cm", "5.2 cm"),
        ("9O% of cells", "90% of cells"),
        ("nodes (O/l2)", "nodes (0/12)"),
        ("score l+", "score 1+"),
        ("in 2O19", "in 2019"),
        ("pNI", "pN1"),
    ],
)
def test_a_number_is_never_changed_silently(read, meant):
    corrected = correct(read, Method.TEXT)
    assert corrected.text == meant
    assert {doubt.span for doubt in corrected.doubts} == {applied.span for applied in corrected.applied}


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("carcinona", "carcinoma"),
        ("SENTNEL", "SENTINEL"),
        ("3 cin", "3 cm"),
        ("size 2 .5 cm", "size 2.5 cm"),
        ("notumor", "no tumor"),
        ("0ne node", "one node"),
        ("H. Skin\n1. Nipple\nJ. Node", "H. Skin\nI. Nipple\nJ. Node"),
        ("N2. Fat\n0. Node\n01. Half\nP. Skin", "N2. Fat\nO. Node\nO1. Half\nP. Skin"),
        ("2 0F 3", "2 OF 3"),
        ("LeftSide", "Left Side"),
    ],
)
def test_guesses_are_for_scans_and_carry_a_doubt(read, meant):
    assert correct(read).text == meant
    assert correct(read).doubts
    assert correct(read, Method.DIGITAL).text == correct(read, Method.TEXT).text == read


@pytest.mark.parametrize(
    "text",
    [
        "macrometastases micrometastases mcrometastases",
        "involved uninvolved nvolved uinvolved rregular",
        "duct ductal ilium ileum perineal perineural modem hypocellular",
        "a typical cell, in situ, in formation, no table, non invasive, may be",
        "peritubular intrahepatic nonmucinous inoperable microlobulated",
        "pT2 NO RESIDUAL TUMOR. MED REC NO: 12. To 3 cm. PNI present, CMO, pTis, pT1a, pNx",
        "Blocks O1-O3, I1, B10, 2N and 2O; slide s; CK5, CD10, S100, p53, HCl, 1st, 5ml",
        "Grade I/3, level 11, item I.2, Al Smith, 10 MRN, 5 min, 1l saline",
        "LT BR CA; B RIGHT BREAST, stained with H AND E, by the surgeon's core",
        "Nuclear grade   | Low\nHistologic type | Ductal\nStage || B\n|pT|pN|\n|Grade |II|",
        "1. 5 cm mass\n2. 3 cm cyst",
        "Dr. Sentinal saw it. Surgeon: Marginn Lobulas. Ann Carcinona, M.D.",
        "Carcinoma duttale invasivo della mammella sinistra, margini indenni, linfonodi negativi, grado moderato",
    ],
)
def test_what_may_be_right_is_left_alone(text):
    assert correct(text).text == text


def test_the_codebooks_words_are_real_and_can_be_mended_to():
    corrector = Corrector(["Zorbulin stain", "carcinona"])
    assert correct("Z0rbu1in carcinona", corrector=corrector).text == "Zorbulin carcinona"


def test_remembered_fixes_are_whole_words_never_patterns_and_beat_automatic_ones():
    corrector = Corrector(remembered={"m(rg.n": r"margin\1", "tumr": "tumor", "DC1S": "D.C.I.S."})
    text = "m(rg.n m(rgon tumr tumrs DC1S"
    assert correct(text, Method.DIGITAL, corrector).text == r"margin\1 m(rgon tumor tumrs D.C.I.S."


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("carcimona", "carcinoma"),
        ("DC1S", "DCIS"),
        ("pTlc", "pT1c"),
        ("Iymph n0de", "lymph node"),
        ("sen tinel", "sentinel"),
    ],
)
def test_safe_to_remember(wrong, right):
    assert CORRECTOR.is_safe_to_remember(wrong, right)


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("15", "1.5"),
        ("l.5 cm", "1.5 cm"),
        ("5 mm", "<5 mm"),
        ("5 mm", "5 cm"),
        ("pT1c", "pT2"),
        ("pT1c", "pT1b"),
        ("pTlc", "pT2c"),
        ("A1", "AI"),
        ("II", "III"),
        ("left", "right"),
        ("involved", "not involved"),
        ("a typical", "atypical"),
        ("nvolved", "uninvolved"),
        ("mcrometastasis", "micrometastasis"),
        ("xqzt", "carcinoma"),
        ("tumr", ""),
        ("", "tumor"),
    ],
)
def test_not_safe_to_remember(wrong, right):
    assert not CORRECTOR.is_safe_to_remember(wrong, right)
