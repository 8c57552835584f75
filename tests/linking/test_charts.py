"""Operative and pathology reports among a chart's other pages."""

import random
import re

import pytest

from abstractor.linking.headers.mixed_files import doubt_of_file
from abstractor.linking.headers.regions import read_regions, region_text
from abstractor.linking.headers.splitting import propose_parts
from abstractor.reading.layers import CorrectedText
from abstractor.reading.page import Page

BANNER = "NORTH FICTITIOUS HOSPITAL\nPatient: NOBODY, Ann    MRN: 0001234\n"
OTHERS = [
    ["PROGRESS NOTE\nDate: {day}\nSubjective: tired.\nPlan: tumour size 31 mm, for surgery."],
    ["Department of Surgery\nClinic Note\nDate of service: {day}\nShe is well.", "Plan: return in a month."],
    [
        "{day}\nDear Dr Family,\nI saw her today, and went through the results with her.\nPathology report\n"
        "Accession: S21-1001\nFinal diagnosis: grade 3 carcinoma.",
        "HISTOPATHOLOGY\nTumour size: 45 mm\nYours sincerely,\nMiss Cutter",
    ],
    ["Department of Radiology\nMRI BREAST\nAccession: 88123456\nTechnique: contrast.\nImpression: a 31 mm mass."],
    ["RADIOLOGY REPORT\nDate of procedure: {day}\nA 3 cm mass.", "ADDENDUM\nThe mass is 32 mm."],
    ["Department of Pathology\nLABORATORY RESULTS\nLab No: 77-123456    Collected: {day}\nSodium 140"],
    ["CONSENT FOR OPERATION\nDate: {day}\nProcedure: left mastectomy\nSignature:"],
    ["ANAESTHESIA RECORD\nDate of surgery: {day}\nPreoperative diagnosis: cancer\nEstimated blood loss: 50 ml"],
    ["PRE-OPERATIVE ASSESSMENT\nDate of surgery: {day}\nFit."],
    ["Intraoperative Nursing Record\nDate of surgery: {day}\nCounts correct."],
    [
        "DISCHARGE SUMMARY\nDate: {day}\nHospital course: uneventful.",
        "Final diagnosis: carcinoma.\nPathologic stage: pT2\nMedications: none.\nFollow-up: a week.",
    ],
    ["LYMPHOEDEMA SERVICE\nDate: {day}\nThe sleeve fits."],
]
REPORTS = [
    [
        "OPERATIVE REPORT\nDate of surgery: {day}\nPreoperative diagnosis: cancer.\nProcedure performed: lumpectomy.",
        "CONSENT\nShe agreed.\nDescription of procedure: the lump was removed.",
        "Plan: home today.\nSigned: Dr Blade",
    ],
    [
        "SURGICAL PATHOLOGY CONSULTATION REPORT\nAccession: S23-{case}    Collected: {day}\nFINAL DIAGNOSIS\nCancer.",
        "Accession: S23-{case}\nTumour size: 22 mm\nGROSS DESCRIPTION\nOne piece of fat, with a firm lump.",
        "Estrogen receptor: Positive",
    ],
    ["Operation Note\nDate: {day}\nLeft mastectomy.\nClosure: in layers."],
    ["HISTOPATHOLOGY\nLab No: H{case}\nMacroscopy: a breast.\nMicroscopy: carcinoma."],
]


def chart(seed, numbering, documents=40):
    """Its pages, and those of each report."""
    chance, pages, reports = random.Random(seed), [], []
    for number in range(documents):
        document = chance.choice(REPORTS if chance.random() < 0.25 else OTHERS)
        if document in REPORTS:
            reports.append(list(range(len(pages), len(pages) + len(document))))
        for own, page in enumerate(document, 1):
            foot = {"own": f"Page {own} of {len(document)}", "running": f"Page {len(pages) + 1}"}.get(numbering, "")
            filled = page.format(day=f"{number % 28 + 1} May {1990 + number}", case=1000 + 37 * number)
            pages.append(f"{BANNER}{filled}\n{foot}\n")
    return pages, reports


def found_in(pages):
    text = CorrectedText([Page(page) for page in pages])
    headers = read_regions(text)
    return text, headers, [part.pages for part in propose_parts(headers) if not part.is_other]


@pytest.mark.parametrize("numbering", ["own", "running", "none"])
@pytest.mark.parametrize("seed", range(3))
def test_a_charts_reports_are_found_with_all_their_pages(seed, numbering):
    pages, reports = chart(seed, numbering)
    _, headers, found = found_in(pages)
    assert found == reports
    assert "chart" in str(doubt_of_file(headers))


@pytest.mark.parametrize("seed", range(3))
def test_so_are_those_of_a_chart_without_page_breaks(seed):
    pages, reports = chart(seed, "own", 20)
    text, headers, found = found_in(["".join(pages)])
    texts = ["".join(region_text(text, headers[at].region).text for at in part) for part in found]
    assert texts == ["".join(pages[at] for at in report) for report in reports]


def test_a_report_without_a_title_or_header_is_known_by_its_headings():
    note = BANNER + "PROGRESS NOTE\nDate: 2 May 2020\nShe is well."
    assert found_in([note, "FINAL DIAGNOSIS\nCarcinoma.\nGROSS DESCRIPTION\nOne piece.", "HER2: 0", note])[2] == [
        [1, 2]
    ]


@pytest.mark.parametrize("document", OTHERS[:6] + REPORTS)
def test_one_document_is_no_chart(document):
    pages = [BANNER + re.sub(r"\{day\}", "2 May 2020", page).format(case=1001) for page in document]
    _, headers, found = found_in(pages)
    assert found == [list(range(len(pages)))]
    assert not doubt_of_file(headers)
