from pathlib import Path

import openpyxl
import pytest
from PIL import Image

from abstractor.reading.page import Method, Page
from abstractor.study.tables.documents import FailedFile

# Encrypted, by its trailer, with a user password that the empty one does not match.
PROTECTED_PDF = b"""%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 612 792]>> endobj
4 0 obj <</Filter /Standard /V 1 /R 2 /P -4 /O <OWNER> /U <USER>>> endobj
trailer <</Root 1 0 R /Size 5 /Encrypt 4 0 R /ID [<01> <01>]>>
%%EOF
""".replace(b"OWNER", b"a1" * 32).replace(b"USER", b"b2" * 32)


def sheet_rows(sheet):
    header, *rows = sheet.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_keys_alone_lead_from_a_scanned_pdf_to_a_workbook(reviewer, scan, tmp_path, qtbot):
    reviewer.drop(scan("0042-path.pdf"))
    assert reviewer.review.codebook.name == "breast-pathology"

    reviewer.go_to("tumour_size_mm")
    document = reviewer.workspace.document
    assert "22 mm" in document.text.extraSelections()[0].cursor.selectedText()
    place = document.scan.evidence[0]
    assert place.box.top == pytest.approx(0.21, abs=0.02)  # the sixth printed line
    reviewer.until(lambda: document.scan.is_drawn)
    lit = document.scan.place_in_view(place).toRect()
    colour = document.scan.viewport().grab().toImage().pixelColor(lit.left() + 2, lit.center().y())
    assert colour.red() > colour.blue() + 60  # yellow, where the paper is white

    reviewer.type("2,5 cm")
    reviewer.press("Return")
    reviewer.go_to("histologic_grade")
    reviewer.type("3")
    reviewer.go_to("lymphovascular_invasion")
    reviewer.press("Ctrl+4")
    for _ in range(2 * len(reviewer.workspace.navigator.row.fields)):
        if not reviewer.workspace.navigator.is_finished:
            reviewer.press("Return")
    assert reviewer.workspace.reports.count.text() == "1 of 1 done"

    reviewer.restart()
    reviewer.press("Ctrl+E")
    reviewer.type("registry")
    reviewer.press("Return")
    reviewer.wait()
    workbook = openpyxl.load_workbook(tmp_path / "registry.xlsx")
    (row,) = sheet_rows(workbook.worksheets[0])
    assert (row["report"], row["side"], row["tumour_size_mm"]) == ("0042-path", "Left", 25)
    assert "3" in str(row["histologic_grade"])
    assert (row["lymphovascular_invasion"], row["nodes_examined"], row["nodes_positive"]) == (None, 3, 1)
    status = {line["field"]: line["status"] for line in sheet_rows(workbook["provenance"])}
    assert (status["tumour_size_mm"], status["nodes_examined"]) == ("corrected", "accepted in bulk")
    assert status["nodes_positive"] == "accepted"
    assert status["lymphovascular_invasion"] == "left empty"


def test_a_page_drawn_ahead_is_shown_only_for_its_own_report(reviewer, tmp_path, qtbot):
    colours = {"a": "#ff0000", "b": "#00ff00", "c": "#0000ff"}
    for name, colour in colours.items():
        Image.new("RGB", (400, 500), colour).save(tmp_path / "page.png")
        content = (tmp_path / "page.png").read_bytes()
        reviewer.workspace.study.add_report(Path(name), content, [Page("", method=Method.SCAN)], None)
    reviewer.restart()
    view = reviewer.workspace.document.scan

    def shown():
        return view.viewport().grab().toImage().pixelColor(view.viewport().rect().center()).name()

    for keys in (["PgDown"], ["PgUp"], ["PgDown", "PgDown"], ["PgUp", "PgUp"]):
        reviewer.until(lambda: shown() == colours[reviewer.review.name] and not view.lane.is_busy)
        reviewer.press(*keys)
        assert shown() in (colours[reviewer.review.name], "#ffffff")
    fitted = view.page_width
    reviewer.press("Ctrl+=")
    assert view.page_width > fitted
    reviewer.press("Ctrl+9")
    assert view.page_width * 500 / 400 < view.viewport().height()


def test_bad_files_are_named_with_their_cause_and_the_good_one_goes_on(reviewer, scan, tmp_path):
    good = scan("good.pdf")
    bad = {
        "empty.pdf": (b"", "empty"),
        "locked.pdf": (PROTECTED_PDF, "password"),
        "sheet.pdf": (b"PK\3\4 a spreadsheet under another name", "not a PDF"),
        "truncated.pdf": (good.read_bytes()[:3000], "truncated"),
    }
    for name, (content, _) in bad.items():
        (tmp_path / name).write_bytes(content)
    reviewer.drop(*(tmp_path / name for name in bad), good)
    assert (reviewer.review.name, reviewer.field("tumour_size_mm").value) == ("good", "22")
    assert "Added 1 report. Could not read empty.pdf" in reviewer.workspace.banner.message.text()
    reviewer.workspace.banner.button.click()
    for line, (name, (_, cause)) in zip(reviewer.dialog.text.toPlainText().splitlines(), bad.items(), strict=True):
        assert line.startswith(name)
        assert cause in line
    reviewer.press("Esc")

    reviewer.restart()
    reviewer.press("PgUp")
    assert reviewer.workspace.notice.message.text().startswith("truncated.pdf: the file is truncated")
    reviewer.workspace.notice.button.click()
    listed = [entry.name for entry in reviewer.workspace.list.reports.entries if isinstance(entry, FailedFile)]
    assert listed == ["empty.pdf", "locked.pdf", "sheet.pdf"]


def test_a_finished_report_is_reviewed_while_the_import_runs_and_outlasts_cancel(reviewer, scan, tmp_path, qtbot):
    (tmp_path / "a.txt").write_text("PATHOLOGY REPORT\nLeft breast, lumpectomy: invasive ductal carcinoma.")
    scans = [scan(f"scan{number}.pdf", f"Report number {number}") for number in range(20)]
    reviewer.drop(tmp_path / "a.txt", *scans, wait=False)
    qtbot.waitUntil(lambda: reviewer.review is not None, timeout=60_000)
    first = reviewer.state.field.key
    reviewer.press("Return")
    progress = reviewer.workspace.reports.progress["Reading"]
    assert progress.isVisible()
    progress.cancel_button.click()
    reviewer.wait()
    assert reviewer.workspace.banner.message.text().startswith("Stopped.")
    reviewer.restart()
    assert reviewer.field(first).is_settled
    assert len(reviewer.workspace.list.reports.entries) < 21
    assert "An import was interrupted" in reviewer.workspace.banner.message.text()
    reviewer.workspace.banner.dismiss_button.click()
    reviewer.restart()
    assert not reviewer.workspace.banner.isVisible()
