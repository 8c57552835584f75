import pytest

from abstractor.codebook.loading import load_codebook
from abstractor.exchange.codebooks.source import add_field, codebook_of, settings_of
from abstractor.extraction.extract import Extractor
from abstractor.similarity.vectors import Vectors

OPENING = "FINAL DIAGNOSIS\nLeft breast, excision: invasive ductal carcinoma.\n\nGROSS DESCRIPTION\nIt is firm. "


@pytest.fixture(scope="module")
def extractor():
    settings = settings_of(load_codebook("breast-pathology"))
    add_field(settings, "Time in fixative", "number")["unit"] = "hours"
    add_field(settings, "Weight", "number")["unit"] = "g"
    return Extractor(codebook_of(settings), Vectors())


@pytest.mark.parametrize(
    ("sentences", "hours", "grams"),
    [
        ("Time in fixative: 9 hours. There are 12 slices.", "9", ""),
        ("Time in fixative 9 hours. There are 12 slices.", "9", ""),
        ("Time in fixative: unknown. It was sliced after 3 hours.", "", ""),
        ("Time in transit: 9 hours.", "", ""),
        ("A node lies beside it. Weight: 2 g.", "", ""),
    ],
)
def test_a_label_of_several_words_is_read_within_a_paragraph(extractor, sentences, hours, grams):
    [row] = extractor.extract(OPENING + sentences)
    assert (row.suggestions["time_in_fixative"].value, row.suggestions["weight"].value) == (hours, grams)
