"""Reports' concepts and labels as RDF. A report's IRI is random, and neither its name nor its text is written."""

from collections.abc import Iterator, Mapping, Sequence
from typing import BinaryIO, NamedTuple
from urllib.parse import quote
from uuid import uuid4

from abstractor.codebook.model import Choice, Codebook, Field
from abstractor.errors import AbstractorError
from abstractor.exchange.records import Cell, ExportOptions, Record, Table

FORMATS = {".ttl": "turtle", ".jsonld": "json-ld"}
TERMS = "urn:abstractor:term:"
_EXAMODE = "https://w3id.org/examode/ontology/"
_PREFIXES = {
    "abstractor": TERMS,
    "dcterms": "http://purl.org/dc/terms/",
    "exa": _EXAMODE,
    "obo": "http://purl.obolibrary.org/obo/",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
}
_IN_IRIS = "%/:?#[]@!$&'()*+,;="


class NoConceptsError(AbstractorError):
    pass


class Edge(NamedTuple):
    field: Field
    relation: str
    choice: Choice
    target: str


def with_concepts(tables: Sequence[Table]) -> list[Table]:
    if found := [table for table in tables if table.codebook.concepts]:
        return found
    raise NoConceptsError("No report has a codebook of concepts. Give some the type colon-concepts or one like it.")


def graph_fields(codebook: Codebook) -> list[Field]:
    concepts = codebook.concepts
    return [codebook.field(key) for key in (*concepts.field_keys, concepts.labels)] if concepts else []


def edges(codebook: Codebook, values: Mapping[str, str]) -> Iterator[Edge]:
    """Each leads from the report to one of its concepts or labels."""
    relations = {field.key: field.relation for field in (codebook.concepts.fields if codebook.concepts else ())}
    for field in graph_fields(codebook):
        keys = values.get(field.key, "").split("|")
        for choice in (choice for choice in field.choices if choice.key in keys):
            own = f"urn:abstractor:{codebook.name}:{field.key}:{choice.key}"
            yield Edge(field, _iri(relations.get(field.key) or TERMS + field.key), choice, _iri(choice.iri or own))


def needs_check(cell: Cell) -> bool:
    """An accepted label needs a second look once the diagnoses that it followed from have been corrected."""
    return bool(cell.reasons_to_check) or cell.needs_second_look


def report_iris(tables: Sequence[Table]) -> list[tuple[str, Record]]:
    return [(uuid4().urn, record) for table in with_concepts(tables) for record in table.records]


def write_graph(
    tables: Sequence[Table], iris: Iterator[str], file: BinaryIO, suffix: str, options: ExportOptions
) -> None:
    """`iris` has one for each record, in order."""
    from rdflib import DCTERMS, RDF, RDFS, Graph, Literal, Namespace, URIRef  # a third of a second, so not at start-up

    graph, terms = Graph(bind_namespaces="core"), Namespace(TERMS)
    for prefix, namespace in _PREFIXES.items():
        graph.bind(prefix, namespace)
    for table in with_concepts(tables):
        codebook, fields = table.codebook, graph_fields(table.codebook)
        book = URIRef(_iri(f"urn:abstractor:{codebook.name}:{codebook.version}"))
        graph.add((book, DCTERMS.title, Literal(codebook.title)))
        if codebook.concepts and codebook.concepts.credit:
            graph.add((book, DCTERMS.source, Literal(codebook.concepts.credit)))
        for record in table.records:
            report = URIRef(next(iris))
            graph.add((report, RDF.type, terms.Report))
            graph.add((report, terms.codebook, book))
            for edge in edges(codebook, _values(record, options)):
                graph.add((report, URIRef(edge.relation), URIRef(edge.target)))
                graph.set((URIRef(edge.target), RDFS.label, Literal(edge.choice.label, lang="en")))
            for field in fields:
                if not record.cells[field.key].status.is_reviewed:
                    graph.add((report, terms.unreviewed, Literal(field.key)))
                if needs_check(record.cells[field.key]):
                    graph.add((report, terms.needsCheck, Literal(field.key)))
    # The context stands in the file, so that reading it needs no network.
    graph.serialize(file, format=FORMATS[suffix.lower()], encoding="utf-8", context=_PREFIXES)


def _values(record: Record, options: ExportOptions) -> dict[str, str]:
    return {key: cell.value for key, cell in record.cells.items() if options.includes(cell)}


def _iri(text: str) -> str:
    # Studies made with version 0.2.0 hold codebooks with this slip.
    return quote(text.strip().replace(f"{_EXAMODE}#", _EXAMODE), safe=_IN_IRIS)
