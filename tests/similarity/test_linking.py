import numpy as np

from abstractor.similarity.linking import Linker
from abstractor.similarity.vectors import Vectors

ENTRIES = [("adenoma", "Tubular adenoma"), ("polyp", "Hyperplastic polyp"), ("tumour", "renal tumour")]


def test_a_misspelt_mention_finds_its_entry():
    key, likeness = Linker(ENTRIES, Vectors()).link("HYPERPLASTC polyp", 0.8)
    assert (key, likeness.wording) == ("polyp", "hyperplastic polyp")
    assert likeness.score == (likeness.spelling + likeness.meaning) / 2 < 1


def test_the_best_of_unlike_entries_is_not_linked():
    linker = Linker(ENTRIES, Vectors())
    assert linker.link("tubular necrosis", 0.8) is None
    assert linker.link("", 0) is None


def test_word_vectors_link_what_spelling_alone_does_not():
    same = np.array([1, 0], dtype=np.float32)
    assert Linker(ENTRIES, Vectors()).link("kidney tumour", 0.8) is None
    assert Linker(ENTRIES, Vectors("tiny", {"kidney": same, "renal": same})).link("kidney tumour", 0.8)[0] == "tumour"
