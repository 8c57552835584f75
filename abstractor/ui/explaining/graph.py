"""A report's graph as a diagram."""

from collections.abc import Mapping

from abstractor.codebook.model import Codebook
from abstractor.exchange.graph_file import edges
from abstractor.extraction.concepts.diagram import CONCEPT, LABEL, Diagram, Light, Node


def graph(codebook: Codebook, name: str, values: Mapping[str, str], flow: Diagram) -> Diagram:
    """The edges that an export writes: the report in the middle, with what it found on its right."""
    assert codebook.concepts
    diagram = Diagram(("Site, procedure and test", "Report", "Diagnosis and label"))
    report = 1, name
    diagram.nodes[report] = Node(name, Light.LIT, codebook.title)
    for edge in edges(codebook, values):
        is_label = edge.field.key == codebook.concepts.labels
        source = flow.nodes[LABEL if is_label else CONCEPT, edge.choice.key]
        is_finding = is_label or edge.field.key == codebook.concepts.field_keys[0]
        key = 2 if is_finding else 0, f"{edge.field.key} {edge.choice.key}"
        relation = _last_part(edge.relation)
        note = f"{relation}  ·  {_last_part(edge.target)}" if edge.choice.iri else relation
        diagram.nodes[key] = Node(edge.choice.label, source.light, note, edge.target, source.spans)
        diagram.edges[(report, key) if is_finding else (key, report)] = source.light
    return diagram


def _last_part(iri: str) -> str:
    return iri[max(map(iri.rfind, "/#:")) + 1 :]
