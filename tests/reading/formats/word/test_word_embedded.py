import random
from base64 import b64encode
from email.message import EmailMessage

import pytest
from word_files import document, embed, lines, pages, paragraph, saved, snippet

from abstractor.reading import errors
from abstractor.reading.formats.word import package as word_package

WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        (
            "<title>Old</title><script>x</script><p>Size:\n  <b>9</b>&nbsp;mm<br>&lt;1 mm<!-- y -->",
            ["Size: 9 mm", "<1 mm"],
        ),
        ("Grade <s>1</s><del>3</del><span style='display: none'>4</span><i hidden>5</i>2<sup>1</sup>", ["Grade 2¹"]),
        ("<style><!-- span.Out {text-decoration: line-through} --></style><span class=Out>not</span> seen", [" seen"]),
        ("<div>a<div>b</div>c</div>", ["a", "b", "c"]),
        ("<ol type=A start=2><li><p>Breast</p><li>Node</ol><ul><li>x</ul>", ["B. Breast", "C. Node", "- x"]),
        ("<table><tr><th rowspan=2>ER<td>Pos<td>90%<tr><td>Weak<td>5%</table>", ["ER  Pos   90%", "    Weak  5%"]),
        ("<table><caption>IHC</caption><tr hidden><td>x<tr><td>ER<td>Pos</table>End", ["IHC", "ER  Pos", "End"]),
        ("<pre>ER   Pos\nPR   Neg</pre>", ["ER   Pos", "PR   Neg"]),
        ("<input type=radio>Yes <input type=radio checked>No", ["[ ] Yes [X] No"]),
        ("ER: <select><option>Pos<option selected>Neg</select><input type=hidden value=1>", ["ER: Neg"]),
        ("ER: Negative / <u>Positive</u>", ["ER: [ ] Negative [X] Positive"]),
        ("<font face=Wingdings>&#254;</font> Yes", ["[X] Yes"]),
        ("<html><body>One</body></html><html><body><p>Two</body></html>", ["One", "Two"]),
        ('<?xml version="1.0"?><html xmlns="urn:x"><head><title/></head><body><p>One</p></body></html>', ["One"]),
        ("<font>" * 300 + "Deep", ["Deep"]),
        ("<img src='logo.gif'><p>Benign", ["Benign"]),
    ],
    ids=range(16),
)
def test_a_web_page_reads_as_it_shows(markup, shown):
    made = embed(document(), markup.encode())
    assert lines(made) == shown
    assert [page.problem for page in pages(made)] == [None]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("kind", ["text/html", "application/xhtml+xml", "text/plain"])
def test_each_kind_stands_in_its_place_in_any_encoding(kind, encoding):
    made = embed(document(paragraph("Before")), "5 µm".encode(encoding), kind)
    made.add_paragraph("After")
    assert [page.text for page in pages(made)] == ["Before\n5 µm\nAfter\n"]


def test_an_embedded_word_file_and_its_page_breaks_are_read():
    inner = embed(document(paragraph("Two")), b"<p style='page-break-before: always'>Three")
    made = embed(document(paragraph("One")), saved(inner), WORD)
    assert [page.text for page in pages(made)] == ["One\nTwo\n", "Three\n"]


def test_the_pictures_of_a_web_archive_are_read():
    inline = b64encode(snippet("Negative").getvalue()).decode()
    message = EmailMessage()
    markup = f'<p>Größe<p>ER: <img src="cid:a1"><p>PR: <img src="data:image/png;base64,{inline}">'
    message.set_content(markup, "html", "iso-8859-1", "quoted-printable")
    message.add_related(snippet("Positive").getvalue(), "image", "png", cid="<a1>")
    made = embed(document(), message.as_bytes(), "message/rfc822")
    assert lines(made) == ["Größe", "ER: Positive", "PR: Negative"]


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (rb"{\rtf1 Benign}", "application/rtf"),
        (b"PK\x03\x04 cut", WORD),
        (b"\0\1\2", "text/html"),
        (b"<div>" * 3000 + b"Deep", "text/html"),
        (b"<iframe src='more.html'></iframe>", "text/html"),
        (b"MIME-Version: 1.0\nContent-Type: image/png\n\nx", "message/rfc822"),
    ],
    ids=range(6),
)
def test_what_cannot_be_read_is_an_unread_page(content, kind):
    read = pages(embed(document(paragraph("See below")), content, kind))
    assert [bool(page.problem) for page in read] == [False, True]


def test_embedded_files_count_towards_the_limits(monkeypatch):
    inner = saved(document(paragraph("x")))
    monkeypatch.setattr(word_package, "MOST_MARKUP", 1_200_000)
    assert lines(document(paragraph("x"))) == ["x"]
    with pytest.raises(errors.OversizedFileError):
        pages(embed(document(), inner, WORD))


def test_no_word_of_a_disorderly_web_page_is_lost():
    chance = random.Random(1)
    tags = ["p", "div", "b", "table", "tr", "td", "th", "tbody", "form", "li", "ol", "pre", "br", "span", "caption"]
    for _ in range(20):
        markup = "".join(f"<{chance.choice(['', '', '/'])}{chance.choice(tags)}> w{at} " for at in range(40))
        words = " ".join(lines(embed(document(), markup.encode()))).split()
        assert sorted(word for word in words if word[0] == "w") == sorted(f"w{at}" for at in range(40))
