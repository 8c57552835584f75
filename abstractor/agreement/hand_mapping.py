"""A hand-made spreadsheet's own headings, codes and units, understood as a merge into it would understand them."""

from collections.abc import Sequence

from abstractor.agreement.hand_columns import DATE, RECORD_NUMBER, STUDY_ID, Layout, Meaning
from abstractor.codebook.model import SIDE, Codebook
from abstractor.exchange.operations import Operations
from abstractor.exchange.registry import sources
from abstractor.exchange.registry.columns import same_heading
from abstractor.exchange.registry.groups import is_of_something_else
from abstractor.exchange.registry.mapping import ColumnMapping, Link, described
from abstractor.exchange.registry.proposal import Proposer

_KEYS = {
    sources.STUDY_ID: STUDY_ID,
    sources.ANY_ID: STUDY_ID,
    sources.RECORD_NUMBER: RECORD_NUMBER,
    sources.DATE: DATE,
    SIDE: SIDE,
}


class Mapper:
    def __init__(self, codebooks: Sequence[Codebook], remembered: Sequence[ColumnMapping] = ()) -> None:
        self._codebooks, self._remembered = codebooks, remembered
        self._sources = sources.sources_of(Operations(list(codebooks), [], []))
        self._proposer = Proposer(self._sources, [])

    def knows(self, heading: str) -> bool:
        return self._proposer.knows(heading) or any(mapping.knows(heading) for mapping in self._remembered)

    def complete(self, layout: Layout) -> None:
        """A mapping that a person confirmed decides its columns. A proposed one only fills gaps, and is spelt out."""
        headings = {at: text for at in range(len(layout.table.rows[layout.headings])) if (text := layout.heading(at))}
        for mapping in self._remembered:
            if 2 * sum(map(mapping.knows, headings.values())) >= max(len(mapping.links), len(headings)):
                links = {same_heading(link.heading): link for link in mapping.links}
                self._impose(
                    layout, {at: links[text] for at in headings if (text := same_heading(headings[at])) in links}
                )
                return
        own = {at for key, at in layout.keys.items() if key != DATE}
        for at in [at for at in headings if at not in own and is_of_something_else(layout.group(at))]:
            if layout.columns.pop(at, None) or at == layout.keys.get(DATE):
                layout.notes.append(f"{layout.table.name}: “{layout.column(at).title}” is not of the operation itself.")
            layout.keys = {key: place for key, place in layout.keys.items() if place != at}
        free = [at for at in headings if at not in layout.columns and at not in layout.keys.values()]
        given = {(each.codebook, each.field.key) for meanings in layout.columns.values() for each in meanings}
        for at, link in zip(free, self._proposer.links([layout.column(at) for at in free]), strict=True):
            meanings = self._meanings(link)
            is_given = _KEYS.get(link.source) in layout.keys or any(
                (each.codebook, each.field.key) in given for each in meanings
            )
            if not is_given and self._place(layout, at, link):
                source = self._sources[link.source]
                how = f" ({said})" if (said := described(link, source)) else ""
                layout.notes.append(f"{layout.table.name}: “{link.heading}” is read as {source.label}{how}.")

    def _impose(self, layout: Layout, links: dict[int, Link]) -> None:
        layout.keys = {key: at for key, at in layout.keys.items() if at not in links or key not in _KEYS.values()}
        layout.columns = {at: meanings for at, meanings in layout.columns.items() if at not in links}
        for at, link in links.items():
            self._place(layout, at, link)
        layout.notes.append(f"{layout.table.name} is read with the columns and codes that were mapped for a merge.")

    def _place(self, layout: Layout, at: int, link: Link) -> bool:
        if link.source in _KEYS:
            layout.keys[_KEYS[link.source]] = at
        if meanings := self._meanings(link):
            layout.columns[at] = meanings
        layout.links[at] = link
        return bool(meanings) or link.source in _KEYS

    def _meanings(self, link: Link) -> list[Meaning]:
        name, key, part = ("", SIDE, "") if link.source == SIDE else f"{link.source}//".split("/")[:3]
        return [
            Meaning(codebook.name, field, part)
            for codebook in self._codebooks
            for field in codebook.fields
            if field.key == key and (codebook.name == name or link.source == SIDE)
        ]
