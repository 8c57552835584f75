from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from abstractor.codebook.dates import date_readings
from abstractor.codebook.loading import english
from abstractor.codebook.values import number_value
from abstractor.extraction.layout.reading_lines import unflattened
from abstractor.extraction.matching.coding import can_hold
from abstractor.extraction.matching.tnm import stage_codes
from abstractor.extraction.matching.tokens import tokenize

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)
PIECES = [
    *("Tumour size", "Margins", "DCIS", "invasive carcinoma", "lymph nodes", "Grade", "ER", "left", "right", "deep"),
    *("DIAGNOSIS", "SYNOPTIC", "Procedure", "mastectomy", "sentinel", "not", "no", "of", "from", "positive", "Date"),
    *("2", "0", "1.5", "three", "III", "mm", "cm", "x", "%", "pT2N1", "1/3", "12/03/2020", "٣", "²", "A.", "1."),
    *(":", ".", ",", "-", "(", ")", "<", "[X]", "[ ]", "....", "__", " ", " ", " ", "    ", "\n", "\n", "\n\n", "\f"),
]
reports = st.lists(st.sampled_from(PIECES), max_size=60).map(" ".join) | st.lists(st.sampled_from(PIECES)).map("".join)


@quick
@given(st.text() | reports)
def test_tokens_lie_in_order_within_the_text(text):
    end = 0
    for token in tokenize(text):
        assert end <= token.start < token.end <= len(text)
        assert token.word
        end = token.end


@quick
@given(text=st.text() | reports)
def test_any_text_gives_valid_values_with_evidence_inside_it(pathology, operative, colorectal, text):
    for extractor in (pathology.extractor, operative.extractor, colorectal.extractor):
        for row in extractor.extract(text):
            for key, found in row.suggestions.items():
                field = extractor.codebook.field(key)
                assert not found.value or field.kind == "date" or can_hold(field, found.value)
                assert all(0 <= span.start < span.end <= len(text) for span in found.evidence)


@quick
@given(
    sizes=st.lists(st.integers(1, 999), min_size=1, max_size=3),
    in_cm=st.booleans(),
    sign=st.sampled_from([("", ""), ("less than ", "<"), (">", ">"), ("at least ", "≥")]),
    times=st.sampled_from([" x ", "x", " by ", " × "]),
)
def test_a_length_is_its_greatest_dimension_in_millimetres(pathology, sizes, in_cm, sign, times):
    written = times.join(f"{size / 100:g}" if in_cm else f"{size / 10:g}" for size in sizes)
    row = pathology(f"Tumour size: {sign[0]}{written} {'cm' if in_cm else 'mm'}")
    assert row["tumour_size_mm"] == number_value(max(sizes) / 10, sign[1])


@quick
@given(
    t=st.sampled_from(["TX", "T0", "Tis", "T1mi", "T1c", "T2", "T4d"]),
    n=st.sampled_from(["NX", "N0", "N1mi", "N1a", "N3"]),
    m=st.sampled_from(["MX", "M0", "M1"]),
    joint=st.sampled_from(["", " ", ", ", " p", "p"]),
)
def test_a_stage_is_read_fused_or_apart(t, n, m, joint):
    assert [code for _, code in stage_codes(f"Stage p{joint.join([t, n, m])}.")] == [t, n, m]


@quick
@given(
    st.dates(date(1970, 1, 1), date(2060, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%b %d, %Y", "%d/%m/%y", "%m.%d.%Y"]),
)
def test_a_written_date_is_among_its_readings(day, spelling):
    assert day in [reading.day for reading in date_readings(day.strftime(spelling), english().months)]


@quick
@given(st.text(alphabet="aB1. ,:", min_size=600, max_size=900))
def test_unflattening_moves_no_word(text):
    lines = unflattened(text, {"a"})
    assert len(lines) == len(text)
    assert all(old == new or old in ". " for old, new in zip(text, lines, strict=True))
