"""How a report's words became its labels, as a diagram: mention, rule, concept, label."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from abstractor.codebook.model import Choice, Codebook
from abstractor.codebook.rules import Derivation, holds
from abstractor.extraction.concepts.finding import Finding, describe_link
from abstractor.reasons import How, worded
from abstractor.spans import Span, quoted

_STATUSES = {
    "suspected": "only suspected",
    "considered": "not stated as a finding",
    "past": "an earlier finding",
    "denied": "denied",
    "aside": "outside the diagnosis",
    "repeated": "refers to a more exact concept",
    "unlinked": "joins no mention",
}
MENTION, RULE, CONCEPT, LABEL = range(4)
Key = tuple[int, str]  # a column, and a name within it


class Light(Enum):
    LIT = auto()
    DOUBTFUL = auto()
    DROPPED = auto()  # found in the text, but it does not count
    IDLE = auto()  # a part of the codebook that this report did not touch


@dataclass(slots=True)
class Node:
    title: str
    light: Light
    note: str = ""
    detail: str = ""
    spans: tuple[Span, ...] = ()


@dataclass(slots=True)
class Diagram:
    columns: tuple[str, ...]
    nodes: dict[Key, Node] = field(default_factory=dict)
    edges: dict[tuple[Key, Key], Light] = field(default_factory=dict)  # each from left to right

    def path_through(self, key: Key) -> set[Key]:
        """The node, what leads to it and what it leads to."""
        is_idle = self.nodes[key].light is Light.IDLE
        live = [edge for edge, light in self.edges.items() if is_idle or light is not Light.IDLE]
        path = {key}
        for near, far in ((0, 1), (1, 0)):
            reached = {key}
            while reached := {edge[far] for edge in live if edge[near] in reached}:
                path |= reached
        return path


def flow(codebook: Codebook, text: str, findings: list[Finding], values: Mapping[str, str], idle: bool) -> Diagram:
    """`values` are the row's as they stand, a reviewer's among them. `idle` adds the rules that did not fire."""
    builder = _Builder(codebook, text, values)
    for found in sorted(findings, key=lambda found: (builder.fields.index(found.field), not found.counts, found.spans)):
        builder.add_finding(found)
    builder.add_reviewers_concepts()
    builder.add_labels(idle)
    if idle:
        builder.add_idle_links()
    return builder.diagram


class _Builder:
    def __init__(self, codebook: Codebook, text: str, values: Mapping[str, str]) -> None:
        assert codebook.concepts
        self.codebook, self.settings, self.text, self.values = codebook, codebook.concepts, text, values
        self.fields = self.settings.field_keys
        self.concepts = {c.key: (key, c) for key in self.fields for c in codebook.field(key).choices}
        self.diagram = Diagram(("Mention", "Rule", "Concept", "Label"))

    def _put(self, key: Key, node: Node) -> Key:
        """Where two findings meet in a node, it has the words of both and the light of the surer."""
        kept = self.diagram.nodes.setdefault(key, node)
        if node.light.value < kept.light.value:
            kept.light, kept.note, kept.detail = node.light, node.note, node.detail
        kept.spans = tuple(dict.fromkeys((*kept.spans, *node.spans)))
        return key

    def _join(self, left: Key, right: Key, light: Light) -> None:
        self.diagram.edges[left, right] = min(
            light, self.diagram.edges.get((left, right), light), key=lambda x: x.value
        )

    def _stands(self, field_key: str, choice: str) -> bool:
        return choice in self.values.get(field_key, "").split("|")

    def _concept(self, key: str, light: Light, spans: tuple[Span, ...] = (), note: str = "") -> Key:
        field_key, choice = self.concepts[key]
        node = Node(choice.label, light, note or self.codebook.field(field_key).label, choice.iri, spans)
        return self._put((CONCEPT, key), node)

    def add_finding(self, found: Finding) -> None:
        words, spans = quoted(self.text, found.spans), found.spans
        light = Light.DROPPED if not found.counts else Light.DOUBTFUL if found.doubts else Light.LIT
        status = _STATUSES.get(found.status, "")
        note = status.capitalize() or f"In the {found.statement.section.label}"
        mention = self._put(
            (MENTION, f"{words.casefold()} {status}"), Node(words, light, note, " ".join(worded(found.doubts)), spans)
        )
        if not found.counts:
            return
        likeness = found.near.likeness if found.near else None
        how = f"Similarity {likeness.score:.2f}" if likeness else "Fused and linked" if found.parts else "Linked"
        detail = f"Spelling {likeness.spelling:.2f}, vectors {likeness.meaning:.2f}" if likeness else ""
        name = describe_link(found.link) if found.link else str(found.rule)
        rule = self._put((RULE, f"{name} {found.concept}"), Node(name, light, how, detail, spans))
        self._join(mention, rule, light)
        if self._stands(found.field, found.concept):
            self._join(rule, self._concept(found.concept, light, spans), light)
        else:
            why = "Removed by a reviewer" if found.statement.section.trust == "full" else "Outranked by another section"
            self._join(rule, self._concept(found.concept, Light.DROPPED, spans, why), Light.DROPPED)

    def add_reviewers_concepts(self) -> None:
        for key, (field_key, _) in self.concepts.items():
            if self._stands(field_key, key) and (CONCEPT, key) not in self.diagram.nodes:
                self._concept(key, Light.LIT, note="Added by a reviewer")

    def add_labels(self, idle: bool) -> None:
        labels = self.codebook.field(self.settings.labels)
        for choice in labels.choices:
            rules = [rule for rule in self.codebook.derivations if (rule.field, rule.value) == (labels.key, choice.key)]
            causes = [key for rule in rules for key in self._causes(rule)]
            live = [key for key in causes if self._stands(self.concepts[key][0], key)]
            self._add_label(choice, rules, live, causes if idle else live, idle)

    def _add_label(
        self, choice: Choice, rules: list[Derivation], live: list[str], shown: list[str], idle: bool
    ) -> None:
        stands, nodes = self._stands(self.settings.labels, choice.key), self.diagram.nodes
        if not (stands or live or idle):
            return
        if live:
            light = min((nodes[CONCEPT, key].light for key in live), key=lambda light: light.value)
            light, note = (light, "By rule") if stands else (Light.DROPPED, "Removed by a reviewer")
        elif stands:
            is_default = any(rule.only_if_empty and self._may_hold(rule) for rule in rules)
            light, note = Light.LIT, "No other applies" if is_default else "From a reviewer or a lesson"
        else:
            light, note = Light.IDLE, ""
        spans = tuple(span for key in live for span in nodes[CONCEPT, key].spans)
        names = " or ".join(self.concepts[key][1].label for rule in rules for key in self._causes(rule))
        label = self._put((LABEL, choice.key), Node(choice.label, light, note, names and f"Given by {names}.", spans))
        for key in shown:
            self._join(self._concept(key, Light.IDLE), label, light if key in live else Light.IDLE)

    def _may_hold(self, rule: Derivation) -> bool:
        return holds({key: test for key, test in rule.when.items() if key in self.values}, self.values)

    def _causes(self, rule: Derivation) -> Iterator[str]:
        tests = (test for key, test in rule.when.items() if key in self.fields and not test.inverted)
        return (key for test in tests for key in test.choice_keys())

    def add_idle_links(self) -> None:
        rules = [(describe_link(link), link.concept) for link in self.settings.links]
        rules += [
            (str(How.LISTED_PHRASE()), choice.key)
            for choice in self.codebook.field(self.fields[0]).choices
            if choice.phrases
        ]
        for title, concept in rules:
            rule = self._put((RULE, f"{title} {concept}"), Node(title, Light.IDLE))
            self._join(rule, self._concept(concept, Light.IDLE), Light.IDLE)
