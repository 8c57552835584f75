from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from abstractor.reading.correction import Corrector
from abstractor.reading.layers import CorrectedText, Origin, Replacement
from abstractor.reading.layout.lines import lay_out
from abstractor.reading.layout.placing import PlacedWord
from abstractor.reading.page import Box, Method, Page, unread_page
from abstractor.reasons import PageProblem
from abstractor.spans import Span

CORRECTOR = Corrector()
quick = settings(derandomize=True, max_examples=250, deadline=None, database=None)


def corrected(pages, edits=()):
    return CorrectedText(pages, [*CORRECTOR.correct(pages), *edits])


def edited(text, old, new):
    return corrected(text.pages, CorrectedText(text.pages, text.after_edit(text.text.replace(old, new))).edits)


def span_of(text, part):
    return Span(text.index(part), text.index(part) + len(part))


def scan(*lines, unclear=()):
    """Each word is 100 by 20 pixels, on a page of 1,000 by 100."""
    runs = [
        [
            PlacedWord(w, 100 * x, 25 * y, 100 * x + 100, 25 * y + 20, 0.4 if w in unclear else 1)
            for x, w in enumerate(line.split())
        ]
        for y, line in enumerate(lines)
    ]
    return lay_out(runs, (1000, 100), Method.SCAN)


def test_evidence_in_corrected_text_lies_on_the_misread_words():
    text = corrected([scan("Page one"), scan("Invasive carci noma", "with DC1S")])
    assert text.text == "Page one\n\fInvasive carcinoma\nwith DCIS\n"
    evidence = span_of(text.text, "carcinoma\nwith")
    assert text.to_read(evidence).of(text.as_read) == "carci noma\nwith"
    assert text.places(evidence) == ((1, Box(0.1, 0, 0.3, 0.2)), (1, Box(0, 0.25, 0.1, 0.45)))
    assert text.span_at(1, 0.25, 0.1).of(text.text) == "carcinoma"
    assert [(applied.original, applied.span.of(text.text)) for applied in text.applied] == [
        ("carci noma", "carcinoma"),
        ("DC1S", "DCIS"),
    ]


def test_an_undone_correction_stays_undone_and_the_others_stay():
    text = corrected([Page("DC1S and DC1S")])
    edits = CorrectedText(text.pages, text.after_undo(text.applied[0].replacement)).edits
    assert corrected(text.pages, edits).text == "DC1S and DCIS"


def test_typing_the_misread_word_back_undoes_its_correction():
    assert edited(corrected([Page("High grade DC1S")]), "DCIS", "DC1S").text == "High grade DC1S"


def test_an_edit_is_a_whole_word_and_can_be_stored():
    text = edited(corrected([Page("DC1S, size 15.2 mm")]), "15.2", "1.2")
    assert text.edits == (Replacement(0, Span(11, 15), "1.2", Origin.EDIT),)
    adapter = TypeAdapter(tuple[Replacement, ...])
    assert adapter.validate_json(adapter.dump_json(text.edits)) == text.edits


def test_edits_outlive_the_rereading_of_another_page():
    text = edited(corrected([Page("upside down"), Page("Size 15 mm")]), "15", "1.5")
    assert corrected([Page("A page read again"), text.pages[1]], text.edits).text == "A page read again\fSize 1.5 mm"


def test_doubts_follow_the_text_until_a_person_retypes_it():
    text = corrected([scan("carci noma 38 mm", "margin l.5 mm", unclear=["38"])])
    assert [doubt.span.of(text.text) for doubt in text.doubts] == ["38", "1.5"]
    assert str(text.doubts[1].reason) == '"l.5" was corrected to "1.5"'
    text = edited(text, "38", "3.8")
    assert [doubt.span.of(text.text) for doubt in text.doubts] == ["1.5"]


def test_a_number_that_may_have_lost_its_point_is_doubted_on_scans_only():
    line = "sizes 2 5 cm, 04 cm and 12 cm"
    text = corrected([scan(line), Page(line)])
    assert [doubt.span.of(text.text) for doubt in text.doubts] == ["2 5", "04"]


def test_a_length_in_metres_is_doubted():
    text = corrected([scan("margin 4 m at 9 a.m.")])
    assert [doubt.span.of(text.text) for doubt in text.doubts] == ["4 m"]


def test_an_unread_page_is_a_problem_and_can_be_typed_in():
    text = corrected([Page("one"), unread_page(PageProblem.DAMAGED()), Page("three")])
    assert text.problems == ("Page 2 could not be read: it is damaged",)
    assert edited(text, "\f\f", "\ftwo\f").edits == (Replacement(1, Span(0, 0), "two", Origin.EDIT),)


PIECES = st.sampled_from(["DC1S", "carci", "noma", "pNO", "2.5", "em", "a", " ", " ", "\n", "é"])
TEXTS = st.lists(PIECES, max_size=10).map("".join)
PAGES = st.lists(TEXTS.map(Page), min_size=1, max_size=3)


def retype(data, text, pieces=TEXTS):
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, len(text)))
    return text[:start] + data.draw(pieces) + "\f" * text[start:end].count("\f") + text[end:]


@quick
@given(PAGES, st.data())
def test_any_run_of_edits_gives_the_typed_text_also_after_correcting_again(pages, data):
    text = corrected(pages)
    for _ in range(4):
        wanted = retype(data, text.text)
        text = corrected(pages, CorrectedText(pages, text.after_edit(wanted)).edits)
        assert text.text == wanted


@quick
@given(PAGES, st.lists(TEXTS, min_size=1, max_size=4))
def test_no_edit_changes_the_number_of_pages_or_loses_typing(pages, typed):
    text = CorrectedText(pages, corrected(pages).after_edit("\f".join(typed)))
    assert text.text.count("\f") == len(pages) - 1
    assert "".join(text.text.split()) == "".join("".join(typed).split())


@quick
@given(PAGES, st.data())
def test_spans_map_both_ways(pages, data):
    text = corrected(pages)
    text = CorrectedText(pages, text.after_edit(retype(data, text.text)))
    for offset, character in enumerate(text.text):
        span = Span(offset, offset + 1)
        holder = next((applied for applied in text.applied if applied.span.contains(span)), None)
        if holder:
            assert holder.span.of(text.text) == holder.replacement.text
            assert text.to_read(span).of(text.as_read) == holder.original
        else:
            assert character in text.to_read(span).of(text.as_read)
            assert text.to_corrected(text.to_read(span)).contains(span)
