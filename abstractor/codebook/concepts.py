"""How mentions are put together and linked to concepts. A concept is a choice of one of the codebook's fields."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field

from abstractor.codebook.base import Name, Names, Phrases, Strict
from abstractor.codebook.faults import Fault, Flaw, unknown


class ConceptField(Strict):
    key: Name
    relation: str = ""  # the IRI of its edges in a graph, where the ontology has one
    deniable: bool = True  # "no tumour in the sigmoid" does not deny the site


class Fusion(Strict):
    """Each of the terms in `parts` joins the nearest of the `heads`, if that is near enough."""

    heads: Names
    parts: Names
    direction: Literal["before", "after", "both"] = "both"  # where the part stands
    distance: Annotated[int, Field(ge=0, le=150)] = 0  # the most words between them
    check: str = ""


class Link(Strict):
    """A mention with this head, all parts in `has` and none in `lacks` is the concept."""

    head: Name
    has: Names = ()
    lacks: Names = ()
    concept: Name
    unless: Names = ()  # more exact concepts, which the mention refers back to if the report has them
    check: str = ""


class Concepts(Strict):
    fields: tuple[ConceptField, ...]
    labels: Name
    credit: str = ""
    mere_suspicion: Phrases = ()  # hedges too weak for what they govern to count
    never_alone: Names = ()  # parts that call for a check where they join no head
    fusions: tuple[Fusion, ...] = ()
    links: tuple[Link, ...] = ()

    @property
    def field_keys(self) -> list[str]:
        return [field.key for field in self.fields]

    def faults(self, choices: Mapping[str, Sequence[str]], terms: Collection[str]) -> Iterator[Fault]:
        """`choices` has the keys of each field's choices."""
        filled = [key for key, own in choices.items() if own]
        yield from unknown("field of several choices", (*self.field_keys, self.labels), filled)
        known = Counter(choice for key in self.field_keys for choice in choices.get(key, ()))
        yield from (Fault(Flaw.SHARED_CONCEPT, (key,)) for key, times in known.items() if times > 1)
        yield from unknown("concept", (key for link in self.links for key in (link.concept, *link.unless)), known)
        used = [*self.never_alone, *(name for fusion in self.fusions for name in (*fusion.heads, *fusion.parts))]
        used += [name for link in self.links for name in (link.head, *link.has, *link.lacks)]
        yield from unknown("term", used, terms)
