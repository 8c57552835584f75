import numpy as np
import pytest
from paper import REPORT, printed, read

from abstractor.reading.confidence import SURE_FIGURE
from abstractor.reading.ocr.engines import tesseract
from abstractor.reading.ocr.engines.detection import StripWord
from abstractor.reading.ocr.words.second_opinion import with_second_opinion


@pytest.fixture
def fresh_engine():
    tesseract._engine.cache_clear()
    yield
    tesseract._engine.cache_clear()


@pytest.mark.parametrize(
    ("first", "confidence", "second", "second_confidence", "doubt", "is_sure"),
    [
        ("15", 0.97, "1.5", 0.9, '"15" may also be read as "1.5"', True),
        ("not", 0.97, "hot", 0.9, '"not" may also be read as "hot"', True),
        ("15", 0.97, "1.5", 0.6, "", True),
        ("15", 0.7, "1.5", 0.6, '"15" may also be read as "1.5"', False),
        ("15", 0.7, "15", 0.9, "", True),
        ("15", 0.7, "15", 0.5, "", False),
        ("15", 0.7, "l5", 0.9, "", False),
        ("2/9", 0.97, "219", 0.9, "", True),
    ],
)
def test_it_raises_or_clears_a_doubt_and_never_changes_a_figure(
    monkeypatch, first, confidence, second, second_confidence, doubt, is_sure
):
    monkeypatch.setattr(tesseract, "read_words", lambda pixels: [StripWord(second, 0, 40, second_confidence)])
    (word,) = with_second_opinion([StripWord(first, 0, 40, confidence)], np.zeros((30, 40), np.uint8))
    assert (word.text, str(word.doubt or ""), word.confidence >= SURE_FIGURE) == (first, doubt, is_sure)


@pytest.mark.parametrize(
    ("first", "second", "kept", "is_doubted"),
    [
        ("negalive.", "negative,", "negative.", True),
        ("márgin", "margin", "margin", False),
        ("negalive", "positive", "negalive", False),
        ("Zorbulin", "Zorbutin", "Zorbulin", False),
        ("lobular", "tubular", "lobular", False),
    ],
)
def test_it_mends_only_an_unknown_word_and_only_to_a_near_real_one(monkeypatch, first, second, kept, is_doubted):
    monkeypatch.setattr(tesseract, "read_words", lambda pixels: [StripWord(second, 0, 40, 0.9)])
    (word,) = with_second_opinion([StripWord(first, 0, 40, 0.8)], np.zeros((30, 40), np.uint8))
    assert (word.text, bool(word.doubt)) == (kept, is_doubted)


def test_tesseract_disputes_a_lost_point():
    if not tesseract._engine():
        pytest.skip("Tesseract is not installed")
    pixels = np.asarray(printed(["12.5"]))[96:136, 70:150]
    (word,) = with_second_opinion([StripWord("125", 10, 70, 0.95)], pixels)
    assert str(word.doubt) == '"125" may also be read as "12.5"'


@pytest.mark.parametrize("setting", ["PATH", "TESSDATA_PREFIX"])
def test_pages_are_read_without_it(monkeypatch, tmp_path, fresh_engine, setting):
    monkeypatch.delenv("TESSDATA_PREFIX", raising=False)
    monkeypatch.setenv(setting, str(tmp_path))
    assert tesseract.read_words(np.asarray(printed())) == []
    assert read(printed()).text.split() == " ".join(REPORT).split()
