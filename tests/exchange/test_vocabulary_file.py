import pytest

from abstractor.codebook.loading import load_codebook
from abstractor.exchange.codebooks.files import export_codebook, import_codebook
from abstractor.exchange.codebooks.vocabulary import VocabularyError, read_vocabulary, with_vocabulary

TERMS = {"007": "Adenoma, villous", "008": "Ménétrier disease|Giant folds"}


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ('Code,Term,Synonyms\n007,"Adenoma, villous"\n008,Ménétrier disease,Giant folds\n', "utf-8-sig"),
        ("My list\n\nNAME;ID\nAdenoma, villous;007\n;\nMénétrier disease;008\nGiant folds;008\n", "cp1252"),
        (
            "MeSH UI\tPreferred label\tEntry terms\r\n007\tAdenoma, villous\r\n008\tMénétrier disease\tGiant folds",
            "utf-16",
        ),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, content, encoding):
    (tmp_path / "terms.csv").write_bytes(content.encode(encoding))
    assert read_vocabulary(tmp_path / "terms.csv") == TERMS


@pytest.mark.parametrize("heading", ["", "Term\n"])
def test_plain_lines_are_terms(tmp_path, heading):
    (tmp_path / "terms.txt").write_text(f"{heading}Adenoma, villous\n\nLipoma\n")
    assert list(read_vocabulary(tmp_path / "terms.txt").items()) == [
        (name, name) for name in ("Adenoma, villous", "Lipoma")
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("1,Lipoma\n2,Scar\n", "no column headed"),
        ("Code,Term\n", "no terms"),
        ("Term\n" + "\n".join(map(str, range(30_001))), "30,001"),
    ],
    ids=["no headings", "empty", "too long"],
)
def test_a_list_that_cannot_be_used_says_why(tmp_path, content, cause):
    (tmp_path / "terms.csv").write_text(content)
    with pytest.raises(VocabularyError, match=cause):
        read_vocabulary(tmp_path / "terms.csv")


@pytest.mark.parametrize("name", ["keywords.yaml", "keywords.xlsx"])
def test_a_vocabulary_travels_with_its_codebook(tmp_path, name):
    export_codebook(with_vocabulary(load_codebook("specimen-keywords"), TERMS), tmp_path / name)
    assert import_codebook([tmp_path / name]).codebook.keyword_vocabulary == TERMS


def test_a_redcap_dictionarys_texts_become_fields(tmp_path):
    (tmp_path / "d.csv").write_text(
        "field_name,field_type,field_label,Identifier?\nrecord_id,text,Record\nsurname,text,Surname,y\n"
        "fixative,text,Fixative\nremarks,notes,Remarks\n"
    )
    fields = import_codebook([tmp_path / "d.csv"]).codebook.fields
    assert [(field.key, field.kind) for field in fields] == [("fixative", "text"), ("remarks", "text")]
