import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from abstractor.codebook.loading import CodebookError, bundled_codebooks, load_codebook, parse_codebook
from abstractor.codebook.phrases import parse_phrase, wordings
from abstractor.extraction.extract import Extractor
from abstractor.similarity.vectors import Vectors

HEAD = "name: mine\ntitle: Mine\nfields:\n"
DEPTH = "  - {key: depth, label: Depth, kind: length, signposts: depth}\n"


@pytest.mark.parametrize("codebook", bundled_codebooks(), ids=lambda codebook: codebook.name)
def test_a_bundled_codebook_is_whole_in_its_own_source(codebook):
    assert parse_codebook(codebook.source) == codebook


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "is not a codebook"),
        ("fields: [", "not valid YAML"),
        ("format: 3\n" + HEAD + DEPTH, "newer Abstractor"),
        (HEAD + DEPTH + DEPTH, "'depth' is defined twice"),
        (HEAD + "  - {key: depth, label: Depth, kind: length, signpost: depth}", "fields > depth > signpost"),
        (HEAD + "  - {key: depth, label: Depth, kind: length, signposts: (depth}", "lacks a closing"),
        (HEAD + "  - {key: depth, label: Depth, kind: length, phrases: deep}", "where the value stands"),
        (HEAD + "  - {key: depth, label: Depth, kind: length, phrases: '<deep> {length}'}", "no term named 'deep'"),
        (HEAD + "  - {key: grade, label: Grade}", "needs choices"),
        (HEAD + DEPTH + "checks:\n  - {message: Odd, expect: {width: filled}}", "no field named 'width'"),
        (HEAD + DEPTH + "terms: {a: <b>, b: <a>}", "stands above it"),
        (HEAD + DEPTH + "terms: {a: &a [x], b: [*a, *a]}", "terms > b"),
    ],
)
def test_a_fault_is_named(source, message):
    with pytest.raises(CodebookError, match=re.escape(message)):
        parse_codebook(source)


def test_a_file_saved_by_notepad_loads(tmp_path):
    path = tmp_path / "my codebook.yaml"
    path.write_bytes((HEAD + DEPTH).replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_codebook(str(path)).fields[0].key == "depth"


def test_an_unknown_name_lists_the_bundled_ones():
    with pytest.raises(CodebookError, match="breast-pathology"):
        load_codebook("breast")


def test_a_phrase_has_all_its_wordings():
    assert wordings(parse_phrase("[total] (size|length)")) == ["total size", "total length", "size", "length"]


@settings(max_examples=300, derandomize=True, database=None)
@given(st.text(alphabet="ab ()[]|{}<>."))
def test_a_phrase_parses_or_is_refused_with_its_text(phrase):
    try:
        assert isinstance(parse_phrase(phrase), tuple)
    except ValueError as error:
        assert phrase in str(error)


def test_the_example_in_the_docs_does_what_they_say():
    page = (Path(__file__).parents[2] / "docs" / "codebooks.md").read_text("utf-8")
    source, report = (re.search(rf"```{kind}\n(.*?)```", page, re.DOTALL)[1] for kind in ("yaml", "text"))
    [row] = Extractor(parse_codebook(source), Vectors()).extract(report)
    for key, found in row.suggestions.items():
        assert f"`{key}` is `{found.value}`" in page
