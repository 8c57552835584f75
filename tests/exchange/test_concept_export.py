import csv
from dataclasses import replace

import pytest
from rdflib import DCTERMS, RDFS, Graph, Literal, Namespace, URIRef

from abstractor.codebook.loading import load_codebook, parsed_codebook
from abstractor.errors import AbstractorError
from abstractor.exchange.concept_export import export_graphs, export_labels
from abstractor.exchange.graph_file import TERMS
from abstractor.exchange.records import Cell, ExportOptions, Record, Status, Table

OWN, OBO = Namespace(TERMS), Namespace("http://purl.obolibrary.org/obo/")
HAS_OUTCOME = URIRef("https://w3id.org/examode/ontology/hasOutcome")
NAME = '=Rossi "Anna" 1234567'


def table(name="colon-concepts", status=Status.SUGGESTED, **values):
    codebook = load_codebook(name)
    cells = {field.key: Cell(values.get(field.key, ""), status) for field in codebook.fields}
    return Table(codebook, [Record(NAME, cells)])


COLON = table(diagnoses="adenocarcinoma|ulcer", sites="rectum", labels="cancer")


@pytest.mark.parametrize("name", ["graphs.ttl", "graphs.JSONLD"])
def test_a_graph_reads_back_with_its_names_only_in_the_key(tmp_path, name):
    export_graphs([COLON, table("breast-operative")], tmp_path / name, ExportOptions())
    graph = Graph().parse(tmp_path / name, format="turtle" if "ttl" in name else "json-ld")
    (row,) = csv.DictReader((tmp_path / f"{name}-key.csv").read_text("utf-8-sig").splitlines())
    report = URIRef(row["iri"])
    assert row["report"] == f"'{NAME}"
    assert set(graph.objects(report, HAS_OUTCOME)) == {OBO.MONDO_0002271, OBO.NCIT_C3426}
    assert graph.value(report, OWN.sites) == OBO.UBERON_0001052
    assert str(graph.value(graph.value(report, OWN.labels), RDFS.label)) == "Cancer"
    assert (report, OWN.unreviewed, Literal("labels")) in graph
    assert "ExaMode" in graph.value(graph.value(report, OWN.codebook), DCTERMS.source)
    assert not any("Rossi" in term or "1234567" in term for triple in graph for term in triple)


def test_a_stored_codebook_with_the_misspelt_predicate_exports_the_right_one(tmp_path):
    stored = parsed_codebook(COLON.codebook.source.replace("/hasOutcome", "/#hasOutcome"))
    export_graphs([replace(COLON, codebook=stored)], tmp_path / "graphs.ttl", ExportOptions())
    assert OBO.NCIT_C3426 in Graph().parse(tmp_path / "graphs.ttl").objects(None, HAS_OUTCOME)


def test_unreviewed_concepts_can_be_left_out(tmp_path):
    export_graphs([COLON], tmp_path / "graphs.ttl", ExportOptions(reviewed_only=True))
    assert not list(Graph().parse(tmp_path / "graphs.ttl").objects(None, HAS_OUTCOME))


def test_labels_are_columns_of_ones_and_zeros(tmp_path):
    accepted = table(status=Status.ACCEPTED, labels="cancer|hyperplastic_polyp")
    both = replace(COLON, records=[*COLON.records, *accepted.records])
    paths = export_labels([both, table("lung-concepts")], tmp_path / "labels.csv", ExportOptions(reviewed_only=True))
    colon, lung = (list(csv.reader(path.read_text("utf-8-sig").splitlines())) for path in paths)
    assert colon[0][:2] + colon[0][-2:] == ["report", "cancer", "reviewed", "needs_check"]
    assert colon[1:] == [[f"'{NAME}", "1", "0", "0", "1", "0", "1", "0"]]
    assert len(lung) == 1


@pytest.mark.parametrize(
    ("export", "name", "tables", "message"),
    [
        (export_graphs, "out.xlsx", [COLON], r"\.ttl or \.jsonld"),
        (export_labels, "out.ttl", [COLON], r"in \.csv"),
        (export_graphs, "out.ttl", [table("breast-operative")], "No report has a codebook of concepts"),
    ],
)
def test_a_refused_export_writes_nothing(tmp_path, export, name, tables, message):
    with pytest.raises(AbstractorError, match=message):
        export(tables, tmp_path / name, ExportOptions())
    assert not list(tmp_path.iterdir())


def test_an_accepted_label_that_needs_a_second_look_says_so(tmp_path):
    stale = table(status=Status.ACCEPTED)
    stale.records[0].cells["labels"] = Cell("cancer", Status.ACCEPTED, needs_second_look=True)
    (path,) = export_labels([stale], tmp_path / "labels.csv", ExportOptions())
    assert path.read_text("utf-8-sig").split()[-1].endswith(",1,1")
    export_graphs([stale], tmp_path / "graphs.ttl", ExportOptions())
    assert list(Graph().parse(tmp_path / "graphs.ttl").objects(None, OWN.needsCheck)) == [Literal("labels")]
