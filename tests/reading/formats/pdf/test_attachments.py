import pytest
from paper import pdf, printed, saved, stream, typed

from abstractor.reading.errors import TooManyAttachmentsError
from abstractor.reading.formats import files
from abstractor.reading.formats.blanking import keep_only
from abstractor.reading.formats.files import open_file, read_page, render_page
from abstractor.reading.page import Method, Page


def portfolio(attached):
    objects = [stream(content.decode("latin-1"), "/Type /EmbeddedFile") for content in attached.values()]
    names = " ".join(f"({name}) << /F ({name}) /EF << /F {5 + n} 0 R >> >>" for n, name in enumerate(attached))
    extra = f"/Collection << >> /Names << /EmbeddedFiles << /Names [{names}] >> >>"
    return pdf(typed(40, 200, "Cover"), objects=objects, catalog_extra=extra)


def report(*lines):
    return pdf(*(typed(40, 200, line) for line in lines))


def pages(data):
    file = open_file(data, "portfolio.pdf")
    return [read_page(file, index) for index in range(file.page_count)]


def drawn(data, index):
    return render_page(data, index, Page("", method=Method.SCAN), 1)


def test_attached_reports_of_any_kind_and_depth_follow_the_files_own_pages():
    inner = portfolio({"c.png": saved(printed(["Grade 3"]))})
    data = portfolio({"a.pdf": report("Grade 1", "Signed"), "b.txt": b"Grade 2", "inner.pdf": inner})
    texts = [page.text.strip() for page in pages(data)]
    assert texts == ["Cover", "Grade 1", "Signed", "Grade 2", "Cover", "Grade 3"]
    assert [page.attachment for page in pages(data)] == [0, 1, 1, 2, 3, 4]
    assert drawn(data, 0) == drawn(report("Cover"), 0)
    assert drawn(data, 2) == drawn(report("Signed"), 0)
    assert drawn(data, 5) == drawn(saved(printed(["Grade 3"])), 0)
    assert drawn(data, 3) is None
    assert drawn(data, 6) is None


def test_a_report_clipped_to_a_page_is_read_once():
    clip = "<< /Subtype /FileAttachment /Rect [300 20 320 40] /FS << /F (a.pdf) /EF << /F 5 0 R >> >> >>"
    content = stream(report("Grade 2").decode("latin-1"))
    data = pdf(typed(40, 200, "See the clip"), objects=[content], page_extra=f"/Annots [{clip} {clip}]")
    assert [page.text for page in pages(data)] == ["See the clip\n", "Grade 2\n"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.pdf", report("Grade 2")[:400], "damaged"), ("a.msg", b"\1\2", "not a PDF"), ("a.pdf", b"", "empty")],
    ids=["damaged", "other", "empty"],
)
def test_an_attachment_that_cannot_be_read_is_named_and_the_rest_go_on(name, content, cause):
    _, bad, good = pages(portfolio({name: content, "b.pdf": report("Grade 1")}))
    assert f'"{name}"' in str(bad.problem)
    assert cause in str(bad.problem)
    assert good.text == "Grade 1\n"


def test_attachments_past_a_limit_are_refused(monkeypatch):
    nested = report("Grade 1")
    for _ in range(3):
        nested = portfolio({"a.pdf": nested})
    assert open_file(nested, "").page_count == 4
    many = portfolio({f"{number:03}.txt": b"%d" % number for number in range(501)})
    for data in (portfolio({"a.pdf": nested}), many):
        with pytest.raises(TooManyAttachmentsError):
            open_file(data, "")
    monkeypatch.setattr(files, "MAX_BYTES", len(nested))
    with pytest.raises(TooManyAttachmentsError):
        open_file(nested, "")


def test_erasing_an_attached_report_leaves_nothing_of_it_and_the_others_in_place():
    before = portfolio({"Quigley.pdf": report("Jill Quigley"), "b.pdf": report("Grade 2"), "c.txt": b"Note"})
    after = keep_only(before, {0, 2, 3})
    assert b"Quigley" not in after
    assert not open_file(after, "").attached
    assert [page.text.strip() for page in pages(after)] == ["Cover", "", "Grade 2", ""]


def test_data_for_programs_is_no_page():
    data = portfolio({"CDA.XML": b"<a/>", "Standard.joboptions": b"<< >>", "mislabelled.xml": report("Grade 1")})
    assert [page.text for page in pages(data)] == ["Cover\n", "Grade 1\n"]
